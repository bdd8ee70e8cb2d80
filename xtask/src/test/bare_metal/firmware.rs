//! Links the programs of `firmware/`, runs published vectors through them on an emulated Cortex-M4,
//! and prints the figures of `docs/firmware.md`.

use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use object::LittleEndian as LE;
use object::elf::{FileHeader32, PT_LOAD};
use object::read::elf::{FileHeader, ProgramHeader};
use testdata::Case;

use crate::test::{Session, session};
use crate::{arm, paths, shell, tools};

const TARGET: &str = "thumbv7em-none-eabihf";
const QEMU: &str = "qemu-system-arm";

/// The files that a program reads, and those that it must write.
struct Run {
    inputs: Vec<(&'static str, Vec<u8>)>,
    outputs: Vec<(&'static str, Vec<u8>)>,
}

struct Program {
    name: &'static str,
    runs: fn() -> Result<Vec<Run>>,
    /// The most flash and stack that it may take, in KiB. They leave room for other compilers.
    limits: [usize; 2],
}

const PROGRAMS: [Program; 4] = [
    Program {
        name: "verify",
        runs: ml_dsa_runs,
        limits: [42, 33],
    },
    Program {
        name: "verify_expanded",
        runs: ml_dsa_runs,
        limits: [48, 190],
    },
    Program {
        name: "ml_kem_768",
        runs: ml_kem_runs,
        limits: [40, 33],
    },
    Program {
        name: "x_wing",
        runs: x_wing_runs,
        limits: [88, 45],
    },
];

pub fn test(session: &mut Session) -> Result<()> {
    let cargo = |arguments: &str| {
        arm::cargo_for(TARGET, arguments).map(|mut cargo| {
            cargo.current_dir(paths::root().join("firmware"));
            cargo.env("CARGO_TARGET_DIR", target_folder());
            cargo
        })
    };
    let build = cargo("build --quiet --locked --release");
    let Some(mut build) = session.need("the firmware", build)? else {
        return Ok(());
    };
    shell::run(&mut build)?;
    // `cargo xtask lint` builds for the host, where these programs cannot be built.
    shell::run(&mut cargo("fmt --check")?)?;
    shell::run(&mut cargo("clippy --quiet --release -- -D warnings")?)?;
    let packages = shell::capture(&mut cargo("tree --edges normal --prefix none")?)?;
    ensure!(
        !packages.lines().any(|line| line.starts_with("sha2 ")),
        "the firmware depends on sha2; expected `ml-dsa-pure` to do without it"
    );

    let set_up = session::vectors_are_present()
        .and_then(|()| tools::ensure_program(QEMU, "qemu-system-arm"));
    match session.need("the firmware's known answers", set_up)? {
        Some(()) => PROGRAMS.iter().try_for_each(Program::check),
        None => Ok(()),
    }
}

impl Program {
    fn check(&self) -> Result<()> {
        let (name, mut stacks) = (self.name, BTreeMap::new());
        for (index, run) in (self.runs)()?.iter().enumerate() {
            let printed = emulate(name, run).with_context(|| format!("{name}, case {index}"))?;
            for line in printed.lines() {
                let (operation, bytes) = line.split_once(": ").context("expected `NAME: BYTES`")?;
                let deepest: &mut usize = stacks.entry(operation.to_owned()).or_default();
                *deepest = bytes.parse::<usize>()?.max(*deepest);
            }
        }
        let flash = flash(name)? - flash("baseline")?;
        eprintln!("{name}: {flash} bytes of flash; bytes of stack: {stacks:?}");
        let stack = stacks
            .into_values()
            .max()
            .context("no stack was measured")?;
        let [most_flash, most_stack] = self.limits;
        ensure!(
            flash <= most_flash << 10 && stack <= most_stack << 10,
            "{name} has grown; expected at most {most_flash} KiB of flash and {most_stack} KiB of stack"
        );
        Ok(())
    }
}

fn target_folder() -> PathBuf {
    paths::root().join("target/firmware")
}

fn elf(program: &str) -> PathBuf {
    target_folder().join(TARGET).join("release").join(program)
}

/// The bytes that are loaded: vectors, code, constants and the statics' first values.
fn flash(program: &str) -> Result<usize> {
    let file = &fs::read(elf(program))?[..];
    let segments = FileHeader32::<LE>::parse(file)?.program_headers(LE, file)?;
    let loaded = segments.iter().filter(|part| part.p_type(LE) == PT_LOAD);
    Ok(loaded.map(|part| part.p_filesz(LE) as usize).sum())
}

/// Checks the program's outputs, and returns what it printed.
fn emulate(program: &str, run: &Run) -> Result<String> {
    let folder = tempfile::tempdir()?;
    for (name, bytes) in &run.inputs {
        fs::write(folder.path().join(name), bytes)?;
    }
    // After a fault the program spins.
    let mut qemu = shell::command(&format!(
        "timeout 60 {QEMU} -machine mps2-an386 -display none -serial none -monitor none \
         -semihosting -kernel"
    ));
    let printed = shell::capture(qemu.arg(elf(program)).current_dir(&folder))?;
    for (name, expected) in &run.outputs {
        let written = fs::read(folder.path().join(name))?;
        ensure!(written == *expected, "`{name}` is not the published one");
    }
    Ok(printed)
}

/// The `count` cases of `set` in an ACVP file that are `wanted`.
fn acvp(file: &str, set: &str, count: usize, wanted: fn(&Case) -> bool) -> Result<Vec<Case>> {
    let mut cases = testdata::acvp(file).with_context(|| format!("{file} is missing"))?;
    cases.retain(|case| case.text("parameterSet") == set && wanted(case));
    let found = cases.len();
    ensure!(found == count, "{file} has {found} cases; expected {count}");
    Ok(cases)
}

fn ml_dsa_runs() -> Result<Vec<Run>> {
    let is_pure = |case: &Case| case.has("preHash") && case.text("preHash") == "pure";
    let cases = acvp("ml-dsa/acvp-sigVer.json", "ML-DSA-65", 15, is_pure)?;
    let run = |case: &Case| Run {
        inputs: vec![
            ("key", case.bytes("pk")),
            ("image", case.bytes("message")),
            ("context", case.bytes("context")),
            ("signature", case.bytes("signature")),
        ],
        outputs: vec![("is-valid", vec![case.flag("testPassed").into()])],
    };
    Ok(cases.iter().map(run).collect())
}

fn ml_kem_runs() -> Result<Vec<Run>> {
    let keys = acvp("ml-kem/acvp-keyGen.json", "ML-KEM-768", 25, |_| true)?;
    let sends = |case: &Case| case.text("function") == "encapsulation";
    let exchanges = acvp("ml-kem/acvp-encapDecap.json", "ML-KEM-768", 25, sends)?;
    let run = |(key, exchange): (&Case, &Case)| {
        let seed = [key.bytes("d"), key.bytes("z")].concat();
        let exchange = ["ek", "dk", "m", "c", "k"].map(|name| exchange.bytes(name));
        kem_run([seed, key.bytes("ek"), key.bytes("dk")], exchange)
    };
    Ok(keys.iter().zip(&exchanges).map(run).collect())
}

fn x_wing_runs() -> Result<Vec<Run>> {
    let file =
        testdata::json("x-wing/test-vectors.json").context("X-Wing's vectors are missing")?;
    let cases: [BTreeMap<String, String>; 3] = serde_json::from_value(file)?;
    let run = |case: &BTreeMap<String, String>| {
        let bytes = |name: &str| hex::decode(&case[name]).expect("a field in hex");
        let exchange = ["pk", "sk", "eseed", "ct", "ss"].map(bytes);
        kem_run(["seed", "pk", "sk"].map(bytes), exchange)
    };
    Ok(cases.iter().map(run).collect())
}

fn kem_run(
    [seed, generated_ek, generated_dk]: [Vec<u8>; 3],
    [ek, dk, coins, ciphertext, secret]: [Vec<u8>; 5],
) -> Run {
    Run {
        inputs: vec![("seed", seed), ("coins", coins), ("ek", ek), ("dk", dk)],
        outputs: vec![
            ("generated-ek", generated_ek),
            ("generated-dk", generated_dk),
            ("ciphertext", ciphertext),
            ("sent", secret.clone()),
            ("received", secret),
        ],
    }
}
