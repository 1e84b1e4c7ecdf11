//! The shape of all that is written here. The printed page, the app and the terminal each lay it
//! out.

use std::fmt;

use serde::Serialize;
use ts_rs::TS;
use world::RecordId;

#[derive(Clone, Debug, Serialize, TS)]
#[ts(export, export_to = "evening/")]
pub struct Section {
    pub kind: SectionKind,
    pub title: String,
    pub topics: Vec<Topic>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
#[ts(export_to = "evening/")]
pub enum SectionKind {
    Glance,
    Recap,
    Opening,
    Hooks,
    People,
    Clues,
    Journey,
    Handout,
    Site,
    Endings,
    Treasure,
    Numbers,
    Rulings,
    Neglect,
}

/// A hook, a person, a day, a room: a heading and a few lines.
#[derive(Clone, Debug, Default, Serialize, TS)]
#[ts(export, export_to = "evening/")]
pub struct Topic {
    /// A hook's letter, or a room's number.
    pub mark: String,
    pub title: String,
    /// A few facts that follow the title.
    pub tag: String,
    pub lines: Vec<Line>,
    /// What it is about, which can be shown to players.
    pub record: Option<RecordId>,
    /// Its number on the map.
    pub room: Option<u32>,
    pub fights: Vec<Fight>,
    /// The index after the last line of its scenes, or 0 if it has none.
    #[serde(skip)]
    pub(crate) scenes_end: usize,
}

/// Some of one kind of foe.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, TS)]
#[ts(export, export_to = "evening/")]
pub struct Fight {
    /// A position in the list of foes that comes with the topic.
    pub foe: usize,
    pub count: u32,
}

#[derive(Clone, Debug, Serialize, TS)]
#[ts(export_to = "evening/")]
pub struct Line {
    pub kind: LineKind,
    pub label: String,
    pub text: String,
    /// The evening can be run without it, so a crowded page leaves it out.
    #[serde(skip)]
    pub is_spare: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
#[ts(export_to = "evening/")]
pub enum LineKind {
    Plain,
    /// The first of a scene, whose label is the scene's heading.
    Scene,
    /// To be read to the players.
    Aloud,
    /// One of a list.
    Item,
    /// Something that may happen, with a box to tick.
    Tick,
    /// A map as wide as the text. Its text is SVG, and its label a caption.
    Map,
    /// A small map, which the lines after it flow round.
    Inset,
}

impl Line {
    pub fn is_drawing(&self) -> bool {
        matches!(self.kind, LineKind::Map | LineKind::Inset)
    }
}

impl Topic {
    pub(crate) fn new(title: &str, tag: &str) -> Self {
        Self {
            title: title.into(),
            tag: tag.into(),
            ..Self::default()
        }
    }

    /// Adds a line, unless `text` is empty.
    pub(crate) fn add(&mut self, kind: LineKind, label: &str, text: &str) -> &mut Self {
        if !text.trim().is_empty() {
            self.lines.push(Line {
                kind,
                label: label.into(),
                text: text.trim().into(),
                is_spare: false,
            });
        }
        self
    }

    pub(crate) fn plain(&mut self, label: &str, text: &str) -> &mut Self {
        self.add(LineKind::Plain, label, text)
    }

    pub(crate) fn aloud(&mut self, text: &str) -> &mut Self {
        self.add(LineKind::Aloud, "", text)
    }

    /// Adds a scene to a room, after the room's own words to read aloud and what lies behind them.
    pub(crate) fn add_scene(&mut self, scene: Self) {
        let is_own = |it: &&Line| it.label.is_empty() && !it.is_drawing();
        let after = self.lines.iter().take(2).take_while(is_own).count();
        let after = self.scenes_end.max(after);
        self.scenes_end = after + scene.lines.len();
        self.lines.splice(after..after, scene.lines);
        self.fights.splice(..0, scene.fights);
    }

    /// Whether it is a room in which no scene is played.
    pub(crate) fn is_side_room(&self) -> bool {
        self.room.is_some() && self.scenes_end == 0
    }

    /// As [`Self::add`], for a line that a crowded page may leave out.
    pub(crate) fn spare(&mut self, kind: LineKind, label: &str, text: &str) -> &mut Self {
        let from = self.lines.len();
        self.add(kind, label, text);
        (self.lines[from..].iter_mut()).for_each(|it| it.is_spare = true);
        self
    }
}

/// As plain text, for a terminal or a note.
impl fmt::Display for Topic {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let heading = crate::content::joined(&[&self.title, &self.tag], " · ");
        f.write_str(&heading)?;
        let mut lines = self.lines.iter().filter(|it| !it.is_drawing());
        lines.try_for_each(|line| match &*line.label {
            "" => write!(f, "\n  {}", line.text),
            label => write!(f, "\n  {label}: {}", line.text),
        })
    }
}
