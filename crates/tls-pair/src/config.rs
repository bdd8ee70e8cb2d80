//! Configurations for full handshakes: nothing is resumed.

use std::sync::Arc;

use rustls::client::Resumption;
use rustls::crypto::CryptoProvider;
use rustls::server::WebPkiClientVerifier;
use rustls::sign::{CertifiedKey, SingleCertAndKey};
use rustls::{ClientConfig, ServerConfig};

use crate::Identity;

/// A client that trusts `server`.
pub fn client_config(provider: CryptoProvider, server: &Identity) -> Arc<ClientConfig> {
    let mut config = ClientConfig::builder_with_provider(provider.into())
        .with_safe_default_protocol_versions()
        .unwrap()
        .with_root_certificates(server.roots())
        .with_no_client_auth();
    config.resumption = Resumption::disabled();
    config.into()
}

/// A client that trusts `server`, and presents `client` when asked.
pub fn mutual_client_config(
    provider: CryptoProvider,
    server: &Identity,
    client: &Identity,
) -> Arc<ClientConfig> {
    let certificate = presenting(&provider, client);
    let mut config = Arc::unwrap_or_clone(client_config(provider, server));
    config.client_auth_cert_resolver = certificate;
    config.into()
}

/// A server that presents `server`.
pub fn server_config(provider: CryptoProvider, server: &Identity) -> Arc<ServerConfig> {
    any_server_config(provider.into(), server, None)
}

/// A server that presents `server`, and admits only a client under the root of `client`.
pub fn mutual_server_config(
    provider: CryptoProvider,
    server: &Identity,
    client: &Identity,
) -> Arc<ServerConfig> {
    any_server_config(provider.into(), server, Some(client))
}

fn any_server_config(
    provider: Arc<CryptoProvider>,
    server: &Identity,
    client: Option<&Identity>,
) -> Arc<ServerConfig> {
    let verifier = client.map_or_else(WebPkiClientVerifier::no_client_auth, |client| {
        WebPkiClientVerifier::builder_with_provider(client.roots().into(), provider.clone())
            .build()
            .unwrap()
    });
    let certificate = presenting(&provider, server);
    let mut config = ServerConfig::builder_with_provider(provider)
        .with_safe_default_protocol_versions()
        .unwrap()
        .with_client_cert_verifier(verifier)
        .with_cert_resolver(certificate);
    config.send_tls13_tickets = 0;
    config.into()
}

/// The key is not compared with the certificate, so that a test can present a wrong one.
fn presenting(provider: &CryptoProvider, identity: &Identity) -> Arc<SingleCertAndKey> {
    let keys = provider.key_provider;
    let key = keys.load_private_key(identity.key.clone_key()).unwrap();
    Arc::new(CertifiedKey::new(identity.chain.clone(), key).into())
}
