//! Streamlined NTRU Prime and NTRU LPRime (round 3). Names are the spec's.
//!
//! `streamlined` and `lprime` are the two cores, `kem` is the layer that makes either a KEM, and
//! `scheme` fits that to the library's trait.

mod coins;
mod kem;
mod lprime;
mod parameters;
mod scheme;
#[rustfmt::skip] // one table to a line
mod sets;
mod streamlined;

pub use scheme::{Scheme, encapsulate_as_specified, generate_as_specified};

use parameters::{Parameters, Table};

pub trait Set: super::Listed {
    type Core: kem::Core;
    const TABLE: Table;
    const PARAMETERS: &'static Parameters = {
        assert!(Self::TABLE.p.div_ceil(256) == <Self::Core as kem::Core>::BLOCKS);
        &Parameters::new(Self::TABLE)
    };
}
