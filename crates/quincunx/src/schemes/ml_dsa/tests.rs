//! What only the count of Keccak steps shows. Conformance is tested through the public API.

use crate::hash::STEPS;
use crate::ml_dsa_87::{MlDsa87, generate_from_seed};
use crate::signature::hazmat::sign_batch;

#[test]
fn items_that_borrow_one_key_share_its_expansion() {
    let copies = [(); 8].map(|()| generate_from_seed(&[1; 32]).signing_key);
    let steps = |keys: [&[u8]; 8]| {
        let start = STEPS.get();
        let signed = sign_batch::<MlDsa87>(&keys.map(|key| (key, &b"m"[..], &b""[..], &[2; 32])));
        assert!(signed.iter().all(Result::is_ok));
        STEPS.get() - start
    };
    // A matrix is 280 permutations, on at most eight lanes. At most two of the eight are expanded.
    let apart = steps(copies.each_ref().map(|key| &key[..]));
    assert!(steps([&copies[0][..]; 8]) + 6 * 280 / 8 <= apart);
}
