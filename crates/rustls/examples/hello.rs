//! A post-quantum TLS server, and a client that greets it on the loopback address.
//!
//! Its arguments are the PEM files of a certificate for `localhost`, and of its key. The first may
//! hold a chain; the client trusts its last certificate. OpenSSL 3.5 or newer makes the two:
//!
//! ```text
//! openssl req -x509 -newkey ml-dsa-65 -noenc -keyout localhost.key -out localhost.crt \
//!     -subj /CN=localhost -addext subjectAltName=DNS:localhost \
//!     -addext basicConstraints=critical,CA:FALSE
//! ```

use std::io::{BufRead, BufReader, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::Arc;
use std::{env, thread};

use rustls::crypto::CryptoProvider;
use rustls::pki_types::{CertificateDer, PrivateKeyDer, pem::PemObject};
use rustls::{ClientConfig, ClientConnection, NamedGroup, RootCertStore};
use rustls::{ServerConfig, ServerConnection, StreamOwned};

type Result<T> = std::result::Result<T, Box<dyn std::error::Error + Send + Sync>>;

#[allow(deprecated, reason = "`ring` lacks what `add_to` adds")]
fn provider() -> Arc<CryptoProvider> {
    quincunx_rustls::add_to(rustls::crypto::ring::default_provider()).into()
}

/// Sends one client's line back to it.
fn serve(listener: &TcpListener, config: ServerConfig) -> Result<()> {
    let connection = ServerConnection::new(config.into())?;
    let mut stream = StreamOwned::new(connection, listener.accept()?.0);
    let mut line = String::new();
    BufReader::new(&mut stream).read_line(&mut line)?;
    Ok(stream.write_all(line.as_bytes())?)
}

/// The server's answer, and the group that the two agreed on.
fn greet(certificate_file: &str, key_file: &str) -> Result<(String, NamedGroup)> {
    let chain: Vec<CertificateDer> = CertificateDer::pem_file_iter(certificate_file)
        .and_then(Iterator::collect)
        .map_err(|cause| format!("{certificate_file}: expected PEM certificates: {cause}"))?;
    let key = PrivateKeyDer::from_pem_file(key_file)
        .map_err(|cause| format!("{key_file}: expected an unencrypted PEM key: {cause}"))?;
    let root = chain.last().cloned();
    let root = root.ok_or(format!("{certificate_file}: expected a PEM certificate"))?;
    let config = ServerConfig::builder_with_provider(provider())
        .with_safe_default_protocol_versions()?
        .with_no_client_auth()
        .with_single_cert(chain, key)?;
    let listener = TcpListener::bind("127.0.0.1:0")?;
    let socket = TcpStream::connect(listener.local_addr()?)?;
    let server = thread::spawn(move || serve(&listener, config));

    let mut roots = RootCertStore::empty();
    roots.add(root)?;
    let config = ClientConfig::builder_with_provider(provider())
        .with_safe_default_protocol_versions()?
        .with_root_certificates(roots)
        .with_no_client_auth();
    let connection = ClientConnection::new(config.into(), "localhost".try_into()?)?;
    let (mut stream, mut answer) = (StreamOwned::new(connection, socket), String::new());
    stream.write_all(b"hello\n")?;
    BufReader::new(&mut stream).read_line(&mut answer)?;
    server.join().expect("the server does not panic")?;
    let group = stream.conn.negotiated_key_exchange_group();
    Ok((answer, group.ok_or("no group was agreed")?.name()))
}

fn main() -> Result<()> {
    let [_, certificate_file, key_file] = &env::args().collect::<Vec<_>>()[..] else {
        return Err("expected two arguments: CERTIFICATE KEY".into());
    };
    let (answer, group) = greet(certificate_file, key_file)?;
    println!("{} over {group:?}", answer.trim_end());
    Ok(())
}

#[test]
fn the_greeting_comes_back_over_the_hybrid() {
    for name in ["p256", "ml-dsa-65", "chain"] {
        let file = |extension| format!("../tls-pair/identities/{name}.{extension}");
        let result = greet(&file("crt"), &file("key")).unwrap();
        assert_eq!(result, ("hello\n".into(), NamedGroup::X25519MLKEM768));
    }
}
