//! A pack is one adventure, with nothing left to invent. `cargo xtask long` asks for more seeds.

use std::collections::BTreeSet;

use evening::{EveningOrder, LineKind::Aloud, Pack, SectionKind::*, TickGroup, Topic};
use serde_json::json;
use world::model::*;
use world::{Edit, Editor, Put, World};

use crate::{at_level, forged, lore, prepare, topics, update};

const SMALLEST_TYPE: f32 = 8.0;

fn all_topics(pack: &Pack) -> impl Iterator<Item = &Topic> {
    pack.sections.iter().flat_map(|it| &it.topics)
}

fn text(pack: &Pack) -> String {
    all_topics(pack).map(|it| format!("{it}\n")).collect()
}

/// Whether a hook is played by the script for any quest of its kind.
pub fn is_stock(text: &str) -> bool {
    let scripts = include_str!("../../../../../content/evening/scripts/stock.txt");
    let finales = scripts.lines().filter_map(|it| it.strip_prefix("see: "));
    let mut ends = finales.flat_map(|it| it.split(" || "));
    ends.any(|it| text.contains(it.split(['{', '}']).max_by_key(|it| it.len()).unwrap()))
}

fn drawings<'p>(topics: impl IntoIterator<Item = &'p Topic>) -> String {
    let lines = topics.into_iter().flat_map(|it| &it.lines);
    lines
        .filter(|it| it.is_drawing())
        .map(|it| &*it.text)
        .collect()
}

/// What a game master would find missing or impossible.
fn faults(world: &World, pack: &Pack) -> Vec<String> {
    let (text, maps, mut faults) = (text(pack), drawings(all_topics(pack)), Vec::new());
    let mut ensure = |holds: bool, fault: &str| faults.extend((!holds).then(|| fault.to_owned()));
    let quests = pack.evening.quests.iter();
    let quests: Vec<&Quest> = quests.map(|id| world.quests.get(id).unwrap()).collect();
    ensure(!text.contains(['{', '}', '|']), "a slot is not filled");
    let people = quests
        .iter()
        .flat_map(|it| it.giver.iter().chain(&it.opponent));
    ensure(
        BTreeSet::from_iter(people.clone()).len() == people.count(),
        "someone has a part in two hooks",
    );
    let site = topics(pack, Site);
    let is_drawn = |maps: &str, label: &str| {
        let mut texts = maps.split("</text>").filter_map(|it| it.rsplit('>').next());
        texts.any(|it| it.split(' ').any(|it| it == label))
    };
    for hook in &topics(pack, Hooks)[1..] {
        let labels = hook
            .lines
            .iter()
            .filter_map(|it| it.label.split_once(" · "));
        let labels: Vec<&str> = labels.map(|it| it.0).collect();
        ensure(labels.len() >= 2, "a side hook has no scenes");
        ensure(
            labels.iter().all(|it| is_drawn(&maps, it)),
            "a scene is on no map",
        );
        ensure(
            !drawings([hook]).is_empty() && !hook.fights.is_empty(),
            "a side hook has no showdown",
        );
    }
    let finale = site
        .iter()
        .find(|it| it.lines.iter().any(|it| it.is_drawing()) && !it.fights.is_empty());
    ensure(finale.is_some(), "no finale has a map and a foe");
    if let Some(den) = finale.filter(|it| it.room.is_some()) {
        let plan = world.plan(pack.site.list, &pack.site.id).unwrap();
        let way = match plans::way_to_den(plan) {
            way if way.last() == den.room.as_ref() => way,
            _ => plans::way_to_earth(plan, world.language()),
        };
        ensure(
            way.len() >= 3 && way.last() == den.room.as_ref(),
            "the finale is by the door",
        );
        let boxes = |it: &Topic| it.lines.iter().filter(|it| it.kind == Aloud).count();
        ensure(boxes(den) > 1, "the finale has no words of its own");
        for letter in ["X", "Y", "Z", "W", "V"] {
            let is_used = site
                .iter()
                .any(|it| it.to_string().contains(&format!("({letter})")));
            ensure(
                is_used == is_drawn(&drawings([den]), letter),
                "a letter is not on the den's map",
            );
        }
        let has_scene = |it: &&Topic| it.room != den.room && boxes(it) > 1;
        let scenes = Vec::from_iter(site.iter().filter(has_scene).flat_map(|it| it.room));
        ensure(
            scenes.iter().any(|it| way.contains(it)),
            "nothing happens on the way in",
        );
        ensure(
            is_stock(&text) || scenes.len() >= 2,
            "the rooms have nothing to do with the quest",
        );
    }
    let days = topics(pack, Journey).len().saturating_sub(2) as u32;
    if days > 0 {
        let route = drawings(topics(pack, Journey));
        let is_last =
            is_drawn(&route, &days.to_string()) && !is_drawn(&route, &(days + 1).to_string());
        ensure(is_last, "a day is left out");
        let free = quests.iter().filter(|it| it.scheme.is_none());
        let mut deadlines = free.flat_map(|it| it.deadline);
        ensure(
            deadlines.all(|it| it * 7 > world.day() + days),
            "a deadline is before they arrive",
        );
    }
    let has_clue = pack.ticks.iter().any(|it| it.group == TickGroup::Clues);
    ensure(
        has_clue || topics(pack, Clues).is_empty(),
        "a scheme has no clue tonight",
    );
    faults
}

