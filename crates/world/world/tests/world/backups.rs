//! Backups of a whole library.

use world::library::{Library, LibraryEntry};
use world::{ReadError, World};

use crate::worlds::*;

fn spine(name: &str) -> LibraryEntry {
    LibraryEntry {
        id: format!("id of {name}"),
        name: name.into(),
        created_at: "2026-01-01T00:00:00.000Z".into(),
        updated_at: "2026-02-01T00:00:00.000Z".into(),
        history: None,
    }
}

#[test]
fn a_backup_gives_back_each_world_s_own_text_and_names_what_it_left_out() {
    let huge_seed = usual(u64::MAX).to_json().unwrap();
    let whole = [
        (spine("<b>\"a\""), huge_seed.trim()),
        (spine("old"), OLD_WORLD.trim()),
    ];
    let library = Library {
        active: Some("id of old".into()),
        worlds: [&whole[..], &[(spine("torn"), r#"{"reinos": ["#)]].concat(),
    };
    let (text, left_out) = library.to_json("now");
    assert_eq!(left_out, ["torn"]);
    let back = Library::from_json(&text).unwrap().unwrap();
    assert!(back.worlds == whole && back.active == library.active);
    assert_eq!(
        World::from_json(back.worlds[0].1).unwrap().seed(),
        Some(u64::MAX)
    );
}

#[test]
fn the_frozen_backup_opens_whole_and_is_written_as_it_was() {
    let frozen = include_str!("../fixtures/library-1.json");
    let library = Library::from_json(frozen).unwrap().unwrap();
    assert!(library.worlds == [(spine("old"), OLD_WORLD.trim())]);
    assert_eq!(library.to_json("2026-12-25T10:00:00.000Z").0, frozen);
}

#[test]
fn a_backup_carries_a_world_s_history_and_drops_a_damaged_one() {
    let played = LibraryEntry {
        history: Some(vec!["00000000000000a1".into(), "00000000000000b2".into()]),
        ..spine("played")
    };
    let library = Library {
        active: None,
        worlds: vec![(played, "{}")],
    };
    let text = library.to_json("now").0;
    assert_eq!(Library::from_json(&text).unwrap().unwrap(), library);
    for damage in [r#""a1 b2""#, r#""""#, "7"] {
        let text = text.replace(r#""00000000000000a1""#, damage);
        let back = Library::from_json(&text).unwrap().unwrap();
        assert_eq!(back.worlds, [(spine("played"), "{}")]);
    }
}

#[test]
fn a_library_is_told_from_a_world_however_it_was_typed() {
    let typed = r#"{"Version": "1", "WORLDS": [{"ID": 7, "Data": {}}], "activeWorldId": 7}"#;
    let library = Library::from_json(typed).unwrap().unwrap();
    assert_eq!(
        (library.worlds[0].0.id.as_str(), library.worlds[0].1),
        ("7", "{}")
    );
    assert_eq!(library.active.as_deref(), Some("7"));
    assert_eq!(Library::from_json(OLD_WORLD).unwrap(), None);
    assert_eq!(Library::from_json("[1]").unwrap(), None);
}

#[test]
fn a_newer_cut_or_empty_backup_is_refused() {
    let read = |text| Library::from_json(text).unwrap_err();
    assert!(matches!(
        read(r#"{"format": "worldforge-library", "version": 2}"#),
        ReadError::Newer(_)
    ));
    assert!(matches!(
        read(r#"{"format": "worldforge-library", "worlds": [{"#),
        ReadError::Truncated(1)
    ));
    assert!(matches!(
        read(r#"{"format": "worldforge-library"}"#),
        ReadError::NotAWorld
    ));
    assert!(matches!(read(" "), ReadError::Empty));
}
