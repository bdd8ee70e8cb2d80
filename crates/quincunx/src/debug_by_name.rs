//! `Debug` for the types whose contents are secret, or too long to print.

/// Prints each type's name, and nothing that it holds.
macro_rules! debug_by_name {
    ($($name:ident $(<$lifetime:lifetime>)?),*) => {$(
        impl core::fmt::Debug for $name $(<$lifetime>)? {
            fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
                f.debug_struct(stringify!($name)).finish_non_exhaustive()
            }
        }
    )*};
}
