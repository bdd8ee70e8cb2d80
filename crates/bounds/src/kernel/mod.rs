//! The library's `kernel` module, from the build script's copies. Each family's `proof` is its child.

/// A module that holds a copy, after the items that it needs here.
macro_rules! shipped {
    ($(#[$attribute:meta])* $name:ident = $path:literal $({ $($item:item)* })?) => {
        $(#[$attribute])*
        #[allow(unused_imports, non_camel_case_types, clippy::all)]
        pub mod $name {
            $($($item)*)?
            include!(concat!(env!("OUT_DIR"), "/", $path));
        }
    };
}

#[macro_use]
#[allow(clippy::all)]
pub mod family {
    include!(concat!(env!("OUT_DIR"), "/family.rs"));
}

#[macro_use]
pub mod bits;

shipped!(
    #[allow(dead_code)]
    modular = "modular.rs"
);
shipped!(
    #[allow(dead_code)]
    montgomery16 = "montgomery16.rs"
);

pub mod q3329;
pub mod q8380417;
pub mod simd;
pub mod x25519;

/// These only hinder the optimiser.
pub mod ct {
    pub use std::convert::identity as opaque_word;
}

pub mod wipe {
    pub fn keep_writes(_: *mut u8) {}
}
