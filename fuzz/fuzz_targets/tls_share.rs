//! Both shares of X25519MLKEM768.
#![no_main]

use quincunx::x25519_ml_kem_768::{CLIENT_MESSAGE_LEN, SERVER_MESSAGE_LEN, hazmat};
use quincunx_fuzz::input;

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let client = hazmat::client(&[1; 64], &[2; 32]);
    let respond = |share: &[u8]| hazmat::respond(share, &[3; 32], &[4; 32]);
    let honest = respond(client.message()).unwrap();
    let share = input(data, &[client.message().to_vec(), honest.message.to_vec()]);

    if let Ok(response) = respond(&share) {
        assert_eq!(share.len(), CLIENT_MESSAGE_LEN);
        assert_ne!(response.shared_secret[32..], [0; 32]);
    }
    if let Ok(secret) = client.finish(&share) {
        assert_eq!(share.len(), SERVER_MESSAGE_LEN);
        assert_ne!(secret[32..], [0; 32]);
        let is_honest = share[..1088] == honest.message[..1088];
        assert_eq!(secret[..32] == honest.shared_secret[..32], is_honest);
    }
});
