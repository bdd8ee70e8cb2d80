//! Files in the emulator's working folder, through semihosting.

use core::ffi::CStr;

use semihosting::fs::{self, File};
use semihosting::io::Read;

/// The file `name`, which must fit in `buffer`.
#[inline(never)]
pub fn read<'a>(name: &CStr, buffer: &'a mut [u8]) -> &'a [u8] {
    let mut len = 0;
    read_in_pieces(name, &mut |piece| {
        buffer[len..][..piece.len()].copy_from_slice(piece);
        len += piece.len();
    });
    &buffer[..len]
}

/// Hands over the file `name` a page at a time, as a driver of external flash would.
#[inline(never)]
pub fn read_in_pieces(name: &CStr, take: &mut dyn FnMut(&[u8])) {
    let mut file = File::open(name).expect("an input file");
    let mut page = [0; 256];
    while let len @ 1.. = file.read(&mut page).expect("a readable file") {
        take(&page[..len]);
    }
}

#[inline(never)]
pub fn write(name: &CStr, bytes: &[u8]) {
    fs::write(name, bytes).expect("a writable folder");
}

/// The file `name`, which must have `N` bytes.
pub fn read_array<const N: usize>(name: &CStr) -> [u8; N] {
    let mut array = [0; N];
    assert!(read(name, &mut array).len() == N, "an input is too short");
    array
}
