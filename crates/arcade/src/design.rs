//! A checked rules file with its settings read: all that stays the same during a run.

use std::sync::Arc;

use dice::Vec2;
use rules::syntax::{self, Phrase};
use rules::{Document, KindSet, Program, RuleError};

use crate::words::Happening;
use crate::world::MOST_BODIES;
use crate::{Shape, WORDS};

#[derive(Debug)]
pub struct Design {
    pub document: Document,
    pub kinds: Vec<Kind>,
    pub size: Vec2,
    pub controls: Controls,
    pub about: String,
    pub sky: String,
    pub(crate) program: Arc<Program>,
    pub(crate) gravity: f32,
    pub(crate) scroll: f32,
    pub(crate) lives: f32,
    /// The kind that drawing makes, and the length that may be drawn.
    pub(crate) strokes: Option<(u8, f32)>,
    /// What each level begins with. Never empty.
    pub(crate) levels: Vec<Vec<Placement>>,
    pub(crate) avatars: KindSet,
    pub(crate) goals: KindSet,
    pub(crate) pickups: KindSet,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Controls {
    Tap,
    Steer,
    Point,
    Draw,
}

#[derive(Clone, Debug)]
pub struct Kind {
    pub look: String,
    pub colour: String,
    pub(crate) shape: Shape,
    pub(crate) half: Vec2,
    pub(crate) velocity: Vec2,
    pub(crate) weight: f32,
    pub(crate) lasts: f32,
    pub(crate) bounce: Option<f32>,
    pub(crate) scrolls: bool,
    pub(crate) solid: bool,
    pub(crate) fluid: bool,
    pub(crate) fenced: bool,
    /// The kinds whose touch some rule is waiting for.
    pub(crate) touches: KindSet,
    /// Whether some rule is waiting for it to reach an edge.
    pub(crate) watches_edges: bool,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Placement {
    pub kind: u8,
    pub position: Vec2,
    /// A tile's size, in place of the kind's own.
    pub half: Option<Vec2>,
}

/// The last line with this name, since a later one overrides an earlier.
fn setting<'a>(settings: &'a [Phrase], name: &str) -> Option<&'a Phrase> {
    settings.iter().rfind(|it| it.name.text == name)
}

fn pair(setting: &Phrase, first: usize) -> Vec2 {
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
        let levels = document
            .levels
            .iter()
            .map(|it| level(&document, &it.settings, size));
        let mut levels = levels.collect::<Result<Vec<_>, _>>()?;
        levels.resize(levels.len().max(1), Vec::new());
        let kinds = (0..)
            .zip(&document.kinds)
            .map(|(index, it)| kind(it, index, &program));
        Ok(Arc::new(Self {
            kinds: kinds.collect(),
            size,
            controls: match game("controls").map(|it| it.text(0)) {
                Some("steer") => Controls::Steer,
                Some("point") => Controls::Point,
                Some("draw") => Controls::Draw,
                _ => Controls::Tap,
            },
            about: game("about").map_or("", |it| it.text(0)).into(),
            sky: game("sky").map_or("dusk", |it| it.text(0)).into(),
            gravity: game("gravity").map_or(0.0, |it| it.number(0)),
            scroll: game("scroll").map_or(0.0, |it| it.number(0)),
            lives: game("lives").map_or(1.0, |it| it.number(0).round()),
            strokes: game("strokes").map(|it| (kind_index(&document, it.text(0)), it.number(1))),
            levels,
            avatars: program.kinds_with("avatar"),
            goals: program.kinds_with("goal"),
            pickups: program.kinds_with("pickup"),
            program: Arc::new(program),
            document,
        }))
    }
}

/// The first kind with this name or role. The checker has made sure that there is one.
fn kind_index(document: &Document, noun: &str) -> u8 {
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
    Kind {
        look: own("look").map_or("orb", |it| it.text(0)).into(),
        colour: own("look").map_or("cream", |it| it.text(1)).into(),
        shape,
        half,
        velocity: own("moves").map_or(Vec2::ZERO, |it| pair(it, 0)),
        weight: own("weight").map_or(0.0, |it| it.number(0)),
        lasts: own("lasts").map_or(f32::MAX, |it| it.number(0)),
        bounce: own("bounces").map(|it| it.number(0)),
        scrolls: own("scrolls").is_some(),
        solid: own("solid").is_some(),
        fluid: own("fluid").is_some(),
        fenced: own("fenced").is_some(),
        touches: KindSet(waiting(Happening::Touch).fold(0, |set, it| set | it[1].0)),
        watches_edges: waiting(Happening::Edge).next().is_some(),
    }
}

fn level(
    document: &Document,
    settings: &[Phrase],
    size: Vec2,
) -> Result<Vec<Placement>, RuleError> {
    let named = |name: &'static str| settings.iter().filter(move |it| it.name.text == name);
    let columns = named("row").map(|it| it.text(0).chars().count()).max();
    let side = size.x / columns.unwrap_or(1).max(1) as f32;
    let (mut placements, mut rows) = (Vec::<Placement>::new(), 0.0);
    for line in settings {
        if line.name.text == "place" {
            let kind = kind_index(document, line.text(0));
            placements.push(Placement {
                kind,
                position: pair(line, 1),
                half: None,
            });
        } else if line.name.text == "row" {
            let letters: Vec<char> = line.text(0).chars().collect();
            let mut column = 0.0;
            // A run of one letter is one box, so that nothing catches on the seams.
            for run in letters.chunk_by(|a, b| a == b) {
                let half = Vec2::new(run.len() as f32, 1.0) * side / 2.0;
                let position = Vec2::new(column, rows) * side + half;
                column += run.len() as f32;
                if let Some(tile) = named("tile").find(|it| it.text(0).starts_with(run[0])) {
                    let kind = kind_index(document, tile.text(1));
                    placements.push(Placement {
                        kind,
                        position,
                        half: Some(half),
                    });
                } else if !" .".contains(run[0]) {
                    let message = format!("`{}` stands for no tile", run[0]);
                    let help = format!("Add `tile \"{}\" is KIND`, or use a dot.", run[0]);
                    return Err(RuleError::new(line.name.at, message, help));
                }
            }
            rows += 1.0;
        }
        if placements.len() > MOST_BODIES {
            let message = format!("a level can hold at most {MOST_BODIES} things");
            return Err(RuleError::new(
                line.name.at,
                message,
                "Split it into two levels.",
            ));
        }
    }
    Ok(placements)
}
