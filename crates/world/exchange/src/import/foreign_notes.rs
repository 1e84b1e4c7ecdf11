//! Somebody else's notes: what each one is, and its properties and text once that is settled.

use std::collections::HashSet;

use world::model::{Collection, Language};

use super::evidence::{Verdict, folder_meaning, is_template_folder};
use super::note_file::{Note, Passage, Text, aliases};
use crate::columns::{COLUMNS, HIDDEN, Kind, List, MASTER_NOTES, PLAYERS_TEXT, among, bare};
use crate::kinds::{KINDS, Sense, is_among, words};
use crate::note::DISPLAY_KEYS;
use crate::note::front_matter::Properties;
use crate::note::outline::{Outline, fields_in};
use crate::secrecy;

pub struct ForeignNote<'t> {
    pub text: &'t Text<'t>,
    pub title: String,
    /// The folders above it, less one that it stands for.
    pub folders: Vec<&'t str>,
    /// The name of its file, or of the folder that it stands for.
    pub name: &'t str,
    pub outline: Outline,
    pub is_template: bool,
    pub verdict: Verdict,
}

/// Whether some list has a field of secret text with this label.
fn is_secret_field(label: &str) -> bool {
    let columns = COLUMNS.list.iter().filter_map(|list| list.column(label));
    let mut secret = columns.filter(|(column, _)| column.secret && column.key != MASTER_NOTES);
    secret.any(|(column, is_own)| is_own || column.is == Kind::Text)
}

impl<'t> ForeignNote<'t> {
    pub fn new(text: &'t Text<'t>) -> Self {
        let (name, folders) = text.name_and_folders();
        let mut outline = Outline::of(text.parts.body, name, &is_secret_field);
        for (key, value) in &text.parts.properties {
            if KINDS.summaries.has(&bare(key)) && secrecy::split(value).1.is_empty() {
                match value.contains('\n') {
                    true => outline.fields.extend(value.lines().flat_map(fields_in)),
                    false => outline.add_opening(value),
                }
            }
        }
        let name_words = words(name);
        let mut ends = [name_words.first(), name_words.last()]
            .into_iter()
            .flatten();
        let is_template = folders.iter().any(|it| is_template_folder(it))
            || ends.any(|it| it.starts_with("template") && is_among(&KINDS.templates, it))
            || text.name.ends_with(".excalidraw")
            || (text.parts.properties.iter()).any(|it| it.0 == "excalidraw-plugin");
        Self {
            title: text.title(outline.title.as_deref()),
            text,
            folders,
            name,
            outline,
            is_template,
            verdict: Verdict::default(),
        }
    }

    /// Whether it is the `index.md` of the folder that it is named after.
    pub fn is_front_page(&self) -> bool {
        bare(self.text.name) == "index" && bare(self.name) != "index"
    }

    /// The start of its title that names somebody: "Tam" in "Tam - Character Sheet" or "Tam Backstory".
    pub fn subject(&self) -> &str {
        let dashes = [" - ", " – ", " — "].into_iter();
        let end = dashes.filter_map(|it| self.title.find(it)).min();
        let name = &self.title[..end.unwrap_or(self.title.len())];
        let last = name.rsplit_once(' ');
        last.filter(|it| is_among(&KINDS.aspects, &bare(it.1)))
            .map_or(name, |it| it.0)
    }

    /// The name of its record in `list`. A person's is without a part such as "Character Sheet".
    pub fn title_in(&self, list: Collection) -> &str {
        let (subject, is_person) = (
            self.subject(),
            [Collection::Npcs, Collection::Heroes].contains(&list),
        );
        let is_label = |word: &String| {
            is_among(&KINDS.aspects, word)
                || ["character", "sheet", "ficha", "de", "personagem"].contains(&word.as_str())
        };
        match is_person && words(&self.title[subject.len()..]).iter().all(is_label) {
            true => subject,
            false => &self.title,
        }
    }

    /// The note's own word for its type, if it has one.
    pub fn type_word(&self) -> Option<&str> {
        let mut properties = self.text.parts.properties.iter();
        let found = properties.find(|it| KINDS.type_keys.has(&bare(&it.0)) && !it.1.is_empty());
        found
            .map(|it| it.1.as_str())
            .filter(|it| it.len() < 40 && !it.contains(['\n', '[']))
    }

