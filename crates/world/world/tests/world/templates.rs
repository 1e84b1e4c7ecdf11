//! Generated prose follows the records that it is about, exactly.

use serde_json::{Value, json};
use world::World;
use world::model::Collection::{self, *};

use crate::worlds::*;

fn played(seed: u64) -> [World; 2] {
    in_both_languages(seed).map(|world| after(world, 30))
}

fn text(world: &World) -> String {
    prose(world).to_string()
}

/// The world as release 2 of the format had it.
fn without_templates(world: &World) -> World {
    let mut file = json(world);
    file["versao_formato"] = 2.into();
    for list in Collection::ALL {
        let records = file.get_mut(list.key()).and_then(Value::as_array_mut);
        for marks in records
            .into_iter()
            .flatten()
            .filter_map(|it| it.get_mut("mestre"))
        {
            marks.as_object_mut().unwrap().remove("textos");
        }
    }
    read(&file)
}

fn other_gender(npc: &world::model::Npc) -> Value {
    json!({ "genero": if npc.gender.token() == "feminino" { "masculino" } else { "feminino" } })
}

#[test]
fn any_rename_reaches_every_sentence_and_changing_it_back_restores_them() {
    for world in played(2026) {
        for list in [Kingdoms, Cities, Npcs, Monsters, Places, Factions] {
            for row in (0..world.count(list)).step_by(5) {
                let (id, name) = (
                    world.record(list, row).id(),
                    world.record(list, row).label(),
                );
                let twin = world.record(list, (row + 1) % world.count(list)).label();
                let renamed = edited(
                    &world,
                    [rename(list, id, "Will"), rename(list, id, "Bartholomew")],
                );
                assert!(!text(&renamed).contains(name), "{name}");
                assert_eq!(
                    text(&renamed).matches("Bartholomew").count(),
                    text(&world).matches(name).count()
                );
                let restored = edited(&renamed, [rename(list, id, twin), rename(list, id, name)]);
                assert_same(&prose(&restored), &prose(&world), name);
            }
        }
    }
}

#[test]
fn a_name_that_holds_the_old_one_is_written_once() {
    let world = after(english(2026), 30);
    let city = world.cities.iter().find(|it| it.name == "Olynos").unwrap();
    let edits = [
        note("Olynos, [[olynos]] and New Olynos"),
        rename(Cities, &city.id, "New Olynos"),
    ];
    let renamed = edited(&world, edits);
    assert_eq!(
        renamed.notes[0].text,
        "New Olynos, [[New Olynos]] and New Olynos"
    );
    let description = &renamed.cities.get(&city.id).unwrap().description;
    assert_eq!(
        *description,
        city.description.replace("Olynos", "New Olynos")
    );
}

#[test]
fn a_new_article_changes_the_contractions_and_the_agreement() {
    let [_, world] = played(2026);
    let lair = world
        .places
        .iter()
        .find(|it| it.article == "a" && text(&world).contains(&format!("na {}", it.name)))
        .unwrap();
    for (fields, expected) in [
        (json!({ "nome": "Poço Zuzu" }), " no Poço Zuzu"),
        (json!({ "nome": "Clareira Zuzu" }), " na Clareira Zuzu"),
        (json!({ "nome": "Zuzu" }), " no lugar chamado Zuzu"),
        (json!({ "nome": "Zuzu", "artigo": "o" }), " no Zuzu"),
    ] {
        let renamed = edited(&world, [update(Places, &lair.id, fields)]);
        assert!(text(&renamed).contains(expected), "{expected}");
    }
}

