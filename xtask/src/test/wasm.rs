//! The library as WebAssembly.

use std::process::Command;

use anyhow::Result;

use super::artifacts::{self, AS_JSON};
use super::{Session, Thoroughness, session};
use crate::{arm, paths, shell, tools};

const TARGET: &str = "wasm32-unknown-unknown";

pub fn test(session: &mut Session) -> Result<()> {
    let cargo = |arguments: &str| arm::cargo_for(TARGET, arguments);
    let set_up = session::vectors_are_present()
        .and_then(|()| cargo("").map(drop))
        .and_then(|()| tools::ensure_program("node", "nodejs"));
    if session.need("the WebAssembly tests", set_up)?.is_none() {
        return Ok(());
    }
    if session.thoroughness == Thoroughness::Full {
        let features = "--no-default-features --features std,all-schemes,keyfile";
        shell::run(&mut cargo(&format!("check --package quincunx {features}"))?)?;
    }
    let profile = match session.thoroughness {
        Thoroughness::Quick => "--config profile.dev.package.quincunx.opt-level=1",
        Thoroughness::Full => "--release",
    };
    let build = format!("build --package quincunx-wasm-test {profile} {AS_JSON}");
    let messages = artifacts::messages(&mut cargo(&build)?)?;
    let module = artifacts::file(&messages, "quincunx_wasm_test", "wasm")?;
    let script = paths::root().join("crates/wasm-test/known_answers.mjs");
    shell::run(Command::new("node").args([script, module, paths::vectors()]))
}
