//! Each fast scheme runs on several threads, with no failure and no growth in memory.
//!
//! `QUINCUNX_TEST_FULL=1` makes it a million operations of each.

use std::sync::Barrier;
use std::{fs, thread};

use quincunx::newhope::{self, Generator};

const THREADS: usize = 4;
/// Enough for each kind of operation to fill its caches.
const WARM_UP_ROUNDS: usize = 6;
/// Covers the allocator's slack, and the tests that run beside this one.
const SLACK_KIB: usize = 4096;

/// Memory that is neither code nor a file. It includes what the allocator does not see.
fn resident_kib() -> Option<usize> {
    let status = fs::read_to_string("/proc/self/status").ok()?;
    let mut words = status
        .split_whitespace()
        .skip_while(|&word| word != "RssAnon:");
    words.nth(1)?.parse().ok()
}

#[derive(Debug)]
struct Growth {
    heap_bytes: i64,
    resident_kib: Option<usize>,
}

/// Each thread calls its own `new_worker()` with the numbers of its rounds. A round returns how
/// many operations it made.
fn run<W: FnMut(usize) -> usize>(operations: usize, new_worker: impl Fn() -> W + Sync) -> Growth {
    let warmed_up = Barrier::new(THREADS);
    let work = || {
        let warm_up = || (0..WARM_UP_ROUNDS).map(new_worker()).sum::<usize>();
        // A failure must not leave the other threads at the barrier.
        let outcome = std::panic::catch_unwind(std::panic::AssertUnwindSafe(warm_up));
        warmed_up.wait();
        assert!(outcome.is_ok());
        let before = resident_kib();
        let heap = allocation_counter::measure(|| {
            let (mut worker, mut done, mut round) = (new_worker(), 0, 0);
            while done < operations.div_ceil(THREADS) {
                (done, round) = (done + worker(round), round + 1);
            }
        });
        let resident = before.zip(resident_kib());
        (
            heap.bytes_current,
            resident.map(|(before, after)| after.saturating_sub(before)),
        )
    };
    let growths = thread::scope(|scope| {
        [(); THREADS]
            .map(|()| scope.spawn(work))
            .map(|thread| thread.join().unwrap())
    });
    Growth {
        heap_bytes: growths.iter().map(|growth| growth.0).sum(),
        resident_kib: growths.iter().filter_map(|growth| growth.1).max(),
    }
}

fn soak<W: FnMut(usize) -> usize>(name: &str, new_worker: impl Fn() -> W + Sync) {
    let operations = testdata::effort().pick(40, 400, 100_000);
    let growth = run(operations, new_worker);
    println!("{name}: {operations} operations, {growth:?}");
    assert_eq!(growth.heap_bytes, 0, "{name}");
    assert!(
        growth.resident_kib.is_none_or(|kib| kib <= SLACK_KIB),
        "{name}"
    );
}

/// Odd rounds use a prepared key that all threads share. Even ones use the thread's own, as bytes.
macro_rules! soak_kem {
    ($set:ident, new key every $period:literal) => {{
        use quincunx::$set as set;
        let shared = &set::DecapsulationKey::generate().unwrap();
        soak(stringify!($set), || {
            let mut own = set::generate().unwrap();
            move |round| {
                let is_new = round % $period == 2;
                if is_new {
                    own = set::generate().unwrap();
                }
                let is_altered = round % 5 == 4;
                let mut sent = match round % 2 {
                    0 => set::encapsulate(&own.encapsulation_key).unwrap(),
                    _ => shared.encapsulation_key().encapsulate().unwrap(),
                };
                sent.ciphertext[round % set::CIPHERTEXT_LEN] ^= u8::from(is_altered);
                let received = match round % 2 {
                    0 => set::decapsulate(&own.decapsulation_key[..], &sent.ciphertext).unwrap(),
                    _ => shared.decapsulate(&sent.ciphertext),
                };
                assert_eq!(received != sent.shared_secret, is_altered, "round {round}");
                2 + usize::from(is_new)
            }
        });
    }};
}

