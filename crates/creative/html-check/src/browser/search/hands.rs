//! Turns a tactic into the inputs of the next stretch of a run.

use std::collections::BTreeMap;

use rng::Dice;

use super::tactic::{Aim, Button, Tactic};
use crate::browser::snapshot::{Snapshot, scattered};
use crate::keys::{ARROWS, INTERRUPTING_KEYS, Key};
use crate::run::Point;
use crate::{Input, Run, TimedInput};

/// The frames of a stretch that needs no fresh look at the page.
const STRETCH: u32 = 120;
/// Presses within a square of this many pixels count as one target.
const TARGET_SIZE: i32 = 16;
const OTHER_KEYS: &str = "a b c d e f g h i j k l m n o p q r s t u v w x y z 0 1 2 3 4 5 6 7 8 9 \
    Space Enter Enter Shift Control Escape Backspace ArrowLeft ArrowRight ArrowUp ArrowDown";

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

impl Draft<'_> {
    fn follow(&mut self, tactic: &Tactic) {
        // Things move, so a tactic that aims at them looks again soon.
        let length = match tactic {
            Tactic::Answer(_) | Tactic::Type | Tactic::Forms => 1,
            Tactic::Taps { aim, .. } | Tactic::Drags { aim, .. } | Tactic::Sweep { aim, .. } => {
                if *aim == Aim::Anywhere {
                    STRETCH
                } else {
                    25
                }
            }
            _ => STRETCH,
        };
        let (from, end) = (self.frame, self.frame + length);
        if let Tactic::Sweep { is_down: true, .. } = tactic {
            self.put(0, Input::pointer(self.is_finger)[0](self.hands.at));
        }
        while self.frame < end {
            self.make_move(tactic);
        }
        match tactic {
            Tactic::Sweep { is_down: true, .. } => {
                self.put(0, Input::pointer(self.is_finger)[2](self.hands.at))
            }
            Tactic::Rhythm {
                lean: Some(key), ..
            } => {
                self.inputs.push((from, Input::KeyDown(key.clone())));
                self.put(0, Input::KeyUp(key.clone()));
            }
            _ => {}
        }
    }

    fn make_move(&mut self, tactic: &Tactic) {
        self.frame += match tactic {
            Tactic::Wait => STRETCH,
            Tactic::Answer(button) => {
                self.press(button, 0, 3);
                6
            }
            Tactic::Rhythm {
                button,
                period,
                held,
                jitter,
                ..
            } => {
                // A beat that is well off the rhythm climbs or dives.
                let spread = if self.dice.chance(0.25) {
                    0.65
                } else {
                    *jitter
                };
                let gap = *period as f32 * (1.0 + spread * self.dice.within(-1.0..1.0));
                let wait = (self.hands.last_press + gap as u32).saturating_sub(self.frame);
                let down = ((gap * held) as u32).max(2);
                self.press(button, wait, down);
                wait + down + 2
            }
            Tactic::Wander {
                directions,
                pace,
                taps,
                action,
            } => {
                let time = self.dice.between(pace / 3 + 2..=pace * 3 / 2 + 2);
                let rests = self.dice.chance(0.1);
                let keys = self.dice.pick(directions).filter(|_| !rests);
                for key in keys.into_iter().flatten() {
                    self.press(&Button::Key(key.clone()), 0, if *taps { 2 } else { time });
                    // A held key repeats, and some games move only when it does.
                    for repeat in (20..time).step_by(4).filter(|_| !taps) {
                        self.put(repeat, Input::KeyDown(key.clone()));
                    }
                }
                let mut at = self.dice.below(12);
                while let Some(action) = action.as_ref().filter(|_| at + 3 < time) {
                    let down = self.dice.between(2..=14).min(time - at - 2);
                    match action {
                        Button::Pointer(_) => {
                            let target = Button::Pointer(self.target(Aim::Things));
                            self.press(&target, at, down)
                        }
                        key => self.press(key, at, down),
                    }
                    at += down + self.dice.between(3..=16);
                }
                time
            }
            Tactic::Keys { pace } => {
                let all: Vec<_> = OTHER_KEYS.split_whitespace().collect();
                let named = self
                    .dice
                    .pick(&self.hands.named)
                    .filter(|_| self.dice.chance(0.5));
                let name = named
                    .cloned()
                    .or(self.dice.pick(&all).map(|it| it.to_string()));
                self.type_key(&name.unwrap_or_default(), 0, pace - 2);
                *pace
            }
            Tactic::Type => self.type_word(),
            Tactic::Taps { aim, pause } => {
                let at = self.target(*aim);
                if !self.is_finger && self.dice.chance(0.03) {
                    self.put(0, Input::RightPress(at));
                    self.put(2, Input::RightRelease(at));
                } else {
                    self.press(&Button::Pointer(at), 0, 2);
                }
                self.dice.between(5..=2 * pause)
            }
            Tactic::Drags { aim, length, pause } => self.drag(*aim, *length) + pause,
            Tactic::Sweep { aim, pace, is_down } => {
                let (from, to) = (self.hands.at, self.target(*aim));
                let is_finger = self.is_finger && *is_down;
                self.glide(Input::pointer(is_finger)[1], from, to, 0, *pace)
            }
            Tactic::Forms => self.fill(),
        };
    }

    fn put(&mut self, after: u32, input: Input) {
        self.inputs.push((self.frame + after, input));
    }

    fn press(&mut self, button: &Button, after: u32, frames: u32) {
        self.hands.last_press = self.frame + after;
        match *button {
            Button::Key(ref code) => {
                self.put(after, Input::KeyDown(code.clone()));
                self.put(after + frames, Input::KeyUp(code.clone()));
            }
            Button::Pointer(at) => {
                let [down, _, up] = Input::pointer(self.is_finger);
                // Some games find what is under the pointer only on their next frame.
                if !self.is_finger {
                    self.put(after, Input::Move(at));
                }
                self.put(after + 1, down(at));
                self.put(after + 1 + frames, up(at));
                self.hands.at = at;
            }
        }
    }

    fn type_key(&mut self, name: &str, after: u32, frames: u32) {
        if let Some(key) = Key::named(name) {
            self.press(&Button::Key(key.code), after, frames);
        }
    }

    fn type_word(&mut self) -> u32 {
        let words = self.dice.pick(&self.view.landmarks).map(|it| it.words().0);
        let word = words.and_then(|it| self.dice.pick(&it).cloned());
        let letters = word.iter().flat_map(|it| it.split_inclusive(|_| true));
        let mut after = 0;
        for name in letters.take(16).chain(["Enter"]) {
            self.type_key(name, after, 2);
            after += 4;
        }
        after + 10
    }

    /// Gives a form control a value, and then perhaps submits it.
    fn fill(&mut self) -> u32 {
        if let Some(field) = self.dice.pick(&self.view.fields)
            && let Some(value) = self.dice.pick(&field.values)
        {
            self.put(0, Input::Fill(field.at, value.clone()));
        }
        match self.dice.below(3) {
            0 => self.type_key("Enter", 2, 2),
            1 => {
                let control = Button::Pointer(self.target(Aim::Controls));
                self.press(&control, 2, 2);
            }
            _ => {}
        }
        self.dice.between(10..=90)
    }

    fn drag(&mut self, aim: Aim, length: u32) -> u32 {
        let from = self.target(aim);
        let mut offset = || (length as f32 * self.dice.within(-1.0..1.0)) as i32;
        let (across, down) = (offset(), offset());
        let to = match self.dice.below(4) {
            0 => (from.0 + across.signum() * length as i32, from.1),
            1 => (from.0, from.1 + down.signum() * length as i32),
            2 => self.target(aim),
            _ => (from.0 + across, from.1 + down),
        };
        let [press, drag, release] = Input::pointer(self.is_finger);
        if !self.is_finger {
            self.put(0, Input::Move(from));
        }
        self.put(1, press(from));
        let frames = self.dice.between(4..=16);
        let end = self.glide(drag, from, to, 2, frames);
        self.put(end, release(to));
        end + 1
    }

    /// Moves the pointer in a line, and gives the frame after its last step.
    fn glide(
        &mut self,
        step: fn(Point) -> Input,
        from: Point,
        to: Point,
        after: u32,
        frames: u32,
    ) -> u32 {
        let steps = (frames / 2).clamp(1, 8) as i32;
        for done in 1..=steps {
            let along = |from, to| from + (to - from) * done / steps;
            let at = (along(from.0, to.0), along(from.1, to.1));
            self.put(after + 2 * (done as u32 - 1), step(at));
        }
        self.hands.at = to;
        after + frames.max(2)
    }

    /// Of a few candidates, the one that has been pressed least. Now and then it is a neighbour of
    /// the last, as on a board.
    fn target(&mut self, aim: Aim) -> Point {
        if self.dice.chance(0.1) {
            let (step, (x, y)) = (self.dice.between(0..=80) as i32, self.hands.at);
            let ways = [(x + step, y), (x - step, y), (x, y + step), (x, y - step)];
            return ways[self.dice.below(4) as usize];
        }
        let square = |at: Point| (at.0 / TARGET_SIZE, at.1 / TARGET_SIZE);
        let tries = if self.dice.chance(0.5) { 1 } else { 4 };
        let candidates: Vec<_> = (0..tries).map(|_| self.candidate(aim)).collect();
        let presses = &mut self.hands.presses;
        let least = candidates
            .into_iter()
            .min_by_key(|it| presses.get(&square(*it)).copied());
        let at = least.unwrap_or_default();
        *presses.entry(square(at)).or_default() += 1;
        at
    }

    fn candidate(&mut self, aim: Aim) -> Point {
        let (view, dice) = (self.view, &mut *self.dice);
        let found = match aim {
            Aim::Controls => {
                let controls: Vec<_> = view.landmarks.iter().filter(|it| it.control).collect();
                let control = dice.pick(&controls);
                let control =
                    control.filter(|it| dice.chance(0.1) || !it.words().is_interruption());
                control.map(|it| it.point())
            }
            Aim::Things if view.shapes.is_empty() || dice.chance(0.15) => {
                dice.pick(&view.landmarks).map(|it| it.point())
            }
            Aim::Things => dice.pick(&view.shapes).copied(),
            Aim::Anywhere => None,
        };
        found.unwrap_or_else(|| {
            self.hands.scattered += 1;
            let (across, down) = scattered(self.hands.scattered);
            // Menus stand in the middle.
            view.stage
                .at((if dice.chance(0.2) { 0.5 } else { across }, down))
        })
    }
}
