//! Keeps a request's credentials out of the capture when an error reply repeats them, as some gateways' do.

use memchr::memmem;

use crate::secrets::names_a_secret;

/// Anything shorter is a placeholder such as `ollama`, or too little of a key to matter, and may be an ordinary word.
const SHORTEST_BYTES: usize = 8;

/// The credentials of one request.
#[derive(Clone, Default)]
pub struct Echoes {
    secrets: Vec<Vec<u8>>,
    /// The end of the reply so far, in which one of them may have begun.
    seen: Vec<u8>,
}

impl Echoes {
    pub fn of<'a>(headers: impl IntoIterator<Item = (&'a str, &'a [u8])>) -> Self {
        let values = headers.into_iter().filter(|(name, _)| names_a_secret(name)).map(|(_, value)| value);
        let after_scheme = values.filter_map(|value| value.rsplit(|&byte| byte == b' ').next());
        Self {
            secrets: after_scheme.filter(|it| it.len() >= SHORTEST_BYTES).map(Into::into).collect(),
            seen: Vec::new(),
        }
    }

    /// `None` where a reply with this status needs no looking at, which spares all ordinary traffic.
    pub fn in_reply(&self, status: u16) -> Option<Self> {
        (status >= 400 && !self.secrets.is_empty()).then(|| self.clone())
    }

    /// The next piece of the reply, as long as it was, with stars for the credentials. Nothing is held back.
    pub fn blot(&mut self, piece: &[u8]) -> Vec<u8> {
        let earlier = self.seen.len();
        self.seen.extend_from_slice(piece);
        let mut clean = self.seen.clone();
        for secret in &self.secrets {
            let whole = memmem::find_iter(&self.seen, secret).map(|at| at..at + secret.len());
            let begun = (SHORTEST_BYTES..secret.len()).rfind(|&length| self.seen.ends_with(&secret[..length]));
            let begun = begun.map(|length| self.seen.len() - length..self.seen.len());
            whole.chain(begun).for_each(|place| clean[place].fill(b'*'));
        }
        let longest = self.secrets.iter().map(Vec::len).max().unwrap_or_default();
        self.seen.drain(..self.seen.len().saturating_sub(longest));
        clean.split_off(earlier)
    }
}

#[test]
fn a_repeated_key_is_blotted_wherever_the_reply_is_cut() {
    let headers = [("Authorization", &b"Bearer swordfish-and-chips"[..]), ("accept", b"application/json")];
    let reply = b"no swordfish-and-chips in application/json";
    assert!(Echoes::of(headers).in_reply(200).is_none());
    for size in 1..=reply.len() {
        let mut echoes = Echoes::of(headers).in_reply(401).unwrap();
        let clean: Vec<_> = reply.chunks(size).flat_map(|piece| echoes.blot(piece)).collect();
        assert_eq!(String::from_utf8_lossy(&clean[10..]), "************ in application/json", "{size}");
    }
}
