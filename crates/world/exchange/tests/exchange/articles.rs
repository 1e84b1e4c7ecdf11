//! Articles, people with no home and prose for players, through every export and back.

use exchange::export::{one_sheet, sheets, vault};
use serde_json::json;
use world::model::Collection::*;
use world::{Audience, Language, World};

use crate::exports::{assert_links_resolve, formats};
use crate::worlds::*;

fn furnished(language: Language) -> World {
    let start = imported(
        &blank(language),
        &[file("npcs.csv", "Name,City,Age\nOdo,Ford,3\n")],
    );
    changed(&start, |file| {
        let odo = format!("npcs/{}", start.npcs[0].id);
        file["verbetes"] = json!([
            { "id": "a", "nome": "The Fens", "tipo": "região" },
            { "id": "b", "nome": "The Oars", "tipo": "facção" },
            { "id": "c", "nome": "Iron Crown", "tipo": "heirloom", "descricao": "SEEN1", "segredo": "KEPT1",
              "dentro_de": "verbetes/a", "ligacoes": [odo, "errantes/w"],
              "campos": [{ "nome": "Weight", "valor": "SEEN2", "publico": true }, { "nome": "Curse", "valor": "KEPT2" }],
              "mestre": { "para_jogadores": "SEEN3\n\n| Who | `a<b` |\n|---|---|\n| [[Odo]] | 2 |", "anotacoes": "KEPT3" } },
        ]);
        file["errantes"] = json!([{ "id": "w", "nome": "Pia", "linhagem": "SEEN4", "pronomes": "SEEN5", "segredo": "KEPT4", "membro_de": ["verbetes/b"] }]);
        file["npcs"][0]["linhagem"] = "SEEN6".into();
        file["npcs"][0]["mestre"]["para_jogadores"] = "SEEN7".into();
    })
    .with_all_revealed()
}

#[test]
fn every_export_has_them_and_keeps_their_secrets() {
    let world = furnished(Language::English);
    let found = |text: &str, word: &str| {
        (1..=7)
            .filter(|it| text.contains(&format!("{word}{it}")))
            .count()
    };
    for (audience, kept) in [(Audience::GameMaster, 4), (Audience::Players, 0)] {
        for text in formats(&world, audience) {
            assert_eq!(
                [found(&text, "SEEN"), found(&text, "KEPT")],
                [7, kept],
                "{text}"
            );
        }
    }
    let note = &formats(&world, Audience::GameMaster)[0];
    assert!(
        note.contains("| [[Characters/Odo\\|Odo]] | 2 |") && note.contains("`a<b`"),
        "{note}"
    );
    let plain = updated(
        &world,
        Articles,
        &"c",
        json!({ "mestre": { "para_jogadores": "" } }),
    );
    assert!(assert_links_resolve(&plain.view(Audience::GameMaster)) > 4);
}

#[test]
fn they_come_back_to_their_own_world_and_to_another() {
    for language in [Language::English, Language::Portuguese] {
        let world = furnished(language);
        let view = world.view(Audience::GameMaster);
        for files in [
            vault(&view, lore()),
            sheets(&view, lore()),
            vec![file("all.csv", one_sheet(&view, lore()))],
        ] {
            assert_eq!(assert_changes_nothing(&world, &files), [""; 0]);
            let other = world::blank(&world::Recipe::new(7, language), lore()).unwrap();
            let copy = imported(&other, &files);
            let crown = |world: &World| {
                let it = world
                    .articles
                    .iter()
                    .find(|it| it.name == "Iron Crown")
                    .unwrap()
                    .clone();
                (
                    it.kind,
                    it.description,
                    it.secret,
                    it.own_fields,
                    it.marks.players_text,
                    it.marks.notes,
                    it.related.len(),
                    it.parent.is_some(),
                )
            };
            assert_eq!(crown(&copy), crown(&world));
            let pia = &copy.wanderers[0];
            assert_eq!(
                (&*pia.ancestry, &*pia.pronouns, pia.factions.len()),
                ("SEEN4", "SEEN5", 1)
            );
        }
    }
}
