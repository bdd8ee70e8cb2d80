//! Of commands that race for one name, exactly one wins.

use std::process::Stdio;

use crate::support::*;

/// Runs the rivals at once. Each waits at `call` long enough for the others to pass their checks.
/// Returns the index of the winner, and what it printed.
fn race(dir: &Scratch, call: &str, rivals: &[&str]) -> (usize, Vec<u8>) {
    let delay = format!("-o /dev/null -e inject=/^{call}:delay_enter=300ms:when=1");
    let start = |args: &&str| {
        let mut command = dir.under("strace", &delay, args);
        command.stdout(Stdio::piped()).stderr(Stdio::piped());
        command.spawn().unwrap()
    };
    let children: Vec<_> = rivals.iter().map(start).collect();
    let mut winners = Vec::new();
    for (index, child) in children.into_iter().enumerate() {
        let output = child.wait_with_output().unwrap();
        if output.status.success() {
            winners.push((index, output.stdout));
            continue;
        }
        let message = String::from_utf8(output.stderr).unwrap();
        assert_eq!(output.status.code(), Some(2), "{message}");
        assert!(message.contains("pass --force"), "{message}");
        assert!(output.stdout.is_empty());
    }
    assert_eq!(winners.len(), 1, "winners, with a wait at {call}");
    winners.remove(0)
}

/// Whether the names start as empty files, and the system call at which the rivals wait.
const STARTS: [(bool, &str); 4] = [
    (false, "link"),
    (true, "fsync"),
    (true, "flock"),
    (true, "rename"),
];

fn scratch(are_empty: bool, names: &[&str]) -> Scratch {
    let dir = Scratch::new();
    dir.run("keygen ml-kem-512 -o key");
    if are_empty {
        names.iter().for_each(|name| dir.write(name, ""));
    }
    dir
}

#[test]
fn one_command_wins_a_name_and_its_output_is_the_one_there() {
    if !has_strace() {
        return;
    }
    for (is_empty, call) in STARTS {
        let dir = scratch(is_empty, &["ct"]);
        let (_, secret) = race(&dir, call, &["encap key -c ct"; 4]);
        assert_eq!(dir.run("decap key ct"), secret);
        assert_eq!(dir.snapshot().len(), 2);

        let dir = scratch(is_empty, &["new"]);
        let names = ML_DSA.map(|name| format!("keygen {name} -o new"));
        let (winner, _) = race(&dir, call, &names.each_ref().map(String::as_str));
        assert!(dir.text("inspect new").contains(ML_DSA[winner]));
    }
}

#[test]
fn one_command_wins_both_of_two_names() {
    if !has_strace() {
        return;
    }
    for (are_empty, call) in STARTS {
        let dir = scratch(are_empty, &["a", "b"]);
        let rivals = ["encap key -c a -o b", "encap key -c b -o a"];
        let (ct, ss) = [("a", "b"), ("b", "a")][race(&dir, call, &rivals).0];
        assert_eq!(dir.run(&format!("decap key {ct} -o -")), dir.read(ss));
        assert_eq!(dir.snapshot().len(), 3);
    }
}
