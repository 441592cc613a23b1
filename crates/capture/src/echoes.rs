//! Keeps a request's credentials out of the capture when an error reply repeats them, as some gateways' do.

use memchr::memmem;

use crate::secrets::{self, names_a_secret};

/// MCP's errors come with the status of a success.
const SIGNS_OF_AN_ERROR: [&str; 4] = [r#""isError":true"#, r#""isError": true"#, r#""error":{"#, r#""error": {"#];

/// Anything shorter is a placeholder such as `ollama`, or too little of a key to matter, and may be an ordinary word.
const SHORTEST_BYTES: usize = 8;

/// The credentials of one request.
#[derive(Clone, Default)]
pub struct Echoes {
    secrets: Vec<Vec<u8>>,
    /// The end of the reply so far, in which one of them may have begun.
    seen: Vec<u8>,
    is_error: bool,
}

impl Echoes {
    pub fn of<'a>(target: &'a str, headers: impl IntoIterator<Item = (&'a str, &'a [u8])>) -> Self {
        let values = headers.into_iter().filter(|(name, _)| names_a_secret(name)).map(|(_, value)| value);
        let after_scheme = values.filter_map(|value| value.rsplit(|&byte| byte == b' ').next());
        let in_query = target
            .contains('?')
            .then(|| secrets::find(target))
            .into_iter()
            .flatten()
            .map(|it| target[it.place].as_bytes());
        Self {
            secrets: after_scheme.chain(in_query).filter(|it| it.len() >= SHORTEST_BYTES).map(Into::into).collect(),
            ..Self::default()
        }
    }

    /// `None` if there is nothing to look for.
    pub fn in_reply(&self, status: u16) -> Option<Self> {
        (!self.secrets.is_empty()).then(|| Self { is_error: status >= 400, ..self.clone() })
    }

    /// The next piece of the reply with stars for the credentials, if it is of an error. Nothing is held back.
    ///
    /// Other replies stay as they are: the two wires must agree on a result, and a dummy key may be an ordinary word.
    pub fn blot(&mut self, piece: &[u8]) -> Option<Vec<u8>> {
        let has = |sign: &&str| memmem::find(piece, sign.as_bytes()).is_some();
        (self.is_error || SIGNS_OF_AN_ERROR.iter().any(has)).then(|| self.starred(piece))
    }

    fn starred(&mut self, piece: &[u8]) -> Vec<u8> {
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
    let blot = |reply: &str| Echoes::of("/?key=hunter2hunter2", headers).in_reply(200).unwrap().blot(reply.as_bytes());
    assert_eq!(blot(r#"hunter2hunter2,"isError":false"#), None);
    assert_eq!(blot(r#"hunter2hunter2,"isError":true"#).unwrap(), br#"**************,"isError":true"#);
    for size in 1..=reply.len() {
        let mut echoes = Echoes::of("/", headers).in_reply(401).unwrap();
        let clean: Vec<_> = reply.chunks(size).flat_map(|piece| echoes.blot(piece).unwrap()).collect();
        assert_eq!(String::from_utf8_lossy(&clean[10..]), "************ in application/json", "{size}");
    }
}
