//! The few cases of a large file that an emulator gets.

use std::collections::HashMap;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

use flate2::Compression;
use flate2::write::GzEncoder;
use serde_json::Value;

use crate::files::decompressed;

const STRIDE: usize = 16;
/// The field that marks a file as thinned already.
const MARK: &str = "quincunxSample";

/// Keeps every sixteenth case of each verdict in each group, starting with the first.
pub(crate) fn thin(file: &mut Value) {
    if file[MARK] == true {
        return;
    }
    file[MARK] = true.into();
    for group in file["testGroups"].as_array_mut().into_iter().flatten() {
        let mut seen = HashMap::new();
        if let Some(tests) = group["tests"].as_array_mut() {
            tests.retain(|test| {
                let count = seen.entry(test["testPassed"].as_bool()).or_insert(0);
                *count += 1;
                *count % STRIDE == 1
            });
        }
    }
}

/// Where the second case of an `.rsp` file starts.
fn end_of_first_case(text: &[u8]) -> usize {
    let mut starts = (0..text.len()).filter(|&i| text[i..].starts_with(b"count ="));
    starts.nth(1).unwrap_or(text.len())
}

/// Copies the data in `from` to `to`, in a form that is quick to read at [`crate::Effort::Sample`]:
/// ACVP files are thinned, Falcon's known answers keep their first case, and `.gz` files are stored
/// without compression.
pub fn write_sample(from: &Path, to: &Path) -> io::Result<()> {
    if from.is_dir() {
        fs::create_dir_all(to)?;
        return fs::read_dir(from)?.try_for_each(|entry| {
            let name = entry?.file_name();
            write_sample(&from.join(&name), &to.join(&name))
        });
    }
    let name = from.file_name().unwrap_or_default().to_string_lossy();
    let mut bytes = decompressed(from)?;
    if name.starts_with("acvp-") {
        let mut file = serde_json::from_slice(&bytes)?;
        thin(&mut file);
        bytes = serde_json::to_vec(&file)?;
    } else if name.starts_with("falcon") && name.contains(".rsp") {
        bytes.truncate(end_of_first_case(&bytes));
    }
    if name.ends_with(".gz") {
        let mut stored = GzEncoder::new(File::create(to)?, Compression::none());
        stored.write_all(&bytes)?;
        stored.try_finish()
    } else {
        fs::write(to, bytes)
    }
}

#[test]
fn each_verdict_keeps_a_case_and_thinning_twice_changes_nothing() {
    let case = |id: u8| serde_json::json!({ "tcId": id, "testPassed": id == 3 });
    let tests: Vec<_> = (0..20).map(case).collect();
    let mut file = serde_json::json!({ "testGroups": [{ "tests": tests }] });
    for _ in 0..2 {
        thin(&mut file);
        let kept = &file["testGroups"][0]["tests"];
        assert_eq!(*kept, Value::from([0, 3, 17].map(case).to_vec()));
    }
}

#[test]
fn an_rsp_file_is_cut_before_its_second_case() {
    let first = "# Falcon\n\ncount = 0\nmsg = 00\n\n";
    for rest in ["", "count = 1\nmsg = 01\n\ncount = 2\n"] {
        let text = [first, rest].concat();
        assert_eq!(end_of_first_case(text.as_bytes()), first.len());
    }
}
