//! The links in the README, the changelog and the docs, and the repository paths that they name.

use std::fs;
use std::path::Path;

use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

use super::{pages, root};

const SOURCE_FOLDERS: [&str; 4] = ["crates/", "web/", "tools/", "content/"];
/// What a build writes, and the files that a tutorial has its reader create.
const NOT_IN_GIT: [&str; 2] = ["web/generated", "crates/arms/toys/src/heroes/plum.rs"];

fn markdown(text: &str) -> Parser<'_> {
    Parser::new_ext(text, Options::ENABLE_TABLES)
}

/// The anchor that GitHub gives each heading.
fn anchors(text: &str) -> Vec<String> {
    let (mut anchors, mut heading) = (Vec::new(), String::new());
    for event in markdown(text) {
        match event {
            Event::Start(Tag::Heading { .. }) => heading.clear(),
            Event::Text(words) | Event::Code(words) => heading += &words.to_lowercase(),
            Event::End(TagEnd::Heading(_)) => {
                heading.retain(|it| it.is_alphanumeric() || " -_".contains(it));
                anchors.push(heading.replace(' ', "-"));
            }
            _ => {}
        }
    }
    anchors
}

/// Links to the web are taken on trust.
fn leads_somewhere(page: &Path, link: &str) -> bool {
    if link.contains("://") {
        return true;
    }
    let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
    let target = match file {
        "" => page.to_owned(),
        _ => page.with_file_name(file),
    };
    let has_anchor = |text: String| anchors(&text).iter().any(|it| it == anchor);
    target.exists() && (anchor.is_empty() || fs::read_to_string(target).is_ok_and(has_anchor))
}

/// A path with a placeholder, such as `crates/PRODUCT/wasm` or `web/*.ts`, is checked up to it.
fn is_missing_path(word: &str) -> bool {
    let starts_with_any = |prefixes: &[&str]| prefixes.iter().any(|it| word.starts_with(it));
    if !starts_with_any(&SOURCE_FOLDERS) || starts_with_any(&NOT_IN_GIT) {
        return false;
    }
    let is_placeholder = |part: &str| part.contains('*') || part.starts_with(char::is_uppercase);
    let literal: Vec<_> = (word.split('/').take_while(|it| !is_placeholder(it))).collect();
    !root().join(literal.join("/")).exists()
}

/// The links and paths in `text` that lead nowhere, if `text` is that of `page`.
fn dead_ends(page: &Path, text: &str) -> Vec<String> {
    let mut dead = Vec::new();
    for event in markdown(text) {
        match event {
            Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. })
                if !leads_somewhere(page, &dest_url) =>
            {
                dead.push(dest_url.to_string());
            }
            Event::Code(code) => {
                let missing = code.split_whitespace().filter(|it| is_missing_path(it));
                dead.extend(missing.map(String::from));
            }
            _ => {}
        }
    }
    dead
}

#[test]
fn every_link_and_path_in_the_docs_leads_somewhere() {
    let mut faults = Vec::new();
    for page in pages() {
        let name = page.strip_prefix(root()).unwrap().display();
        let dead = dead_ends(&page, &fs::read_to_string(&page).unwrap());
        faults.extend(dead.iter().map(|it| format!("{name}: {it}")));
    }
    assert!(faults.is_empty(), "dead ends:\n{}", faults.join("\n"));
}

#[test]
fn a_missing_page_anchor_picture_or_path_is_a_dead_end() {
    let text = "[a](docs/files.md#your-files) [b](docs/files.md#nothing) [c](docs/nothing.md) \
                [d](#nothing) ![e](nothing.jpg) `crates/oddforge` `cat crates/nothing/*.rs`";
    let expected = [
        "docs/files.md#nothing",
        "docs/nothing.md",
        "#nothing",
        "nothing.jpg",
        "crates/nothing/*.rs",
    ];
    assert_eq!(dead_ends(&root().join("README.md"), text), expected);
}
