//! A checked rules file with its settings read: all that stays the same during a run.

use std::sync::Arc;

use rng::Vec2;
use rules::syntax::{self, Phrase};
use rules::{Document, KindSet, Program, RuleError};

use crate::level::Level;
use crate::words::Happening;
use crate::{Shape, WORDS};

#[derive(Debug)]
pub struct Design {
    pub document: Document,
    pub kinds: Vec<Kind>,
    pub size: Vec2,
    pub controls: Controls,
    pub about: String,
    pub sky: String,
    /// Its levels are fixed, can be tried again for free, and must be solvable.
    pub is_puzzle: bool,
    pub tools: Vec<Tool>,
    /// The size of a plot, and the heights between which plots lie.
    pub grid: Vec2,
    pub plots: [f32; 2],
    /// What an attempt starts with, to draw or to build.
    pub ink: f32,
    pub(crate) program: Arc<Program>,
    pub(crate) gravity: f32,
    pub(crate) scroll: f32,
    pub(crate) lives: f32,
    /// The kind that drawing makes.
    pub(crate) strokes: Option<u8>,
    /// Never empty.
    pub(crate) levels: Vec<Level>,
    pub(crate) solids: KindSet,
    pub(crate) hazards: KindSet,
    pub(crate) allies: KindSet,
    pub(crate) shots: KindSet,
    pub(crate) walls: KindSet,
    /// The kinds that some rule is waiting for the player to tap.
    pub(crate) pokeable: KindSet,
    pub(crate) avatars: KindSet,
    pub(crate) goals: KindSet,
    pub(crate) pickups: KindSet,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Controls {
    Tap,
    Steer,
    Slide,
    Walk,
    Point,
    Draw,
}

#[derive(Clone, Debug)]
pub struct Kind {
    pub look: String,
    pub colour: String,
    /// Zero if it cannot be hit.
    pub health: f32,
    pub(crate) shape: Shape,
    pub(crate) half: Vec2,
    /// Whether the file gives it a shape.
    pub(crate) shaped: bool,
    pub(crate) fastest: Option<f32>,
    /// Its main role, as the kinds that have it.
    pub(crate) fellows: KindSet,
    pub(crate) velocity: Vec2,
    pub(crate) weight: f32,
    pub(crate) lasts: f32,
    pub(crate) bounce: Option<f32>,
    pub(crate) scrolls: bool,
    pub(crate) fluid: bool,
    pub(crate) fenced: bool,
    /// The kinds whose touch some rule is waiting for.
    pub(crate) touches: KindSet,
    /// Whether some rule is waiting for it to reach an edge.
    pub(crate) watches_edges: bool,
}

/// Something that the player can build.
#[derive(Clone, Copy, Debug)]
pub struct Tool {
    pub kind: u8,
    /// In ink.
    pub cost: f32,
}

/// The last line with this name, since a later one overrides an earlier.
fn setting<'a>(settings: &'a [Phrase], name: &str) -> Option<&'a Phrase> {
    settings.iter().rfind(|it| it.name.text == name)
}

pub(crate) fn pair(setting: &Phrase, first: usize) -> Vec2 {
    Vec2::new(setting.number(first), setting.number(first + 1))
}

impl Design {
    pub fn read(source: &str) -> Result<Arc<Self>, RuleError> {
        Self::new(rules::parse(source, &WORDS)?)
    }

