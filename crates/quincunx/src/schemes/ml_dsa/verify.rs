//! Verification (Algorithm 8). All of its inputs are public.

use super::encoding::{Ones, array, entry, entry_mut, unpack_hints};
use super::message::{self, Mu};
use super::parameters::{MAX_W1_LEN, Set, T1_LEN};
use super::streams::{H, Matrix, Rows, ball_stream, challenge};
use crate::Error;
use crate::hash::{Job, Schedule, Sponge};
use crate::kernel::q8380417::{D, Kernels, NttPoly, Poly, Product};

/// c̃, from a signature of the right length.
pub fn c_tilde<const K: usize, const L: usize>(signature: &[u8]) -> Result<&[u8], Error> {
    if signature.len() != Set::<K, L>::SIGNATURE_LEN {
        return Err(Error::InvalidSignature {
            cause: Set::<K, L>::WRONG_LENGTH,
        });
    }
    Ok(&signature[..Set::<K, L>::C_TILDE_LEN])
}

/// Line 13, given at least as many bytes of H(μ ‖ w1Encode(w₁′)) as `c_tilde` has.
pub fn compare(c_tilde: &[u8], recomputed: &[u8]) -> Result<(), Error> {
    if !recomputed.starts_with(c_tilde) {
        let cause = "it was not made with this key for this message and context";
        return Err(Error::InvalidSignature { cause });
    }
    Ok(())
}

/// The NTT of entry `i` of t₁ (Algorithm 23).
pub fn load_t1(t1_hat: &mut NttPoly, scratch: &mut Poly, pk: &[u8], i: usize) {
    Kernels::selected().unpack(scratch, entry(&pk[32..], T1_LEN, i), None);
    Kernels::selected().ntt(t1_hat, scratch);
}

/// A decoded signature, from which w₁′ is recomputed a row at a time.
pub struct Response<const K: usize, const L: usize> {
    z_hat: [NttPoly; L],
    /// The NTT of -2^d c.
    c_hat: NttPoly,
    h: Ones<K>,
    product: Product,
    scratch: [Poly; 2],
}

impl<const K: usize, const L: usize> Response<K, L> {
    pub const ZERO: Self = Self {
        z_hat: [NttPoly::ZERO; L],
        c_hat: NttPoly::ZERO,
        h: Ones::NONE,
        product: Product::ZERO,
        scratch: [Poly::ZERO; 2],
    };

    /// Lines 2-4 and 8, and the norm check of line 13. `ball` is finished, and `c_tilde` has passed.
    pub fn load(&mut self, signature: &[u8], ball: &Job) -> Result<(), Error> {
        let kernels = Kernels::selected();
        let invalid = |cause| Error::InvalidSignature { cause };
        let (packed_z, hints) =
            signature[Set::<K, L>::C_TILDE_LEN..].split_at(L * Set::<K, L>::Z_LEN);
        self.h = unpack_hints(hints).map_err(invalid)?;
        let z = &mut self.scratch[0];
        for (r, z_hat) in self.z_hat.iter_mut().enumerate() {
            kernels.unpack(
                z,
                entry(packed_z, Set::<K, L>::Z_LEN, r),
                Some(Set::<K, L>::GAMMA1),
            );
            if !kernels.is_within(z, Set::<K, L>::GAMMA1 - Set::<K, L>::BETA) {
                return Err(invalid("its response z is out of range"));
            }
            kernels.ntt(z_hat, z);
        }
        let place =
            |c: &mut Poly, choices: &[u8], signs| c.place_public_ball(choices, signs, -(1 << D));
        challenge(&mut self.c_hat, ball, Set::<K, L>::TAU, place);
        Ok(())
    }

    /// Lines 9-10, into entry `i` of w1Encode(w₁′).
    pub fn row(&mut self, w1: &mut [u8], i: usize, a_hat_row: &[NttPoly; L], t1_hat: &NttPoly) {
        let (kernels, [w, w1_row]) = (Kernels::selected(), &mut self.scratch);
        kernels.inner_product(
            &mut self.product,
            a_hat_row,
            &self.z_hat,
            Some([&self.c_hat, t1_hat]),
        );
        kernels.inverse_ntt(w, &self.product);
        kernels.high_bits(w1_row, w, &Set::<K, L>::ROUNDING);
        w1_row.use_hints(w, self.h.of_row(i), &Set::<K, L>::ROUNDING);
        kernels.pack(entry_mut(w1, Set::<K, L>::W1_LEN, i), w1_row, None);
    }
}

/// The rows of a key that is used once, each expanded when it is needed.
pub struct KeyRows<const K: usize, const L: usize> {
    pub streams: Rows<K, L>,
    a_hat_row: [NttPoly; L],
    t1_hat: NttPoly,
}

