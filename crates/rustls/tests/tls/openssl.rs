//! Handshakes with the real OpenSSL command, in both roles, on the loopback address.

use std::ffi::OsString;
use std::fs;
use std::io::{self, BufRead, BufReader, ErrorKind, Read, Write};
use std::net::{Ipv4Addr, SocketAddr, TcpListener, TcpStream};
use std::process::{Child, Command, Stdio};
use std::sync::Arc;
use std::time::{Duration, Instant};

use rustls::crypto::CryptoProvider;
use rustls::crypto::ring::kx_group::X25519;
use rustls::sign::CertifiedKey;
use rustls::{AlertDescription, CertificateError, ClientConfig, ClientConnection, Error};
use rustls::{NamedGroup, ServerConfig, ServerConnection, StreamOwned};
use tempfile::TempDir;

use crate::bad_certificates::{forged, with_wrong_key};
use crate::bad_shares::{COEFFICIENT_OUT_OF_RANGE, faulty};
use crate::peers::{self, mutual_client_config, mutual_server_config};
use crate::{GROUPS, Identity, add_to, group, ours, with_all, with_only};

const PATIENCE: Duration = Duration::from_secs(60);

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

/// A process that ends with the test, and the folder that it runs in.
struct Running {
    child: Child,
    folder: TempDir,
}

impl Running {
    fn start(program: &OsString, args: &str, folder: TempDir) -> Self {
        let mut command = Command::new(program);
        command
            .args(args.split_whitespace())
            .current_dir(&folder)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(fs::File::create(folder.path().join("errors")).unwrap());
        let child = command.spawn().unwrap();
        Self { child, folder }
    }

    /// Starts a peer that presents `identity`, and insists on a certificate under the same root.
    fn presenting(program: &OsString, args: &str, identity: &Identity) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let write = |name, der: &[u8]| fs::write(folder.path().join(name), der).unwrap();
        write("leaf", &identity.chain[0]);
        write("key", identity.key.secret_der());
        write("root", &identity.root);
        let mut args =
            format!("{args} -cert leaf -key key -verifyCAstore root -verify_return_error");
        if let Some(intermediate) = identity.chain.get(1) {
            write("intermediate", intermediate);
            args += " -cert_chain intermediate";
        }
        Self::start(program, &args, folder)
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.folder.path().join(name)).unwrap()
    }

    #[track_caller]
    fn assert_got(&mut self, alert: AlertDescription) {
        wait_for(|| self.child.try_wait().unwrap());
        let errors = self.read("errors");
        let report = format!("SSL alert number {}\n", u8::from(alert));
        assert!(errors.contains(&report), "{errors}");
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

fn wait_for<T>(mut poll: impl FnMut() -> Option<T>) -> T {
    let start = Instant::now();
    while start.elapsed() < PATIENCE {
        if let Some(result) = poll() {
            return result;
        }
        std::thread::sleep(Duration::from_millis(2));
    }
    panic!("OpenSSL did nothing for {PATIENCE:?}");
}

fn with_timeout(socket: TcpStream) -> TcpStream {
    socket.set_nonblocking(false).unwrap();
    socket.set_nodelay(true).unwrap();
    socket.set_read_timeout(Some(PATIENCE)).unwrap();
    socket
}

/// Our client, connected to an `s_server` that sends each line back reversed.
fn s_server(
    program: &OsString,
    group: NamedGroup,
    identity: &Identity,
    client: Arc<ClientConfig>,
) -> (Running, StreamOwned<ClientConnection, TcpStream>) {
    let args = format!("s_server -accept 127.0.0.1:0 -naccept 1 -rev -Verify 2 -groups {group:?}");
    let mut openssl = Running::presenting(program, &args, identity);
    let address: Option<SocketAddr> = BufReader::new(openssl.child.stdout.as_mut().unwrap())
        .lines()
        .find_map(|line| line.unwrap().strip_prefix("ACCEPT ")?.parse().ok());
    let address = address.unwrap_or_else(|| panic!("{}", openssl.read("errors")));
    assert_eq!(address.ip(), Ipv4Addr::LOCALHOST);
    let socket = with_timeout(TcpStream::connect(address).unwrap());
    (openssl, StreamOwned::new(peers::client(client), socket))
}

/// Our server, connected to an `s_client`.
fn s_client(
    program: &OsString,
    group: NamedGroup,
    identity: &Identity,
    server: Arc<ServerConfig>,
) -> (Running, StreamOwned<ServerConnection, TcpStream>) {
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).unwrap();
    let address = listener.local_addr().unwrap();
    let args =
        format!("s_client -connect {address} -quiet -groups {group:?} -verify_hostname localhost");
    let mut openssl = Running::presenting(program, &args, identity);
    listener.set_nonblocking(true).unwrap();
    let (socket, _) = wait_for(|| {
        let has_ended = openssl.child.try_wait().unwrap().is_some();
        match listener.accept() {
            Err(error) if error.kind() == ErrorKind::WouldBlock && !has_ended => None,
            result => Some(result.unwrap_or_else(|_| panic!("{}", openssl.read("errors")))),
        }
    });
    (
        openssl,
        StreamOwned::new(peers::server(server), with_timeout(socket)),
    )
}

/// The error that ends a connection.
fn failure(stream: &mut impl Read) -> Error {
    let error: io::Error = stream.read(&mut [0]).unwrap_err();
    error.downcast().unwrap()
}

