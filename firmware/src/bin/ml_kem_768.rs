//! ML-KEM-768's key generation, encapsulation and decapsulation.

#![no_std]
#![no_main]

use quincunx::ml_kem_768::MlKem768;
use quincunx_firmware::{exit, files, kem};

#[cortex_m_rt::entry]
fn main() -> ! {
    kem::run::<MlKem768>(&files::read_array(c"seed"), &files::read_array(c"coins"));
    exit()
}