#[test]
fn a_new_gender_changes_pronouns_kin_and_trade_in_both_languages() {
    let is_daughter = |it: &&world::model::Relation| it.description.contains("s daughter");
    let has_one = |it: &[World; 2]| it[0].relations.iter().any(|it| is_daughter(&it));
    let [english, portuguese] = (1..).map(in_both_languages).find(has_one).unwrap();
    let tie = english.relations.iter().find(is_daughter).unwrap();
    let daughter = english.npcs.get(&tie.b).unwrap();
    let to_son = || update(Npcs, &daughter.id, json!({ "genero": "masculino" }));
    for (world, was, is) in [
        (&english, "daughter", "son"),
        (&portuguese, "filha", "filho"),
    ] {
        let told = |world: &World| world.relations.get(&tie.id).unwrap().description.clone();
        let changed = told(&edited(world, [to_son()]));
        assert!(
            told(world).contains(was) && changed.contains(is) && !changed.contains(was),
            "{changed}"
        );
    }

    let [_, portuguese] = in_both_languages(2026);
    let proud = portuguese
        .npcs
        .iter()
        .find(|it| it.temper.ends_with("osa"))
        .unwrap();
    let changed = edited(&portuguese, [update(Npcs, &proud.id, other_gender(proud))]);
    let changed = changed.npcs.get(&proud.id).unwrap();
    assert!(changed.temper.ends_with("oso"));
    let host = portuguese
        .npcs
        .iter()
        .find(|it| it.trade == "estalajadeiro")
        .unwrap();
    let changed = edited(&portuguese, [update(Npcs, &host.id, other_gender(host))]);
    assert_eq!(changed.npcs.get(&host.id).unwrap().trade, "estalajadeira");
}

#[test]
fn changing_a_gender_back_restores_every_sentence() {
    for world in played(7) {
        for npc in world.npcs.iter().step_by(4) {
            let genders = [
                other_gender(npc),
                json!({ "genero": "outro" }),
                json!({ "genero": npc.gender }),
            ];
            let restored = edited(&world, genders.map(|it| update(Npcs, &npc.id, it)));
            assert_same(&prose(&restored), &prose(&world), &npc.name);
        }
    }
}

#[test]
fn a_gender_that_the_lore_cannot_word_keeps_the_words_and_raises_a_doubt() {
    let world = english(2026);
    let npc = world
        .npcs
        .iter()
        .find(|it| it.secret.contains("she "))
        .unwrap();
    let changed = edited(
        &world,
        [update(Npcs, &npc.id, json!({ "genero": "non-binary" }))],
    );
    let changed = changed.npcs.get(&npc.id).unwrap();
    assert_eq!(changed.secret, npc.secret);
    assert!(changed.marks.doubts.iter().any(|it| it.field == "segredo"));
}

#[test]
fn a_rulers_title_follows_their_trade() {
    let world = after(english(2026), 20);
    let told = text(&world);
    let is_titled = |it: &&world::model::Npc| told.contains(&format!("{} {}", it.trade, it.name));
    let rulers = world
        .kingdoms
        .iter()
        .filter_map(|it| world.npcs.get(it.ruler.as_ref()?));
    let ruler = rulers
        .filter(|it| it.trade != "Archmage")
        .find(is_titled)
        .unwrap();
    let title = ruler.trade.as_str();
    let count = |world: &World, title: &str| {
        text(world)
            .matches(&format!("{title} {}", ruler.name))
            .count()
    };
    let with_trade = |trade| edited(&world, [update(Npcs, &ruler.id, json!({ "papel": trade }))]);
    assert!(count(&world, title) > 0);
    assert_eq!(
        count(&with_trade("Archmage"), "Archmage"),
        count(&world, title)
    );
    assert_eq!(
        [title, "fisher"].map(|it| count(&with_trade("fisher"), it)),
        [0, 0]
    );
}

#[test]
fn a_relation_and_a_quest_follow_their_new_people() {
    for world in in_both_languages(2026) {
        let (tie, quest, new) = (&world.relations[0], &world.quests[0], &world.npcs[40]);
        let name = |id| &world.npcs.get(id).unwrap().name;
        let changed = edited(
            &world,
            [
                update(Relations, &tie.id, json!({ "npc_b_id": new.id })),
                update(Quests, &quest.id, json!({ "contratante_id": new.id })),
            ],
        );
        for (told, old) in [
            (&changed.relations[0].description, name(&tie.b)),
            (
                &changed.quests[0].motive,
                name(quest.giver.as_ref().unwrap()),
            ),
        ] {
            assert!(told.contains(&new.name) && !told.contains(old), "{told}");
        }
    }
}

