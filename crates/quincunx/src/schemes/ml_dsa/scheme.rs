//! ML-DSA as a [`Core`].

use super::encoding::{SecretFields, array};
use super::message::{self, Mu};
use super::one_shot::Expanded;
use super::parameters::{MAX_PK_LEN, Set};
use super::sign::{Secrets, Seeds, sign};
use super::streams::{self, Matrix};
use super::{key_gen, verify};
use crate::hash::{Job, Schedule, Sponge};
use crate::kernel::heap::{Heap, Unwiped};
use crate::kernel::q8380417::{NttPoly, Poly};
use crate::signature::internal::*;
use crate::signature::{SigningKey, ToVerify};
use crate::{Error, SignatureScheme};
#[cfg(feature = "alloc")]
use {
    super::batch, crate::kernel::wipe::scope_of, crate::signature::hazmat::ToSign, alloc::vec::Vec,
};

/// The set whose matrix is `K` by `L`.
pub struct Scheme<const K: usize, const L: usize>;

#[derive(Clone, Copy)]
pub struct Public<const K: usize, const L: usize> {
    a_hat: Matrix<K, L>,
    t1_hat: [NttPoly; K],
    /// Room for any set's.
    bytes: [u8; MAX_PK_LEN],
    tr: [u8; 64],
}

#[derive(Clone, Copy)]
pub struct Private<const K: usize, const L: usize> {
    secrets: Secrets<K, L>,
    /// Room for any set's.
    bytes: [u8; Set::<8, 7>::SK_LEN],
    seed: Option<[u8; 32]>,
}

impl<const K: usize, const L: usize> Public<K, L> {
    const BLANK: Self = Self {
        a_hat: [[NttPoly::ZERO; L]; K],
        t1_hat: [NttPoly::ZERO; K],
        bytes: [0; _],
        tr: [0; _],
    };

    fn transform_t1(&mut self) {
        let mut scratch = Poly::ZERO;
        for (i, t1_hat) in self.t1_hat.iter_mut().enumerate() {
            verify::load_t1(t1_hat, &mut scratch, &self.bytes, i);
        }
    }
}

impl<const K: usize, const L: usize> Private<K, L> {
    const BLANK: Self = Self {
        secrets: Secrets::ZERO,
        bytes: [0; _],
        seed: None,
    };

    fn fields(bytes: &[u8]) -> Result<SecretFields<&[u8]>, Error> {
        SecretFields::of::<K, L>(&bytes[..Set::<K, L>::SK_LEN])
    }
}

impl<const K: usize, const L: usize> Scheme<K, L> {
    /// `fill` writes both keys' bytes and the matrix, and this derives the rest.
    #[inline(always)]
    fn build(
        fill: impl FnOnce(&mut Private<K, L>, &mut Public<K, L>) -> Result<(), Error>,
    ) -> Result<Keys<Self>, Error> {
        let (mut private, mut public) =
            (Heap::new(|| Private::BLANK), Unwiped::new(|| Public::BLANK));
        fill(&mut private, &mut public)?;
        let Private { secrets, bytes, .. } = &mut *private;
        let fields = Private::<K, L>::fields(bytes)?;
        public.tr = *array(fields.tr);
        public.transform_t1();
        secrets.load(&fields)?;
        Ok((private, public))
    }
}

impl<const K: usize, const L: usize> Core for Scheme<K, L> {
    type Public = Unwiped<Public<K, L>>;
    type Private = Heap<Private<K, L>>;
    const SIZES: Sizes = Sizes {
        verifying_key: Set::<K, L>::PK_LEN,
        signing_key: Set::<K, L>::SK_LEN,
        usual_signature: Set::<K, L>::SIGNATURE_LEN,
        max_signature: Set::<K, L>::SIGNATURE_LEN,
        key_memory: size_of::<(Private<K, L>, Public<K, L>)>(),
    };
    const STACK: Stack = Set::<K, L>::TABLE.stack;
    const IS_SALTED: bool = false;
    const HAS_FAST_BATCHES: bool = true;

    #[inline(never)]
    fn key_gen(pk: &mut [u8], sk: &mut [u8], xi: &[u8; 32]) -> Result<(), Error> {
        key_gen::key_gen::<K, L>(pk, sk, &mut [[NttPoly::ZERO; L]], xi);
        Ok(())
    }

    #[inline(never)]
    fn expand_seed(xi: &[u8; 32]) -> Result<Keys<Self>, Error> {
        Self::build(|private, public| {
            let sk = &mut private.bytes[..Set::<K, L>::SK_LEN];
            key_gen::key_gen::<K, L>(&mut public.bytes, sk, &mut public.a_hat, xi);
            private.seed = Some(*xi);
            Ok(())
        })
    }

    /// Any bytes of the right length are a key.
    #[inline(never)]
    fn load_public(pk: &[u8]) -> Result<Self::Public, Error> {
        Error::check_length(Set::<K, L>::PK_NAME, pk, Set::<K, L>::PK_LEN)?;
        let (mut public, mut tr) = (
            Unwiped::new(|| Public::BLANK),
            [Job::new(streams::H, &[], pk)],
        );
        streams::expand_a(&mut public.a_hat, array(pk), &mut tr);
        Schedule::new().finish(&mut tr).run();
        public.bytes[..pk.len()].copy_from_slice(pk);
        public.tr = *tr[0].output();
        public.transform_t1();
        Ok(public)
    }

