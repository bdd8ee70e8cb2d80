//! The Markdown pages, and their fenced blocks.

use anyhow::Result;
use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag, TagEnd};

use crate::paths;

/// Opens a comment whose other lines are shell commands, which prepare the next block.
const GIVEN: &str = "<!-- given\n";

pub struct Page {
    /// From the root of the repository.
    pub path: String,
    pub text: String,
}

/// A block, or all the Python blocks of a page, which continue one another.
pub struct Example {
    /// The page and the line.
    pub place: String,
    pub language: String,
    pub given: String,
    pub code: String,
}

impl Page {
    pub fn all() -> Result<Vec<Self>> {
        let read = |path: String| {
            let text = paths::read(&path)?;
            Ok(Self { path, text })
        };
        paths::sources("md")?.into_iter().map(read).collect()
    }

    pub fn parser(&self) -> Parser<'_> {
        Parser::new_ext(&self.text, Options::ENABLE_TABLES)
    }

    pub fn examples(&self) -> Vec<Example> {
        let mut examples: Vec<Example> = Vec::new();
        let (mut given, mut code) = ("", String::new());
        let (mut language, mut start) = (String::new(), 0);
        for (event, range) in self.parser().into_offset_iter() {
            match event {
                Event::Start(Tag::HtmlBlock) => {
                    if let Some(commands) = self.text[range].strip_prefix(GIVEN) {
                        given = commands.trim_end().trim_end_matches("-->");
                    }
                }
                Event::Start(Tag::CodeBlock(kind)) => {
                    code.clear();
                    start = range.start;
                    language = match kind {
                        CodeBlockKind::Fenced(label) => label.into_string(),
                        CodeBlockKind::Indented => String::new(),
                    };
                }
                Event::Text(text) => code += &text,
                Event::End(TagEnd::CodeBlock) => {
                    let line = self.text[..start].matches('\n').count() + 1;
                    let is_continued = |earlier: &&mut Example| {
                        language == "python" && earlier.language == language
                    };
                    match examples.iter_mut().find(is_continued) {
                        Some(earlier) => {
                            earlier.given += given;
                            earlier.code += &code;
                        }
                        None => examples.push(Example {
                            place: format!("{}:{line}", self.path),
                            language: language.clone(),
                            given: given.into(),
                            code: code.clone(),
                        }),
                    }
                    given = "";
                }
                _ => {}
            }
        }
        examples
    }
}

#[test]
fn blocks_are_found_with_their_set_up_and_python_continues() {
    let page = Page {
        path: "a.md".into(),
        text: "```python\na\n```\n<!-- given\ntouch f\n-->\n\n```sh\ncat f\n```\n\
               - Item\n  ```python\n  b\n  ```\n\nText\n\n    indented\n"
            .into(),
    };
    let found = page.examples().into_iter();
    let found = Vec::from_iter(found.map(|x| [x.place, x.language, x.given, x.code]));
    let expected = [
        ["a.md:1", "python", "", "a\nb\n"],
        ["a.md:8", "sh", "touch f\n", "cat f\n"],
        ["a.md:18", "", "", "indented\n"],
    ];
    assert_eq!(found, expected);
}
