//! Writes parameter sets once: modules that differ only in their numbers share one listing.

use std::collections::BTreeMap;

pub struct Module {
    pub path: String,
    pub lines: Vec<String>,
}

/// Where the modules of a group differ, `{a | b}` gives each one's number in turn.
pub fn alike(modules: Vec<Module>) -> String {
    let texts = Vec::from_iter(modules.iter().map(|module| module.lines.join("\n")));
    let mut groups = BTreeMap::<Vec<&str>, BTreeMap<_, Vec<&str>>>::new();
    for (module, text) in modules.iter().zip(&texts) {
        let pieces = pieces(text);
        let shape = pieces.iter().map(|&x| if is_number(x) { "0" } else { x });
        let group = groups.entry(shape.collect()).or_default();
        // Shorter paths first, so that 512 comes before 1024.
        group.insert((module.path.len(), module.path.as_str()), pieces);
    }
    let mut sections = Vec::from_iter(groups.values().map(|group| {
        let paths = Vec::from_iter(group.keys().map(|(_, path)| format!("::{path}")));
        let members = Vec::from_iter(group.values());
        let body = (0..members[0].len()).map(|i| {
            let choices = Vec::from_iter(members.iter().map(|pieces| pieces[i]));
            match choices.iter().all(|&choice| choice == choices[0]) {
                true => choices[0].into(),
                false => format!("{{{}}}", choices.join(" | ")),
            }
        });
        format!(
            "\nmod {}\n{}\n",
            paths.join(" | "),
            String::from_iter::<_>(body)
        )
    }));
    sections.sort();
    sections.concat()
}

/// `text`, cut before and after each word.
fn pieces(text: &str) -> Vec<&str> {
    let is_word = |byte: &u8| byte.is_ascii_alphanumeric() || *byte == b'_';
    let runs = text.as_bytes().chunk_by(|a, b| is_word(a) == is_word(b));
    runs.map(|run| str::from_utf8(run).expect("cuts lie beside ASCII"))
        .collect()
}

/// A number, or a name that holds one, such as `MlKem768`.
fn is_number(piece: &str) -> bool {
    !piece.starts_with(char::is_lowercase) && piece.contains(|c: char| c.is_ascii_digit())
}

#[test]
fn only_numbers_fold_and_none_is_lost() {
    let module = |path: &str, line: &str| Module {
        path: path.into(),
        lines: vec![line.into()],
    };
    let listing = alike(vec![
        module("k1024", "f([u8; 1568], 32)"),
        module("k512", "f([u8; 800], 32)"),
        module("other", "f([u16; 800], 32)"),
    ]);
    assert_eq!(
        listing,
        "\nmod ::k512 | ::k1024\nf([u8; {800 | 1568}], 32)\n\nmod ::other\nf([u16; 800], 32)\n"
    );
}
