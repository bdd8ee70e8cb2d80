//! A signing key's bytes, checked and expanded for one signature.

use super::encoding::SecretFields;
use super::key_gen;
use super::parameters::MAX_PK_LEN;
use super::sign::Secrets;
use super::streams::Matrix;
use crate::Error;
use crate::kernel::heap::{Heap, Unwiped};
use crate::kernel::q8380417::NttPoly;

/// The results of Algorithm 7's lines 2-5.
pub struct Expanded<const K: usize, const L: usize> {
    pub a_hat: Unwiped<Matrix<K, L>>,
    pub secrets: Heap<Secrets<K, L>>,
}

impl<const K: usize, const L: usize> Expanded<K, L> {
    #[inline(always)]
    pub fn blank() -> Self {
        Self {
            a_hat: Heap::new(|| const { [[NttPoly::ZERO; L]; K] }),
            secrets: Heap::new(|| Secrets::ZERO),
        }
    }

    /// The standard trusts ρ, tr and t₀, but a damaged one would give invalid signatures. Their check
    /// uses the matrix as it is expanded, and its hash shares those Keccak steps. Inside a scope.
    // Never inlined, or its buffers would lie on the stack above those of signing.
    #[inline(never)]
    pub fn load(&mut self, sk: &SecretFields<&[u8]>) -> Result<(), Error> {
        key_gen::check(&mut [0; MAX_PK_LEN], &mut self.a_hat, sk)?;
        self.secrets.load(sk)
    }
}
