//! The key objects of a parameter set. They are 20 to 90 KiB, so they live on the heap.

macro_rules! key_objects {
    ($name:literal) => {
        use crate::kernel::heap::{Heap, Unwiped};
        use scheme::Digest;

        /// A public key, expanded.
        pub struct VerifyingKey(Unwiped<Public>);

        struct Public {
            a_hat: streams::Matrix<K, L>,
            t1_hat: [NttPoly; K],
            bytes: [u8; VERIFYING_KEY_LEN],
            tr: [u8; 64],
        }

        impl Public {
            fn blank() -> Unwiped<Self> {
                Heap::new(|| {
                    const {
                        let (a_hat, t1_hat) = ([[NttPoly::ZERO; L]; K], [NttPoly::ZERO; K]);
                        Self {
                            a_hat,
                            t1_hat,
                            bytes: [0; VERIFYING_KEY_LEN],
                            tr: [0; 64],
                        }
                    }
                })
            }

            fn transform_t1(&mut self) {
                let mut scratch = crate::kernel::q8380417::Poly::ZERO;
                for (i, t1_hat) in self.t1_hat.iter_mut().enumerate() {
                    scheme::verify::load_t1(t1_hat, &mut scratch, &self.bytes, i);
                }
            }
        }

        impl VerifyingKey {
            /// Reads the standard's bytes.
            ///
            /// # Errors
            ///
            /// If the length is wrong. Any bytes of the right length are a key.
            pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
                Error::check_length(Set::PK_NAME, bytes, VERIFYING_KEY_LEN)?;
                let mut key = Public::blank();
                let mut tr = [crate::hash::Job::new(streams::H, &[], bytes)];
                streams::expand_a(&mut key.a_hat, array(bytes), &mut tr);
                crate::hash::Schedule::new().finish(&mut tr).run();
                (key.bytes, key.tr) = (*array(bytes), *tr[0].output());
                key.transform_t1();
                Ok(Self(key))
            }

            /// The standard's bytes.
            pub fn to_bytes(&self) -> [u8; VERIFYING_KEY_LEN] {
                self.0.bytes
            }

            /// Checks a signature on `message`.
            ///
            /// # Errors
            ///
            /// [`Error::InvalidSignature`] for any fault of the signature, its length included.
            /// Another error if the context is over 255 bytes.
            pub fn verify(
                &self,
                message: &[u8],
                context: &[u8],
                signature: &[u8],
            ) -> Result<(), Error> {
                self.verify_mu(&self.mu(message, context)?, signature)
            }

            /// Checks a HashML-DSA signature.
            ///
            /// # Errors
            ///
            /// Those of [`verify`](Self::verify).
            pub fn verify_prehashed(
                &self,
                digest: &Digest,
                context: &[u8],
                signature: &[u8],
            ) -> Result<(), Error> {
                self.verify_mu(&self.prehashed_mu(digest, context)?, signature)
            }

            /// Checks a signature on a message representative. Only a μ that you computed from the
            /// message, for this key, says anything about that message.
            ///
            /// # Errors
            ///
            /// [`Error::InvalidSignature`].
            pub fn verify_mu(&self, mu: &[u8; 64], signature: &[u8]) -> Result<(), Error> {
                scheme::verify::verify_prepared(&self.0.a_hat, &self.0.t1_hat, mu, signature)
            }

            /// The message representative μ. Signing it gives an ordinary signature on the message,
            /// so the signer need never see the message itself ("external μ").
            ///
            /// # Errors
            ///
            /// If the context is over 255 bytes.
            pub fn mu(&self, message: &[u8], context: &[u8]) -> Result<[u8; 64], Error> {
                message::mu(&self.0.tr, message, context)
            }

            /// The μ of a HashML-DSA signature.
            ///
            /// # Errors
            ///
            /// If the context is over 255 bytes.
            pub fn prehashed_mu(&self, digest: &Digest, context: &[u8]) -> Result<[u8; 64], Error> {
                message::prehashed_mu(&self.0.tr, digest, context)
            }
        }

        /// Field by field, so that the key never passes through the stack.
        impl Clone for VerifyingKey {
            fn clone(&self) -> Self {
                let mut copy = Public::blank();
                copy.a_hat.copy_from_slice(&self.0.a_hat);
                copy.t1_hat.copy_from_slice(&self.0.t1_hat);
                copy.bytes.copy_from_slice(&self.0.bytes);
                copy.tr = self.0.tr;
                Self(copy)
            }
        }

        impl PartialEq for VerifyingKey {
            fn eq(&self, other: &Self) -> bool {
                self.0.bytes == other.0.bytes
            }
        }

        impl Eq for VerifyingKey {}

        debug_public_key!(VerifyingKey, $name);

        /// A private key, checked and expanded. It is wiped when dropped.
        #[derive(Clone)]
        pub struct SigningKey {
            public: VerifyingKey,
            /// Cloned last, so that the clone ends in a wipe.
            private: Heap<Private>,
        }

        #[derive(Clone)]
        struct Private {
            secrets: Secrets<K, L>,
            bytes: Secret<SIGNING_KEY_LEN>,
            seed: Option<Secret<SEED_LEN>>,
        }

        impl Private {
            fn blank() -> Heap<Self> {
                Heap::new(|| {
                    const {
                        Self {
                            secrets: Secrets::ZERO,
                            bytes: Secret::ZERO,
                            seed: None,
                        }
                    }
                })
            }
        }

        impl SigningKey {
            /// Makes a fresh key.
            ///
            /// # Errors
            ///
            /// If the system gives no randomness.
            #[cfg(feature = "getrandom")]
            pub fn generate() -> Result<Self, Error> {
                Self::build(|private, public| Self::expand(private, public, &Secret::random()?.0))
            }

            /// The key of the seed ξ, which is the same in every release.
            pub fn from_seed(seed: &[u8; SEED_LEN]) -> Self {
                Self::build(|private, public| Self::expand(private, public, seed))
                    .expect("a generated key is valid")
            }

            /// Reads the standard's expanded bytes, and recomputes the public key.
            ///
            /// # Errors
            ///
            /// If the length is wrong, a coefficient is out of range, or t₀ or tr does not follow
            /// from the rest.
            pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
                Self::build(|private, public| {
                    let fields = SecretFields::of::<K, L>(bytes)?;
                    private.bytes.0.copy_from_slice(bytes);
                    key_gen::check(&mut public.bytes, &mut public.a_hat, &fields)
                })
            }

            fn expand(
                private: &mut Private,
                public: &mut Public,
                seed: &[u8; SEED_LEN],
            ) -> Result<(), Error> {
                let (pk, sk) = (&mut public.bytes, &mut private.bytes.0);
                key_gen::key_gen::<K, L>(pk, sk, &mut public.a_hat, seed);
                private.seed = Some(Secret(*seed));
                Ok(())
            }

            /// `fill` writes both keys' bytes and the matrix, and this derives the rest.
            fn build(
                fill: impl FnOnce(&mut Private, &mut Public) -> Result<(), Error>,
            ) -> Result<Self, Error> {
                let (mut private, mut public) = (Private::blank(), Public::blank());
                scope::<{ Set::KEY_GEN_STACK }, _>(|| {
                    fill(&mut private, &mut public)?;
                    let Private { secrets, bytes, .. } = &mut *private;
                    let fields = SecretFields::of::<K, L>(bytes)?;
                    public.tr = *array(fields.tr);
                    public.transform_t1();
                    secrets.load(&fields)
                })?;
                Ok(Self {
                    private,
                    public: VerifyingKey(public),
                })
            }

            /// The standard's expanded bytes.
            pub fn to_bytes(&self) -> Secret<SIGNING_KEY_LEN> {
                scope::<{ 2 * SIGNING_KEY_LEN }, _>(|| self.private.bytes.clone())
            }

            /// The seed, unless the key was read from expanded bytes, which do not hold it.
            pub fn seed(&self) -> Option<&[u8; SEED_LEN]> {
                self.private.seed.as_ref().map(Secret::as_bytes)
            }

            /// The public half.
            pub fn verifying_key(&self) -> &VerifyingKey {
                &self.public
            }

            /// Signs `message`, hedged with fresh randomness.
            ///
            /// # Errors
            ///
            /// If the context is over 255 bytes, or the system gives no randomness.
            #[cfg(feature = "getrandom")]
            pub fn sign(&self, message: &[u8], context: &[u8]) -> Result<Signature, Error> {
                self.sign_mu(&self.public.mu(message, context)?)
            }

            /// Signs with no randomness: the same inputs give the same signature. Prefer the hedged
            /// form, which also resists fault attacks.
            ///
            /// # Errors
            ///
            /// If the context is over 255 bytes.
            pub fn sign_deterministic(
                &self,
                message: &[u8],
                context: &[u8],
            ) -> Result<Signature, Error> {
                self.sign_mu_deterministic(&self.public.mu(message, context)?)
            }

            /// Makes a hedged HashML-DSA signature. For a deterministic one, sign
            /// [`VerifyingKey::prehashed_mu`].
            ///
            /// # Errors
            ///
            /// Those of [`sign`](Self::sign).
            #[cfg(feature = "getrandom")]
            pub fn sign_prehashed(
                &self,
                digest: &Digest,
                context: &[u8],
            ) -> Result<Signature, Error> {
                self.sign_mu(&self.public.prehashed_mu(digest, context)?)
            }

            /// Signs a message representative from [`VerifyingKey::mu`], hedged.
            ///
            /// # Errors
            ///
            /// If the system gives no randomness.
            #[cfg(feature = "getrandom")]
            pub fn sign_mu(&self, mu: &[u8; 64]) -> Result<Signature, Error> {
                self.sign_with(mu, Coins::System)
            }

            /// Signs a message representative with no randomness.
            ///
            /// # Errors
            ///
            /// Only [`Error::Fault`].
            pub fn sign_mu_deterministic(&self, mu: &[u8; 64]) -> Result<Signature, Error> {
                self.sign_with(mu, DETERMINISTIC)
            }

            fn sign_with(&self, mu: &[u8; 64], coins: Coins) -> Result<Signature, Error> {
                let Private { secrets, bytes, .. } = &*self.private;
                let fields = SecretFields::of::<K, L>(bytes)?;
                scope::<{ Set::SIGNING_STACK }, _>(|| {
                    sign_expanded(&fields, &self.public.0.a_hat, secrets, mu, coins)
                })
            }
        }

        debug_by_name!(SigningKey);
    };
}
