//! What the planner is reminded of: entries of the global archive, and this lineage's memory.

use arcade::WORDS;
use rng::Dice;

use super::{Discovery, Format};
use crate::favour;
use crate::{Archive, Lesson, Version, words_of};

const RETRIEVED: usize = 6;
/// Longer code is left out of an entry, whole, and its rule speaks for it.
const LONGEST_CODE: usize = 900;
/// The memory reaches back this many versions, so that prompts do not grow without end.
const REMEMBERED: usize = 6;

struct Card {
    name: String,
    summary: String,
    code: Option<String>,
}

/// The mechanics of both kinds of game. Code is shown only in the format that is being written.
pub struct Shelf(Vec<Card>);

impl Shelf {
    pub fn new(archive: &Archive, discoveries: &[Discovery], format: Format) -> Self {
        let ruled = archive.entries().iter().map(|entry| Card {
            name: entry.name().into(),
            summary: rules::describe(&entry.fragment, &entry.fragment.mechanics[0], &WORDS),
            code: (format == Format::Rules).then(|| rules::print(&entry.fragment, &WORDS)),
        });
        let free = discoveries.iter().map(|discovery| Card {
            name: discovery.name.clone(),
            summary: discovery.rule.clone(),
            code: (format == Format::Html).then(|| discovery.code.clone()),
        });
        Self(ruled.chain(free).collect())
    }

    pub fn has(&self, name: &str) -> bool {
        self.0.iter().any(|it| it.name == name)
    }

    /// Half are the closest to `topic`, and the rest are drawn by lot, for ideas from elsewhere.
    /// Both lean toward the entries that have served this lineage well.
    pub fn retrieve(&self, topic: &str, lessons: &[Lesson], dice: &mut Dice) -> String {
        let stems = |text: &str| -> Vec<String> {
            let words = words_of(text).into_iter().filter(|it| it.len() > 3);
            words.map(|it| it.trim_end_matches('s').into()).collect()
        };
        let topic = stems(topic);
        let weigh = |card: &Card| {
            let (name, summary) = (stems(&card.name), stems(&card.summary));
            let shared = |own: &[String]| topic.iter().filter(|it| own.contains(it)).count() as f32;
            (0.1 + 3.0 * shared(&name) + shared(&summary)) * favour(lessons, &card.name)
        };
        let mut ranked: Vec<_> = self.0.iter().map(|it| (weigh(it), it)).collect();
        ranked.sort_by(|a, b| b.0.total_cmp(&a.0));
        let mut rest: Vec<_> = ranked.into_iter().map(|it| it.1).collect();
        let mut chosen: Vec<_> = rest.drain(..rest.len().min(RETRIEVED / 2)).collect();
        while chosen.len() < RETRIEVED
            && let Some(&card) = dice.pick_weighted(&rest, |it| favour(lessons, &it.name))
        {
            rest.retain(|it| !std::ptr::eq(*it, card));
            chosen.push(card);
        }
        let shown = chosen.iter().map(
            |Card {
                 name,
                 summary,
                 code,
             }| {
                match code.as_ref().filter(|it| it.len() <= LONGEST_CODE) {
                    Some(code) => format!("- {name}: {summary}\n{}", code.trim()),
                    None => format!("- {name}: {summary}"),
                }
            },
        );
        shown.collect::<Vec<_>>().join("\n")
    }
}

/// It is made of these versions' records alone, so nothing can come in from another lineage.
pub fn memory(versions: &[Version]) -> String {
    let mut lines = Vec::new();
    for version in &versions[versions.len().saturating_sub(REMEMBERED)..] {
        if let Some(authorship) = &version.authorship {
            for (label, notes) in [
                ("worked", &authorship.worked),
                ("failed", &authorship.failed),
            ] {
                lines.extend(
                    notes
                        .iter()
                        .map(|it| format!("- v{}, {label}: {it}", version.number)),
                );
            }
        }
    }
    lines.join("\n")
}
