//! Azgaar's exports: a small model-written one, and the two real samples where they are at hand.

use serde_json::{Value, json};
use world::map::{Brush, MapChange, Stroke};
use world::{Audience, Language, ReadError, Recipe, World};

use crate::exports::assert_links_resolve;
use crate::worlds::*;

pub fn peopled(export: &str) -> (World, String) {
    assert!(matches!(World::from_json(export), Err(ReadError::Azgaar)));
    let map = exchange::azgaar::read(export, Language::English).unwrap();
    let recipe = Recipe {
        counts: map.counts,
        ..Recipe::new(1, Language::English)
    };
    let mut world = world::outline::forge_on(&map.outline, &recipe, lore()).unwrap();
    world.check().unwrap();
    let start = world.clone();
    world::advance(&mut world, lore(), 20).unwrap();
    world.check().unwrap();
    assert!(world.events.len() > start.events.len() && !start.quests.is_empty());
    assert!(world.cities.iter().all(|city| !city.ruined));
    // Brushes work on any imported land. Each edit is validated, rivers and all.
    for brush in [Brush::Sink, Brush::Raise] {
        let (points, radius) = (vec![[0.1, 0.2], [0.9, 0.7]], 9);
        let change = MapChange::Stroke(Stroke {
            brush,
            points,
            radius,
        });
        world = world.after(lore(), world::Edit::Map { change }).unwrap().0;
    }
    assert_eq!(world.cities.len(), start.cities.len());
    (start, map.report.concat())
}

/// How far the worst placed city is from where the burgs' own positions put it, in cells.
fn worst_drift(world: &World) -> f64 {
    let columns = world.map.as_ref().unwrap().columns;
    let pairs = world.cities.iter().map(|city| {
        let (cell, burg) = (city.cell.unwrap(), &city.extra["azgaar"]);
        let here = [
            f64::from(cell % columns) + f64::from(cell / columns % 2) / 2.0,
            f64::from(cell / columns) * 0.866,
        ];
        (["x", "y"].map(|axis| burg[axis].as_f64().unwrap()), here)
    });
    let mean = |of: &dyn Fn(([f64; 2], [f64; 2])) -> f64| {
        pairs.clone().map(of).sum::<f64>() / world.cities.len() as f64
    };
    let scale = (mean(&|it| it.0[0] * it.1[0]) - mean(&|it| it.0[0]) * mean(&|it| it.1[0]))
        / (mean(&|it| it.0[0] * it.0[0]) - mean(&|it| it.0[0]) * mean(&|it| it.0[0]));
    let offset = [0, 1].map(|axis| mean(&|it| it.1[axis] - scale * it.0[axis]));
    let drift = |(given, here): ([f64; 2], [f64; 2])| {
        let [x, y] = [0, 1].map(|axis| here[axis] - scale * given[axis] - offset[axis]);
        (x * x + y * y).sqrt()
    };
    pairs.clone().map(drift).fold(0.0, f64::max)
}

fn small() -> Value {
    let burg = |i, name, state, x, y| json!({ "i": i, "name": name, "state": state, "x": x, "y": y, "population": 2.5 });
    let mut burgs = vec![
        json!(0),
        burg(1, "Ford", 1, 60, 60),
        burg(2, "Ford", 1, 60, 60),
        burg(3, "Stray", 2, 140, 90),
        burg(4, "Gone", 1, 9, 9),
        burg(5, "Raft", 0, 190, 10),
    ];
    burgs[4]["removed"] = true.into();
    let cell = |i: u32| {
        let (x, y) = (i % 20 * 10, i / 20 * 10);
        let is_land = (40..160).contains(&x) && (40..110).contains(&y);
        json!({ "p": [x, y], "h": if is_land { 20 + x / 2 } else { 5 }, "biome": 6 })
    };
    json!({
        "info": { "mapName": "Isle", "width": 200, "height": 150, "seed": "8" },
        "settings": { "distanceUnit": "km", "distanceScale": "5", "populationRate": 1000, "urbanization": "2" },
        "pack": {
            "cells": (0..300).map(cell).collect::<Vec<_>>(),
            "burgs": burgs,
            "states": [{ "i": 0, "name": "Neutrals" }, { "i": 1, "name": "Vale", "capital": 2, "formName": "Duchy" }, { "i": 2, "name": "Fallen", "removed": true }],
            "rivers": [{ "name": "Uphill", "cells": [146, 148, 150, 210, 250, -1] }],
            "markers": [{ "i": 0, "x": 139, "y": 91 }],
            "religions": [{ "i": 0, "name": "No religion" }, { "i": 1, "name": "Old Ways", "deity": "Eli, The Sunny" }, { "i": 2, "name": "Dissent", "deity": "Eli, The Sunny" }],
        },
        "notes": [{ "id": "marker0", "name": "Well", "legend": "<div>Deep &amp; dry</div><iframe src=x></iframe>" }],
    })
}

