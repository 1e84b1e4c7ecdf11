//! ODD ARMS as a host.

use arena::{Battle, Bot, Mod, Setup, Skill};
use breed::studio::{steer, steer_any};
use breed::{Archive, Effort, Host, Outcome, Ruleset, Tryout, judge, page};
use playtest::Planner;
use rng::Dice;
use rules::Phrasebook;

fn tried(body: &str) -> Tryout {
    let effort = Effort {
        episodes: 3,
        ..Effort::SEARCH
    };
    let rules = Ruleset::read(&format!("rules 1 for arena\n{body}\nend")).unwrap();
    Tryout::run(rules, &Dice::new(1), effort)
}

#[test]
fn a_prompt_leads_to_the_arena_only_if_it_opens_with_its_name_or_names_no_other_game() {
    for (prompt, title) in [
        ("odd arms", "ODD ARMS"),
        ("ODD-ARMS with a flappy dash", "ODD ARMS"),
        ("evolve oddarms", "ODD ARMS"),
        ("flappy bird with odd arms", "Mothlight"),
    ] {
        let found = steer_any(prompt, None).unwrap().design;
        assert!(found.document.title.starts_with(title), "{prompt}");
    }
    assert!(steer("odd arms", None).is_err());
    assert_eq!(Host::of("<!-- A top-down arena -->"), Host::Arcade);
}

#[test]
fn every_rule_of_the_arenas_archive_fires_and_has_its_portuguese() {
    let (archive, book) = (
        Archive::shipped(),
        Phrasebook::read(include_str!("../../../../../content/evolve/pt.txt")),
    );
    let words = &arena::VOCABULARY;
    let mut faults: Vec<_> = (words
        .phrases()
        .filter(|it| !it.is_empty() && book.say(it) == *it))
    .collect();
    for entry in archive.entries_for(Host::Arena) {
        let mut setup = Setup::default();
        setup.modded = Some(Mod::parse(&rules::print(&entry.fragment, words)).unwrap());
        let all_fired = |it: &Battle| !it.machine().unwrap().firings().contains(&0);
        let fires = |seed| {
            let (mut battle, mut bot) = (
                Battle::new(setup.clone(), Dice::new(seed)),
                Bot::new(Skill::Skilled, seed),
            );
            while battle.tick() < 50 * 60 && !all_fired(&battle) {
                battle.step(bot.input(&battle));
            }
            let planner = playtest::Bot::Planner(Planner::HUMAN);
            all_fired(&planner.play_until(battle, 3600, seed, all_fired).game)
        };
        faults.extend((!(0..3).any(fires)).then(|| entry.name()));
    }
    assert_eq!(faults, [""; 0]);
}

#[test]
fn a_mod_is_judged_by_play_as_any_game_is() {
    let (plain, archive) = (tried(""), Archive::shipped());
    assert!(plain.playability() >= breed::PLAYABLE);
    let judged = |rule: &str| {
        judge(
            &tried(&format!("mechanic m\n{rule}")),
            &plain,
            None,
            &archive,
        )
    };

    let dead = judged("on dash if time > 999 do shield for 1");
    assert_eq!(
        dead.evidence
            .last()
            .map_or(Outcome::NeverFires, |it| it.outcome),
        Outcome::NeverFires
    );
    assert_eq!(dead.score.reward, 0.0);
    let immortal = judged("on tick do shield for 1");
    assert_eq!(immortal.score.gates.playability, 0.25);
    assert!(
        immortal.notes[0].contains("does not look"),
        "{:?}",
        immortal.notes
    );
    let tempting = judged("on stand do add 20 to xp");
    assert_eq!(tempting.evidence[0].outcome, Outcome::GivesDecision);
}

#[test]
fn a_mods_page_gives_back_its_rules_and_links_to_the_game() {
    let source =
        "rules 1 for arena\ngame \"</script>\"\nmechanic m\non dash do shield for 1\nend\n";
    let template = format!("{}</script></html>", page::OPENING);
    let html = page::write_loose(&template, source).unwrap();
    assert_eq!(page::source_of(&html).as_deref(), Some(source));
    let link = page::link_to(source).unwrap();
    assert_eq!(arena::link::unpack(&link["#mod=".len()..]).unwrap(), source);
    assert!(html.contains(&link));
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
