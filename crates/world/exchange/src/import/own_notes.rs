//! Recognises the notes of our own Obsidian export, and tells what was edited in them from what
//! Obsidian changed by itself.

use std::collections::HashMap;

use world::Lore;
use world::model::{Language, fold};

use super::note_file::{self, Note, Text};
use crate::columns::{COLUMNS, Column, Kind, List, among, bare};
use crate::memory::{Fingerprint, Memory, Token};
use crate::note::exported::{self, Content, TOKEN_KEY};
use crate::note::front_matter::{Parts, Properties, parts};
use crate::note::links::{name_in, rewritten, target};
use crate::paths::{file_name, map_path};
use crate::secrecy;

const LANGUAGES: [Language; 2] = [Language::Portuguese, Language::English];
/// The only properties that the first release wrote.
const FIRST_RELEASE_KEYS: &str = "tags, aliases, city, cidade, kingdom, reino";

pub struct OwnNotes<'a> {
    lore: &'a Lore,
    /// A front page is among the files, and no note has a token.
    is_first_release_vault: bool,
    /// For each note whose file was renamed: its name now, folded, and the title that it had.
    renamed: HashMap<String, String>,
}

fn property<'p>(parts: &'p Parts, key: &str) -> Option<&'p str> {
    let found = parts.properties.iter().find(|it| bare(&it.0) == key);
    found.map(|it| it.1.as_str())
}

fn token(parts: &Parts) -> Option<(&'static List, Token)> {
    let (list, token) = property(parts, TOKEN_KEY)?.split_once('/')?;
    let list = COLUMNS.called(list)?;
    Some((list, Token::parse(token, list.key)?))
}

/// The title that a note had when it was exported, if its file has been renamed since.
fn former_title(text: &Text) -> Option<String> {
    let (list, token) = token(&text.parts)?;
    let memory = token.memory?;
    if memory.has(Fingerprint::of_file_name(text.name)) {
        return None;
    }
    let mut titles = text.parts.properties.iter().map(|it| &it.1);
    let title = titles.find(|it| memory.has_cell(&list.columns[0], it));
    title.cloned()
}

/// What was typed into an export's front page, if `text` is one.
pub fn added_to_front_page(text: &str) -> Option<String> {
    let is_map = |line: &str| {
        let shown = line.strip_prefix('!').map(name_in);
        let mut maps = LANGUAGES.into_iter().map(map_path);
        shown.is_some_and(|shown| maps.any(|map| map.ends_with(&format!("/{shown}"))))
    };
    let mut lines = text.lines().filter(|line| !line.trim().is_empty());
    if !lines.next()?.starts_with('*') || !text.lines().any(is_map) {
        return None;
    }
    let is_ours = |line: &str| {
        let chapter = line.strip_prefix("## ").and_then(|it| COLUMNS.called(it));
        is_map(line) || line.starts_with("- [[") || chapter.is_some()
    };
    let added: Vec<&str> = lines.filter(|line| !is_ours(line)).collect();
    Some(added.join("\n"))
}

impl<'a> OwnNotes<'a> {
    pub fn among(texts: &[Text], has_front_page: bool, lore: &'a Lore) -> Self {
        let has_token = |text: &Text| property(&text.parts, TOKEN_KEY).is_some();
        let renamed = |text: &Text| Some((fold(text.name), former_title(text)?));
        Self {
            lore,
            is_first_release_vault: has_front_page && !texts.iter().any(has_token),
            renamed: texts.iter().filter_map(renamed).collect(),
        }
    }

    /// The first release tagged each note with the name of its list, in a folder of that name.
    fn first_release_list(&self, text: &Text) -> Option<&'static List> {
        let tag = property(&text.parts, "tags")?;
        let list = COLUMNS.called(tag)?;
        let is_its_name = |language| bare(self.lore.word(language, list.key.key())) == tag;
        let mut keys = text.parts.properties.iter().map(|it| bare(&it.0));
        let is_untouched = text.whole.starts_with("---\ntags: [\"")
            && keys.all(|key| among(FIRST_RELEASE_KEYS, &key));
        let is_ours = is_untouched || self.is_first_release_vault;
        (is_ours && LANGUAGES.into_iter().any(is_its_name)).then_some(list)
    }

    /// The note's list, a property for each of its columns, and the rest. `None` if it is not ours.
    pub fn read(
        &self,
        text: &Text,
        language: Language,
    ) -> Option<(&'static List, Properties, Note)> {
        let (list, token) = token(&text.parts)
            .or_else(|| Some((self.first_release_list(text)?, Token::default())))?;
        let mut content = exported::read(list, &text.parts, token.id.is_empty());
        let (title, mut aliases) = (&list.columns[0], note_file::aliases(&text.parts));
        let unknown = Memory::default();
        let memory = token.memory.as_ref().unwrap_or(&unknown);
        self.undo_relinking(list, text, memory, &mut content);
        if let Some(former) = former_title(text) {
            aliases.push(former);
            content.set(Some(title), text.name.into());
        } else if content.cell(title).is_empty() && !memory.has_cell(title, "") {
            // The first release gave a title as an alias, where no file could be named so.
            let alias = property(&text.parts, "aliases").filter(|_| token.id.is_empty());
            let is_title = |alias: &&str| text.name.starts_with(&file_name(alias));
            let alias = alias.filter(is_title).unwrap_or(text.name);
            content.set(Some(title), alias.into());
        }
        for (column, cell) in &mut content.cells {
            if column.is == Kind::Text && !column.secret && !memory.has_cell(column, cell) {
                let (open, secret) = secrecy::split(cell);
                if !secret.is_empty() {
                    *cell = open;
                    content.remarks.push(secret);
                }
            }
        }
        // The folders above a list's were named by whoever exported, and "gm" is a likely name.
        if (text.folder.rsplit_once('/')).is_some_and(|(_, own)| secrecy::has_mark(own)) {
            content.hide(list);
        }
        let named = |it: &Column| (it.name[language as usize].clone(), content.cell(it).into());
        let properties = list.columns.iter().map(named).collect();
        let note = Note {
            path: text.stem.into(),
            aliases,
            remarks: content.remarks,
            picture: content.picture_path,
            token: Some(token),
            ..Note::default()
        };
        Some((list, properties, note))
    }

    /// When a note is renamed, Obsidian rewrites every link to it. That edits none of those notes.
    fn undo_relinking(
        &self,
        list: &'static List,
        text: &Text,
        memory: &Memory,
        content: &mut Content,
    ) {
        if self.renamed.is_empty() {
            return;
        }
        let before = rewritten(text.whole, str::to_owned, &mut |link| {
            let name = name_in(link);
            let Some(former) = self.renamed.get(&fold(name)) else {
                return link.into();
            };
            let label = target(link).1.filter(|label| fold(label) != fold(name));
            format!("[[{}|{}]]", file_name(former), label.unwrap_or(former))
        });
        if before == text.whole {
            return;
        }
        let before = exported::read(list, &parts(&before), false);
        for (column, cell) in before.cells {
            if memory.has_cell(column, &cell) {
                content.set(Some(column), cell);
            }
        }
        for (remark, before) in content.remarks.iter_mut().zip(before.remarks) {
            if memory.has(Fingerprint::of_remark(&before)) {
                *remark = before;
            }
        }
    }
}