    pub fn new(document: Document) -> Result<Arc<Self>, RuleError> {
        let program = rules::check(&document, &WORDS)?;
        if document.title.trim().is_empty() {
            let help = "Add a line `game \"Title\"`. A file of mechanics alone cannot be played.";
            return Err(RuleError::new(
                Default::default(),
                "this file has no game",
                help,
            ));
        }
        let game = |name| setting(&document.settings, name);
        let size = game("size").map_or(Vec2::new(360.0, 600.0), |it| pair(it, 0));
        let grid = game("grid").map(|it| pair(it, 0));
        let levels = document
            .levels
            .iter()
            .map(|it| Level::read(&document, &it.settings, size, grid));
        let mut levels = levels.collect::<Result<Vec<_>, _>>()?;
        levels.resize_with(levels.len().max(1), Level::default);
        let tools = document.settings.iter().filter(|it| it.name.text == "tool");
        let tools = tools.map(|it| Tool {
            kind: kind_index(&document, it.text(0)),
            cost: it.number(1),
        });
        let solids = (document.kinds.iter().enumerate())
            .filter(|(_, it)| setting(&it.settings, "solid").is_some());
        let poked = program.subjects(Happening::Poke as u16);
        let kinds = (0..)
            .zip(&document.kinds)
            .map(|(index, it)| kind(it, index, &program));
        Ok(Arc::new(Self {
            kinds: kinds.collect(),
            size,
            controls: match game("controls").map(|it| it.text(0)) {
                Some("steer") => Controls::Steer,
                Some("slide") => Controls::Slide,
                Some("walk") => Controls::Walk,
                Some("point") => Controls::Point,
                Some("draw") => Controls::Draw,
                _ => Controls::Tap,
            },
            about: game("about").map_or("", |it| it.text(0)).into(),
            sky: game("sky").map_or("dusk", |it| it.text(0)).into(),
            gravity: game("gravity").map_or(0.0, |it| it.number(0)),
            scroll: game("scroll").map_or(0.0, |it| it.number(0)),
            lives: game("lives").map_or(1.0, |it| it.number(0).round()),
            strokes: game("strokes").map(|it| kind_index(&document, it.text(0))),
            ink: (game("ink").map(|it| it.number(0)))
                .or(game("strokes").map(|it| it.number(1)))
                .unwrap_or(0.0),
            is_puzzle: game("puzzle").is_some(),
            tools: tools.collect(),
            grid: grid.unwrap_or(Vec2::splat(60.0)),
            plots: game("plots").map_or([0.0, size.y], |it| pair(it, 0).to_array()),
            solids: KindSet(solids.fold(0, |set, (index, _)| set | 1 << index)),
            pokeable: KindSet(poked.fold(0, |set, it| set | it[0].0)),
            hazards: program.kinds_with("hazard"),
            allies: program.kinds_with("ally"),
            shots: program.kinds_with("shot"),
            walls: program.kinds_with("wall"),
            levels,
            avatars: program.kinds_with("avatar"),
            goals: program.kinds_with("goal"),
            pickups: program.kinds_with("pickup"),
            program: Arc::new(program),
            document,
        }))
    }

    /// The last line under `game` with this name.
    pub fn setting(&self, name: &str) -> Option<&Phrase> {
        setting(&self.document.settings, name)
    }

    pub fn level_count(&self) -> usize {
        self.levels.len()
    }

    pub(crate) fn listens(&self, event: Happening) -> bool {
        self.program.subjects(event as u16).next().is_some()
    }
}

/// The first kind with this name or role. The checker has made sure that there is one.
pub(crate) fn kind_index(document: &Document, noun: &str) -> u8 {
    let names = |kind: &syntax::Kind| {
        kind.roles
            .iter()
            .chain([&kind.name])
            .any(|it| it.text == noun)
    };
    document.kinds.iter().position(names).unwrap_or(0) as u8
}

fn kind(kind: &syntax::Kind, index: u8, program: &Program) -> Kind {
    let own = |name| setting(&kind.settings, name);
    let (shape, half) = match (own("gap"), own("box"), own("circle")) {
        (Some(gap), ..) => (Shape::Gap, pair(gap, 0) / 2.0),
        (_, Some(size), _) => (Shape::Box, pair(size, 0) / 2.0),
        (.., circle) => (
            Shape::Circle,
            Vec2::splat(circle.map_or(10.0, |it| it.number(0))),
        ),
    };
    let waiting = |event: Happening| program.subjects(event as u16).filter(|it| it[0].has(index));
    let contacts = waiting(Happening::Touch).chain(waiting(Happening::Leave));
    Kind {
        look: own("look").map_or("orb", |it| it.text(0)).into(),
        colour: own("look").map_or("cream", |it| it.text(1)).into(),
        shape,
        half,
        shaped: ["gap", "box", "circle"].iter().any(|it| own(it).is_some()),
        fastest: own("fastest").map(|it| it.number(0)),
        health: own("health").map_or(0.0, |it| it.number(0)),
        fellows: program.kinds_with(&kind.roles[0].text),
        velocity: own("moves").map_or(Vec2::ZERO, |it| pair(it, 0)),
        weight: own("weight").map_or(0.0, |it| it.number(0)),
        lasts: own("lasts").map_or(f32::MAX, |it| it.number(0)),
        bounce: own("bounces").map(|it| it.number(0)),
        scrolls: own("scrolls").is_some(),
        fluid: own("fluid").is_some(),
        fenced: own("fenced").is_some(),
        touches: KindSet(contacts.fold(0, |set, it| set | it[1].0)),
        watches_edges: waiting(Happening::Edge).next().is_some(),
    }
}
