//! Finds and reads the data files. Each function skips the calling test if its file is missing.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use flate2::read::GzDecoder;

/// Where a file or directory of the data is. The `.gz` of a compressed file may be left off.
pub fn path(relative: &str) -> Option<PathBuf> {
    let root = std::env::var_os("QUINCUNX_VECTORS").map_or_else(
        || Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared/vectors"),
        PathBuf::from,
    );
    let found = [root.join(relative), root.join(format!("{relative}.gz"))]
        .into_iter()
        .find(|candidate| candidate.exists());
    if found.is_none() {
        let root = root.display();
        crate::skip(format!(
            "{relative} is not in {root} (set QUINCUNX_VECTORS)"
        ));
    }
    found
}

/// A file's bytes, decompressed.
pub fn read(relative: &str) -> Option<Vec<u8>> {
    let path = path(relative)?;
    let bytes = decompressed(&path);
    Some(bytes.unwrap_or_else(|error| panic!("cannot read {}: {error}", path.display())))
}

pub(crate) fn decompressed(path: &Path) -> io::Result<Vec<u8>> {
    let (mut file, mut bytes) = (File::open(path)?, Vec::new());
    match path.extension() {
        Some(extension) if extension == "gz" => GzDecoder::new(file).read_to_end(&mut bytes),
        _ => file.read_to_end(&mut bytes),
    }?;
    Ok(bytes)
}

/// A JSON file's value.
pub fn json(relative: &str) -> Option<serde_json::Value> {
    let parsed = serde_json::from_slice(&read(relative)?);
    Some(parsed.unwrap_or_else(|error| panic!("{relative} is not JSON: {error}")))
}
