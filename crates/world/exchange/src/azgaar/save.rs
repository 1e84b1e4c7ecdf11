//! Azgaar's own `.map` saves, put into the shape of its JSON export. A save is a line for each part
//! of the map, except that its drawing, the sixth, may run over many lines.

use std::borrow::Cow;
use std::collections::HashMap;

use flate2::read::GzDecoder;
use serde_json::{Value, json};
use world::Refusal;

use super::values::{index, items, live, number, repair_surrogates};
use crate::WORDS;
use crate::archive::Allowance;
use crate::paths::{ending, is_hidden};

/// The places of some parts, counting from the grid's.
const HEIGHTS: usize = 1;
const RAIN: usize = 2;
const FEATURE_OF_CELL: usize = 3;
const TEMPERATURES: usize = 5;
const CULTURES: usize = 7;
const STATES: usize = 8;
const BURGS: usize = 9;
const RELIGIONS: usize = 23;
const RIVERS: usize = 26;
const MARKERS: usize = 29;

pub fn is_save(text: &str) -> bool {
    text[..text.floor_char_boundary(200)].contains("|File can be loaded in azgaar")
}

/// The contents of a file that the generator compressed, or of the only map in a zip. Any other
/// file stays as it is.
pub fn unpacked(file: &[u8]) -> Result<Cow<'_, [u8]>, Refusal> {
    let (mut allowance, mut file) = (Allowance::default(), Cow::from(file));
    if file.starts_with(b"PK\x03\x04") {
        let is_map =
            |path: &str| !is_hidden(path) && ["map", "gz", "json"].contains(&ending(path).as_str());
        let mut maps = allowance.unzip("ZIP", &file, is_map)?;
        maps.retain(|it| is_map(&it.path));
        if maps.len() > 1 {
            return Err(WORDS.refusal("several_maps", &[]));
        }
        file = maps.pop().map_or(file, |it| it.bytes.into());
    }
    if file.starts_with(b"\x1F\x8B") {
        file = allowance.read("gzip", GzDecoder::new(&*file))?.into();
    }
    Ok(file)
}

/// Azgaar's number for the biome of such a climate. A save has biomes only for cells that it does
/// not store, and that the generator rebuilds.
fn biome(celsius: f32, rain: f32) -> u32 {
    match (celsius, rain) {
        (..1.0, _) => 10,
        (..7.0, 6.0..) => 9,
        (19.0.., ..3.0) => 1,
        (_, ..2.0) => 2,
        (19.0.., ..6.0) => 3,
        (_, ..6.0) => 4,
        (19.0.., _) => 5,
        _ => 6,
    }
}

/// The course of each drawn river, by its number. Its outline runs up one bank from the mouth, and
/// down the other.
fn courses(drawing: &str) -> HashMap<usize, Vec<[f32; 2]>> {
    let course = |path: &str| {
        let tag = path.split('>').next()?;
        let river = tag
            .split_once("id=\"river")?
            .1
            .split('"')
            .next()?
            .parse()
            .ok()?;
        let curves = tag.split_once(" d=\"")?.1.split('"').next()?;
        let end = |curve: &str| {
            let mut numbers = curve
                .rsplit([',', ' '])
                .filter_map(|it| it.parse::<f32>().ok());
            let [y, x] = [numbers.next()?, numbers.next()?];
            Some([x, y])
        };
        let points: Vec<[f32; 2]> = curves.split(char::is_alphabetic).filter_map(end).collect();
        let bank = points[points.len() / 2..]
            .chunks(4)
            .map(|it| it[it.len() - 1]);
        Some((river, bank.collect()))
    };
    drawing.split("<path").filter_map(course).collect()
}

pub fn as_export(text: &str) -> Result<Value, Refusal> {
    let damaged = |part: &str| WORDS.refusal("damaged_save", &[part]);
    let parse = |line: &str| serde_json::from_str::<Value>(&repair_surrogates(line)).ok();
    let start = text.find("\n{\"spacing\"").ok_or_else(|| damaged("grid"))?;
    let head: Vec<&str> = text[..start].splitn(6, '\n').collect();
    let [params, settings, _, _, notes, drawing] = head[..] else {
        return Err(damaged("settings"));
    };
    let parts: Vec<&str> = text[start + 1..].lines().collect();
    let part = |place: usize| {
        parts
            .get(place)
            .and_then(|line| parse(line))
            .unwrap_or_default()
    };
    let layer = |place: usize| -> Vec<f32> {
        let numbers = parts
            .get(place)
            .into_iter()
            .flat_map(|line| line.split(','));
        numbers.map(|it| it.parse().unwrap_or(0.0)).collect()
    };
    let (grid, states, burgs) = (part(0), part(STATES), part(BURGS));
    if !burgs.is_array() || !states.is_array() {
        return Err(damaged("burgs"));
    }

    let [heights, rain, features, celsius] =
        [HEIGHTS, RAIN, FEATURE_OF_CELL, TEMPERATURES].map(layer);
    let weather = || celsius.iter().zip(&rain);
    let cells = items(&grid["points"])
        .iter()
        .zip(heights.iter().zip(&features))
        .zip(weather());
    let cells = cells.enumerate().map(|(g, ((at, (height, feature)), (&celsius, &rain)))| {
        json!({ "p": at, "h": height, "g": g, "f": feature, "biome": biome(celsius, rain) })
    });
    let mut cells: Vec<Value> = cells.collect();
    // A river lists its cells, so each point of its course is added as a cell with no height.
    let (courses, mut rivers) = (courses(drawing), Vec::new());
    let listed = part(RIVERS);
    for river in live(&listed) {
        let first = cells.len();
        let course = courses.get(&index(&river["i"])).into_iter().flatten();
        cells.extend(course.map(|at| json!({ "p": at })));
        let flow = number(&river["discharge"]).or(number(&river["length"]));
        let own: Vec<usize> = (first..cells.len()).collect();
        rivers.push(json!({ "name": river["name"], "discharge": flow, "cells": own }));
    }

    let params: Vec<&str> = params.split('|').collect();
    // Newer versions write their settings as JSON, and older ones between bars.
    let options = parse(settings).filter(Value::is_object).unwrap_or_default();
    let settings: Vec<&str> = settings.split('|').filter(|_| options.is_null()).collect();
    let name = settings
        .get(20)
        .map_or(options["lore"]["name"].clone(), |it| json!(it));
    let weather: Vec<Value> = weather()
        .map(|(temp, prec)| json!({ "temp": temp, "prec": prec }))
        .collect();
    let mut export = json!({
        "info": { "mapName": name, "seed": params.get(3), "width": params.get(4), "height": params.get(5) },
        "settings": {
            "distanceUnit": settings.first(),
            "distanceScale": settings.get(1),
            "populationRate": settings.get(12),
            "urbanization": settings.get(13),
        },
        "options": options,
        "notes": parse(notes),
        "pack": { "features": grid["features"], "cultures": part(CULTURES), "rivers": rivers, "markers": part(MARKERS) },
    });
    export["grid"]["cells"] = weather.into();
    for (key, list) in [
        ("cells", cells.into()),
        ("states", states),
        ("burgs", burgs),
        ("religions", part(RELIGIONS)),
    ] {
        export["pack"][key] = list;
    }
    Ok(export)
}
