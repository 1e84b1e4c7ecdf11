//! Reads the `.map` saves, and the Full and Minimal JSON exports, of Azgaar's Fantasy Map Generator.

mod land;
mod religions;
mod save;
mod values;

use std::collections::HashMap;

use rng::Vec2;
use serde_json::Value;
use world::model::*;
use world::outline::{Land, Outline, Town};
use world::{Counts, Refusal};

use self::land::extent;
pub use self::save::unpacked;
use self::values::*;
use crate::WORDS;

pub struct Azgaar {
    pub outline: Outline,
    pub seed: Option<u64>,
    /// Counts with as many quests and events as suit the map's size.
    pub counts: Counts,
    /// What was found, and what had to be guessed.
    pub report: Vec<String>,
}

struct Export<'a> {
    root: &'a Value,
    pack: &'a Value,
    notes: HashMap<String, &'a Value>,
    language: Language,
}

pub fn read(file: &str, language: Language) -> Result<Azgaar, Refusal> {
    let is_save = save::is_save(file);
    let root: Value = match is_save {
        true => save::as_export(file)?,
        false => serde_json::from_str(&repair_surrogates(file))
            .map_err(|error| WORDS.refusal("not_azgaar", &[&error.to_string()]))?,
    };
    // Older Full exports call the pack "cells".
    let packs = [&root["pack"], &root["cells"]];
    let pack = packs.into_iter().find(|pack| pack["burgs"].is_array());
    let notes = items(&root["notes"]).iter();
    let export = Export {
        root: &root,
        pack: pack.ok_or_else(|| WORDS.refusal("only_cells", &[]))?,
        notes: notes.map(|note| (text(&note["id"]), note)).collect(),
        language,
    };
    let (kingdoms, towns, free) = export.realms()?;
    let sheet = point(&root["info"]["width"], &root["info"]["height"]).unwrap_or_default();
    let sheet = towns.iter().fold(sheet, |sheet, town| sheet.max(town.at));
    let sights = export.sights();
    let surveyed = export.surveyed();
    let [corner, far] = extent(surveyed.as_ref(), &towns, sheet);
    let land = surveyed.unwrap_or_else(|| export.guessed(&towns, far - corner));

    let states = kingdoms.len() - usize::from(free > 0);
    let figures = [states, towns.len(), free].map(|count| count.to_string());
    let mut report = vec![WORDS.phrase(
        language,
        "azgaar_read",
        &figures.each_ref().map(String::as_str),
    )];
    report.push(WORDS.word(language, "azgaar_left_out").into());
    let is_guessed = matches!(land, Land::Guessed { .. });
    report.extend(is_guessed.then(|| WORDS.word(language, "azgaar_guessed").into()));
    if is_save {
        let rivers = items(&export.pack["rivers"]);
        let is_dry = !rivers.is_empty() && rivers.iter().all(|it| items(&it["cells"]).is_empty());
        report.push(WORDS.word(language, "azgaar_climate").into());
        report.extend(is_dry.then(|| WORDS.word(language, "azgaar_no_rivers").into()));
    }
    let name = Some(text(&root["info"]["mapName"])).filter(|it| !it.is_empty());
    let name = name.unwrap_or_else(|| kingdoms[0].name.clone());
    let (usual, burgs) = (Counts::default(), towns.len() as u32);
    Ok(Azgaar {
        seed: text(&root["info"]["seed"]).parse().ok(),
        counts: Counts {
            quests: usual.quests.max(burgs / 15),
            events: usual.events.max(burgs / 20),
            ..usual
        },
        report,
        outline: Outline {
            name,
            corner,
            size: (far - corner).max(Vec2::splat(10.0)),
            km_per_unit: export.km_per_pixel(),
            land,
            kingdoms,
            towns,
            sights,
            articles: export.religions(),
        },
    })
}

