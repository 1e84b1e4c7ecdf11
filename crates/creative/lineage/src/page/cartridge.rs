//! The data that is written into a 2D game's page: all that the player needs besides the engine.

use arcade::{Design, WORDS};
use rules::Phrasebook;
use rules::syntax::{self, Rule};
use serde::Serialize;
use ts_rs::TS;

use crate::Version;
use crate::language::PORTUGUESE;
use crate::replay::Replay;
use crate::rule_kinds::{is_visible, spawned};

const FORMAT: u32 = 3;

#[derive(Serialize, TS)]
#[ts(export, export_to = "evolve/")]
pub struct Cartridge {
    format: u32,
    source: String,
    title: String,
    version: u32,
    sky: String,
    size: [f32; 2],
    controls: String,
    puzzle: bool,
    /// The ink that each attempt starts with.
    ink: f32,
    /// The size of a plot, and the heights between which plots lie.
    grid: [f32; 2],
    plots: [f32; 2],
    /// The kind and price of each tool.
    tools: Vec<(u8, f32)>,
    kinds: Vec<Picture>,
    /// The size of each meter and the version that brought it, or null for a hidden one.
    meters: Vec<Option<(f32, u32)>>,
    /// For each mechanic, the version that brought it.
    since: Vec<u32>,
    /// For each rule, the mechanic to announce when it fires, or null if the player should not be
    /// shown it.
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
    /// The title and hint of each mechanic.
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

pub fn of(design: &Design, source: &str, version: Option<&Version>) -> Cartridge {
    let document = &design.document;
    let shows = document
        .rules()
        .map(|(index, rule)| is_visible(rule, document).then_some(index));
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
