//! X-Wing's key generation, encapsulation and decapsulation.

#![no_std]
#![no_main]

use quincunx::x_wing::XWing;
use quincunx_firmware::{exit, files, kem};

#[cortex_m_rt::entry]
fn main() -> ! {
    kem::run::<XWing>(&files::read_array(c"seed"), &files::read_array(c"coins"));
    exit()
}