#[test]
fn states_live_burgs_land_and_markers_are_kept_with_or_without_cells() {
    let mut export = small();
    let halved = export
        .to_string()
        .replace("Isle", r"Isle \\ud83c \ud83c\udf09 \ud83c");
    let (world, told) = peopled(&halved);
    assert_eq!(world.metadata.name, "Isle \\ud83c 🌉 \u{FFFD}");
    assert!(told.starts_with("Read from Azgaar. States: 1. Burgs: 4. Burgs in no state: 2.Prov"));
    let cities: Vec<_> = world
        .cities
        .iter()
        .map(|it| (&*it.name, it.normal_population, it.kingdom.as_ref()))
        .collect();
    assert_eq!(
        cities,
        [
            ("Ford", 5000, "reino-01"),
            ("Ford", 5000, "reino-01"),
            ("Stray", 5000, "reino-02"),
            ("Raft", 5000, "reino-02")
        ]
    );
    assert_eq!(
        world.kingdoms[0].capital.as_ref(),
        Some(&world.cities[1].id)
    );
    assert!(world.kingdoms[0].ruler.is_some() && world.kingdoms[1].ruler.is_none());
    let well = world.places.iter().last().unwrap();
    assert_eq!(
        (&*well.description, &well.city),
        ("Deep & dry", &world.cities[2].id)
    );
    let seen = world.view(Audience::Players);
    assert_eq!(
        (seen.world().kingdoms.len(), seen.world().cities.len()),
        (2, 4)
    );
    assert_eq!(well.marks.revealed, Some(false));
    assert!(worst_drift(&world) < 2.0 && world.map.as_ref().unwrap().rivers[0].name == "Uphill");
    // 85 pixels at 5 km, by a road that cannot be shorter.
    let km = world::travel(&world, &world.cities[0].id, &world.cities[2].id)
        .unwrap()
        .km;
    assert!((420..600).contains(&km), "{km}");

    export["pack"]["cells"].take();
    assert!(
        peopled(&export.to_string())
            .1
            .contains("the coast was inferred")
    );
}

/// The small map as the generator saves it, with these settings.
fn saved(settings: &str) -> String {
    let (export, mut lines) = (small(), vec![String::new(); 36]);
    let cells = export["pack"]["cells"].as_array().unwrap();
    let each = |key: &str| {
        cells
            .iter()
            .map(|it| it[key].to_string())
            .collect::<Vec<_>>()
            .join(",")
    };
    lines[0] =
        "1.99.0|File can be loaded in azgaar.github.io/Fantasy-Map-Generator|2026-1-1|8|200|150"
            .into();
    lines[1] = settings.into();
    lines[4] = json!([{ "id": "marker0", "name": "Po&ccedil;o", "legend": "<p>Cora&ccedil;&atilde;o</p>" }]).to_string();
    lines[5] = "<svg>\n<g/>\r\n</svg>".into();
    lines[6] = format!("{{\"spacing\":10,\"points\":[{}]}}", each("p"));
    lines[7] = each("h");
    (8..12).for_each(|line| lines[line] = each("biome"));
    for (line, key) in [
        (14, "states"),
        (15, "burgs"),
        (29, "religions"),
        (35, "markers"),
    ] {
        lines[line] = export["pack"][key].to_string();
    }
    lines.join("\r\n")
}

#[test]
fn a_save_old_or_new_packed_or_not_gives_the_world_that_its_export_does() {
    let new = json!({ "lore": { "name": "Isle" }, "units": { "distance": { "unit": "km", "scale": 5 }, "population": { "scale": 1000, "urbanization": { "rate": 2 } } } });
    let cities = |world: &World| {
        world
            .cities
            .iter()
            .map(|it| (it.name.clone(), it.normal_population, it.cell))
            .collect::<Vec<_>>()
    };
    let exported = peopled(&small().to_string()).0;
    for save in [
        saved("km|5|square|m|2|°C|||||||1000|2|||||||Isle"),
        saved(&new.to_string()),
    ] {
        let mut gzip = flate2::write::GzEncoder::new(Vec::new(), Default::default());
        std::io::Write::write_all(&mut gzip, save.as_bytes()).unwrap();
        let zip = crate::archives::zipped("a.zip", &[file("Isle.gz", gzip.finish().unwrap())]);
        assert!(exchange::azgaar::unpacked(&zip.bytes).unwrap() == save.as_bytes());
        let world = peopled(&save).0;
        assert_eq!(
            (cities(&world), &*world.metadata.name),
            (cities(&exported), "Isle")
        );
        assert_eq!(world.places.iter().last().unwrap().description, "Coração");
        let articles = names(&world, world::model::Collection::Articles);
        assert_eq!(articles, ["Eli", "Old Ways", "Dissent"]);
        assert!(world.articles[2].related[0].parts().1 == world.articles[0].id.as_ref());
    }
}

#[test]
fn a_cut_save_or_another_export_is_named() {
    let refusal = |file: &str| {
        exchange::azgaar::read(file, Language::English)
            .err()
            .unwrap()
            .to_string()
    };
    let cells = json!({ "info": { "description": "Azgaar's Fantasy Map Generator output" }, "cells": { "cells": [] } });
    assert!(refusal(&cells.to_string()).contains("Full or Minimal"));
    assert!(
        [200, 3000]
            .iter()
            .all(|&end| refusal(&saved("")[..end]).contains("incomplete"))
    );
}

#[test]
#[ignore = "needs ODDFORGE_SAMPLES"]
fn the_azgaar_sample_files_import_with_their_counts_play_and_export() {
    let samples = std::env::var_os("ODDFORGE_SAMPLES").expect("ODDFORGE_SAMPLES is set");
    for (name, states, burgs, free) in [("full", 16, 423, 45), ("minimal", 13, 900, 14)] {
        let path = std::path::Path::new(&samples).join(format!("worldforge/azgaar-{name}.json"));
        let (world, _) = peopled(&std::fs::read_to_string(path).unwrap());
        let found = (
            world.kingdoms.len() - 1,
            world.cities.len(),
            world.kingdoms[states].cities.len(),
        );
        assert_eq!(found, (states, burgs, free));
        let drift = worst_drift(&world);
        eprintln!("{name}: a city is at most {drift:.1} cells from its burg");
        assert!(drift < 3.0);
        let view = world.view(Audience::GameMaster);
        assert_links_resolve(&view);
        let preview = previewed(&world, &exchange::export::sheets(&view, lore()));
        assert!(preview.problems.is_empty() && preview.changes.is_empty());
    }
}
