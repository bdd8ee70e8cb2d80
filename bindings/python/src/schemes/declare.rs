//! The macros that tie a parameter set of the library to its Python classes.

/// A class that adds only a name to `$Base`, and is the class of the library's `$Key`.
macro_rules! class {
    ($Class:ident($Base:ident), $name:tt, $doc:expr, $algorithm:ident, $Key:ty) => {
        #[doc = $doc]
        #[pyclass(module = "quincunx", name = $name, frozen, extends = $Base)]
        struct $Class;

        impl IntoObject for $Key {
            fn into_object(self: Arc<Self>, py: Python<'_>) -> PyResult<Bound<'_, PyAny>> {
                let layers = <$Base>::layer(Algorithm::$algorithm, self).add_subclass($Class);
                Ok(Bound::new(py, layers)?.into_any())
            }
        }
    };
}

/// The row `SET`, for the classes `PrivateClass` and `PublicClass` and the library's module `set`.
macro_rules! row {
    ($algorithm:ident, $Private:ident, $Public:ident, $public_half:ident, $key_kib:literal, $on_raw_keys:expr) => {
        impl Private for set::$Private {
            fn to_file(&self) -> keyfile::PrivateKey {
                self.into()
            }

            fn public(&self) -> Arc<dyn Public> {
                Arc::new(self.$public_half().clone())
            }
        }

        impl Public for set::$Public {
            fn to_file(&self) -> keyfile::PublicKey {
                self.into()
            }
        }

        pub const SET: Set = Set {
            algorithm: Algorithm::$algorithm,
            private_class: |py| py.get_type::<PrivateClass>(),
            public_class: |py| py.get_type::<PublicClass>(),
            key_size: $key_kib << 10,
            generate: || Ok(Arc::new(set::$Private::generate().or_raise()?)),
            from_seed: |seed| Ok(Arc::new(set::$Private::from_seed(exactly("seed", seed)?))),
            from_file: |key| Ok(Arc::new(set::$Private::try_from(key).or_raise()?)),
            from_public: |bytes| Ok(set::$Public::from_bytes(bytes).map(Arc::new).or_raise()?),
            on_raw_keys: $on_raw_keys,
        };
    };
}

/// The library's batch function if the scheme has one, and otherwise a loop.
macro_rules! batch_or_loop {
    ($items:ident, $one:expr) => {
        $items.iter().map($one).collect::<Vec<_>>()
    };
    ($items:ident, $one:expr, $batch:ident) => {
        set::$batch($items)
    };
}

macro_rules! kem {
    ($set:ident, $algorithm:ident, $private:tt, $public:tt, $title:literal, $key_kib:literal $(, $batch:ident)?) => {
        mod $set {
            use super::*;
            use quincunx::$set as set;

            class!(PrivateClass(KemPrivateKey), $private, concat!("A private key of ", $title, "."), $algorithm, set::DecapsulationKey);
            class!(PublicClass(KemPublicKey), $public, concat!("A public key of ", $title, "."), $algorithm, set::EncapsulationKey);
            row!($algorithm, DecapsulationKey, EncapsulationKey, encapsulation_key, $key_kib, OnRawKeys::Encapsulate { ciphertext_len: set::CIPHERTEXT_LEN, run: |keys| {
                // By reference, so that the vector wipes its own secrets.
                let results = batch_or_loop!(keys, |key| set::encapsulate(key) $(, $batch)?);
                results.iter().map(|result| Ok(Box::new(sent(result.as_ref().map_err(Error::clone)?)))).collect()
            }});

            fn sent(sent: &set::Encapsulation) -> Sent {
                Sent { shared_secret: sent.shared_secret.clone(), message: sent.ciphertext.to_vec() }
            }

            impl Decapsulate for set::DecapsulationKey {
                fn decapsulate(&self, ciphertext: &[u8]) -> PyResult<Secret<32>> {
                    Ok(self.decapsulate(exactly("ciphertext", ciphertext)?))
                }
            }

            impl Encapsulate for set::EncapsulationKey {
                fn encapsulate(&self) -> PyResult<Sent> {
                    Ok(sent(&self.encapsulate().or_raise()?))
                }
            }
        }
    };
}

/// The items of a signature scheme's module. `$mode` is one that its key object has a method for.
macro_rules! signatures {
    (
        $algorithm:ident, $private:tt extends $PrivateBase:ident, $public:tt extends $PublicBase:ident, $title:literal,
        $key_kib:literal, $signature_len:ident
        $(; batch: $batch:ident)? $(, $mode:pat => $method:ident($($argument:expr)?))?
    ) => {
        class!(PrivateClass($PrivateBase), $private, concat!("A private key of ", $title, "."), $algorithm, set::SigningKey);
        class!(PublicClass($PublicBase), $public, concat!("A public key of ", $title, "."), $algorithm, set::VerifyingKey);
        row!($algorithm, SigningKey, VerifyingKey, verifying_key, $key_kib, OnRawKeys::Verify(|claims| {
            batch_or_loop!(claims, |claim| set::verify(claim.0, claim.1, claim.2, claim.3) $(, $batch)?)
        }));

        impl Sign for set::SigningKey {
            fn max_signature_len(&self) -> usize {
                set::$signature_len
            }

            fn sign(&self, message: &[u8], context: &[u8], mode: Mode) -> Result<Vec<u8>, Error> {
                match mode {
                    Mode::Randomized => self.sign(message, context).map(Vec::from),
                    $($mode => self.$method(message, context $(, $argument)?).map(Vec::from),)?
                    _ => self.sign_by_signer(message, context, mode),
                }
            }
        }

        impl Verify for set::VerifyingKey {
            fn verify(&self, message: &[u8], context: &[u8], signature: &[u8]) -> Result<(), Error> {
                self.verify(message, context, signature)
            }
        }
    };
}

macro_rules! falcon {
    ($set:ident, $algorithm:ident, $private:tt, $public:tt, $title:literal, $key_kib:literal) => {
        mod $set {
            use super::*;
            use quincunx::$set as set;

            signatures! {
                $algorithm, $private extends SigningKey, $public extends VerifyingKey, $title,
                $key_kib, MAX_SIGNATURE_LEN,
                Mode::In(quincunx::falcon::Format::Padded) => sign_as(quincunx::falcon::Format::Padded)
            }
        }
    };
}

macro_rules! ml_dsa {
    ($set:ident, $algorithm:ident, $private:tt, $public:tt, $title:literal, $key_kib:literal) => {
        mod $set {
            use super::*;
            use quincunx::$set as set;

            signatures! {
                $algorithm, $private extends MlDsaPrivateKey, $public extends MlDsaPublicKey, $title,
                $key_kib, SIGNATURE_LEN;
                batch: verify_batch, Mode::Deterministic => sign_deterministic()
            }

            impl SignMu for set::SigningKey {
                fn sign_mu(&self, mu: &Mu, deterministic: bool) -> Result<Vec<u8>, Error> {
                    let sign = if deterministic { Self::sign_mu_deterministic } else { Self::sign_mu };
                    sign(self, mu).map(Vec::from)
                }
            }

            impl VerifyMu for set::VerifyingKey {
                fn verify_mu(&self, mu: &Mu, signature: &[u8]) -> Result<(), Error> {
                    self.verify_mu(mu, signature)
                }

                fn mu_hasher(&self, context: &[u8]) -> Result<Box<dyn HashMu>, Error> {
                    Ok(Box::new(self.mu_hasher(context)?))
                }
            }

            impl HashMu for set::MuHasher {
                fn update(&mut self, piece: &[u8]) {
                    self.update(piece);
                }

                fn copy(&self) -> Box<dyn HashMu> {
                    Box::new(self.clone())
                }

                fn finish(self: Box<Self>) -> Mu {
                    set::MuHasher::finish(*self)
                }
            }
        }
    };
}
