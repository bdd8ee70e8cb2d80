//! Times rustls's key exchanges and whole TLS 1.3 handshakes, with quincunx or with aws-lc-rs alone.
//! The arguments are one of those two names, and prefixes of the names to time.

mod x25519;

use anyhow::{Context, Result, bail, ensure};
use quincunx_timing::signature::{REJECTION_LAP, STEADY_LAP};
use quincunx_timing::{Suite, Timer};
use quincunx_tls_pair::{self as pair, Identity};
use rustls::crypto::aws_lc_rs::{ALL_KX_GROUPS, default_provider};
use rustls::crypto::{CryptoProvider, SupportedKxGroup};
use rustls::{Connection, HandshakeKind, NamedGroup};

const fn suites<const IS_OURS: bool>() -> [Suite; 3] {
    [
        Suite {
            name: "tls-x25519mlkem768",
            run: |timer| {
                let provider = provider(IS_OURS, NamedGroup::X25519MLKEM768)?;
                time_group(timer, &provider)?;
                let (op, identity) = ("handshake-ml-dsa-65", Identity::ml_dsa_65());
                time_handshake(timer, op, REJECTION_LAP, &provider, &identity)
            },
        },
        Suite {
            name: "tls-mlkem768",
            run: |timer| time_group(timer, &provider(IS_OURS, NamedGroup::MLKEM768)?),
        },
        Suite {
            name: "tls-mlkem1024",
            run: |timer| time_group(timer, &provider(IS_OURS, NamedGroup::MLKEM1024)?),
        },
    ]
}

/// A provider that has only the named group.
fn provider(is_ours: bool, name: NamedGroup) -> Result<CryptoProvider> {
    let mut provider = default_provider();
    match is_ours {
        true => provider = quincunx_rustls::add_to(provider),
        false => provider.kx_groups = ALL_KX_GROUPS.into(),
    }
    provider.kx_groups.retain(|group| group.name() == name);
    ensure!(provider.kx_groups.len() == 1, "expected one {name:?}");
    Ok(provider)
}

fn time_group(timer: &Timer, provider: &CryptoProvider) -> Result<()> {
    time_exchange(timer, provider.kx_groups[0])?;
    time_handshake(
        timer,
        "handshake-p256",
        STEADY_LAP,
        provider,
        &Identity::p256(),
    )
}

fn time_exchange(timer: &Timer, group: &dyn SupportedKxGroup) -> Result<()> {
    let exchange = |_| {
        let offer = group.start()?;
        let reply = group.start_and_complete(offer.pub_key())?;
        anyhow::Ok([offer.complete(&reply.pub_key)?, reply.secret])
    };
    timer.time("exchange", 1, exchange, |_, secrets| {
        let [client, server] = secrets?;
        let agree = client.secret_bytes() == server.secret_bytes();
        ensure!(agree, "the two sides disagree");
        Ok(())
    })
}

fn time_handshake(
    timer: &Timer,
    op: &str,
    least: usize,
    provider: &CryptoProvider,
    identity: &Identity,
) -> Result<()> {
    let client_config = pair::client_config(provider.clone(), identity);
    let server_config = pair::server_config(provider.clone(), identity);
    let handshake = |_| {
        let mut client = Connection::from(pair::client(client_config.clone()));
        let mut server = Connection::from(pair::server(server_config.clone()));
        pair::handshake(&mut client, &mut server).map(|()| client)
    };
    timer.time_in_laps_of(least, op, 1, handshake, |_, client| {
        let client = client?;
        let group = client.negotiated_key_exchange_group().context("no group")?;
        ensure!(
            group.name() == provider.kx_groups[0].name(),
            "a wrong group"
        );
        let is_full = client.handshake_kind() == Some(HandshakeKind::Full);
        ensure!(is_full, "the handshake was resumed or retried");
        Ok(())
    })
}

fn main() -> Result<()> {
    let mut arguments = std::env::args().skip(1);
    let suites = match arguments.next().as_deref() {
        Some("quincunx") => suites::<true>().to_vec(),
        Some("aws-lc-rs") => [&suites::<false>()[..], &[x25519::SUITE]].concat(),
        _ => bail!("expected quincunx or aws-lc-rs as the first argument"),
    };
    let prefixes = Vec::from_iter(arguments);
    let mut chosen = suites.iter().filter(|suite| suite.is_chosen(&prefixes));
    chosen.try_for_each(|suite| suite.take_turns(1))
}
