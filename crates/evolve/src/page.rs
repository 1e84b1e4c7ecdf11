//! A version as one HTML file: the player's template, with the game written into it.

use arcade::Design;
use rules::syntax::{Rule, Trigger};

use crate::compose::is_miss;
use rules::{Document, RuleError};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{Mechanic, Version};

const FORMAT: u32 = 1;
const OPENING: &str = r#"<script type="application/json" id="cartridge">"#;
const CLOSING: &str = "</script>";

/// All that the player needs besides the engine.
#[derive(Serialize, TS)]
#[ts(export, export_to = "evolve/")]
struct Cartridge {
    format: u32,
    source: String,
    title: String,
    version: u32,
    about: String,
    sky: String,
    size: [f32; 2],
    controls: String,
    /// The look and colour of each kind.
    kinds: Vec<(String, String)>,
    /// Null for a hidden meter.
    meters: Vec<Option<Gauge>>,
    mechanics: Vec<Mechanic>,
    /// For each rule, the mechanic to show when it fires, or null for a rule behind the scenes.
    shows: Vec<Option<usize>>,
}

#[derive(Serialize, TS)]
#[ts(export_to = "evolve/")]
struct Gauge {
    title: String,
    max: f32,
}

/// The part of a cartridge that every format will keep.
#[derive(Deserialize)]
struct Label {
    source: String,
}

/// `template` is the built player page.
pub fn write(template: &str, version: &Version) -> Result<String, RuleError> {
    write_game(
        template,
        &version.source,
        version.number,
        version.mechanics.clone(),
    )
}

/// The page for a rules file that is in no lineage.
pub fn write_loose(template: &str, source: &str) -> Result<String, RuleError> {
    let document = &Design::read(source)?.document;
    let mechanics = document
        .mechanics
        .iter()
        .map(|it| Mechanic::of(document, it, 1));
    write_game(template, source, 1, mechanics.collect())
}

fn write_game(
    template: &str,
    source: &str,
    version: u32,
    mechanics: Vec<Mechanic>,
) -> Result<String, RuleError> {
    let design = Design::read(source)?;
    let document = &design.document;
    let gauges = document.meters.iter().map(|meter| {
        (!meter.hidden).then(|| Gauge {
            title: rules::title_of(&meter.name.text),
            max: meter.max,
        })
    });
    let shows = document
        .rules()
        .map(|(index, rule)| is_noticed(rule, document).then_some(index));
    let cartridge = Cartridge {
        format: FORMAT,
        source: source.into(),
        title: document.title.clone(),
        version,
        about: design.about.clone(),
        sky: design.sky.clone(),
        size: design.size.to_array(),
        controls: format!("{:?}", design.controls).to_lowercase(),
        kinds: design
            .kinds
            .iter()
            .map(|it| (it.look.clone(), it.colour.clone()))
            .collect(),
        meters: gauges.collect(),
        mechanics,
        shows: shows.collect(),
    };
    let json = serde_json::to_string(&cartridge).expect("a cartridge is plain data");
    // With no `<` in it, no text of the user's can close the element.
    let filled = format!("{OPENING}{}", json.replace('<', "\\u003c"));
    Ok(template.replacen(OPENING, &filled, 1))
}

/// The rules inside one of our pages. `None` for any other HTML, or a page cut short.
pub fn source_of(html: &str) -> Option<String> {
    let (json, _) = html.split_once(OPENING)?.1.split_once(CLOSING)?;
    html.trim_end().ends_with("</html>").then_some(())?;
    serde_json::from_str::<Label>(json).ok().map(|it| it.source)
}

fn is_noticed(rule: &Rule, document: &Document) -> bool {
    let is_event = match &rule.trigger {
        Trigger::Host(event) if event.name.text == "press" => rule.condition.is_some(),
        Trigger::Host(event) => event.name.text != "spawn",
        Trigger::Full(_) | Trigger::Empty(_) => true,
        Trigger::Start | Trigger::Tick | Trigger::Every(_) => false,
    };
    is_event && !is_miss(rule, document)
}
