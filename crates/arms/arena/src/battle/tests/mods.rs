//! Each word of the arena's vocabulary, observed in play.

use rules::Machine;

use super::*;
use crate::Mod;
use crate::mods::vocabulary::{Kind, RuleEvent};

impl Battle {
    /// Adds one mechanic of these rules, with a meter `n` to count in.
    fn modded(mut self, rules: &str) -> Self {
        let source = format!("rules 1 for arena\nmeter n up to 9999\nmechanic test\n{rules}\nend");
        let program = Mod::parse(&source).unwrap().program;
        self.machine = Some(Box::new(Machine::new(program, Dice::new(1))));
        self
    }

    fn counted(&self) -> f32 {
        self.machine().unwrap().meters()[0]
    }
}

fn after_start(rules: &str) -> Battle {
    let mut battle = quiet("cat").modded(&format!("on start do {rules}"));
    battle.step(STILL);
    battle
}

#[test]
fn the_enemy_kinds_are_the_tables_rows_in_order() {
    let hazards = Kind::WORDS.iter().filter(|kind| kind.roles == ["hazard"]);
    assert_eq!(hazards.clone().count(), EnemyKind::all().count());
    for (word, kind) in hazards.zip(EnemyKind::all()) {
        let battle = after_start(&format!("spawn {} at hero", word.name));
        assert_eq!(battle.enemies()[0].kind, kind);
        assert!(kind.row().id.ends_with(word.name));
    }
}

#[test]
fn each_event_is_told_to_the_mod_as_often_as_it_happens() {
    type Matcher = fn(&Event) -> bool;
    macro_rules! is {
        ($pattern:pat) => {
            |event| matches!(event, $pattern)
        };
    }
    let events: [(&str, Matcher); 15] = [
        ("dash", is!(Event::Dash { .. })),
        ("nova", is!(Event::Nova { .. })),
        ("hit hazard", is!(Event::Hit { .. })),
        (
            "ram hazard",
            is!(Event::Hit {
                source: Source::Dash,
                ..
            }),
        ),
        ("critical hazard", is!(Event::Hit { critical: true, .. })),
        ("kill hazard", is!(Event::Kill { .. })),
        ("hurt", is!(Event::Hurt { .. })),
        ("frenzy", is!(Event::Frenzy)),
        ("collect", is!(Event::Pickup { .. })),
        ("throw", is!(Event::Throw { .. })),
        ("catch", is!(Event::Catch { .. })),
        ("shoot", is!(Event::Shot { .. })),
        ("upgrade", is!(Event::UpgradePicked { .. })),
        ("surge", is!(Event::Surge { .. })),
        ("explode warning", is!(Event::WarningExploded { .. })),
    ];
    // The last three words are the hero's own moves, which the next test makes.
    assert_eq!(events.len() + 3, RuleEvent::WORDS.len());
    let rules = events.map(|(event, _)| format!("on {event} do add 1 to n"));
    let mut battle = Battle::new(Default::default(), Dice::new(1)).modded(&rules.join("\n"));
    let mut bot = crate::Bot::new(crate::Skill::Novice, 1);
    let mut log = Vec::new();
    while battle.outcome().is_none() {
        log.extend_from_slice(battle.step(bot.input(&battle)));
    }
    for ((name, matcher), &told) in events.iter().zip(battle.machine().unwrap().firings()) {
        let happened = log.iter().filter(|event| matcher(event)).count();
        assert!(happened > 0, "{name}");
        assert_eq!(told as usize, happened, "{name}");
    }
}

#[test]
fn rules_hear_the_hero_land_stand_and_step_into_a_circle() {
    let rules = "on land do add 1 to n
        on stand do add 10 to n
        on enter warning if circled > 0 do add 100 to n, remove warning
        on start do spawn warning at hero, set new.x to 12";
    let mut battle = quiet("cat").modded(rules);
    battle.step(DASH_RIGHT);
    battle.play(11, RIGHT);
    assert_eq!(battle.counted(), 0.0, "the dash lasts 12 ticks");
    battle.play(60, RIGHT);
    assert_eq!((battle.counted(), battle.warnings().len()), (101.0, 0));
    for (ticks, counted) in [(29, 101.0), (1, 111.0), (59, 111.0), (1, 121.0)] {
        battle.play(ticks, STILL);
        assert_eq!(battle.counted(), counted);
    }
}

