//! NTRU Prime's rows of the algorithm table.

macro_rules! parameter_set {
    ($variant:ident, $set:ident) => {
        pub mod $set {
            use crate::$set as set;

            crate::keyfile::seeded::seeded_scheme! {
                $variant, stringify!($set), None,
                private: DecapsulationKey of DECAPSULATION_KEY_LEN bytes,
                public: EncapsulationKey of ENCAPSULATION_KEY_LEN bytes from encapsulation_key,
                stored_seed: |_| None, // the spec defines no seed
                check_loaded: DecapsulationKey::check_pair,
                operations: crate::keyfile::seeded::kem_operations!(stringify!($set)),
            }
        }
    };
}

parameter_set! { Sntrup653, sntrup653 }
parameter_set! { Sntrup761, sntrup761 }
parameter_set! { Sntrup857, sntrup857 }
parameter_set! { Sntrup953, sntrup953 }
parameter_set! { Sntrup1013, sntrup1013 }
parameter_set! { Sntrup1277, sntrup1277 }
parameter_set! { Ntrulpr653, ntrulpr653 }
parameter_set! { Ntrulpr761, ntrulpr761 }
parameter_set! { Ntrulpr857, ntrulpr857 }
parameter_set! { Ntrulpr953, ntrulpr953 }
parameter_set! { Ntrulpr1013, ntrulpr1013 }
parameter_set! { Ntrulpr1277, ntrulpr1277 }
