//! A script with one quest's people, places and sums filled in.

use world::model::*;
use world::{Narrator, Passage, Text};

use super::opening::give;
use super::{Hook, Writer};
use crate::content::{PARTS, capitalised, sentence, sentences};
use crate::needs::{MONSTER_FLAGS, monster_is};
use crate::numbers::{Opponent, SKIRMISH};
use crate::outline::{LineKind, Topic};
use crate::script::{Script, ScriptLine, is_rewritten, step_of};

/// The slots for people whom only a script has. A woman's begins with a "w".
pub const EXTRAS: [&str; 14] = [
    "man", "man2", "man3", "man4", "man5", "man8", "man9", "woman", "woman2", "woman3", "woman4",
    "woman5", "woman8", "woman9",
];
/// How many ways of deciding a script's choices are tried, to find the one that its quest took.
const AGREEMENT_TRIES: u64 = 400;

#[derive(Clone, Default)]
pub struct Staging {
    flags: Vec<&'static str>,
    /// The lines that are in no scene: those of the hook as a whole, and of its finale.
    lines: Vec<Said>,
    pub scenes: Vec<Scene>,
    /// The name of whoever leads the foes.
    pub chief: String,
}

/// A stop in town, or what a quest adds to a room.
#[derive(Clone, Default)]
pub struct Scene {
    /// Where it is, in town.
    pub place: String,
    /// The word that it has in common with other scenes in the same building.
    pub building: &'static str,
    /// Where it is, in a lair. The outside is 0.
    pub room: u32,
    pub lines: Vec<Said>,
}

/// A line of a script, as it is printed.
#[derive(Clone, Default)]
pub struct Said {
    pub key: &'static str,
    /// A band's number and its weapon, or a scene's name.
    words: Vec<&'static str>,
    pub heading: String,
    pub text: String,
}

impl Said {
    pub fn plain(heading: &str, text: &str) -> Self {
        Self {
            key: "run",
            words: Vec::new(),
            heading: heading.into(),
            text: text.into(),
        }
    }

    pub fn building(&self) -> &'static str {
        self.words.first().unwrap_or(&"")
    }

    fn of(line: &ScriptLine, text: String) -> Self {
        let is_headed = matches!(line.key, "who" | "stop" | "run" | "band" | "after");
        let headed = text.split_once(": ").filter(|_| is_headed);
        let (heading, text) = headed.unwrap_or(("", &text));
        Self {
            key: line.key,
            words: line.words().collect(),
            heading: capitalised(heading),
            text: match line.key {
                "map" => text.into(),
                "at" => capitalised(text),
                _ => sentence(text),
            },
        }
    }
}

impl Staging {
    pub fn is(&self, flag: &str) -> bool {
        self.flags.contains(&flag)
    }

    /// The lines with this key that are in no scene.
    pub fn each(&self, key: &str) -> impl Iterator<Item = &Said> {
        self.lines.iter().filter(move |it| it.key == key)
    }

    /// The same, as one paragraph.
    pub fn text(&self, key: &str) -> String {
        let texts: Vec<&str> = self.each(key).map(|it| &*it.text).collect();
        texts.join(" ")
    }

    pub fn all_words(&self) -> String {
        let lines = self
            .scenes
            .iter()
            .flat_map(|it| &it.lines)
            .chain(&self.lines);
        Vec::from_iter(lines.flat_map(|it| [&*it.heading, &it.text])).join("\n")
    }

