//! Signing and verifying a message that arrives in pieces.

macro_rules! messages_in_pieces {
    ($module:ident) => {
        /// Computes [`VerifyingKey::mu`] of a message that arrives in pieces.
        #[derive(Clone)]
        pub struct MuHasher(crate::hash::Sponge);

        /// Signs a message that arrives in pieces. The signature is the one that
        /// [`SigningKey::sign`] makes of the whole.
        ///
        /// ```
        #[doc = concat!("use quincunx::", stringify!($module), "::SigningKey;")]
        ///
        /// let key = SigningKey::generate()?;
        /// let mut signer = key.signer(b"context")?;
        /// std::io::copy(&mut &b"a file of any size"[..], &mut signer)?;
        /// let signature = signer.finish()?;
        ///
        /// let mut verifier = key.verifying_key().verifier(b"context", &signature)?;
        /// verifier.update(b"a file ");
        /// verifier.update(b"of any size");
        /// verifier.finish()?;
        /// # Ok::<(), Box<dyn std::error::Error>>(())
        /// ```
        #[derive(Clone)]
        #[must_use = "nothing is signed until `finish` is called"]
        pub struct Signer<'a> {
            key: &'a SigningKey,
            hasher: MuHasher,
        }

        /// Verifies a message that arrives in pieces; see [`Signer`].
        #[derive(Clone)]
        #[must_use = "nothing is verified until `finish` returns `Ok`"]
        pub struct Verifier<'a> {
            key: &'a VerifyingKey,
            signature: &'a [u8],
            hasher: MuHasher,
        }

        impl VerifyingKey {
            /// Starts [`mu`](Self::mu) on a message that arrives in pieces.
            ///
            /// # Errors
            ///
            /// If the context is over 255 bytes.
            pub fn mu_hasher(&self, context: &[u8]) -> Result<MuHasher, Error> {
                message::start(&self.0.tr, context).map(MuHasher)
            }

            /// Starts [`verify`](Self::verify) on a message that arrives in pieces.
            ///
            /// # Errors
            ///
            /// If the context is over 255 bytes, or the signature has the wrong length.
            pub fn verifier<'a>(
                &'a self,
                context: &[u8],
                signature: &'a [u8],
            ) -> Result<Verifier<'a>, Error> {
                let hasher = self.mu_hasher(context)?;
                scheme::verify::c_tilde::<K, L>(signature)?;
                Ok(Verifier {
                    key: self,
                    signature,
                    hasher,
                })
            }
        }

        impl SigningKey {
            /// Starts signing a message that arrives in pieces.
            ///
            /// # Errors
            ///
            /// If the context is over 255 bytes.
            pub fn signer(&self, context: &[u8]) -> Result<Signer<'_>, Error> {
                Ok(Signer {
                    key: self,
                    hasher: self.public.mu_hasher(context)?,
                })
            }
        }

        impl MuHasher {
            /// Takes in the next piece.
            pub fn update(&mut self, piece: &[u8]) {
                self.0.absorb(piece);
            }

            /// μ.
            pub fn finish(self) -> [u8; 64] {
                message::finish(self.0, &[])
            }
        }

        impl Signer<'_> {
            /// Takes in the next piece.
            pub fn update(&mut self, piece: &[u8]) {
                self.hasher.update(piece);
            }

            /// Signs, hedged with fresh randomness.
            ///
            /// # Errors
            ///
            /// If the system gives no randomness.
            #[cfg(feature = "getrandom")]
            pub fn finish(self) -> Result<Signature, Error> {
                self.key.sign_mu(&self.hasher.finish())
            }

            /// Signs with no randomness.
            ///
            /// # Errors
            ///
            /// Those of [`SigningKey::sign_mu_deterministic`].
            pub fn finish_deterministic(self) -> Result<Signature, Error> {
                self.key.sign_mu_deterministic(&self.hasher.finish())
            }
        }

        impl Verifier<'_> {
            /// Takes in the next piece.
            pub fn update(&mut self, piece: &[u8]) {
                self.hasher.update(piece);
            }

            /// Checks the signature.
            ///
            /// # Errors
            ///
            /// [`Error::InvalidSignature`].
            pub fn finish(self) -> Result<(), Error> {
                self.key.verify_mu(&self.hasher.finish(), self.signature)
            }
        }

        write_by_update!(MuHasher, Signer<'_>, Verifier<'_>);
        debug_by_name!(MuHasher, Signer<'_>, Verifier<'_>);
    };
}
