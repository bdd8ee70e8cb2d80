//! The private key's bytes: the seed of a, and then T.

use super::{K, N, Q_BITS, SET, SIGNING_KEY_LEN, T_BITS};
use crate::kernel::ct::{declassify, declassify_bit};
use crate::kernel::wipe::wipe;
use crate::schemes::trapdoor_set::packing::{pack, unpack_signed};
use crate::schemes::trapdoor_set::{A_SEED_LEN, Public};
use crate::toolkit::buffers::Wiped;
use crate::trapdoor::{Head, Workers};
use crate::{Error, Trapdoor};

pub fn encode(out: &mut [u8], trapdoor: &Trapdoor, public: &Public<Q_BITS>) {
    let mut t = trapdoor.secret_coefficients();
    out[..A_SEED_LEN].copy_from_slice(&public.bytes[..A_SEED_LEN]);
    pack::<T_BITS>(&mut out[A_SEED_LEN..], &t);
    wipe(&mut t);
}

pub fn decode(bytes: &[u8]) -> Result<(Trapdoor, Public<Q_BITS>), Error> {
    Error::check_length("gpv-1024 signing key", bytes, SIGNING_KEY_LEN)?;
    let mut a_seed = [0; A_SEED_LEN];
    a_seed.copy_from_slice(&bytes[..A_SEED_LEN]);
    declassify(&mut a_seed);
    let t = decode_t(&bytes[A_SEED_LEN..])?;
    let column = |i: usize, out: &mut [i64]| {
        out[..N].copy_from_slice(&t[i * N..][..N]);
        out[N..].copy_from_slice(&t[(K + i) * N..][..N]);
        Ok(())
    };
    let head = Head::after_identity(SET.expand_a(&a_seed).into())?;
    let (gadget, bound) = (SET.gadget(), SET.eta.into());
    let trapdoor = Trapdoor::from_columns(&head, &gadget, SET.sigma, bound, Workers::One, column)?;
    let trapdoor = trapdoor.ok_or(Error::InconsistentKey {
        cause: "its trapdoor is too large for signatures of deviation 4600",
    })?;
    let public = Public::of_trapdoor(&SET, &a_seed, &trapdoor);
    Ok((trapdoor, public))
}

/// All of e, then all of r.
fn decode_t(bytes: &[u8]) -> Result<Wiped<i64>, Error> {
    let (mut t, eta) = (Wiped::zeros(2 * K * N), i64::from(SET.eta));
    unpack_signed::<T_BITS>(&mut t, bytes);
    let signs = t.iter().fold(0, |signs, &x| {
        signs | eta.wrapping_sub(x) | eta.wrapping_add(x)
    });
    if declassify_bit(signs < 0) {
        return Err(Error::InconsistentKey {
            cause: "each coefficient of its trapdoor must be from -4 to 4",
        });
    }
    Ok(t)
}
