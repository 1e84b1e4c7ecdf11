//! What a pack holds, and what the world takes in afterwards.

use evening::{EveningOrder, LineKind, SectionKind::*, TickGroup};
use serde_json::json;
use world::markup::Escaped;
use world::model::*;
use world::{Audience, Edit, Editor, Reveal, World, journey};

use crate::{at_level, forged, lore, pack, prepare, topics, update};

fn played(editor: &mut Editor, keys: &[&str], is_over: bool) {
    let keys: Vec<String> = keys.iter().map(|&it| it.into()).collect();
    let edit = evening::played(&editor.next_world(), lore(), &keys, is_over).unwrap();
    editor.apply(lore(), edit).unwrap();
}

#[test]
fn every_pack_has_all_its_parts_and_no_blank() {
    for seed in 0..12 {
        let mut editor = forged(seed);
        let turns = seed as u32 % 3 * 9;
        editor.apply(lore(), Edit::Advance { turns }).unwrap();
        let order = EveningOrder {
            city: Some(editor.world().cities[seed as usize].id.clone()),
            heroes: Some(3 + seed as u32 % 3),
            ..at_level(1 + seed as u32)
        };
        let (pack, world) = (prepare(&mut editor, &order), editor.world());
        for kind in [
            Glance, Recap, Opening, Handout, Site, Endings, Treasure, Numbers, Rulings, Neglect,
        ] {
            assert!(!topics(&pack, kind).is_empty(), "seed {seed}: {kind:?}");
        }
        assert_eq!(topics(&pack, Hooks).len(), 3, "seed {seed}");
        let scene = &topics(&pack, Opening)[0];
        assert!(scene.lines.len() >= 6, "seed {seed}: {scene}");
        let distances = journey::distances(world);
        for quest in pack
            .evening
            .quests
            .iter()
            .map(|id| world.quests.get(id).unwrap())
        {
            let place = quest
                .place
                .as_ref()
                .map_or(quest.city.as_ref(), |it| it.as_ref());
            let far = distances.iter().find(|it| it.record.id == place);
            assert!(far.is_none_or(|it| it.days <= 5), "seed {seed}: {far:?}");
            // A scheme's quest may have nobody to ask for it but the town crier.
            let Some(giver) = quest.giver.as_ref().and_then(|id| world.npcs.get(id)) else {
                assert!(
                    ["crier", "pregoeiro"]
                        .iter()
                        .any(|it| scene.to_string().contains(it))
                );
                continue;
            };
            let giver = &giver.name;
            assert!(scene.to_string().contains(giver), "seed {seed}: {giver}");
            let person = topics(&pack, People).iter().find(|it| it.title == *giver);
            assert!(
                person.is_some_and(|it| it.lines.len() >= 2),
                "seed {seed}: {giver}"
            );
        }
        for topic in pack.sections.iter().flat_map(|it| &it.topics) {
            let text = topic.to_string();
            assert!(!text.contains(['{', '}', '_']), "seed {seed}: {text}");
        }
    }
}

#[test]
fn a_party_of_any_level_gets_a_main_fight_that_is_worth_having() {
    for level in [1, 4, 9, 20] {
        let pack = prepare(&mut forged(4), &at_level(level));
        let glance = topics(&pack, Glance)[0].to_string();
        let is_fitted = ["(a medium fight)", "(a hard fight)"]
            .iter()
            .any(|it| glance.contains(it));
        assert!(is_fitted, "level {level}: {glance}");
    }
}

#[test]
fn preparing_keeps_the_plan_and_asking_again_changes_nothing() {
    let mut editor = forged(2);
    let before = editor.world().clone();
    let site = prepare(&mut editor, &at_level(3)).site;
    let prepared = editor.world().clone();
    assert_eq!(prepared.plan(site.list, &site.id).unwrap().level, 3);
    prepare(&mut editor, &at_level(3));
    assert!(*editor.world() == prepared);
    assert!(editor.undo() && editor.undo() && *editor.world() == before);
    // The quests that were undone keep their ids to themselves.
    assert_eq!(topics(&prepare(&mut editor, &at_level(3)), Hooks).len(), 3);
}

