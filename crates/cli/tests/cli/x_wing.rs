//! X-Wing.

use crate::support::*;

#[test]
fn a_fresh_key_exchanges_a_secret_and_has_one_form() {
    let dir = Scratch::new();
    dir.run("keygen X-Wing -o key");
    dir.run("pubkey key -o pub");
    dir.run("encap key -c ct -o ss");
    let sent = dir.text("encap pub -c ct --force");
    assert_eq!((sent.len(), &dir.text("decap key ct")), (65, &sent));
    assert!(dir.text("inspect key").contains("x-wing"));
    assert_eq!(dir.run("convert key --to seed"), dir.read("key"));
    dir.refuses("convert key --to expanded", "expected seed or raw");
    dir.refuses("decap key ss", "1120");
}

#[test]
fn the_drafts_vectors_pass_through_raw_keys() {
    let Some(file) = testdata::json("x-wing/test-vectors.json") else {
        return;
    };
    let cases = file.as_array().unwrap();
    assert_eq!(cases.len(), 3);
    let dir = Scratch::new();
    for case in cases {
        let text = |name: &str| case[name].as_str().unwrap();
        for name in ["sk", "ct"] {
            dir.write(name, hex::decode(text(name)).unwrap());
        }
        assert_eq!(dir.text("decap --alg x-wing sk ct").trim(), text("ss"));
        dir.run(&format!(
            "keygen x-wing --seed {} -o key --force",
            text("seed")
        ));
        dir.run("pubkey key -o pub --force");
        assert_eq!(hex(&dir.run("convert key --to raw")), text("sk"));
        assert_eq!(hex(&dir.run("convert pub --to raw")), text("pk"));
    }
}
