//! Builds a table of `docs/benchmarks.md` from columns of times and of speed-ups.

use super::ratio::Ratio;
use super::scheme::Peer;
use super::times::Times;
use crate::markdown::{figure, sparse_table};

/// A unit's symbol, and its nanoseconds.
pub type Unit = (&'static str, f64);
pub const NS: Unit = ("ns", 1.0);
pub const US: Unit = ("µs", 1e3);
pub const MS: Unit = ("ms", 1e6);

/// The figure that a row is about.
pub struct Row {
    pub labels: Vec<String>,
    pub name: String,
    pub op: String,
}

impl Row {
    pub fn new(labels: &[&str], name: &str, op: &str) -> Self {
        Self {
            labels: labels.iter().map(|&label| label.into()).collect(),
            name: name.into(),
            op: op.into(),
        }
    }
}

/// A row for each operation that `who` timed under `names`, labelled by its name and itself.
pub fn timed_by(times: &Times, who: &str, names: &[&str]) -> Vec<Row> {
    let rows = names.iter().flat_map(|name| {
        let ops = times.ops(who, name).into_iter();
        ops.map(move |op| Row::new(&[name, op], name, op))
    });
    rows.collect()
}

/// The same for the fastest back end, where a label is the name without `prefix`.
pub fn each_op(times: &Times, names: &[&str], prefix: &str) -> Vec<Row> {
    let mut rows = timed_by(times, times.best_backend(), names);
    for row in &mut rows {
        row.labels[0] = row.name.trim_start_matches(prefix).replace('-', ", ");
    }
    rows
}

pub struct Grid<'a> {
    times: &'a Times,
    rows: Vec<Row>,
    titles: Vec<String>,
    cells: Vec<Vec<String>>,
    /// Whose speed-ups the next columns give: the back end of the last column of times.
    backend: &'static str,
    /// The operation of the next columns, where it is not the row's.
    op: Option<&'static str>,
}

impl<'a> Grid<'a> {
    pub fn new(times: &'a Times, rows: impl IntoIterator<Item = Row>) -> Self {
        let rows = Vec::from_iter(rows);
        Self {
            times,
            cells: rows.iter().map(|row| row.labels.clone()).collect(),
            rows,
            titles: Vec::new(),
            backend: times.best_backend(),
            op: None,
        }
    }

    /// A column of `cell(name, op)`.
    pub fn column(mut self, title: &str, cell: impl Fn(&str, &str) -> Option<String>) -> Self {
        self.titles.push(title.into());
        for (row, cells) in self.rows.iter().zip(&mut self.cells) {
            cells.push(cell(&row.name, self.op.unwrap_or(&row.op)).unwrap_or_default());
        }
        self
    }

    /// A column of the numbers `value(name, op)`.
    pub fn figures(self, title: &str, value: impl Fn(&str, &str) -> Option<f64>) -> Self {
        self.column(title, |name, op| value(name, op).map(figure))
    }

    /// A column of the ratios `ratio(name, op)`.
    pub fn ratios(self, title: &str, ratio: impl Fn(&str, &str) -> Option<Ratio>) -> Self {
        self.column(title, |name, op| Some(ratio(name, op)?.to_string()))
    }

    /// A column of fixed `texts`, one for each row. They stand only beside a figure.
    pub fn beside(mut self, title: &str, texts: impl IntoIterator<Item = impl ToString>) -> Self {
        self.titles.push(title.into());
        for ((row, cells), text) in self.rows.iter().zip(&mut self.cells).zip(texts) {
            let is_timed = cells[row.labels.len()..].iter().any(|x| !x.is_empty());
            let shown = is_timed.then(|| text.to_string());
            cells.push(shown.unwrap_or_default());
        }
        self
    }

    pub fn of_op(mut self, op: &'static str) -> Self {
        self.op = Some(op);
        self
    }

    pub fn on(mut self, backend: &'static str) -> Self {
        self.backend = backend;
        self
    }

    /// The times of the fastest back end, under a title that does not name it.
    pub fn titled(self, title: &str, unit: Unit) -> Self {
        let best = self.times.best_backend();
        self.on(best).time_column(title, unit)
    }

    /// The times of the fastest back end.
    pub fn best(self, unit: Unit) -> Self {
        let title = format!("`{}`", self.times.best_backend());
        self.titled(&title, unit)
    }

    /// The times of another back end. They are left out if it is the fastest, or did not run.
    pub fn also(mut self, backend: &'static str, unit: Unit) -> Self {
        let is_repeat = backend == self.times.best_backend();
        self.backend = if is_repeat { "" } else { backend };
        self.time_column(&format!("`{backend}`"), unit)
    }

    fn time_column(self, title: &str, (symbol, ns): Unit) -> Self {
        let (times, backend) = (self.times, self.backend);
        self.figures(&format!("{title}, {symbol}"), |name, op| {
            Some(times.ns(backend, name, op)? / ns)
        })
    }

    /// The speed-ups of the last back end. Bold marks a loss.
    pub fn over(self, peers: &[Peer]) -> Self {
        let (times, backend) = (self.times, self.backend);
        peers.iter().fold(self, |grid, &peer| {
            grid.column(&format!("`{backend}` over {}", peer.title), |name, op| {
                times.speed_up(backend, peer, name, op).map(Ratio::judged)
            })
        })
    }

    pub fn finish(self, labels: &[&str]) -> Option<String> {
        let titles = Vec::from_iter(self.titles.iter().map(String::as_str));
        sparse_table(labels, &titles, self.cells)
    }
}

#[test]
fn speed_ups_are_those_of_the_last_back_end_and_bold_marks_a_loss() {
    use super::peers::WOLFSSL;
    let times = Times::of(&[
        ("avx512", "ml-kem-768", "decap", 1000.0),
        ("avx2", "ml-kem-768", "decap", 2000.0),
        ("wolfssl", "ml-kem-768", "decap", 1800.0),
    ]);
    let grid = Grid::new(&times, each_op(&times, &["ml-kem-768"], "ml-kem-"));
    let grid = grid.best(US).over(&[WOLFSSL]);
    let grid = grid.also("avx2", US).over(&[WOLFSSL]).also("portable", US);
    let text = grid.finish(&["Set", "Op"]).unwrap().replace(' ', "");
    assert!(
        text.ends_with("|768|decap|1.00|1.80|2.00|**0.90**|\n"),
        "{text}"
    );
}
