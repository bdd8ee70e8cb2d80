//! The C interface. The step `c` checks that the libraries export exactly the header's functions.

use crate::install_c::SONAME;

/// The header without its comments, with each declaration on one line.
pub fn list(header: &str) -> String {
    let mut listing = format!("// {SONAME}\n");
    for line in without_block_comments(header).lines() {
        let code = line.split("//").next().unwrap_or_default().trim();
        if !code.is_empty() {
            let is_whole = code.starts_with('#') || code.ends_with([';', '{', '}']);
            listing.extend([code, if is_whole { "\n" } else { " " }]);
        }
    }
    listing
}

fn without_block_comments(mut text: &str) -> String {
    let mut code = String::new();
    while let Some((before, comment)) = text.split_once("/*") {
        code.push_str(before);
        text = comment.split_once("*/").map_or("", |(_, after)| after);
    }
    code + text
}

#[test]
fn comments_and_line_breaks_do_not_count_but_values_and_types_do() {
    let header = "/* a\n b */\n#define N 32 // why\n\n// Signs.\nint sign(int a,\n    int b);\n";
    assert!(list(header).ends_with("\n#define N 32\nint sign(int a, int b);\n"));
}
