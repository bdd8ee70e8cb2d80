//! `encrypt` and `decrypt`.

use std::io::Read;

use sha2::{Digest, Sha256};

use crate::support::*;

pub const CHUNK: usize = 64 << 10;
/// Around the ends of a line of armour, a chunk, and a thread's batch of chunks.
pub const LENGTHS: [usize; 11] = [
    0,
    1,
    48,
    CHUNK - 1,
    CHUNK,
    CHUNK + 1,
    2 * CHUNK,
    8 * CHUNK - 1,
    8 * CHUNK,
    8 * CHUNK + 1,
    72 * CHUNK,
];

impl Scratch {
    /// With an X-Wing `key`, its `pub`, and `plain` encrypted as `sealed`.
    pub fn with_encryption(len: usize) -> Self {
        let dir = Self::new();
        dir.write("plain", testdata::Random::new(1).bytes(len));
        dir.run("keygen x-wing -o key");
        dir.run("pubkey key -o pub");
        dir.run("encrypt -r pub plain -o sealed");
        dir
    }

    /// Checks for status 1 and no change to any file. Returns the message.
    #[track_caller]
    pub fn rejects(&self, args: &str) -> String {
        let (before, output) = (self.snapshot(), self.command(args).output().unwrap());
        let message = String::from_utf8(output.stderr).unwrap();
        assert_eq!(output.status.code(), Some(1), "{args}: {message}");
        assert!(before == self.snapshot(), "{args} changed a file");
        message
    }
}

#[test]
fn the_published_files_have_their_outcomes() {
    let Some(folder) = testdata::path("age") else {
        return;
    };
    let (dir, mut count) = (Scratch::new(), 0);
    for entry in folder.read_dir().unwrap() {
        let path = entry.unwrap().path();
        let file = std::fs::read(&path).unwrap();
        let end = file.windows(2).position(|pair| pair == b"\n\n").unwrap();
        let (fields, mut body) = (
            str::from_utf8(&file[..end]).unwrap(),
            file[end + 2..].to_vec(),
        );
        let field = |name: &str| {
            Vec::from_iter(
                fields
                    .lines()
                    .filter_map(|line| line.strip_prefix(name)?.strip_prefix(": ")),
            )
        };
        if field("compressed") == ["zlib"] {
            body.clear();
            flate2::read::ZlibDecoder::new(&file[end + 2..])
                .read_to_end(&mut body)
                .unwrap();
        }
        dir.write("key", field("identity").join("\n"));
        dir.write("file", body);
        println!("{path:?}");
        match field("expect")[0] {
            "success" => assert_eq!(
                [hex(&Sha256::digest(dir.run("decrypt -i key file")))],
                *field("payload")
            ),
            "no match" => assert!(
                dir.rejects("decrypt -i key file -o out")
                    .contains("not for any of these keys")
            ),
            // Its one stanza is X25519's, which we skip unread.
            _ if path.ends_with("hybrid_x25519_arg") => assert!(
                dir.rejects("decrypt -i key file -o out")
                    .contains("no post-quantum recipient")
            ),
            "header failure" => assert!(
                dir.rejects("decrypt -i key file -o out")
                    .contains("header is malformed")
            ),
            other => panic!("{other}"),
        }
        count += 1;
    }
    assert_eq!(count, 19);
}

#[test]
fn each_recipient_opens_it_with_either_form_of_key() {
    let dir = Scratch::with_encryption(100);
    for name in ["bob", "carol", "eve"] {
        dir.run(&format!("keygen x-wing -o {name}"));
        dir.run(&format!("pubkey {name} -o {name}.pub"));
    }
    let [bob, carol] =
        ["bob", "carol"].map(|name| dir.text(&format!("convert {name}.pub --to age")));
    dir.write(
        "team",
        format!("# the team\r\n{}\r\n\r\n{carol}", bob.trim()),
    );
    dir.run("convert bob --to age -o bob.txt");
    for recipients in [
        "-r pub -r team".into(),
        format!("-r {bob} -r carol -r key --armor"),
    ] {
        dir.run(&format!("encrypt {recipients} plain -o sealed --force"));
        for keys in ["-i key", "-i bob.txt", "-i eve -i carol"] {
            assert_eq!(
                dir.run(&format!("decrypt {keys} sealed")),
                dir.read("plain")
            );
        }
        assert!(
            dir.rejects("decrypt -i eve sealed")
                .contains("not for any of these keys")
        );
    }
    assert_eq!(dir.run("convert bob.txt"), dir.read("bob"));
    assert_eq!(dir.run("pubkey bob.txt"), dir.read("bob.pub"));
}

