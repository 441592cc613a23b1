//! Tells this user's own captures from those that came from elsewhere.
//!
//! A tap writes the identity of its file into the header. A copy keeps the header and gets another identity, which
//! its author cannot foresee. So no key has to be kept anywhere.

use std::fs;

use didcall_os::private::identity;

use crate::{CaptureFile, Entry, Header, Read, Reader, Store};

impl Store {
    /// Whether this header is still in the file that a tap of this user's made for it. In doubt it is not.
    pub fn recorded_here(&self, header: &Header) -> bool {
        let holds_it = |file: &CaptureFile| {
            let mut reader = Reader::open(&file.path).ok()?;
            let Read::Record(record) = reader.read().ok()?? else { return None };
            let same = matches!(&record.entry, Entry::Opened(first) if **first == *header);
            Some(same && identity(&fs::symlink_metadata(&file.path).ok()?)? == *header.file.as_ref()?)
        };
        let files = self.captures().unwrap_or_default();
        files.iter().any(|file| file.id == Some(header.id) && holds_it(file) == Some(true))
    }
}
