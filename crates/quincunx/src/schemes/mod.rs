//! The schemes, the two traits that they share, and the list of their parameter sets.

#[macro_use]
pub mod kem;
#[macro_use]
pub mod signature;

mod algorithm;
pub(crate) mod arrays;
#[cfg(feature = "falcon")]
pub mod falcon;
#[cfg(feature = "gpv")]
mod gpv;
#[cfg(feature = "hybrid")]
pub(crate) mod hybrid;
#[cfg(feature = "ibe")]
pub mod ibe;
pub mod list;
#[cfg(feature = "ml-dsa-pure")]
pub mod ml_dsa;
#[cfg(feature = "ml-kem")]
mod ml_kem;
#[cfg(feature = "newhope")]
pub mod newhope;
#[cfg(feature = "ntru-prime")]
mod ntru_prime;
#[cfg(any(feature = "gpv", feature = "ibe"))]
mod trapdoor_set;

pub use algorithm::Visitor;
pub(crate) use algorithm::{Listed, Listing, Part, Storage};
pub(crate) use arrays::Blank;
pub use arrays::ByteArray;

/// What every key must be, so that generic code can share it among threads.
pub trait Shareable:
    Send + Sync + Unpin + core::panic::UnwindSafe + core::panic::RefUnwindSafe + 'static
{
}

impl<T: Send + Sync + Unpin + core::panic::UnwindSafe + core::panic::RefUnwindSafe + 'static>
    Shareable for T
{
}

/// Prints a public key's algorithm, and the start of its bytes, which tells two keys apart.
pub(crate) fn debug_public_key(
    f: &mut core::fmt::Formatter<'_>,
    name: &str,
    algorithm: crate::Algorithm,
    bytes: &[u8],
) -> core::fmt::Result {
    let start = u64::from_be_bytes(*bytes.first_chunk().expect("a key"));
    write!(f, "{name}({algorithm}, {start:016x}..)")
}
