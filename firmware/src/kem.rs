//! The three operations of a KEM, on bytes.

use quincunx::Kem;
use quincunx::kem::hazmat;

use crate::{files, measured};

/// Each operation has its own inputs, as in NIST's cases. A device would draw `seed` and `coins` from
/// its random generator, and write no secret out.
pub fn run<K: Kem>(seed: &K::Seed, coins: &K::Coins) {
    let pair = measured("generate", || K::generate_from_seed(seed));
    files::write(c"generated-ek", pair.encapsulation_key.as_ref());
    files::write(c"generated-dk", &pair.decapsulation_key);

    let mut buffer = [0; 4096];
    let ek = files::read(c"ek", &mut buffer);
    let sent = measured("encapsulate", || hazmat::encapsulate::<K>(ek, coins));
    let Ok(sent) = sent else {
        panic!("`ek` is not an encapsulation key");
    };
    let ciphertext = sent.ciphertext.as_ref();
    files::write(c"ciphertext", ciphertext);
    files::write(c"sent", &sent.shared_secret);

    let dk = files::read(c"dk", &mut buffer);
    let Ok(received) = measured("decapsulate", || K::decapsulate(dk, ciphertext)) else {
        panic!("`dk` is not a decapsulation key");
    };
    files::write(c"received", &received);
}
