//! ML-KEM's rows of the algorithm table.

macro_rules! parameter_set {
    ($variant:ident, $set:ident, $name:literal, $oid:literal) => {
        pub mod $set {
            use crate::$set as set;

            crate::keyfile::seeded::seeded_scheme! {
                $variant, $name, Some(der::oid::ObjectIdentifier::new_unwrap($oid)),
                private: DecapsulationKey of DECAPSULATION_KEY_LEN bytes,
                public: EncapsulationKey of ENCAPSULATION_KEY_LEN bytes from encapsulation_key,
                stored_seed: |key| key.seed().map(|seed| &seed[..]),
                check_loaded: DecapsulationKey::check_pair,
                operations: crate::keyfile::seeded::kem_operations!($name),
            }
        }
    };
}

parameter_set! { MlKem512, ml_kem_512, "ml-kem-512", "2.16.840.1.101.3.4.4.1" }
parameter_set! { MlKem768, ml_kem_768, "ml-kem-768", "2.16.840.1.101.3.4.4.2" }
parameter_set! { MlKem1024, ml_kem_1024, "ml-kem-1024", "2.16.840.1.101.3.4.4.3" }
