//! X-Wing's row of the algorithm table.

use crate::x_wing as set;

super::seeded::seeded_scheme! {
    XWing, "x-wing", Some(der::oid::ObjectIdentifier::new_unwrap("1.3.6.1.4.1.62253.25722")),
    private: DecapsulationKey of DECAPSULATION_KEY_LEN bytes,
    public: EncapsulationKey of ENCAPSULATION_KEY_LEN bytes from encapsulation_key,
    stored_seed: |key| key.seed().map(|seed| &seed[..]),
    check_loaded: |_| Ok(()), // every seed is a key
    operations: super::seeded::kem_operations!("x-wing"),
}
