//! Goes back from an event to the bytes that it was decoded from.

use didcall_capture::{CaptureFile, Channel, Entry, Head, Mark, Read, Reader};
use didcall_wire::Origin;

/// The records of one direction, from the line in which an event began to the record that made it whole.
#[derive(Debug)]
pub struct Raw {
    /// Of the HTTP request or response that they belong to.
    pub head: Option<Head>,
    /// As they passed: not masked, and perhaps compressed.
    pub bytes: Vec<u8>,
}

impl Raw {
    /// `None` if the capture has gone, or if the event was a mark rather than bytes.
    pub fn behind(origin: Origin, captures: &[CaptureFile]) -> Option<Self> {
        let parts = captures.iter().filter(|file| file.id == Some(origin.capture));
        let mut readers = parts.filter_map(|file| Reader::open(&file.path).ok());
        let mut reader = readers.next()?;
        let (mut request, mut response, mut direction) = (None, None, None);
        // Of each direction, from the start of its current line: a secret that is cut off its name cannot be masked.
        let mut bytes: [Vec<u8>; 3] = Default::default();
        while let Ok(Some(read)) = reader.read() {
            let Read::Record(record) = read else { continue };
            if matches!(record.entry, Entry::Mark(Mark::Continued)) {
                reader = readers.next()?;
                continue;
            }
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
            let kept = &mut bytes[channel as usize];
            match data.iter().rposition(|&byte| byte == b'\n').filter(|_| direction.is_none()) {
                Some(line_end) => *kept = data[line_end + 1..].into(),
                None => kept.extend_from_slice(data),
            }
        }
        let head = if direction? == Channel::ToServer { request } else { response };
        Some(Self { head, bytes: std::mem::take(&mut bytes[direction? as usize]) })
    }
}
