//! The driver's half of the line protocol by which programs take turns; `bench/README.md` defines it.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};

use anyhow::{Context, Result, ensure};

use crate::shell;

/// The name and the operation of each figure that `command` offers.
pub fn offers(command: &mut Command) -> Result<Vec<(String, String)>> {
    let parse = |line: &str| {
        let words = line.split_once(' ');
        let (name, op) = words.with_context(|| format!("expected NAME OP, found {line:?}"))?;
        Ok((name.into(), op.into()))
    };
    let lines = shell::capture(command.stdin(Stdio::null()))?;
    lines.lines().map(parse).collect()
}

/// A program that waits for its turn at one figure. If it is dropped, its pipes close and it ends.
pub struct Side {
    child: Child,
    input: ChildStdin,
    output: BufReader<ChildStdout>,
}

impl Side {
    pub fn start(command: &mut Command, name: &str, op: &str) -> Result<Self> {
        let command = command.stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut child = command.spawn().context("cannot start the program")?;
        let mut side = Self {
            input: child.stdin.take().context("no pipe")?,
            output: BufReader::new(child.stdout.take().context("no pipe")?),
            child,
        };
        while side.hear()?.split_once(' ') != Some((name, op)) {
            side.say("next\n")?;
        }
        Ok(side)
    }

    /// The nanoseconds per item of one turn.
    pub fn turn(&mut self) -> Result<f64> {
        self.say("turn\n")?;
        let line = self.hear()?;
        let ns = line
            .parse::<f64>()
            .ok()
            .filter(|ns| ns.is_finite() && *ns > 0.0);
        ns.with_context(|| format!("expected a positive time, found {line:?}"))
    }

    /// Waits for the program's end, so that it cannot disturb the next figure.
    pub fn finish(mut self) -> Result<()> {
        drop(self.input);
        io::copy(&mut self.output, &mut io::sink())?;
        let status = self.child.wait()?;
        ensure!(status.success(), "the program failed ({status})");
        Ok(())
    }

    fn say(&mut self, line: &str) -> Result<()> {
        (self.input.write_all(line.as_bytes())).context("the program has stopped listening")
    }

    fn hear(&mut self) -> Result<String> {
        let line = self.output.by_ref().lines().next();
        Ok(line.context("the program ended before it answered")??)
    }
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    /// Offers `toy a` and `toy b`, and answers a turn at the second with `answer`.
    fn toy(answer: &str) -> Command {
        let script =
            format!("echo toy a; read word; echo toy b; while read word; do {answer}; done");
        let mut command = Command::new("sh");
        command.args(["-c", &script]);
        command
    }

    #[test]
    fn a_side_is_led_to_its_figure_and_gives_a_time_for_each_turn() {
        let ops = offers(&mut toy("exit 1")).unwrap();
        assert_eq!(Vec::from_iter(ops.iter().map(|x| &x.1)), ["a", "b"]);
        let mut side = Side::start(&mut toy("n=$((n + 2)); echo $n"), "toy", "b").unwrap();
        assert_eq!([side.turn().unwrap(), side.turn().unwrap()], [2.0, 4.0]);
        side.finish().unwrap();
    }

    #[test]
    fn a_side_that_fails_gives_an_error_and_no_time() {
        for (answer, cause) in [
            ("exit 1", "ended before"),
            ("echo 0", "positive time"),
            ("echo inf", "positive time"),
        ] {
            let mut side = Side::start(&mut toy(answer), "toy", "b").unwrap();
            assert!(side.turn().unwrap_err().to_string().contains(cause));
        }
        assert!(Side::start(&mut toy("exit"), "toy", "c").is_err());
    }
}
