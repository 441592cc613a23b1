//! Upstreams behind TLS and behind the system's proxy. Only on Linux does a variable choose the trusted roots.

#![cfg(target_os = "linux")]

use std::net::TcpStream;
use std::process::Command;
use std::sync::Arc;

use rustls::{ServerConfig, ServerConnection, StreamOwned};
use tempfile::NamedTempFile;

use crate::wire::{OK, PING_PONG, POST, Port, Route, Wire};

struct Certificate {
    config: Arc<ServerConfig>,
    file: NamedTempFile,
}

impl Certificate {
    fn of(name: &str) -> Self {
        let made = rcgen::generate_simple_self_signed([name.to_owned()]).unwrap();
        let file = NamedTempFile::new().unwrap();
        std::fs::write(&file, made.cert.pem()).unwrap();
        let key = made.signing_key.serialize_der().try_into().unwrap();
        #[expect(deprecated, reason = "ring is the only provider in this build")]
        let config = ServerConfig::builder().with_no_client_auth().with_single_cert(vec![made.cert.into()], key);
        Self { config: Arc::new(config.unwrap()), file }
    }

    fn trust(&self, command: &mut Command) {
        command.env("SSL_CERT_FILE", self.file.path());
    }

    fn serve(&self, wire: Wire) -> Wire<StreamOwned<ServerConnection, TcpStream>> {
        let connection = ServerConnection::new(Arc::clone(&self.config)).unwrap();
        Wire { stream: StreamOwned::new(connection, wire.stream), authority: wire.authority }
    }
}

#[test]
fn an_https_upstream_is_reached_and_its_connection_reused() {
    let certificate = Certificate::of("127.0.0.1");
    let route = Route::to(Port::closed().open(), "https://@", |command| certificate.trust(command));
    let mut client = route.dial();
    client.send(POST);
    let mut server = certificate.serve(route.upstream.accept());
    server.expect(POST);
    server.pass(OK, &mut client);
    client.pass(POST, &mut server);
    server.pass("HTTP/1.0 200 OK||pong", &mut client);
    drop(server);
    assert_eq!(client.rest(), "");
    route.recorded(1, PING_PONG);
    route.recorded(2, PING_PONG);
}

#[test]
fn an_upstream_with_the_wrong_certificate_gets_no_request() {
    let (trusted, wrong) = (Certificate::of("127.0.0.1"), Certificate::of("127.0.0.1"));
    let route = Route::to(Port::closed().open(), "https://@", |command| trusted.trust(command));
    let mut client = route.dial();
    client.send(POST);
    assert!(std::io::read_to_string(wrong.serve(route.upstream.accept()).stream).is_err());
    assert!(client.rest().starts_with("HTTP/1.1 502 "));
    let ending = route.home.ended(1).pop().unwrap();
    assert!(ending.starts_with("Ended(Unreachable") && ending.contains("certificate"), "{ending}");
}

#[test]
fn plain_http_goes_through_the_systems_proxy_with_its_credentials() {
    let middle = Port::closed().open();
    let setting = format!("http://ada:pw@{}", middle.address());
    let route = Route::to(middle, "http://upstream.test", |command| _ = command.env("http_proxy", setting));
    let mut client = route.dial();
    client.send(POST);
    let mut middle = route.upstream.accept();
    middle.expect(
        "POST http://upstream.test/mcp HTTP/1.1|Host: upstream.test|Content-Length: 4|\
         Proxy-Authorization: Basic YWRhOnB3||ping",
    );
    middle.pass(OK, &mut client);
    route.recorded(1, PING_PONG);
}

#[test]
fn https_tunnels_through_the_systems_proxy() {
    let (middle, certificate) = (Port::closed().open(), Certificate::of("upstream.test"));
    let setting = format!("http://{}", middle.address());
    let route = Route::to(middle, "https://upstream.test:443", |command| {
        certificate.trust(command.env("HTTPS_PROXY", setting))
    });
    let mut client = route.dial();
    client.send(POST);
    let mut middle = route.upstream.accept();
    middle.expect("CONNECT upstream.test:443 HTTP/1.1|Host: upstream.test:443||");
    middle.send("HTTP/1.1 200 OK||");
    let mut server = certificate.serve(Wire { authority: "upstream.test".into(), ..middle });
    server.expect(POST);
    server.pass("HTTP/1.1 307 Go|Content-Length: 0||", &mut client);
    client.pass(POST, &mut server);
    server.send("HTTP/1.1 307 Go|Location: https://Upstream.test:443/mcp/|Content-Length: 0||");
    client.expect("HTTP/1.1 307 Go|Location: http://HOST/mcp/|Content-Length: 0||");
}

#[test]
fn a_socks_proxy_is_asked_for_the_upstream_by_name() {
    let middle = Port::closed().open();
    let setting = format!("socks5h://{}", middle.address());
    let route = Route::to(middle, "http://upstream.test", |command| _ = command.env("ALL_PROXY", setting));
    let mut client = route.dial();
    client.send(POST);
    let mut server = Wire { authority: "upstream.test".into(), ..route.upstream.accept() };
    server.expect("\x05\x01\0");
    server.send("\x05\0");
    server.expect("\x05\x01\0\x03\x0dupstream.test\0\x50");
    server.send("\x05\0\0\x01\0\0\0\0\0\0");
    server.expect(POST);
    server.pass(OK, &mut client);
}

#[test]
fn loopback_never_goes_through_the_systems_proxy() {
    let middle = Port::closed();
    let setting = format!("http://{}", middle.address());
    let route = Route::to(Port::closed().open(), "http://@", |command| _ = command.env("HTTP_PROXY", setting));
    let (mut client, mut server) = route.open(POST);
    server.pass(OK, &mut client);
}
