//! The input of one tick, and which inputs a game reads.

use rules::syntax::Rule;
use rules::{Document, KindSet, Usage};

/// What players, bots and replays send each tick.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Input {
    pub main: bool,
    pub switch: bool,
    /// Steering to the right and down, from -127 to 127. In a game with tools, the first number is
    /// the index of the selected tool instead.
    pub steer: [i8; 2],
    /// Where the pointer is held down, in the game's own units.
    pub pointer: Option<[i16; 2]>,
}

/// A set of the controls, such as those that some rules read.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Inputs {
    pub main: bool,
    /// Keeping the main button down.
    pub hold: bool,
    /// Letting go of the main button.
    pub lift: bool,
    pub second: bool,
    /// Pointing at a spot or a thing.
    pub pointer: bool,
    /// Pointing at a spot, whatever is there.
    pub spot: bool,
    /// The kinds that can be tapped.
    pub pokes: KindSet,
    pub steer_x: bool,
    pub steer_y: bool,
}

impl Inputs {
    pub(crate) fn read_by(rule: &Rule, document: &Document) -> Self {
        let usage = Usage::of(rule);
        let is_poked = |kind: &rules::syntax::Kind| {
            let mut nouns = kind.roles.iter().chain([&kind.name]);
            usage.event == "poke" && nouns.any(|it| usage.subjects == [it.text.as_str()])
        };
        let poked = document
            .kinds
            .iter()
            .enumerate()
            .filter(|it| is_poked(it.1));
        let spot = usage.event == "point" || usage.reads_any(&["pointer_x", "pointer_y"]);
        Self {
            main: usage.is_on(&["press", "lift"]) || usage.reads_any(&["held"]),
            hold: usage.event == "lift" || usage.reads_any(&["held"]),
            lift: usage.event == "lift",
            second: usage.event == "switch",
            pointer: spot || usage.event == "poke",
            spot,
            pokes: KindSet(poked.fold(0, |set, (index, _)| set | 1 << index)),
            steer_x: usage.reads_any(&["steer_x"]),
            steer_y: usage.reads_any(&["steer_y"]),
        }
    }

    fn joined(self, other: Self, join: impl Fn(u64, u64) -> u64) -> Self {
        let flag = |ours: bool, theirs: bool| join(ours.into(), theirs.into()) & 1 == 1;
        Self {
            main: flag(self.main, other.main),
            hold: flag(self.hold, other.hold),
            lift: flag(self.lift, other.lift),
            second: flag(self.second, other.second),
            pointer: flag(self.pointer, other.pointer),
            spot: flag(self.spot, other.spot),
            pokes: KindSet(join(self.pokes.0, other.pokes.0)),
            steer_x: flag(self.steer_x, other.steer_x),
            steer_y: flag(self.steer_y, other.steer_y),
        }
    }

    pub fn with(self, other: Self) -> Self {
        self.joined(other, |ours, theirs| ours | theirs)
    }

    pub fn without(self, other: Self) -> Self {
        self.joined(other, |ours, theirs| ours & !theirs)
    }

    pub fn is_empty(self) -> bool {
        self == Self::default()
    }

    pub fn overlaps(self, other: Self) -> bool {
        self.without(other) != self
    }
}
