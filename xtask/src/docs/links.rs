//! Tests that every link between the pages leads to a file, and to a heading of it.

use pulldown_cmark::{Event, Tag, TagEnd};

use super::page::Page;
use crate::paths;

/// The anchors that GitHub gives to the headings.
fn anchors(page: &Page) -> Vec<String> {
    let (mut anchors, mut heading) = (Vec::new(), String::new());
    for event in page.parser() {
        match event {
            Event::Start(Tag::Heading { .. }) => heading.clear(),
            Event::Text(text) | Event::Code(text) => heading += &text,
            Event::End(TagEnd::Heading(_)) => {
                heading.retain(|c| c.is_alphanumeric() || " -_".contains(c));
                anchors.push(heading.to_lowercase().replace(' ', "-"));
            }
            _ => {}
        }
    }
    anchors
}

fn broken_links(page: &Page) -> Vec<String> {
    let leads_somewhere = |link: &str| {
        let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
        let mut target = paths::root().join(&page.path);
        if !file.is_empty() {
            target = target.with_file_name(file);
        }
        let has_heading = |text| {
            let path = String::new();
            anchors(&Page { path, text }).contains(&anchor.into())
        };
        target.exists() && (anchor.is_empty() || paths::read(target).is_ok_and(has_heading))
    };
    let links = page.parser().filter_map(|event| match event {
        Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) => Some(dest_url),
        _ => None,
    });
    links
        .filter(|link| !link.contains("://") && !leads_somewhere(link))
        .map(|link| format!("{}: {link}", page.path))
        .collect()
}

#[test]
fn every_link_leads_somewhere() {
    let broken = Vec::from_iter(Page::all().unwrap().iter().flat_map(broken_links));
    assert!(broken.is_empty(), "{broken:#?}");
}

#[test]
fn a_missing_file_or_heading_is_found() {
    let page = Page {
        path: "README.md".into(),
        text: "[a](docs/testing.md#proofs) [b](docs/testing.md#no) ![c](no.svg)".into(),
    };
    let expected = ["README.md: docs/testing.md#no", "README.md: no.svg"];
    assert_eq!(broken_links(&page), expected);
}
