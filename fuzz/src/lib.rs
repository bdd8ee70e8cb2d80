//! What the fuzz targets share: valid samples, edits to them, and the properties of key files.

pub mod encrypted;
pub mod properties;
pub mod samples;

/// The first byte of `data` picks one of `samples`, and the rest edits it, four bytes an edit.
/// If it picks none, the rest is the input itself.
pub fn input(data: &[u8], samples: &[Vec<u8>]) -> Vec<u8> {
    let Some((&choice, rest)) = data.split_first() else {
        return Vec::new();
    };
    let Some(mut bytes) = samples
        .get(usize::from(choice) % (samples.len() + 1))
        .cloned()
    else {
        return rest.to_vec();
    };
    for &[operation, high, low, value] in rest.as_chunks().0 {
        let Some(at) = usize::from(u16::from_be_bytes([high, low])).checked_rem(bytes.len()) else {
            break;
        };
        match operation % 8 {
            0 => bytes.insert(at, value),
            1 => drop(bytes.remove(at)),
            2 => bytes.truncate(at),
            _ => bytes[at] = value,
        }
    }
    bytes
}