impl<const K: usize, const L: usize> KeyRows<K, L> {
    pub const BLANK: Self = Self {
        streams: Rows::BLANK,
        a_hat_row: [NttPoly::ZERO; L],
        t1_hat: NttPoly::ZERO,
    };

    /// [`Response::row`], once the streams of row `i` are finished.
    pub fn apply(&mut self, response: &mut Response<K, L>, w1: &mut [u8], pk: &[u8], i: usize) {
        self.streams.take(&mut self.a_hat_row); // line 5
        load_t1(&mut self.t1_hat, &mut response.scratch[0], pk, i);
        response.row(w1, i, &self.a_hat_row, &self.t1_hat);
    }
}

/// Algorithm 8 on an expanded key.
pub fn verify_prepared<const K: usize, const L: usize>(
    a_hat: &Matrix<K, L>,
    t1_hat: &[NttPoly; K],
    mu: &Mu,
    signature: &[u8],
) -> Result<(), Error> {
    let c_tilde = c_tilde::<K, L>(signature)?;
    let mut ball = [ball_stream(c_tilde)];
    Schedule::new().finish(&mut ball).run();
    let mut response = Response::<K, L>::ZERO;
    response.load(signature, &ball[0])?;
    let w1 = &mut [0; MAX_W1_LEN][..K * Set::<K, L>::W1_LEN];
    for i in 0..K {
        response.row(w1, i, &a_hat[i], &t1_hat[i]);
    }
    compare(c_tilde, &Sponge::digest::<64>(H, &[mu, w1])) // line 12
}

/// Algorithm 8 from a key's bytes and μ. It holds one row of the matrix at a time.
pub fn verify_mu<const K: usize, const L: usize>(
    pk: &[u8],
    mu: &Mu,
    signature: &[u8],
) -> Result<(), Error> {
    Error::check_length(Set::<K, L>::PK_NAME, pk, Set::<K, L>::PK_LEN)?;
    let c_tilde = c_tilde::<K, L>(signature)?;
    let mut ball = [ball_stream(c_tilde)];
    let mut rows = KeyRows::<K, L>::BLANK;
    let mut response = Response::ZERO;
    rows.streams.start(array(pk));
    Schedule::new().finish(&mut ball).run();
    response.load(signature, &ball[0])?;
    let w1 = &mut [0; MAX_W1_LEN][..K * Set::<K, L>::W1_LEN];
    for i in 0..K {
        rows.streams.add_to(&mut Schedule::new()).run();
        rows.apply(&mut response, w1, pk, i);
    }
    compare(c_tilde, &Sponge::digest::<64>(H, &[mu, w1])) // line 12
}

/// Algorithms 3 and 8 from bytes.
///
/// tr, μ and c̃′ make one chain, which runs beside the matrix: tr first, and then c̃′, which takes
/// in each entry of w₁′ as soon as both it and μ exist.
pub fn verify<const K: usize, const L: usize>(
    pk: &[u8],
    message: &[u8],
    context: &[u8],
    signature: &[u8],
) -> Result<(), Error> {
    Error::check_length(Set::<K, L>::PK_NAME, pk, Set::<K, L>::PK_LEN)?;
    message::check_context(context)?;
    let c_tilde = c_tilde::<K, L>(signature)?;
    let (mut tr, mut ball) = ([<Job>::new(H, &[], pk)], [ball_stream(c_tilde)]); // line 6
    let (mut rows, mut response) = (KeyRows::<K, L>::BLANK, Response::ZERO);
    rows.streams.start(array(pk));
    rows.streams
        .add_to(&mut Schedule::new())
        .finish(&mut ball)
        .hurry(&mut tr)
        .run();
    response.load(signature, &ball[0])?;

    let w1 = &mut [0; MAX_W1_LEN][..K * Set::<K, L>::W1_LEN];
    let (mut recomputed, mut has_mu, mut hashed) = (Sponge::new(H), false, 0);
    for i in 0..K {
        rows.apply(&mut response, w1, pk, i);
        if i == K - 1 {
            Schedule::new().finish(&mut tr).run();
        }
        if !has_mu && tr[0].is_finished() {
            recomputed.absorb(&message::mu(tr[0].output(), message, context)?); // line 7
            has_mu = true;
        }
        let ready = if has_mu {
            (i + 1) * Set::<K, L>::W1_LEN
        } else {
            0
        };
        let unhashed = &w1[hashed..ready];
        rows.streams
            .add_to(&mut Schedule::new())
            .hurry(&mut tr)
            .absorb(&mut recomputed, unhashed)
            .run(); // line 12
        hashed = ready;
    }
    let mut digest = [0; 64];
    recomputed.squeeze(&mut digest);
    compare(c_tilde, &digest)
}
