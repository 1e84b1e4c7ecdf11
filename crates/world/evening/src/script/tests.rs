//! What can be checked of every script without a world.

use world::Text;

use super::*;
use crate::content::PARTS;

macro_rules! lore {
    ($($name:literal),*) => {
        [$(include_str!(concat!("../../../../../content/lore/", $name, ".toml"))),*]
    };
}

/// The keys of each telling of the lore's plots, and all the lore's text for it.
fn tellings() -> Vec<(Vec<String>, String)> {
    let files = lore!(
        "quests",
        "mysteries",
        "heists",
        "escorts",
        "negotiations",
        "intrigues"
    );
    let mut tellings = Vec::new();
    for file in files.map(|it| toml::from_str::<toml::Table>(it).unwrap()) {
        for quest in file["quest"].as_array().unwrap() {
            let mut quest = quest.as_table().unwrap().clone();
            let key = quest["key"].as_str().unwrap().to_owned();
            let twists = quest.remove("twist");
            let twists = twists.map_or(vec!["".into()], |it| it.as_array().unwrap().clone());
            for (number, twist) in (1..).zip(twists) {
                let keys = vec![key.clone(), format!("{key}/{number}")];
                tellings.push((keys, format!("{quest:?} {twist:?}")));
            }
        }
    }
    tellings
}

fn english(script: &Script, keys: &[&str]) -> Vec<&'static str> {
    let lines = script.lines.iter().filter(|it| keys.contains(&it.0));
    lines.map(|it| it.1[1]).collect()
}

/// Every whole script: those of the plots, of the schemes, and for any quest.
fn scripts() -> Vec<(String, Script)> {
    let own = tellings().into_iter().map(|(keys, _)| {
        let script = Script::named(&[&keys[0], &keys[1]]);
        (keys[1].clone(), script.expect(&keys[1]))
    });
    let starts = ["scheme/", "ploy/", "reprisal/", "uprising/", "any/"];
    // A plot of the lore is called "reprisal" too.
    let others = starts
        .into_iter()
        .flat_map(Script::keys)
        .filter(|it| *it != "reprisal/1");
    own.chain(others.map(|it| (it.into(), Script::named(&[it]).unwrap())))
        .collect()
}

#[test]
fn every_line_is_a_text_in_both_languages_with_the_same_figures() {
    let keys = "agree ask truth who tells stop at lead see foe run map ground cue note";
    for (head, body) in ENTRIES.iter() {
        assert_eq!(Script::keys(head[0]).filter(|it| *it == head[0]).count(), 1);
        for line in body
            .lines()
            .filter(|it| !it.is_empty() && !it.starts_with('#'))
        {
            let (key, text) = line.split_once(": ").expect(line);
            assert!(keys.split(' ').any(|it| it == key), "{line}");
            if key == "map" {
                continue;
            }
            let versions: [&str; 2] = text.split_once(" || ").expect(line).into();
            let text = Text::try_from(versions.map(String::from).to_vec()).expect(line);
            PARTS.check(&text).expect(line);
            for slot in [
                "{$easy}",
                "{$medium}",
                "{$hard}",
                "{$harm}",
                "{$clue",
                "(X)",
                "(Y)",
                "(Z)",
            ] {
                let [first, second] = versions.map(|it| it.matches(slot).count());
                assert_eq!(first, second, "{slot} in {line}");
            }
        }
    }
}

#[test]
fn every_script_has_a_finale_to_read_and_to_run_and_introduces_its_people() {
    for (key, script) in scripts() {
        let has = |line| !english(&script, &[line]).is_empty();
        assert!(has("see") && has("foe") && has("run"), "{key}");
        assert_eq!(has("map"), has("at"), "{key}");
        let has_check = |it: &&str| {
            ["{$easy}", "{$medium}", "{$hard}"]
                .iter()
                .any(|check| it.contains(check))
        };
        assert!(english(&script, &["run"]).iter().any(has_check), "{key}");
        if has("map") && !script.flags.contains(&"step") {
            assert!(has("stop"), "{key}");
        }
        // A letter in the text is on the ground's map.
        let map = english(&script, &["map"]).concat();
        for line in english(&script, &["stop", "lead", "see", "foe", "run", "ground"]) {
            for letter in ["a", "b", "c", "d", "e"]
                .iter()
                .filter(|it| line.contains(&format!("({it})")))
            {
                assert!(map.contains(&format!(" {letter}:")), "{key}: ({letter})");
            }
            let is_in_a_den = ["(X)", "(Y)", "(Z)"].iter().any(|it| line.contains(it));
            assert!(!(is_in_a_den && has("map")), "{key}: {line}");
        }
    }
}

#[test]
fn a_plots_script_names_only_what_its_quest_has_and_gives_each_stranger_a_voice() {
    for (keys, lore) in tellings() {
        let script = Script::named(&[&keys[0], &keys[1]]).expect(&keys[1]);
        let all: String = script.lines.iter().flat_map(|it| it.1).collect();
        for slot in ["{other", "{near", "{place", "{foe"] {
            assert!(
                !all.contains(slot) || lore.contains(slot),
                "{slot} in {}",
                keys[1]
            );
        }
        let people = english(&script, &["who"]).concat();
        for stranger in ["{stranger}", "{stranger2}", "{stranger3}"] {
            let is_there = lore.contains(stranger) || all.contains(stranger);
            assert_eq!(
                people.contains(stranger),
                is_there,
                "{stranger} in {}",
                keys[1]
            );
        }
    }
}

#[test]
fn every_note_is_about_a_line_of_the_lore() {
    let parts = lore!("parts")[0];
    let notes = Script::named(&["notes"]).unwrap().lines;
    for cue in notes.iter().filter(|it| it.0 == "cue").flat_map(|it| it.1) {
        assert!(parts.contains(cue), "{cue}");
    }
}
