//! The types that every scheme's operations return, declared once for each parameter set's module.

/// Declares `KeyPair`, from the names and lengths of its two halves.
macro_rules! declare_key_pair {
    ($public:ident: $public_len:ident, $private:ident: $private_len:ident) => {
        /// Both keys, as the bytes that the one-shot functions take.
        #[derive(Clone, Debug)]
        #[non_exhaustive]
        pub struct KeyPair {
            /// The public key.
            pub $public: [u8; $public_len],
            /// The private key.
            pub $private: crate::Secret<$private_len>,
        }
    };
}

/// Declares what a KEM makes, in a module that has `CIPHERTEXT_LEN`.
macro_rules! declare_encapsulation {
    () => {
        /// The bytes in a shared secret.
        pub const SHARED_SECRET_LEN: usize = 32;

        /// A ciphertext. Any bytes of this length are one.
        pub type Ciphertext = [u8; CIPHERTEXT_LEN];

        /// The result of encapsulating.
        #[derive(Clone, Debug)]
        #[non_exhaustive]
        pub struct Encapsulation {
            /// What to send to the holder of the private key.
            pub ciphertext: Ciphertext,
            /// What both sides then know.
            pub shared_secret: crate::Secret<SHARED_SECRET_LEN>,
        }
    };
}