#[test]
fn another_hook_is_prepared_in_one_press_and_a_town_hook_has_a_showdown() {
    let mut editor = forged(6);
    let quests = prepare(&mut editor, &at_level(2)).evening.quests;
    let world = editor.world();
    let in_town = |id: &&QuestId| world.quests.get(id).unwrap().kind != QuestKind::Lair;
    let order = EveningOrder {
        quest: quests.iter().find(in_town).cloned(),
        ..EveningOrder::default()
    };
    let pack = prepare(&mut editor, &order);
    assert_eq!(
        (Some(&pack.main), pack.evening.level),
        (order.quest.as_ref(), 2)
    );
    // The lair's hook gives way to one that the pack can hold whole.
    let kept = quests.iter().map(|it| pack.evening.quests.contains(it));
    assert_eq!(kept.collect::<Vec<_>>(), [false, true, true]);
    assert_eq!(pack.site.list, Collection::Cities);
    assert!(
        topics(&pack, Site)
            .iter()
            .any(|it| it.tag == "the showdown" && !it.fights.is_empty())
    );
}

#[test]
fn own_rules_print_no_fifth_edition() {
    let mut editor = forged(2);
    let has_fifth = |editor: &Editor| {
        let page = evening::print(editor.world(), lore(), false).unwrap();
        ["DC\u{A0}1", "CR ", "AC 1"]
            .map(|it| page.contains(&format!(" {it}")) || page.contains(&format!(">{it}")))
    };
    prepare(&mut editor, &at_level(3));
    assert_eq!(has_fifth(&editor), [true; 3]);
    let order = EveningOrder {
        own_rules: Some(true),
        ..at_level(3)
    };
    prepare(&mut editor, &order);
    assert_eq!(has_fifth(&editor), [false; 3]);
}

#[test]
fn all_that_is_ticked_off_is_one_edit() {
    let mut editor = forged(2);
    let pack = prepare(&mut editor, &at_level(3));
    let before = editor.world().clone();
    let first = |group| {
        pack.ticks
            .iter()
            .find(|it| it.group == group && !it.is_done)
            .unwrap()
    };
    let loot = pack
        .ticks
        .iter()
        .find(|it| it.key.starts_with("loot"))
        .unwrap();
    let (person, clue) = (first(TickGroup::People), first(TickGroup::Clues));
    let keys = [
        "A1",
        "b-taken",
        "journey",
        "room1",
        "beaten",
        &loot.key,
        &person.key,
        &clue.key,
    ];
    played(&mut editor, &keys, true);

    let world = editor.world();
    let states = pack
        .evening
        .quests
        .iter()
        .map(|id| &world.quests.get(id).unwrap().state);
    assert_eq!(
        states.take(2).collect::<Vec<_>>(),
        [&QuestState::Done, &QuestState::Taken]
    );
    assert!(world.day() > before.day());
    assert_eq!(
        world.party_position().unwrap().lair.unwrap().as_ref(),
        pack.site.id
    );
    assert!(
        world.party.coins > 0
            && loot
                .label
                .contains(&format!("({} coins)", world.party.coins))
    );
    let view = world.view(Audience::Players);
    assert!(view.world().npcs.iter().any(|it| it.name == person.label));
    assert_eq!(
        view.world()
            .plan(pack.site.list, &pack.site.id)
            .unwrap()
            .rooms
            .len(),
        2
    );
    let found = |world: &World| {
        let clues = world
            .schemes
            .iter()
            .flat_map(|it| &it.steps)
            .flat_map(|it| &it.clues);
        clues.filter(|it| it.found).count()
    };
    assert!(found(world) > found(&before));
    assert!(evening::pack(world, lore()).unwrap().is_none());
    assert!(editor.undo() && *editor.world() == before);
}

#[test]
fn winning_the_main_hook_takes_the_journey_there() {
    let mut editor = forged(2);
    let site = prepare(&mut editor, &at_level(3)).site;
    played(&mut editor, &["A1"], true);
    let lair = editor.world().party_position().unwrap().lair;
    assert_eq!(lair.unwrap().as_ref(), site.id);
}

#[test]
fn a_lair_that_was_left_half_done_goes_on_from_its_door() {
    let mut editor = forged(2);
    let first = prepare(&mut editor, &at_level(3));
    played(&mut editor, &["journey", "room1"], true);
    let day = editor.world().day();
    let next = prepare(&mut editor, &EveningOrder::default());
    assert_eq!((&next.main, editor.world().day()), (&first.main, day));
    assert!(topics(&next, Journey).is_empty());
    assert!(next.ticks.iter().any(|it| it.key == "room1" && it.is_done));
}

