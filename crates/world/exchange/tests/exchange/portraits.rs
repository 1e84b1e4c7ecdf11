//! Portraits that come back with our own exports.

use exchange::File;
use exchange::export::{sheets, vault};
use exchange::import::{Choices, picture_fingerprint, preview};
use serde_json::json;
use world::model::Collection::Npcs;
use world::model::Picture;
use world::{Audience, Language, World};

use crate::worlds::*;

const MARAS: &str = "Attachments/Characters/Mara.png";

fn png(content: &str) -> Vec<u8> {
    [PICTURE, content.as_bytes()].concat()
}

fn with_portrait(content: &str) -> serde_json::Value {
    json!({ "retrato": Picture::from_file(&png(content)).unwrap() })
}

/// A character and a city, both called Mara, and each with a portrait.
fn two_maras() -> World {
    let sheet = file("npcs.csv", "Name,City,Age\nMara,Mara,30\nOdo,Mara,40\n");
    changed(&imported(&blank(Language::English), &[sheet]), |file| {
        file["npcs"][0]["mestre"] = with_portrait("face");
        file["cidades"][0]["mestre"] = with_portrait("walls");
    })
}

fn exported(world: &World) -> Vec<File> {
    vault(&world.view(Audience::GameMaster), lore())
}

fn replace(files: &mut [File], path: &str, content: &str) {
    files.iter_mut().find(|it| it.path == path).unwrap().bytes = png(content);
}

fn portrait_of(world: &World, npc: usize) -> Vec<u8> {
    let portrait = world.npcs[npc].marks.portrait.as_ref();
    portrait.unwrap().to_file().unwrap().1
}

#[test]
fn a_picture_replaced_under_its_name_in_a_vault_changes_that_portrait_alone() {
    let world = two_maras();
    let mut files = exported(&world);
    assert_eq!(assert_changes_nothing(&world, &files), [""; 0]);
    replace(&mut files, MARAS, "new face");
    let after = imported(&world, &files);
    assert_eq!(portrait_of(&after, 0), png("new face"));
    assert!(after.cities == world.cities);

    // Without her picture nothing is edited, though the city's has the same name.
    files.retain(|it| it.path != MARAS);
    for world in [&world, &after] {
        assert_eq!(assert_changes_nothing(world, &files), [""; 0]);
    }
}

#[test]
fn a_portrait_changed_in_the_world_stays_and_one_changed_on_both_sides_is_a_conflict() {
    let world = two_maras();
    let marks = json!({ "mestre": with_portrait("painted") });
    let (mut files, later) = (
        exported(&world),
        updated(&world, Npcs, &world.npcs[0].id, marks),
    );
    assert_eq!(assert_changes_nothing(&later, &files), [""; 0]);
    replace(&mut files, MARAS, "new face");
    assert_eq!(assert_changes_nothing(&later, &files).len(), 1);
}

#[test]
fn a_picture_replaced_under_its_name_beside_a_sheet_changes_the_portrait() {
    let world = two_maras();
    let sheet = text(&sheets(&world.view(Audience::GameMaster), lore())[0]);
    let cells = ["Portrait", "", "odo.png"];
    let rows = sheet
        .lines()
        .zip(cells)
        .map(|(row, cell)| format!("{row},{cell}\n"));
    let mut files = [
        file("Characters.csv", rows.collect::<String>()),
        file("odo.png", png("young")),
    ];
    let once = imported(&world, &files);
    assert_eq!(portrait_of(&once, 1), png("young"));
    replace(&mut files, "odo.png", "old");
    let twice = imported(&once, &files);
    assert_eq!(
        [0, 1].map(|npc| portrait_of(&twice, npc)),
        ["face", "old"].map(png)
    );
}

#[test]
fn a_picture_that_the_app_shrank_is_compared_by_its_original() {
    let world = two_maras();
    let updates_with = |files: &[File]| {
        let mut input = input(files);
        for picture in &mut input.pictures {
            picture.original = Some(picture_fingerprint(&picture.bytes));
            picture.bytes.extend(b", shrunk");
        }
        updates(
            &preview(
                &world,
                lore(),
                &input,
                &Choices::default(),
                Language::English,
            )
            .unwrap(),
        )
    };
    let mut files = exported(&world);
    assert_eq!(updates_with(&files), [""; 0]);
    replace(&mut files, MARAS, "new face");
    assert_eq!(updates_with(&files).len(), 1);
}
