//! The integration tests that an emulator runs, as a part of the unit tests, so that a cross build
//! compiles the library once. `cargo xtask test arm` sets the `cfg` that includes this file, and
//! fails if a module is missing from it. The modules reach their neighbours through `super`.
#![allow(dead_code)] // some helpers serve only the modules that are left out

#[path = "../backend.rs"]
mod backend;
#[path = "../common/mod.rs"]
mod common;
#[path = "../float_mode.rs"]
mod float_mode;
#[path = "../vector_lengths.rs"]
mod vector_lengths;

#[path = "../falcon"]
mod falcon {
    #[macro_use]
    mod sizes;
    mod pinned;
    mod vectors;
}

#[path = "../gpv_ibe"]
mod gpv_ibe {
    mod model;
    mod pinned;
}

#[path = "../hybrid"]
mod hybrid {
    mod vectors;
}

#[path = "../keyfile"]
mod keyfile {
    mod support;
    mod vectors;
}

#[path = "../ml_dsa"]
mod ml_dsa {
    use super::common;
    mod acvp;
    mod sets;
    mod signed;
}

#[path = "../ml_kem"]
mod ml_kem {
    use super::common;
    mod acvp;
    mod sets;
}

#[path = "../newhope"]
mod newhope {
    mod vectors;
}

#[path = "../ntru_prime"]
mod ntru_prime {
    mod sets;
    mod vectors;
}

#[path = "../ring"]
mod ring {
    mod products;
    mod support;
}

#[path = "../sample"]
mod sample {
    mod generator;
    mod model;
    mod pinned;
    mod support;
    mod values;
}

#[path = "../trapdoor"]
mod trapdoor {
    mod modules;
    mod pinned;
    mod support;
}
