//! The key objects of one parameter set, and their messages in pieces.

macro_rules! key_objects {
    ($name:literal) => {
        /// A public key, validated and transformed.
        #[derive(Clone)]
        pub struct VerifyingKey(Box<Public>);

        impl VerifyingKey {
            /// Reads the specification's encoding.
            ///
            /// # Errors
            ///
            /// If the length or the header is wrong, or a coefficient is not below q.
            pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
                let mut public = Box::new(Public::ZERO);
                public.load(bytes, &SET)?;
                Ok(Self(public))
            }

            /// The specification's encoding.
            pub fn to_bytes(&self) -> [u8; VERIFYING_KEY_LEN] {
                let mut bytes = [0; _];
                self.0.encode(&mut bytes, &SET);
                bytes
            }

            /// `Ok` if the signature is valid, in either format.
            ///
            /// # Errors
            ///
            /// [`Error::InvalidSignature`], or another if the context is not empty.
            pub fn verify(
                &self,
                message: &[u8],
                context: &[u8],
                signature: &[u8],
            ) -> Result<(), Error> {
                self.verifier(context, signature)?.with(message).finish()
            }

            /// [`verify`](Self::verify), for a signature that must be in `format`.
            ///
            /// # Errors
            ///
            /// The same.
            pub fn verify_as(
                &self,
                message: &[u8],
                context: &[u8],
                signature: &[u8],
                format: Format,
            ) -> Result<(), Error> {
                self.verifier(context, signature)?
                    .with(message)
                    .finish_as(format)
            }

            /// Starts verifying a message that arrives in pieces.
            ///
            /// # Errors
            ///
            /// If the context is not empty, or the signature's length or header is wrong.
            pub fn verifier<'a>(
                &'a self,
                context: &[u8],
                signature: &'a [u8],
            ) -> Result<Verifier<'a>, Error> {
                Verifier::new(&self.0, context, signature)
            }
        }

        impl PartialEq for VerifyingKey {
            fn eq(&self, other: &Self) -> bool {
                self.to_bytes() == other.to_bytes()
            }
        }

        impl Eq for VerifyingKey {}

        /// A private key with its Falcon tree, on the heap. It is wiped when dropped.
        pub struct SigningKey {
            private: Private,
            public: VerifyingKey,
            bytes: Wiped<u8>,
        }

        impl SigningKey {
            /// Makes a fresh key.
            ///
            /// # Errors
            ///
            /// If the system gives no randomness.
            #[cfg(feature = "getrandom")]
            pub fn generate() -> Result<Self, Error> {
                scope::<STACK, _>(|| Self::expand(&Secret::random()?.0))
            }

            /// The key of a secret, uniformly random seed, in this release. Store the key, not the seed.
            pub fn from_seed(seed: &[u8; SEED_LEN]) -> Self {
                scope::<STACK, _>(|| Self::expand(seed)).unwrap_or_else(|_| fault())
            }

            fn expand(seed: &[u8; SEED_LEN]) -> Result<Self, Error> {
                Self::build(|bytes, public| key_gen(bytes, public, seed, &SET))
            }

            /// Reads the specification's encoding, and derives the public key.
            ///
            /// # Errors
            ///
            /// If the encoding is malformed, f is not invertible, or the basis does not solve the NTRU
            /// equation or is over the Gram-Schmidt bound.
            pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
                scope::<STACK, _>(|| {
                    Self::build(|copy, public| {
                        let basis = Basis::decode(public, bytes, &SET)?;
                        copy.copy_from_slice(bytes);
                        Ok(basis)
                    })
                })
            }

            /// `fill` writes the key's bytes and the public key, and this derives the rest.
            fn build(
                fill: impl FnOnce(&mut [u8], &mut Public) -> Result<Basis, Error>,
            ) -> Result<Self, Error> {
                let (mut public, mut bytes) =
                    (Box::new(Public::ZERO), Wiped::zeros(SIGNING_KEY_LEN));
                let private = Private::new(fill(&mut bytes, &mut public)?, &bytes, &SET)?;
                Ok(Self {
                    private,
                    public: VerifyingKey(public),
                    bytes,
                })
            }

            /// The specification's encoding.
            pub fn to_bytes(&self) -> Secret<SIGNING_KEY_LEN> {
                scope::<{ 2 * SIGNING_KEY_LEN }, _>(|| {
                    Secret(self.bytes[..].try_into().expect("a key's length"))
                })
            }

            /// The public key.
            pub fn verifying_key(&self) -> &VerifyingKey {
                &self.public
            }

            /// Signs under a fresh nonce, in the compressed format.
            ///
            /// # Errors
            ///
            /// If the context is not empty, or the system gives no randomness.
            #[cfg(feature = "getrandom")]
            pub fn sign(&self, message: &[u8], context: &[u8]) -> Result<Signature, Error> {
                self.sign_as(message, context, Format::Compressed)
            }

            /// [`sign`](Self::sign), in `format`.
            ///
            /// # Errors
            ///
            /// The same.
            #[cfg(feature = "getrandom")]
            pub fn sign_as(
                &self,
                message: &[u8],
                context: &[u8],
                format: Format,
            ) -> Result<Signature, Error> {
                self.signer(context)?.with(message).finish_as(format)
            }

            /// Draws a nonce, and starts signing a message that arrives in pieces.
            ///
            /// # Errors
            ///
            /// Those of [`sign`](Self::sign).
            #[cfg(feature = "getrandom")]
            pub fn signer(&self, context: &[u8]) -> Result<Signer<'_>, Error> {
                Signer::new(self, context, crate::secret::fill_random)
            }
        }

        impl Clone for SigningKey {
            fn clone(&self) -> Self {
                scope::<1024, _>(|| Self {
                    private: self.private.clone(),
                    public: self.public.clone(),
                    bytes: self.bytes.clone(),
                })
            }
        }

        /// Signs a message that arrives in pieces. It holds one nonce, so it cannot be cloned.
        #[must_use = "nothing is signed until `finish` is called"]
        pub struct Signer<'a> {
            key: &'a SigningKey,
            pending: Pending,
        }

        impl<'a> Signer<'a> {
            fn new(
                key: &'a SigningKey,
                context: &[u8],
                draw: impl FnOnce(&mut [u8]) -> Result<(), Error>,
            ) -> Result<Self, Error> {
                check_context(context)?;
                scope::<{ STACK / 4 }, _>(|| {
                    let mut coins = Wiped::zeros(COINS_LEN);
                    draw(&mut coins)?;
                    Ok(Self {
                        key,
                        pending: Pending::new(&key.private, coins, &SET),
                    })
                })
            }

            fn with(mut self, piece: &[u8]) -> Self {
                self.update(piece);
                self
            }

            /// Ends the borrow, for a caller that owns the key: the message's hash, and how to finish.
            #[cfg(all(feature = "keyfile", feature = "getrandom"))]
            pub(crate) fn detach(
                self,
                format: Format,
            ) -> (
                Sponge,
                impl FnOnce(&SigningKey, Sponge) -> Result<Signature, Error> + use<>,
            ) {
                let mut pending = self.pending;
                (pending.hash.clone(), move |key: &SigningKey, hash| {
                    pending.hash = hash;
                    Signer { key, pending }.finish_as(format)
                })
            }

            /// Takes in the next piece.
            pub fn update(&mut self, piece: &[u8]) {
                self.pending.hash.absorb(piece);
            }

            /// The signature, in the compressed format.
            ///
            /// # Errors
            ///
            /// Only [`Error::Fault`].
            pub fn finish(self) -> Result<Signature, Error> {
                self.finish_as(Format::Compressed)
            }

            /// The signature, in `format`.
            ///
            /// # Errors
            ///
            /// The same.
            pub fn finish_as(mut self, format: Format) -> Result<Signature, Error> {
                scope::<STACK, _>(|| {
                    self.key
                        .private
                        .sign(&self.key.public.0, &mut self.pending, format, &SET)
                })
            }
        }

        /// Verifies a message that arrives in pieces.
        #[derive(Clone)]
        #[must_use = "nothing is verified until `finish` returns `Ok`"]
        pub struct Verifier<'a> {
            key: &'a Public,
            signature: &'a [u8],
            hash: Sponge,
        }

        impl<'a> Verifier<'a> {
            fn new(key: &'a Public, context: &[u8], signature: &'a [u8]) -> Result<Self, Error> {
                check_context(context)?;
                let hash = start_hash(encoding::nonce(signature, &SET)?);
                Ok(Self {
                    key,
                    signature,
                    hash,
                })
            }

            fn with(mut self, piece: &[u8]) -> Self {
                self.update(piece);
                self
            }

            /// Ends the borrows, as [`Signer`]'s does. Without a `format`, either is valid.
            #[cfg(feature = "keyfile")]
            pub(crate) fn detach(
                self,
                format: Option<Format>,
            ) -> (
                Sponge,
                impl FnOnce(&VerifyingKey, Sponge) -> Result<(), Error> + use<>,
            ) {
                let signature = self.signature.to_vec();
                (self.hash, move |key: &VerifyingKey, mut hash| {
                    key.0.verify(&mut hash, &signature, format, &SET)
                })
            }

            /// Takes in the next piece.
            pub fn update(&mut self, piece: &[u8]) {
                self.hash.absorb(piece);
            }

            /// Checks the signature, in either format.
            ///
            /// # Errors
            ///
            /// [`Error::InvalidSignature`].
            pub fn finish(mut self) -> Result<(), Error> {
                self.key.verify(&mut self.hash, self.signature, None, &SET)
            }

            /// Checks a signature that must be in `format`.
            ///
            /// # Errors
            ///
            /// [`Error::InvalidSignature`].
            pub fn finish_as(mut self, format: Format) -> Result<(), Error> {
                self.key
                    .verify(&mut self.hash, self.signature, Some(format), &SET)
            }
        }

        write_by_update!(Signer<'_>, Verifier<'_>);
        debug_by_name!(SigningKey, Signer<'_>, Verifier<'_>);
        debug_public_key!(VerifyingKey, $name);
    };
}
