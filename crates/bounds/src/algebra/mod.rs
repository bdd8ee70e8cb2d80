//! Exact arithmetic on unknown integers.
//!
//! An unknown is a polynomial in *atoms*: inputs, and names for sums, quotients and comparisons.
//! Each atom has an interval. Nothing is rounded or dropped, so a polynomial gives both a range and
//! a residue. A range can be too wide and a residue unrecognised, but neither can be wrong.

mod atoms;
mod interval;
mod polynomial;
mod ranges;
mod residues;
mod steps;
mod tests;
mod unknown;

pub use polynomial::Polynomial;
pub use residues::Residues;
pub use unknown::Unknown;
