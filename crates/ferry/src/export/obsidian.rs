//! An Obsidian vault: a note for each record, in a folder for each list.

use std::collections::HashSet;

use serde_json::json;
use world::almanac::FactKind;
use world::markup::put;
use world::model::{Collection, fold};
use world::{Lore, View, atlas};

use super::book::{Book, Piece, is_names};
use crate::{File, WORDS};

/// In bytes. With its folder, a suffix and its ending it fits any file system.
const LONGEST_NAME: usize = 110;
const DEVICES: [&str; 6] = ["con", "prn", "aux", "nul", "conin$", "conout$"];

/// One part of a path that Obsidian can link and that Windows, macOS and Linux can all hold.
pub fn file_name(title: &str) -> String {
    let is_barred = |it: char| it.is_control() || "#|^:%[]\\/*?\"<>".contains(it);
    let words = title.replace(is_barred, " ");
    let words = words.split_whitespace().collect::<Vec<_>>().join(" ");
    let name = words[..words.floor_char_boundary(LONGEST_NAME)].trim_matches(['.', ' ']);
    let stem = name.split('.').next().unwrap_or("").trim().to_lowercase();
    let is_port = stem.chars().count() == 4
        && (stem.starts_with("com") || stem.starts_with("lpt"))
        && stem.ends_with(char::is_numeric);
    match name.is_empty() || is_port || DEVICES.contains(&stem.as_str()) {
        true => format!("_{name}"),
        false => name.into(),
    }
}

/// Plain words, in which nothing is taken for Markdown, a tag, a comment or a formula.
fn escaped(text: &str) -> String {
    let mut plain = String::new();
    for (at, letter) in text.char_indices() {
        let is_doubled = "%=~".contains(letter) && text[at + 1..].starts_with(letter);
        plain.extend((is_doubled || "\\*_`[]<#$".contains(letter)).then_some('\\'));
        plain.push(if letter.is_control() { ' ' } else { letter });
    }
    plain
}

struct Vault<'a> {
    book: Book<'a>,
    /// Each page's, without its ending.
    paths: Vec<String>,
    attachments: String,
}

pub fn vault(view: &View, lore: &Lore) -> Vec<File> {
    let book = Book::new(view, lore);
    let language = book.world.language();
    let mut taken = HashSet::new();
    let mut unused = |names: [String; 2]| {
        let numbered = (2..).map(|number| format!("{} {number}", names[1]));
        let mut names = names.iter().cloned().chain(numbered);
        names
            .find(|name| taken.insert(fold(name)))
            .unwrap_or_default()
    };
    let path = |page: usize| {
        let (own, home) = (&book.pages[page], book.home(page, Collection::Cities));
        let name = format!(
            "{}/{}",
            file_name(book.word(own.list.key())),
            file_name(&own.entry.title)
        );
        let home = home.or_else(|| book.home(page, Collection::Kingdoms));
        let home = home.map(|home| format!(" ({:.24})", file_name(&book.pages[home].entry.title)));
        unused([name.clone(), name + &home.unwrap_or_default()])
    };
    let vault = Vault {
        paths: (0..book.pages.len()).map(path).collect(),
        attachments: WORDS.word(language, "attachments").into(),
        book,
    };
    let map = format!("{}/{}.svg", vault.attachments, WORDS.word(language, "map"));
    let mut files = vec![
        File {
            path: format!("{}.md", file_name(&vault.book.world.metadata.name)),
            bytes: vault.front_page(&map, lore).into(),
        },
        File {
            path: map,
            bytes: atlas::svg(view, lore, false).unwrap_or_default().into(),
        },
    ];
    for (page, path) in vault.paths.iter().enumerate() {
        let portrait = vault.book.pages[page].marks.portrait.as_ref();
        let portrait = portrait
            .and_then(|it| it.to_file())
            .map(|(ending, bytes)| File {
                path: format!("{}/{path}.{ending}", vault.attachments),
                bytes,
            });
        files.push(File {
            path: format!("{path}.md"),
            bytes: vault.note(page, portrait.as_ref()).into(),
        });
        files.extend(portrait);
    }
    files
}

