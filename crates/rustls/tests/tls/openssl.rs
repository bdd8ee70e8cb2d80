//! Handshakes with the real OpenSSL command, in both roles, on the loopback address.

use std::ffi::OsString;
use std::io::{BufRead, BufReader, ErrorKind, Read, Write};
use std::net::{Ipv4Addr, SocketAddr, TcpListener, TcpStream};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use rustls::StreamOwned;
use rustls::crypto::ring::kx_group::X25519;

use crate::{groups, peers, with_all, with_only};

const PATIENCE: Duration = Duration::from_secs(60);
const CERTIFICATE: &str = "tests/tls/localhost.crt";
const KEY: &str = "tests/tls/localhost.key";

/// `QUINCUNX_OPENSSL`, or `openssl` on the PATH, if it has the groups.
fn find() -> Option<OsString> {
    let program = std::env::var_os("QUINCUNX_OPENSSL").unwrap_or("openssl".into());
    let listed = Command::new(&program)
        .args(["list", "-tls-groups"])
        .output();
    if !listed.is_ok_and(|output| String::from_utf8_lossy(&output.stdout).contains("MLKEM1024")) {
        testdata::skip("OpenSSL 3.5 or newer was not found (set QUINCUNX_OPENSSL)");
        return None;
    }
    Some(program)
}

/// A process that ends with the test.
struct Running(Child);

impl Running {
    fn start(program: &OsString, args: &str) -> Self {
        let mut command = Command::new(program);
        command
            .args(args.split_whitespace())
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::null());
        Self(command.spawn().unwrap())
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

fn with_timeout(socket: TcpStream) -> TcpStream {
    socket.set_nonblocking(false).unwrap();
    socket.set_nodelay(true).unwrap();
    socket.set_read_timeout(Some(PATIENCE)).unwrap();
    socket
}

fn accept(listener: &TcpListener) -> TcpStream {
    listener.set_nonblocking(true).unwrap();
    let start = Instant::now();
    loop {
        match listener.accept() {
            Err(error) if error.kind() == ErrorKind::WouldBlock && start.elapsed() < PATIENCE => {
                std::thread::sleep(Duration::from_millis(5));
            }
            result => return with_timeout(result.expect("s_client connects").0),
        }
    }
}

fn five_bytes(source: &mut impl Read) -> [u8; 5] {
    let mut line = [0; 5];
    source.read_exact(&mut line).unwrap();
    line
}

#[test]
fn our_client_talks_to_s_server() {
    let Some(program) = find() else {
        return;
    };
    // With X25519 as its first classical group, the client answers that with the hybrid's half.
    let config = peers::client_config(quincunx_rustls::add_to(with_only(X25519)));
    for name in groups().into_iter().chain([X25519]).map(|g| g.name()) {
        // `-rev` sends each line back reversed.
        let args = format!(
            "s_server -accept 127.0.0.1:0 -naccept 1 -rev -tls1_3 -groups {name:?} \
             -cert {CERTIFICATE} -key {KEY}"
        );
        let mut openssl = Running::start(&program, &args);
        let mut lines = BufReader::new(openssl.0.stdout.as_mut().unwrap()).lines();
        let address: SocketAddr = lines
            .find_map(|line| line.unwrap().strip_prefix("ACCEPT ")?.parse().ok())
            .expect("s_server prints its address");
        assert_eq!(address.ip(), Ipv4Addr::LOCALHOST);

        let socket = with_timeout(TcpStream::connect(address).unwrap());
        let mut stream = StreamOwned::new(peers::client(config.clone()), socket);
        stream.write_all(b"ping\n").unwrap();
        assert_eq!(&five_bytes(&mut stream), b"gnip\n");
        let negotiated = stream.conn.negotiated_key_exchange_group().unwrap();
        assert_eq!(negotiated.name(), name);
    }
}

#[test]
fn s_client_talks_to_our_server() {
    let Some(program) = find() else {
        return;
    };
    for name in groups().map(|group| group.name()) {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).unwrap();
        let address = listener.local_addr().unwrap();
        let args = format!(
            "s_client -connect {address} -quiet -groups {name:?} -CAfile {CERTIFICATE} \
             -verify_return_error -verify_hostname localhost"
        );
        let mut openssl = Running::start(&program, &args);
        let input = openssl.0.stdin.as_mut().unwrap();
        input.write_all(b"ping\n").unwrap();

        let server = peers::server(peers::server_config(with_all()));
        let mut stream = StreamOwned::new(server, accept(&listener));
        assert_eq!(&five_bytes(&mut stream), b"ping\n");
        stream.write_all(b"pong\n").unwrap();
        assert_eq!(&five_bytes(openssl.0.stdout.as_mut().unwrap()), b"pong\n");
        let negotiated = stream.conn.negotiated_key_exchange_group().unwrap();
        assert_eq!(negotiated.name(), name);
    }
}
