//! What can be checked of every script without a world. Each test lists all that it finds.

use std::collections::BTreeSet;

use world::Text;

use super::*;
use crate::content::{FIGHTERS, PARTS};
use crate::needs::MONSTER_FLAGS;
use crate::pack::EXTRAS;

const KEYS: &str = "cue agree pay ask truth witness found stop door way aside at lead see map \
                    ground who foe band run after";
const FLAGS: [&str; 6] = ["away", "gentle", "grounded", "level", "led", "stock"];
const SLOTS: &str = "chief giver aide villain mark foe half pay double triple tenfold den clue1 \
                     clue2 clue3 easy medium hard harm";

macro_rules! lore {
    ($($name:literal),*) => {
        [$(include_str!(concat!("../../../../../content/lore/", $name, ".toml"))),*]
    };
}

fn plots() -> [&'static str; 6] {
    lore!(
        "quests",
        "mysteries",
        "heists",
        "escorts",
        "negotiations",
        "intrigues"
    )
}

/// Each telling of the lore's plots: its key, its script, and all the lore's text for it.
fn tellings() -> Vec<(String, Script, String)> {
    let mut tellings = Vec::new();
    for file in plots().map(|it| toml::from_str::<toml::Table>(it).unwrap()) {
        for quest in file["quest"].as_array().unwrap() {
            let mut quest = quest.as_table().unwrap().clone();
            let plot = quest["key"].as_str().unwrap().to_owned();
            let twists = quest.remove("twist");
            let twists = twists.map_or(vec!["".into()], |it| it.as_array().unwrap().clone());
            for (number, twist) in (1..).zip(twists) {
                let key = format!("{plot}/{number}");
                let script = Script::named(&[&plot, &key]).expect(&key);
                tellings.push((key, script, format!("{quest:?} {twist:?}")));
            }
        }
    }
    tellings
}

/// Every whole script: those of the plots, of the schemes, and for any quest.
fn scripts() -> Vec<(String, Script)> {
    let starts = ["scheme/", "ploy/", "reprisal/", "uprising/", "any/"];
    // A plot of the lore is called "reprisal" too.
    let others = starts.into_iter().flat_map(Script::keys);
    let others = others.filter(|it| *it != "reprisal/1");
    let own = tellings().into_iter().map(|it| (it.0, it.1));
    own.chain(others.map(|it| (it.into(), Script::named(&[it]).unwrap())))
        .collect()
}

fn english(script: &Script, keys: &str) -> String {
    let is_wanted = |line: &&ScriptLine| keys.split(' ').any(|it| it == line.key);
    let lines = script.lines.iter().filter(is_wanted);
    lines.map(|it| format!(" {} ", it.texts[1])).collect()
}

/// The names of the `{$slots}` of a text.
fn slots(text: &str) -> BTreeSet<&str> {
    let starts = text.split("{$").skip(1);
    starts
        .filter_map(|it| it.split(['}', ':', '.']).next())
        .collect()
}

/// The letters that a text has in brackets.
fn letters(text: &str) -> BTreeSet<&str> {
    let bracketed = text.split('(').skip(1).filter_map(|it| it.split_once(')'));
    let letters = bracketed.map(|it| it.0);
    letters.filter(|it| it.len() == 1).collect()
}

#[derive(Default)]
struct Faults(BTreeSet<String>);

impl Faults {
    fn ensure(&mut self, holds: bool, key: &str, fault: &str) {
        self.0.extend((!holds).then(|| format!("{key}: {fault}")));
    }

    fn expect_none(self) {
        assert!(self.0.is_empty(), "\n{}", Vec::from_iter(self.0).join("\n"));
    }
}

#[test]
fn every_line_is_a_text_in_both_languages_with_the_same_names_figures_and_letters() {
    let mut faults = Faults::default();
    for (head, body) in ENTRIES.iter() {
        let is_alone = Script::keys(head[0]).filter(|it| *it == head[0]).count() == 1;
        faults.ensure(is_alone, head[0], "two entries have this key");
        let is_blank = |it: &str| it.trim().is_empty() || it.trim().starts_with('#');
        for typed in body.lines().filter(|it| !is_blank(it)) {
            let line = ScriptLine::parse(typed).expect(typed);
            let start: String = line.texts[1].chars().take(40).collect();
            let mut ensure =
                |holds, fault| faults.ensure(holds, head[0], &format!("{fault}: {start}"));
            ensure(KEYS.split(' ').any(|it| it == line.key), "no such key");
            if line.key == "map" {
                continue;
            }
            ensure(typed.matches(" || ").count() == 1, "not in two languages");
            let text = Text::try_from(line.texts.map(String::from).to_vec());
            ensure(
                text.is_ok_and(|it| PARTS.check(&it).is_ok()),
                "bad slot or choice",
            );
            let [first, second] = line.texts;
            ensure(slots(first) == slots(second), "the slots differ");
            ensure(letters(first) == letters(second), "the letters differ");
            if matches!(line.key, "who" | "stop" | "run" | "band" | "after") {
                let is_headed = |it: &str| it.split_once(": ").is_some_and(|it| it.0.len() < 90);
                ensure(is_headed(first) && is_headed(second), "no heading");
            }
            if line.key == "band" {
                let words = Vec::from_iter(line.words());
                let mut rows = FIGHTERS.species.iter().chain(&FIGHTERS.people);
                let is_armed = rows.any(|it| words.get(1) == Some(&&*it[2]) && it[3].is_empty());
                ensure(
                    is_armed && words[0].parse::<u8>().is_ok(),
                    "no number and weapon",
                );
            }
        }
    }
    faults.expect_none();
}

