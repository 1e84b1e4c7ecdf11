//! A lineage's memory: what worked and failed in each version, and how much recalling it has helped.
//! It is worked out from the lineage's own versions, so nothing leaks in from another.

use lineage::Version;
use lineage::authorship::Authorship;

use super::{Candidate, Words, ranked, updated};

/// How many versions are recalled, so that prompts do not grow without end.
const RECALLED: usize = 4;

pub struct Recollection {
    /// The numbers of the versions whose lessons are in `text`.
    pub versions: Vec<u32>,
    pub text: String,
}

impl Recollection {
    /// Recalls the lessons that best suit `topic`. The newest are always among them, since a
    /// failure has no value and must not be repeated at once.
    pub fn of(versions: &[Version], topic: &Words) -> Self {
        let candidates = versions
            .iter()
            .zip(values(versions))
            .filter_map(|(version, value)| {
                let lessons = lessons(version.number, version.authorship.as_ref()?);
                (!lessons.is_empty()).then(|| Candidate {
                    likeness: topic.likeness(&Words::of(&lessons)),
                    item: (version.number, lessons),
                    value,
                })
            });
        let mut candidates: Vec<_> = candidates.collect();
        let newest = candidates.pop().map(|it| it.item);
        let mut chosen: Vec<_> = newest
            .into_iter()
            .chain(ranked(candidates))
            .take(RECALLED)
            .collect();
        chosen.sort();
        let (versions, texts): (_, Vec<_>) = chosen.into_iter().unzip();
        Self {
            versions,
            text: texts.concat(),
        }
    }
}

/// The value of each version's lessons. It starts as that version's reward, and moves toward the
/// reward of each later version that recalled them.
fn values(versions: &[Version]) -> Vec<f32> {
    let mut values = Vec::new();
    for version in versions {
        let reward = version.judgement.score.reward;
        let recalled = version
            .authorship
            .as_ref()
            .map_or(&[][..], |it| &it.recalled);
        for (number, value) in (1..).zip(&mut values) {
            if recalled.contains(&number) {
                *value = updated(*value, reward);
            }
        }
        values.push(reward);
    }
    values
}

fn lessons(number: u32, authorship: &Authorship) -> String {
    let mut text = String::new();
    for (label, notes) in [
        ("worked", &authorship.worked),
        ("failed", &authorship.failed),
    ] {
        text.extend(
            notes
                .iter()
                .map(|it| format!("- v{number}, {label}: {it}\n")),
        );
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    fn lineage(rows: &[(f32, &[u32], &str)]) -> Vec<Version> {
        let versions = (1..).zip(rows).map(|(number, (reward, recalled, lesson))| {
            let mut version = crate::recall::tests::version(number, *reward, &[]);
            let authorship = version.authorship.as_mut().unwrap();
            (authorship.recalled, authorship.failed) =
                (recalled.to_vec(), vec![lesson.to_string()]);
            version
        });
        versions.collect()
    }

    #[test]
    fn a_value_moves_three_tenths_of_the_way_to_each_reward_that_it_took_part_in() {
        let versions = lineage(&[
            (0.5, &[], ""),
            (1.0, &[1], ""),
            (0.0, &[1], ""),
            (0.2, &[3], ""),
        ]);
        // 0.7 × 0.5 + 0.3, then 0.7 of that. Version 2 was never recalled.
        let thousandths: Vec<_> = values(&versions)
            .iter()
            .map(|it| (it * 1000.0).round())
            .collect();
        assert_eq!(thousandths, [455.0, 1000.0, 60.0, 200.0]);
    }

    #[test]
    fn the_newest_lesson_is_recalled_with_the_most_alike_and_the_most_valuable() {
        let versions = lineage(&[
            (0.1, &[], "The embers were never drawn."),
            (0.4, &[], "Tides led the next version astray."),
            (0.0, &[2], "Wind could not be built."),
            (0.3, &[], "Rain was slow."),
            (0.6, &[], "Frost was unclear."),
            (0.0, &[], "Hail could not be built."),
        ]);
        let recalled = Recollection::of(&versions, &Words::of("embers"));
        assert_eq!(recalled.versions, [1, 4, 5, 6]);
        assert!(
            recalled
                .text
                .starts_with("- v1, failed: The embers were never drawn.\n- v4,")
        );
    }
}
