//! Model-written folders, each like a real vault or sheet that was once misread.

use std::path::Path;

use exchange::File;
use serde_json::json;
use world::model::ArticleKind;
use world::model::Collection::*;
use world::{Language, World};

use crate::worlds::*;

fn walk(folder: &Path, prefix: &str, files: &mut Vec<File>) {
    for entry in folder.read_dir().unwrap().map(Result::unwrap) {
        let path = format!("{prefix}{}", entry.file_name().to_string_lossy());
        match entry.path().is_dir() {
            true => walk(&entry.path(), &format!("{path}/"), files),
            false => files.push(file(&path, std::fs::read(entry.path()).unwrap())),
        }
    }
}

fn case(name: &str) -> Vec<File> {
    let (cases, mut files) = (Path::new(env!("CARGO_MANIFEST_DIR")), Vec::new());
    walk(
        &cases.join("tests/fixtures/faults").join(name),
        "",
        &mut files,
    );
    files
}

fn world_of(name: &str) -> World {
    brought(&case(name))
}

#[test]
fn a_small_map_keeps_its_short_distances() {
    let export = text(&case("azgaar-small-scale")[0]);
    let world = crate::azgaar::peopled(&export).0;
    let journey = world::travel(&world, &world.cities[0].id, &world.cities[1].id);
    assert!((5..=6).contains(&journey.unwrap().km));
}

#[test]
fn a_line_about_something_else_fills_no_field_and_no_line_is_cut() {
    let files = case("body-line-misread");
    let world = brought(&files);
    let (dog, ines, tam) = (&world.monsters[0], &world.wanderers[0], &world.heroes[0]);
    assert!(
        !serde_json::to_value(dog).unwrap()["estatisticas"]
            .to_string()
            .contains("Fire")
    );
    assert_eq!(
        (&*ines.trade, &*ines.want, tam.marks.hidden),
        ("", "", false)
    );
    for (name, marks) in [
        ("Dog", &dog.marks),
        ("Ines", &ines.marks),
        ("Tam", &tam.marks),
    ] {
        let note = files.iter().find(|it| it.path.contains(name)).unwrap();
        assert_eq!(marks.notes, text(note).trim());
    }
}

#[test]
fn a_row_of_data_is_never_taken_for_the_header() {
    let (files, start) = (case("data-row-as-header"), blank(Language::English));
    assert!(previewed(&start, &files).problems[0].contains("no column was recognised as \"Name\""));
    let world = corrected(
        &start,
        &files,
        json!({ "columns": { "": { "Who": "Name" } } }),
    );
    assert_eq!(
        names(&world, Wanderers),
        ["Tam", "Odo Marsh", "Pia Rook", "Ulla Vane"]
    );
}

#[test]
fn one_word_in_a_folders_name_decides_nothing() {
    let world = world_of("folder-word-decides-kind");
    let kind = |name: &str| {
        world
            .articles
            .iter()
            .find(|it| it.name == name)
            .unwrap()
            .kind
            .clone()
    };
    assert_eq!(
        [kind("Wet Boot"), kind("Iron Crown")],
        [ArticleKind::Place, ArticleKind::Item]
    );
    assert!(
        ["README", "Scene 1"]
            .iter()
            .all(|it| matches!(kind(it), ArticleKind::Other(_)))
    );
    assert_eq!(
        [names(&world, Wanderers), names(&world, Notes)],
        [["Odo Marsh"], ["First night"]]
    );
    assert_eq!([Cities, Kingdoms, Heroes].map(|it| world.count(it)), [0; 3]);
    let seen = world.view(world::Audience::Players);
    assert_eq!([Articles, Notes].map(|it| seen.world().count(it)), [0; 2]);
}