#[test]
fn xp_can_be_given_and_not_taken_and_an_older_mods_meter_keeps_its_name() {
    let battle = after_start("add 25 to xp, take 9 from xp, set n to xp");
    assert_eq!(
        (battle.level(), battle.xp(), battle.counted()),
        (2, 5, 25.0)
    );

    let older = "rules 1 for arena\nmeter xp up to 9\nmechanic m\non dash do add 2 to xp\nend";
    let older = Mod::parse(older).unwrap().document().clone();
    let said = rules::describe(&older, &older.mechanics[0], &crate::VOCABULARY);
    assert_eq!(said, "Dash to gain 2 Xp.");
}

#[test]
fn each_dial_multiplies_what_it_names_within_bounds() {
    assert_near(
        after_start("scale speed by 2").speed_with(RIGHT),
        13.6,
        "speed",
    );
    assert_near(
        after_start("set speed to 99").speed_with(RIGHT),
        27.2,
        "top",
    );

    let mut battle = after_start("scale pace by 0.5");
    battle.place("spring-rabbit", 10.0, 0.0, TOUGH);
    battle.play(60, STILL);
    assert_near(battle.enemies()[0].position.x, 8.25, "pace");

    let mut battle = after_start("scale power by 2");
    battle.post(1.0, 0.0, TOUGH);
    assert_eq!(battle.hits(1, DASH_RIGHT)[0].damage, 180.0);

    let mut battle = armed("teapot").modded("on start do scale haste by 2");
    assert_near(weapons::interval(&mut battle, 600), 0.4, "haste");

    let mut battle = after_start("scale magnet by 4");
    battle.drop_crystal(Vec2::X * 12.0, 1);
    battle.play(60, STILL);
    assert_eq!(battle.xp(), 1);
}

#[test]
fn rules_read_and_change_the_heros_numbers() {
    let battle = after_start("take 30 from health, add 500 to energy, set streak to 24");
    let hero = battle.hero();
    assert_eq!((hero.hp, hero.energy, battle.streak()), (70.0, 100, 24));
    assert_eq!(after_start("add 30 to health").hero().hp, 100.0);
    assert!(after_start("take 999 from health").outcome().is_some());
    let moved = after_start("set hero.x to 5, take 99 from hero.y");
    assert_eq!(moved.hero().position, Vec2::new(5.0, -23.0));

    let near = "spawn bear at hero, add 3.9 to new.x, spawn bear at hero, add 4.1 to new.y";
    let crowded = after_start(&format!("{near}, set n to crowd"));
    assert_eq!(crowded.counted(), 1.0);

    for (number, expected) in [
        ("score + rank + wave", 27.0),
        ("time", 0.5),
        ("moving + dashing + frenzied", 3.0),
        ("hero.hp + bear.hp", 600.0),
        ("count(hazard)", 2.0),
        ("crowd + circled", 0.0),
        ("farthest hazard.y - nearest hazard.y", 40.0),
    ] {
        let mut battle = quiet("cat").modded(&format!("on tick do set n to {number}"));
        battle.slay(25);
        battle.play(28, STILL);
        battle.post(0.0, -15.0, TOUGH);
        battle.place("crown-bear", 0.0, 25.0, 500.0);
        battle.step(DASH_RIGHT);
        assert_near(battle.counted(), expected, number);
    }
}

#[test]
fn a_blast_where_an_enemy_fell_can_set_off_the_next() {
    let mut battle = quiet("cat").modded("on kill hazard do blast 10 within 3 of hazard");
    for x in [1.0, 3.9, 6.8, 9.9] {
        battle.post(x, 0.0, 10.0);
    }
    battle.step(DASH_RIGHT);
    assert_eq!((battle.defeated(), battle.damage_dealt().modded), (3, 20.0));
}

#[test]
fn a_spawned_warning_explodes_where_it_was_put() {
    let rules = "on start do spawn warning at hero, set new.x to 10
        on explode warning do blast 7 within 1 of warning";
    let mut battle = quiet("cat").modded(rules);
    battle.post(10.0, 0.0, TOUGH);
    assert_eq!(battle.hits(121, STILL)[0].damage, 7.0);
}

