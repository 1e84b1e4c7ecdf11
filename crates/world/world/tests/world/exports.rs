//! What the map and the gazetteer show, hide and escape.

use proptest::prelude::*;
use serde_json::{Value, json};
use world::entries::EntryWriter;
use world::{Audience, World};

use crate::worlds::*;

/// It holds the SVG map too, and all that can be revealed.
fn gazetteer(world: &World, audience: Audience) -> String {
    EntryWriter::new(&world.with_all_revealed().view(audience), lore())
        .gazetteer(&|note| world::markup::Escaped(note).to_string())
}

/// Each list, with a field of prose that the gazetteer prints.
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

proptest! {
    #![proptest_config(cases(10))]

    #[test]
    fn players_are_told_no_secret(seed: u64, picks in prop::collection::vec((0..PROSE.len(), 0..500_usize, any::<bool>()), 8)) {
        let mut file = json(&after(usual(seed), 30));
        let mut secrets = Vec::new();
        for (number, (list, row, whole)) in picks.into_iter().enumerate() {
            let (list, field) = PROSE[list];
            let records = file[list].as_array_mut().unwrap();
            let row = row % records.len();
            let record = &mut records[row];
            record[field] = format!("{} sigilo{number}", record[field].as_str().unwrap()).into();
            secrets.push(format!("sigilo{number}"));
            if whole {
                record["mestre"]["oculto"] = true.into();
                secrets.extend(record["nome"].as_str().map(|name| format!("{name}<")));
                secrets.extend(record["nome"].as_str().map(|name| format!("{name} ")));
            } else {
                record["mestre"]["campos_ocultos"] = json!([field]);
            }
        }
        let world = read(&file);
        let (master, players) = (gazetteer(&world, Audience::GameMaster), gazetteer(&world, Audience::Players));
        prop_assert!(secrets.iter().filter(|secret| secret.starts_with("sigilo")).all(|secret| master.contains(secret)));
        secrets.extend(world.npcs.iter().map(|npc| npc.secret.clone()));
        secrets.extend(world.quests.iter().flat_map(|quest| [quest.complication.clone(), quest.choices[0].result.clone()]));
        secrets.extend(world.rumours.iter().map(|rumour| rumour.truth.clone()));
        secrets.extend(world.monsters.iter().map(|monster| monster.weakness.clone()));
        secrets.extend(world.factions.iter().map(|faction| faction.secret.clone()));
        secrets.push(format!("seed {seed}"));
        for secret in secrets {
            prop_assert!(!players.contains(&secret), "{secret}");
        }
    }
}

#[test]
fn a_hidden_name_is_in_no_note_link_or_map_and_any_field_can_be_hidden() {
    let mut file: Value = serde_json::from_str(OLD_WORLD).unwrap();
    file["npcs"][0]["mestre"] = json!({ "oculto": true });
    file["cidades"][1]["mestre"] = json!({ "oculto": true });
    file["cidades"][0]["mestre"] = json!({ "campos_ocultos": ["populacao"] });
    let players = gazetteer(&after(read(&file), 0), Audience::Players);
    for secret in [
        "Zélia",
        "Fornos",
        "fornos",
        "Ariel",
        "fornada",
        "Jarros",
        "18.300",
        "habitantes",
    ] {
        assert!(!players.contains(secret), "{secret}");
    }
    assert!(players.contains("[…] escondeu alguma coisa") && players.contains("Bento Remo"));

    let mut file = json(&after(usual(1), 10));
    file["herois"] = json!([{ "id": "h", "nome": "Ana", "nivel": 2 }]);
    for list in world::model::Collection::ALL {
        // The file leaves out some lists while they are empty.
        let records = file.get_mut(list.key()).and_then(|it| it.as_array_mut());
        for (row, record) in records.into_iter().flatten().enumerate() {
            let keys: Vec<_> = record
                .as_object()
                .unwrap()
                .keys()
                .filter(|key| !["id", "mestre"].contains(&key.as_str()))
                .cloned()
                .collect();
            record["mestre"]["campos_ocultos"] = json!([keys[row % keys.len()]]);
        }
    }
    let world = read(&file);
    assert_eq!(world::validate(&world), []);
    assert!(!gazetteer(&world, Audience::Players).contains(&world.cities[0].name));
}

#[test]
fn every_link_leads_somewhere() {
    let world = after(usual(3), 40);
    for audience in [Audience::GameMaster, Audience::Players] {
        let html = gazetteer(&world, audience);
        let values = |attribute| {
            html.split(attribute)
                .skip(1)
                .map(|rest: &str| rest.split('"').next().unwrap())
        };
        let ids: std::collections::HashSet<_> = values(" id=\"").collect();
        assert_eq!(
            values(" href=\"#").find(|target| !ids.contains(target)),
            None
        );
        assert_eq!(ids.len(), values(" id=\"").count());
    }
}

#[test]
fn a_name_that_looks_like_markup_stays_text() {
    let mut file = json(&usual(1));
    let name = "<b>=1+1|../x\"&\u{1}";
    file["metadata"]["nome"] = name.into();
    file["mapa"]["regioes"][0]["nome"] = name.into();
    for (list, field) in PROSE {
        file[list][0][field] = name.into();
    }
    for list in ["reinos", "cidades", "npcs", "lugares", "faccoes"] {
        file[list][0]["nome"] = name.into();
    }
    let html = gazetteer(&read(&file), Audience::GameMaster);
    assert!(html.matches("&lt;b&gt;=1+1|../x&quot;&amp;").count() > 15);
    assert!(!html.contains("<b>=") && !html.contains("<B>") && !html.contains('\u{1}'));
}
