//! Conformance data and seeded inputs for the tests.
//!
//! | Variable | Effect |
//! |---|---|
//! | `QUINCUNX_VECTORS` | The data's directory; by default `../shared/vectors`, beside the checkout. |
//! | `QUINCUNX_STRICT=1`, `CI` | A test that lacks its data or its tool fails instead of being skipped. |
//! | `QUINCUNX_TEST_SAMPLE=1` | Slow loops shrink, for emulators. |
//! | `QUINCUNX_TEST_FULL=1` | The longest tests run too. |

mod acvp;
mod drbg;
mod files;
mod random;
mod rsp;
mod settings;

pub use acvp::{Case, acvp};
pub use drbg::Drbg;
pub use files::{json, path, read};
pub use random::Random;
pub use rsp::{RspCase, rsp};
pub use settings::{Effort, effort, note, skip};