impl Vault<'_> {
    fn link(&self, page: usize, label: &str) -> String {
        let label = label.replace(|it: char| it.is_control() || "[]|\\".contains(it), " ");
        format!(
            "[[{}|{}]]",
            self.paths[page],
            label.replace('<', "‹").trim()
        )
    }

    fn titled(&self, page: usize) -> String {
        self.link(page, &self.book.pages[page].entry.title)
    }

    fn written(&self, pieces: Vec<Piece>, words: fn(&str) -> String) -> String {
        let piece =
            |Piece(text, page)| page.map_or_else(|| words(text), |page| self.link(page, text));
        let text: String = pieces.into_iter().map(piece).collect();
        // A bracket just before a link would be read as the start of it.
        text.replace("[[[", "[\u{200B}[[")
    }

    /// The game master's own Markdown stays as it is, but for HTML and links that lead nowhere.
    fn markdown(&self, page: usize, text: &str) -> String {
        let kept = |text: &str| text.replace('<', "&lt;").replace("[[", "\\[\\[");
        self.written(self.book.note(page, text), kept)
    }

    fn front_page(&self, map: &str, lore: &Lore) -> String {
        let (book, world) = (&self.book, self.book.world);
        let turn = lore.phrase(world.language(), "turn", &[&world.turn().to_string()]);
        let mut note = format!("*{}*\n\n![[{map}]]\n", escaped(&turn));
        for (list, pages) in book.chapters() {
            let is_current = |&page: &usize| match list {
                Collection::Heroes | Collection::Kingdoms | Collection::Notes => true,
                Collection::Quests => world.quests[book.pages[page].row].is_open(),
                Collection::Events => world.events[book.pages[page].row].end + 4 > world.turn(),
                _ => false,
            };
            for (number, page) in pages.filter(is_current).enumerate() {
                if number == 0 {
                    put!(note, "\n## {}\n\n", escaped(book.word(list.key())));
                }
                let tags = escaped(&book.pages[page].entry.tags.join(" · "));
                put!(note, "- {} {tags}\n", self.titled(page));
            }
        }
        note
    }

    fn note(&self, number: usize, portrait: Option<&File>) -> String {
        let (book, page) = (&self.book, &self.book.pages[number]);
        let (entry, tag) = (
            &page.entry,
            crate::columns::bare(book.word(page.list.key())),
        );
        // JSON's strings and lists are YAML's too.
        let mut note = format!("---\ntags: {}\n", json!([tag]));
        if !self.paths[number].ends_with(&format!("/{}", entry.title)) {
            put!(
                note,
                "aliases: {}\n",
                json!([entry.title.replace("[[", "")])
            );
        }
        for (key, homes) in [
            ("city", Collection::Cities),
            ("kingdom", Collection::Kingdoms),
        ] {
            if let Some(home) = book.home(number, homes) {
                let key = crate::columns::bare(book.word(key));
                put!(note, "{key}: {}\n", json!(self.titled(home)));
            }
        }
        note += "---\n";
        let mut blocks = Vec::new();
        blocks.extend(portrait.map(|file| format!("![[{}|200]]", file.path)));
        let tags = escaped(entry.tags.join(" · ").trim());
        blocks.extend((!tags.is_empty()).then(|| format!("*{tags}*")));
        if page.list == Collection::Notes {
            blocks.push(self.markdown(number, &entry.text));
        } else if !entry.text.is_empty() {
            let lines = entry
                .text
                .lines()
                .map(|line| self.written(book.prose(number, line), escaped));
            blocks.push(quoted(&lines.collect::<Vec<_>>().join("\n")));
        }
        if !entry.gauges.is_empty() {
            let row = |cell: fn(&world::almanac::Gauge) -> String| {
                format!(
                    "| {} |",
                    entry
                        .gauges
                        .iter()
                        .map(cell)
                        .collect::<Vec<_>>()
                        .join(" | ")
                )
            };
            let rows = [
                row(|it| escaped(&it.label)),
                row(|_| ":-:".into()),
                row(|it| it.value.clone()),
            ];
            blocks.push(rows.join("\n"));
        }
        for fact in &entry.facts {
            let lines = fact
                .lines
                .iter()
                .map(|line| self.written(book.line(number, line), escaped));
            let (label, lines) = (escaped(&fact.label), lines.collect::<Vec<_>>());
            let colon = if label.ends_with('?') { "" } else { ":" };
            blocks.push(match (fact.kind, is_names(fact)) {
                (FactKind::Secret, true) => {
                    quoted(&format!("[!warning] {label}\n{}", lines.join(", ")))
                }
                (FactKind::Secret, false) => {
                    quoted(&format!("[!warning] {label}\n- {}", lines.join("\n- ")))
                }
                (_, true) => format!("**{label}{colon}** {}", lines.join(", ")),
                (_, false) => format!("**{label}{colon}**\n- {}", lines.join("\n- ")),
            });
        }
        if !page.marks.notes.is_empty() {
            blocks.push(format!("## {}", escaped(book.word("master_notes"))));
            blocks.push(self.markdown(number, &page.marks.notes));
        }
        note + &blocks.join("\n\n") + "\n"
    }
}

fn quoted(text: &str) -> String {
    format!("> {}", text.replace('\n', "\n> "))
}
