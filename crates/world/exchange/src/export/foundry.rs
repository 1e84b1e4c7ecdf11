//! One Foundry VTT journal entry.
//!
//! Foundry 13 clears the ownership of every page that it imports, and shows a page's name to anyone
//! who can open the journal. So all that players do not know is in secret blocks, which Foundry
//! shows only to the journal's owners, and no page is named after a record that they do not know.

use rng::Digest;
use serde_json::{Value, json};
use world::entries::{Entry, EntryWriter, Fact, FactKind};
use world::markup::Escaped;
use world::model::{Collection, Marks};
use world::{Audience, Lore, View};

use super::book::{Book, Piece, is_names};
use super::html;
use crate::WORDS;

/// Foundry migrates an import forwards from the version that it names.
const CORE_VERSION: &str = "12.331";
/// Foundry's levels of ownership.
const INHERIT: i32 = -1;
const NONE: i32 = 0;
/// How many records that players do not know share one page.
const UNKNOWN_PER_PAGE: usize = 50;

/// A Foundry id, which is sixteen letters and digits.
fn id(of: &str) -> String {
    Digest::default().bytes(of.as_bytes()).hex()
}

/// Foundry takes `@Macro[…]` and `[[…]]` in any text for a link or a roll, even when they are
/// written as entities. A space of no width before each bracket leaves them as words.
fn escape_for_foundry(text: &str) -> String {
    Escaped(&text.replace('[', "\u{200B}[")).to_string()
}

fn secret(name: &str, html: &str) -> String {
    format!(
        "<section class=\"secret\" id=\"secret-{}\">{html}</section>",
        id(name)
    )
}

#[derive(Clone, Copy, PartialEq)]
enum Secrecy {
    Known,
    /// Players have yet to learn it. Such blocks, side by side, are revealed together.
    Unknown,
    Secret,
}

struct Journal<'a> {
    book: Book<'a>,
    /// For each of the book's pages: the record as players have it, if they know it by that title.
    known: Vec<Option<(Entry, &'a Marks)>>,
    /// For each of the book's pages, the id of the journal page that holds it.
    page_ids: Vec<String>,
}

pub fn journal(view: &View, lore: &Lore) -> String {
    let for_players = view.audience() == Audience::Players;
    let narrower = (!for_players).then(|| view.world().view(Audience::Players));
    let players = narrower.as_ref().unwrap_or(view);
    let journal = Journal::new(Book::new(view, lore), players, lore);
    let name = players.world().metadata.name.trim();
    let journal = json!({
        "name": if name.is_empty() { "WorldForge" } else { name },
        "pages": journal.pages(),
        // An import keeps the ownership of the entry that it is made into.
        "ownership": { "default": NONE },
        "flags": {},
        "_stats": { "coreVersion": CORE_VERSION },
    });
    format!("{journal:#}\n")
}

fn words(fact: &Fact) -> Vec<&str> {
    let spans = fact.lines.iter().flatten().map(|span| span.text.as_str());
    spans.chain([fact.label.as_str()]).collect()
}

impl<'a> Journal<'a> {
    fn new(book: Book<'a>, players: &'a View, lore: &Lore) -> Self {
        let (writer, mut known) = (EntryWriter::new(players, lore), Vec::new());
        for page in &book.pages {
            let record = book.world.record(page.list, page.row);
            let row = players.world().row_of(page.list, record.id());
            let seen = row.map(|row| {
                let marks = players.world().record(page.list, row).marks();
                (writer.entry(page.list, row), marks)
            });
            known.push(seen.filter(|seen| seen.0.title == page.entry.title));
        }
        let mut journal = Self {
            page_ids: book.pages.iter().map(|it| id(&it.entry.anchor)).collect(),
            book,
            known,
        };
        for (list, numbers) in journal.book.chapters().collect::<Vec<_>>() {
            for (place, number) in journal.unknown(numbers).into_iter().enumerate() {
                let page = format!("{} unknown {}", list.key(), place / UNKNOWN_PER_PAGE);
                journal.page_ids[number] = id(&page);
            }
        }
        journal
    }

    fn unknown(&self, numbers: std::ops::Range<usize>) -> Vec<usize> {
        numbers.filter(|&it| self.known[it].is_none()).collect()
    }

    fn pages(&self) -> Vec<Value> {
        let (book, mut pages) = (&self.book, Vec::<Value>::new());
        let mut add = |id: &str, name: &str, level: u32, content: String, ownership: i32| {
            pages.push(json!({
                "_id": id,
                "name": name,
                "type": "text",
                "title": { "show": true, "level": level },
                "text": { "format": 1, "content": content },
                "sort": (pages.len() + 1) * 1000,
                "ownership": { "default": ownership },
            }));
        };
        let title = |number: usize| book.pages[number].entry.title.as_str();
        let listed = |numbers: &[usize]| {
            let item = |&number: &usize| format!("<li>{}</li>", self.link(number, title(number)));
            format!("<ul>{}</ul>", numbers.iter().map(item).collect::<String>())
        };
        for (list, numbers) in book.chapters() {
            let (chapter, unknown) = (book.word(list.key()), self.unknown(numbers.clone()));
            let known: Vec<usize> = numbers.filter(|&it| self.known[it].is_some()).collect();
            let mut contents = listed(&known);
            if !unknown.is_empty() {
                contents += &secret(list.key(), &listed(&unknown));
            }
            add(&id(list.key()), chapter, 1, contents, INHERIT);
            for number in known {
                add(
                    &self.page_ids[number],
                    title(number),
                    2,
                    self.content(number),
                    INHERIT,
                );
            }
            for (count, numbers) in (1..).zip(unknown.chunks(UNKNOWN_PER_PAGE)) {
                let values = [chapter, &format!("{count}")];
                let name = WORDS.phrase(book.world.language(), "unknown_pages", &values);
                let content = numbers.iter().map(|&it| self.content(it)).collect();
                add(&self.page_ids[numbers[0]], &name, 2, content, NONE);
            }
        }
        pages
    }

