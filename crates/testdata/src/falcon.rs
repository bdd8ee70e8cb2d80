//! Falcon's known answers, with detached signatures.

/// One case of the round-3 submission.
pub struct FalconCase {
    pub public_key: Vec<u8>,
    pub private_key: Vec<u8>,
    pub message: Vec<u8>,
    /// In the compressed format.
    pub signature: Vec<u8>,
}

/// The first `count` cases of degree `n`.
pub fn falcon(n: usize, count: usize) -> Option<Vec<FalconCase>> {
    let cases = crate::rsp(&format!("falcon/falcon{n}-KAT.rsp"))?;
    let detach = |case: &crate::RspCase| {
        let (message, signed) = (case.bytes("msg"), case.bytes("sm"));
        let (nonce, rest) = signed[2..].split_at(40);
        let tail = rest
            .strip_prefix(&message[..])
            .expect("sm holds the message");
        FalconCase {
            public_key: case.bytes("pk"),
            private_key: case.bytes("sk"),
            // The header is 0x20 + log n in a signed message, and 0x30 + log n when detached.
            signature: [&[tail[0] + 0x10][..], nonce, &tail[1..]].concat(),
            message,
        }
    };
    Some(cases.iter().take(count).map(detach).collect())
}
