//! Goes back from an event to the bytes that it was decoded from.

use didcall_capture::{CaptureFile, Channel, Entry, Head, Read, Reader};
use didcall_wire::Origin;

/// The records of one direction, from the one in which an event began to the one that made it whole.
#[derive(Debug)]
pub struct Raw {
    pub last_record: u64,
    /// Of the HTTP request or response that they belong to.
    pub head: Option<Head>,
    /// As they passed: not masked, and perhaps compressed.
    pub bytes: Vec<u8>,
}

impl Raw {
    /// `None` if the capture has gone, or if the event was a mark rather than bytes.
    pub fn behind(origin: Origin, captures: &[CaptureFile]) -> Option<Self> {
        let mut reader = Reader::open(&captures.iter().find(|file| file.id == Some(origin.capture))?.path).ok()?;
        let (mut request, mut response, mut direction) = (None, None, None);
        let (mut bytes, mut last_record) = (Vec::new(), origin.record);
        while let Ok(Some(read)) = reader.read() {
            let Read::Record(record) = read else { continue };
            if record.number > origin.record && record.at > origin.at {
                break;
            }
            let (channel, data) = match record.entry {
                _ if record.exchange != origin.exchange => continue,
                Entry::Data(channel, data) => (channel, data),
                Entry::Request(head) => {
                    request = Some(head);
                    (Channel::ToServer, &[][..])
                }
                Entry::Response(head) => {
                    response = Some(head);
                    (Channel::ToHost, &[][..])
                }
                Entry::Opened(_) | Entry::Mark(_) => continue,
            };
            if record.number == origin.record {
                direction = Some(channel);
            }
            if direction == Some(channel) {
                bytes.extend_from_slice(data);
                last_record = record.number;
            }
        }
        Some(Self { last_record, head: if direction? == Channel::ToServer { request } else { response }, bytes })
    }
}
