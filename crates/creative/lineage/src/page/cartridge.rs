//! The data that is written into a 2D game's page: all that the player needs besides the engine.

use arcade::{Design, WORDS};
use rules::Phrasebook;
use rules::syntax;
use serde::Serialize;
use ts_rs::TS;

use super::teaching::{self, Power};
use crate::Version;
use crate::language::PORTUGUESE;
use crate::replay::Replay;
use crate::rule_kinds::is_visible;

const FORMAT: u32 = 4;
/// The sounds that a kind can name.
const SOUNDS: [&str; 6] = ["chime", "whoosh", "pop", "zap", "thud", "buzz"];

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
    inputs: Inputs,
    /// For the main and the second button, the meter that says whether its power is ready.
    powers: [Option<Power>; 2],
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
    /// For each twist of a puzzle, the first of the levels that need it.
    first_levels: Vec<Option<usize>>,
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
    /// The number that is drawn on it, if any.
    shows: String,
    aims: bool,
    sound: String,
    /// For a picture of wind, the way in which its rules push other things.
    blows: [f32; 2],
    /// The evolved mechanic that brings it.
    mechanic: Option<usize>,
}

/// The inputs that the rules read.
#[derive(Serialize, TS)]
#[ts(export_to = "evolve/")]
struct Inputs {
    main: bool,
    hold: bool,
    second: bool,
    pointer: bool,
    steer_x: bool,
    steer_y: bool,
}

/// What a page says about its game, in one language.
#[derive(Serialize, TS)]
#[ts(export_to = "evolve/")]
struct Texts {
    about: String,
    levels: Vec<String>,
    meters: Vec<String>,
    /// The name of each kind, and the word that is drawn by it.
    kinds: Vec<String>,
    labels: Vec<String>,
    /// The main and second buttons, where the game names them.
    buttons: Vec<String>,
    /// The title and hint of each mechanic.
    mechanics: Vec<(String, String)>,
}

impl Texts {
    fn of(design: &Design, book: &Phrasebook) -> Self {
        let document = &design.document;
        let text = |written: &str| book.text(document, written, &WORDS);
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
            kinds: (document.kinds.iter().map(|it| book.title(&it.name.text))).collect(),
            labels: design.kinds.iter().map(|it| text(&it.label)).collect(),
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
    let since: Vec<_> = names.clone().map(|it| since(it).unwrap_or(1)).collect();
    let replay = |name| {
        let mut evidence = version?.judgement.evidence.iter();
        evidence.find(|it| it.mechanic == name)?.replay.clone()
    };
    let replays: Vec<_> = names.clone().map(replay).collect();
    let bringers = teaching::bringers(document, &since);
    let first_levels = (0..since.len()).map(|index| {
        let filmed = replays[index].as_ref().map(|it| it.level as usize);
        let level = teaching::first_level(document, &bringers, index).or(filmed);
        level.filter(|&it| design.is_puzzle && since[index] > 1 && it > 0)
    });
    let meters = document.meters.iter().map(|meter| {
        let naming = (document.rules()).filter(|it| it.1.mentions().contains(&meter.name.text));
        let since = naming.map(|it| since[it.0]).min().unwrap_or(1);
        (!meter.hidden).then_some((meter.max, since))
    });
    let inputs = design.inputs();
    Cartridge {
        format: FORMAT,
        source: source.into(),
        title: document.title.clone(),
        version: version.map_or(1, |it| it.number),
        sky: design.sky.clone(),
        size: design.size.to_array(),
        controls: format!("{:?}", design.controls).to_lowercase(),
        inputs: Inputs {
            main: inputs.main,
            hold: inputs.hold,
            second: inputs.second,
            pointer: inputs.pointer,
            steer_x: inputs.steer_x,
            steer_y: inputs.steer_y,
        },
        powers: teaching::powers(document),
        puzzle: design.is_puzzle,
        ink: design.ink,
        grid: design.grid.to_array(),
        plots: design.plots,
        tools: design.tools.iter().map(|it| (it.kind, it.cost)).collect(),
        kinds: pictures(design, &bringers),
        meters: meters.collect(),
        first_levels: first_levels.collect(),
        since,
        replays,
        names: names.map(String::from).collect(),
        shows: shows.collect(),
        en: Texts::of(design, &Phrasebook::default()),
        pt: Texts::of(design, &PORTUGUESE),
    }
}

/// A new kind that names no sound takes the next of those that no kind names.
fn pictures(design: &Design, bringers: &[Option<usize>]) -> Vec<Picture> {
    let mut sounds = SOUNDS;
    sounds.sort_by_key(|sound| design.kinds.iter().any(|it| it.sound == *sound));
    let mut spare_sounds = sounds.into_iter().cycle();
    let kinds = design.kinds.iter().zip(&design.document.kinds);
    let pictures = kinds
        .zip(bringers)
        .map(|((kind, declared), &mechanic)| Picture {
            look: kind.look.clone(),
            colour: kind.colour.clone(),
            health: kind.health,
            role: declared.roles[0].text.clone(),
            shows: kind.shows.clone(),
            aims: kind.aims,
            sound: match mechanic.is_some() && kind.sound.is_empty() {
                true => spare_sounds.next().unwrap_or_default().into(),
                false => kind.sound.clone(),
            },
            blows: match kind.look == "wind" {
                true => teaching::push_of(&design.document, &declared.name.text),
                false => [0.0; 2],
            },
            mechanic,
        });
    pictures.collect()
}
