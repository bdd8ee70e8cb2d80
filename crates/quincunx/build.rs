//! Names three conditions on the target, which the kernels test in many places.

use std::env;

fn main() {
    let target = |key: &str| env::var(format!("CARGO_CFG_TARGET_{key}")).unwrap_or_default();
    let has = |feature: &str| target("FEATURE").split(',').any(|name| name == feature);
    // A target for kernels or firmware may have no vector registers at all.
    let has_sse = target("ARCH") == "x86_64" && has("sse2");
    let has_neon = target("ARCH") == "aarch64" && target("ENDIAN") == "little" && has("neon");

    println!("cargo::rerun-if-changed=build.rs");
    for (name, holds) in [
        ("has_sse", has_sse),
        ("has_neon", has_neon),
        ("has_vectors", has_sse || has_neon),
    ] {
        println!("cargo::rustc-check-cfg=cfg({name})");
        if holds {
            println!("cargo::rustc-cfg={name}");
        }
    }
}
