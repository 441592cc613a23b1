//! The workloads for `didcall tap`.

use std::io::{self, Read, Write};
use std::path::Path;
use std::process::Command;
use std::time::Instant;

use crate::peers::{BUFFER_BYTES, message};
use crate::subject::{Process, Subject, check_recorded, compare, percentiles};
use crate::table::Table;

const BURST_CALLS: usize = 200_000;
const STARTS: usize = 15;

pub fn measure(table: &mut Table, didcall: &Path) -> io::Result<()> {
    let this = std::env::current_exe()?;
    let start = |subject, folder: &Path| {
        let mut command = Command::new(if subject == Subject::Didcall { didcall } else { &this });
        match subject {
            Subject::Direct => &mut command,
            Subject::Floor => command.arg("relay").arg(folder.join("relayed")).arg(&this),
            Subject::Didcall => command.args(["tap", "--store"]).arg(folder).arg("--").arg(&this),
        };
        Process::start(command.arg("echo-lines"))
    };
    let one_at_a_time = |bytes, calls| {
        compare(|subject, folder| {
            let (mut server, request, mut reply) = (start(subject, folder)?, message(bytes), vec![0; bytes]);
            let times: io::Result<_> = (0..calls).map(|_| call(&mut server, &request, &mut reply)).collect();
            let [median, tail] = percentiles(times?);
            check_recorded(subject, folder, 2 * bytes * calls)?;
            Ok([median, tail, server.peak_megabytes()])
        })
    };

    let [median, tail, small_memory] = one_at_a_time(200, 5000)?;
    table.added("stdio, 200 B, p50", median);
    table.added("stdio, 200 B, p99", tail);
    table.added("stdio, 64 KB, p50", one_at_a_time(64 << 10, 500)?[0]);
    let [median, _, large_memory] = one_at_a_time(4 << 20, 15)?;
    table.added("stdio, 4 MB, p50", median);

    let requests = message(200).repeat(BURST_CALLS);
    let [rate] = compare(|subject, folder| {
        let rate = burst(&mut start(subject, folder)?, &requests)?;
        check_recorded(subject, folder, 2 * requests.len()).map(|()| [rate])
    })?;
    table.rate("stdio, burst of 200 B messages", rate);

    let [start_up] = compare(|subject, folder| {
        let first_reply = |_| {
            let began = Instant::now();
            let mut server = start(subject, folder)?;
            call(&mut server, &message(200), &mut [0; 200])?;
            Ok(began.elapsed().as_secs_f64() * 1e6)
        };
        Ok([percentiles((0..STARTS).map(first_reply).collect::<io::Result<_>>()?)[0]])
    })?;
    table.added("stdio, start to first reply", start_up);
    table.memory("stdio, 200 B, peak memory", small_memory);
    table.memory("stdio, 4 MB, peak memory", large_memory);
    Ok(())
}

/// Microseconds.
fn call(server: &mut Process, request: &[u8], reply: &mut [u8]) -> io::Result<f64> {
    let began = Instant::now();
    server.0.stdin.as_mut().expect("piped").write_all(request)?;
    server.0.stdout.as_mut().expect("piped").read_exact(reply)?;
    let took = began.elapsed().as_secs_f64() * 1e6;
    if reply == request { Ok(took) } else { Err(io::Error::other("a reply was changed")) }
}

/// Messages a second, where a call is two.
fn burst(server: &mut Process, requests: &[u8]) -> io::Result<f64> {
    let (mut stdin, mut stdout) = (server.0.stdin.take().expect("piped"), server.0.stdout.take().expect("piped"));
    let (began, mut buffer) = (Instant::now(), vec![0; BUFFER_BYTES]);
    std::thread::scope(|threads| {
        threads.spawn(|| stdin.write_all(requests));
        requests.chunks(BUFFER_BYTES).try_for_each(|chunk| stdout.read_exact(&mut buffer[..chunk.len()]))
    })?;
    Ok(2.0 * BURST_CALLS as f64 / began.elapsed().as_secs_f64())
}
