//! A Markdown file that is being imported, and what is read from it besides its properties.

use super::notion::without_id;
use crate::columns::{among, bare};
use crate::kinds::{KINDS, is_joiner, spaced, words};
use crate::memory::Token;
use crate::note::ALIAS_KEYS;
use crate::note::front_matter::{Parts, parts};
use crate::note::links::name_in;
use crate::note::outline::unadorned;

/// A longer heading is a sentence, and no name.
const MAX_TITLE_WORDS: usize = 10;

/// What a note has besides its properties.
#[derive(Clone, Default)]
pub struct Note {
    /// The note's path, without its extension.
    pub path: String,
    /// The paths of other notes about the same record.
    pub other_paths: Vec<String>,
    pub aliases: Vec<String>,
    /// The links in its text, outside anything secret, and what each is listed under.
    pub links: Vec<(String, Option<String>)>,
    /// Its first line of prose.
    pub opening: String,
    /// How often its first lines say "he", and how often "she".
    pub pronouns: [u32; 2],
    /// The text of somebody else's note.
    pub passages: Vec<Passage>,
    /// What was added to a note of our own export, for the game master's notes.
    pub remarks: Vec<String>,
    /// The path of the first picture that the note shows outside anything secret.
    pub picture: Option<String>,
    /// The note's token, if our export wrote the note.
    pub token: Option<Token>,
}

/// Markdown for one column of a record.
#[derive(Clone)]
pub struct Passage {
    pub key: &'static str,
    pub text: String,
    /// The path of its note, from which its links are followed.
    pub from: String,
}

/// A file of Markdown.
pub struct Text<'t> {
    pub path: &'t str,
    /// The path without its extension. `folder` and `name` are its two parts.
    pub stem: &'t str,
    pub folder: &'t str,
    pub name: &'t str,
    pub whole: &'t str,
    pub parts: Parts<'t>,
}

impl<'t> Text<'t> {
    pub fn new(path: &'t str, whole: &'t str) -> Self {
        let stem = path.rsplit_once('.').map_or(path, |it| it.0);
        let (folder, name) = stem.rsplit_once('/').unwrap_or(("", stem));
        Self {
            path,
            stem,
            folder,
            name,
            whole,
            parts: parts(whole),
        }
    }

    /// The name that its file gives it, and the folders above. A note that is named after its folder,
    /// or is its `index.md`, stands for that folder.
    pub fn name_and_folders(&self) -> (&'t str, Vec<&'t str>) {
        let folders = self.folder.split_terminator('/').map(without_id);
        let (mut folders, name): (Vec<_>, _) = (folders.collect(), without_id(self.name));
        let is_inner = folders.len() > 1;
        let stands_for =
            |folder: &mut &str| is_inner && (bare(name) == "index" || bare(folder) == bare(name));
        (folders.pop_if(stands_for).unwrap_or(name), folders)
    }

    /// The note's title: a property that gives it, its opening `heading`, or else its file's name.
    pub fn title(&self, heading: Option<&str>) -> String {
        let given = |keys: [&str; 2]| {
            let mut properties = self.parts.properties.iter();
            let (_, title) = properties.find(|it| keys.iter().any(|key| bare(&it.0) == *key))?;
            (!title.is_empty() && !title.contains(['{', '<', '[', '\n'])).then_some(title)
        };
        if let Some(title) = given(["name", "nome"]).or_else(|| given(["title", "titulo"])) {
            return title.clone();
        }
        let (name, _) = self.name_and_folders();
        let heading = heading.map(|it| {
            if it.starts_with("[[") {
                name_in(it)
            } else {
                it
            }
        });
        let Some(heading) =
            heading.filter(|it| !bare(it).is_empty() && !it.contains(['{', '`', '<']))
        else {
            return unslugged(name);
        };
        // In "Ford, the White City" and "NPC: Odo Marsh", the name is one part.
        let parts = heading.split([',', ':', '(', '|', '/', '—', '–', '"', '“']);
        let mut parts = parts.flat_map(|it| it.split(" - ")).map(unadorned);
        // "Origins", at the top of a file that somebody named "Ford", is a section.
        let is_section = name.contains(char::is_uppercase)
            && !words(name).iter().any(|it| words(heading).contains(it));
        match parts.find(|part| bare(part).contains(&bare(name))) {
            _ if bare(heading) == bare(name) => heading.into(),
            Some(part) if !part.is_empty() && !part.ends_with(')') => part.into(),
            _ if is_section || words(heading).len() > MAX_TITLE_WORDS => unslugged(name),
            _ if KINDS.word(&bare(heading)).is_some() => unslugged(name),
            _ => heading.into(),
        }
    }
}

/// `the-wet-boot` or `theWetBoot` as "The Wet Boot". Any other name stays as it is.
fn unslugged(name: &str) -> String {
    if name.contains(' ') || !name.starts_with(char::is_lowercase) {
        return name.into();
    }
    let prefixes = ["npc_", "npc-", "pc_", "pc-"];
    let rest = prefixes.into_iter().find_map(|it| name.strip_prefix(it));
    let name = spaced(
        rest.filter(|it| it.starts_with(char::is_alphabetic))
            .unwrap_or(name),
    );
    let capital = |(number, word): (usize, &str)| {
        let mut letters = word.chars();
        let first = letters.next().filter(|_| number == 0 || !is_joiner(word));
        first.map_or(word.into(), |first| {
            first.to_uppercase().chain(letters).collect()
        })
    };
    let words = name.split(['-', '_', ' ']).filter(|it| !it.is_empty());
    words
        .enumerate()
        .map(capital)
        .collect::<Vec<String>>()
        .join(" ")
}

pub fn aliases(parts: &Parts) -> Vec<String> {
    let mut aliases = Vec::new();
    for (key, value) in parts
        .properties
        .iter()
        .filter(|it| among(ALIAS_KEYS, &bare(&it.0)))
    {
        match parts.lists.iter().find(|it| it.0 == *key) {
            Some((_, items)) => aliases.extend(items.iter().cloned()),
            None => aliases.extend(value.split(',').map(|it| it.trim().to_owned())),
        }
    }
    aliases.retain(|it| !it.is_empty());
    aliases
}
