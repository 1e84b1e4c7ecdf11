//! A checked rules file with its settings read: all that stays the same during a run.

use std::sync::Arc;

use rng::Vec2;
use rules::syntax::{self, Phrase};
use rules::{Document, KindSet, Program, RuleError, Usage};

use crate::level::Level;
use crate::settings::{kind_index, pair, setting};
use crate::vocabulary::EngineEvent;
use crate::{Inputs, Shape, WORDS};

#[derive(Debug)]
pub struct Design {
    pub document: Document,
    pub kinds: Vec<Kind>,
    pub size: Vec2,
    pub controls: Controls,
    pub about: String,
    pub sky: String,
    /// Whether it is a puzzle: its levels are fixed, can be tried again for free, and must be
    /// solvable.
    pub is_puzzle: bool,
    pub tools: Vec<Tool>,
    /// The size of a plot, which is a cell of the grid that tools build on.
    pub grid: Vec2,
    /// The heights between which plots lie.
    pub plots: [f32; 2],
    /// The ink that an attempt starts with, for drawing or building.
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
    pub(crate) bouncing_shots: KindSet,
    pub(crate) walls: KindSet,
    /// The kinds that have a rule for being tapped.
    pub(crate) tappable: KindSet,
    pub(crate) avatars: KindSet,
    pub(crate) goals: KindSet,
    pub(crate) pickups: KindSet,
    pub(crate) forgiving: KindSet,
    /// For each rule, the inputs that it reads.
    pub(crate) rule_inputs: Vec<Inputs>,
    /// For each meter, what a unit of it is worth to a bot.
    pub(crate) meter_worths: Vec<f32>,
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
    /// Empty where the kind has none, as are `shows` and `sound`.
    pub label: String,
    pub shows: String,
    pub sound: String,
    pub aims: bool,
    pub(crate) warns: f32,
    /// Zero for a kind that cannot be hit.
    pub health: f32,
    pub(crate) shape: Shape,
    pub(crate) half: Vec2,
    /// Whether the file gives it a shape.
    pub(crate) shaped: bool,
    pub(crate) fastest: Option<f32>,
    /// All kinds that have this kind's main role.
    pub(crate) same_role: KindSet,
    pub(crate) velocity: Vec2,
    pub(crate) weight: f32,
    pub(crate) lasts: f32,
    pub(crate) bounce: Option<f32>,
    pub(crate) scrolls: bool,
    pub(crate) fluid: bool,
    pub(crate) fenced: bool,
    /// The kinds that have a rule for touching or leaving this kind.
    pub(crate) touches: KindSet,
    /// Whether there is a rule for this kind reaching an edge.
    pub(crate) watches_edges: bool,
}

/// Something that the player can build.
#[derive(Clone, Copy, Debug)]
pub struct Tool {
    pub kind: u8,
    /// Its price in ink.
    pub cost: f32,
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
        let kinds_that = |name| {
            let kinds = document.kinds.iter().enumerate();
            let those = kinds.filter(|(_, it)| setting(&it.settings, name).is_some());
            KindSet(those.fold(0, |set, (index, _)| set | 1 << index))
        };
        let rule_inputs = document
            .rules()
            .map(|(_, rule)| Inputs::read_by(rule, &document));
        let is_harm = |rule: &Usage| rule.does_any(&["lose", "hurt"]);
        let poked = program.subjects(EngineEvent::Poke as u16);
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
            solids: kinds_that("solid"),
            forgiving: kinds_that("forgiving"),
            rule_inputs: rule_inputs.collect(),
            meter_worths: rules::meter_worths(&document, &WORDS, is_harm),
            tappable: KindSet(poked.fold(0, |set, it| set | it[0].0)),
            hazards: program.kinds_with("hazard"),
            allies: program.kinds_with("ally"),
            bouncing_shots: KindSet(program.kinds_with("shot").0 & kinds_that("bounces").0),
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

    /// The inputs that the rules read.
    pub fn inputs(&self) -> Inputs {
        self.inputs_of(u128::MAX)
    }

    /// The inputs that some rules read. The rules are given as one bit for each index.
    pub fn inputs_of(&self, rules: u128) -> Inputs {
        let each = self.rule_inputs.iter().enumerate();
        let chosen = each.filter(|(index, _)| rules >> index & 1 == 1);
        chosen.fold(Inputs::default(), |all, (_, &it)| all.with(it))
    }

    pub fn level_count(&self) -> usize {
        self.levels.len()
    }

    pub(crate) fn listens(&self, event: EngineEvent) -> bool {
        self.program.subjects(event as u16).next().is_some()
    }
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
    let waiting = |event: EngineEvent| program.subjects(event as u16).filter(|it| it[0].has(index));
    let contacts = waiting(EngineEvent::Touch).chain(waiting(EngineEvent::Leave));
    Kind {
        look: own("look").map_or("orb", |it| it.text(0)).into(),
        colour: own("look").map_or("cream", |it| it.text(1)).into(),
        label: own("label").map_or("", |it| it.text(0)).into(),
        shows: own("shows").map_or("", |it| it.text(0)).into(),
        sound: own("sound").map_or("", |it| it.text(0)).into(),
        aims: own("aims").is_some(),
        warns: own("warns").map_or(0.0, |it| it.number(0)),
        shape,
        half,
        shaped: ["gap", "box", "circle"].iter().any(|it| own(it).is_some()),
        fastest: own("fastest").map(|it| it.number(0)),
        health: own("health").map_or(0.0, |it| it.number(0)),
        same_role: program.kinds_with(&kind.roles[0].text),
        velocity: own("moves").map_or(Vec2::ZERO, |it| pair(it, 0)),
        weight: own("weight").map_or(0.0, |it| it.number(0)),
        lasts: own("lasts").map_or(f32::MAX, |it| it.number(0)),
        bounce: own("bounces").map(|it| it.number(0)),
        scrolls: own("scrolls").is_some(),
        fluid: own("fluid").is_some(),
        fenced: own("fenced").is_some(),
        touches: KindSet(contacts.fold(0, |set, it| set | it[1].0)),
        watches_edges: waiting(EngineEvent::Edge).next().is_some(),
    }
}
