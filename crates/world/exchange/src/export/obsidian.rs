//! An Obsidian vault: a note for each record, in a folder for each list.

use std::collections::HashSet;
use std::ops::Range;

use pulldown_cmark::{Event, Parser, Tag};
use serde_json::{Value, json};
use world::entries::{Fact, FactKind, Gauge, Span};
use world::markup::put;
use world::model::{Collection, fold};
use world::{Lore, View, atlas};

use super::book::{Book, Piece, is_names};
use super::cells::CellWriter;
use crate::columns::{COLUMNS, Column, Kind, List, PLAYERS_TEXT, bare};
use crate::memory::{Fingerprint, Memory};
use crate::normalise::{normalise, tidy};
use crate::note::exported::{self, TOKEN_KEY, is_markdown};
use crate::note::front_matter::parts;
use crate::note::links::rewritten;
use crate::paths::{file_name, map_path};
use crate::{File, WORDS, own_fields};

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
    writer: CellWriter<'a>,
    /// Each page's path, without its extension.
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
        writer: CellWriter::new(view, lore),
        attachments: WORDS.word(language, "attachments").into(),
        book,
    };
    let map = map_path(language);
    let mut files = vec![
        File {
            path: format!("{}.md", file_name(&vault.book.world.metadata.name)),
            bytes: vault.front_page(&map).into(),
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
    /// Code is left alone.
    fn markdown(&self, page: usize, text: &str) -> String {
        let kept = |text: &str| text.replace('<', "&lt;").replace("[[", "\\[\\[");
        let outside_code = |part: Range<usize>| {
            let line = |line: &str| {
                let before = &text[..line.as_ptr().addr() - text.as_ptr().addr() + line.len()];
                let whole = before
                    .trim_end_matches('\n')
                    .rsplit('\n')
                    .next()
                    .unwrap_or("");
                let written = self.written(self.book.note(page, line), kept);
                // A bare bar would end the table's cell.
                match whole.trim_start_matches(['>', ' ']).starts_with('|') {
                    true => rewritten(&written, str::to_owned, &mut |it| it.replace('|', "\\|")),
                    false => written,
                }
            };
            text[part]
                .split_inclusive('\n')
                .map(line)
                .collect::<String>()
        };
        let (mut written, mut done) = (String::new(), 0);
        for (event, code) in Parser::new(text).into_offset_iter() {
            if matches!(event, Event::Code(_) | Event::Start(Tag::CodeBlock(_))) {
                written += &outside_code(done..code.start);
                done = code.end;
                written += &text[code];
            }
        }
        written + &outside_code(done..text.len())
    }

    fn front_page(&self, map: &str) -> String {
        let (book, world) = (&self.book, self.book.world);
        let mut note = format!("*{}*\n\n![[{map}]]\n", escaped(&world.dateline()));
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

    /// Writes one note. Each editable value appears once: as a block of the text if that holds it
    /// exactly, and otherwise as a property. The note's token has fingerprints of them all, as an
    /// import will read them.
    fn note(&self, number: usize, portrait: Option<&File>) -> String {
        let page = &self.book.pages[number];
        let list = COLUMNS.of(page.list).expect("every chapter has columns");
        let values = self.writer.values(list, page.row);
        let linked = |(column, value): &(&Column, Value)| self.linked(column, value);
        let links: Vec<usize> = values.iter().flat_map(linked).collect();
        let blocks = self.blocks(number, list, &links);

        let text = blocks.join("\n\n");
        let in_text = exported::read(list, &parts(&text), false);
        let mut head = format!(
            "---\ntags: {}\n",
            json!([bare(self.book.word(list.key.key()))])
        );
        let title = &page.entry.title;
        if !self.paths[number].ends_with(&format!("/{title}")) {
            put!(head, "aliases: {}\n", json!([title.replace("[[", "")]));
        }
        let mut in_properties = Vec::new();
        for (column, value) in &values {
            let cell = self.writer.cell(column, value);
            let is_in_text = match column.is {
                Kind::Fields => own_fields::read(in_text.cell(column)) == own_fields::read(&cell),
                _ => is_markdown(list, column) || tidy(in_text.cell(column)) == tidy(&cell),
            };
            if let Some(property) = self.property(column, value, &cell).filter(|_| !is_in_text) {
                let name = &column.name[self.book.world.language() as usize];
                put!(head, "{}: {property}\n", name.to_lowercase());
                in_properties.extend(Some(bare(&cell)).filter(|it| !it.is_empty()));
            }
        }
        let kingdom = self.book.home(number, Collection::Kingdoms);
        if let Some(kingdom) = kingdom.filter(|it| !links.contains(it)) {
            let key = bare(self.book.word("kingdom"));
            put!(head, "{key}: {}\n", json!(self.titled(kingdom)));
        }

        let is_new = |tag: &&str| {
            let is_mark = *tag == self.book.word("master_only");
            let tag = bare(tag);
            list.key != Collection::Notes
                && !is_mark
                && !in_properties
                    .iter()
                    .any(|in_properties| tag.contains(in_properties))
        };
        let tags: Vec<&str> = (page.entry.tags.iter().map(String::as_str).filter(is_new)).collect();
        let mut body = String::new();
        if let Some(file) = portrait {
            put!(body, "![[{}|200]]\n\n", file.path);
        }
        if !tags.is_empty() {
            put!(body, "*{}*\n\n", escaped(tags.join(" · ").trim()));
        }
        body += &text;

        let memory = self.memory(number, list, &format!("{head}---\n{body}"));
        let token = self.writer.token((list.key, page.row), &values, memory);
        let token = json!(format!("{}/{token}", list.key.key()));
        format!("{head}{TOKEN_KEY}: {token}\n---\n{body}\n")
    }

    fn memory(&self, number: usize, list: &'static List, note: &str) -> Memory {
        let content = exported::read(list, &parts(&normalise(note)), false);
        let mut memory = Memory::default();
        for column in &list.columns {
            memory.add_cell(column, content.cell(column));
        }
        for remark in &content.remarks {
            memory.add(Fingerprint::of_remark(remark));
        }
        let name = self.paths[number].rsplit('/').next().unwrap_or("");
        memory.add(Fingerprint::of_file_name(name));
        memory
    }

    /// The pages that a value links to.
    fn linked(&self, column: &Column, value: &Value) -> Vec<usize> {
        if column.among.is_empty() {
            return Vec::from_iter(self.page_named(column, value));
        }
        let records = self.writer.referred(value).into_iter();
        records
            .filter_map(|(list, row)| self.book.page_of(list, row))
            .collect()
    }

    fn page_named(&self, column: &Column, value: &Value) -> Option<usize> {
        let (world, list, key) = (self.book.world, column.to?, value.as_str()?);
        let row = match column.links_by_name() {
            true => (world.monsters.iter()).position(|it| !key.is_empty() && it.name == key),
            false => world.row_of(list, key),
        };
        self.book.page_of(list, row?)
    }

    fn property(&self, column: &Column, value: &Value, cell: &str) -> Option<String> {
        let for_players = self.writer.is_for_players();
        match column.is {
            Kind::References if !cell.is_empty() => {
                let pages = self.linked(column, value).into_iter();
                Some(Value::from_iter(pages.map(|page| self.titled(page))).to_string())
            }
            _ if column.is_link() => {
                Some(json!(self.titled(*self.linked(column, value).first()?)).to_string())
            }
            _ if cell.is_empty() => None,
            Kind::Picture => None,
            Kind::Assets if for_players || cell == "[]" => None,
            Kind::Number if for_players && *value == 0 => None,
            Kind::Number | Kind::Flag | Kind::Answer | Kind::Keys => Some(value.to_string()),
            // Obsidian would take a text in double brackets for a link.
            _ => Some(quoted_property(cell).replace("[[", "[\\u005b")),
        }
    }

    /// A note's text, less what the `links` among its properties already say.
    fn blocks(&self, number: usize, list: &'static List, links: &[usize]) -> Vec<String> {
        let (book, page) = (&self.book, &self.book.pages[number]);
        let (entry, language) = (&page.entry, book.world.language());
        let event = (list.key == Collection::Events).then(|| &book.world.events[page.row]);
        let text = event.map_or(&entry.text, |event| &event.description);
        let prose = |line| self.written(book.prose(number, line), escaped);
        let mut blocks = Vec::new();
        if list.key == Collection::Notes {
            blocks.push(self.markdown(number, text));
        } else if !text.is_empty() {
            blocks.push(quoted(
                &text.lines().map(prose).collect::<Vec<_>>().join("\n"),
            ));
        }
        if let Some((event, column)) = event.zip(list.keyed("impacto"))
            && !event.impact.is_empty()
        {
            let label = &column.name[language as usize];
            blocks.push(format!("**{label}:** {}", prose(&event.impact)));
        }
        if !entry.gauges.is_empty() {
            let row = |cell: fn(&Gauge) -> String| {
                let cells: Vec<String> = entry.gauges.iter().map(cell).collect();
                format!("| {} |", cells.join(" | "))
            };
            let rows = [
                row(|it| escaped(&it.label)),
                row(|_| ":-:".into()),
                row(|it| it.value.clone()),
            ];
            blocks.push(rows.join("\n"));
        }
        let is_linked = |span: &Span| {
            let page = span.anchor.as_ref().map(|anchor| book.page_at(anchor));
            page.is_none_or(|page| page.is_some_and(|page| links.contains(&page)))
        };
        for fact in &entry.facts {
            let is_link = list.column(&fact.label).is_some_and(|it| it.0.is_link());
            if !(is_link && fact.lines.iter().flatten().all(is_linked)) {
                blocks.push(self.fact(number, fact));
            }
        }
        if let Some(column) = list.keyed(PLAYERS_TEXT).filter(|it| is_markdown(list, it))
            && !page.marks.players_text.is_empty()
        {
            blocks.push(format!("## {}", column.name[language as usize]));
            blocks.push(self.markdown(number, &page.marks.players_text));
        }
        if !page.marks.notes.is_empty() {
            blocks.push(format!("## {}", WORDS.word(language, "master_notes")));
            blocks.push(self.markdown(number, &page.marks.notes));
        }
        blocks
    }

    fn fact(&self, number: usize, fact: &Fact) -> String {
        let line = |line: &Vec<Span>| self.written(self.book.line(number, line), escaped);
        let lines: Vec<String> = fact.lines.iter().map(line).collect();
        let label = escaped(&fact.label);
        let colon = if label.ends_with('?') { "" } else { ":" };
        match (fact.kind, is_names(fact)) {
            (FactKind::Secret, true) => {
                quoted(&format!("[!warning] {label}\n{}", lines.join(", ")))
            }
            (FactKind::Secret, false) => {
                quoted(&format!("[!warning] {label}\n- {}", lines.join("\n- ")))
            }
            (_, true) => format!("**{label}{colon}** {}", lines.join(", ")),
            (_, false) => format!("**{label}{colon}**\n- {}", lines.join("\n- ")),
        }
    }
}

/// JSON's strings are YAML's too, once the letters that YAML bars or takes for line ends are escaped.
fn quoted_property(text: &str) -> String {
    let letter = |letter: char| match letter {
        '\u{7F}'..='\u{9F}' | '\u{2028}' | '\u{2029}' | '\u{FEFF}' => {
            format!("\\u{:04x}", u32::from(letter))
        }
        _ => letter.into(),
    };
    json!(text).to_string().chars().map(letter).collect()
}

fn quoted(text: &str) -> String {
    format!("> {}", text.replace('\n', "\n> "))
}
