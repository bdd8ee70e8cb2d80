//! Times a few public calls in the plainest way, sharing no code with `quincunx speed`.

use std::env;
use std::error::Error;
use std::hint::black_box;
use std::io;
use std::time::{Duration, Instant};

use quincunx::ring::ntt_primes;
use quincunx::trapdoor::Parameters;
use quincunx::{Ring, Rng, Trapdoor, falcon_512, ml_dsa_65, ml_kem_768, sntrup761};

type Outcome = Result<(), Box<dyn Error>>;

const KEYS: usize = 100;
const TURN: Duration = Duration::from_millis(1);

fn bytes<const N: usize>(i: usize) -> [u8; N] {
    let mut bytes = [0x5a; N];
    bytes[N - 4..].copy_from_slice(&(i as u32).to_be_bytes());
    bytes
}

/// Prints the mean time of `call(0)`, `call(1)` and so on, in each turn that it is given.
fn time<T>(
    name: &str,
    op: &str,
    mut call: impl FnMut(usize) -> Result<T, quincunx::Error>,
) -> Outcome {
    println!("{name} {op}");
    // A call that retries needs many inputs for a mean.
    let least = if op == "sign" { 256 } else { 32 };
    let mut calls = 0;
    for line in io::stdin().lines() {
        if line? != "turn" {
            break;
        }
        let (first, start) = (calls, Instant::now());
        while start.elapsed() < TURN {
            for _ in 0..least {
                black_box(&call(black_box(calls))?);
                calls += 1;
            }
        }
        let ns = start.elapsed().as_secs_f64() * 1e9 / (calls - first) as f64;
        println!("{ns}");
    }
    Ok(())
}

macro_rules! kem {
    ($name:ident, $kem:ident) => {{
        let keys = Vec::from_iter((0..KEYS).map(|i| $kem::generate_from_seed(&bytes(i))));
        let send =
            |i: usize| $kem::hazmat::encapsulate(&keys[i % KEYS].encapsulation_key, &bytes(i));
        let sent = (0..KEYS).map(send).collect::<Result<Vec<_>, _>>()?;
        let receive = |i: usize| {
            $kem::decapsulate(
                &keys[i % KEYS].decapsulation_key,
                &sent[i % KEYS].ciphertext,
            )
        };
        assert_eq!(receive(0)?, sent[0].shared_secret);
        time($name, "keygen", |i| Ok($kem::generate_from_seed(&bytes(i))))?;
        time($name, "encap", send)?;
        time($name, "decap", receive)
    }};
}

macro_rules! signatures {
    ($name:ident, $scheme:ident) => {{
        let keys = Vec::from_iter((0..KEYS).map(|i| $scheme::generate_from_seed(&bytes(i))));
        let message = [7; 32];
        let sign =
            |i: usize| $scheme::hazmat::sign(&keys[i % KEYS].signing_key, &message, b"", &bytes(i));
        let signed = (0..KEYS).map(sign).collect::<Result<Vec<_>, _>>()?;
        time($name, "keygen", |i| {
            Ok($scheme::generate_from_seed(&bytes(i)))
        })?;
        time($name, "sign", sign)?;
        time($name, "verify", |i| {
            $scheme::verify(
                &keys[i % KEYS].verifying_key,
                &message,
                b"",
                &signed[i % KEYS],
            )
        })
    }};
}

fn ring(n: usize, bits: u32) -> Result<Ring, quincunx::Error> {
    Ring::from_primes(n, &ntt_primes(n, bits, 1)?)
}

fn ntt(name: &str) -> Outcome {
    let plain = ring(4096, 50)?.uniform(&mut Rng::from_seed(&bytes(0)));
    let (mut transformed, mut back) = (plain.ntt(), plain.ring().zero());
    time(name, "forward", |_| transformed.assign_ntt(&plain))?;
    time(name, "inverse", |_| back.assign_inverse_ntt(&transformed))?;
    assert_eq!(back, plain);
    Ok(())
}

fn preimage(name: &str) -> Outcome {
    let (ring, mut rng) = (ring(1024, 27)?, Rng::from_seed(&bytes(0)));
    let trapdoor = Trapdoor::generate(&ring, &Parameters::new(2), &mut rng)?;
    let u = ring.uniform(&mut rng);
    assert_eq!(
        trapdoor
            .public_row()
            .apply(&trapdoor.preimage(&u, &mut rng)?)?,
        u
    );
    time(name, "preimage", |_| trapdoor.preimage(&u, &mut rng))
}

fn main() -> Outcome {
    match env::args().nth(1).unwrap_or_default().as_str() {
        name @ "ml-kem-768" => kem!(name, ml_kem_768),
        name @ "sntrup761" => kem!(name, sntrup761),
        name @ "ml-dsa-65" => signatures!(name, ml_dsa_65),
        name @ "falcon-512" => signatures!(name, falcon_512),
        name @ "ntt-4096-50" => ntt(name),
        name @ "trapdoor-1024-27" => preimage(name),
        name => Err(format!("cannot time {name:?}; expected a name such as ml-kem-768").into()),
    }
}
