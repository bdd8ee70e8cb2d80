//! The X-Wing keys that files are encrypted to, and the errors of doing so.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use quincunx::keyfile::{Key, PrivateKey, PublicKey};
use quincunx::{Algorithm, Error};

use super::key_input::{KeyInput, Parse};
use crate::files::{Files, check_one_stdin, input_name, write_failure};

const WAY_ON: &str = "files are encrypted to x-wing keys, which `quincunx keygen x-wing` makes";

/// The keys that `read` finds under each of `names`, and the name of each key.
pub fn gather<'a, K>(
    names: &'a [PathBuf],
    message: &Path,
    mut read: impl FnMut(&Path) -> Result<Vec<K>>,
) -> Result<(Vec<K>, Vec<&'a PathBuf>)> {
    check_one_stdin(&Vec::from_iter(
        names.iter().map(PathBuf::as_path).chain([message]),
    ))?;
    let (mut keys, mut sources) = (Vec::new(), Vec::new());
    for name in names {
        keys.extend(read(name)?);
        check_count(keys.len())?;
        sources.resize(keys.len(), name);
    }
    Ok((keys, sources))
}

/// A recipient may be given as itself, or by a file that holds one or more.
pub fn recipients(input: &KeyInput, files: &mut Files, name: &Path) -> Result<Vec<PublicKey>> {
    let text = name.as_os_str().as_encoded_bytes();
    let keys = match text.starts_with(b"age1") && !name.exists() {
        true => Key::parse(text)
            .map(|key| vec![key.public_key().clone()])
            .map_err(|error| anyhow!(error).context("the recipient")),
        // To pass over one would lock its owner out.
        false => read_all(input, files, name, |_| true),
    };
    only_x_wing(keys, name, PublicKey::algorithm)
}

/// Whether the file is a public X-Wing key, as the second of `-r keys/*.pub` is.
pub fn is_recipient(path: &Path) -> bool {
    let is_small = path
        .metadata()
        .is_ok_and(|file| file.is_file() && file.len() < 16 << 10);
    let key = is_small.then(|| Key::parse(&Files::default().read(path).ok()?).ok());
    path != Path::new("-")
        && matches!(key.flatten(), Some(Key::Public(key)) if key.algorithm() == Algorithm::XWing)
}

pub fn identities(input: &KeyInput, files: &mut Files, name: &Path) -> Result<Vec<PrivateKey>> {
    let keys = read_all(input, files, name, |line| {
        line.starts_with(b"AGE-SECRET-KEY-PQ-")
    });
    only_x_wing(keys, name, PrivateKey::algorithm)
}

/// The file's key, or if it is a list of age's, those on the lines that are `wanted`.
fn read_all<K: Parse>(
    input: &KeyInput,
    files: &mut Files,
    path: &Path,
    wanted: fn(&[u8]) -> bool,
) -> Result<Vec<K>> {
    let file = files.read(path)?;
    let text = crate::text::without_mark(&file).unwrap_or_default();
    let lines = text.split(|&byte| byte == b'\n').map(<[u8]>::trim_ascii);
    let has = |start: &[u8]| lines.clone().any(|line| line.starts_with(start));
    let (is_list, name) = (has(b"age1pq1") || has(b"AGE-"), input_name(path));
    ensure!(!has(b"ssh-"), "{name} holds a key of SSH; {WAY_ON}");
    ensure!(
        !(is_list && has(b"-----BEGIN")),
        "{name} holds both PEM and age's keys; expected a file for each kind"
    );
    let keys = Vec::from_iter(
        (1..)
            .zip(lines)
            .filter(|(_, line)| !line.is_empty() && !line.starts_with(b"#"))
            .filter(|(_, line)| is_list && wanted(line))
            .take(quincunx_age::MAX_RECIPIENTS + 1),
    );
    check_count(keys.len())?;
    let mut open =
        |key: &[u8], place: String| Ok(input.open_bytes(files, path, key).context(place)?.0);
    if keys.is_empty() {
        return Ok(vec![open(&file, name)?]);
    }
    (keys
        .iter()
        .map(|(number, key)| open(key, format!("{name}, line {number}"))))
    .collect()
}

fn check_count(count: usize) -> Result<()> {
    let most = quincunx_age::MAX_RECIPIENTS;
    ensure!(
        count <= most,
        "there are too many keys; expected at most {most}"
    );
    Ok(())
}

fn only_x_wing<K>(
    keys: Result<Vec<K>>,
    name: &Path,
    algorithm: fn(&K) -> Algorithm,
) -> Result<Vec<K>> {
    let keys = keys.map_err(|error| match error.downcast_ref() {
        // What it expected is more than will do here.
        Some(Error::KeyFile(cause)) if cause.is_other_algorithm() => {
            let found = cause.to_string();
            anyhow!(
                "{}: {}; {WAY_ON}",
                input_name(name),
                found.split("; ").next().unwrap_or_default()
            )
        }
        _ => error,
    })?;
    for found in keys.iter().map(algorithm) {
        ensure!(
            found == Algorithm::XWing,
            "{}: the key's algorithm is {found}; {WAY_ON}",
            input_name(name)
        );
    }
    Ok(keys)
}

/// Names what is at fault. `names` has each recipient's.
pub fn explain(
    error: quincunx_age::Error,
    [input, output]: [&Path; 2],
    names: &[&PathBuf],
) -> anyhow::Error {
    use quincunx_age::Error::*;
    let context = match error {
        Refused(_) => format!("cannot decrypt {}", input_name(input)),
        Read(_) => format!("cannot read {}", input_name(input)),
        Write(_) => write_failure(output),
        System(_) => "the system gave no randomness or no thread".into(),
        Recipient(i, _) => input_name(names[i]),
    };
    anyhow::Error::new(error).context(context)
}
