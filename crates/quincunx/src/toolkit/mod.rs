//! What researchers build schemes from. NTRU Prime shares `fixed_weight`, which needs no allocator.

#[cfg(feature = "ring")]
pub(crate) mod buffers;
#[cfg(feature = "ring")]
mod embedding;
#[cfg(feature = "ring")]
pub mod estimate;
#[cfg(any(feature = "ntru-prime", feature = "ring"))]
pub(crate) mod fixed_weight;
#[cfg(feature = "ring")]
pub mod matrix;
#[cfg(all(feature = "ring", feature = "rayon"))]
mod pool;
#[cfg(feature = "ring")]
pub mod ring;
#[cfg(feature = "ring")]
pub mod sample;
#[cfg(feature = "trapdoor")]
pub mod trapdoor;
#[cfg(feature = "ring")]
pub(crate) mod workers;
