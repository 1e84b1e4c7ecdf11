//! One Foundry VTT journal entry, with a page for each record.

use dice::Digest;
use serde_json::{Value, json};
use world::almanac::FactKind;
use world::markup::{Escaped, put};
use world::model::Collection;
use world::{Audience, Lore, View};

use super::book::{Book, Piece, is_names};
use super::html;

/// Foundry migrates an import forwards from the version that it names.
const CORE_VERSION: &str = "12.331";
/// Foundry's levels of ownership.
const INHERIT: i32 = -1;
const NONE: i32 = 0;
const OBSERVER: i32 = 2;

/// Sixteen letters and digits.
fn id(of: &str) -> String {
    Digest::default().bytes(of.as_bytes()).hex()
}

/// Foundry takes `@Macro[…]` and `[[…]]` in any text for a link or a roll, even when they are
/// written as entities. A space of no width before each bracket leaves them as words.
fn inert(text: &str) -> String {
    Escaped(&text.replace('[', "\u{200B}[")).to_string()
}

pub fn journal(view: &View, lore: &Lore) -> String {
    let book = Book::new(view, lore);
    let mut pages: Vec<Value> = Vec::new();
    let mut add = |anchor: &str, name: &str, level: u32, content: String, ownership: i32| {
        pages.push(json!({
            "_id": id(anchor),
            "name": name,
            "type": "text",
            "title": { "show": true, "level": level },
            "text": { "format": 1, "content": content },
            "sort": (pages.len() + 1) * 1000,
            "ownership": { "default": ownership },
        }));
    };
    for (list, numbers) in book.chapters() {
        let contents = |hidden: bool| -> String {
            let numbers = numbers
                .clone()
                .filter(|&it| book.pages[it].marks.hidden == hidden);
            let item = |page| link(&book, page, &book.pages[page].entry.title);
            numbers
                .map(|page| format!("<li>{}</li>", item(page)))
                .collect()
        };
        let mut content = format!("<ul>{}</ul>", contents(false));
        if let hidden = contents(true)
            && !hidden.is_empty()
        {
            content += &secret(list.key(), &format!("<ul>{hidden}</ul>"));
        }
        add(list.key(), book.word(list.key()), 1, content, INHERIT);
        for number in numbers {
            let page = &book.pages[number];
            let ownership = if page.marks.hidden { NONE } else { INHERIT };
            add(
                &page.entry.anchor,
                &page.entry.title,
                2,
                content_of(&book, number),
                ownership,
            );
        }
    }
    let name = Some(book.world.metadata.name.trim()).filter(|name| !name.is_empty());
    let journal = json!({
        "name": name.unwrap_or("WorldForge"),
        "pages": pages,
        "ownership": { "default": if view.audience() == Audience::Players { OBSERVER } else { NONE } },
        "flags": {},
        "_stats": { "coreVersion": CORE_VERSION },
    });
    format!("{journal:#}\n")
}

fn link(book: &Book, page: usize, label: &str) -> String {
    let label = inert(&label.replace('{', "(").replace('}', ")"));
    format!("@UUID[.{}]{{{label}}}", id(&book.pages[page].entry.anchor))
}

fn written(book: &Book, pieces: Vec<Piece>) -> String {
    let piece = |Piece(text, page)| page.map_or_else(|| inert(text), |page| link(book, page, text));
    pieces.into_iter().map(piece).collect()
}

fn secret(name: &str, html: &str) -> String {
    format!(
        "<section class=\"secret\" id=\"secret-{}\">{html}</section>",
        id(name)
    )
}

fn content_of(book: &Book, number: usize) -> String {
    let (page, entry) = (&book.pages[number], &book.pages[number].entry);
    let markdown = |note| html::from_markdown(note, &|text| written(book, book.note(number, text)));
    let mut html = String::new();
    if let Some(portrait) = &page.marks.portrait {
        put!(
            html,
            "<p><img src=\"{}\" alt=\"\" width=\"200\"></p>",
            portrait.address()
        );
    }
    if !entry.tags.is_empty() {
        put!(html, "<p><em>{}</em></p>", inert(&entry.tags.join(" · ")));
    }
    if page.list == Collection::Notes {
        html += &markdown(&entry.text);
    } else if !entry.text.is_empty() {
        let text = written(book, book.prose(number, &entry.text)).replace('\n', "<br>");
        put!(html, "<blockquote><p>{text}</p></blockquote>");
    }
    if !entry.gauges.is_empty() {
        let gauges = entry.gauges.iter();
        let gauges = gauges.map(|it| format!("{} <strong>{}</strong>", inert(&it.label), it.value));
        put!(html, "<p>{}</p>", gauges.collect::<Vec<_>>().join(" · "));
    }
    for (place, fact) in entry.facts.iter().enumerate() {
        let lines = fact
            .lines
            .iter()
            .map(|line| written(book, book.line(number, line)));
        let (label, lines) = (inert(&fact.label), lines.collect::<Vec<_>>());
        let colon = if label.ends_with('?') { "" } else { ":" };
        let told = match is_names(fact) {
            true => format!(
                "<p><strong>{label}{colon}</strong> {}</p>",
                lines.join(", ")
            ),
            false => format!(
                "<p><strong>{label}{colon}</strong></p><ul><li>{}</li></ul>",
                lines.join("</li><li>")
            ),
        };
        html += &match fact.kind {
            FactKind::Secret => secret(&format!("{} {place}", entry.anchor), &told),
            _ => told,
        };
    }
    if !page.marks.notes.is_empty() {
        html += &secret(
            &format!("{} notes", entry.anchor),
            &markdown(&page.marks.notes),
        );
    }
    html
}
