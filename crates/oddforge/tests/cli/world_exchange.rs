//! An export that is edited while the world is played, and then imported again.

use std::fs;

use serde_json::Value;

use crate::desk::{Desk, Ran};

fn run(desk: &Desk, line: &str) -> Ran {
    let words = ["world"].into_iter().chain(line.split(' '));
    desk.run(&words.collect::<Vec<_>>())
}

#[track_caller]
fn done(desk: &Desk, line: &str) -> String {
    let ran = run(desk, line);
    assert_eq!(ran.code, Some(0), "{line}: {}", ran.stderr);
    ran.stdout
}

#[test]
fn the_preview_shows_values_and_both_sides_and_a_second_import_changes_nothing() {
    let desk = Desk::new();
    let start = include_str!("../../../world/world/tests/fixtures/world-2-party.json");
    fs::write(desk.path("w.json"), start).unwrap();
    done(&desk, "export w.json --format csv --out sheets");
    let retype = |name: &str, from: &str, to: &str| {
        let text = fs::read_to_string(desk.path(name)).unwrap();
        assert!(text.contains(from));
        fs::write(desk.path(name), text.replace(from, to)).unwrap();
    };
    retype("sheets/Personagens.csv", "ranzinza", "gentil");
    retype("sheets/Cidades.csv", "\"2870\"", "3000");
    retype("w.json", "2870", "2500");
    let values = || {
        let world: Value = serde_json::from_slice(&fs::read(desk.path("w.json")).unwrap()).unwrap();
        format!(
            "{} {}",
            world["npcs"][0]["traco"], world["cidades"][1]["populacao"]
        )
    };

    let key = "cidades/cidade-002/populacao";
    let preview = done(&desk, "import w.json sheets --apply");
    for told in [
        "Trait: \"ranzinza\" → \"gentil\"",
        "world: \"2500\" (kept)",
        &format!("file:  \"3000\" (--take-file {key})"),
    ] {
        assert!(preview.contains(told), "{preview}");
    }
    assert_eq!(values(), "\"gentil\" 2500");

    let once = fs::read(desk.path("w.json")).unwrap();
    let again: Value =
        serde_json::from_str(&done(&desk, "import w.json sheets --apply --json")).unwrap();
    assert_eq!(again["conflicts"][0]["key"], key);
    run(&desk, "import w.json sheets --apply --take-file nobody")
        .assert_refused("no conflict has the key");
    assert!(fs::read(desk.path("w.json")).unwrap() == once);
    done(
        &desk,
        &format!("import w.json sheets --aplicar --usar-arquivo {key}"),
    );
    assert_eq!(values(), "\"gentil\" 3000");
}

#[test]
fn a_vault_can_be_exported_again_after_a_note_in_it_was_renamed_and_imported() {
    let desk = Desk::new();
    done(&desk, "--seed 2026 --lang en --out w.json");
    done(&desk, "export w.json --format obsidian --out vault");
    fs::rename(
        desk.path("vault/Cities/Olynos.md"),
        desk.path("vault/Cities/Quixaba.md"),
    )
    .unwrap();
    done(&desk, "import w.json vault --apply");
    done(&desk, "export w.json --format obsidian --out vault");
    let note = fs::read_to_string(desk.path("vault/Cities/Quixaba.md")).unwrap();
    assert!(note.contains("Quixaba") && !note.contains("Olynos"));
}

#[test]
fn a_change_in_a_text_editor_outlasts_an_undo_and_the_next_save() {
    let desk = Desk::new();
    done(&desk, "--seed 2026 --lang en --out w.json");
    done(&desk, "--in w.json --turns 3 --out w.json");
    done(&desk, "undo w.json");
    assert!(done(&desk, "undo w.json").contains("at turn 3"));
    assert!(!desk.path("w.json.1.bak").exists());

    let edited = fs::read_to_string(desk.path("w.json"))
        .unwrap()
        .replace("Olynos", "Quixaba");
    fs::write(desk.path("w.json"), &edited).unwrap();
    done(&desk, "undo w.json");
    done(&desk, "--in w.json --turns 1 --out w.json");
    assert_eq!(
        fs::read_to_string(desk.path("w.json.1.bak")).unwrap(),
        edited
    );
}

#[test]
fn a_zipped_vault_is_corrected_by_folder_and_a_large_portrait_is_shrunk() {
    let desk = Desk::new();
    done(&desk, "--vazio --seed 1 --lang en --out w.json");
    let mut picture = include_bytes!("../../../../web/world/public/icon.png").to_vec();
    picture.resize(4 << 20, 0);
    let entries = [
        ("V/Rabble/Odo.md", b"![[odo.png]]".to_vec()),
        ("V/odo.png", picture),
    ];
    fs::write(desk.path("v.zip"), files::zip(entries)).unwrap();
    assert!(done(&desk, "import w.json v.zip").starts_with("? V/Rabble: Articles"));
    run(&desk, "import w.json v.zip --folder Rubble=npcs").assert_refused("no notes in a folder");
    done(
        &desk,
        "import w.json v.zip --pasta rabble=personagens --apply",
    );
    let world: Value = serde_json::from_slice(&fs::read(desk.path("w.json")).unwrap()).unwrap();
    let portrait = world["errantes"][0]["mestre"]["retrato"].as_str().unwrap();
    assert!((1000..500_000).contains(&portrait.len()));
    assert!(done(&desk, "import w.json v.zip").contains("0 to update, 1 unchanged"));
}
