//! The presses, drags and typing that each tactic is made of.

use super::Draft;
use crate::Input;
use crate::browser::search::tactic::{Aim, Button, Tactic};
use crate::keys::Key;
use crate::run::Point;

/// The frames of a stretch that needs no fresh look at the page.
const STRETCH: u32 = 120;
const OTHER_KEYS: &str = "a b c d e f g h i j k l m n o p q r s t u v w x y z 0 1 2 3 4 5 6 7 8 9 \
    Space Enter Enter Shift Control Escape Backspace ArrowLeft ArrowRight ArrowUp ArrowDown";

impl Draft<'_> {
    pub(super) fn follow(&mut self, tactic: &Tactic) {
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
}
