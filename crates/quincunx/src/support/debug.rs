//! `Debug` for the types whose contents are secret.

/// Prints each type's name, and nothing that it holds.
macro_rules! debug_by_name {
    ($($name:ident),*) => {$(
        impl core::fmt::Debug for $name {
            fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
                f.debug_struct(stringify!($name)).finish_non_exhaustive()
            }
        }
    )*};
}
