//! Sorting networks: which keys are compared depends on their number alone.

#[cfg(has_vectors)]
mod columns;
#[cfg(has_vectors)]
mod networks;
mod portable;
#[cfg(test)]
mod tests;
#[cfg(has_vectors)]
mod vector;

/// The stack that a sort may use, and leave keys in.
pub const STACK: usize = 12 << 10;

family! {
    /// Sorts any number of keys into ascending order.
    fn sort32(keys: &mut [u32]);

    /// The same for 64 bits. They are signed because AVX2 compares no others.
    fn sort64(keys: &mut [i64]);
}
