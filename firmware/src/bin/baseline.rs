//! Start-up, files and reports with no cryptography. The others' flash is counted beyond this one's.

#![no_std]
#![no_main]

use quincunx_firmware::{exit, files, measured};

#[cortex_m_rt::entry]
fn main() -> ! {
    let input = measured("read", || files::read_array::<32>(c"input"));
    files::write(c"output", &input);
    exit()
}
