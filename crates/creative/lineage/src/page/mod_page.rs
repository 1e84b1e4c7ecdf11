//! The data that is written into a mod's page: its rules in words, films of a bot, and the link to
//! the 3D game.

use arena::Mod;
use rules::{Document, Phrasebook};
use serde::Serialize;
use ts_rs::TS;

use super::film::Film;
use crate::language::LocalisedText;
use crate::{Host, Version};

const FORMAT: u32 = 1;
/// An edit may add any number of mechanics, and each film is some 60 KB.
const MAX_FILMS: usize = 3;

#[derive(Serialize, TS)]
#[ts(export, export_to = "evolve/")]
pub struct ModPage {
    format: u32,
    source: String,
    title: String,
    version: u32,
    /// See [`link_to`].
    link: Option<String>,
    mechanics: Vec<Rule>,
    /// The name and size of each meter, or null for a hidden one.
    meters: Vec<Option<(LocalisedText, f32)>>,
    /// Each film with the name of the mechanic that it shows, newest first. Never empty.
    films: Vec<(String, Film)>,
}

#[derive(Serialize, TS)]
#[ts(export_to = "evolve/")]
struct Rule {
    title: LocalisedText,
    hint: LocalisedText,
    /// The version that brought it.
    since: u32,
}

/// The `#mod=…` fragment that opens ODD ARMS with a mod. `None` if the rules are not a mod.
pub fn link_to(source: &str) -> Option<String> {
    (Host::of(source) == Host::Arena).then(|| format!("#mod={}", arena::link::pack(source)))
}

/// The name and size of each meter, or `None` for a hidden one.
pub(super) fn meters_of(document: &Document) -> Vec<Option<(LocalisedText, f32)>> {
    let meters = document.meters.iter();
    (meters.map(|it| (!it.hidden).then(|| (LocalisedText::title(&it.name.text), it.max)))).collect()
}

pub fn of(modded: &Mod, source: &str, version: Option<&Version>) -> ModPage {
    let document = modded.document();
    let mechanics = document.mechanics.iter().map(|mechanic| {
        let name = &mechanic.name.text;
        let hint = |book: &Phrasebook| book.describe(document, mechanic, Host::Arena.words());
        Rule {
            title: LocalisedText::title(name),
            hint: LocalisedText::by(hint),
            since: version
                .and_then(|it| it.mechanic(name))
                .map_or(1, |it| it.since),
        }
    });
    let evidence = version.iter().flat_map(|it| &it.judgement.evidence).rev();
    let replays = evidence.filter_map(|it| Some((&it.mechanic, it.replay.as_ref()?)));
    let mut films: Vec<_> = (replays.take(MAX_FILMS))
        .map(|(name, replay)| (name.clone(), Film::of(modded, Some(replay))))
        .collect();
    if films.is_empty() {
        films.push((String::new(), Film::of(modded, None)));
    }
    ModPage {
        format: FORMAT,
        source: source.into(),
        title: document.title.clone(),
        version: version.map_or(1, |it| it.number),
        link: link_to(source),
        mechanics: mechanics.collect(),
        meters: meters_of(document),
        films,
    }
}
