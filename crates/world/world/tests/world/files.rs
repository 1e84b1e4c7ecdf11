//! Reading: older worlds, worlds typed by hand, broken ones, and the frozen format.

use serde_json::{Value, json};
use world::entries::EntryWriter;
use world::model::Biome;
use world::{Audience, World, validate};

use crate::worlds::*;

const FROZEN: &str = include_str!("../fixtures/world-2.json");

/// Every value in `old` is still at its place in `new`.
#[track_caller]
fn assert_kept(old: &Value, new: &Value, place: &str) {
    match old {
        Value::Object(fields) => fields.iter().for_each(|(key, field)| {
            assert_kept(
                field,
                new.get(key)
                    .unwrap_or_else(|| panic!("{place}.{key} is gone")),
                &format!("{place}.{key}"),
            );
        }),
        Value::Array(items) => {
            (0..items.len()).for_each(|n| assert_kept(&items[n], &new[n], &format!("{place}[{n}]")))
        }
        _ if place == ".versao_formato" => assert_eq!(new, 3),
        _ => assert_eq!(old, new, "{place}"),
    }
}

fn assert_imports(text: &str) {
    let old: Value = serde_json::from_str(text).unwrap();
    let world = after(World::from_json(text).unwrap(), 0);
    assert_kept(&old, &json(&world), "");
    assert_eq!(json(&world)["turno_atual"], old["estado_mundo"]["turno"]);
    assert!(
        world.cities.iter().all(|city| city.cell.is_some())
            && !world.routes.is_empty()
            && world.seed().is_some()
    );

    let later = after(world.clone(), 20);
    assert_eq!(validate(&later), []);
    assert!(later.events.len() > world.events.len() && later.turn() == world.turn() + 20);
    // A city may gain one newcomer, but its own people stay as they were.
    let people = after(later.clone(), 500).npcs;
    assert!(people.iter().take(world.npcs.len()).eq(world.npcs.iter()));
    let newcomers = people.iter().skip(world.npcs.len());
    assert!(newcomers.filter(|it| it.is_at_large()).count() <= world.cities.len());
    let gazetteer = EntryWriter::new(&later.view(Audience::GameMaster), lore())
        .gazetteer(&|note| world::markup::Escaped(note).to_string());
    assert!(gazetteer.contains("<svg") && gazetteer.contains(&world.npcs[0].name));
}

#[test]
fn a_1_2_world_loses_nothing_and_gains_a_map() {
    assert_imports(OLD_WORLD);
    let world = after(World::from_json(OLD_WORLD).unwrap(), 0);
    let (map, port) = (world.map.as_deref().unwrap(), world.cities[0].cell.unwrap());
    assert_eq!(map.biome(port), Biome::Forest);
}

#[test]
#[ignore = "needs ODDFORGE_SAMPLES"]
fn the_1_2_world_of_the_sample_files_imports() {
    let samples = std::env::var_os("ODDFORGE_SAMPLES").expect("ODDFORGE_SAMPLES is set");
    assert_imports(
        &std::fs::read_to_string(std::path::Path::new(&samples).join("worldforge/mundo-1.2.json"))
            .unwrap(),
    );
}

#[test]
fn the_frozen_format_2_world_opens_whole_and_goes_on() {
    let world = after(World::from_json(FROZEN).unwrap(), 0);
    assert_kept(&serde_json::from_str(FROZEN).unwrap(), &json(&world), "");
    assert!(world.extra.is_empty() && world.npcs.iter().all(|npc| npc.extra.is_empty()));
    assert_eq!(validate(&after(world, 20)), []);
}

#[test]
fn a_format_2_world_keeps_its_hidden_marks_and_they_outlast_revealing_all() {
    let text = include_str!("../fixtures/world-2-secrets.json");
    let world = editor(World::from_json(text).unwrap()).world().clone();
    assert_kept(&serde_json::from_str(text).unwrap(), &json(&world), "");
    let seen = seen_text(&edited(&world, [REVEAL_ALL]));
    let ruler = format!("{} {}", world.npcs[0].trade, world.npcs[0].name);
    let population = format!(":{},", world.cities[1].population);
    for secret in [
        "Chagulai",
        "Kubke Mine",
        &world.quests[2].title,
        &ruler,
        &population,
    ] {
        assert!(
            json(&world).to_string().contains(secret) && !seen.contains(secret),
            "{secret}"
        );
    }
    assert!(seen.contains("The broken seal") && seen.contains(&world.npcs[0].name));
}

#[test]
fn the_frozen_format_3_world_opens_whole_and_keeps_its_secrets() {
    let text = include_str!("../fixtures/world-3.json");
    let world = editor(World::from_json(text).unwrap()).world().clone();
    assert_kept(&serde_json::from_str(text).unwrap(), &json(&world), "");
    assert!(world.extra.is_empty() && world.npcs.iter().all(|it| it.marks.extra.is_empty()));
    assert_eq!(seen(&world).notes[0].text, "We asked […] about the […].");
    let renamed = edited(
        &world,
        [rename(
            world::model::Collection::Cities,
            "cidade-001",
            "Quixaba",
        )],
    );
    assert!(renamed.cities[0].description.contains("Quixaba"));
    assert_eq!(validate(&after(renamed, 20)), []);
}