#[test]
fn a_damaged_file_leaves_no_output_and_a_pipe_gets_only_what_is_authentic() {
    let dir = Scratch::with_encryption(20 * CHUNK);
    let (plain, sealed) = (dir.read("plain"), dir.read("sealed"));
    let start = |chunk: usize| sealed.len() - (20 - chunk) * (CHUNK + 16);
    let flipped = |at: usize| [&sealed[..at], &[sealed[at] ^ 1], &sealed[at + 1..]].concat();
    dir.write("old", "an earlier file");
    for (file, authentic) in [
        (flipped(100), 0),
        (flipped(start(0) - 20), 0),
        (flipped(start(0) - 1), 0),
        (flipped(start(9)), 9),
        (flipped(sealed.len() - 1), 19),
        (sealed[..start(0)].to_vec(), 0),
        (sealed[..start(8)].to_vec(), 7),
        (sealed[..start(17) + 5].to_vec(), 17),
        ([&sealed[..], &[0]].concat(), 19),
        ([&sealed[..start(9)], &sealed[start(10)..]].concat(), 9),
        (Vec::new(), 0),
    ] {
        dir.write("damaged", file);
        dir.rejects("decrypt -i key damaged -o out");
        dir.rejects("decrypt -i key damaged -o old --force");
        let piped = dir
            .command("decrypt -i key damaged")
            .output()
            .unwrap()
            .stdout;
        assert!(plain[..authentic * CHUNK].starts_with(&piped));
    }
}

#[test]
fn armour_survives_mail_and_nothing_else_passes_for_it() {
    let dir = Scratch::with_encryption(1000);
    let text = dir.text("encrypt -r pub --armor plain");
    dir.write(
        "mailed",
        format!("\u{feff}\r\n{}\r\n", text.replace('\n', "\r\n")),
    );
    assert_eq!(dir.run("decrypt -i key mailed"), dir.read("plain"));
    for (file, cause) in [
        (text[..text.len() - 10].into(), "armour"),
        (format!("{text}more").into_bytes(), "text after its armour"),
        (format!("Dear Ann,\n{text}").into_bytes(), "no text before"),
        (utf16(&text), "UTF-16"),
        (dir.read("pub"), "not an encrypted file"),
    ] {
        dir.write("other", file);
        assert!(dir.rejects("decrypt -i key other -o out").contains(cause));
    }
}

#[test]
fn other_keys_and_outputs_that_would_lose_data_are_refused() {
    let dir = Scratch::with_encryption(10);
    dir.run("keygen ml-kem-768 -o kem");
    for args in [
        "encrypt -r kem plain",
        "decrypt -i kem sealed",
        "encrypt -r age1qqqqqqqq plain",
    ] {
        dir.refuses(&format!("{args} -o out"), "quincunx keygen x-wing");
    }
    dir.refuses("convert kem --to age", "expected x-wing");
    let recipient = dir.text("convert pub --to age");
    dir.refuses(
        &format!(
            "encrypt plain -r {}",
            recipient.replacen("age1pq1", "age1pq1q", 1)
        ),
        "mistyped",
    );
    dir.write("typo", format!("# ours\n{recipient}\n{}", &recipient[..99]));
    dir.refuses("encrypt -r typo plain", "typo, line 4: ");
    dir.write("crowd", recipient.repeat(1025));
    dir.refuses("encrypt -r crowd plain", "at most 1");
    dir.write("mixed", [recipient.into_bytes(), dir.read("pub")].concat());
    dir.refuses("encrypt -r mixed plain", "both PEM and");
    dir.refuses("encrypt -r key pub -o out", "-r before each recipient");
    dir.refuses("decrypt key sealed", "one argument too many");
    dir.refuses("decrypt -i pub sealed", "private key");
    dir.refuses("decrypt -i key sealed -o plain", "--force");
    for args in [
        "encrypt -r pub plain -o plain",
        "decrypt -i key sealed -o sealed",
        "decrypt -i key sealed -o key",
    ] {
        dir.refuses(&format!("{args} --force"), "input");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn plaintext_is_private_and_pipes_work() {
    let dir = Scratch::with_encryption(9 * CHUNK);
    stdout_of(
        &mut dir.shell("cat plain | quincunx encrypt -r pub | quincunx decrypt -i key -o out"),
    );
    stdout_of(&mut dir.shell("quincunx encrypt -r pub -o public < plain"));
    assert!(dir.read("out") == dir.read("plain"));
    assert_eq!([dir.mode("out"), dir.mode("public")], [0o600, 0o644]);
}

#[cfg(target_os = "linux")]
#[test]
fn a_signal_leaves_no_plaintext_though_its_file_has_a_name() {
    if !has_strace() {
        return;
    }
    let dir = Scratch::with_encryption(20 * CHUNK);
    std::fs::create_dir(dir.path("out")).unwrap();
    // An unnamed file is made by opening its folder, so that is made to fail.
    let line = r#"
        mkfifo fifo
        strace -f -o /dev/null -P "$PWD/out" -e trace=openat -e inject=openat:error=EOPNOTSUPP \
            sh -c 'echo $$ > pid; exec "$0" decrypt -i key fifo -o out/plain' "$0" &
        exec 3> fifo
        head -c 1000000 sealed >&3
        ls -A out
        kill -TERM "$(cat pid)"
        wait
        echo "left: $(ls -A out)"
    "#;
    let screen = String::from_utf8(stdout_of(&mut dir.shell(line))).unwrap();
    assert!(
        screen.starts_with(".quincunx-") && screen.ends_with("left: \n"),
        "{screen}"
    );
}
