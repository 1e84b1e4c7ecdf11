//! Articles, people with no known home, and prose for players.

use serde_json::json;
use world::catalogue::{Catalogue, Query};
use world::model::Collection::{self, *};
use world::model::Reference;
use world::{Audience, Edit, RecordId, World};

use crate::worlds::*;

/// A region with a tower in it, a crown in the tower, and a wanderer of the tower's.
fn furnished() -> World {
    let mut file = json(&godless(3));
    file["verbetes"] = json!([
        { "id": "fens", "nome": "Quagmere", "tipo": "região" },
        { "id": "tower", "nome": "Zinc Tower", "tipo": "lugar", "dentro_de": "verbetes/fens" },
        { "id": "crown", "nome": "Iron Crown", "tipo": "heirloom", "descricao": "Lost by Ulla Vex.",
          "dentro_de": "verbetes/tower", "ligacoes": ["errantes/ulla"], "segredo": "KEPT",
          "campos": [{ "nome": "Maker", "valor": "Ulla Vex", "publico": true }, { "nome": "Curse", "valor": "KEPT gout" }],
          "mestre": { "para_jogadores": "Ask [[Ulla Vex]] at dusk.", "anotacoes": "KEPT" } },
    ]);
    file["errantes"] = json!([{ "id": "ulla", "nome": "Ulla Vex", "linhagem": "gnome", "segredo": "KEPT", "membro_de": ["verbetes/tower"] }]);
    read(&file)
}

fn found(world: &World, audience: Audience, list: Collection, words: &str) -> Vec<String> {
    let query = Query {
        lists: vec![list],
        words: words.into(),
        without_city: true,
        take: 9,
        ..Query::default()
    };
    let rows = Catalogue::new(world.view(audience), lore(), None)
        .search(lore(), &query)
        .rows;
    rows.into_iter().map(|it| it.title).collect()
}

#[test]
fn they_are_found_by_their_fields_and_prose_and_in_the_list_that_a_city_would_put_them_in() {
    let world = edited(&furnished(), [REVEAL_ALL]);
    for words in ["gout", "dusk", "heirloom"] {
        assert_eq!(
            found(&world, Audience::GameMaster, Articles, words),
            ["Iron Crown"]
        );
    }
    assert_eq!(found(&world, Audience::Players, Articles, "gout"), [""; 0]);
    assert_eq!(
        found(&world, Audience::Players, Npcs, "gnome"),
        ["Ulla Vex"]
    );
    assert_eq!(
        found(&world, Audience::Players, Places, "zinc"),
        ["Zinc Tower"]
    );
}

#[test]
fn players_get_only_what_is_known_public_and_names_nobody_hidden() {
    assert!(seen(&furnished()).articles.is_empty() && seen(&furnished()).wanderers.is_empty());
    let world = edited(
        &furnished(),
        [hide(Wanderers, "ulla"), hide(Articles, "tower"), REVEAL_ALL],
    );
    let text = seen_text(&world);
    assert!(text.contains("at dusk") && text.contains("Maker"));
    for kept in ["KEPT", "Curse", "Ulla", "ulla\"", "Zinc", "verbetes/tower"] {
        assert!(!text.contains(kept), "{kept}");
    }
}

#[test]
fn a_rename_reaches_them_a_deletion_unlinks_them_and_both_are_undone() {
    let (world, mut editor) = (furnished(), editor(furnished()));
    editor
        .apply(lore(), rename(Wanderers, "ulla", "Oona Birk"))
        .unwrap();
    let crown = &editor.world().articles[2];
    assert_eq!(crown.marks.players_text, "Ask [[Oona Birk]] at dusk.");
    assert_eq!(
        [&crown.description, &crown.own_fields[0].value],
        ["Lost by Oona Birk.", "Oona Birk"]
    );
    editor.apply(lore(), delete(Articles, "tower")).unwrap();
    let after = editor.world();
    assert!(after.articles[1].parent.is_none() && after.wanderers[0].factions.is_empty());
    assert!(editor.undo() && editor.undo() && *editor.world() == world);
    assert!(World::from_json(&world.to_json().unwrap()).unwrap() == world);
}

#[test]
fn a_record_that_is_given_a_city_moves_to_its_list_and_links_follow() {
    let settle = |list, id: &str, to| Edit::MoveToList {
        record: RecordId {
            list,
            id: id.into(),
        },
        to,
        fields: serde_json::from_value(json!({ "cidade_id": "cidade-002" })).unwrap(),
    };
    let mut world = edited(
        &furnished(),
        [
            settle(Wanderers, "ulla", Npcs),
            settle(Articles, "tower", Places),
        ],
    );
    let (ulla, tower) = (
        world.npcs.iter().last().unwrap(),
        world.places.iter().last().unwrap(),
    );
    assert_eq!(
        (&*ulla.ancestry, &*ulla.secret, world.wanderers.len()),
        ("gnome", "KEPT", 0)
    );
    assert!(
        world.cities[1].npcs.contains(&ulla.id) && tower.parent == Some("verbetes/fens".into())
    );
    assert_eq!(ulla.factions, [Reference::new(Places, tower.id.as_ref())]);
    assert_eq!(
        world.articles[1].related,
        [Reference::new(Npcs, ulla.id.as_ref())]
    );
    assert!(!seen_text(&world).contains("Ulla"));
    world = after(world, 5);
    world.check().unwrap();
}

#[test]
fn nothing_can_be_inside_itself() {
    let inside = update(Articles, "fens", json!({ "dentro_de": "verbetes/crown" }));
    assert!(editor(furnished()).apply(lore(), inside).is_err());
}
