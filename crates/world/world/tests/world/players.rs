//! What the players' view holds, and what it withholds.

use serde_json::json;
use world::model::Collection::*;
use world::{Edit, World};

use crate::worlds::*;

fn seen_note(world: &World) -> String {
    seen(world).notes[0].text.clone()
}

#[test]
fn players_begin_with_the_land_its_cities_its_rulers_and_its_public_events() {
    for world in in_both_languages(2026) {
        let (seen, text) = (seen(&world), seen_text(&world));
        let known =
            [Kingdoms, Cities, Routes, Events].map(|list| seen.count(list) == world.count(list));
        assert_eq!(known, [true; 4]);
        let unknown = [Places, Monsters, Factions, Rumours, Quests, Relations];
        assert_eq!(unknown.map(|list| seen.count(list)), [0; 6]);
        let rulers = world.kingdoms.iter().map(|it| it.ruler.as_ref().unwrap());
        assert!(seen.npcs.iter().map(|it| &it.id).eq(rulers));
        assert!(
            seen.npcs
                .iter()
                .all(|it| it.want.is_empty() && !it.look.is_empty())
        );
        assert_eq!(seen.map, world.map);
        for list in [Npcs, Places, Monsters, Factions, Quests] {
            for row in (0..world.count(list)).filter(|&row| !world.is_known(list, row)) {
                let record = world.record(list, row);
                assert!(!text.contains(record.label()), "{}", record.label());
                assert!(!text.contains(record.id()), "{}", record.id());
            }
        }
    }
}

#[test]
fn a_public_event_speaks_of_an_unknown_character_as_a_local() {
    for (world, local) in in_both_languages(2026)
        .into_iter()
        .zip(["a local", "morador"])
    {
        let world = after(world, 30);
        let names_one = |event: &&world::model::Event| {
            let npc = event.npc.as_ref().and_then(|id| world.npcs.get(id));
            event.quest.is_none()
                && npc.is_some_and(|it| {
                    event.description.contains(&it.name) && seen(&world).npcs.get(&it.id).is_none()
                })
        };
        let event = world.events.iter().find(names_one).unwrap();
        let told = seen(&world).events.get(&event.id).unwrap().clone();
        assert!(told.description.to_lowercase().contains(local) && told.npc.is_none());

        let world = edited(&world, [reveal(Npcs, event.npc.as_ref().unwrap())]);
        assert_eq!(seen(&world).events.get(&event.id).unwrap().npc, event.npc);
    }
}

#[test]
fn an_event_is_not_public_before_it_begins_or_if_it_ends_an_unknown_quest() {
    let plot = json!({ "titulo": "The coup", "turno_inicio": 41, "duracao_turnos": 1 });
    let world = edited(&after(english(2026), 40), [add(Events, plot)]);
    assert!(
        world
            .events
            .iter()
            .any(|it| it.title.starts_with("Nobody came"))
    );
    assert!(!seen_text(&world).contains("Nobody came") && !seen_text(&world).contains("The coup"));
    assert!(seen_text(&after(world, 1)).contains("The coup"));
}

#[test]
fn a_hidden_title_is_blotted_in_a_link_with_its_alias_and_in_plain_text() {
    let world = edited(
        &english(2026),
        [
            update(
                Quests,
                "missao-001",
                json!({ "titulo": "The betrothal ring", "mestre": { "oculto": true } }),
            ),
            note("[[The betrothal ring]], [[the Betrothal Ring|the ring]] and the betrothal ring."),
        ],
    );
    assert_eq!(seen_note(&world), "[…], […] and […].");
}

#[test]
fn a_hidden_name_is_blotted_however_it_is_typed() {
    let names = [
        ("z", "Zéphyra Vexmoor"),
        ("k", "Kael'thas O'Dunn"),
        ("t", "田中太郎"),
    ];
    let people = names
        .iter()
        .flat_map(|(id, name)| [person(id, name), hide(Npcs, id)]);
    let text = "ZÉPHYRA, [[Zephyra]], the Vexmoors, Kael’thas and 田中太郎の妹.";
    let world = edited(&english(2026), people.chain([note(text)]));
    assert_eq!(seen_note(&world), "[…], […], the […], […] and […]の妹.");
}

