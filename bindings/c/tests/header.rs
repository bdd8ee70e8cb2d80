//! The committed header is what cbindgen makes of the source.

use std::path::Path;
use std::{env, fs};

#[test]
fn the_header_is_fresh() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR"));
    let bindings = cbindgen::Builder::new()
        .with_config(cbindgen::Config::from_file(folder.join("cbindgen.toml")).unwrap())
        .with_src(folder.join("src/lib.rs"))
        .generate()
        .unwrap();
    let mut fresh = Vec::new();
    bindings.write(&mut fresh);

    let header = folder.join("include/quincunx.h");
    if env::var_os("QUINCUNX_WRITE_HEADER").is_some() {
        fs::write(&header, &fresh).unwrap();
    }
    assert!(
        fs::read(header).unwrap() == fresh,
        "the header is stale; run `QUINCUNX_WRITE_HEADER=1 cargo test -p quincunx-c --test header`"
    );
}
