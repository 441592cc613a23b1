//! The servers that are measured against, and the floor for stdio.

use std::fs::File;
use std::io::{self, BufRead, BufReader, BufWriter, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::process::{Command, Stdio};
use std::sync::Arc;
use std::thread;
use std::time::{Duration, SystemTime};

pub const BUFFER_BYTES: usize = 64 << 10;
pub const STREAM_CHUNKS: usize = 200;
const CHUNK_GAP: Duration = Duration::from_millis(2);

/// A `tools/call` of exactly this many bytes, the last a newline.
pub fn message(bytes: usize) -> Vec<u8> {
    let start = r#"{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"echo","arguments":{"text":""#;
    let end = "\"}}}\n";
    [start, &"x".repeat(bytes - start.len() - end.len()), end].concat().into_bytes()
}

/// Microseconds on a clock that all processes share.
pub fn now() -> f64 {
    SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_nanos() as f64 / 1e3
}

/// Stdin and stdout without the line buffering of std.
#[cfg(unix)]
fn raw_stdio() -> io::Result<(File, File)> {
    use std::os::fd::AsFd;
    Ok((io::stdin().as_fd().try_clone_to_owned()?.into(), io::stdout().as_fd().try_clone_to_owned()?.into()))
}

#[cfg(not(unix))]
fn raw_stdio() -> io::Result<(File, File)> {
    Err(io::ErrorKind::Unsupported.into())
}

/// Answers each whole line with itself.
pub fn echo_lines() -> io::Result<()> {
    let (input, output) = raw_stdio()?;
    let mut input = BufReader::with_capacity(BUFFER_BYTES, input);
    let mut output = BufWriter::with_capacity(BUFFER_BYTES, output);
    let mut line = Vec::new();
    while input.read_until(b'\n', &mut line)? > 0 {
        output.write_all(&line)?;
        line.clear();
        if !input.buffer().contains(&b'\n') {
            output.flush()?;
        }
    }
    Ok(())
}

/// The smallest tap that records: two threads append each read to a file, and forward it.
pub fn relay(file: &str, program: &str, argument: &str) -> io::Result<()> {
    fn pump(mut from: impl Read, mut to: impl Write, mut file: &File) -> io::Result<()> {
        let mut buffer = vec![0; BUFFER_BYTES];
        while let length @ 1.. = from.read(&mut buffer)? {
            file.write_all(&buffer[..length])?;
            to.write_all(&buffer[..length])?;
        }
        Ok(())
    }
    let (input, output) = raw_stdio()?;
    let file = Arc::new(File::options().create(true).append(true).open(file)?);
    let mut server = Command::new(program).arg(argument).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
    let (to_server, same_file) = (server.stdin.take().expect("piped"), Arc::clone(&file));
    thread::spawn(move || pump(input, to_server, &same_file));
    pump(server.stdout.take().expect("piped"), output, &file)?;
    server.wait().map(drop)
}

/// Prints its address. Answers a body with itself, and a request without one with a stream of stamped events.
pub fn echo_http() -> io::Result<()> {
    let listener = TcpListener::bind("127.0.0.1:0")?;
    println!("http://{}", listener.local_addr()?);
    listener.incoming().try_for_each(|socket| socket.map(|socket| drop(thread::spawn(move || serve(&socket)))))
}

fn serve(mut socket: &TcpStream) -> io::Result<()> {
    socket.set_nodelay(true)?;
    let (mut input, mut body) = (BufReader::new(socket), Vec::new());
    loop {
        read_message(&mut input, &mut body)?;
        if !body.is_empty() {
            let head =
                format!("HTTP/1.1 200 OK\r\nContent-Type: application/json\r\nContent-Length: {}\r\n\r\n", body.len());
            socket.write_all(&[head.as_bytes(), &body].concat())?;
            continue;
        }
        socket
            .write_all(b"HTTP/1.1 200 OK\r\nContent-Type: text/event-stream\r\nTransfer-Encoding: chunked\r\n\r\n")?;
        for _ in 0..STREAM_CHUNKS {
            thread::sleep(CHUNK_GAP);
            let delta = r#""object":"chat.completion.chunk","choices":[{"index":0,"delta":{"content":"word"}}]"#;
            let event = format!("data: {{\"created\":{},{delta}}}\n\n", now());
            socket.write_all(format!("{:x}\r\n{event}\r\n", event.len()).as_bytes())?;
        }
        socket.write_all(b"0\r\n\r\n")?;
    }
}

/// Reads a head, and as much body as it declares.
pub fn read_message(input: &mut impl BufRead, body: &mut Vec<u8>) -> io::Result<()> {
    let (mut line, mut length) = (String::new(), 0);
    while line != "\r\n" {
        line.clear();
        if input.read_line(&mut line)? == 0 {
            return Err(io::ErrorKind::UnexpectedEof.into());
        }
        if let Some(digits) = line.strip_prefix("Content-Length:") {
            length = digits.trim().parse().map_err(io::Error::other)?;
        }
    }
    body.resize(length, 0);
    input.read_exact(body)
}