#[test]
fn a_fraction_of_a_challenge_is_the_lowest_level() {
    let files = case("fractional-cr");
    assert_eq!(
        previewed(&blank(Language::English), &files).warnings,
        ["Read like this, with the original kept in the notes: cr “1/4” → 1, cr “1/2” → 1."]
    );
    let levels: Vec<u32> = brought(&files).monsters.iter().map(|it| it.level).collect();
    assert_eq!(levels, [1, 1, 5]);
}

#[test]
fn a_phrase_makes_no_city() {
    let world = world_of("free-text-city");
    assert_eq!(names(&world, Cities), ["Brookby"]);
    let (odo, pia) = (&world.wanderers[0], &world.wanderers[1]);
    assert_eq!((odo.died, pia.died), (None, Some(0)));
    assert!(pia.marks.notes.contains("Buried behind the chapel"));
}

#[test]
fn json_is_called_json() {
    let refusal = |files: &[File]| {
        looked_at(&blank(Language::English), files, json!({}))
            .unwrap_err()
            .to_string()
    };
    assert!(refusal(&case("json-called-csv")).contains("It is JSON, which import does not read"));
    assert!(refusal(&case("azgaar-small-scale")).contains("--in"));
}

#[test]
fn a_narrow_tag_beats_a_wide_one() {
    let world = world_of("location-tag-beats-settlement");
    let cities: Vec<_> = world
        .cities
        .iter()
        .map(|it| (&*it.name, it.population))
        .collect();
    assert_eq!(cities, [("Brookby", 300), ("Highcombe", 9000)]);
    assert_eq!(world.npcs[0].city, world.cities[1].id);
    assert_eq!(names(&world, Heroes), ["Tam"]);
}

#[test]
fn a_notion_export_gives_each_record_once_and_no_ids() {
    let world = world_of("notion-export");
    assert_eq!(
        [names(&world, Npcs), names(&world, Cities)],
        [["Odo Marsh"], ["Brookby"]]
    );
    assert_eq!(
        (
            &*world.npcs[0].trade,
            world.wanderers.len() + world.articles.len()
        ),
        ("Ferryman", 0)
    );
    assert!(
        world.npcs[0]
            .marks
            .notes
            .ends_with("Knows [[Brookby]] well.")
    );
}

#[test]
fn fields_are_read_from_quotes_and_from_lines_of_several() {
    let world = world_of("quoted-bold-field");
    let people: Vec<_> = world
        .wanderers
        .iter()
        .map(|it| (&*it.trade, it.age, &*it.ancestry))
        .collect();
    assert_eq!(people, [("Ferryman", 52, "Human"), ("Smith", 40, "")]);
    let tam = &world.heroes[0];
    assert_eq!(
        (tam.level, tam.statistics.health, tam.statistics.defence),
        (5, 38, 15)
    );
}

#[test]
fn semicolons_in_cells_are_no_separators() {
    let choices = json!({ "columns": { "": { "full_title": "Name" } } });
    let world = corrected(
        &blank(Language::English),
        &case("semicolons-in-cells"),
        choices,
    );
    assert_eq!(names(&world, Articles), ["Wet Boot", "Old Mill"]);
    assert_eq!(world.without_city(Places).len(), 2);
    assert_eq!(
        world.articles[0].own_fields[0].value,
        "bar; cellar; loft; yard"
    );
}

#[test]
fn a_notes_heading_is_its_name() {
    let world = world_of("slug-names");
    assert_eq!(
        [names(&world, Wanderers), names(&world, Articles)],
        [["Odo Marsh"], ["The Wet Boot"]]
    );
    assert!(
        world.wanderers[0]
            .marks
            .notes
            .ends_with("A ferryman of [[The Wet Boot]].")
    );
}

#[test]
fn templates_are_left_out() {
    let preview = previewed(&blank(Language::English), &case("template-folders"));
    assert_eq!(
        preview
            .changes
            .iter()
            .map(|it| &it.title)
            .collect::<Vec<_>>(),
        ["Odo Marsh"]
    );
    assert_eq!(preview.sources.iter().filter(|it| it.skipped).count(), 2);
}
