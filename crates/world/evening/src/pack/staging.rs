//! A script with one quest's people, places and sums filled in.

use world::model::*;
use world::{Narrator, Passage, Text};

use super::opening::give;
use super::{Hook, Writer};
use crate::content::{PARTS, capitalised, joined, sentence, sentences};
use crate::script::{Script, step_of};

/// The slots for people whom only a script has. A woman's begins with a "w".
const EXTRAS: [&str; 10] = [
    "man", "man2", "man3", "man4", "man5", "woman", "woman2", "woman3", "woman4", "woman5",
];
/// How many ways of deciding a script's choices are tried, to find the one that its quest took.
const AGREEMENT_TRIES: u32 = 48;
const NAME_TRIES: usize = 12;
/// Two names that begin and end with fewer of the same letters than this are easily told apart.
const ALIKE: usize = 3;

#[derive(Clone, Default)]
pub struct Staging {
    flags: Vec<&'static str>,
    /// What each line is for, its heading if it is a person or a stop, and its text.
    lines: Vec<(&'static str, String, String)>,
    /// The name of whoever leads the foes.
    pub chief: String,
}

impl Staging {
    pub fn is(&self, flag: &str) -> bool {
        self.flags.contains(&flag)
    }

    /// The heading and the text of each line with this key.
    pub fn each(&self, key: &str) -> Vec<(&str, &str)> {
        let lines = self.lines.iter().filter(|it| it.0 == key);
        lines.map(|it| (&*it.1, &*it.2)).collect()
    }

    /// All the lines with this key, as one paragraph.
    pub fn text(&self, key: &str) -> String {
        let texts: Vec<&str> = self.each(key).into_iter().map(|it| it.1).collect();
        texts.join(" ")
    }

    pub fn mentions(&self, words: &str) -> bool {
        let mut lines = self.lines.iter();
        lines.any(|it| it.1.contains(words) || it.2.contains(words))
    }
}

/// The coins that a quest pays: those that its reward names, or else what is usual for its level.
pub fn pay_of(quest: &Quest) -> u32 {
    let numbers = quest.reward.split(|it: char| !it.is_ascii_digit());
    let named = numbers
        .flat_map(str::parse)
        .find(|it| (10..1_000_000).contains(it));
    let level = quest.level.clamp(1, 20);
    named.unwrap_or(20 + 5 * level * (level + 3))
}

impl<'w> Writer<'w> {
    /// How a hook is played: by its own script, or else by the one for its kind.
    pub(super) fn stage(&mut self, hook: Hook<'w>) -> Staging {
        let (world, quest) = (self.world, hook.quest);
        let own = Script::of(world, self.lore, quest).and_then(|it| self.fill(hook, it));
        let any = || self.fill(hook, Script::for_any(world, quest));
        let mut staging = own.or_else(any).unwrap_or_default();
        if let Some(step) = step_of(world, quest).filter(|_| hook.lair.is_none()) {
            let stops: Vec<_> = step
                .clues
                .iter()
                .map(|it| self.stop_for(it, &quest.city))
                .collect();
            let stops = stops.into_iter().map(|it| ("stop", it.0, it.1));
            staging.lines.splice(..0, stops);
        }
        // Clues that the script does not quote, such as the game master's, are shared out.
        let mut clues = sentences(&quest.clues);
        clues.retain(|it| hook.lair.is_none() && !staging.mentions(it));
        let mut stops: Vec<_> = staging
            .lines
            .iter_mut()
            .filter(|it| it.0 == "stop")
            .collect();
        let count = stops.len();
        for (rank, clue) in clues.into_iter().enumerate().filter(|_| count > 0) {
            let text = &mut stops[rank % count].2;
            *text = joined(&[text, &self.say("found_here", &[clue])], " ");
        }
        staging
    }

