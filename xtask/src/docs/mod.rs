//! Runs every fenced block of every Markdown page. `docs/testing.md` gives the rules.

#[cfg(test)]
mod links;
mod long_commands;
mod page;
mod sandbox;
mod scripts;
mod terminal;
mod test_filters;

use std::time::Duration;

use anyhow::{Result, ensure};

use page::Page;
use sandbox::Sandbox;
pub use sandbox::install_tools;

/// How long one example may take.
const LIMIT: Duration = Duration::from_secs(5 * 60);

/// Runs each block on the tests' build, but only parses the commands that build, install or time.
pub fn test() -> Result<()> {
    let pages = &Page::all()?;
    test_filters::check(pages)?;
    let sandbox = Sandbox::new(pages)?;
    let mut failures = Vec::new();
    for page in pages {
        for example in page.examples() {
            eprintln!("$ the {} at {}", example.language, example.place);
            let outcome = scripts::of(&example).and_then(|script| {
                let mut bash = sandbox.prepare(&script, &example)?;
                terminal::run(&mut bash, LIMIT)
            });
            if let Err(error) = outcome {
                eprintln!("FAILED {}: {error:#}", example.place);
                failures.push(example.place);
            }
        }
    }
    ensure!(failures.is_empty(), "these examples fail: {failures:?}");
    Ok(())
}

#[test]
fn every_block_is_covered_and_every_mentioned_task_parses() {
    let pages = Page::all().unwrap();
    let examples = Vec::from_iter(pages.iter().flat_map(Page::examples));
    assert!(examples.len() > 30, "only {} were found", examples.len());
    for example in examples {
        scripts::of(&example).expect(&example.place);
    }
    for page in pages {
        long_commands::parse_mentions(&page).expect(&page.path);
    }
}
