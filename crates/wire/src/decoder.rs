//! Routes the records of any number of captures to their decoders.

use didcall_capture::{CaptureId, Record};

use crate::Event;

#[derive(Default)]
pub struct Decoder {}

impl Decoder {
    /// Takes each capture's records in order, its `Opened` record first.
    pub fn record(&mut self, _capture: CaptureId, _record: Record<'_>, _sink: &mut impl FnMut(Event)) {}

    /// The capture has no more records.
    pub fn end(&mut self, _capture: CaptureId, _sink: &mut impl FnMut(Event)) {}
}
