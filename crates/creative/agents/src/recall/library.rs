//! Tells the planner which of the archive's mechanics are relevant, little used, overused and
//! disfavoured. Only those that suit its game are named.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use arcade::WORDS;
use lineage::authorship::Format;
use lineage::{Entry, LineageState, Outcome, Ruleset, Taste};
use rng::Dice;

use super::{Candidate, Words, ranked, updated};
use crate::record::Discovery;

const RELEVANT: usize = 3;
const LITTLE_USED: usize = 3;
const MAX_OVERUSED: usize = 6;
/// An entry with longer code is shown by its summary alone.
const LONGEST_CODE: usize = 900;
/// The value of an entry that the lineage has not drawn on: about a middling version's reward.
const UNTRIED_VALUE: f32 = 0.3;
/// Free-form code cannot be tried on a game, so it suits one only if its words are this much alike.
const SUITING_LIKENESS: f32 = 0.15;

struct Card<'a> {
    name: String,
    summary: String,
    /// Only if it is in the format that is being written.
    code: Option<String>,
    /// `None` for a mechanic from a free-form game.
    entry: Option<&'a Entry>,
}

/// The archive's mechanics, from rule games and free-form games alike.
pub struct MechanicLibrary<'a>(Vec<Card<'a>>);

/// What a version is being planned from.
pub struct Situation<'a> {
    pub topic: &'a Words,
    pub genre: &'a Ruleset,
    pub state: &'a LineageState,
    pub taste: &'a Taste,
    /// How often the store's earlier lineages drew on each entry.
    pub store_uses: &'a BTreeMap<String, u32>,
}

/// A card that suits the game, and how it has fared.
struct Record<'a> {
    card: &'a Card<'a>,
    likeness: f32,
    value: f32,
    own_uses: u32,
    /// In this lineage and in earlier ones.
    uses: u32,
    is_pinned: bool,
    is_disfavoured: bool,
}

impl<'a> MechanicLibrary<'a> {
    pub fn new(entries: &'a [Entry], discoveries: &[Discovery], format: Format) -> Self {
        let ruled = entries.iter().map(|entry| Card {
            name: entry.name().into(),
            summary: rules::describe(&entry.fragment, &entry.fragment.mechanics[0], &WORDS),
            code: (format == Format::Rules).then(|| rules::print(&entry.fragment, &WORDS)),
            entry: Some(entry),
        });
        let free = discoveries.iter().map(|discovery| Card {
            name: discovery.name.clone(),
            summary: discovery.rule.clone(),
            code: (format == Format::Html).then(|| discovery.code.clone()),
            entry: None,
        });
        Self(ruled.chain(free).collect())
    }

    pub fn has(&self, name: &str) -> bool {
        self.0.iter().any(|it| it.name == name)
    }

    /// The four lists, as lines of a prompt. No entry is in two of them, and an empty one is left
    /// out.
    pub fn offer(&self, situation: &Situation, dice: &mut Dice) -> String {
        let records = self.0.iter().filter_map(|it| Record::of(it, situation));
        let (pinned, rest): (Vec<_>, Vec<_>) = records.partition(|it| it.is_pinned);
        let (disfavoured, rest): (Vec<_>, Vec<_>) =
            rest.into_iter().partition(|it| it.is_disfavoured);
        let mean_uses =
            rest.iter().map(|it| it.uses as f32).sum::<f32>() / rest.len().max(1) as f32;
        let is_overused =
            |it: &Record| it.own_uses >= 2 || it.uses as f32 >= (2.0 * mean_uses).max(3.0);
        let (mut overused, rest): (Vec<_>, Vec<_>) = rest.into_iter().partition(is_overused);
        overused.sort_by_key(|it| Reverse((it.own_uses, it.uses)));
        overused.truncate(MAX_OVERUSED);

        let candidates = rest.into_iter().map(|it| Candidate {
            likeness: it.likeness,
            value: it.value,
            item: it,
        });
        let mut rest = ranked(candidates.collect());
        let closest = rest.drain(..rest.len().min(RELEVANT));
        let relevant: Vec<_> = pinned.into_iter().chain(closest).collect();
        // Lots are drawn among the equally little used, so that lineages differ.
        rest.sort_by_cached_key(|it| (it.uses, dice.below(1 << 31)));
        rest.truncate(LITTLE_USED);

        let lists = [
            ("Relevant to this game:", described(&relevant, true)),
            ("Little used, and worth a try:", described(&rest, false)),
            ("Overused, so look elsewhere:", named(&overused)),
            (
                "Disfavoured, having failed here or been turned down:",
                named(&disfavoured),
            ),
        ];
        let lists = lists.iter().filter(|it| !it.1.is_empty());
        lists
            .map(|(heading, list)| format!("{heading}{list}\n"))
            .collect()
    }
}