#[test]
fn a_field_that_the_game_master_rewrote_is_never_written_over() {
    let world = english(2026);
    let by_form = edited(
        &world,
        [update(
            Cities,
            "cidade-001",
            json!({ "descricao": "Mine." }),
        )],
    );
    let mut file = json(&world);
    file["cidades"][0]["descricao"] = "Mine.".into();
    for world in [by_form, read(&file)] {
        let renamed = edited(&world, [rename(Cities, "cidade-001", "Quixaba")]);
        assert_eq!(
            (
                &*renamed.cities[0].description,
                &*seen(&renamed).cities[0].description
            ),
            ("Mine.", "Mine.")
        );
    }
}

#[test]
fn a_world_of_format_2_gets_templates_that_do_the_same() {
    for world in played(2026) {
        let old = editor(without_templates(&world)).world().clone();
        assert_eq!((old.format, prose(&old)), (3, prose(&world)));
        // Format 2 had none of today's varying texts, so only their names can be recovered. The
        // test below has the wordings that it did have.
        let regendered = |world: &World| {
            let npcs = world.npcs.iter();
            let world = edited(world, npcs.map(|it| update(Npcs, &it.id, other_gender(it))));
            let forged = world.npcs.iter().take(48);
            let trades = forged.map(|it| format!("{} {}", it.trade, it.temper));
            let ties = world.relations.iter().take(48);
            Vec::from_iter(trades.chain(ties.map(|it| it.description.clone())))
        };
        for (old, new) in regendered(&old).iter().zip(regendered(&world)) {
            assert_eq!(*old, new);
        }
        let edits = || {
            let cities = world.cities.iter();
            cities.map(|it| rename(Cities, &it.id, &format!("New {}", it.name)))
        };
        let [new, old] = [&world, &old].map(|it| prose(&edited(it, edits())));
        let records = |it: &Value| {
            it.as_array()
                .unwrap()
                .iter()
                .filter_map(|it| it.as_array().cloned())
                .flatten()
                .collect::<Vec<_>>()
        };
        for (new, old) in records(&new).iter().zip(records(&old)) {
            // Format 2 had no schemes, no factions' moves, no newcomers and no hearsay.
            let is_later = ["trama_id", "passos", "evento_id", "chegada_turno"]
                .iter()
                .any(|it| new.get(it).is_some())
                || new["modelo"].as_str().is_some_and(|it| it.contains('/'));
            assert!(is_later || *new == old, "{new}\n{old}");
        }
    }
}

#[test]
fn a_released_world_follows_genders_and_articles_in_wordings_that_the_lore_no_longer_has() {
    let opened = |file| editor(World::from_json(file).unwrap()).world().clone();
    let regendered = |world: &World| {
        let npcs = world.npcs.iter();
        edited(world, npcs.map(|it| update(Npcs, &it.id, other_gender(it))))
    };
    let portuguese = regendered(&opened(include_str!("../fixtures/world-2.json")));
    let english = regendered(&opened(include_str!("../fixtures/world-2-secrets.json")));
    let moved = edited(&portuguese, [rename(Places, "lugar-002", "Cripta Azul")]);
    for (text, expected) in [
        (&portuguese.npcs[2].secret, "está ficando cega e"),
        (&portuguese.npcs[6].secret, "foi salteadora de estrada"),
        (
            &portuguese.npcs[11].look,
            "corpulento, de pés pequenos e andar de dançarino",
        ),
        (&english.npcs[0].secret, "someone he saw die"),
        (&english.npcs[3].secret, "recognised her own face"),
        (&english.npcs[6].look, "so starched that she cannot"),
        (&moved.quests[0].objective, "Achar na Cripta Azul o selo"),
    ] {
        assert!(text.contains(expected), "{text}");
    }
}
