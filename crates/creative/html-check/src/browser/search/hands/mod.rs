//! Turns a tactic into the inputs of the next stretch of a run.

mod moves;
mod targets;

use std::collections::BTreeMap;

use rng::Dice;

use super::tactic::Tactic;
use crate::browser::snapshot::Snapshot;
use crate::keys::{ARROWS, INTERRUPTING_KEYS};
use crate::run::Point;
use crate::{Input, Run, TimedInput};

pub struct Hands {
    /// The keys that the game's code names.
    named: Vec<String>,
    /// How often each target has been pressed, in all runs.
    presses: BTreeMap<Point, u32>,
    /// How many of the evenly scattered points have been used.
    scattered: usize,
    at: Point,
    last_press: u32,
    /// What a branch finds held down.
    releases: Vec<Input>,
    is_scrolled: bool,
}

/// Whatever a plan presses, it lets go before its end.
pub struct Plan {
    pub inputs: Vec<TimedInput>,
    pub until: u32,
}

/// A plan in the making. `frame` is where its next move begins.
struct Draft<'a> {
    hands: &'a mut Hands,
    view: &'a Snapshot,
    dice: &'a mut Dice,
    inputs: Vec<TimedInput>,
    frame: u32,
    is_finger: bool,
}

impl Hands {
    pub fn new(named: Vec<String>) -> Self {
        Self {
            named,
            presses: BTreeMap::new(),
            scattered: 0,
            at: (0, 0),
            last_press: 0,
            releases: Vec::new(),
            is_scrolled: false,
        }
    }

    /// Takes over from a run that has been replayed.
    pub fn begin_run(&mut self, way: &Run) {
        let last_press = way.inputs.iter().rfind(|it| it.1.release().is_some());
        self.last_press = last_press.map_or(0, |it| it.0);
        self.releases = way.releases();
        self.is_scrolled = !way.inputs.is_empty();
    }

    pub fn is_named(&self, code: &str) -> bool {
        self.named.iter().any(|it| it == code)
    }

    /// A key that may jump, flap or shoot.
    pub fn action_key(&self, dice: &mut Dice) -> String {
        let is_action = |it: &&str| !INTERRUPTING_KEYS.contains(it) && !ARROWS.contains(it);
        let named: Vec<_> = self
            .named
            .iter()
            .map(String::as_str)
            .filter(is_action)
            .collect();
        let own = dice.pick(&named).copied().unwrap_or("KeyX");
        let usual =
            |code, weight: f32| (code, weight * if self.is_named(code) { 2.0 } else { 1.0 });
        let keys = [
            usual("Space", 3.0),
            usual("ArrowUp", 1.0),
            (own, 0.5 + named.len().min(6) as f32 / 2.0),
        ];
        dice.pick_weighted(&keys, |it| it.1)
            .map_or(own, |it| it.0)
            .into()
    }

    pub fn plan(&mut self, tactic: &Tactic, view: &Snapshot, from: u32, dice: &mut Dice) -> Plan {
        let mut inputs: Vec<_> = self.releases.drain(..).map(|it| (from, it)).collect();
        let is_first = !std::mem::replace(&mut self.is_scrolled, true);
        // What is seen is then out of date, so a scroll is a stretch of its own.
        if view.scroll_range > 20 && (is_first || dice.chance(0.02)) {
            let elsewhere = dice.between(0..=view.scroll_range as u32) as i32;
            let to = if is_first || dice.chance(0.6) {
                view.scroll_of_game
            } else {
                elsewhere
            };
            inputs.push((from, Input::Scroll((0, to))));
            let until = from + 1;
            return Plan { inputs, until };
        }
        let is_finger = view.devices.touch && (!view.devices.mouse || dice.chance(0.15));
        let mut draft = Draft {
            hands: self,
            view,
            dice,
            inputs,
            frame: from,
            is_finger,
        };
        draft.follow(tactic);
        let mut inputs = draft.inputs;
        inputs.sort_by_key(|it| it.0);
        let until = draft.frame.max(inputs.last().map_or(from, |it| it.0) + 1);
        Plan { inputs, until }
    }
}
