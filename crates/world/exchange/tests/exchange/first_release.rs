//! Frozen exports of one small world: those of the first release, which remember nothing, and the
//! first that remember.

use exchange::File;
use serde_json::json;
use world::model::Collection::{Cities, Heroes, Npcs, Quests};
use world::{Language, World};

use crate::worlds::*;

fn start() -> World {
    World::from_json(include_str!(
        "../../../world/tests/fixtures/world-2-party.json"
    ))
    .unwrap()
}

fn after_play() -> World {
    let mut world = updated(&start(), Heroes, &"heroi-01", json!({ "itens": [] }));
    world = updated(
        &world,
        Quests,
        &"missao-001",
        json!({ "estado": "concluída" }),
    );
    world = updated(&world, Npcs, &"npc-0001", json!({ "maneira": "assobia" }));
    updated(
        &world,
        Cities,
        &"cidade-001",
        json!({ "nome": "Vau", "populacao": 9 }),
    )
}

fn frozen(path: &str, name: &str) -> File {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures");
    file(path, std::fs::read(format!("{folder}/{name}")).unwrap())
}

fn first_vault() -> Vec<File> {
    let notes = [
        ("Cidades", "Papamoa"),
        ("Reinos", "Anaiki"),
        ("Personagens", "Waitu Laulele"),
        ("Personagens", "Hanui Rotamaka"),
        ("", "front-page"),
    ];
    let note = |(folder, name)| {
        frozen(
            &format!("v/{folder}/{name}.md"),
            &format!("export-0/{name}.md"),
        )
    };
    notes.map(note).into()
}

#[test]
fn exports_that_remember_nothing_roll_no_play_back() {
    let mut sheet = [frozen("all.csv", "export-0/all.csv")];
    assert_eq!(assert_changes_nothing(&start(), &sheet), [""; 0]);
    let (later, players) = (
        after_play(),
        frozen("Personagens.csv", "export-0/players.csv"),
    );
    for files in [&sheet[..], &[players], &first_vault()] {
        let conflicts = assert_changes_nothing(&later, files);
        let manner = "Waitu Laulele: Manner: assobia | consulta a opinião";
        assert!(
            conflicts.iter().any(|it| it.starts_with(manner)),
            "{conflicts:?}"
        );
        assert!(previewed(&later, files).warnings[0].contains("earlier version"));
    }
    retype(&mut sheet, "all.csv", "ranzinza", "gentil");
    let after = imported_taking(&later, &sheet, &["npcs/npc-0001/traco"]);
    assert_eq!(
        (&*after.npcs[0].temper, &*after.npcs[0].manner),
        ("gentil", "assobia")
    );
    assert!(after.heroes == later.heroes && after.cities == later.cities);
}

#[test]
fn a_character_hidden_in_the_first_releases_vault_is_hidden_in_a_blank_world() {
    let world = imported(&blank(Language::Portuguese), &first_vault());
    let marks = world
        .npcs
        .iter()
        .map(|it| (&*it.name, it.marks.hidden, it.marks.revealed));
    assert_eq!(
        marks.collect::<Vec<_>>(),
        [
            ("Hanui Rotamaka", true, Some(false)),
            ("Waitu Laulele", false, Some(false))
        ]
    );
    assert!(world.notes.is_empty());
}

#[test]
fn the_first_exports_that_remember_are_still_read() {
    for name in ["Personagens.csv", "Waitu Laulele.md"] {
        let mut files = [frozen(name, &format!("export-1/{name}"))];
        assert_eq!(assert_changes_nothing(&after_play(), &files), [""; 0]);
        retype(&mut files, name, "ranzinza", "gentil");
        let preview = previewed(&after_play(), &files);
        assert_eq!(
            updates(&preview),
            ["Waitu Laulele: Trait: ranzinza → gentil"]
        );
    }
}

#[test]
fn a_line_typed_right_under_a_derived_one_reaches_the_notes_alone() {
    let mut vault = first_vault();
    retype(
        &mut vault,
        "Hanui Rotamaka.md",
        "desde então.",
        "desde então.\nDeve ao grupo.",
    );
    let world = imported(&after_play(), &vault);
    let npc = world.npcs.iter().find(|it| it.name == "Hanui Rotamaka");
    assert_eq!(npc.unwrap().marks.notes, "Deve ao grupo.");
}

#[test]
fn an_unedited_event_of_the_first_release_is_no_conflict() {
    let (world, mut vault) = (start(), first_vault());
    let event = &world.events[0];
    let note = format!(
        "---\ntags: [\"eventos\"]\n---\n*social*\n\n> {} {}\n\n**Envolve:** [[Cidades/Papamoa|Papamoa]]\n",
        event.description, event.impact
    );
    vault.push(file(&format!("v/Eventos/{}.md", event.title), note));
    let conflicts = assert_changes_nothing(&world, &vault);
    assert!(
        conflicts.iter().all(|it| !it.starts_with(&event.title)),
        "{conflicts:?}"
    );
}

#[test]
fn an_edit_in_a_tag_line_is_a_conflict_that_the_file_can_win() {
    let mut vault = first_vault();
    // This note is hidden in the frozen vault, and not in the world.
    vault.retain(|note| !note.path.contains("Hanui"));
    assert_eq!(assert_changes_nothing(&start(), &vault), [""; 0]);
    retype(
        &mut vault,
        "Waitu Laulele.md",
        "64 anos · ranzinza",
        "65 anos · gentil",
    );
    retype(
        &mut vault,
        "Papamoa.md",
        "40.280 habitantes",
        "41.000 habitantes",
    );
    assert_eq!(
        assert_changes_nothing(&start(), &vault),
        [
            "Papamoa: Population: 40280 | 41000",
            "Waitu Laulele: Age: 64 | 65",
            "Waitu Laulele: Trait: ranzinza | gentil"
        ]
    );
    let mut opened = start();
    world::complete_world(&mut opened, lore());
    let after = imported_taking(&opened, &vault, &["all"]);
    let npc = &after.npcs[0];
    assert_eq!(
        (npc.age, &*npc.temper, &*npc.marks.notes),
        (65, "gentil", &*start().npcs[0].marks.notes)
    );
    assert_eq!(after.cities[0].population, 41_000);
}

#[test]
fn other_accents_and_spaces_in_the_first_releases_exports_are_no_edit() {
    for files in [first_vault(), vec![frozen("all.csv", "export-0/all.csv")]] {
        let resaved = with_other_accents_and_spaces(&files);
        assert_eq!(
            assert_changes_nothing(&start(), &resaved),
            assert_changes_nothing(&start(), &files)
        );
    }
}
