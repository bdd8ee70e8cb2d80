//! The one list of parameter sets. Each row gives a variant of [`Algorithm`], a type, and a module of
//! aliases. Key files, the command, the bindings and the checks all follow from it.

use super::{Listing, Visitor};

/// A row of the list, from the lengths of a seed, both keys and what is sent.
macro_rules! listing {
    ($name:literal, $storage:expr, $output:literal, $lens:expr, $max_signature_len:expr, $memory:expr) => {{
        use $crate::schemes::{Listing, Part, Storage::*};
        const LENS: [usize; 4] = $lens;
        const {
            &Listing {
                name: $name,
                storage: $storage,
                seed: Part::new(concat!($name, " seed"), LENS[0]),
                private: Part::new(concat!($name, " expanded key"), LENS[1]),
                public: Part::new(concat!($name, " public key"), LENS[2]),
                output: Part::new(concat!($name, " ", $output), LENS[3]),
                max_signature_len: $max_signature_len,
                key_memory: $memory,
            }
        }
    }};
}

macro_rules! parameter_sets {
    ($($(#[$doc:meta])* $kind:ident $Set:ident in $module:ident {
        name: $name:literal, feature: $feature:literal, core: $Core:ty, $(extras: $extras:ident,)?
        storage: $storage:expr,
    })*) => {
        /// A scheme and its parameter set.
        ///
        /// ```
        /// use quincunx::Algorithm;
        ///
        /// let algorithm: Algorithm = "ML-KEM-768".parse()?;
        /// assert_eq!(algorithm, Algorithm::MlKem768);
        /// assert_eq!(algorithm.to_string(), "ml-kem-768");
        /// # Ok::<(), quincunx::Error>(())
        /// ```
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum Algorithm {
            $($(#[$doc])* #[cfg(feature = $feature)] $Set,)*
        }

        impl Algorithm {
            /// Every algorithm that this build's features enable.
            pub const ALL: &[Self] = &[$(#[cfg(feature = $feature)] Self::$Set,)*];

            /// Runs generic code on this algorithm's type.
            #[allow(unused_variables, reason = "a build may have no scheme")]
            pub fn visit<V: Visitor>(self, visitor: V) -> V::Output {
                match self {
                    $(#[cfg(feature = $feature)] Self::$Set => parameter_sets!(@visit $kind visitor $module $Set),)*
                }
            }

            pub(crate) fn listing(self) -> &'static Listing {
                match self {
                    $(#[cfg(feature = $feature)] Self::$Set => parameter_sets!(@listing $kind $module $Set $name $storage),)*
                }
            }
        }

        $(parameter_sets!(@module $kind $module [
            #[cfg(feature = $feature)]
            $(#[$doc])*
            ///
            #[doc = concat!("It needs the feature `", $feature, "`, or one that includes it.")]
        ] $Set, $name, $Core, $storage, $($extras)?);)*
    };
    (@visit kem $visitor:ident $module:ident $Set:ident) => { $visitor.kem::<$module::$Set>() };
    (@visit signature $visitor:ident $module:ident $Set:ident) => { $visitor.signature_scheme::<$module::$Set>() };
    (@visit ibe $visitor:ident $($_:tt)*) => { $visitor.ibe() };
    (@listing ibe $module:ident $Set:ident $name:literal $storage:expr) => {
        listing!($name, $storage, "ciphertext", super::ibe::LENS, None, 420 << 10)
    };
    (@listing $kind:ident $module:ident $Set:ident $($_:tt)*) => { <$module::$Set as super::Listed>::LISTING };
    (@module kem $module:ident [$($doc:tt)*] $($row:tt)*) => {
        $($doc)*
        ///
        /// [`kem`](crate::kem) describes these types and functions, which every KEM has.
        pub mod $module { kem_module!($($row)*); }
    };
    (@module signature $module:ident [$($doc:tt)*] $($row:tt)*) => {
        $($doc)*
        ///
        /// [`signature`](crate::signature) describes these types and functions, which every signature
        /// scheme has.
        pub mod $module { signature_module!($($row)*); }
    };
    (@module ibe $module:ident [#[$cfg:meta] $($_:tt)*] $($row:tt)*) => { #[$cfg] pub use super::ibe as $module; };
}

// The order is public, so a new row goes last.
parameter_sets! {
    /// ML-KEM-512 (FIPS 203), in NIST's security category 1.
    kem MlKem512 in ml_kem_512 {
        name: "ml-kem-512", feature: "ml-kem", core: ml_kem::Scheme<2>,
        storage: Seeded("2.16.840.1.101.3.4.4.1"),
    }
    /// ML-KEM-768 (FIPS 203), in NIST's security category 3.
    kem MlKem768 in ml_kem_768 {
        name: "ml-kem-768", feature: "ml-kem", core: ml_kem::Scheme<3>,
        storage: Seeded("2.16.840.1.101.3.4.4.2"),
    }
    /// ML-KEM-1024 (FIPS 203), in NIST's security category 5.
    kem MlKem1024 in ml_kem_1024 {
        name: "ml-kem-1024", feature: "ml-kem", core: ml_kem::Scheme<4>,
        storage: Seeded("2.16.840.1.101.3.4.4.3"),
    }
    /// ML-DSA-44 (FIPS 204), in NIST's security category 2.
    signature MlDsa44 in ml_dsa_44 {
        name: "ml-dsa-44", feature: "ml-dsa-pure", core: ml_dsa::Scheme<4, 4>, extras: ml_dsa,
        storage: Seeded("2.16.840.1.101.3.4.3.17"),
    }
    /// ML-DSA-65 (FIPS 204), in NIST's security category 3.
    signature MlDsa65 in ml_dsa_65 {
        name: "ml-dsa-65", feature: "ml-dsa-pure", core: ml_dsa::Scheme<6, 5>, extras: ml_dsa,
        storage: Seeded("2.16.840.1.101.3.4.3.18"),
    }
    /// ML-DSA-87 (FIPS 204), in NIST's security category 5.
    signature MlDsa87 in ml_dsa_87 {
        name: "ml-dsa-87", feature: "ml-dsa-pure", core: ml_dsa::Scheme<8, 7>, extras: ml_dsa,
        storage: Seeded("2.16.840.1.101.3.4.3.19"),
    }
    /// Falcon-512 (round 3), which is not FN-DSA. It takes only an empty context.
    signature Falcon512 in falcon_512 {
        name: "falcon-512", feature: "falcon", core: falcon::Scheme<512>, extras: falcon,
        storage: Pair("1.3.9999.3.11", ["1.3.9999.3.16", "1.3.9999.3.6"]),
    }
    /// Falcon-1024 (round 3), which is not FN-DSA. It takes only an empty context.
    signature Falcon1024 in falcon_1024 {
        name: "falcon-1024", feature: "falcon", core: falcon::Scheme<1024>, extras: falcon,
        storage: Pair("1.3.9999.3.14", ["1.3.9999.3.19", "1.3.9999.3.9"]),
    }
    /// X-Wing (draft-connolly-cfrg-xwing-kem), the hybrid of ML-KEM-768 and X25519. Its private key is
    /// its seed, and its coins are ML-KEM's `m` and then X25519's scalar.
    kem XWing in x_wing {
        name: "x-wing", feature: "hybrid", core: hybrid::x_wing::Scheme,
        storage: Seeded("1.3.6.1.4.1.62253.25722"),
    }
    /// GPV signatures on a gadget trapdoor. **They are no standard, and have had no outside review.**
    signature Gpv1024 in gpv_1024 {
        name: "gpv-1024", feature: "gpv", core: gpv::Scheme, extras: gpv,
        storage: Labelled,
    }
    /// The identity-based KEM. **It is no standard, and has had no outside review.**
    ibe Ibe2048 in ibe_2048 {
        name: "ibe-2048", feature: "ibe", core: ibe::MasterKey,
        storage: Labelled,
    }
    /// Streamlined NTRU Prime (round 3) with p = 653.
    kem Sntrup653 in sntrup653 {
        name: "sntrup653", feature: "ntru-prime", core: ntru_prime::Scheme<Sntrup653>, extras: ntru_prime,
        storage: Labelled,
    }
    /// Streamlined NTRU Prime (round 3) with p = 761.
    kem Sntrup761 in sntrup761 {
        name: "sntrup761", feature: "ntru-prime", core: ntru_prime::Scheme<Sntrup761>, extras: ntru_prime,
        storage: Labelled,
    }
    /// Streamlined NTRU Prime (round 3) with p = 857.
    kem Sntrup857 in sntrup857 {
        name: "sntrup857", feature: "ntru-prime", core: ntru_prime::Scheme<Sntrup857>, extras: ntru_prime,
        storage: Labelled,
    }
    /// Streamlined NTRU Prime (round 3) with p = 953.
    kem Sntrup953 in sntrup953 {
        name: "sntrup953", feature: "ntru-prime", core: ntru_prime::Scheme<Sntrup953>, extras: ntru_prime,
        storage: Labelled,
    }
    /// Streamlined NTRU Prime (round 3) with p = 1013.
    kem Sntrup1013 in sntrup1013 {
        name: "sntrup1013", feature: "ntru-prime", core: ntru_prime::Scheme<Sntrup1013>, extras: ntru_prime,
        storage: Labelled,
    }
    /// Streamlined NTRU Prime (round 3) with p = 1277.
    kem Sntrup1277 in sntrup1277 {
        name: "sntrup1277", feature: "ntru-prime", core: ntru_prime::Scheme<Sntrup1277>, extras: ntru_prime,
        storage: Labelled,
    }
    /// NTRU LPRime (round 3) with p = 653.
    kem Ntrulpr653 in ntrulpr653 {
        name: "ntrulpr653", feature: "ntru-prime", core: ntru_prime::Scheme<Ntrulpr653>, extras: ntru_prime,
        storage: Labelled,
    }
    /// NTRU LPRime (round 3) with p = 761.
    kem Ntrulpr761 in ntrulpr761 {
        name: "ntrulpr761", feature: "ntru-prime", core: ntru_prime::Scheme<Ntrulpr761>, extras: ntru_prime,
        storage: Labelled,
    }
    /// NTRU LPRime (round 3) with p = 857.
    kem Ntrulpr857 in ntrulpr857 {
        name: "ntrulpr857", feature: "ntru-prime", core: ntru_prime::Scheme<Ntrulpr857>, extras: ntru_prime,
        storage: Labelled,
    }
    /// NTRU LPRime (round 3) with p = 953.
    kem Ntrulpr953 in ntrulpr953 {
        name: "ntrulpr953", feature: "ntru-prime", core: ntru_prime::Scheme<Ntrulpr953>, extras: ntru_prime,
        storage: Labelled,
    }
    /// NTRU LPRime (round 3) with p = 1013.
    kem Ntrulpr1013 in ntrulpr1013 {
        name: "ntrulpr1013", feature: "ntru-prime", core: ntru_prime::Scheme<Ntrulpr1013>, extras: ntru_prime,
        storage: Labelled,
    }
    /// NTRU LPRime (round 3) with p = 1277.
    kem Ntrulpr1277 in ntrulpr1277 {
        name: "ntrulpr1277", feature: "ntru-prime", core: ntru_prime::Scheme<Ntrulpr1277>, extras: ntru_prime,
        storage: Labelled,
    }
}
