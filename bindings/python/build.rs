//! The linker's options for the module.

use std::env;

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    let target = |key: &str| env::var(format!("CARGO_CFG_TARGET_{key}")).unwrap_or_default();
    if target("OS") == "macos" {
        // Lets a plain `cargo build` link the module, as maturin's build does.
        println!("cargo::rustc-cdylib-link-arg=-Wl,-undefined,dynamic_lookup");
    }
    // See src/thread_exit.rs. 32-bit Arm has another kind of personality routine.
    println!("cargo::rustc-check-cfg=cfg(thread_exit_unwinds)");
    if target("OS") == "linux" && target("ENV") == "gnu" && target("ARCH") != "arm" {
        println!("cargo::rustc-cfg=thread_exit_unwinds");
        println!("cargo::rustc-cdylib-link-arg=-Wl,--wrap=rust_eh_personality");
    }
}
