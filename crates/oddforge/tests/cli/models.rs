//! `oddforge arms models`, and `--models` on `site` and `serve`.

use std::fs;

use serde_json::Value;

use crate::desk::{Desk, Ran};

/// Both of our sets under ours/, and the simple duck under each of these names in mine/.
fn desk_with(names: &[&str]) -> Desk {
    let desk = Desk::new();
    assert_eq!(desk.run(&["arms", "models", "--out", "ours"]).code, Some(0));
    fs::create_dir(desk.path("mine")).unwrap();
    for name in names {
        fs::write(desk.path("mine").join(name), duck(&desk)).unwrap();
    }
    desk
}

fn duck(desk: &Desk) -> Vec<u8> {
    fs::read(desk.path("ours/simple/weapon-duck.glb")).unwrap()
}

fn publish(desk: &Desk) -> Ran {
    desk.run(&["site", "--out", "site", "--models", "mine"])
}

fn published(desk: &Desk, file: &str) -> Vec<u8> {
    fs::read(desk.path("site/arms/models/sculpt").join(file)).unwrap()
}

fn manifest(desk: &Desk) -> Value {
    serde_json::from_slice(&published(desk, "manifest.json")).unwrap()
}

#[test]
fn each_set_is_written_with_its_manifest_and_33_models() {
    let desk = desk_with(&[]);
    for (set, name) in [("sculpt", "Sculpt3D"), ("simple", "Simple3D")] {
        let folder = desk.path("ours").join(set);
        let manifest: Value =
            serde_json::from_slice(&fs::read(folder.join("manifest.json")).unwrap()).unwrap();
        assert_eq!(manifest["name"], name);
        let slots = manifest["slots"].as_object().unwrap();
        assert_eq!(slots.len(), 33);
        for file in slots.values() {
            assert_eq!(
                glb_check::check(&fs::read(folder.join(file.as_str().unwrap())).unwrap()),
                Ok(())
            );
        }
    }
    desk.run(&["arms", "models", "--out", "ours/simple/manifest.json"])
        .assert_refused("is a file, not a folder");
}

#[test]
fn a_bare_folder_is_tripos_and_a_missing_slot_stays_ours() {
    let desk = desk_with(&["hero-cat.glb"]);
    assert!(
        publish(&desk)
            .stderr
            .contains("Tripo3D fills 1 of the 33 slots")
    );
    let manifest = manifest(&desk);
    assert_eq!(manifest["name"], "Tripo3D");
    assert_eq!(manifest["faces"]["hero:cat"], "+x");
    assert_eq!(manifest["faces"]["hero:frog"], "+z");
    assert!(published(&desk, "hero-cat.glb") == duck(&desk));
    assert!(
        published(&desk, "hero-frog.glb")
            == fs::read(desk.path("ours/sculpt/hero-frog.glb")).unwrap()
    );
}

#[test]
fn names_are_read_as_people_type_them_and_unknown_ones_are_reported() {
    let desk = desk_with(&[
        "Hero_Cat.GLB",
        "bubble gun.glb",
        "tray.glb.glb",
        "hero-dog.glb",
        "._tray.glb",
    ]);
    let ran = publish(&desk);
    assert_eq!(ran.code, Some(0));
    assert_eq!(ran.stderr.matches("warning").count(), 1, "{}", ran.stderr);
    assert!(ran.stderr.contains("hero-dog.glb") && ran.stderr.contains("hero:capybara"));
    for file in ["hero-cat.glb", "weapon-bubble-gun.glb", "prop-tray.glb"] {
        assert!(published(&desk, file) == duck(&desk), "{file}");
    }
}

#[test]
fn the_frozen_manifest_opens_whole_however_it_was_saved() {
    let text = include_str!("../fixtures/models-v1.json");
    let typed = text
        .replace('\n', "\r\n")
        .replace(": 1", ": \"1\"")
        .replace("-z", "-Z");
    let utf16 = format!("\u{feff}{typed}")
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    for bytes in [text.as_bytes().to_vec(), utf16] {
        let desk = desk_with(&["my cat.glb", "enemy-crown-bear.glb"]);
        fs::write(desk.path("mine/manifest.json"), bytes).unwrap();
        assert_eq!(
            publish(&desk).stderr,
            "Clay fills 2 of the 33 slots from mine.\n"
        );
        assert_eq!(manifest(&desk)["faces"]["hero:cat"], "-z");
        assert_eq!(manifest(&desk)["faces"]["enemy:crown-bear"], "+z");
        assert!(published(&desk, "hero-cat.glb") == duck(&desk));
    }
}

#[test]
fn one_of_our_own_sets_is_served_as_it_is() {
    let desk = desk_with(&[]);
    let response = desk
        .serve(&["--models", "ours/simple"])
        .get("/arms/models/sculpt/manifest.json");
    assert!(
        response.contains("Simple3D") && !response.contains("+x"),
        "{response}"
    );
}

#[test]
fn a_faulty_manifest_is_refused_with_its_cause() {
    let desk = desk_with(&["cat.glb"]);
    for (text, cause) in [
        (r#"{"name": "Clay""#, "line 1"),
        (r#"{"nmae": "Clay"}"#, "unknown field `nmae`"),
        (r#"{"version": 2}"#, "version 2"),
        (r#"{"format": "other"}"#, "its format"),
        (r#"{"name": " "}"#, "1 to 24 characters"),
        (r#"{"faces": "up"}"#, "\"faces\" must be"),
        (r#"{"slots": {"hero:cat": 3}}"#, "a file's name"),
    ] {
        fs::write(desk.path("mine/manifest.json"), text).unwrap();
        publish(&desk).assert_refused(cause);
    }
}

#[test]
fn an_unusable_folder_is_refused_before_anything_is_written() {
    let desk = desk_with(&[]);
    desk.run(&["site", "--out", "site", "--models", "nowhere"])
        .assert_refused("cannot read the folder nowhere");
    publish(&desk).assert_refused("no model for any slot");
    fs::write(desk.path("mine/cat.glb"), &duck(&desk)[..900]).unwrap();
    publish(&desk).assert_refused("cat.glb: it is cut short");
    fs::write(desk.path("mine/hero-cat.glb"), duck(&desk)).unwrap();
    publish(&desk).assert_refused("are both for hero:cat");
    assert!(!desk.path("site").exists());
}
