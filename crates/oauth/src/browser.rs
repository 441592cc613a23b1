//! The user at a terminal, with a browser at hand.

use std::io::{self, Write};

use didcall_i18n::Lang;
use url::Url;

use crate::{User, WORDS};

pub struct Browser(pub Lang);

impl User for Browser {
    fn lang(&self) -> Lang {
        self.0
    }

    /// The URL is printed whatever happens, since a browser that starts may still show nothing.
    fn visit(&self, url: &Url) {
        let _ = writeln!(io::stderr(), "{}\n\n  {url}\n", WORDS.text("visit").render(self.0));
        didcall_os::browse(url.as_str());
    }
}
