//! What vaults, journals and sheets link, hide and escape.

use std::collections::{HashMap, HashSet};

use exchange::export::*;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use serde_json::{Value, json};
use world::model::{Collection, Picture};
use world::{Audience, Language, View, World};

use crate::worlds::*;

const AWKWARD: [&str; 12] = [
    "../../escape",
    "CON",
    "nul.txt",
    "Twin",
    "twin",
    "TWÍN.",
    "",
    ".hidden",
    "a/b\\c:d|e#f^g[[h]]",
    "=HYPERLINK(\"x\")",
    "'+1",
    "<script>@Macro[x]{y}}",
];

/// It has repeated and awkward names, a hero, a portrait, and notes with links.
pub fn awkward(language: Language) -> World {
    changed(&played(3, language), |file| {
        for (row, name) in AWKWARD.into_iter().enumerate() {
            file["npcs"][row]["nome"] = name.into();
            file["lugares"][row]["nome"] = name.into();
        }
        for row in 0..3 {
            file["cidades"][row]["nome"] = "Ford".into();
        }
        file["npcs"][20]["nome"] = "é".repeat(400).into();
        file["metadata"]["nome"] = "../..".into();
        let notes = "- owes [[Ford]], [[nobody]] and [[ [[Twin]]\n\n<img src=x> [x](javascript:1) [[/r 1d6]]";
        file["npcs"][0]["mestre"] =
            json!({ "anotacoes": notes, "retrato": Picture::from_file(PICTURE).unwrap() });
        file["npcs"][30]["mestre"]["campos_ocultos"] = json!(["idade", "papel"]);
        file["notas_campanha"] =
            json!([{ "id": "n", "titulo": "Session", "texto": notes, "turno": 2 }]);
        file["herois"] = json!([{ "id": "h", "nome": "Ana", "nivel": 2, "itens": [{ "nome": "axe", "tipo": "arma", "dados": "1d8" }] }]);
    }).with_all_revealed()
}

/// Returns how many links there were.
pub fn assert_links_resolve(view: &View) -> usize {
    let (files, mut links) = (vault(view, lore()), 0);
    let paths: HashSet<String> = files.iter().map(|file| file.path.to_lowercase()).collect();
    assert_eq!(paths.len(), files.len());
    for part in files.iter().flat_map(|file| file.path.split('/')) {
        let stem = part.split('.').next().unwrap().to_lowercase();
        assert!(
            !["", "con", "nul"].contains(&stem.as_str()) && part.len() < 255,
            "{part}"
        );
        assert!(!part.ends_with(['.', ' ']) && !part.contains(|it| "#|^:%[]\\*?\"<>".contains(it)));
    }
    let exact: HashSet<&str> = files.iter().map(|file| file.path.as_str()).collect();
    for note in files
        .iter()
        .filter(|file| file.path.ends_with(".md"))
        .map(text)
    {
        for link in note.split("[[").skip(1) {
            let target = link.split_once("]]").unwrap().0.split('|').next().unwrap();
            assert!(
                exact.contains(target) || exact.contains(&*format!("{target}.md")),
                "{target}"
            );
            links += 1;
        }
        assert!(
            !note
                .split_once("\n---\n")
                .unwrap_or(("", &note))
                .1
                .replace("\\<", "")
                .contains('<')
        );
    }

    let journal: Value = serde_json::from_str(&journal(view, lore())).unwrap();
    let pages = journal["pages"].as_array().unwrap();
    let ids: HashMap<&str, &str> = pages
        .iter()
        .map(|page| {
            (
                page["_id"].as_str().unwrap(),
                page["text"]["content"].as_str().unwrap(),
            )
        })
        .collect();
    assert_eq!(ids.len(), pages.len());
    assert!(
        ids.keys()
            .all(|id| id.len() == 16 && id.bytes().all(|it| it.is_ascii_alphanumeric()))
    );
    for page in pages {
        let html = page["text"]["content"].as_str().unwrap();
        assert!(!page["name"].as_str().unwrap().trim().is_empty());
        assert!(
            ["<script", "<img src=x", "href=\"java", "[[", "Macro["]
                .iter()
                .all(|it| !html.contains(it)),
            "{html}"
        );
        for link in html.split("@UUID[.").skip(1) {
            let (target, _) = link.split_once("]{").unwrap();
            let (id, heading) = target.split_once('#').unwrap_or((target, ""));
            let has_heading = |html: &&str| html.contains(&format!("<h2 id=\"{heading}\">"));
            let found = ids
                .get(id)
                .filter(|html| heading.is_empty() || has_heading(html));
            assert!(found.is_some(), "{link}");
            links += 1;
        }
    }
    links
}

