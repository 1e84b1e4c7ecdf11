//! Search, filters, links between names, and the web of relations.

use serde_json::json;
use world::catalogue::{Catalogue, Query, Sort};
use world::model::Collection::{self, *};
use world::{Audience, Edit, Language, World};

use crate::worlds::*;

fn catalogue(world: &World) -> Catalogue {
    Catalogue::new(world.view(Audience::GameMaster), lore(), None)
}

fn query(list: Collection, words: &str, filters: &[(&str, &str)]) -> Query {
    Query {
        lists: vec![list],
        words: words.into(),
        filters: filters
            .iter()
            .map(|&(key, value)| (key.into(), value.into()))
            .collect(),
        take: 1000,
        ..Query::default()
    }
}

fn titles(catalogue: &Catalogue, query: &Query) -> Vec<String> {
    catalogue
        .search(lore(), query)
        .rows
        .into_iter()
        .map(|row| row.title)
        .collect()
}

/// Two cities, three characters, one debt and one note.
fn village() -> World {
    let npc = |id, name, city, notes| json!({ "id": id, "nome": name, "cidade_id": city, "reino_id": "r", "papel": "ferreira", "mestre": { "anotacoes": notes } });
    read(&json!({
        "reinos": [{ "id": "r", "nome": "Iporã", "cidade_ids": ["a", "b"] }],
        "cidades": [
            { "id": "a", "nome": "São Brandão", "reino_id": "r", "npc_ids": ["1", "2"] },
            { "id": "b", "nome": "Porto Açu", "reino_id": "r", "npc_ids": ["3"] }],
        "npcs": [
            npc("1", "Ana", "a", "Viu Ana Lúcia em PORTO ACU. Banana, Anabela. [[a ceia]] [[ninguém]]"),
            npc("2", "Ana Lúcia", "a", ""),
            npc("3", "Zé", "b", "")],
        "relacoes": [{ "id": "x", "npc_a_id": "1", "npc_b_id": "3", "tipo": "dívida", "intensidade": 4 }],
        "notas_campanha": [{ "id": "n", "titulo": "A ceia", "texto": "Zé pagou a [[Ana]]. Ana riu.", "turno": 0 }]
    }))
}

#[test]
fn search_ignores_case_and_accents_and_knows_where_a_record_belongs() {
    let catalogue = catalogue(&village());
    assert_eq!(
        titles(&catalogue, &query(Npcs, "LUCIA", &[])),
        ["Ana Lúcia", "Ana"]
    );
    assert_eq!(
        titles(&catalogue, &query(Npcs, "ferreira sao brandao", &[])),
        ["Ana", "Ana Lúcia"]
    );
    assert_eq!(
        titles(&catalogue, &query(Relations, "ze debt", &[])),
        ["Ana · Zé"]
    );
    assert_eq!(
        titles(
            &catalogue,
            &query(Npcs, "", &[("cidades", "b"), ("papel", "")])
        ),
        ["Zé"]
    );
    assert_eq!(
        titles(&catalogue, &query(Relations, "", &[("intensidade", "3")])),
        [""; 0]
    );
    assert_eq!(
        titles(&catalogue, &query(Npcs, "", &[("marca", "mark_noted")])),
        ["Ana"]
    );
    let by_name = Query {
        sort: Sort::Name,
        ..query(Cities, "", &[])
    };
    assert_eq!(titles(&catalogue, &by_name), ["Porto Açu", "São Brandão"]);
}

#[test]
fn every_choice_of_every_filter_finds_something() {
    let catalogue = catalogue(&after(usual(2), 30));
    for list in [
        Kingdoms, Cities, Npcs, Monsters, Quests, Relations, Events, Places, Factions, Rumours,
        Routes,
    ] {
        let facets = catalogue.facets(lore(), list, None);
        assert!(facets.len() >= 2, "{list:?}");
        for facet in facets {
            for choice in facet.choices {
                assert!(!choice.label.contains('_'), "{choice:?} has no label");
                assert!(
                    catalogue
                        .search(lore(), &query(list, "", &[(&facet.key, &choice.value)]))
                        .total
                        > 0
                );
            }
        }
    }
}

#[test]
fn whole_names_become_links_and_lead_back() {
    let catalogue = catalogue(&village());
    let sheet = |list, id| catalogue.sheet(lore(), list, id).unwrap();
    let names = sheet(Npcs, "1").names;
    let names: Vec<_> = names
        .iter()
        .map(|(name, anchor)| (name.as_str(), anchor.as_str()))
        .collect();
    assert_eq!(
        names,
        [
            ("Ana", "npcs/1"),
            ("Ana Lúcia", "npcs/2"),
            ("PORTO ACU", "cidades/b"),
            ("a ceia", "notas_campanha/n")
        ]
    );
    let backlinks = |list, id| {
        sheet(list, id)
            .backlinks
            .into_iter()
            .map(|link| link.text)
            .collect::<Vec<_>>()
    };
    assert_eq!(backlinks(Npcs, "1"), ["A ceia"]);
    assert_eq!(backlinks(Npcs, "2"), ["Ana"]);
    assert_eq!(backlinks(Cities, "b"), ["Ana"]);
    assert_eq!(backlinks(Notes, "n"), ["Ana"]);
}

