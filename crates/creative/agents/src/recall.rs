//! What the planner is reminded of: entries of the global archive, and this lineage's memory.

use arcade::WORDS;
use lineage::authorship::Format;
use lineage::language::words_of;
use lineage::{Archive, Lesson, Version};
use rng::Dice;

use crate::record::Discovery;

const RETRIEVED: usize = 6;
/// An entry with longer code is shown by its summary alone.
const LONGEST_CODE: usize = 900;
/// The memory reaches back this many versions, so that prompts do not grow without end.
const REMEMBERED: usize = 6;

struct Card {
    name: String,
    summary: String,
    code: Option<String>,
}

/// The archive's mechanics, from rule games and free-form games alike. An entry's code is shown
/// only if it is in the format that is being written.
pub struct MechanicLibrary(Vec<Card>);

impl MechanicLibrary {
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

    /// Picks entries for the planner. Half are the closest to `topic`, and the rest are drawn by
    /// lot, for ideas from elsewhere. Both halves favour entries that have worked in this lineage.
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

/// What worked and what failed in the latest versions. It comes from these versions alone, so
/// nothing leaks in from another lineage.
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

/// A multiplier of an entry's chance of being retrieved. It is bounded, so no entry is ruled out.
fn favour(lessons: &[Lesson], ingredient: &str) -> f32 {
    let own = lessons
        .iter()
        .filter(|it| it.ingredients.iter().any(|name| name == ingredient));
    own.map(Lesson::factor).product::<f32>().clamp(0.2, 3.0)
}

#[cfg(test)]
mod tests {
    use lineage::Outcome;

    use super::*;

    #[test]
    fn success_and_choice_raise_an_ingredient_and_failure_lowers_it_but_never_to_nothing() {
        let lesson = |name: &str, outcome, chosen| Lesson {
            ingredients: vec![name.into()],
            outcome,
            chosen,
            gain: None,
        };
        let mut lessons = vec![lesson("dud", Outcome::NeverFires, None); 40];
        lessons.push(lesson("hit", Outcome::GivesDecision, None));
        lessons.push(lesson("liked", Outcome::ChangesResults, Some(true)));
        lessons.push(lesson("passed", Outcome::GivesDecision, Some(false)));
        let favours = ["dud", "passed", "untried", "hit", "liked"].map(|it| favour(&lessons, it));
        assert_eq!(favours, [0.2, 0.6, 1.0, 1.3, 2.0]);
    }
}