    #[inline(never)]
    fn load_private(sk: &[u8]) -> Result<Keys<Self>, Error> {
        let fields = SecretFields::of::<K, L>(sk)?;
        Self::build(|private, public| {
            private.bytes[..sk.len()].copy_from_slice(sk);
            key_gen::check(&mut public.bytes, &mut public.a_hat, &fields)
        })
    }

    fn encode_public(public: &Self::Public, pk: &mut [u8]) {
        pk.copy_from_slice(&public.bytes[..pk.len()]);
    }

    fn encode_private(private: &Self::Private, _: &Self::Public, sk: &mut [u8]) {
        sk.copy_from_slice(&private.bytes[..sk.len()]);
    }

    fn start_signing(public: &Self::Public, context: &[u8], _: &[u8]) -> Result<Sponge, Error> {
        message::start(&public.tr, context)
    }

    fn finish_signing(key: Key<Self>, pending: &mut Pending, out: &mut [u8]) -> Written {
        let mu = message::finish(pending.hash, &[]);
        Self::sign_mu(key, &mu, pending.coins, out)
    }

    fn start_verifying(public: &Self::Public, context: &[u8], signature: &[u8]) -> Hashing {
        let hash = message::start(&public.tr, context)?;
        verify::c_tilde::<K, L>(signature).map(|_| hash)
    }

    fn finish_verifying(public: &Self::Public, hash: &mut Sponge, claim: Claim) -> Verdict {
        Self::verify_mu(public, &message::finish(*hash, &[]), claim.0)
    }

    fn seed(private: &Self::Private) -> Option<&[u8; 32]> {
        private.seed.as_ref()
    }

    fn tr(public: &Self::Public) -> Result<&[u8; 64], Error> {
        Ok(&public.tr)
    }

    #[inline(never)]
    fn sign_mu((private, public): Key<Self>, mu: &Mu, rnd: Coins, out: &mut [u8]) -> Written {
        let seeds = Seeds::new(&Private::<K, L>::fields(&private.bytes)?, mu, &rnd.draw()?);
        sign(out, &public.a_hat, &private.secrets, &seeds).map(|()| out.len())
    }

    #[inline(never)]
    fn verify_mu(public: &Self::Public, mu: &Mu, signature: &[u8]) -> Result<(), Error> {
        verify::verify_prepared(&public.a_hat, &public.t1_hat, mu, signature)
    }

    #[inline(never)]
    fn tr_of_bytes(pk: &[u8]) -> Result<[u8; 64], Error> {
        Error::check_length(Set::<K, L>::PK_NAME, pk, Set::<K, L>::PK_LEN)?;
        Ok(Sponge::digest(streams::H, &[pk]))
    }

    #[inline(never)]
    fn verify_mu_bytes(pk: &[u8], mu: &Mu, signature: &[u8]) -> Result<(), Error> {
        verify::verify_mu::<K, L>(pk, mu, signature)
    }

    #[inline(never)]
    fn sign_bytes<S: SignatureScheme<Core = Self>>(item: OneShot) -> Signed<S> {
        let (sk, message, context, rnd) = item;
        let sk = SecretFields::of::<K, L>(sk)?;
        let mu = message::mu(array(sk.tr), message, context)?;
        let mut key = Expanded::<K, L>::blank();
        SigningKey::<S>::signing(|out| {
            key.load(&sk)?;
            let seeds = Seeds::new(&sk, &mu, &rnd.draw()?);
            sign(out, &key.a_hat, &key.secrets, &seeds).map(|()| out.len())
        })
    }

    #[inline(never)]
    fn verify_bytes((pk, message, context, signature): ToVerify) -> Result<(), Error> {
        verify::verify::<K, L>(pk, message, context, signature)
    }

    #[cfg(feature = "alloc")]
    fn sign_batch<S: SignatureScheme<Core = Self>>(items: &[ToSign]) -> Vec<Signed<S>> {
        // Items that borrow the same bytes share their expansion. Addresses are compared, and no secret.
        let load = |(key, source): &mut (Expanded<K, L>, Option<*const u8>), index: usize| {
            let (bytes, message, context, rnd) = items[index];
            let sk = SecretFields::of::<K, L>(bytes)?;
            let mu = message::mu(array(sk.tr), message, context)?;
            if source.take() != Some(bytes.as_ptr()) {
                key.load(&sk)?;
            }
            *source = Some(bytes.as_ptr());
            Ok(Seeds::new(&sk, &mu, rnd))
        };
        scope_of(Self::STACK.signing, || {
            batch::sign(
                items.len(),
                || (Expanded::blank(), None),
                load,
                |(key, _)| (&key.a_hat, &key.secrets),
            )
        })
    }

    #[cfg(feature = "alloc")]
    #[inline(never)]
    fn sign_messages(key: Key<Self>, messages: &[&[u8]], context: &[u8], rnd: Coins) -> Many {
        let (private, public) = key;
        let sk = Private::<K, L>::fields(&private.bytes)?;
        let start = message::start(&public.tr, context)?;
        let load = |_: &mut _, index: usize| {
            let mu = message::finish(start, messages[index]);
            Ok(Seeds::new(&sk, &mu, &rnd.draw()?))
        };
        let shared = || (&public.a_hat, &private.secrets);
        let results = scope_of(Self::STACK.signing, || {
            batch::sign(messages.len(), shared, load, |key| *key)
        });
        results.into_iter().collect()
    }

    #[cfg(feature = "alloc")]
    #[inline(never)]
    fn verify_batch(items: &[ToVerify]) -> Vec<Result<(), Error>> {
        batch::verify::<K, L>(items)
    }
}
