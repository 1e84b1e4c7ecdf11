//! The shipped mechanics, and what is said about them.

use std::collections::BTreeMap;
use std::sync::Arc;

use arcade::{Arcade, Design, WORDS};
use arena::{Battle, Mod, Setup, Skill};
use lineage::language::PORTUGUESE;
use lineage::{Archive, Entry, Host, Ruleset};
use playtest::{Bot, Planner};
use rng::Dice;
use rules::{Graph, Phrasebook};

use crate::BASES;

/// The entries that are whole mechanics. The composer's tests try the parts of twists.
fn prizes(archive: &Archive, host: Host) -> impl Iterator<Item = &Entry> {
    archive
        .entries_for(host)
        .iter()
        .filter(|it| it.slot().is_none())
}

/// Each base game that it fits, with it added.
fn homes(entry: &Entry) -> impl Iterator<Item = Arc<Design>> {
    let bases = BASES.into_iter().map(|it| Design::read(it).unwrap());
    bases
        .filter(|it| entry.fits(&it.clone().into()))
        .map(|base| {
            let mut game = base.document.clone();
            game.adopt(entry.fragment.clone(), &WORDS);
            Design::new(game).unwrap()
        })
}

#[test]
fn every_rule_of_every_shipped_mechanic_fires_in_some_base_game() {
    let mut dead = Vec::new();
    for entry in prizes(&Archive::shipped(), Host::Arcade) {
        let rules = entry.fragment.rules().count();
        let all_fired = |game: &Arcade| {
            let firings = game.machine().firings();
            !firings[firings.len() - rules..].contains(&0)
        };
        let fires_in = |design: Arc<Design>| {
            // Some rules wait for a crash, so the later players are clumsier.
            (0..6).any(|seed| {
                let shake = 1.0 + seed as f32 / 4.0;
                let bot = Bot::Planner(Planner {
                    shake,
                    ..Planner::HUMAN
                });
                all_fired(
                    &bot.play_until(Arcade::new(&design, seed), 2400, seed, all_fired)
                        .game,
                )
            })
        };
        // In a puzzle the bot heads straight for the win, so there it also plays without that setting.
        let loosened = homes(entry).filter(|it| it.is_puzzle).map(|design| {
            let mut game = design.document.clone();
            game.settings.retain(|it| it.name.text != "puzzle");
            Design::new(game).unwrap()
        });
        if !homes(entry).chain(loosened).any(fires_in) {
            dead.push(entry.name().to_owned());
        }
    }
    assert_eq!(dead, [""; 0]);
}

#[test]
fn there_are_sixty_with_the_papers_four_and_no_two_share_a_structure() {
    let (archive, mut seen) = (Archive::shipped(), BTreeMap::new());
    let mut twins = Vec::new();
    for entry in prizes(&archive, Host::Arcade) {
        let graph = Graph::of(&entry.fragment, &WORDS, |_| true);
        twins.extend(
            seen.insert(graph, entry.name())
                .map(|it| (it, entry.name())),
        );
    }
    assert!(twins.is_empty() && seen.len() >= 60, "{twins:?}");
    for name in [
        "memory_relay",
        "route_writing",
        "death_echo",
        "ink_vessel",
        "charged_intercept",
    ] {
        assert!(seen.values().any(|it| *it == name), "{name}");
    }
}

#[test]
fn every_base_has_mechanics_to_draw_on_and_many_move_between_genres() {
    let archive = Archive::shipped();
    for base in BASES.map(|it| Ruleset::read(it).unwrap()) {
        let fitting = prizes(&archive, Host::Arcade).filter(|it| it.fits(&base));
        assert!(fitting.count() >= 8, "{}", base.document.title);
    }
    let travellers = prizes(&archive, Host::Arcade).filter(|it| homes(it).count() > 1);
    assert!(travellers.count() >= 15);
}

#[test]
fn everything_that_a_page_can_say_has_its_portuguese() {
    let book = &*PORTUGUESE;
    let untranslated: Vec<_> = WORDS.phrases().filter(|it| book.say(it) == *it).collect();
    assert_eq!(untranslated, [""; 0]);

    let archive = Archive::shipped();
    for game in prizes(&archive, Host::Arcade).flat_map(homes) {
        let game = &game.document;
        for mechanic in &game.mechanics {
            let said = book.describe(game, mechanic, &WORDS);
            let english = rules::describe(game, mechanic, &WORDS);
            assert!(
                !english.is_empty() && !(english + &said).contains('{'),
                "{said}"
            );
            // A word that is also in the rules has come through untranslated.
            let names = game.kinds.iter().map(|it| it.name.text.as_str());
            let mut foreign = names.chain(["the", "to", "and", "with", "while", "your"]);
            let words: Vec<_> = said.split([' ', ',', '.', ':']).collect();
            assert!(
                !foreign.any(|it| it != "coral" && words.contains(&it)),
                "{said}"
            );
        }
        let titles = game.levels.iter().map(|it| it.title.as_str());
        let about = game.settings.iter().filter(|it| it.name.text == "about");
        for text in titles.chain(about.map(|it| it.text(0))) {
            let english = Phrasebook::default().text(game, text, &WORDS);
            assert_ne!(book.text(game, text, &WORDS), english);
        }
    }
}