impl Export<'_> {
    /// Newer versions group their settings under `units`.
    fn setting(&self, key: &str, grouped: &str) -> &Value {
        let settings = &self.root["settings"];
        let homes = [settings, &settings["options"], &self.root["options"]];
        let own = settings.get(key).filter(|it| !it.is_null());
        own.or_else(|| homes.into_iter().find_map(|home| home.pointer(grouped)))
            .unwrap_or(&Value::Null)
    }

    fn km_per_pixel(&self) -> f32 {
        let km = match text(self.setting("distanceUnit", "/units/distance/unit")).as_str() {
            "mi" => 1.609,
            "lg" => 4.828,
            "vr" => 1.067,
            "nmi" => 1.852,
            "nlg" => 5.556,
            _ => 1.0,
        };
        km * number(self.setting("distanceScale", "/units/distance/scale")).unwrap_or(3.0)
    }

    /// What the mapmaker wrote about an item, in HTML.
    fn legend(&self, kind: &str, item: &Value) -> String {
        let note = self.notes.get(&format!("{kind}{}", index(&item["i"])));
        text(note.map_or(&item["note"], |note| &note["legend"]))
    }

    /// An item's notes: the words of its legend, and then the legend's links.
    fn notes_on(&self, kind: &str, item: &Value) -> String {
        let legend = self.legend(kind, item);
        format!("{}\n\n{}", plain(&legend), links(&legend))
            .trim()
            .into()
    }

    /// The kingdoms, the towns, and the number of burgs in no state. Those burgs make one more
    /// kingdom.
    fn realms(&self) -> Result<(Vec<Kingdom>, Vec<Town>, usize), Refusal> {
        let states: Vec<&Value> = live(&self.pack["states"])
            .filter(|it| index(&it["i"]) > 0)
            .collect();
        let rows: HashMap<usize, usize> =
            states.iter().map(|it| index(&it["i"])).zip(0..).collect();
        let rate = number(self.setting("populationRate", "/units/population/scale"));
        let urban = number(self.setting("urbanization", "/units/population/urbanization/rate"));
        let people = f64::from(rate.unwrap_or(1000.0)) * f64::from(urban.unwrap_or(1.0));
        let mut towns = Vec::new();
        for burg in live(&self.pack["burgs"]).filter(|it| index(&it["i"]) > 0) {
            let (name, state) = (
                text(&burg["name"]),
                rows.get(&index(&burg["state"])).copied(),
            );
            let at = point(&burg["x"], &burg["y"]);
            let population =
                (f64::from(number(&burg["population"]).unwrap_or(0.0)) * people).round() as u32;
            let is_capital =
                state.is_some_and(|row| index(&states[row]["capital"]) == index(&burg["i"]));
            let is_port = is_set(&burg["port"]);
            let kind = match (text(&burg["group"]).as_str(), population) {
                _ if is_capital => CityKind::Capital,
                ("fort", _) => CityKind::Fortress,
                (_, 5_000..) if is_port => CityKind::Port,
                ("city", _) | ("", 10_000..) => CityKind::City,
                ("village" | "hamlet", _) | (_, ..1_000) => CityKind::Village,
                _ => CityKind::Town,
            };
            let mut city = City {
                kind,
                population,
                ..City::default()
            };
            city.marks.notes = self.notes_on("burg", burg);
            let origin = serde_json::json!({ "i": burg["i"], "x": burg["x"], "y": burg["y"] });
            city.extra.insert("azgaar".into(), origin);
            towns.push(Town {
                at: at.ok_or_else(|| WORDS.refusal("no_position", &[&name]))?,
                kingdom: state.unwrap_or(states.len()),
                is_capital,
                is_port,
                city: City { name, ..city },
            });
        }
        if towns.is_empty() {
            return Err(WORDS.refusal("no_burgs", &[]));
        }
        let mut kingdoms: Vec<Kingdom> = states.iter().map(|state| self.kingdom(state)).collect();
        let free = towns.iter().filter(|it| it.kingdom == states.len()).count();
        kingdoms.extend((free > 0).then(|| Kingdom {
            name: WORDS.word(self.language, "free_lands").into(),
            government: WORDS.word(self.language, "no_state").into(),
            ..Kingdom::default()
        }));
        // Every kingdom here has a chief town: its capital, or else its largest.
        for row in 0..kingdoms.len() {
            let own = towns.iter_mut().filter(|town| town.kingdom == row);
            if let Some(chief) = own.max_by_key(|town| (town.is_capital, town.city.population)) {
                chief.is_capital = true;
            }
        }
        Ok((kingdoms, towns, free))
    }

    fn kingdom(&self, state: &Value) -> Kingdom {
        let (form, title) = (text(&state["form"]), text(&state["formName"]));
        let key = format!("form_{title}");
        let government = Some(WORDS.word(self.language, &key)).filter(|word| **word != key);
        let regime = match (form.as_str(), title.as_str()) {
            ("Theocracy", _) => "theocracy",
            ("Republic", _) => "republic",
            ("Union", _) => "guilds",
            ("Anarchy", _) | (_, "Khanate" | "Khaganate" | "Horde") => "clans",
            (_, "Empire") => "empire",
            (_, "Duchy" | "Grand Duchy") => "duchy",
            (_, "Principality" | "Despotate") => "elective",
            (_, "Marches" | "Satrapy") => "march",
            _ => "monarchy",
        };
        let culture = &self.pack["cultures"][index(&state["culture"])];
        // The lore's culture whose names sound most like this name base of Azgaar's.
        let tongue = match number(&culture["base"]).map(|base| base as u32) {
            Some(0 | 6 | 9 | 19) => "fjord",
            Some(1 | 22 | 32 | 33) => "mist",
            Some(2..=4 | 13 | 20) => "vineyard",
            Some(5 | 15) => "birch",
            Some(7 | 8) => "marble",
            Some(14 | 27) => "canopy",
            Some(16 | 31) => "steppe",
            Some(17 | 18 | 23 | 24 | 42) => "caravan",
            Some(21 | 28) => "drum",
            Some(12 | 25) => "tide",
            _ => "",
        };
        let stances = items(&state["diplomacy"])
            .iter()
            .zip(items(&self.pack["states"]));
        let enemies =
            stances.filter(|(stance, other)| *stance == "Enemy" && !is_set(&other["removed"]));
        let enemies: Vec<String> = enemies.map(|(_, other)| text(&other["name"])).collect();
        let mut kingdom = Kingdom {
            name: text(&state["name"]),
            government: government.map_or(title.to_lowercase(), Into::into),
            regime: regime.into(),
            culture: text(&culture["name"]),
            tongue: tongue.into(),
            ..Kingdom::default()
        };
        if !enemies.is_empty() {
            kingdom.conflict = WORDS.phrase(self.language, "at_war", &[&enemies.join(", ")]);
        }
        kingdom.marks.notes = self.notes_on("state", state);
        kingdom
    }

    /// The markers that have a name.
    fn sights(&self) -> Vec<(Vec2, Place)> {
        let sight = |marker: &Value| {
            let note = self.notes.get(&format!("marker{}", index(&marker["i"])));
            let legend = self.legend("marker", marker);
            let mut place = Place {
                name: text(&note.copied().unwrap_or(marker)["name"]),
                description: plain(&legend),
                ..Place::default()
            };
            place.marks.notes = links(&legend);
            place.marks.revealed = Some(false);
            let is_place = !["party", "encounters"].contains(&text(&marker["type"]).as_str());
            let at = point(&marker["x"], &marker["y"])?;
            (is_place && !place.name.is_empty()).then_some((at, place))
        };
        live(&self.pack["markers"]).filter_map(sight).collect()
    }
}