    /// A record that shares a page is reached by the id of its heading.
    fn link(&self, number: usize, label: &str) -> String {
        let label = escape_for_foundry(&label.replace('{', "(").replace('}', ")"));
        let heading = match self.known[number] {
            Some(_) => String::new(),
            None => format!("#{}", self.book.pages[number].entry.anchor),
        };
        format!("@UUID[.{}{heading}]{{{label}}}", self.page_ids[number])
    }

    fn written(&self, pieces: Vec<Piece>) -> String {
        let piece = |Piece(text, page)| {
            page.map_or_else(|| escape_for_foundry(text), |it| self.link(it, text))
        };
        pieces.into_iter().map(piece).collect()
    }

    fn content(&self, number: usize) -> String {
        let blocks = self.blocks(number);
        let runs = blocks.chunk_by(|a, b| a.0 == b.0 && a.0 != Secrecy::Secret);
        let run = |(place, run): (usize, &[(Secrecy, String)])| {
            let html: String = run.iter().map(|block| block.1.as_str()).collect();
            let anchor = &self.book.pages[number].entry.anchor;
            match run[0].0 {
                Secrecy::Known => html,
                _ => secret(&format!("{anchor} {place}"), &html),
            }
        };
        runs.enumerate().map(run).collect()
    }

    /// A block is known only if players have the very same words.
    fn blocks(&self, number: usize) -> Vec<(Secrecy, String)> {
        let (book, page) = (&self.book, &self.book.pages[number]);
        let (entry, known) = (&page.entry, self.known[number].as_ref());
        let as_known = |is_same: &dyn Fn(&Entry) -> bool| match known {
            Some((seen, _)) if is_same(seen) => Secrecy::Known,
            _ => Secrecy::Unknown,
        };
        let markdown =
            |note| html::from_markdown(note, &|text| self.written(book.note(number, text)));
        let mut blocks = Vec::new();
        if known.is_none() {
            let heading = format!(
                "<h2 id=\"{}\">{}</h2>",
                entry.anchor,
                escape_for_foundry(&entry.title)
            );
            blocks.push((Secrecy::Unknown, heading));
        }
        if let Some(portrait) = &page.marks.portrait {
            let is_seen = known.is_some_and(|(_, marks)| marks.portrait.is_some());
            let html = format!(
                "<p><img src=\"{}\" alt=\"\" width=\"200\"></p>",
                portrait.address()
            );
            blocks.push((as_known(&|_| is_seen), html));
        }
        if !entry.tags.is_empty() {
            let html = format!(
                "<p><em>{}</em></p>",
                escape_for_foundry(&entry.tags.join(" · "))
            );
            blocks.push((as_known(&|seen| seen.tags == entry.tags), html));
        }
        if !entry.text.is_empty() {
            let html = match page.list {
                Collection::Notes => markdown(&entry.text),
                _ => {
                    let text = self.written(book.prose(number, &entry.text));
                    format!(
                        "<blockquote><p>{}</p></blockquote>",
                        text.replace('\n', "<br>")
                    )
                }
            };
            blocks.push((as_known(&|seen| seen.text == entry.text), html));
        }
        let gauges = |entry: &Entry| {
            let gauges = entry.gauges.iter();
            let gauges = gauges.map(|it| {
                format!(
                    "{} <strong>{}</strong>",
                    escape_for_foundry(&it.label),
                    it.value
                )
            });
            format!("<p>{}</p>", gauges.collect::<Vec<_>>().join(" · "))
        };
        if !entry.gauges.is_empty() {
            let html = gauges(entry);
            blocks.push((as_known(&|seen| gauges(seen) == html), html));
        }
        for fact in &entry.facts {
            let secrecy =
                match as_known(&|seen| seen.facts.iter().any(|it| words(it) == words(fact))) {
                    Secrecy::Unknown if fact.kind == FactKind::Secret => Secrecy::Secret,
                    secrecy => secrecy,
                };
            blocks.push((secrecy, self.fact(number, fact)));
        }
        let prose = &page.marks.players_text;
        if !prose.is_empty() {
            let is_seen = known.is_some_and(|(_, marks)| marks.players_text == *prose);
            blocks.push((as_known(&|_| is_seen), markdown(prose)));
        }
        if !page.marks.notes.is_empty() {
            blocks.push((Secrecy::Secret, markdown(&page.marks.notes)));
        }
        blocks
    }

    fn fact(&self, number: usize, fact: &Fact) -> String {
        let lines = (fact.lines.iter()).map(|line| self.written(self.book.line(number, line)));
        let (label, lines) = (escape_for_foundry(&fact.label), lines.collect::<Vec<_>>());
        let colon = if label.ends_with('?') { "" } else { ":" };
        match is_names(fact) {
            true => format!(
                "<p><strong>{label}{colon}</strong> {}</p>",
                lines.join(", ")
            ),
            false => format!(
                "<p><strong>{label}{colon}</strong></p><ul><li>{}</li></ul>",
                lines.join("</li><li>")
            ),
        }
    }
}