#[test]
fn every_script_has_its_scenes_and_a_finale_to_read_and_to_run() {
    let mut faults = Faults::default();
    for (key, script) in scripts() {
        let has = |line| !english(&script, line).is_empty();
        let is = |flag| script.flags.contains(&flag);
        let needed = match has("at") {
            true if is("step") && is("stock") => "lead",
            true if is("step") => "lead witness found",
            true => "lead stop",
            false if is("stock") => "door way",
            false => "door way aside who",
        };
        for line in needed
            .split(' ')
            .chain(["see", "map", "ground", "foe", "run"])
        {
            faults.ensure(has(line), &key, &format!("no {line}"));
        }
        let has_rooms = has("door") || has("way") || has("aside");
        faults.ensure(has_rooms != has("at"), &key, "half in a lair");
        let checks = english(&script, "run");
        let has_check = ["easy", "medium", "hard"].map(|it| slots(&checks).contains(it));
        faults.ensure(has_check.contains(&true), &key, "no check");

        let cues = script.lines.iter().filter(|it| it.key == "cue");
        let flags = Vec::from_iter(
            cues.flat_map(|it| it.words())
                .chain(MONSTER_FLAGS)
                .chain(["untold", "afloat"]),
        );
        for flag in &script.flags {
            let is_known = FLAGS.contains(flag) || MONSTER_FLAGS.contains(flag);
            let is_entry = Script::keys(flag).any(|it| it == *flag);
            faults.ensure(is_known || is_entry, &key, &format!("no flag {flag}"));
        }
        for (flag, _) in script.lines.iter().flat_map(ScriptLine::conditions) {
            faults.ensure(flags.contains(&flag), &key, &format!("no cue for #{flag}"));
        }
        let scenes = script.lines.iter().filter(|it| it.begins_scene());
        let known = scenes.flat_map(|it| it.words()).chain(SLOTS.split(' '));
        let known = Vec::from_iter(known.chain(EXTRAS));
        for slot in slots(&english(&script, KEYS)) {
            faults.ensure(known.contains(&slot), &key, &format!("no slot {slot}"));
        }
    }
    faults.expect_none();
}

#[test]
fn every_letter_of_a_script_is_on_its_map_and_all_that_is_on_its_map_is_drawn_and_told() {
    let mut faults = Faults::default();
    for (key, script) in scripts() {
        let (recipe, text) = (english(&script, "map"), english(&script, KEYS));
        let is_den = english(&script, "at").is_empty();
        let orders = recipe.split_whitespace();
        let orders = Vec::from_iter(orders.map(|it| it.split_once(':').unwrap_or((it, ""))));
        let mut drawn =
            BTreeSet::from_iter(orders.iter().map(|it| it.0).filter(|it| it.len() == 1));
        let mut told = letters(&text);
        for letters in [&mut drawn, &mut told] {
            letters.extend(is_den.then_some("X"));
        }
        faults.ensure(
            drawn == told,
            &key,
            &format!("{drawn:?} drawn, {told:?} told"),
        );
        let blank = plans::sketch::ground("", false);
        for (kind, rest) in orders.into_iter().filter(|it| it.0 != "size") {
            let order = match rest {
                _ if !is_den => format!("{kind}:{rest}"),
                _ if !"XYZWV".contains(kind) => String::new(),
                "" => continue,
                prop => format!("{}:1,1", prop.trim_end_matches("*2")),
            };
            let is_drawn = plans::sketch::ground(&order, false) != blank;
            faults.ensure(is_drawn, &key, &format!("{kind}:{rest} draws nothing"));
        }
    }
    faults.expect_none();
}

#[test]
fn a_plots_script_names_only_what_its_quest_has_and_leaves_out_no_stranger() {
    let mut faults = Faults::default();
    for (key, script, lore) in tellings() {
        let text = english(&script, KEYS);
        for slot in ["{other", "{near", "{place", "{foe"] {
            faults.ensure(!text.contains(slot) || lore.contains(slot), &key, slot);
        }
        for slot in ["{stranger}", "{stranger2}", "{stranger3}"] {
            faults.ensure(text.contains(slot) == lore.contains(slot), &key, slot);
        }
    }
    faults.expect_none();
}

#[test]
fn every_cue_is_in_the_lore() {
    let files = lore!(
        "parts",
        "schemes/endings",
        "schemes/gods",
        "schemes/greed",
        "schemes/grudges",
        "schemes/ploys",
        "schemes/power",
        "schemes/reprisals",
        "schemes/threat",
        "schemes/wonders"
    );
    let (lore, mut faults) = (plots().concat() + &files.concat(), Faults::default());
    for (head, body) in ENTRIES.iter() {
        let lines = body.lines().filter_map(ScriptLine::parse);
        for cue in lines.filter(|it| it.key == "cue").flat_map(|it| it.texts) {
            faults.ensure(lore.contains(cue) && !cue.contains('{'), head[0], cue);
        }
    }
    faults.expect_none();
}

#[test]
fn a_line_is_kept_if_its_conditions_and_those_of_its_scene_hold() {
    let typed = [
        "cue wet: chuva || rain",
        "cue dry: seca || drought",
        "ask #wet: 1 || 1",
        "ask #wet !#talks: 2 || 2",
        "stop #dry: 3 || 3",
        "  who: 4 || 4",
        "stop !#dry: 5 || 5",
        "  who #dry: 6 || 6",
        "  who: 7 || 7",
    ];
    let script = Script {
        flags: Vec::new(),
        lines: typed.into_iter().flat_map(ScriptLine::parse).collect(),
    };
    let script = script.suited(&["talks"], "It is raining, e seca.", Language::English);
    let kept: String = script.lines.iter().map(|it| it.texts[1]).collect();
    assert_eq!(kept, "157");
}