    /// Where in `city` a scheme's clue is had, and how. One that lies elsewhere comes as hearsay.
    pub(super) fn stop_for(&mut self, clue: &Clue, city: &CityId) -> (String, String) {
        let world = self.world;
        let npc = clue.npc.as_ref().and_then(|id| world.npcs.get(id));
        let place = clue.place.as_ref().and_then(|id| world.places.get(id));
        if let Some(npc) = npc.filter(|it| it.is_at_large() && it.city == *city) {
            self.give_part(Some(npc), "part_witness", "");
            let is_giver = self.hooks.iter().any(|it| it.quest.giver == clue.npc);
            let key = if is_giver {
                "by_confession"
            } else {
                "by_asking"
            };
            return (
                self.say("house_of", &[&npc.name]),
                self.say(key, &[&clue.text]),
            );
        }
        if let Some(place) = place.filter(|it| !it.is_lair() && it.city == *city) {
            let check = self.roster.check(Difficulty::Easy);
            return (
                place.name.clone(),
                self.say("by_search", &[&check, &clue.text]),
            );
        }
        let key = if npc.is_some() {
            "by_hearsay"
        } else {
            "by_passing"
        };
        let witness = npc.map(|it| given_name(&it.name).to_owned());
        self.names.extend(witness);
        let carter = self.new_name(city, false);
        (self.word("the_gate"), self.say(key, &[&carter, &clue.text]))
    }

    /// A given name that is like no other in the pack.
    pub(super) fn new_name(&mut self, city: &CityId, is_feminine: bool) -> String {
        let mut dice = self.dice("names").nth(self.names.len() as u64);
        let mut invent = self.world.local_names(self.lore, city);
        let tries = (0..NAME_TRIES).map(|_| invent(is_feminine, &mut dice));
        let tries = tries.map(|it| given_name(&it).to_owned());
        let confusion = |name: &String| self.names.iter().map(|it| likeness(it, name)).max();
        let name = tries.min_by_key(confusion).unwrap_or_default();
        self.names.push(name.clone());
        name
    }

    /// `None` if the quest lacks something that the script names.
    pub(super) fn fill(&mut self, hook: Hook<'w>, mut script: Script) -> Option<Staging> {
        let (quest, language) = (hook.quest, self.world.language() as usize);
        // A note gives the names and numbers for a stock line of the lore, wherever that is quoted.
        let notes = Script::named(&["notes"])?.lines;
        let stock = [&quest.obstacle, &quest.clues, &quest.reward];
        let is_cued = |cue: &str| stock.iter().any(|it| it.contains(cue));
        script.lines.push(("pay", ["{$reward}"; 2]));
        let notes = notes.chunks(2).filter(|it| is_cued(it[0].1[language]));
        script.lines.extend(notes.flatten());

        let is_used = |slot: &&str| {
            let slot = format!("{{${slot}}}");
            script.lines.iter().any(|it| it.1[language].contains(&slot))
        };
        let mut words = Vec::new();
        for slot in EXTRAS.into_iter().filter(is_used) {
            words.push((slot, self.new_name(&quest.city, slot.starts_with('w'))));
        }
        let is_woman = |it: &Monster| {
            it.article == "a"
                || ["She ", "Her "]
                    .iter()
                    .any(|word| it.weakness.starts_with(word))
        };
        let chief = self.new_name(&quest.city, hook.monster.is_some_and(is_woman));
        let (pay, clues) = (pay_of(quest), sentences(&quest.clues));
        let sums = [
            ("half", pay / 2),
            ("pay", pay),
            ("double", pay * 2),
            ("tenfold", pay * 10),
        ];
        words.extend(sums.map(|(slot, sum)| (slot, sum.to_string())));
        for (rank, slot) in ["clue1", "clue2", "clue3"].into_iter().enumerate() {
            words.push((slot, clues.get(rank).copied().unwrap_or("").into()));
        }
        words.extend([
            ("chief", chief.clone()),
            ("obstacle", quest.obstacle.clone()),
        ]);

        let last = quest
            .deadline
            .filter(|_| quest.state == QuestState::Available);
        let last = last.map(|it| self.say("or_until", &[&self.world.date_of_turn(it)]));
        words.push(("day", self.word("any_day") + &last.unwrap_or_default()));
        words.push(("reward", quest.reward.clone()));

        let text = |it: &[&str; 2]| Text::try_from(it.map(String::from).to_vec()).ok();
        let known = [
            &quest.title,
            &quest.motive,
            &quest.objective,
            &quest.complication,
        ];
        let dice = self.dice("scripts").stream(quest.id.as_ref());
        let written = (0..AGREEMENT_TRIES).find_map(|start| {
            let mut narrator = Narrator::resumed(&PARTS, dice.clone(), start);
            let mut passage = self.passage(&mut narrator);
            self.cast_in(&mut passage, hook, &words);
            let mut lines = Vec::new();
            for (key, versions) in &script.lines {
                let line = passage.phrase(&text(versions)?)?.text;
                if *key == "agree" && !known.iter().any(|it| it.contains(&line)) {
                    return None;
                }
                lines.push((*key, line));
            }
            Some(lines)
        })?;
        Some(Staging {
            flags: script.flags,
            lines: with_notes(written),
            chief,
        })
    }