#[test]
fn a_typed_title_is_blotted_like_any_sentence_and_wherever_it_is_quoted() {
    let people = [
        person("z", "Zéphyra Vexmoor"),
        hide(Npcs, "z"),
        person("u", "Ulm Quarrender"),
    ];
    let world = edited(&english(2026), people);
    for (title, shown) in [
        ("Zéphyra is the spy", "[…] is the spy"),
        ("A word with Ulm Quarrender", "A word with […]"),
        ("Ulm Quarrender", "[…]"),
        ("[[Zéphyra Vexmoor|The spy]] again", "[…] again"),
    ] {
        let text = format!("See {title}.");
        let fields = json!({ "titulo": title, "texto": text });
        let note = &seen(&edited(&world, [add(Notes, fields)])).notes[0];
        assert_eq!(note.title, shown);
        assert_eq!(note.text, format!("See {shown}."));
    }
    let title = json!({ "titulo": "Zéphyra is the spy" });
    let edits = [
        update(Quests, "missao-001", title.clone()),
        reveal(Quests, "missao-001"),
        update(Events, &world.events[0].id, title),
    ];
    let text = seen_text(&edited(&world, edits));
    assert_eq!(text.matches("[…] is the spy").count(), 2);
    assert!(!text.contains("Zéphyra"));
}

#[test]
fn a_public_note_keeps_a_title_that_a_hidden_note_has_too() {
    let world = edited(&english(2026), [note("For me."), note("For all.")]);
    let world = edited(&world, [hide(Notes, &world.notes[0].id)]);
    assert_eq!(seen(&world).notes[0].title, "A session");
}

#[test]
fn an_unknown_name_that_is_an_everyday_word_blots_no_other_use_of_it() {
    let edits = [
        person("w", "Will"),
        note("We asked Will, but nobody will say why."),
    ];
    let world = edited(&english(2026), edits);
    assert_eq!(seen_note(&world), "We asked […], but nobody will say why.");
    assert_eq!(
        seen_note(&edited(&world, [reveal(Npcs, "w")])),
        world.notes[0].text
    );
}

#[test]
fn a_hidden_name_stays_secret_once_it_is_changed_or_deleted() {
    let world = edited(
        &english(2026),
        [
            person("z", "Zéphyra Vexmoor"),
            hide(Npcs, "z"),
            note("Beware Zéphyra Vexmoor and the Vexmoors."),
        ],
    );
    for edit in [rename(Npcs, "z", "Mara Quixaba"), delete(Npcs, "z")] {
        assert_eq!(
            seen_note(&edited(&world, [edit])),
            "Beware […] and the […]."
        );
    }
}

#[test]
fn an_earlier_hidden_title_or_name_stays_secret_after_a_deletion_too() {
    let title = |title| {
        update(
            Quests,
            "missao-001",
            json!({ "titulo": title, "mestre": { "oculto": true } }),
        )
    };
    let world = edited(
        &english(2026),
        [
            person("z", "Zéphyra Vexmoor"),
            title("The Quixaba affair"),
            note("The Quixaba affair, and the Vexmoors."),
            title("A matter of trust"),
            rename(Npcs, "z", "Mara Bell"),
        ],
    );
    assert_eq!(seen_note(&world), "[…], and the […].");
    let world = edited(&world, [delete(Quests, "missao-001"), delete(Npcs, "z")]);
    assert_eq!(seen_note(&world), "[…], and the […].");
}

#[test]
fn deleting_a_hidden_character_brings_none_of_their_story_to_light() {
    let world = edited(&after(english(2026), 30), [REVEAL_ALL]);
    let event = world.events.iter().find(|it| it.npc.is_some()).unwrap();
    let npc = world.npcs.get(event.npc.as_ref().unwrap()).unwrap();
    let world = edited(
        &world,
        [hide(Npcs, &npc.id), delete(Npcs, &npc.id), REVEAL_ALL],
    );
    assert!(seen(&world).events.get(&event.id).is_none());
    assert!(!seen_text(&world).contains(&npc.name));
}

