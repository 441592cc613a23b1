//! Tells this user's own captures from those that came from elsewhere.
//!
//! A tap writes the identity of its file into the header. A copy keeps the header and gets another identity, which
//! its author cannot foresee. So no key has to be kept anywhere.

use std::fs;

use didcall_os::private::identity;

use crate::{CaptureFile, Header, Store};

impl Store {
    /// Whether this header is still in the file that a tap of this user's made for it. In doubt it is not.
    pub fn recorded_here(&self, header: &Header) -> bool {
        let made_here =
            |file: &CaptureFile| fs::symlink_metadata(&file.path).is_ok_and(|it| identity(&it) == header.file);
        let holds_it = |file: &CaptureFile| file.id == Some(header.id) && file.header().as_ref() == Some(header);
        header.file.is_some() && self.captures().unwrap_or_default().iter().any(|it| holds_it(it) && made_here(it))
    }
}