    fn cast_in(&self, passage: &mut Passage, hook: Hook, words: &[(&'static str, String)]) {
        let (world, quest) = (self.world, hook.quest);
        passage.about(quest);
        // What stands in for a record comes first, since the last that is given counts.
        passage.words("foe", &self.word("the_gang"));
        passage.words("aide", &self.word("the_ringleader"));
        passage.words("villain", &self.word("the_ringleader"));
        let scheme = quest.scheme.as_ref().and_then(|id| world.schemes.get(id));
        let people = [
            ("aide", quest.opponent.as_ref()),
            ("villain", scheme.and_then(|it| it.villain.as_ref())),
            ("mark", scheme.and_then(|it| it.mark.as_ref())),
        ];
        for (slot, id) in people {
            give(passage, world, slot, Collection::Npcs, id);
        }
        let monster = hook.monster.map(|it| &it.id);
        give(passage, world, "foe", Collection::Monsters, monster);
        for (slot, words) in words {
            passage.words(slot, words);
        }
    }
}

pub fn given_name(name: &str) -> &str {
    name.split([' ', '.']).next().unwrap_or("")
}

/// How many letters two names share at their start and at their end, once that is enough to confuse.
fn likeness(one: &str, other: &str) -> usize {
    let start = one.chars().zip(other.chars()).take_while(|it| it.0 == it.1);
    let end = one
        .chars()
        .rev()
        .zip(other.chars().rev())
        .take_while(|it| it.0 == it.1);
    (start.count() + end.count()).max(ALIKE - 1)
}

/// The lines as a staging keeps them, with each note after the sentence that has its cue.
fn with_notes(written: Vec<(&'static str, String)>) -> Vec<(&'static str, String, String)> {
    let (mut lines, mut cue) = (Vec::<(_, _, String)>::new(), String::new());
    for (key, line) in written {
        match key {
            "agree" => {}
            "cue" => cue = line,
            "note" => {
                if let Some(quoting) = lines.iter_mut().find(|it| it.2.contains(&cue)) {
                    let cued = quoting.2.find(&cue).unwrap_or(0);
                    let end = quoting.2[cued..]
                        .find(". ")
                        .map_or(quoting.2.len(), |it| cued + it + 1);
                    quoting.2.insert_str(end, &format!(" {}", sentence(&line)));
                }
            }
            "map" | "at" => lines.push((key, capitalised(&line), line)),
            _ => {
                let headed = line
                    .split_once(": ")
                    .filter(|_| matches!(key, "who" | "stop"));
                let (heading, text) = headed.unwrap_or(("", &line));
                lines.push((key, capitalised(heading), sentence(text)));
            }
        }
    }
    lines
}