#[test]
fn a_new_name_follows_into_notes_unless_it_is_part_of_another_name() {
    let mut editor = editor(village());
    editor
        .apply(lore(), update(Npcs, "1", json!({ "nome": "Bia" })))
        .unwrap();
    editor
        .apply(lore(), update(Notes, "n", json!({ "titulo": "O jantar" })))
        .unwrap();
    editor
        .apply(lore(), update(Npcs, "3", json!({ "nome": "Chico" })))
        .unwrap();
    assert_eq!(
        editor.world().notes[0].text,
        "Chico pagou a [[Bia]]. Ana riu."
    );
    assert!(
        editor.world().npcs[0]
            .marks
            .notes
            .ends_with("[[O jantar]] [[ninguém]]")
    );
}

#[test]
fn a_catalogue_made_from_an_earlier_one_finds_what_a_new_one_does() {
    let mut editor = editor(usual(5));
    let mut kept = catalogue(editor.world());
    let id = |row: usize| editor.world().npcs[row].id.to_string();
    let edits = [
        Edit::Delete {
            list: Npcs,
            id: id(2),
        },
        update(Npcs, id(9), json!({ "nome": "Quixaba" })),
        Edit::Reroll {
            list: Npcs,
            id: id(20),
        },
        Edit::Advance { turns: 9 },
    ];
    for edit in edits {
        editor.apply(lore(), edit).unwrap();
        kept = Catalogue::new(
            editor.world().view(Audience::GameMaster),
            lore(),
            Some(&kept),
        );
        let new = catalogue(editor.world());
        for words in ["quixaba", "an", "de o", "ativo"] {
            let query = Query {
                lists: Collection::ALL.into(),
                ..query(Npcs, words, &[])
            };
            assert_eq!(titles(&kept, &query), titles(&new, &query));
        }
    }
    assert_eq!(titles(&kept, &query(Npcs, "quixaba", &[]))[0], "Quixaba");
}

#[test]
fn players_can_neither_read_nor_search_notes_and_secrets() {
    let mut editor = editor(usual(5));
    let npc = editor.world().npcs[0].clone();
    editor
        .apply(
            lore(),
            update(
                Npcs,
                &npc.id,
                json!({ "mestre": { "anotacoes": "quixaba", "revelado": true } }),
            ),
        )
        .unwrap();
    let master = catalogue(editor.world());
    let players = Catalogue::new(
        editor.world().view(Audience::Players),
        lore(),
        Some(&master),
    );
    for words in ["quixaba", &npc.secret] {
        assert_eq!(titles(&master, &query(Npcs, words, &[])), [&*npc.name]);
        assert_eq!(titles(&players, &query(Npcs, words, &[])), [""; 0]);
        let sheet = players.sheet(lore(), Npcs, npc.id.as_ref()).unwrap();
        assert!(!serde_json::to_string(&sheet).unwrap().contains(words));
    }
}

#[test]
fn labels_follow_the_reader_s_language_and_prose_stays_as_written() {
    let view = village()
        .view(Audience::GameMaster)
        .labelled_in(Language::English);
    let rows = Catalogue::new(view, lore(), None)
        .search(lore(), &query(Relations, "", &[]))
        .rows;
    assert_eq!(rows[0].tags, ["debt", "4/5"]);
}

#[test]
fn the_web_around_a_character_reaches_two_steps() {
    let mut editor = editor(village());
    let tie = json!({ "npc_a_id": "3", "npc_b_id": "2", "tipo": "amizade", "intensidade": 1 });
    editor.apply(lore(), add(Relations, tie)).unwrap();
    let catalogue = catalogue(editor.world());
    assert_eq!(
        catalogue
            .relations_around(&"1".to_owned().into())
            .people
            .len(),
        3
    );
    let debts = catalogue.relation_graph(lore(), &query(Relations, "", &[("tipo", "dívida")]));
    assert_eq!((debts.people.len(), debts.ties.len()), (2, 1));
}

#[test]
fn every_telling_word_of_a_hidden_name_is_blotted_and_no_other() {
    let mut editor = editor(village());
    let hidden = json!({ "nome": "Lord Varis Brandão Blackwood", "cidade_id": "a", "mestre": { "oculto": true } });
    let text = "Lord Blackwood fled São Brandão. varis lied to the lord.";
    editor.apply(lore(), add(Npcs, hidden)).unwrap();
    editor
        .apply(lore(), update(Notes, "n", json!({ "texto": text })))
        .unwrap();
    let players = Catalogue::new(editor.world().view(Audience::Players), lore(), None);
    let seen = players.sheet(lore(), Notes, "n").unwrap().entry.text;
    assert_eq!(seen, "Lord […] fled São Brandão. […] lied to the lord.");
}