#[test]
fn every_link_resolves_and_no_name_escapes_with_names_repeated() {
    let world = awkward(Language::Portuguese);
    for audience in [Audience::GameMaster, Audience::Players] {
        assert!(assert_links_resolve(&world.view(audience)) > 1000);
    }
    // A character's link leads to their own Ford, and not to the first.
    let view = world.view(Audience::GameMaster);
    let (files, npc) = (
        vault(&view, lore()),
        world
            .npcs
            .iter()
            .rfind(|it| it.city == world.cities[1].id)
            .unwrap(),
    );
    let home = format!("[[Cidades/Ford ({})|Ford]]", world.kingdoms[0].name);
    let residents = files.iter().filter(|it| {
        it.path.starts_with("Personagens/") && text(it).contains(&format!("cidade: \"{home}"))
    });
    assert_eq!(
        residents.count(),
        world.cities.get(&npc.city).unwrap().npcs.len()
    );
    assert!(files.iter().any(|file| file.bytes == PICTURE));
    let html = gazetteer(&view, lore());
    assert!(
        html.contains("<li>owes Ford")
            && !html.contains("<img src=x")
            && !html.contains("javascript")
    );
}

fn cells(sheet: &[u8], language: Language) -> Vec<Vec<String>> {
    let separator = if language == Language::English {
        b','
    } else {
        b';'
    };
    let mut reader = csv::ReaderBuilder::new()
        .delimiter(separator)
        .from_reader(sheet);
    reader
        .records()
        .map(|row| row.unwrap().iter().map(Into::into).collect())
        .collect()
}

#[test]
fn an_exported_csv_runs_no_formula_and_imports_back_to_the_same_records() {
    for language in [Language::Portuguese, Language::English] {
        let world = awkward(language);
        let view = world.view(Audience::GameMaster);
        let (many, one) = (
            sheets(&view, lore()),
            [file("all.csv", one_sheet(&view, lore()))],
        );
        let all = cells(&one[0].bytes, language).concat();
        assert!(
            all.iter()
                .all(|cell| !cell.starts_with(['=', '+', '-', '@']))
        );
        assert!(all.contains(&"'=HYPERLINK(\"x\")".into()));
        let records: usize = Collection::ALL.iter().map(|&it| world.count(it)).sum();
        for files in [&many[..], &one] {
            let preview = previewed(&world, files);
            assert_eq!(
                format!(
                    "{:?}",
                    (&preview.problems, &preview.warnings, &preview.changes)
                ),
                "([], [], [])"
            );
            assert_eq!(
                preview.unchanged,
                records - world.routes.len() - world.schemes.len()
            );
        }

        // In another world the records get new ids, which only the last column and namesakes show.
        let named = changed(&world, |file| {
            ["npcs", "lugares"]
                .iter()
                .for_each(|list| file[list][6]["nome"] = "Named".into())
        });
        let before = sheets(&named.view(Audience::GameMaster), lore());
        let copy = imported(&blank(language), &before);
        for (before, after) in before
            .iter()
            .zip(sheets(&copy.view(Audience::GameMaster), lore()))
        {
            let [mut before, mut after] = [before, &after].map(|file| cells(&file.bytes, language));
            before
                .iter_mut()
                .chain(&mut after)
                .for_each(|row| drop(row.pop()));
            assert_eq!(before.len(), after.len());
            before
                .iter()
                .zip(&after)
                .for_each(|(before, after)| assert_eq!(before, after));
        }
    }
}

#[test]
fn a_sheet_edited_in_a_spreadsheet_renames_and_clears_only_what_was_changed() {
    let world = played(5, Language::English);
    let sheet = &sheets(&world.view(Audience::GameMaster), lore())[0];
    let npc = &world.npcs[4];
    let edited = text(sheet)
        .replacen(&format!("\"{}\"", npc.name), "Zed", 1)
        .replacen(&npc.secret, "", 1);
    let after = imported(&world, &[file(&sheet.path, edited)]);
    assert_eq!(
        (after.npcs[4].name.as_str(), after.npcs[4].secret.as_str()),
        ("Zed", "")
    );
    assert_eq!(
        (after.npcs.len(), &after.npcs[4].look, &after.npcs[40]),
        (48, &npc.look, &world.npcs[40])
    );
}

/// Each list, with a field of prose that every export has.
const PROSE: [(&str, &str); 10] = [
    ("reinos", "conflito"),
    ("cidades", "descricao"),
    ("npcs", "aparencia"),
    ("monstros", "descricao"),
    ("missoes", "objetivo"),
    ("relacoes", "descricao"),
    ("eventos", "descricao"),
    ("lugares", "descricao"),
    ("faccoes", "descricao"),
    ("rumores", "texto"),
];

