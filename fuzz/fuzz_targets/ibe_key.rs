//! IBE's master, public and user keys.
#![no_main]

use std::sync::LazyLock;

use quincunx::ibe_2048::{MASTER_KEY_LEN, MasterKey, PublicKey, UserKey, hazmat};
use quincunx_fuzz::input;

static HONEST: LazyLock<[Vec<u8>; 3]> = LazyLock::new(|| {
    let master = MasterKey::from_seed(&[5; 32]);
    let user = master.extract(b"id").unwrap().to_bytes().to_vec();
    [
        master.to_bytes().to_vec(),
        master.public_key().to_bytes().to_vec(),
        user,
    ]
});

fn check_exchange(key: &UserKey) {
    let sent = hazmat::encapsulate_prepared(key.public_key(), key.identity(), &[6; 32]).unwrap();
    assert_eq!(key.decapsulate(&sent.ciphertext), sent.shared_secret);
}

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let bytes = input(data, &*HONEST);
    let master = MasterKey::from_bytes(&bytes);
    assert_eq!(
        master.is_ok(),
        bytes.len() == MASTER_KEY_LEN && bytes[0] == 1
    );
    if let Ok(master) = master {
        assert_eq!(*master.to_bytes(), bytes);
        check_exchange(&master.extract(b"id").unwrap());
    }
    if let Ok(public) = PublicKey::from_bytes(&bytes) {
        assert_eq!(public.to_bytes()[..], bytes);
        hazmat::encapsulate_prepared(&public, b"id", &[6; 32]).unwrap();
    }
    if let Ok(user) = UserKey::from_bytes(&bytes) {
        assert_eq!(*user.to_bytes(), bytes);
        check_exchange(&user);
    }
});
