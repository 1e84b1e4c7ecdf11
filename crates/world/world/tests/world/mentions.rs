//! Typed text follows a rename where that is safe, and is marked where it may now be wrong.

use serde_json::json;
use world::catalogue::Catalogue;
use world::model::Collection::*;
use world::{Audience, World};

use crate::worlds::*;

fn doubts(world: &World) -> Vec<String> {
    let doubted = Catalogue::new(world.view(Audience::GameMaster), lore(), None).doubted(lore());
    let line = |it: &world::model::Doubt| format!("{} {} {}", it.field, it.cause.token(), it.words);
    doubted
        .iter()
        .flat_map(|it| it.doubts.iter().map(line))
        .collect()
}

#[test]
fn a_rename_reaches_a_typed_name_however_it_is_spelt() {
    let world = edited(
        &english(2026),
        [
            person("z", "Zéphyra O'Dunn"),
            person("t", "田中太郎"),
            note("ZEPHYRA O’DUNN met [[zéphyra o'dunn|herself]] and 田中太郎の妹."),
            rename(Npcs, "z", "Mara Bell"),
            rename(Npcs, "t", "山田花子"),
        ],
    );
    assert_eq!(
        world.notes[0].text,
        "Mara Bell met [[Mara Bell|herself]] and 山田花子の妹."
    );
    assert_eq!(doubts(&world), [""; 0]);
}

#[test]
fn links_find_the_same_mentions() {
    let world = edited(
        &english(2026),
        [
            person("z", "Zéphyra O'Dunn"),
            person("t", "田中太郎"),
            person("w", "Will"),
        ],
    );
    let catalogue = Catalogue::new(world.view(Audience::GameMaster), lore(), None);
    let names = catalogue.names(lore(), "zephyra o’dunn will see 田中太郎の妹");
    assert_eq!(
        json!(names),
        json!({ "zephyra o’dunn": "npcs/z", "田中太郎": "npcs/t" })
    );
}

#[test]
fn what_may_only_look_like_the_old_name_is_left_and_shown() {
    let world = edited(
        &english(2026),
        [
            person("w", "Will"),
            note("Will you ask Will? Nobody will say."),
            rename(Npcs, "w", "Bartholomew"),
        ],
    );
    assert_eq!(
        world.notes[0].text,
        "Will you ask Bartholomew? Nobody will say."
    );
    assert_eq!(doubts(&world), ["texto nome Will"]);
}

#[test]
fn part_of_an_old_name_is_shown_until_its_text_is_edited() {
    let world = edited(
        &english(2026),
        [
            person("z", "Zéphyra Vexmoor"),
            update(
                Cities,
                "cidade-002",
                json!({ "mestre": { "anotacoes": "Zéphyra rules the Vexmoors." } }),
            ),
            rename(Npcs, "z", "Zéphyra Bell"),
        ],
    );
    assert_eq!(doubts(&world), ["anotacoes nome Vexmoors"]);
    let mended = update(
        Cities,
        "cidade-002",
        json!({ "mestre": { "anotacoes": "Zéphyra rules." } }),
    );
    assert_eq!(doubts(&edited(&world, [mended])), [""; 0]);
}

#[test]
fn taking_anothers_name_and_changing_back_leaves_typed_text_as_it_was() {
    let world = edited(
        &english(2026),
        [
            person("b", "Bobur"),
            person("i", "Isisa"),
            note("Then Bobur saw Isisa."),
            rename(Npcs, "b", "Isisa"),
            rename(Npcs, "b", "Bobur"),
        ],
    );
    assert_eq!(world.notes[0].text, "Then Bobur saw Isisa.");
}

#[test]
fn a_link_to_a_quest_follows_a_title_that_follows_a_name() {
    let world = after(english(2026), 60);
    let named = |it: &world::model::Quest| {
        world
            .cities
            .iter()
            .find(|city| it.title.contains(&city.name))
    };
    let quest = world.quests.iter().find(|it| named(it).is_some()).unwrap();
    let city = named(quest).unwrap();
    let renamed = edited(
        &world,
        [
            note(&format!("[[{}]]", quest.title)),
            rename(Cities, &city.id, "Quixaba"),
        ],
    );
    assert_eq!(
        renamed.notes[0].text,
        format!("[[{}]]", quest.title.replace(&city.name, "Quixaba"))
    );
}

#[test]
fn typed_text_is_shown_after_a_change_of_gender_trade_or_partner_or_a_deletion() {
    let world = edited(
        &english(2026),
        [
            person("z", "Zéphyra"),
            person("k", "Kaelo"),
            update(
                Npcs,
                "z",
                json!({ "genero": "feminino", "papel": "cooper" }),
            ),
            note("We met Zéphyra, and she is a cooper."),
            note("We paid Zéphyra."),
            add(
                Relations,
                json!({ "npc_a_id": "k", "npc_b_id": "npc-0001", "intensidade": 1, "descricao": "Kaelo is in debt." }),
            ),
        ],
    );
    let relation = &world.relations.iter().next_back().unwrap().id;
    for (edit, expected) in [
        (
            update(Npcs, "z", json!({ "genero": "masculino" })),
            vec!["texto gênero Zéphyra"],
        ),
        (
            update(Npcs, "z", json!({ "papel": "smith" })),
            vec!["texto papel Zéphyra"],
        ),
        (
            update(Relations, relation, json!({ "npc_a_id": "z" })),
            vec!["descricao ligação Kaelo"],
        ),
        (delete(Npcs, "z"), vec!["texto apagado Zéphyra"; 2]),
        (
            update(
                Npcs,
                "npc-0002",
                json!({ "genero": "masculino", "idade": 3 }),
            ),
            vec![],
        ),
    ] {
        assert_eq!(doubts(&edited(&world, [edit])), expected);
    }
}