#[test]
fn a_world_typed_by_hand_reads_as_a_clean_one() {
    let typed = [
        ("\"idade\": 61", "\"Idade\": \" 61\""),
        ("\"populacao\": 640", "\"populacao\": 640.0"),
        ("\"dívida\"", "\"Divida\""),
        ("\"ativo\"", "\"ATIVO\""),
        ("\"npc_envolvido_id\": null", "\"npc_envolvido_id\": \"\""),
    ];
    let text = typed
        .iter()
        .fold(OLD_WORLD.to_owned(), |text, (clean, typed)| {
            text.replace(clean, typed)
        });
    assert!(World::from_json(&text).unwrap() == World::from_json(OLD_WORLD).unwrap());

    let ours = usual(1);
    let text = ours
        .to_json()
        .unwrap()
        .replacen("\"idade\"", "\"IDADE\"", 1);
    assert!(World::from_json(&text).unwrap() == ours);
    let turn_only = read(&json!({ "reinos": [], "cidades": [], "turno_atual": 7 }));
    assert_eq!(json(&after(turn_only, 1))["estado_mundo"]["turno"], 8);
}

#[test]
fn every_fault_is_named_with_its_place() {
    let mut file = json(&usual(1));
    let pair = file["relacoes"][0].clone();
    let damage = [
        ("cidades[2].reino_id", json!("atlantis")),
        ("cidades[3].celula", json!(0)),
        ("npcs[5].cidade_id", json!("nowhere")),
        ("npcs[6].reino_id", json!("reino-04")),
        ("missoes[1].id", json!("missao-001")),
        ("missoes[2].ameaca", json!("Ninguém")),
        ("relacoes[2].intensidade", json!(0)),
        ("relacoes[3].intensidade", json!(6)),
        (
            "relacoes[4].npc_b_id",
            file["relacoes"][4]["npc_a_id"].clone(),
        ),
        ("relacoes[5].npc_b_id", pair["npc_a_id"].clone()),
        ("eventos[0].estado", json!("encerrado")),
        ("eventos[1].turno_fim", json!(99)),
        ("eventos[2].npc_envolvido_id", json!("ghost")),
        ("npcs[0].mestre.campos_ocultos", json!(["idad"])),
        ("turno_atual", json!(3)),
    ];
    file["relacoes"][5]["npc_a_id"] = pair["npc_b_id"].clone();
    for (place, value) in &damage {
        let steps = place.split(['[', ']', '.']).filter(|step| !step.is_empty());
        *steps.fold(&mut file, |at, step| match step.parse::<usize>() {
            Ok(index) => &mut at[index],
            Err(_) => &mut at[step],
        }) = value.clone();
    }
    let broken = read(&file);
    let mut found: Vec<_> = validate(&broken)
        .into_iter()
        .map(|fault| fault.place)
        .collect();
    let mut made = damage.map(|(place, _)| place);
    found.sort();
    made.sort();
    assert_eq!(found, made);
    assert!(broken.to_json().is_err());
}

#[test]
fn unusable_text_is_refused_with_its_cause() {
    let mut short_layer = json(&usual(1));
    short_layer["mapa"]["bioma"] = json!(["1 2 3"]);
    assert_eq!(validate(&read(&short_layer))[0].place, "mapa.bioma");

    let wrong_types = OLD_WORLD
        .replace("18300", "\"18.300\"")
        .replace("\"idade\": 30", "\"idade\": -30");
    for (text, cause) in [
        (" \n", "it is empty"),
        (
            &OLD_WORLD[..OLD_WORLD.find("\"npcs\"").unwrap()],
            "cut short at line 11",
        ),
        ("{\"reinos\": [],}", "line 1 column 15"),
        ("[1, 2]", "not a WorldForge world"),
        ("{}", "not a WorldForge world"),
        (&"[".repeat(100_000), "cut short"),
        (
            "{\"format\": \"worldforge-library\", \"worlds\": []}",
            "whole library",
        ),
        ("{\"versao_formato\": 4, \"reinos\": 5}", "newer version"),
        (
            &FROZEN.replace("\"versao_formato\": 2", "\"versao_formato\": 4"),
            "newer version",
        ),
        (&wrong_types, "cidades[0].populacao: is \"18.300\""),
        (&wrong_types, "npcs[1].idade: is -30"),
    ] {
        let message = World::from_json(text).unwrap_err().to_string();
        assert!(message.contains(cause), "no {cause:?} in {message:?}");
    }
}

#[test]
fn an_effect_s_kind_is_read_in_any_letter_case() {
    let world = after(usual(3), 8);
    let text = world.to_json().unwrap();
    let typed = text.replace(r#""tipo": "indicador""#, r#""tipo": "Indicador""#);
    assert_ne!(typed, text);
    assert!(World::from_json(&typed).unwrap() == world);
}

#[test]
fn a_frozen_world_with_a_party_and_pictures_opens_whole_and_goes_on() {
    let frozen: Value =
        serde_json::from_str(include_str!("../fixtures/world-2-party.json")).unwrap();
    let world = read(&frozen);
    assert_kept(&frozen, &json(editor(world.clone()).world()), "");
    let hero = &world.heroes[0];
    assert!(hero.extra.is_empty() && world.extra.is_empty() && world.party.fights == 1);
    assert_eq!(
        (hero.powers[0].dice.as_str(), hero.marks.portrait.is_some()),
        ("1d8", true)
    );
    assert!(world.map.as_ref().unwrap().picture.is_some() && world.cities[0].point.is_some());
    assert_eq!(validate(&after(world, 10)), []);

    // A picture that is an address elsewhere, or would break out of an attribute, is refused.
    for address in [
        "https://a.test/x.png",
        "data:image/svg+xml;base64,AA",
        "data:image/png;base64,\"><",
    ] {
        let mut file = frozen.clone();
        file["mapa"]["imagem"] = address.into();
        let refusal = World::from_json(&file.to_string()).unwrap_err().to_string();
        assert!(refusal.contains("mapa.imagem"), "{refusal}");
    }
}
