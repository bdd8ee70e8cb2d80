//! Markdown tables and lists.

/// The [`table`] of those rows and columns that have a figure, if any has.
pub fn sparse_table(
    labels: &[&str],
    columns: &[&str],
    mut rows: Vec<Vec<String>>,
) -> Option<String> {
    rows.retain(|row| row[labels.len()..].iter().any(|cell| !cell.is_empty()));
    let mut columns = columns.to_vec();
    for i in (0..columns.len()).rev() {
        if rows.iter().all(|row| row[labels.len() + i].is_empty()) {
            columns.remove(i);
            for row in &mut rows {
                row.remove(labels.len() + i);
            }
        }
    }
    (!rows.is_empty()).then(|| table(labels, &columns, &rows))
}

pub fn list(items: &[String]) -> String {
    items.iter().flat_map(|item| ["- ", item, "\n"]).collect()
}

/// A table with left-aligned `labels`, then right-aligned `columns`, padded to be read as text.
pub fn table(labels: &[&str], columns: &[&str], rows: &[Vec<String>]) -> String {
    let header = Vec::from_iter(labels.iter().chain(columns).map(|&title| title.into()));
    let width = |i: usize| {
        let cells = rows.iter().chain([&header]).map(|row| &row[i]);
        cells.map(|cell| cell.chars().count()).fold(2, usize::max)
    };
    let is_label = |i: usize| i < labels.len();
    let rule: Vec<String> = (0..header.len())
        .map(|i| "-".repeat(width(i) - 1) + if is_label(i) { "-" } else { ":" })
        .collect();
    let line = |row: &Vec<String>| {
        let cells = row.iter().enumerate().map(|(i, cell)| match is_label(i) {
            true => format!("| {cell:<0$} ", width(i)),
            false => format!("| {cell:>0$} ", width(i)),
        });
        cells.collect::<String>() + "|\n"
    };
    [&header, &rule].into_iter().chain(rows).map(line).collect()
}

/// Three significant digits, or every digit before the point.
pub fn figure(value: f64) -> String {
    match value {
        ..9.995 => format!("{value:.2}"),
        ..99.95 => format!("{value:.1}"),
        ..999.5 => format!("{value:.0}"),
        _ => {
            let whole = value.round() as u64;
            let thousands = figure((whole / 1000) as f64);
            let thousands = thousands.split('.').next().unwrap_or_default();
            format!("{thousands},{:03}", whole % 1000)
        }
    }
}

#[test]
fn figures_keep_three_digits() {
    let shown = [0.5, 9.999, 123.4, 999.7, 1_020_003.0].map(figure);
    assert_eq!(shown, ["0.50", "10.0", "123", "1,000", "1,020,003"]);
}

#[test]
fn a_sparse_table_drops_what_is_empty() {
    let rows = [["x", "", "1"], ["y", "", ""]].map(|row| row.map(String::from).to_vec());
    let table = sparse_table(&["Op"], &["a", "b"], rows.to_vec()).unwrap();
    assert_eq!(table, "| Op |  b |\n| -- | -: |\n| x  |  1 |\n");
}