    fn add(&mut self, line: &ScriptLine, text: String, room: u32) {
        let said = Said::of(line, text);
        match self.scenes.last_mut() {
            _ if line.key == "stop" => self.scenes.push(Scene {
                lines: vec![Said::plain("", &said.text)],
                building: said.building(),
                place: said.heading,
                room,
            }),
            _ if line.begins_scene() => self.scenes.push(Scene {
                lines: vec![Said { key: "see", ..said }],
                room,
                ..Scene::default()
            }),
            Some(scene) if line.is_indented => scene.lines.push(said),
            _ => self.lines.push(said),
        }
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

/// All that a quest says, which a script's cues and choices are looked for in.
pub fn words_of(quest: &Quest) -> String {
    let own = [
        &quest.title,
        &quest.motive,
        &quest.objective,
        &quest.complication,
        &quest.clues,
        &quest.reward,
    ];
    let choices = quest.choices.iter().flat_map(|it| [&it.choice, &it.result]);
    Vec::from_iter(own.into_iter().chain(choices).map(|it| &**it)).join("\n")
}

impl<'w> Writer<'w> {
    /// How a hook is played: by its own script, or else by the one for its kind.
    pub(super) fn stage(&mut self, hook: Hook<'w>) -> Staging {
        let (world, quest) = (self.world, hook.quest);
        let own = Script::of(world, self.lore, quest).and_then(|it| self.fill(hook, it));
        let has_clues = own.is_some() && !self.has_own_clues(quest);
        let any = || self.fill(hook, Script::for_any(world, quest));
        let mut staging = own.or_else(any).unwrap_or_default();
        if let Some(step) = step_of(world, quest).filter(|_| hook.lair.is_none()) {
            let stops = self.stops_for(step, &quest.city, &staging);
            staging.scenes.splice(..0, stops);
        }
        // Clues that the script was not written for, such as the game master's, are shared out.
        let clues = sentences(&quest.clues).into_iter().filter(|_| !has_clues);
        for (clue, scene) in clues.zip((0..staging.scenes.len()).cycle()) {
            let line = Said::plain(&self.word("a_clue"), clue);
            staging.scenes[scene].lines.push(line);
        }
        staging
    }

    fn has_own_clues(&self, quest: &Quest) -> bool {
        is_rewritten(self.world, self.lore, quest, "pistas", &quest.clues)
    }

    /// Prints lines of a script.
    pub(super) fn add_said<'s>(
        &mut self,
        topic: &mut Topic,
        lines: impl Iterator<Item = &'s Said>,
    ) {
        for said in lines {
            match said.key {
                "see" => topic.aloud(&said.text),
                "who" => topic.add(LineKind::Item, &said.heading, &said.text),
                "band" => {
                    let count = said.words.first().and_then(|it| it.parse().ok());
                    let band = Opponent::Band(&said.heading, said.words.get(1).unwrap_or(&""));
                    let fight = self.roster.fight(band, count, SKIRMISH);
                    topic.fights.push(fight);
                    topic.plain(&self.roster.describe(fight), &said.text)
                }
                _ => topic.plain(&said.heading, &said.text),
            };
        }
    }

    /// `None` if the quest lacks something that the script names.
    pub(super) fn fill(&mut self, hook: Hook<'w>, script: Script) -> Option<Staging> {
        let (quest, known) = (hook.quest, words_of(hook.quest));
        // With no monster, the foes are hirelings.
        let holds = |flag: &&str| match hook.monster {
            Some(monster) => monster_is(flag, monster) == Some(true),
            None => *flag != "beast",
        };
        let untold = quest.complication.is_empty().then_some("untold");
        let afloat = (script.flags.contains(&"away") && self.sails_for(quest)).then_some("afloat");
        let facts = MONSTER_FLAGS.into_iter().filter(holds);
        let facts = Vec::from_iter(facts.chain(untold).chain(afloat));
        let mut script = script.suited(&facts, &known, self.world.language());
        script.lines.sort_by_key(|it| it.key != "agree");
        let rooms = self.rooms_for(&script);
        let mut words = self.words_for(hook, &script);
        let named = script.lines.iter().zip(&rooms);
        for (line, room) in named.filter(|it| it.0.begins_scene() && it.0.key != "stop") {
            words.extend(line.words().map(|name| (name, room.to_string())));
        }

        let text = |it: &ScriptLine| Text::try_from(it.texts.map(String::from).to_vec()).ok();
        let dice = self.dice("scripts").stream(quest.id.as_ref());
        for attempt in 0..AGREEMENT_TRIES {
            let mut narrator = Narrator::new(&PARTS, dice.nth(attempt));
            let mut passage = self.passage(&mut narrator);
            self.cast_in(&mut passage, hook, &known, &words);
            let mut staging = Staging {
                flags: script.flags.clone(),
                chief: words[0].1.clone(),
                ..Staging::default()
            };
            let mut agrees = true;
            for (line, &room) in script.lines.iter().zip(&rooms) {
                let text = passage.phrase(&text(line)?)?.text;
                agrees = line.key != "agree" || known.contains(&text);
                if !agrees {
                    break;
                }
                staging.add(line, text, room);
            }
            if agrees {
                return Some(staging);
            }
        }
        None
    }

    /// The names and sums that fill a script's own slots. The first is the chief's name.
    fn words_for(&mut self, hook: Hook, script: &Script) -> Vec<(&'static str, String)> {
        let quest = hook.quest;
        let is_woman = |it: &Monster| {
            it.article == "a"
                || ["She ", "Her "]
                    .iter()
                    .any(|word| it.weakness.starts_with(word))
        };
        let chief = self.new_name(&quest.city, hook.monster.is_some_and(is_woman));
        let mut words = vec![("chief", chief)];
        let is_used = |slot: &&str| {
            let slot = format!("{{${slot}}}");
            let mut texts = script.lines.iter().flat_map(|it| it.texts);
            texts.any(|it| it.contains(&slot))
        };
        for slot in EXTRAS.into_iter().filter(is_used) {
            words.push((slot, self.new_name(&quest.city, slot.starts_with('w'))));
        }
        let pay = pay_of(quest);
        let numbers = [
            ("half", pay / 2),
            ("pay", pay),
            ("double", pay.saturating_mul(2)),
            ("triple", pay.saturating_mul(3)),
            ("tenfold", pay.saturating_mul(10)),
            ("den", self.way.last().copied().unwrap_or(0)),
        ];
        words.extend(numbers.map(|(slot, number)| (slot, number.to_string())));
        let mut clues = sentences(&quest.clues);
        clues.retain(|_| !self.has_own_clues(quest));
        for (rank, slot) in ["clue1", "clue2", "clue3"].into_iter().enumerate() {
            words.push((slot, clues.get(rank).copied().unwrap_or("").into()));
        }
        words
    }

    fn cast_in(
        &self,
        passage: &mut Passage,
        hook: Hook,
        known: &str,
        words: &[(&'static str, String)],
    ) {
        let (world, quest) = (self.world, hook.quest);
        passage.about(quest);
        // A quest's clues or endings may be all that name its other city.
        let is_named = |it: &City| it.id != quest.city && known.contains(&it.name);
        let near = world.cities.iter().position(is_named);
        if let Some(near) = near.filter(|_| quest.far_end(world).is_none()) {
            passage.with_near(near);
        }
        // What stands in for a record comes first, since the last that is given counts.
        passage.words("foe", &self.word("the_gang"));
        passage.words("aide", &self.word("the_ringleader"));
        passage.words("villain", &self.word("the_ringleader"));
        passage.words("giver", &self.word("the_crier"));
        let scheme = quest.scheme.as_ref().and_then(|id| world.schemes.get(id));
        // A reprisal has no opponent, but its text names whoever carries it out.
        let plotters = scheme
            .iter()
            .flat_map(|it| it.lieutenants.iter().chain(&it.villain));
        let is_named = |id: &&NpcId| {
            world
                .npcs
                .get(id)
                .is_some_and(|it| known.contains(&it.name))
        };
        let aide = (quest.opponent.as_ref())
            .or(plotters.clone().find(is_named))
            .or(plotters.clone().next());
        let people = [
            ("giver", hook.giver.map(|it| &it.id)),
            ("aide", aide),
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
