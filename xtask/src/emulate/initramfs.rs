//! The guest's file system: the host's files at the same paths, and a script that runs the jobs.

use std::collections::BTreeSet;
use std::ffi::OsStr;
use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::{self, Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};

use crate::{paths, shell};

/// Precedes each command's exit code on the guest's console.
pub const EXIT_MARKER: &str = "quincunx-exit-code ";

/// Builds the file tree in `tree`, and returns it as a cpio archive.
pub fn build(tree: &Path, busybox: &Path, commands: &[Command]) -> Result<Vec<u8>> {
    for folder in ["dev", "proc", "sys", "tmp"] {
        fs::create_dir_all(tree.join(folder))?;
    }
    fs::copy(busybox, tree.join("busybox"))?;
    copy_into(tree, &paths::root().join("crates"))?;
    for folder in BTreeSet::from_iter(commands.iter().map(vectors_of)) {
        if folder.is_absolute() && folder.exists() {
            copy_into(tree, &folder)?;
        }
    }

    let mut script = include_str!("init.sh").to_owned();
    for command in commands {
        script += &add_command(tree, command)?;
    }
    script += "finish\n";
    fs::write(tree.join("init"), script)?;
    fs::set_permissions(tree.join("init"), fs::Permissions::from_mode(0o755))?;

    let archive = Command::new(busybox)
        .args(["sh", "-c", r#""$0" find . | "$0" cpio -o -H newc"#])
        .arg(busybox)
        .current_dir(tree)
        .output()?;
    let complaint = String::from_utf8_lossy(&archive.stderr);
    ensure!(archive.status.success(), "cpio failed: {complaint}");
    Ok(archive.stdout)
}

fn vectors_of(command: &Command) -> PathBuf {
    let chosen = command
        .get_envs()
        .find(|(name, _)| *name == "QUINCUNX_VECTORS");
    chosen
        .and_then(|(_, folder)| folder)
        .map_or_else(paths::vectors, PathBuf::from)
}

/// Copies what `command` needs into `tree`, and returns its line of the script.
fn add_command(tree: &Path, command: &Command) -> Result<String> {
    let folder = path::absolute(command.get_current_dir().unwrap_or(Path::new(".")))?;
    fs::create_dir_all(inside(tree, &folder)?)?;
    let program = locate(command.get_program(), &folder)?;

    let named_files = command.get_args().map(|argument| folder.join(argument));
    for file in named_files.chain([program.clone()]) {
        if file.is_file() {
            for needed in shared_libraries(&file)?.iter().chain([&file]) {
                copy_into(tree, needed)?;
            }
        }
    }

    // Debug sections are most of a test program, and unpacking them would slow the boot. A script
    // has none, and `strip` leaves it as it is.
    Command::new("strip")
        .arg("--strip-debug")
        .arg(inside(tree, &program)?)
        .output()?;

    let mut words = vec![folder.display().to_string()];
    for (name, value) in command.get_envs() {
        words.extend(value.map(|value| format!("{}={}", name.display(), value.display())));
    }
    words.push(program.display().to_string());
    words.extend(command.get_args().map(|word| word.display().to_string()));
    let words: Vec<_> = words.iter().map(|word| quote(word)).collect();
    Ok(format!(
        "run_in {}\necho \"{EXIT_MARKER}$?\"\n",
        words.join(" ")
    ))
}

fn locate(program: &OsStr, folder: &Path) -> Result<PathBuf> {
    let name = program.to_string_lossy();
    let found = if name.contains('/') {
        Some(folder.join(program)).filter(|path| path.is_file())
    } else {
        shell::which(&name)
    };
    found.with_context(|| format!("there is no program `{name}`"))
}

/// Empty for a static program, and for a file that is no program.
fn shared_libraries(file: &Path) -> Result<Vec<PathBuf>> {
    let listing = Command::new("ldd").arg(file).output()?.stdout;
    Ok(String::from_utf8_lossy(&listing)
        .lines()
        .filter_map(|line| Some(line[line.find('/')?..].rsplit_once(" (")?.0.into()))
        .collect())
}

fn copy_into(tree: &Path, source: &Path) -> Result<()> {
    let target = inside(tree, source)?;
    if source.is_dir() {
        fs::create_dir_all(target)?;
        for entry in fs::read_dir(source)? {
            copy_into(tree, &entry?.path())?;
        }
    } else if !target.exists() {
        fs::create_dir_all(target.parent().unwrap_or(tree))?;
        fs::copy(source, target).with_context(|| format!("cannot copy {}", source.display()))?;
    }
    Ok(())
}

/// The place in `tree` of the absolute host `path`. As at a real root, `..` stops at `tree`.
fn inside(tree: &Path, path: &Path) -> Result<PathBuf> {
    let mut place = tree.to_owned();
    for component in path.components() {
        match component {
            path::Component::Normal(name) => place.push(name),
            path::Component::ParentDir if place != tree => {
                fs::create_dir_all(&place)?;
                place.pop();
            }
            _ => {}
        }
    }
    Ok(place)
}

fn quote(word: &str) -> String {
    format!("'{}'", word.replace('\'', r"'\''"))
}
