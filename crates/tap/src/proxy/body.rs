//! Finds a body's content and its end, among bytes that are forwarded as they are.

/// Far above any real line of chunk framing.
const LONGEST_LINE_BYTES: usize = 64 << 10;

/// What comes next in a body.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Body {
    Bytes(u64),
    UntilClose,
    ChunkSize,
    ChunkData(u64),
    /// The line break after a chunk's data.
    ChunkEnd,
    Trailer,
    Done,
    /// The chunk framing makes no sense.
    Broken,
}

/// The part of some bytes that belongs to a body.
#[derive(Debug, Default)]
pub struct Scan<'a> {
    /// With framing.
    pub raw: &'a [u8],
    /// Without framing.
    pub content: Vec<&'a [u8]>,
    /// The last chunk and the trailers, which end `raw`.
    pub closing: &'a [u8],
}

impl Body {
    pub fn of_length(length: u64) -> Self {
        if length == 0 { Self::Done } else { Self::Bytes(length) }
    }

    /// Goes as far into `bytes` as it can. Half a line of framing is left for the next call.
    pub fn scan<'a>(&mut self, bytes: &'a [u8]) -> Scan<'a> {
        let (mut content, mut at, mut closing) = (Vec::new(), 0, None);
        while at < bytes.len() {
            let rest = &bytes[at..];
            let mut take = |most: u64| {
                let piece = &rest[..rest.len().min(most.try_into().unwrap_or(usize::MAX))];
                content.push(piece);
                (piece.len(), most - piece.len() as u64)
            };
            let (length, next) = match *self {
                Self::Done | Self::Broken => break,
                Self::UntilClose => (take(u64::MAX).0, Self::UntilClose),
                Self::Bytes(left) => {
                    let (length, left) = take(left);
                    (length, Self::of_length(left))
                }
                Self::ChunkData(left) => match take(left) {
                    (length, 0) => (length, Self::ChunkEnd),
                    (length, left) => (length, Self::ChunkData(left)),
                },
                Self::ChunkSize | Self::ChunkEnd | Self::Trailer => match memchr::memchr(b'\n', rest) {
                    Some(end) => (end + 1, self.after_line(&rest[..end])),
                    None if rest.len() > LONGEST_LINE_BYTES => (rest.len(), Self::Broken),
                    None => break,
                },
            };
            if *self == Self::Trailer || next == Self::Trailer {
                closing.get_or_insert(at);
            }
            (at, *self) = (at + length, next);
        }
        Scan { raw: &bytes[..at], content, closing: &bytes[closing.unwrap_or(at)..at] }
    }

    fn after_line(self, line: &[u8]) -> Self {
        let line = line.trim_ascii_end();
        match self {
            Self::Trailer if line.is_empty() => Self::Done,
            Self::Trailer => Self::Trailer,
            Self::ChunkEnd if line.is_empty() => Self::ChunkSize,
            Self::ChunkSize => {
                let digits = line.split(|&byte| byte == b';').next().unwrap_or_default().trim_ascii_end();
                match str::from_utf8(digits).ok().and_then(|digits| u64::from_str_radix(digits, 16).ok()) {
                    Some(0) => Self::Trailer,
                    Some(size) => Self::ChunkData(size),
                    None => Self::Broken,
                }
            }
            _ => Self::Broken,
        }
    }
}

#[test]
fn a_chunked_body_reads_the_same_wherever_it_is_cut() {
    let body = b"2;x=y\r\npi\r\n0A \r\nng\r\n0\r\n\r\n!\r\n0\r\nSum: 1\r\n\r\n";
    let stream = [body, &b"GET /next"[..]].concat();
    for size in 1..=stream.len() {
        let (mut state, mut unread, mut content, mut closing) = (Body::ChunkSize, Vec::new(), Vec::new(), Vec::new());
        for piece in stream.chunks(size) {
            unread.extend(piece);
            let scan = state.scan(&unread);
            content.extend(scan.content.concat());
            closing.extend_from_slice(scan.closing);
            unread.drain(..scan.raw.len());
        }
        assert_eq!((state, &content[..]), (Body::Done, &b"ping\r\n0\r\n\r\n!"[..]));
        assert_eq!((&closing[..], &unread[..]), (&b"0\r\nSum: 1\r\n\r\n"[..], &b"GET /next"[..]));
    }
}
