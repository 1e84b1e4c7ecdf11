//! A version as one HTML file: its host's template, with the game written into it.

mod film;
mod leaflet;

use std::sync::LazyLock;

use arcade::{Design, WORDS};
pub use film::still;
pub use leaflet::link_to;
use rules::syntax::{self, Rule, Trigger};
use rules::{Document, Phrasebook, RuleError};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::compose::{is_miss, spawned};
use crate::host::Engine;
use crate::{Host, Replay, Ruleset, Version};

const FORMAT: u32 = 3;
/// What marks one of our pages.
pub const OPENING: &str = r#"<script type="application/json" id="cartridge">"#;
const CLOSING: &str = "</script>";

pub static PORTUGUESE: LazyLock<Phrasebook> =
    LazyLock::new(|| Phrasebook::read(include_str!("../../../../../content/evolve/pt.txt")));

/// All that the player needs besides the engine.
#[derive(Serialize, TS)]
#[ts(export, export_to = "evolve/")]
struct Cartridge {
    format: u32,
    source: String,
    title: String,
    version: u32,
    sky: String,
    size: [f32; 2],
    controls: String,
    puzzle: bool,
    /// What an attempt starts with.
    ink: f32,
    /// The size of a plot, and the heights between which plots lie.
    grid: [f32; 2],
    plots: [f32; 2],
    /// The kind and price of each.
    tools: Vec<(u8, f32)>,
    kinds: Vec<Picture>,
    /// The size of each meter and the version that brought it, or null for a hidden one.
    meters: Vec<Option<(f32, u32)>>,
    /// For each mechanic, the version that brought it.
    since: Vec<u32>,
    /// For each rule, the mechanic to show when it fires, or null for a rule behind the scenes.
    shows: Vec<Option<usize>>,
    /// For each mechanic, its name, and a bot's use of it if it is new in this version.
    names: Vec<String>,
    replays: Vec<Option<Replay>>,
    en: Texts,
    pt: Texts,
}

#[derive(Serialize, TS)]
#[ts(export_to = "evolve/")]
struct Picture {
    look: String,
    colour: String,
    health: f32,
    role: String,
    /// The version whose mechanic puts it in play.
    since: u32,
}

/// What a page says about its game, in one language.
#[derive(Serialize, TS)]
#[ts(export_to = "evolve/")]
struct Texts {
    about: String,
    levels: Vec<String>,
    meters: Vec<String>,
    tools: Vec<String>,
    /// The main and second buttons, where the game names them.
    buttons: Vec<String>,
    /// The title and hint of each.
    mechanics: Vec<(String, String)>,
}

impl Texts {
    fn of(design: &Design, book: &Phrasebook) -> Self {
        let document = &design.document;
        let text = |written: &str| book.text(document, written, &WORDS);
        let tools = design
            .tools
            .iter()
            .map(|it| &document.kinds[usize::from(it.kind)]);
        let buttons = design.setting("buttons").into_iter();
        let lesson = |it: &syntax::Mechanic| {
            (
                book.title(&it.name.text),
                book.describe(document, it, &WORDS),
            )
        };
        Self {
            about: text(&design.about),
            levels: document.levels.iter().map(|it| text(&it.title)).collect(),
            meters: document
                .meters
                .iter()
                .map(|it| book.title(&it.name.text))
                .collect(),
            tools: tools.map(|it| book.title(&it.name.text)).collect(),
            buttons: buttons
                .flat_map(|it| [text(it.text(0)), text(it.text(1))])
                .collect(),
            mechanics: document.mechanics.iter().map(lesson).collect(),
        }
    }
}

/// The part of a cartridge that every format will keep.
#[derive(Deserialize)]
struct Label {
    source: String,
}

/// The file in the site's `studio` folder that a host's games are written into.
pub fn template_name(host: Host) -> &'static str {
    match host {
        Host::Arcade => "player.template",
        Host::Arena => "leaflet.template",
    }
}

/// The shape in which a page is best shown.
pub(crate) fn size_of(game: &Ruleset) -> [f32; 2] {
    match &game.engine {
        Engine::Arcade(design) => design.size.to_array(),
        Engine::Arena(_) => [400.0, 600.0],
    }
}

