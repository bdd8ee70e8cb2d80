//! SHA-3 and SHAKE (FIPS 202): a [`Sponge`] for one hash, and a [`Schedule`] for many at once.
//!
//! Nothing here wipes itself. Hash secrets inside a `wipe::scope`.

mod function;
mod job;
mod schedule;
#[cfg(feature = "ntru-prime")]
pub mod sha512;
mod sponge;
#[cfg(any(feature = "newhope", feature = "ntru-prime", feature = "ring"))]
pub mod stream;
#[cfg(test)]
mod tests;

pub use function::Function;
pub use job::Job;
pub use schedule::Schedule;
pub use sponge::Sponge;

#[cfg(test)]
std::thread_local! {
    /// The Keccak steps that this thread has taken, for tests of the schemes' schedules.
    pub static STEPS: core::cell::Cell<usize> = const { core::cell::Cell::new(0) };
}
