//! Asks a server for its OAuth metadata, as an MCP client would (RFC 9728 and RFC 8414).

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{SocketAddr, TcpStream};
use std::time::Duration;

const PATIENCE: Duration = Duration::from_secs(3);
const LONGEST_HEAD_BYTES: u64 = 64 << 10;

/// Asks through the proxy at `address`, which knows about TLS and the system's proxy.
pub fn is_offered(address: SocketAddr, path: &str) -> Option<bool> {
    let documents = [
        format!("oauth-protected-resource{}", path.trim_end_matches('/')),
        "oauth-protected-resource".into(),
        "oauth-authorization-server".into(),
    ];
    // All are asked for before any answer is read, so that the waits overlap.
    let asked: Vec<_> = documents.iter().map(|document| ask(address, document)).collect::<Option<_>>()?;
    let found: Vec<_> = asked.into_iter().map(is_document).collect::<Option<_>>()?;
    Some(found.contains(&true))
}

fn ask(address: SocketAddr, document: &str) -> Option<TcpStream> {
    let mut stream = TcpStream::connect(address).ok()?;
    stream.set_read_timeout(Some(PATIENCE)).ok()?;
    let request =
        format!("GET /.well-known/{document} HTTP/1.1\r\nHost: {address}\r\nAccept: application/json\r\n\r\n");
    stream.write_all(request.as_bytes()).ok()?;
    Some(stream)
}

/// Some sites answer every path with a page.
fn is_document(answer: TcpStream) -> Option<bool> {
    let lines = BufReader::new(answer.take(LONGEST_HEAD_BYTES)).lines();
    let head =
        lines.take_while(|line| !line.as_ref().is_ok_and(String::is_empty)).collect::<Result<Vec<_>, _>>().ok()?;
    let is_json = |line: String| line.starts_with("content-type:") && line.contains("json");
    let succeeded = head.first().is_some_and(|line| line.split(' ').nth(1) == Some("200"));
    Some(succeeded && head.iter().map(|line| line.to_ascii_lowercase()).any(is_json))
}