#[test]
fn what_cannot_be_done_is_refused_by_name() {
    let mut editor = forged(2);
    let refusal = |editor: &Editor, keys: [&str; 2]| {
        let refused = evening::played(editor.world(), lore(), &keys.map(String::from), true);
        refused.unwrap_err().said(Language::English).to_owned()
    };
    assert!(refusal(&editor, ["A1", "A1"]).contains("no evening is prepared"));
    let refused = evening::prepare(editor.world(), lore(), &at_level(21)).unwrap_err();
    assert!(refused.said(Language::English).contains("no level 21"));
    prepare(&mut editor, &at_level(1));
    assert!(refusal(&editor, ["A1", "A-failed"]).contains("A1 and A-failed"));
    assert!(refusal(&editor, ["A1", "room99"]).contains("room99"));
}

#[test]
fn a_pack_follows_edits_and_typed_text_stays_text() {
    let mut editor = forged(2);
    let first = prepare(&mut editor, &at_level(3));
    let title = "<script>{x}</script> & co";
    update(
        &mut editor,
        Collection::Quests,
        &first.main,
        json!({ "titulo": title }),
    );
    let page = evening::print(editor.world(), lore(), false).unwrap();
    assert!(page.contains(&format!("<h1>{}</h1>", Escaped(title))) && !page.contains("<script"));
    let (list, id) = (Collection::Quests, first.main.to_string());
    editor.apply(lore(), Edit::Delete { list, id }).unwrap();
    assert_eq!(pack(editor.world()).main, first.evening.quests[1]);
}

#[test]
fn nothing_for_players_holds_a_line_that_is_not_read_aloud() {
    for seed in 20..24 {
        let mut editor = forged(seed);
        let pack = prepare(&mut editor, &at_level(3));
        let for_players = |world: &World| {
            let order = evening::StageOrder {
                site: Some(pack.site.clone()),
                room: Some(2),
            };
            let stage = serde_json::to_string(&evening::stage(world, lore(), &order)).unwrap();
            let view = world.view(Audience::Players);
            let records = pack
                .sections
                .iter()
                .flat_map(|it| &it.topics)
                .flat_map(|it| &it.record);
            let cards: Vec<_> = records.map(|it| evening::card(&view, lore(), it)).collect();
            let page = evening::print_for_players(world, lore(), None, false).unwrap();
            format!("{stage} {page} {}", serde_json::to_string(&cards).unwrap())
        };
        let (rooms, handout) = (&topics(&pack, Site)[1..], &topics(&pack, Handout)[0]);
        // What a script adds to a room's words is the game master's to read out.
        let words = |room: usize| rooms[room].lines[0].text.lines().next().unwrap();
        let unprepared = for_players(editor.world());
        assert!(!unprepared.contains(&pack.title) && !unprepared.contains(words(1)));

        let what = Reveal::Records(
            topics(&pack, Hooks)
                .iter()
                .flat_map(|it| it.record.clone())
                .collect(),
        );
        editor.apply(lore(), Edit::Reveal { what }).unwrap();
        played(&mut editor, &["room2", "met1", "met2"], false);
        let (seen, world) = (for_players(editor.world()), editor.world());
        assert!(seen.contains(&handout.lines[0].text) && seen.contains(words(1)));
        assert!(!seen.contains(words(0)), "seed {seed}");
        let keyed = rooms
            .iter()
            .chain(topics(&pack, Clues))
            .flat_map(|it| &it.lines);
        let keyed = keyed
            .filter(|it| it.kind != LineKind::Aloud && !it.is_drawing())
            .map(|it| &it.text);
        let quests = world
            .quests
            .iter()
            .flat_map(|it| [&it.complication, &it.clues, &it.obstacle]);
        let people = world.npcs.iter().flat_map(|it| [&it.secret, &it.want]);
        for secret in keyed.chain(quests).chain(people).filter(|it| it.len() > 20) {
            assert!(!seen.contains(secret), "seed {seed}: {secret}");
        }
    }
}
