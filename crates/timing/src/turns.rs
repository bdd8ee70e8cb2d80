//! A side's half of the line protocol by which programs take turns; `bench/README.md` defines it.

use std::io::{BufRead, Write};

use anyhow::{Context, Result, bail};

/// Offers a figure, and answers each `turn` with the nanoseconds that `turn` gives.
pub fn serve(
    name: &str,
    op: &str,
    input: impl BufRead,
    mut output: impl Write,
    mut turn: impl FnMut() -> Result<f64>,
) -> Result<()> {
    let mut say = |line: String| writeln!(output, "{line}").context("cannot write standard output");
    say(format!("{name} {op}"))?;
    for line in input.lines() {
        match line.context("cannot read standard input")?.as_str() {
            "turn" => say(turn()?.to_string())?,
            "next" => break,
            _ => bail!("an unknown line on standard input; expected \"turn\" or \"next\""),
        }
    }
    Ok(())
}

#[test]
fn a_figure_is_timed_only_in_its_turns() {
    let mut input = "next\nturn\nturn\nnext\nstop\n".as_bytes();
    let (mut output, mut clock) = (Vec::new(), 0.0);
    let outcomes = ["skipped", "timed", "refused", "ended"].map(|op| {
        serve("toy", op, &mut input, &mut output, || {
            clock += 1.5;
            Ok(clock)
        })
    });
    assert_eq!(outcomes.map(|x| x.is_ok()), [true, true, false, true]);
    assert_eq!(
        String::from_utf8(output).unwrap(),
        "toy skipped\ntoy timed\n1.5\n3\ntoy refused\ntoy ended\n"
    );
}