/// Likewise. Each signature is verified from bytes, on a prepared key, and for another message.
macro_rules! soak_signatures {
    ($set:ident, new key every $period:literal) => {{
        use quincunx::$set as set;
        let shared = &set::SigningKey::generate().unwrap();
        let shared_bytes = &shared.verifying_key().to_bytes();
        soak(stringify!($set), || {
            let mut own = set::generate().unwrap();
            let mut own_prepared = set::VerifyingKey::from_bytes(&own.verifying_key).unwrap();
            move |round| {
                let is_new = round % $period == 2;
                if is_new {
                    own = set::generate().unwrap();
                    own_prepared = set::VerifyingKey::from_bytes(&own.verifying_key).unwrap();
                }
                let message = &[round as u8; 300][..1 + round % 300];
                let (signature, prepared, bytes) = match round % 2 {
                    0 => (
                        set::sign(&own.signing_key[..], message, b""),
                        &own_prepared,
                        &own.verifying_key,
                    ),
                    _ => (
                        shared.sign(message, b""),
                        shared.verifying_key(),
                        shared_bytes,
                    ),
                };
                let signature = signature.unwrap();
                assert_eq!(set::verify(bytes, message, b"", &signature), Ok(()));
                assert_eq!(prepared.verify(message, b"", &signature), Ok(()));
                assert!(prepared.verify(&message[1..], b"", &signature).is_err());
                4 + usize::from(is_new)
            }
        });
    }};
}

fn exchange_newhope(round: usize) -> usize {
    let generator = [Generator::Shake128, Generator::Sha256, Generator::Aes256][round % 3];
    let server = newhope::Server::new(generator).unwrap();
    let response = newhope::respond(generator, server.message()).unwrap();
    assert_eq!(server.finish(&response.message), Ok(response.shared_secret));
    3
}

/// Batches of 1 to 9 keys, which leave every number of Keccak's lanes idle.
fn exchange_in_batches(round: usize) -> usize {
    use quincunx::ml_kem_768 as set;
    let pairs = set::generate_batch(1 + round % 9).unwrap();
    let keys = Vec::from_iter(pairs.iter().map(|pair| &pair.encapsulation_key[..]));
    let sent = Vec::from_iter(set::encapsulate_batch(&keys).into_iter().flatten());
    let items = (pairs.iter().zip(&sent))
        .map(|(pair, sent)| (&pair.decapsulation_key[..], &sent.ciphertext[..]));
    let received = set::decapsulate_batch(&Vec::from_iter(items));
    assert_eq!(received.len(), pairs.len());
    for (received, sent) in received.iter().zip(&sent) {
        assert_eq!(received.as_ref(), Ok(&sent.shared_secret));
    }
    3 * pairs.len()
}

/// The last item that is verified has another's signature.
fn sign_in_batches(round: usize) -> usize {
    use quincunx::ml_dsa_65 as set;
    let (pair, count) = (set::generate().unwrap(), 1 + round % 9);
    let message = |i: usize| &b"many messages"[..i];
    let items = (0..count).map(|i| (&pair.signing_key[..], message(i), &b""[..]));
    let signatures = set::sign_batch(&Vec::from_iter(items));
    let items = (0..=count).map(|i| {
        let signature = signatures[i % count].as_ref().unwrap();
        (
            &pair.verifying_key[..],
            message(i),
            &b""[..],
            &signature[..],
        )
    });
    let verdicts = set::verify_batch(&Vec::from_iter(items));
    assert_eq!(verdicts.iter().position(Result::is_err), Some(count));
    2 * count + 2
}

/// One test, as resident memory is counted for the whole process.
#[test]
fn each_fast_scheme_neither_fails_nor_grows() {
    if resident_kib().is_none() {
        testdata::note("this system does not report resident memory, so only the heap is counted");
    }
    soak_kem!(ml_kem_768, new key every 4);
    soak_kem!(x_wing, new key every 16);
    soak_kem!(sntrup761, new key every 128);
    soak_signatures!(ml_dsa_65, new key every 8);
    soak_signatures!(falcon_512, new key every 128);
    soak("newhope", || exchange_newhope);
    soak("ml_kem_768 in batches", || exchange_in_batches);
    soak("ml_dsa_65 in batches", || sign_in_batches);

    // The count of resident memory must see a planted leak. It comes last, to disturb no other.
    let leak = |_| {
        let pages = std::hint::black_box(vec![1_u8; SLACK_KIB * 1280].leak());
        pages.len()
    };
    let seen = run(1, || leak).resident_kib;
    assert!(seen.is_none_or(|kib| kib > SLACK_KIB), "{seen:?}");
}

#[test]
fn a_leak_of_one_byte_in_each_round_is_seen() {
    let leak = |_| std::hint::black_box(vec![0_u8].leak()).len();
    assert_eq!(run(40, || leak).heap_bytes, 40);
}