#[test]
fn an_enemy_that_a_rule_moved_is_found_where_it_now_is() {
    let battle = after_start(
        "blast 1 within 1 of hero, spawn bear at hero, set new.x to 20, blast 5 within 1 of bear",
    );
    assert_eq!(battle.damage_dealt().modded, 5.0);
}

#[test]
fn a_mods_own_damage_is_no_hit() {
    let mut battle = quiet("cat").modded("on hit hazard do damage hazard by amount / 2");
    battle.post(1.0, 0.0, TOUGH);
    battle.step(DASH_RIGHT);
    assert_eq!(battle.damage_dealt().modded, 45.0);
}

#[test]
fn block_prevents_a_hurt_and_the_loss_of_the_streak() {
    let mut battle = quiet("cat").modded("on hurt if n < 9 do add amount to n, block");
    battle.slay(3);
    battle.post(0.0, 0.0, TOUGH);
    battle.play(51, STILL);
    assert_eq!((battle.hero().hp, battle.streak()), (100.0, 3));
    battle.step(STILL);
    assert_eq!((battle.hero().hp, battle.streak()), (91.0, 0));
}

#[test]
fn what_is_removed_goes_with_no_reward() {
    let battle = after_start(
        "spawn bear at hero, spawn crystal at hero, spawn crystal at hero, spawn warning at hero, \
         set n to count(crystal), remove bear, each crystal: remove crystal, remove warning",
    );
    assert_eq!((battle.counted(), battle.defeated()), (2.0, 0));
    assert!(battle.enemies().is_empty() && battle.crystals().is_empty());
    assert!(battle.warnings().is_empty());
}

#[test]
fn push_throws_an_enemy_back_and_a_stopped_one_stays_there() {
    let mut battle = quiet("cat").modded("on start do push hazard by 4, set hazard.speed to 0");
    battle.place("red-chomper", 5.0, 0.0, TOUGH);
    battle.play(90, STILL);
    assert_near(battle.enemies()[0].position.x, 9.0 - 2.35 / 60.0, "pushed");
}

#[test]
fn the_heros_verbs_do_what_they_say() {
    assert_eq!(after_start("unleash frenzy").frenzy(), 1.0);
    let mut battle = after_start("shield for 2");
    battle.post(0.0, 0.0, TOUGH);
    let hurt = battle.times(130, STILL, |event| matches!(event, Event::Hurt { .. }));
    assert_eq!(hurt, [121]);

    let mut battle = after_start("spawn crystal at hero, set new.x to 20, attract crystals");
    battle.play(60, STILL);
    assert_eq!(battle.xp(), 1);

    let mut battle = quiet("cat").modded("on dash do refresh dash, unleash nova");
    battle.post(0.0, 9.0, TOUGH);
    battle.step(DASH_RIGHT);
    assert!(battle.hero().dash_ready());
    assert_eq!(battle.damage_dealt().nova, 200.0);

    for (arm, pieces) in [("blades", 2), ("shooter", 3)] {
        let mut battle = after_start(&format!("reload {arm}"));
        assert_eq!(weapons::volley(&mut battle), pieces);
    }
}

#[test]
fn rules_that_run_away_stay_within_every_cap() {
    let rules = "on tick do each hazard: spawn bear at hazard, spawn rabbit at hero, unleash nova
        on tick do each hazard: spawn warning at hazard, each hazard: spawn crystal at hazard
        on tick do reload blades, reload shooter, shield for 999, each hazard: push hazard by 1000000
        on nova do unleash nova, unleash frenzy, scale hero.speed by 1000
        on kill hazard do spawn bear at hazard, scale new.x by 1000, blast 1 within 1000 of hazard";
    let mut battle = quiet("cat").modded(rules);
    battle.spawner.wait = 0.0;
    for _ in 0..300 {
        assert!(battle.step(DASH_RIGHT).len() < 25_000);
        assert!(battle.enemies().len() <= 180 && battle.warnings().len() <= 32);
        assert!(battle.crystals().len() <= 400 && battle.pieces().count() <= 128 + 7);
        assert!(
            battle
                .enemies()
                .iter()
                .all(|enemy| enemy.position.length() < 100.0)
        );
    }
}
