//! A client and a server for `localhost`, and a handshake between them in memory.

mod config;
mod identity;

use std::sync::Arc;

use rustls::{ClientConfig, ClientConnection, Connection, Error, ServerConfig, ServerConnection};

pub use config::{client_config, mutual_client_config, mutual_server_config, server_config};
pub use identity::Identity;

/// The peer: rustls's default provider, which has ML-DSA and puts X25519MLKEM768 first.
#[cfg(feature = "aws-lc-rs")]
pub use rustls::crypto::aws_lc_rs::default_provider as aws_lc_rs_provider;

pub fn client(config: Arc<ClientConfig>) -> ClientConnection {
    ClientConnection::new(config, "localhost".try_into().unwrap()).unwrap()
}

pub fn server(config: Arc<ServerConfig>) -> ServerConnection {
    ServerConnection::new(config).unwrap()
}

/// Delivers all that `from` has to send, and returns the receiver's verdict.
pub fn deliver(from: &mut Connection, to: &mut Connection) -> Result<(), Error> {
    let mut flight = Vec::new();
    while from.wants_write() {
        from.write_tls(&mut flight).unwrap();
    }
    let mut unread = &flight[..];
    while !unread.is_empty() {
        to.read_tls(&mut unread).unwrap();
        to.process_new_packets()?;
    }
    Ok(())
}

/// Runs a handshake to its end, or to the first error.
pub fn handshake(client: &mut Connection, server: &mut Connection) -> Result<(), Error> {
    while client.wants_write() {
        deliver(client, server)?;
        deliver(server, client)?;
    }
    assert!(!client.is_handshaking() && !server.is_handshaking());
    Ok(())
}