fn five_bytes(source: &mut impl Read) -> [u8; 5] {
    let mut line = [0; 5];
    source.read_exact(&mut line).unwrap();
    line
}

/// Every group with every identity, over each provider.
fn cases() -> Vec<(CryptoProvider, NamedGroup, Identity)> {
    let mut cases = Vec::new();
    for provider in ours() {
        for name in GROUPS {
            cases.extend(Identity::all().map(|identity| (provider.clone(), name, identity)));
        }
    }
    cases
}

#[test]
fn our_client_talks_to_s_server() {
    let Some(program) = find() else {
        return;
    };
    // With X25519 as its first classical group, the client answers that with the hybrid's half.
    let half = (add_to(with_only(X25519)), X25519.name(), Identity::p256());
    for (provider, name, identity) in cases().into_iter().chain([half]) {
        let config = mutual_client_config(provider, &identity, &identity);
        let (_openssl, mut stream) = s_server(&program, name, &identity, config);
        stream.write_all(b"ping\n").unwrap();
        assert_eq!(&five_bytes(&mut stream), b"gnip\n");
        let negotiated = stream.conn.negotiated_key_exchange_group().unwrap();
        assert_eq!(negotiated.name(), name);
        assert_eq!(stream.conn.peer_certificates().unwrap(), identity.chain);
    }
}

#[test]
fn s_client_talks_to_our_server() {
    let Some(program) = find() else {
        return;
    };
    for (provider, name, identity) in cases() {
        let config = mutual_server_config(provider, &identity, &identity);
        let (mut openssl, mut stream) = s_client(&program, name, &identity, config);
        let input = openssl.child.stdin.as_mut().unwrap();
        input.write_all(b"ping\n").unwrap();
        assert_eq!(&five_bytes(&mut stream), b"ping\n");
        stream.write_all(b"pong\n").unwrap();
        assert_eq!(
            &five_bytes(openssl.child.stdout.as_mut().unwrap()),
            b"pong\n"
        );
        let negotiated = stream.conn.negotiated_key_exchange_group().unwrap();
        assert_eq!(negotiated.name(), name);
        assert_eq!(stream.conn.peer_certificates().unwrap(), identity.chain);
    }
}

#[test]
fn we_answer_a_forged_chain_with_decrypt_error() {
    let Some(program) = find() else {
        return;
    };
    let (good, bad) = (Identity::chain(), forged(Identity::chain()));
    let config = mutual_client_config(with_all(), &good, &good);
    let (mut openssl, mut stream) = s_server(&program, GROUPS[0], &bad, config);
    assert_eq!(failure(&mut stream), CertificateError::BadSignature.into());
    openssl.assert_got(AlertDescription::DecryptError);

    let config = mutual_server_config(with_all(), &good, &good);
    let (mut openssl, mut stream) = s_client(&program, GROUPS[0], &bad, config);
    assert_eq!(failure(&mut stream), CertificateError::BadSignature.into());
    openssl.assert_got(AlertDescription::DecryptError);
}

/// OpenSSL will not itself present a wrong key.
#[test]
fn openssl_answers_a_wrong_key_or_a_forged_chain_with_decrypt_error() {
    let Some(program) = find() else {
        return;
    };
    let (good, alert) = (
        Identity::chain(),
        Error::AlertReceived(AlertDescription::DecryptError),
    );
    for bad in [with_wrong_key, forged].map(|spoil| spoil(Identity::chain())) {
        let config = mutual_client_config(with_all(), &good, &bad);
        let (_openssl, mut stream) = s_server(&program, GROUPS[0], &good, config);
        assert_eq!(failure(&mut stream), alert);

        let config = mutual_server_config(with_all(), &bad, &good);
        let (_openssl, mut stream) = s_client(&program, GROUPS[0], &good, config);
        assert_eq!(failure(&mut stream), alert);
    }
}

#[test]
fn openssl_answers_a_bad_share_with_illegal_parameter() {
    let Some(program) = find() else {
        return;
    };
    let identity = Identity::p256();
    for name in GROUPS {
        let provider = faulty(group(&with_all(), name), COEFFICIENT_OUT_OF_RANGE);
        let config = peers::client_config(provider, &identity);
        let (_openssl, mut stream) = s_server(&program, name, &identity, config);
        let alert = Error::AlertReceived(AlertDescription::IllegalParameter);
        assert_eq!(failure(&mut stream), alert, "{name:?}");
    }
}

#[test]
fn what_openssl_req_writes_loads_in_each_form() {
    let Some(program) = find() else {
        return;
    };
    for set in [44, 65, 87] {
        for form in ["seed-only", "priv-only", "seed-priv"] {
            let args = format!(
                "req -x509 -newkey ml-dsa-{set} -noenc -keyout key -out certificate \
                 -subj /CN=localhost -provparam ml-dsa.output_formats={form}"
            );
            let mut openssl = Running::start(&program, &args, tempfile::tempdir().unwrap());
            let status = wait_for(|| openssl.child.try_wait().unwrap());
            assert!(status.success(), "{}", openssl.read("errors"));
            let [certificate, key] =
                ["certificate", "key"].map(|name| openssl.read(name).into_bytes());
            let made = Identity::from_pem(form, &certificate, &key, &certificate);
            let certified = CertifiedKey::from_der(made.chain, made.key, &with_all()).unwrap();
            assert_eq!(certified.keys_match(), Ok(()));
        }
    }
}