/// Each format's whole text, names of files included.
pub fn formats(world: &World, audience: Audience) -> [String; 5] {
    let view = world.view(audience);
    let joined =
        |files: Vec<exchange::File>| files.iter().map(|it| it.path.clone() + &text(it)).collect();
    let one = String::from_utf8(one_sheet(&view, lore())).unwrap();
    [
        joined(vault(&view, lore())),
        journal(&view, lore()),
        joined(sheets(&view, lore())),
        one,
        gazetteer(&view, lore()),
    ]
}

proptest! {
    #![proptest_config(Config { cases: 4, rng_seed: RngSeed::Fixed(5), failure_persistence: None, max_shrink_iters: 10, ..Config::default() })]

    #[test]
    fn no_export_for_players_holds_a_secret(seed: u64, picks in prop::collection::vec((0..PROSE.len(), 0..500_usize, 0..3), 10)) {
        let mut words = 0;
        let mut secret = || { words += 1; format!("Sigilo{words}x") };
        let world = changed(&played(seed, Language::Portuguese).with_all_revealed(), |file| {
            for (list, field) in [("npcs", "/segredo"), ("faccoes", "/segredo"), ("monstros", "/fraqueza"), ("rumores", "/verdade"), ("missoes", "/complicacao"), ("missoes", "/escolhas/0/resultado"), ("missoes", "/se_ignorada/resultado")] {
                for record in file[list].as_array_mut().unwrap() {
                    *record.pointer_mut(field).unwrap() = secret().into();
                }
            }
            let mut names = Vec::new();
            for (list, row, how) in picks {
                let (list, field) = PROSE[list];
                let row = row % file[list].as_array().unwrap().len();
                let record = &mut file[list][row];
                record["mestre"]["anotacoes"] = secret().into();
                if how == 1 {
                    record[field] = secret().into();
                    record["mestre"]["campos_ocultos"] = json!([field]);
                } else if how == 2 {
                    record[field] = secret().into();
                    record["mestre"]["oculto"] = true.into();
                    record["mestre"]["retrato"] = format!("data:image/png;base64,{}", secret()).into();
                    if list != "monstros" && record["nome"].is_string() {
                        names.push(secret());
                        record["nome"] = names[names.len() - 1].clone().into();
                    }
                }
            }
            names.retain(|name| file.to_string().contains(name));
            file["notas_campanha"] = json!([{ "id": "Sigilo-id", "titulo": "Aberta", "texto": format!("[[{}]]", names.join("]], [[")), "mestre": { "revelado": true } }]);
            file["herois"] = json!([{ "id": "h", "nome": secret(), "mestre": { "oculto": true } }]);
        });
        for (master, players) in formats(&world, Audience::GameMaster).iter().zip(formats(&world, Audience::Players)) {
            prop_assert!(master.matches("Sigilo").count() > 80 && players.contains("Aberta"));
            prop_assert_eq!(players.find("Sigilo").map(|at| &players[at..players.ceil_char_boundary(at + 60)]), None);
            prop_assert!(!players.contains(&seed.to_string()));
        }
        let shared = crate::foundry::as_an_observer_sees(&world);
        prop_assert!(shared.contains("Aberta") && !shared.contains("Sigilo"));
    }
}

#[test]
fn an_export_for_players_is_the_same_whatever_the_secrets_are() {
    let world = |secret: &str, number: u32| {
        changed(&played(4, Language::English).with_all_revealed(), |file| {
            file["metadata"]["seed"] = number.into();
            let npc = &mut file["npcs"][7];
            (npc["segredo"], npc["aparencia"], npc["idade"]) =
                (secret.into(), secret.into(), number.into());
            npc["mestre"]["anotacoes"] = secret.into();
            npc["mestre"]["campos_ocultos"] = json!(["aparencia", "idade"]);
            file["importacoes"] = json!({ secret: secret });
        })
    };
    let [one, other] = [world("ghoul", 30), world("angel", 31)];
    assert!(formats(&one, Audience::Players) == formats(&other, Audience::Players));
    assert!(formats(&one, Audience::GameMaster) != formats(&other, Audience::GameMaster));
}

#[test]
fn a_secret_that_was_revealed_is_in_every_export_for_players() {
    let world = changed(&played(4, Language::English), |file| {
        file["npcs"][7]["segredo"] = "hoards spoons".into();
        file["npcs"][7]["mestre"] = json!({ "revelado": true, "campos_revelados": ["segredo"] });
    });
    for export in formats(&world, Audience::Players) {
        assert_eq!(export.matches("hoards spoons").count(), 1);
    }
}
