//! Conformance data and seeded inputs for the tests.
//!
//! | Variable | Effect |
//! |---|---|
//! | `QUINCUNX_VECTORS` | The data's directory; by default `../shared/vectors`, beside the checkout. |
//! | `QUINCUNX_STRICT=1`, `CI` | A test that lacks its data or its tool fails instead of being skipped. |
//! | `QUINCUNX_TEST_SAMPLE=1` | Slow loops and ACVP files shrink, for emulators. |
//! | `QUINCUNX_TEST_FULL=1` | The longest tests run too. |

mod acvp;
mod drbg;
mod falcon;
mod files;
mod random;
mod rsp;
mod sample;
mod settings;

pub use acvp::{Case, acvp, acvp_at_effort};
pub use drbg::Drbg;
pub use falcon::{FalconCase, falcon};
pub use files::{json, path, read};
pub use random::Random;
pub use rsp::{RspCase, rsp};
pub use sample::write_sample;
pub use settings::{Effort, effort, note, skip};