impl<'a> Record<'a> {
    /// `None` if the card does not suit the game, unless the designer has pinned it.
    fn of(card: &'a Card<'a>, situation: &Situation) -> Option<Self> {
        let (name, state, taste) = (&card.name, situation.state, situation.taste);
        let words = Words::of(&format!("{name} {name} {}", card.summary));
        let (likeness, is_pinned) = (
            situation.topic.likeness(&words),
            taste.pinned.contains(name),
        );
        let suits = match card.entry {
            Some(entry) => entry.fits(situation.genre),
            None => likeness >= SUITING_LIKENESS,
        };
        if !suits && !is_pinned {
            return None;
        }
        let users = state.versions.iter().filter(|version| {
            let mut added = version
                .mechanics
                .iter()
                .filter(|it| it.since == version.number);
            added.any(|it| it.drawn_from.contains(name))
        });
        let rewards: Vec<_> = users.map(|it| it.judgement.score.reward).collect();
        let own_uses = rewards.len() as u32;
        let lessons = state
            .lessons
            .iter()
            .filter(|it| it.ingredients.contains(name));
        let balance = lessons.map(|it| {
            let worked = it.chosen.unwrap_or(it.outcome >= Outcome::ChangesResults);
            if worked { 1 } else { -1 }
        });
        Some(Self {
            card,
            likeness,
            value: rewards.into_iter().fold(UNTRIED_VALUE, updated),
            own_uses,
            uses: own_uses.saturating_add(situation.store_uses.get(name).copied().unwrap_or(0)),
            is_pinned,
            is_disfavoured: taste.banned.contains(name) || balance.sum::<i32>() < 0,
        })
    }
}

fn described(records: &[Record], with_code: bool) -> String {
    let mut text = String::new();
    for Record { card, .. } in records {
        text += &format!("\n- {}: {}", card.name, card.summary);
        let code = card
            .code
            .as_ref()
            .filter(|it| with_code && it.len() <= LONGEST_CODE);
        text.extend(code.map(|it| format!("\n{}", it.trim())));
    }
    text
}

fn named(records: &[Record]) -> String {
    let names: Vec<_> = records
        .iter()
        .map(|it| format!(" {}", it.card.name))
        .collect();
    names.join(",")
}

#[cfg(test)]
mod tests {
    use lineage::{Archive, Lesson, Pace};

    use super::*;
    use crate::recall::genre_of;
    use crate::recall::tests::version;

    fn entry(name: &str, rule: &str) -> Entry {
        let source = format!("rules 1 for arcade\nmechanic {name}\nhint \"Try it.\"\n{rule}\nend");
        Entry::read(&source).unwrap()
    }

    fn offer(
        library: &MechanicLibrary,
        idea: &str,
        state: &LineageState,
        store_uses: &[(&str, u32)],
    ) -> String {
        let situation = Situation {
            topic: &Words::of(idea),
            genre: &genre_of(idea, None, None, &Archive::shipped()),
            state,
            taste: &state.taste,
            store_uses: &store_uses.iter().map(|it| (it.0.into(), it.1)).collect(),
        };
        library.offer(&situation, &mut Dice::new(1))
    }

    #[test]
    fn a_planner_is_offered_only_what_suits_its_genre() {
        let entries = [
            entry("slipstream", "on pass goal do scale scroll by 0.9"),
            entry("refund", "on build ally do add 1 to ink"),
            entry("thorns", "on touch avatar hazard do remove hazard"),
        ];
        let discovery = |name: &str, rule: &str| Discovery {
            name: name.into(),
            rule: rule.into(),
            code: String::new(),
            fingerprint: Default::default(),
        };
        let discoveries = [
            discovery("moult", "A bird that sheds a feather rises."),
            discovery("compost", "Eaten plants feed their lane."),
        ];
        let library = MechanicLibrary::new(&entries, &discoveries, Format::Html);
        let state = LineageState::new("a", 1, Pace::Full);
        for (idea, expected) in [
            ("flappy bird", &["slipstream", "thorns", "moult"][..]),
            ("plants vs zombies", &["refund", "compost"]),
            ("a quiet lighthouse", &["thorns"]),
        ] {
            let offered = offer(&library, idea, &state, &[]);
            let names = library.0.iter().map(|it| it.name.as_str());
            let named: Vec<_> = names.filter(|it| offered.contains(it)).collect();
            assert_eq!(named, expected, "{idea}");
        }
    }

    #[test]
    fn the_four_lists_follow_likeness_value_use_and_failure() {
        let names = "poor fresh worn popular dud banned proven comet pinned spurned";
        let entries: Vec<_> = names
            .split(' ')
            .map(|it| entry(it, "on fail do scale pace by 0.9"))
            .collect();
        let mut state = LineageState::new("a", 1, Pace::Full);
        state.versions = vec![
            version(1, 0.1, &["poor", "worn"]),
            version(2, 0.7, &["proven", "worn"]),
        ];
        state.lessons.push(Lesson {
            ingredients: vec!["dud".into()],
            outcome: Outcome::NoEffect,
            chosen: None,
            gain: None,
        });
        state.lessons.push(Lesson {
            ingredients: vec!["spurned".into()],
            outcome: Outcome::GivesDecision,
            chosen: Some(false),
            gain: None,
        });
        (state.taste.pinned, state.taste.banned) = (vec!["pinned".into()], vec!["banned".into()]);
        let library = MechanicLibrary::new(&entries, &[], Format::Html);
        assert_eq!(
            offer(&library, "flappy comet", &state, &[("popular", 5)]).replace(": Try it.", ""),
            "Relevant to this game:\n- pinned\n- comet\n- proven\n- fresh\n\
             Little used, and worth a try:\n- poor\n\
             Overused, so look elsewhere: worn, popular\n\
             Disfavoured, having failed here or been turned down: dud, banned, spurned\n"
        );
    }
}
