//! What the static library prints in place of a backtrace.
//!
//! To print one, the standard library carries a reader of debug information, which is larger than
//! ML-DSA. `cargo xtask install-c` finds this function by its name, and links it in that one's place.

use std::fmt;

/// It has the signature of `Display::fmt`.
fn omit_backtrace(_: &(), f: &mut fmt::Formatter<'_>) -> fmt::Result {
    f.write_str("note: only the shared libquincunx prints a backtrace\n")
}

#[used]
static KEEP: fn(&(), &mut fmt::Formatter<'_>) -> fmt::Result = omit_backtrace;