fn for_quest(editor: &mut Editor, quest: &Quest, level: u32) -> Pack {
    let order = EveningOrder {
        city: Some(quest.city.clone()),
        quest: Some(quest.id.clone()),
        ..at_level(level)
    };
    prepare(editor, &order)
}

#[test]
fn every_quest_of_the_lore_is_played_by_its_own_script_and_leaves_nothing_to_invent() {
    let seeds = std::env::var("ODDFORGE_PACK_SEEDS").map_or(2, |it| it.parse().unwrap());
    let (mut found, mut played) = (Vec::new(), BTreeSet::new());
    for seed in 0..seeds {
        let mut editor = forged(seed);
        let turns = seed as u32 / 2 % 10 * 5 + 3;
        editor.apply(lore(), Edit::Advance { turns }).unwrap();
        for quest in editor
            .world()
            .quests
            .clone()
            .iter()
            .filter(|it| it.is_open())
        {
            let twist = lore().twist_of(quest, editor.world().language());
            if !played.insert((quest.template.clone(), twist, seed % 2)) {
                continue;
            }
            let pack = for_quest(&mut editor, quest, 1 + seed as u32 % 9);
            let mut faults = faults(editor.world(), &pack);
            faults.extend(is_stock(&text(&pack)).then(|| "a hook has a stock script".into()));
            let page = evening::print(editor.world(), lore(), false).unwrap();
            let sizes = page
                .split("--size:")
                .skip(1)
                .map(|it| it.split("pt").next().unwrap());
            let smallest = sizes.map(|it| it.parse().unwrap()).fold(99.0, f32::min);
            faults.extend((smallest < SMALLEST_TYPE).then(|| format!("the type is {smallest} pt")));
            found.extend(
                faults
                    .iter()
                    .map(|it| format!("seed {seed}, {}: {it}", quest.template)),
            );
            assert!(editor.undo());
        }
    }
    println!("{} packs", played.len());
    assert!(found.is_empty(), "{}", found.join("\n"));
}

#[test]
fn a_game_masters_own_quest_gives_a_sound_pack() {
    let mut editor = forged(2);
    let lair = editor
        .world()
        .places
        .iter()
        .find(|it| it.is_lair())
        .unwrap()
        .clone();
    let (city, lair) = (lair.city, Some(lair.id));
    let kinds = [
        ("covil", lair),
        ("roubo", None),
        ("escolta", None),
        ("negociação", None),
        ("intriga", None),
    ];
    for (kind, place) in kinds {
        let fields = json!({
            "titulo": "Socks", "objetivo": "Find the socks.", "cidade_origem_id": city, "tipo": kind,
            "lugar_id": place, "pistas": "One is wet. One is green.", "obstaculo": "It is raining.",
        });
        let (list, id) = (Collection::Quests, String::new());
        let records = vec![Put {
            list,
            id,
            fields: fields.as_object().unwrap().clone(),
        }];
        editor
            .apply(
                lore(),
                Edit::Put {
                    records,
                    party: None,
                },
            )
            .unwrap();
        let quest = editor.world().quests.iter().next_back().unwrap().clone();
        let pack = for_quest(&mut editor, &quest, 3);
        let text = text(&pack);
        assert_eq!(faults(editor.world(), &pack), [""; 0], "{kind}");
        let typed = ["One is wet.", "One is green.", "It is raining."];
        assert!(
            is_stock(&text) && typed.iter().all(|it| text.contains(it)),
            "{kind}"
        );
    }
}