#[test]
fn joined_conditions_read_as_one_sentence_in_both_languages() {
    let book = &*PORTUGUESE;
    for (rule, english, portuguese) in [
        (
            "on pass goal if avatar.vy > 200 and dash > 0 do add 5 to score",
            "Before Dash runs out, pass a gate while diving to score 5.",
            "Antes que Arranque acabe, passe por uma passagem mergulhando: marque 5.",
        ),
        (
            "on pass goal if avatar.vy > 200 and held > 0.1 do boost pace by 0.5 for 1.5",
            "Pass a gate while diving and holding to slow time for 1.5 s.",
            "Passe por uma passagem mergulhando e segurando: desacelere o tempo por 1,5 s.",
        ),
        (
            "on pass goal if goal.offset < 9 and dash >= 1 do take 1 from dash, remove next goal",
            "Pass a gate dead centre to spend 1 Dash and clear the next gate.",
            "Passe por uma passagem bem no centro: gaste 1 de Arranque e remova a próxima passagem.",
        ),
        (
            "on pass goal if dash >= 1 do take 1 from dash, add 2 * dash to score\non press do add 1 to dash",
            "Tap to gain 1 Dash. Pass a gate to spend 1 Dash and score 2 for each Dash.",
            "Toque: ganhe 1 de Arranque. Passe por uma passagem: gaste 1 de Arranque e marque 2 por ponto de Arranque.",
        ),
        (
            "on press if chance(0.5) do set dash to 4",
            "When you tap, sometimes fill Dash.",
            "Quando você tocar, às vezes encha Arranque.",
        ),
    ] {
        let added = format!("\nmeter dash up to 4 drains 1\nmechanic m\n{rule}\nend");
        let game = rules::parse(&BASES[0].replace("\nend", &added), &WORDS).unwrap();
        let mechanic = game.mechanic("m").unwrap();
        assert_eq!(rules::describe(&game, mechanic, &WORDS), english);
        assert_eq!(book.describe(&game, mechanic, &WORDS), portuguese);
    }
}

#[test]
fn every_rule_of_the_arenas_archive_fires_and_has_its_portuguese() {
    let (archive, book) = (Archive::shipped(), &*PORTUGUESE);
    let words = &arena::VOCABULARY;
    let mut faults: Vec<_> = (words
        .phrases()
        .filter(|it| !it.is_empty() && book.say(it) == *it))
    .collect();
    for entry in prizes(&archive, Host::Arena) {
        let mut setup = Setup::default();
        setup.modded = Some(Mod::parse(&rules::print(&entry.fragment, words)).unwrap());
        let all_fired = |it: &Battle| !it.machine().unwrap().firings().contains(&0);
        let fires = |seed| {
            let (mut battle, mut bot) = (
                Battle::new(setup.clone(), Dice::new(seed)),
                arena::Bot::new(Skill::Skilled, seed),
            );
            while battle.tick() < 50 * 60 && !all_fired(&battle) {
                battle.step(bot.input(&battle));
            }
            let mut bots = [Bot::Spam, Bot::Idle, Bot::Planner(Planner::HUMAN)].into_iter();
            bots.any(|it| all_fired(&it.play_until(battle.clone(), 3600, seed, all_fired).game))
        };
        faults.extend((!(0..3).any(fires)).then(|| entry.name()));
    }
    assert_eq!(faults, [""; 0]);
}

#[test]
fn a_rate_is_told_after_its_unit() {
    let rule = "on dash do add 9 * focus to xp, blast 5 * focus within 4 of hero";
    let source = format!("rules 1 for arena\nmeter focus up to 4\nmechanic m\n{rule}\nend");
    let document = Mod::parse(&source).unwrap().document().clone();
    assert_eq!(
        rules::describe(&document, &document.mechanics[0], &arena::VOCABULARY),
        "Dash to gain 9 XP for each Focus and deal 5 damage within 4 of you for each Focus."
    );
}
