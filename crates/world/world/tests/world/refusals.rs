//! Values that no edit may bring about, and that a stored world may still hold.

use serde_json::{Value, json};
use world::model::CityKind;
use world::model::Collection::{self, *};
use world::{Edit, EditError, Editor, FaultKind, Put};

use crate::worlds::*;

fn slip(editor: &mut Editor, edit: Edit) -> Option<FaultKind> {
    match editor.apply(lore(), edit) {
        Err(EditError::Invalid(invalid)) => invalid.0[0].kind,
        other => panic!("{other:?}"),
    }
}

fn import(records: impl IntoIterator<Item = (Collection, &'static str, Value)>) -> Edit {
    let put = |(list, id, fields): (_, &str, _)| Put {
        list,
        id: id.into(),
        fields: serde_json::from_value(fields).unwrap(),
    };
    Edit::Put {
        records: records.into_iter().map(put).collect(),
        party: None,
    }
}

fn kingdoms(count: usize) -> Edit {
    import((0..count).map(|number| (Kingdoms, "", json!({ "nome": format!("Realm {number}") }))))
}

#[test]
fn a_kingdom_has_one_capital() {
    let mut open = editor(usual(2026));
    let (capital, town) = (json!({ "tipo": "capital" }), json!({ "tipo": "vila" }));
    let founded = json!({ "nome": "Nova", "reino_id": "reino-01", "tipo": "capital" });
    for edit in [
        update(Cities, "cidade-002", capital.clone()),
        add(Cities, founded),
        import([(Cities, "cidade-002", capital.clone())]),
    ] {
        assert_eq!(slip(&mut open, edit), Some(FaultKind::SecondCapital));
    }
    let swap = [
        (Cities, "cidade-002", capital),
        (Cities, "cidade-001", town),
    ];
    open.apply(lore(), import(swap)).unwrap();
    let seat = open.world().kingdoms[0].capital.clone();
    assert_eq!(seat, Some("cidade-002".to_owned().into()));

    let annexed = [(Cities, "cidade-002", json!({ "reino_id": "reino-02" }))];
    open.apply(lore(), import(annexed)).unwrap();
    let kinds = [0, 1].map(|row| open.world().cities[row].kind.clone());
    assert_eq!(kinds, [CityKind::Capital, CityKind::City]);
}

#[test]
fn damage_is_dice_and_a_record_has_something_to_be_found_by() {
    let mut open = editor(usual(2026));
    let lots = json!({ "estatisticas": { "dano": "lots" } });
    let edit = update(Monsters, "monstro-01", lots);
    assert_eq!(slip(&mut open, edit), Some(FaultKind::NotDice));
    let rumour = json!({ "texto": "   ", "cidade_id": "cidade-001" });
    for edit in [
        add(Rumours, rumour),
        update(Rumours, "rumor-001", json!({ "texto": null })),
        update(Npcs, "npc-0001", json!({ "nome": "\u{a0}\u{200b}" })),
        update(Quests, "missao-001", json!({ "titulo": "\n" })),
    ] {
        assert_eq!(slip(&mut open, edit), Some(FaultKind::Blank));
    }
}

#[test]
fn an_import_stops_at_the_limit_of_kingdoms() {
    let mut open = editor(usual(2026));
    let refusal = open.apply(lore(), kingdoms(501)).unwrap_err().to_string();
    assert!(refusal.starts_with("505 kingdoms is over the limit of 500"));
    open.apply(lore(), kingdoms(496)).unwrap();
}

#[test]
fn a_world_that_was_stored_with_such_values_opens_whole_and_can_be_edited() {
    let mut file = json(&usual(2026));
    file["cidades"][1]["tipo"] = "capital".into();
    file["monstros"][0]["estatisticas"]["dano"] = "lots".into();
    file["rumores"][0]["texto"] = "  ".into();
    let realm = |number| json!({ "id": format!("r{number}"), "nome": "Realm" });
    let realms = file["reinos"].as_array_mut().unwrap();
    realms.extend((0..501).map(realm));
    let mut open = editor(read(&file));
    assert!(*open.world() == read(&file));
    for edit in [
        update(Cities, "cidade-002", json!({ "populacao": 5 })),
        update(Monsters, "monstro-01", json!({ "nivel": 2 })),
        update(Rumours, "rumor-001", json!({ "verdade": "None" })),
        update(Kingdoms, "r7", json!({ "nome": "Seventh" })),
        Edit::Delete {
            list: Kingdoms,
            id: "r8".into(),
        },
        Edit::Advance { turns: 1 },
    ] {
        open.apply(lore(), edit).unwrap();
    }
    assert!(open.apply(lore(), kingdoms(1)).is_err());
}