    /// The kind of article that it is if it is of no known kind: its type, or else its folder.
    pub fn own_kind(&self) -> String {
        // Notion calls its outermost folder "Export-" and an id.
        let is_inner = |it: &&&str| self.folders.len() > 1 && !it.starts_with("Export-");
        let folder = self.folders.last().filter(is_inner);
        let folder = folder.map(|it| it.trim_start_matches(|it: char| !it.is_alphabetic()));
        let is_a_known_kind = |word: &&str| {
            folder_meaning(word)
                .is_some_and(|it| it.kind != KINDS.keyed("other") || it.sense == Sense::Noun)
        };
        let words = self.type_word().into_iter().chain(folder);
        let mut words = words.filter(|it| !is_a_known_kind(it) && !secrecy::has_mark(it));
        words.next().unwrap_or("").into()
    }

    /// The note's properties, and the rest of it, as a record of `list`.
    pub fn read(self, list: &'static List, language: Language) -> (Properties, Note) {
        let (parts, outline, from) = (&self.text.parts, self.outline, self.text.stem);
        let mut properties = parts.properties.clone();
        let mut for_the_master = parts.comments.clone();
        let is_hidden = secrecy::is_hiding_folder(self.text.folder)
            || secrecy::has_mark_in_brackets(self.text.name)
            || secrecy::has_hiding_tag(parts.body)
            || outline.is_hidden
            || properties.iter().any(|it| secrecy::hides(&it.0, &it.1));
        let is_published = properties.iter().any(|it| secrecy::publishes(&it.0, &it.1));
        for (key, value) in &mut properties {
            if list.column(key).is_some_and(|(column, _)| !column.secret) {
                let (open, secret) = secrecy::split(value);
                if !secret.is_empty() {
                    for_the_master.push(format!("**{key}:** {value}"));
                    *value = open;
                }
            }
        }
        properties.retain(|(key, value)| {
            let (name, column) = (bare(key), list.column(key).map(|it| it.0.key.as_str()));
            let names_its_list = KINDS
                .word(&bare(value))
                .is_some_and(|it| KINDS.kind[it.kind].list == list.key);
            !(value.is_empty()
                || KINDS.type_keys.has(&name) && column.is_none() && names_its_list
                || among(DISPLAY_KEYS, &name)
                || column != Some(HIDDEN) && secrecy::is_only_a_mark(key, value)
                || column == Some(HIDDEN) && is_hidden)
        });
        // A line of the text may fill a field that no property has, and stays in the text.
        let mut filled: HashSet<&str> = (properties.iter().filter_map(|it| list.column(&it.0)))
            .map(|it| it.0.key.as_str())
            .collect();
        for (key, value) in outline.fields {
            let column = list.column(&key).map(|it| it.0);
            let column =
                column.filter(|it| it.key != list.columns[0].key && it.field() != "mestre");
            let is_value = !KINDS.is_placeholder(&value) && !secrecy::is_only_a_mark(&key, &value);
            let is_status = bare(&key) == "status" && column.is_none() && filled.insert("status");
            if is_value
                && (is_status
                    || column.is_some_and(|it| it.key != "texto" && filled.insert(&it.key)))
            {
                properties.push((key, value));
            }
        }
        if let Some(column) = list.keyed(HIDDEN).filter(|_| is_hidden) {
            properties.push((column.name[language as usize].clone(), true.to_string()));
        }

        let body = parts.body.trim().to_owned();
        let open = match list.key {
            Collection::Notes => Some("texto"),
            _ => is_published.then_some(PLAYERS_TEXT),
        };
        let mut texts = match open {
            Some(key) => {
                let (open, secret) = secrecy::split(&format!("{body}\n"));
                vec![(key, open), (MASTER_NOTES, secret)]
            }
            None => vec![(PLAYERS_TEXT, outline.players_text), (MASTER_NOTES, body)],
        };
        for_the_master.push(std::mem::take(&mut texts[1].1));
        texts[1].1 = for_the_master.join("\n\n").trim().into();
        let passage = |(key, text)| Passage {
            key,
            text,
            from: from.into(),
        };
        let note = Note {
            path: from.into(),
            aliases: aliases(parts),
            links: outline.links,
            opening: outline.opening,
            pronouns: outline.pronouns,
            passages: texts.into_iter().map(passage).collect(),
            picture: outline.picture,
            ..Note::default()
        };
        (properties, note)
    }
}