#[test]
fn a_truth_that_is_rewritten_takes_its_script_with_it() {
    let mut editor = forged(2);
    let first = prepare(&mut editor, &at_level(3));
    let fields = json!({ "complicacao": "It was the butler.", "obstaculo": "The floor is jam." });
    update(&mut editor, Collection::Quests, &first.main, fields);
    let rewritten = text(&crate::pack(editor.world()));
    assert!(!is_stock(&text(&first)) && is_stock(&rewritten));
    assert!(rewritten.contains("It was the butler.") && rewritten.contains("The floor is jam."));
}

#[test]
fn clues_that_are_rewritten_are_told_in_the_scripts_scenes() {
    let mut editor = forged(2);
    let first = prepare(&mut editor, &at_level(3));
    let fields = json!({ "pistas": "A sock is wet. A hat is green." });
    update(&mut editor, Collection::Quests, &first.main, fields);
    let rewritten = text(&crate::pack(editor.world()));
    assert!(!is_stock(&rewritten));
    assert!(
        rewritten.contains("Clue: A sock is wet.") && rewritten.contains("Clue: A hat is green.")
    );
}

#[test]
fn a_lairs_own_visitors_give_way_to_the_scripts_unless_the_game_master_wrote_them() {
    let mut editor = forged(2);
    let site = prepare(&mut editor, &at_level(3)).site;
    let plan = editor.world().plan(site.list, &site.id).unwrap();
    let is_band = |it: &Part| it.kind == PartKind::Occupants;
    let mut rooms = (1..).zip(&plan.rooms);
    let found = rooms.find_map(|(number, it)| Some((number, it.parts.iter().position(is_band)?)));
    let (room, index) = found.unwrap();
    assert!(!text(&crate::pack(editor.world())).contains("Occupants:"));

    let (index, text_typed) = (Some(index as u32), "They are knitting.".into());
    let parts = vec![plans::PartText {
        index,
        text: text_typed,
    }];
    let change = plans::PlanChange::Write {
        room,
        name: None,
        aloud: None,
        parts,
    };
    let edit = plans::change(editor.world(), lore(), &site, &change).unwrap();
    editor.apply(lore(), edit).unwrap();
    assert!(text(&crate::pack(editor.world())).contains("They are knitting."));
}

#[test]
fn clues_that_are_changed_in_the_file_are_told_and_the_lores_are_left_to_the_script() {
    let mut editor = forged(2);
    let first = prepare(&mut editor, &at_level(3));
    let mut world = editor.world().clone();
    let row = world
        .row_of(Collection::Quests, first.main.as_ref())
        .unwrap();
    let own = world.quests[row].clues.split(". ").next().unwrap();
    assert!(!text(&first).contains(&format!("Clue: {own}")));
    world.quests[row].clues = "A sock is wet.".into();
    assert!(text(&crate::pack(&world)).contains("Clue: A sock is wet."));
}

#[test]
fn a_hook_whose_monster_no_longer_suits_its_script_gives_way_unless_it_is_asked_for() {
    let is_cast = |world: &World, id: &QuestId| {
        evening::is_well_cast(world, lore(), world.quests.get(id).unwrap())
    };
    // The first evening whose hook A needs a monster of flesh and blood.
    let spoilt = (0..20).find_map(|seed| {
        let (mut editor, mut trial) = (forged(seed), forged(seed));
        let main = prepare(&mut trial, &at_level(2)).main;
        let threat = &editor.world().quests.get(&main)?.threat;
        let monster = editor
            .world()
            .monsters
            .iter()
            .find(|it| it.name == *threat)?;
        let (id, was_cast) = (monster.id.clone(), is_cast(editor.world(), &main));
        let uncanny = json!({ "natureza": "sobrenatural" });
        update(&mut editor, Collection::Monsters, &id, uncanny);
        (was_cast && !is_cast(editor.world(), &main)).then_some((editor, main))
    });
    let (mut editor, miscast) = spoilt.expect("no hook needs a living monster");
    let main = prepare(&mut editor, &at_level(2)).main;
    assert!(main != miscast && is_cast(editor.world(), &main));
    let order = EveningOrder {
        quest: Some(miscast.clone()),
        ..at_level(2)
    };
    assert_eq!(prepare(&mut editor, &order).main, miscast);
}
