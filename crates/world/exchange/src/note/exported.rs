//! Reads a note that our Obsidian export wrote, however it has been edited since.

use world::Lore;
use world::model::{Collection, Language, OwnField, fold};

use super::front_matter::Parts;
use super::links::{name_in, plain, rewritten, shown, target};
use super::tag_line;
use crate::columns::{
    COLUMNS, Column, HIDDEN, Kind, List, MASTER_NOTES, OWN_FIELDS, PLAYERS_TEXT, PORTRAIT, among,
    bare,
};
use crate::paths::file_name;
use crate::{WORDS, own_fields, secrecy};

/// The property that holds a note's list and its token.
pub const TOKEN_KEY: &str = "worldforge";

#[derive(Default)]
pub struct Content {
    /// The columns for which the note has a value.
    pub cells: Vec<(&'static Column, String)>,
    /// Blocks that fill no field: what the export derived from other records, and what was added.
    pub remarks: Vec<String>,
    /// The path of the portrait, as the note links it.
    pub picture_path: Option<String>,
}

/// The column that a note shows as its opening quotation.
pub fn quoted_column(list: &'static List) -> Option<&'static Column> {
    list.keyed("motivo").or_else(|| list.keyed("descricao"))
}

/// Whether a note holds the column as Markdown: the game master's notes, and a table note's text or
/// any other record's prose for players. Every other field is plain text.
pub fn is_markdown(list: &List, column: &Column) -> bool {
    let open = if list.key == Collection::Notes {
        "texto"
    } else {
        PLAYERS_TEXT
    };
    column.key == MASTER_NOTES || column.key == open
}

/// Reads a note's cells and remarks. A note of the first release has no token, a tag line, and a
/// plainer heading over the game master's notes.
pub fn read(list: &'static List, parts: &Parts, is_first_release: bool) -> Content {
    let mut content = Content {
        remarks: parts.comments.clone(),
        ..Content::default()
    };
    for (key, value) in &parts.properties {
        content.property(list, key, value);
    }
    let headings = [Language::Portuguese, Language::English].map(|language| {
        match (is_first_release, list.keyed(MASTER_NOTES)) {
            (true, Some(column)) => format!("## {}", column.name[language as usize]),
            _ => format!("## {}", WORDS.word(language, "master_notes")),
        }
    });
    let mut lines: Vec<&str> = parts.body.trim().lines().collect();
    let is_heading = |line: &&str| headings.iter().any(|it| it == line.trim_end());
    if let Some(heading) = lines.iter().position(is_heading) {
        let notes = lines.split_off(heading)[1..].join("\n");
        content.set(list.keyed(MASTER_NOTES), markdown(&notes));
    }
    let prose = list.keyed(PLAYERS_TEXT).filter(|it| is_markdown(list, it));
    let is_heading = |line: &&str| {
        let title = line.trim_end().strip_prefix("## ");
        prose.is_some_and(|it| it.name.iter().any(|name| Some(name.as_str()) == title))
    };
    if let Some(heading) = lines.iter().position(is_heading) {
        content.set(prose, markdown(&lines.split_off(heading)[1..].join("\n")));
    }
    if let Some(picture) = lines.first().and_then(|line| shown(line)) {
        content.picture(list, &picture);
        lines.remove(0);
    }
    let first = lines.iter().position(|line| !line.trim().is_empty());
    let is_tags = |&at: &usize| lines[at].starts_with('*') && !lines[at].starts_with("**");
    let tag_line = first.filter(|_| is_first_release).filter(is_tags);
    let tag_line = tag_line.map(|at| lines.remove(at));
    if let Some(tags) = tag_line {
        if tags.rsplit('·').next().is_some_and(secrecy::is_mark) {
            content.hide(list);
        }
        content.remarks.push(tags.into());
    }
    let body = lines.join("\n");
    match list.key {
        Collection::Notes => content.set(list.keyed("texto"), markdown(&body)),
        _ => content.facts(list, &body),
    }
    // Read last, so that a property or a labelled line which the user added comes first.
    for (key, cell) in tag_line.iter().flat_map(|it| tag_line::cells(list.key, it)) {
        let column = list.keyed(key).filter(|it| content.cell(it).is_empty());
        content.set(column, cell);
    }
    if secrecy::has_hiding_tag(parts.body) {
        content.hide(list);
    }
    content
}

/// Undoes what the export did to the game master's own Markdown.
fn markdown(text: &str) -> String {
    let words = |text: &str| {
        let text = text.replace("&lt;", "<").replace("\\[\\[", "[[");
        text.replace('\u{200B}', "")
    };
    rewritten(text.trim(), words, &mut |link| match target(link).1 {
        Some(label) if fold(name_in(link)).starts_with(&fold(&file_name(label))) => {
            format!("[[{label}]]")
        }
        _ => link.into(),
    })
}

/// Whether `line` was typed right under a list that the export derived from other records.
fn is_added_below(block: &str, line: &str) -> bool {
    let is_tie = |line: &str| line.starts_with("- [[") && line.contains("]] (");
    let last = block.rsplit('\n').next().unwrap_or(block);
    let is_list = block.starts_with("**") && (last.starts_with("- ") || last.contains(":** [["));
    is_list
        && !line.starts_with(' ')
        && (!line.starts_with("- ") || !last.starts_with("- ") || is_tie(last) && !is_tie(line))
}

/// Runs of lines between empty ones. A line that begins with a bold label begins another.
fn blocks(text: &str) -> Vec<String> {
    let mut blocks = vec![String::new()];
    for line in text.lines().map(str::trim_end) {
        match blocks.last_mut() {
            Some(block)
                if !line.is_empty() && !line.starts_with("**") && !is_added_below(block, line) =>
            {
                *block += "\n";
                *block += line;
            }
            _ => blocks.push(line.into()),
        }
    }
    let blocks = blocks.iter().map(|block| block.trim().to_owned());
    blocks.filter(|block| !block.is_empty()).collect()
}

fn unquoted(quotation: &str) -> String {
    let lines = quotation.lines().map(|line| {
        let line = line.strip_prefix('>').unwrap_or(line);
        line.strip_prefix(' ').unwrap_or(line)
    });
    lines.collect::<Vec<_>>().join("\n")
}

/// The own field that a labelled block of an article stands for, unless the export derived it.
fn own_field(list: &List, label: &str, text: &str, is_public: bool) -> Option<OwnField> {
    let name = plain(label.trim().trim_end_matches(':'));
    let says = |key, language| Lore::built_in().word(language, key) == name;
    let is_derived = ["holds", "members", "followed_in", "most_of"]
        .into_iter()
        .any(|key| says(key, Language::Portuguese) || says(key, Language::English));
    let is_column = list.column(&name).is_some_and(|it| it.1);
    (!is_derived && !is_column && !name.is_empty()).then(|| OwnField {
        name,
        value: plain(text.trim()),
        is_public,
    })
}

impl Content {
    pub fn cell(&self, column: &Column) -> &str {
        let cell = self.cells.iter().find(|cell| cell.0.key == column.key);
        cell.map_or("", |cell| &cell.1)
    }

    pub fn set(&mut self, column: Option<&'static Column>, cell: String) {
        if let Some(column) = column {
            self.cells.retain(|cell| cell.0.key != column.key);
            self.cells.push((column, cell));
        }
    }

    pub fn hide(&mut self, list: &'static List) {
        self.set(list.keyed(HIDDEN), true.to_string());
    }

    /// Obsidian shortens a link's path when it can, so only the file's name is kept.
    fn picture(&mut self, list: &'static List, path: &str) {
        let name = path.rsplit('/').next().unwrap_or(path);
        self.set(list.keyed(PORTRAIT), name.into());
        self.picture_path = Some(path.into());
    }

    /// The column that a label names, if nothing has filled it yet.
    fn vacant(&self, list: &'static List, label: &str) -> Option<&'static Column> {
        let (column, _) = list.column(label)?;
        Some(column).filter(|column| self.cell(column).is_empty())
    }

    fn property(&mut self, list: &'static List, key: &str, value: &str) {
        let (name, is_own) = (bare(key), list.column(key).is_some_and(|it| it.1));
        let is_hidden = !is_own && secrecy::hides(key, value);
        let is_ours = !is_own
            && (name == TOKEN_KEY
                || name == "tags" && COLUMNS.called(value).is_some()
                || among(super::ALIAS_KEYS, &name)
                || among(super::DISPLAY_KEYS, &name));
        match self.vacant(list, key) {
            _ if is_ours || value.is_empty() => {}
            Some(column) if column.is == Kind::Text && secrecy::is_only_a_mark(key, value) => {
                if secrecy::hides(key, value) {
                    self.hide(list);
                }
            }
            Some(column) => self.set(Some(column), value.into()),
            None => self.remarks.push(format!("**{key}:** {value}")),
        }
        if is_hidden {
            self.hide(list);
        }
    }

    fn facts(&mut self, list: &'static List, body: &str) {
        let (open, secret) = secrecy::split(body);
        let own_column = list.keyed(OWN_FIELDS).filter(|it| self.cell(it).is_empty());
        let mut own = Vec::new();
        let mut take_own = |labelled: Option<(&str, &str)>, is_public| {
            let field = labelled.filter(|_| own_column.is_some());
            let field = field.and_then(|(label, text)| own_field(list, label, text, is_public));
            field.map(|field| own.push(field)).is_some()
        };
        for block in blocks(&open) {
            let labelled = block.strip_prefix("**").and_then(|it| it.split_once("**"));
            if self.open_block(list, &block).is_none() && !take_own(labelled, true) {
                self.remarks.push(block);
            }
        }
        for block in blocks(&secret) {
            let callout = unquoted(&block);
            let labelled = (callout
                .strip_prefix("[!warning]")
                .and_then(|it| it.split_once('\n')))
            .or_else(|| block.strip_prefix("**")?.split_once("**"));
            let column = labelled.and_then(|(label, _)| self.vacant(list, label));
            match (
                column.filter(|it| it.secret && it.is_plain_text()),
                labelled,
            ) {
                (Some(column), Some((_, text))) => self.set(Some(column), plain(text.trim())),
                _ if take_own(labelled, false) => {}
                _ => self.remarks.push(block),
            }
        }
        if !own.is_empty() {
            self.set(own_column, own_fields::written(&own, Language::English));
        }
    }

    /// Fills a field from a block that is not secret. Returns `None` if the block fits no field.
    fn open_block(&mut self, list: &'static List, block: &str) -> Option<()> {
        if let Some(picture) = shown(block) {
            if !self.cell(list.keyed(PORTRAIT)?).is_empty() {
                return None;
            }
            self.picture(list, &picture);
        } else if block.starts_with('>') {
            let text = unquoted(block);
            let is_vacant = |it: &&Column| self.cell(it).is_empty() && !text.starts_with("[!");
            let column = quoted_column(list).filter(is_vacant)?;
            self.set(Some(column), plain(&text));
        } else if block.starts_with('|') && list.key == Collection::Cities {
            let row = |line: &str| -> Vec<String> {
                let cells = line.trim().trim_matches('|').split('|');
                cells.map(|it| it.trim_matches([' ', '%']).into()).collect()
            };
            let [labels, _, values] = &block.lines().map(row).collect::<Vec<_>>()[..] else {
                return None;
            };
            let gauge =
                |label: &String| self.vacant(list, label).filter(|it| it.is == Kind::Number);
            let columns: Vec<&Column> = labels.iter().map(gauge).collect::<Option<_>>()?;
            self.cells.extend(columns.into_iter().zip(values.clone()));
        } else {
            let (label, text) = block.strip_prefix("**")?.split_once("**")?;
            let (column, text) = (self.vacant(list, label)?, text.trim());
            let is_one_link = text.starts_with("[[") && text.matches("[[").count() == 1;
            match column.to {
                Some(_) if is_one_link => self.set(Some(column), text.into()),
                None if column.is_plain_text() => self.set(Some(column), plain(text)),
                _ => return None,
            }
        }
        Some(())
    }
}
