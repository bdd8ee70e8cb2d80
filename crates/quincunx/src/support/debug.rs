//! `Debug` for the types whose contents are secret.

/// Prints each type's name, and nothing that it holds.
macro_rules! debug_by_name {
    ($($name:ident $(<$($life:lifetime,)? $S:ident: $Bound:ident>)?),*) => {$(
        impl$(<$S: $Bound>)? core::fmt::Debug for $name$(<$($life,)? $S>)? {
            fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
                f.debug_struct(stringify!($name)).finish_non_exhaustive()
            }
        }
    )*};
}
