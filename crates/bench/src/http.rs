//! The workloads for `didcall proxy`.

use std::io::{self, BufRead, BufReader, Write};
use std::net::{TcpListener, TcpStream};
use std::path::Path;
use std::process::Command;
use std::thread;
use std::time::{Duration, Instant};

use crate::peers::{STREAM_CHUNKS, message, now, read_message};
use crate::subject::{Process, Subject, check_recorded, compare, percentiles};
use crate::table::Table;

const BODY_BYTES: usize = 200;
const CALLS: usize = 4000;
const CONNECTIONS: usize = 16;
const CALLS_PER_CONNECTION: usize = 800;
const NGINX: [&str; 3] = ["/usr/sbin/nginx", "/usr/local/bin/nginx", "/opt/homebrew/bin/nginx"];

pub fn measure(table: &mut Table, didcall: &Path) -> io::Result<()> {
    let Some(nginx) = NGINX.into_iter().find(|path| Path::new(path).exists()) else {
        return Err(io::Error::other("nginx is the floor for HTTP: install it, or measure only `stdio`"));
    };
    let (_server, upstream) = with_address(Command::new(std::env::current_exe()?).arg("echo-http"))?;
    let start = |subject, folder: &Path| match subject {
        Subject::Direct => Ok((None, upstream.clone())),
        Subject::Floor => start_nginx(nginx, &upstream, folder).map(|(nginx, address)| (Some(nginx), address)),
        Subject::Didcall => {
            let mut command = Command::new(didcall);
            command.args(["proxy", "--listen", "0", &format!("http://{upstream}"), "--store"]).arg(folder);
            with_address(&mut command).map(|(proxy, address)| (Some(proxy), address))
        }
    };

    let [median, tail] = compare(|subject, folder| {
        let (_proxy, address) = start(subject, folder)?;
        let times = calls(&address, CALLS)?;
        check_recorded(subject, folder, 2 * BODY_BYTES * CALLS).map(|()| percentiles(times))
    })?;
    table.added("HTTP, 200 B, p50", median);
    table.added("HTTP, 200 B, p99", tail);

    let [rate, memory] = compare(|subject, folder| {
        let (proxy, address) = start(subject, folder)?;
        let (began, total) = (Instant::now(), CONNECTIONS * CALLS_PER_CONNECTION);
        thread::scope(|threads| {
            let clients = [(); CONNECTIONS].map(|()| threads.spawn(|| calls(&address, CALLS_PER_CONNECTION)));
            clients.into_iter().try_for_each(|client| client.join().expect("clients do not panic").map(drop))
        })?;
        let rate = total as f64 / began.elapsed().as_secs_f64();
        check_recorded(subject, folder, 2 * BODY_BYTES * total)?;
        Ok([rate, proxy.map_or(f64::NAN, |proxy| proxy.peak_megabytes())])
    })?;
    table.rate("HTTP, 16 connections", rate);

    let [delay, _] = compare(|subject, folder| {
        let (_proxy, address) = start(subject, folder)?;
        stream(&address).map(percentiles)
    })?;
    table.added("SSE, chunks 2 ms apart, p50", delay);
    table.memory("HTTP, 16 connections, peak memory", memory);
    Ok(())
}

/// Starts a process that prints its URL.
pub fn with_address(command: &mut Command) -> io::Result<(Process, String)> {
    let (mut process, mut url) = (Process::start(command)?, String::new());
    BufReader::new(process.0.stdout.as_mut().expect("piped")).read_line(&mut url)?;
    Ok((process, url.trim().replace("http://", "")))
}

fn start_nginx(nginx: &str, upstream: &str, folder: &Path) -> io::Result<(Process, String)> {
    let address = TcpListener::bind("127.0.0.1:0")?.local_addr()?.to_string();
    let settings = include_str!("nginx.conf").replace("UPSTREAM", upstream).replace("LISTEN", &address);
    std::fs::write(folder.join("nginx.conf"), settings)?;
    let mut process = Process::start(Command::new(nginx).args(["-e", "stderr", "-c", "nginx.conf", "-p"]).arg(folder))?;
    // It writes this file once it has its port.
    while !folder.join("nginx.pid").exists() {
        if process.0.try_wait()?.is_some() {
            return Err(io::Error::other("nginx did not start"));
        }
        thread::sleep(Duration::from_millis(5));
    }
    Ok((process, address))
}

fn ask(address: &str, body: &[u8]) -> io::Result<(BufReader<TcpStream>, Vec<u8>)> {
    let socket = TcpStream::connect(address)?;
    socket.set_nodelay(true)?;
    let head = format!(
        "POST /mcp HTTP/1.1\r\nHost: {address}\r\nAccept: application/json, text/event-stream\r\n\
         Authorization: Bearer benchmark\r\nContent-Type: application/json\r\nMcp-Protocol-Version: 2025-11-25\r\n\
         Mcp-Session-Id: benchmark\r\nContent-Length: {}\r\n\r\n",
        body.len()
    );
    Ok((BufReader::new(socket), [head.as_bytes(), body].concat()))
}

/// Microseconds for each call on one connection.
fn calls(address: &str, count: usize) -> io::Result<Vec<f64>> {
    let (body, mut reply) = (message(BODY_BYTES), Vec::new());
    let (mut socket, request) = ask(address, &body)?;
    let call = |_| {
        let began = Instant::now();
        socket.get_mut().write_all(&request)?;
        read_message(&mut socket, &mut reply)?;
        let took = began.elapsed().as_secs_f64() * 1e6;
        if reply == body { Ok(took) } else { Err(io::Error::other("a reply was changed")) }
    };
    (0..count).map(call).collect()
}

/// Microseconds that each chunk was on its way.
fn stream(address: &str) -> io::Result<Vec<f64>> {
    let (mut socket, request) = ask(address, b"")?;
    socket.get_mut().write_all(&request)?;
    let sent = |line: &str| line.strip_prefix("data: {\"created\":")?.split(',').next()?.parse::<f64>().ok();
    let delays = socket.lines().filter_map(|line| line.map(|line| Some(now() - sent(&line)?)).transpose());
    delays.take(STREAM_CHUNKS).collect()
}
