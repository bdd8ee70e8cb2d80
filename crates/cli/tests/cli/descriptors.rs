//! Outputs that the shell has opened.

use std::io::Read;
use std::os::fd::OwnedFd;
use std::os::unix::net::UnixStream;

use crate::support::*;

const NAMES: [&str; 3] = ["/dev/fd/3", "/proc/self/fd/3", "/proc/thread-self/fd/3"];

#[track_caller]
fn refuses(dir: &Scratch, line: &str, cause: &str) {
    dir.refuses_command(&mut dir.shell(line), cause);
}

#[test]
fn a_read_only_descriptor_is_not_written() {
    let dir = Scratch::with_exchange();
    dir.write("empty", "");
    for force in ["", "--force"] {
        let keygen = format!("quincunx keygen x-wing {force}");
        for file in ["key", "empty"] {
            for name in NAMES {
                refuses(&dir, &format!("{keygen} -o {name} 3<{file}"), "read-only");
            }
            for rest in ["-o /dev/stdin <", "-o /dev/stdout 1<", "1<"] {
                refuses(&dir, &format!("{keygen} {rest}{file}"), "read-only");
            }
        }
    }
}

#[test]
fn a_descriptor_that_was_not_passed_is_not_one_of_the_commands_own() {
    let dir = Scratch::with_signature();
    dir.run("keygen x-wing -o kem");
    for n in 3..7 {
        for args in ["pubkey key", "sign key message", "encap kem -c /dev/stderr"] {
            let line = format!("quincunx {args} -o /dev/fd/{n} {n}>&-");
            refuses(&dir, &line, "is not open");
        }
    }
}

#[test]
fn a_descriptor_on_an_input_is_refused() {
    let dir = Scratch::with_exchange();
    for redirection in ["3>>key", "3<>key"] {
        let line = format!("quincunx pubkey key --force -o /dev/fd/3 {redirection}");
        refuses(&dir, &line, "is an input");
    }
}

#[test]
fn a_descriptor_never_overwrites_data() {
    let dir = Scratch::with_exchange();
    for rest in ["-o /dev/fd/3 3<>", "-o /dev/stdout 1<>", "-o - 1<>"] {
        dir.write("old", [1; 100]);
        let line = format!("quincunx decap key ct {rest}old");
        refuses(&dir, &line, "is not empty");
        refuses(&dir, &format!("{line} --force"), "is not empty");
    }
}

#[test]
fn data_that_arrives_behind_a_descriptor_while_the_command_waits_is_kept() {
    let dir = Scratch::with_exchange();
    // The command waits for the pipe's reader after its first check.
    let line = r#"n=0; mkfifo pipe; : >raced; quincunx encap pub -c pipe 1<>raced &
        until grep -qs 'wait_for_partner\|fifo_open' /proc/$!/wchan || [ $((n += 1)) = 200 ]; do sleep 0.01; done
        echo theirs >raced; cat pipe >/dev/null; wait $!; [ $? = 2 ]"#;
    assert!(dir.shell(line).output().unwrap().status.success());
    assert_eq!(dir.read("raced"), b"theirs\n");
}

#[test]
fn a_signal_ends_a_write_to_a_stalled_pipe_and_puts_the_files_back() {
    use std::io::Write;
    let dir = Scratch::new();
    dir.run("ibe setup -o master");
    let (_reader, mut writer) = std::io::pipe().unwrap();
    // That leaves room for a part of the ciphertext.
    writer.write_all(&[0; 40_000]).unwrap();
    let mut encap = dir.command("ibe encap master bob -c - -o secret");
    let mut encap = encap.stdout(writer).spawn().unwrap();
    let until = |is_done: &mut dyn FnMut() -> bool| {
        let pause = || std::thread::sleep(std::time::Duration::from_millis(10));
        assert!((0..3000).any(|_| (pause(), is_done()).1));
    };
    until(&mut || dir.path("secret").exists());
    stdout_of(&mut dir.shell(&format!("kill {}", encap.id())));
    until(&mut || encap.try_wait().unwrap().is_some());
    assert!(!encap.wait().unwrap().success() && !dir.path("secret").exists());
}

#[test]
fn a_descriptor_keeps_its_position_and_may_be_a_log_a_pipe_or_a_socket() {
    let dir = Scratch::with_exchange();
    let expected = [&b"a\n"[..], &dir.read("pub"), b"z\n"].concat();
    for name in NAMES {
        let pubkey = format!("quincunx pubkey key -o {name}");
        for line in [
            format!("{{ echo a >&3; {pubkey}; echo z >&3; }} 3>log"),
            format!("echo a >log; {pubkey} 3>>log; echo z >>log"),
        ] {
            stdout_of(&mut dir.shell(&line));
            assert_eq!(dir.read("log"), expected, "{line}");
        }
    }
    let substituted = stdout_of(&mut dir.shell("quincunx pubkey key -o >(cat)"));
    assert_eq!(substituted, dir.read("pub"));

    let (mut ours, theirs) = UnixStream::pair().unwrap();
    let line = "quincunx decap key ct -o /dev/fd/3 3>&1 >/dev/null";
    stdout_of(dir.shell(line).stdout(OwnedFd::from(theirs)));
    let mut secret = [0; 32];
    ours.read_exact(&mut secret).unwrap();
    assert_eq!(secret[..], dir.read("ss"));
}

#[test]
fn a_redirected_secret_is_for_its_owner_alone() {
    let dir = Scratch::with_exchange();
    dir.run("ibe setup -o master");
    for (args, mode) in [
        ("keygen x-wing >", 0o600),
        ("keygen x-wing -o /dev/stdout >>", 0o600),
        ("keygen x-wing -o /dev/fd/3 3>", 0o600),
        ("convert key --der >", 0o600),
        ("encap pub -c /dev/null >", 0o600),
        ("decap key ct >", 0o600),
        ("ibe setup >", 0o600),
        ("ibe extract master bob >", 0o600),
        ("ibe encap master bob -c /dev/null -o - >", 0o600),
        ("pubkey key >", 0o644),
        ("encap pub -o /dev/null -c - >", 0o644),
    ] {
        stdout_of(&mut dir.shell(&format!("rm -f out; quincunx {args}out")));
        assert_eq!(dir.mode("out"), mode, "{args}");
        assert_ne!(dir.read("out"), b"", "{args}");
    }
}

#[test]
fn a_secret_is_not_written_to_a_file_that_stays_readable() {
    if !has_strace() {
        return;
    }
    let dir = Scratch::new();
    stdout_of(&mut dir.shell(": >out"));
    let line = r#"strace -o /dev/null -e inject=fchmod:error=EPERM "$0" keygen x-wing >out"#;
    refuses(&dir, line, "other users can read the file");
}

#[test]
fn a_failed_write_leaves_no_part_in_a_redirected_file() {
    let dir = Scratch::with_exchange();
    dir.write("log", "before\n");
    let line = r#"prlimit --fsize=16 "$0" keygen x-wing >>log"#;
    refuses(&dir, line, "File too large");
    for outputs in ["-c - -o /dev/full", "-c /dev/full"] {
        let line = format!("quincunx encap pub {outputs} >>log");
        refuses(&dir, &line, "No space left");
    }
}
