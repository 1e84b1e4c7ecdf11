//! Somebody else's notes: what each one is, and its properties and text once that is settled.

use std::collections::{HashMap, HashSet};

use world::model::{Collection, Language};

use super::evidence::{Evidence, Sign, Verdict, folder_meaning, is_index, is_template_folder};
use super::note_file::{Note, Passage, Text, aliases};
use crate::columns::{COLUMNS, HIDDEN, Kind, List, MASTER_NOTES, PLAYERS_TEXT, among, bare};
use crate::kinds::{KINDS, Sense, is_among, words};
use crate::normalise::name_key;
use crate::note::DISPLAY_KEYS;
use crate::note::front_matter::Properties;
use crate::note::links::{links, plain, target};
use crate::note::outline::{Outline, fields_in};
use crate::note::vault_paths::VaultPaths;
use crate::secrecy;

/// For the key of each name that a sheet or the world has: its list, and the key of the words that
/// say which of them has it.
pub type Namesakes = HashMap<String, (Collection, &'static str)>;

pub struct ForeignNote<'t> {
    pub text: &'t Text<'t>,
    pub title: String,
    /// The folders above it, less one that it stands for.
    pub folders: Vec<&'t str>,
    outline: Outline,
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
    fn new(text: &'t Text<'t>) -> Self {
        let mut outline = Outline::of(text.parts.body, &is_secret_field);
        for (key, value) in text
            .parts
            .properties
            .iter()
            .filter(|it| it.1.contains('\n'))
        {
            if KINDS.summaries.has(&bare(key)) && secrecy::split(value).1.is_empty() {
                outline.fields.extend(value.lines().flat_map(fields_in));
            }
        }
        let (name, folders) = text.name_and_folders();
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
            outline,
            is_template,
            verdict: Verdict::default(),
        }
    }

    /// Reads `texts`, and decides what each is.
    pub fn all(texts: impl Iterator<Item = &'t Text<'t>>, namesakes: &Namesakes) -> Vec<Self> {
        let mut notes: Vec<Self> = texts.map(Self::new).collect();
        let (mut paths, mut records) = (VaultPaths::default(), HashSet::new());
        let mut beside_npcs = HashSet::new();
        for (number, note) in notes.iter().enumerate() {
            paths.add(note.text.stem, number);
            records.insert((note.folders.clone(), bare(note.text.name_and_folders().0)));
            let is_npcs = |folder: &&str| {
                words(folder)
                    .iter()
                    .any(|it| ["npc", "npcs", "pdms"].contains(&it.as_str()))
            };
            beside_npcs.extend(
                note.folders
                    .iter()
                    .position(is_npcs)
                    .map(|at| note.folders[..at].to_vec()),
            );
        }
        let own_evidence = |note: &Self| {
            let (mut evidence, folders) = (Evidence::default(), &note.folders);
            evidence.folders(folders, |at| {
                records.contains(&(folders[..at].to_vec(), bare(folders[at])))
            });
            // Beside a folder of NPCs, "Characters" are the players'.
            if let Some((folder, above)) = folders.split_last()
                && ["characters", "personagens"]
                    .contains(&bare(folder).trim_start_matches(char::is_numeric))
                && beside_npcs.contains(above)
            {
                evidence.0.push(Sign {
                    kind: KINDS.keyed("hero"),
                    weight: 3,
                    is_vague: false,
                    why: ("why_folder", (*folder).into()),
                });
            }
            evidence.properties(&note.text.parts.properties, &note.outline);
            evidence.name(&note.title);
            evidence.opening(&plain(&note.outline.opening), &note.title);
            if let Some(&(list, why)) = namesakes.get(&name_key(&note.title)) {
                let kind = KINDS.kind.iter().position(|it| it.list == list);
                evidence.0.extend(kind.map(|kind| Sign {
                    kind,
                    weight: if why == "why_row" { 6 } else { 4 },
                    is_vague: true,
                    why: (why, String::new()),
                }));
            }
            evidence
        };
        let mut evidence: Vec<Evidence> = notes.iter().map(own_evidence).collect();
        for note in notes.iter().filter(|it| !it.is_template) {
            let in_text = note.outline.links.iter();
            let in_text =
                in_text.filter_map(|(link, label)| Some((link.as_str(), label.as_ref()?)));
            let in_front = note.text.parts.properties.iter();
            let in_front =
                in_front.flat_map(|(key, value)| links(value).map(move |link| (link, key)));
            for (link, label) in in_front.chain(in_text) {
                if let Some(&linked) = paths.find(target(link).0, note.text.stem) {
                    evidence[linked].linked_under(label);
                }
            }
        }
        for (note, evidence) in notes.iter_mut().zip(evidence) {
            note.verdict = match is_index(note.text.name_and_folders().0) || note.is_template {
                true => Verdict {
                    reasons: vec![(
                        if note.is_template {
                            "why_template"
                        } else {
                            "why_index"
                        },
                        String::new(),
                    )],
                    ..Verdict::default()
                },
                false => evidence.verdict(),
            };
        }
        notes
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
        let folder = self.folders.last().filter(|_| self.folders.len() > 1);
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
            passages: texts.into_iter().map(passage).collect(),
            picture: outline.picture,
            ..Note::default()
        };
        (properties, note)
    }
}
