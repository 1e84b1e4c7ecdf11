//! What the page of a mod holds: its rules in words, films of a bot, and the way into the 3D game.

use arena::Mod;
use rules::Phrasebook;
use serde::Serialize;
use ts_rs::TS;

use super::film::Film;
use crate::studio::Said;
use crate::{Host, Version};

const FORMAT: u32 = 1;
/// An edit may add any number of mechanics, and each film is some 60 KB.
const MOST_FILMS: usize = 3;

#[derive(Serialize, TS)]
#[ts(export, export_to = "evolve/")]
pub struct Leaflet {
    format: u32,
    source: String,
    title: String,
    version: u32,
    /// See [`link_to`].
    link: Option<String>,
    mechanics: Vec<Rule>,
    /// The name and size of each meter, or null for a hidden one.
    meters: Vec<Option<(Said, f32)>>,
    /// Each with the mechanic that it is for, the newest first. Never empty.
    films: Vec<(String, Film)>,
}

#[derive(Serialize, TS)]
#[ts(export_to = "evolve/")]
struct Rule {
    title: Said,
    hint: Said,
    /// The version that brought it.
    since: u32,
}

/// What follows the address of ODD ARMS to open it with a mod. `None` for any other rules.
pub fn link_to(source: &str) -> Option<String> {
    (Host::of(source) == Host::Arena).then(|| format!("#mod={}", arena::link::pack(source)))
}

pub fn of(modded: &Mod, source: &str, version: Option<&Version>) -> Leaflet {
    let document = modded.document();
    let mechanics = document.mechanics.iter().map(|mechanic| {
        let name = &mechanic.name.text;
        let hint = |book: &Phrasebook| book.describe(document, mechanic, Host::Arena.words());
        Rule {
            title: Said::title(name),
            hint: Said::by(hint),
            since: version
                .and_then(|it| it.mechanic(name))
                .map_or(1, |it| it.since),
        }
    });
    let meters = (document.meters.iter())
        .map(|it| (!it.hidden).then(|| (Said::title(&it.name.text), it.max)));
    let evidence = version.iter().flat_map(|it| &it.judgement.evidence).rev();
    let replays = evidence.filter_map(|it| Some((&it.mechanic, it.replay.as_ref()?)));
    let mut films: Vec<_> = (replays.take(MOST_FILMS))
        .map(|(name, replay)| (name.clone(), Film::of(modded, Some(replay))))
        .collect();
    if films.is_empty() {
        films.push((String::new(), Film::of(modded, None)));
    }
    Leaflet {
        format: FORMAT,
        source: source.into(),
        title: document.title.clone(),
        version: version.map_or(1, |it| it.number),
        link: link_to(source),
        mechanics: mechanics.collect(),
        meters: meters.collect(),
        films,
    }
}