#[test]
fn a_hidden_trade_is_in_no_sentence_about_its_ruler() {
    for world in in_both_languages(2026) {
        let world = edited(&after(world, 20), [REVEAL_ALL]);
        let titled = |npc: &world::model::Npc| format!("{} {}", npc.trade, npc.name);
        let text = seen_text(&world);
        let ruler = world
            .npcs
            .iter()
            .find(|it| text.contains(&titled(it)))
            .unwrap();
        let world = edited(
            &world,
            [note(&titled(ruler)), hide_field(Npcs, &ruler.id, "papel")],
        );
        assert!(!seen_text(&world).contains(&titled(ruler)));
        assert_eq!(seen_note(&world), format!("[…] {}", ruler.name));
    }
}

#[test]
fn a_hidden_population_is_in_no_event_trend_or_note() {
    let world = after(english(2026), 40);
    let shrinks = |world: &World, id: &str| {
        let effects = json(world)["eventos"]
            .as_array()
            .unwrap()
            .iter()
            .filter_map(|it| it["efeitos"].as_array().cloned())
            .flatten()
            .collect::<Vec<_>>();
        effects
            .iter()
            .any(|it| it["indicador"] == "populacao" && it["cidade_id"] == id)
    };
    let city = world
        .cities
        .iter()
        .find(|it| shrinks(&seen(&world), it.id.as_ref()))
        .unwrap();
    let world = edited(
        &world,
        [
            update(Cities, &city.id, json!({ "populacao": 18300 })),
            note(&format!("{} has 18,300 people.", city.name)),
            hide_field(Cities, &city.id, "populacao"),
        ],
    );
    assert!(!shrinks(&seen(&world), city.id.as_ref()));
    assert!(!seen_text(&world).contains("18300"));
    assert_eq!(seen_note(&world), format!("{} has […] people.", city.name));
}

#[test]
fn a_hidden_link_is_told_by_no_other_field_or_sentence() {
    let world = edited(&english(2026), [REVEAL_ALL]);
    let giver = |it: &world::model::Quest| world.npcs.get(it.giver.as_ref().unwrap()).unwrap();
    let quest = world
        .quests
        .iter()
        .find(|it| it.motive.contains(&giver(it).name))
        .unwrap();
    let npc = &world.npcs[1];
    let seen = seen(&edited(
        &world,
        [
            hide_field(Quests, &quest.id, "contratante_id"),
            hide_field(Npcs, &npc.id, "cidade_id"),
        ],
    ));
    assert!(
        !seen
            .quests
            .get(&quest.id)
            .unwrap()
            .motive
            .contains(&giver(quest).name)
    );
    assert!(seen.cities.iter().all(|it| !it.npcs.contains(&npc.id)));
    assert_eq!(seen.npcs.get(&npc.id).unwrap().kingdom.as_ref(), "");
}

#[test]
fn a_field_that_is_not_on_the_list_never_reaches_players() {
    let mut file = json(&after(english(2026), 5));
    file["plano"] = "sigilo".into();
    file["metadata"]["plano"] = "sigilo".into();
    file["mapa"]["plano"] = "sigilo".into();
    file["cidades"][0]["situacao"]["plano"] = "sigilo".into();
    for list in world::model::Collection::ALL {
        for record in file
            .get_mut(list.key())
            .and_then(|it| it.as_array_mut())
            .into_iter()
            .flatten()
        {
            record["plano"] = "sigilo".into();
            record["mestre"]["plano"] = "sigilo".into();
        }
    }
    let text = json(&seen(&read(&file).with_all_revealed())).to_string();
    assert!(
        ["sigilo", "\"modelo", "\"textos\"", "2026"]
            .iter()
            .all(|it| !text.replace(" 2026", "").replace("2026 ", "").contains(it))
    );
}

#[test]
fn players_remember_a_ruler_who_has_left_the_throne() {
    let world = english(2026);
    let first = world.kingdoms[0].ruler.clone().unwrap();
    let heir = update(
        Kingdoms,
        "reino-01",
        json!({ "governante_id": world.npcs[1].id }),
    );
    assert!(seen(&edited(&world, [heir])).npcs.get(&first).is_some());

    let later = edited(&world, [Edit::Advance { turns: 400 }]);
    let rulers =
        |world: &World| Vec::from_iter(world.kingdoms.iter().map(|it| it.ruler.clone().unwrap()));
    assert_ne!(rulers(&later), rulers(&world));
    assert!(
        rulers(&world)
            .iter()
            .all(|id| seen(&later).npcs.get(id).is_some())
    );
}