/// `template` is the built page that [`template_name`] names.
pub fn write(template: &str, version: &Version) -> Result<String, RuleError> {
    write_game(template, &version.source, Some(version))
}

/// The page for a rules file that is in no lineage.
pub fn write_loose(template: &str, source: &str) -> Result<String, RuleError> {
    write_game(template, source, None)
}

fn write_game(
    template: &str,
    source: &str,
    version: Option<&Version>,
) -> Result<String, RuleError> {
    let json = match Ruleset::read(source)?.engine {
        Engine::Arcade(design) => serde_json::to_string(&cartridge(&design, source, version)),
        Engine::Arena(modded) => serde_json::to_string(&leaflet::of(&modded, source, version)),
    };
    let json = json.expect("a cartridge is plain data");
    // With no `<` in it, no text of the user's can close the element.
    let filled = format!("{OPENING}{}", json.replace('<', "\\u003c"));
    Ok(template.replacen(OPENING, &filled, 1))
}

fn cartridge(design: &Design, source: &str, version: Option<&Version>) -> Cartridge {
    let document = &design.document;
    let shows = document
        .rules()
        .map(|(index, rule)| is_noticed(rule, document).then_some(index));
    let names = document.mechanics.iter().map(|it| it.name.text.as_str());
    let since = |name: &str| Some(version?.mechanic(name)?.since);
    let replay = |name| {
        let mut evidence = version?.judgement.evidence.iter();
        evidence.find(|it| it.mechanic == name)?.replay.clone()
    };
    let first_to = |does: &dyn Fn(&Rule) -> bool| {
        let doers = (document.mechanics.iter()).filter(|it| it.rules.iter().any(does));
        doers
            .filter_map(|it| since(&it.name.text))
            .min()
            .unwrap_or(1)
    };
    let pictures = design
        .kinds
        .iter()
        .zip(&document.kinds)
        .map(|(kind, declared)| Picture {
            look: kind.look.clone(),
            colour: kind.colour.clone(),
            health: kind.health,
            since: first_to(&|rule| spawned(rule) == Some(&declared.name.text)),
            role: declared.roles[0].text.clone(),
        });
    Cartridge {
        format: FORMAT,
        source: source.into(),
        title: document.title.clone(),
        version: version.map_or(1, |it| it.number),
        sky: design.sky.clone(),
        size: design.size.to_array(),
        controls: format!("{:?}", design.controls).to_lowercase(),
        puzzle: design.is_puzzle,
        ink: design.ink,
        grid: design.grid.to_array(),
        plots: design.plots,
        tools: design.tools.iter().map(|it| (it.kind, it.cost)).collect(),
        kinds: pictures.collect(),
        meters: document
            .meters
            .iter()
            .map(|it| {
                let since = first_to(&|rule| rule.mentions().contains(&it.name.text));
                (!it.hidden).then_some((it.max, since))
            })
            .collect(),
        since: names.clone().map(|it| since(it).unwrap_or(1)).collect(),
        replays: names.clone().map(replay).collect(),
        names: names.map(String::from).collect(),
        shows: shows.collect(),
        en: Texts::of(design, &Phrasebook::default()),
        pt: Texts::of(design, &PORTUGUESE),
    }
}

/// The rules inside one of our pages. `None` for any other HTML, or a page cut short.
pub fn source_of(html: &str) -> Option<String> {
    let (json, _) = html.split_once(OPENING)?.1.split_once(CLOSING)?;
    html.trim_end().ends_with("</html>").then_some(())?;
    serde_json::from_str::<Label>(json).ok().map(|it| it.source)
}

fn is_noticed(rule: &Rule, document: &Document) -> bool {
    let is_event = match &rule.trigger {
        Trigger::Host(event) if ["press", "switch"].contains(&event.name.text.as_str()) => {
            rule.condition.is_some()
        }
        Trigger::Host(event) => event.name.text != "spawn",
        Trigger::Full(_) | Trigger::Empty(_) => true,
        Trigger::Start | Trigger::Tick | Trigger::Every(_) => false,
    };
    is_event && !is_miss(rule, document)
}
