//! What the fuzz targets share: valid samples, edits to them, and the properties of key files.

pub mod encrypted;
pub mod properties;
pub mod samples;

/// The first byte of `data` picks one of `samples`, and the rest edits it, four bytes an edit.
/// If it picks none, the rest is the input itself.
pub fn input(data: &[u8], samples: &[Vec<u8>]) -> Vec<u8> {
    let Some((&choice, rest)) = data.split_first() else {
        return Vec::new();
    };
    let Some(mut bytes) = samples
        .get(usize::from(choice) % (samples.len() + 1))
        .cloned()
    else {
        return rest.to_vec();
    };
    for &[operation, high, low, value] in rest.as_chunks().0 {
        let Some(at) = usize::from(u16::from_be_bytes([high, low])).checked_rem(bytes.len()) else {
            break;
        };
        match operation % 8 {
            0 => bytes.insert(at, value),
            1 => drop(bytes.remove(at)),
            2 => bytes.truncate(at),
            _ => bytes[at] = value,
        }
    }
    bytes
}

/// Runs `$body` once for each ML-KEM parameter set, with `$set` naming its module.
#[macro_export]
macro_rules! for_each_ml_kem {
    ($set:ident => $body:block) => {
        $crate::for_each_set!($set => $body for ml_kem_512 ml_kem_768 ml_kem_1024)
    };
}

/// The same for ML-DSA.
#[macro_export]
macro_rules! for_each_ml_dsa {
    ($set:ident => $body:block) => {
        $crate::for_each_set!($set => $body for ml_dsa_44 ml_dsa_65 ml_dsa_87)
    };
}

/// The same for Falcon.
#[macro_export]
macro_rules! for_each_falcon {
    ($set:ident => $body:block) => {
        $crate::for_each_set!($set => $body for falcon_512 falcon_1024)
    };
}

/// The same for NTRU Prime.
#[macro_export]
macro_rules! for_each_ntru_prime {
    ($set:ident => $body:block) => {
        $crate::for_each_set!($set => $body for
            sntrup653 sntrup761 sntrup857 sntrup953 sntrup1013 sntrup1277
            ntrulpr653 ntrulpr761 ntrulpr857 ntrulpr953 ntrulpr1013 ntrulpr1277)
    };
}

#[macro_export]
macro_rules! for_each_set {
    ($set:ident => $body:block for $($module:ident)*) => {{
        $({
            use quincunx::$module as $set;
            $body
        })*
    }};
}
