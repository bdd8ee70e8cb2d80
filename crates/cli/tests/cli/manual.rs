//! The manual page and the completion scripts.

use crate::support::*;

/// Each command below `parent`, with its long options, as `--help` lists them.
fn commands(dir: &Scratch, parent: &str) -> Vec<(String, Vec<String>)> {
    let help = dir.text(&format!("{parent} -h"));
    let section = |title: &str| {
        let lines = help.lines().skip_while(|line| *line != title).skip(1);
        lines
            .take_while(|line| !line.is_empty())
            .collect::<Vec<_>>()
    };
    let options = section("Options:").into_iter().filter_map(|line| {
        let mut start = line.split_whitespace().take(2);
        Some(start.find_map(|word| word.strip_prefix("--"))?.to_owned())
    });
    let mut found = vec![(parent.to_owned(), options.collect())];
    for line in section("Commands:") {
        match line.split_whitespace().next().unwrap() {
            "help" => {}
            name => found.extend(commands(dir, &format!("{parent} {name}"))),
        }
    }
    found
}

#[test]
fn the_manual_has_every_command_and_option() {
    let dir = Scratch::new();
    let page = dir.text("man").replace("\\-", "-");
    let commands = commands(&dir, "");
    assert_eq!(commands.len(), 18);
    for (command, options) in &commands[1..] {
        let title = format!("\"quincunx{command}\"\n");
        let section = page.split(".SS ").find(|text| text.starts_with(&title));
        let section = section.expect(command);
        assert!(section.contains("Examples:"), "{command}");
        for option in options {
            assert!(
                section.contains(&format!("--{option}")),
                "{command} {option}"
            );
        }
    }
}

#[test]
fn groff_sets_the_manual_without_a_warning() {
    let dir = Scratch::new();
    dir.write("page", dir.run("man"));
    let Ok(output) = dir
        .program("groff", "-man -ww -Tascii -P-cbou page")
        .output()
    else {
        return testdata::skip("groff was not found");
    };
    assert_eq!(String::from_utf8_lossy(&output.stderr), "");
    let text = String::from_utf8(output.stdout).unwrap();
    assert!(
        text.contains("  quincunx pubkey alice.key -o alice.pub\n"),
        "{text}"
    );
}

#[test]
fn every_shells_script_has_the_options() {
    let dir = Scratch::new();
    for shell in ["bash", "elvish", "fish", "PowerShell", "zsh"] {
        let script = dir.text(&format!("completions {shell}"));
        for word in ["keygen", "extract", "new-passphrase-env", "deterministic"] {
            assert!(script.contains(word), "{shell}: {word}");
        }
    }
    dir.refuses("completions csh", "possible values: bash");
}

#[test]
#[cfg(target_os = "linux")]
fn bash_completes_commands_algorithms_and_options() {
    let dir = Scratch::new();
    dir.write("script", dir.run("completions bash"));
    let complete = r#"source ./script; COMP_WORDS=(quincunx "$@"); COMP_CWORD=$#
        _quincunx quincunx "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}"; echo -n "${COMPREPLY[*]}""#;
    for (typed, offered) in [
        ("ke", "keygen"),
        ("keygen ml-ds", "ml-dsa-44 ml-dsa-65 ml-dsa-87"),
        ("ibe extract --no", "--no-encrypt"),
        ("convert --to b", "both"),
    ] {
        let mut bash = dir.program("bash", "-c");
        bash.args([complete, "bash"]).args(typed.split(' '));
        assert_eq!(String::from_utf8(stdout_of(&mut bash)).unwrap(), offered);
    }
}
