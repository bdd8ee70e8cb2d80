//! Names two conditions on the target, which the kernels test in many places.

use std::env;

fn main() {
    let target = |key: &str| env::var(format!("CARGO_CFG_TARGET_{key}")).unwrap_or_default();
    let has_neon = target("ARCH") == "aarch64"
        && target("ENDIAN") == "little"
        && target("FEATURE").split(',').any(|name| name == "neon");
    let has_vectors = has_neon || target("ARCH") == "x86_64";

    println!("cargo::rerun-if-changed=build.rs");
    for (name, holds) in [("has_neon", has_neon), ("has_vectors", has_vectors)] {
        println!("cargo::rustc-check-cfg=cfg({name})");
        if holds {
            println!("cargo::rustc-cfg={name}");
        }
    }
}
