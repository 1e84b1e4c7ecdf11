//! No id is given out twice, and a new record lands where it was asked for.

use serde_json::json;
use world::model::Collection::*;
use world::{Edit, Editor};

use crate::worlds::*;

fn newcomer(editor: &mut Editor) -> String {
    let edit = add(Npcs, json!({ "nome": "Ana", "cidade_id": "cidade-001" }));
    editor.apply(lore(), edit).unwrap().id.unwrap()
}

#[test]
fn the_id_of_a_deleted_record_is_not_given_out_again_even_after_saving() {
    let world = edited(
        &usual(1),
        [delete(Npcs, "npc-0048"), delete(Npcs, "npc-0047")],
    );
    for world in [read(&json(&world)), world] {
        assert_eq!(world.unused_ids(Npcs).next().unwrap(), "npc-0049");
        assert_eq!(newcomer(&mut editor(world)), "npc-0049");
    }
}

#[test]
fn the_id_of_an_undone_record_is_not_given_out_again() {
    let mut editor = editor(usual(1));
    assert_eq!(newcomer(&mut editor), "npc-0049");
    editor.undo();
    assert!(*editor.world() == usual(1));
    assert_eq!(newcomer(&mut editor), "npc-0050");
}

#[test]
fn a_route_that_a_deletion_took_leaves_its_id_unused() {
    let world = usual(1);
    let without = edited(&world, [delete(Cities, "cidade-012")]);
    let city = add(Cities, json!({ "nome": "Nova", "reino_id": "reino-04" }));
    let later = edited(&read(&json(&without)), [city]);
    for route in later.routes.iter() {
        assert!(
            world
                .routes
                .get(&route.id)
                .is_none_or(|old| (&old.a, &old.b) == (&route.a, &route.b))
        );
    }
}

#[test]
fn what_is_invented_in_a_kingdom_lands_there() {
    let mut editor = editor(usual(2026));
    for list in [Npcs, Places, Factions, Rumours, Quests, Events, Cities].repeat(3) {
        let within = Some("reinos/reino-03".into());
        let id = editor
            .apply(lore(), Edit::Invent { list, within })
            .unwrap()
            .id
            .unwrap();
        let world = editor.world();
        let record = &json(world)[list.key()][world.row_of(list, &id).unwrap()];
        let home = record["cidade_id"]
            .as_str()
            .or(record["cidade_origem_id"].as_str());
        let city = world
            .cities
            .get(&home.unwrap_or(&id).to_owned().into())
            .unwrap();
        assert_eq!(city.kingdom.as_ref(), "reino-03");
    }
}
