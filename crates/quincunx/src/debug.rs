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

/// Prints a public key's scheme, and the start of its `to_bytes`, which tells two keys apart.
macro_rules! debug_public_key {
    ($name:ident, $scheme:expr) => {
        impl core::fmt::Debug for $name {
            fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
                let start = u64::from_be_bytes(*self.to_bytes().first_chunk().expect("a key"));
                write!(f, "{}({}, {start:016x}..)", stringify!($name), $scheme)
            }
        }
    };
}
