//! The blind player. It chooses each gesture knowing only what the page shows and which keys its
//! code names.

use std::collections::VecDeque;

use super::gesture::Gesture;
use super::snapshot::{Devices, Landmark, Share, Snapshot, scattered};
use crate::code::Code;
use crate::keys::{ARROWS, INTERRUPTING_KEYS, Key, named_keys};
use crate::run::Point;

const MAX_KEYS: usize = 12;
/// How many gestures go by before a start or retry button is tried a second time.
const GESTURES_BETWEEN_PRESSES: usize = 6;
const CENTRE: Share = (0.5, 0.5);

/// A planned input, which becomes a gesture when its turn comes. Points are fractions of the
/// stage's width and height.
#[derive(Clone)]
enum Move {
    Wait(u32),
    Keys(Vec<Key>, u32, u32),
    Stroke(Share, Share),
    /// Taps one of the page's controls, chosen by this number, which may exceed their count.
    Control(usize),
    /// Taps one of the page's texts or controls, whatever it says.
    Landmark(usize),
}

pub struct BlindPlayer {
    moves: VecDeque<Move>,
    /// The keys that the game's code names.
    keys: Vec<Key>,
    /// The start and retry buttons on show: when each was last pressed, and how often.
    pressed: Vec<(String, usize, u32)>,
    /// How many gestures have been made.
    made: usize,
    /// How many gestures in a row have met a game-over screen.
    stuck: usize,
    strokes: usize,
}

fn keys<'a>(names: impl IntoIterator<Item = &'a str>) -> Vec<Key> {
    names.into_iter().filter_map(Key::named).collect()
}

fn press(name: &str) -> Move {
    Move::Keys(keys([name]), 8, 2)
}

fn tap(at: Share) -> Move {
    Move::Stroke(at, at)
}

impl BlindPlayer {
    fn new(code: &Code) -> Self {
        let is_tried_anyway = |it: &str| ARROWS.contains(&it) || it == "Space" || it == "Enter";
        let named = named_keys(code);
        let own = named.iter().map(String::as_str);
        let own = own.filter(|it| !INTERRUPTING_KEYS.contains(it) && !is_tried_anyway(it));
        Self {
            moves: [press("Space"), press("Enter"), tap(CENTRE)].into(),
            keys: keys(own.take(MAX_KEYS)),
            pressed: Vec::new(),
            made: 0,
            stuck: 0,
            strokes: 0,
        }
    }

    /// The plan for a check, about ten seconds long: start, try each control, wait to lose, and
    /// start again.
    pub fn brief(code: &Code) -> Self {
        let mut player = Self::new(code);
        let own = if player.keys.is_empty() {
            keys(["d", "w"])
        } else {
            player.keys.clone()
        };
        let moves = &mut player.moves;
        moves.extend(ARROWS.into_iter().chain(["Space"]).map(press));
        moves.extend(own.into_iter().map(|key| Move::Keys(vec![key], 8, 2)));
        moves.extend((1..=6).map(Move::Control));
        moves.extend([
            Move::Stroke((0.3, 0.4), (0.7, 0.6)),
            Move::Stroke((0.5, 0.7), (0.45, 0.3)),
        ]);
        moves.extend([
            press("Space"),
            Move::Wait(60),
            Move::Wait(90),
            Move::Wait(90),
        ]);
        moves.extend([press("r"), press("Space"), tap(CENTRE), press("ArrowLeft")]);
        // Enter is pressed again, since a game that was still loading missed the first press.
        moves.push_back(press("Enter"));
        player
    }

    /// Adds every key, every text and a close mesh of taps to the plan, for a game that has not
    /// reacted yet.
    pub fn try_everything(&mut self) {
        let letters = "123abcdefghijklnoqstuvwxyz".split_inclusive(|_| true);
        self.moves.extend((0..12).map(Move::Landmark));
        self.moves
            .extend(ARROWS.map(|it| Move::Keys(keys([it]), 30, 2)));
        self.moves.extend(
            letters
                .chain(["Enter", "Shift", "Space"])
                .map(|it| Move::Keys(keys([it]), 3, 1)),
        );
        self.moves.extend((7..67).map(|it| tap(scattered(it))));
    }

    pub fn next(&mut self, snapshot: &Snapshot) -> Option<Gesture> {
        self.moves.front()?;
        self.made += 1;
        if let Some(point) = self.button(snapshot) {
            return Some(self.stroke(point, point, snapshot));
        }
        self.stuck = if snapshot.is_over() {
            self.stuck + 1
        } else {
            0
        };
        let retries = [press("Space"), press("r"), press("Enter"), tap(CENTRE)];
        let mut retry = self
            .stuck
            .checked_sub(1)
            .and_then(|it| retries.get(it))
            .cloned();
        loop {
            let chosen = retry.take().or_else(|| self.moves.pop_front())?;
            if let Some(gesture) = self.perform(chosen, snapshot) {
                return Some(gesture);
            }
        }
    }

    /// The place of a start or retry button that is worth pressing now. One that never goes away is
    /// pressed only once or twice.
    fn button(&mut self, snapshot: &Snapshot) -> Option<Point> {
        self.pressed.retain(|(text, ..)| snapshot.shows(text));
        let is_late = self.made > GESTURES_BETWEEN_PRESSES;
        let mut landmarks: Vec<_> = snapshot
            .landmarks
            .iter()
            .filter(|it| it.words().is_start() || (is_late && it.words().is_resume()))
            .collect();
        landmarks.sort_by_key(|it| (!it.control, it.text.len()));
        let landmark = landmarks.into_iter().find(|landmark| {
            let tries = if landmark.words().is_start() { 2 } else { 1 };
            let last = self
                .pressed
                .iter()
                .find(|(text, ..)| *text == landmark.text);
            last.is_none_or(|(_, when, times)| {
                *times < tries && self.made >= when + GESTURES_BETWEEN_PRESSES
            })
        })?;
        let has_pointer = snapshot.devices.mouse || snapshot.devices.touch || landmark.control;
        // Every fourth gesture skips the buttons, so that two which lead to each other cannot take
        // every turn.
        if !has_pointer || self.made.is_multiple_of(4) {
            return None;
        }
        match self
            .pressed
            .iter_mut()
            .find(|(text, ..)| *text == landmark.text)
        {
            Some((_, when, times)) => (*when, *times) = (self.made, *times + 1),
            None => self.pressed.push((landmark.text.clone(), self.made, 1)),
        }
        Some(landmark.point())
    }

    /// The gesture for a move. `None` if the game has no listener for that device.
    fn perform(&mut self, chosen: Move, snapshot: &Snapshot) -> Option<Gesture> {
        let Devices { keys, mouse, touch } = snapshot.devices;
        let has_pointer = mouse || touch || snapshot.has_frame;
        let choose = |landmarks: Vec<&Landmark>, number: usize| {
            // Multiplying by a prime spreads consecutive numbers over a board of controls.
            let landmark = landmarks.get(number * 7919 % landmarks.len().max(1));
            landmark.map(|it| it.point())
        };
        let (from, to) = match chosen {
            Move::Wait(frames) => return Some(Gesture::Wait(frames)),
            Move::Keys(held, down, up) => {
                return (keys || snapshot.has_frame).then_some(Gesture::Keys(held, down, up));
            }
            Move::Stroke(from, to) => (snapshot.stage.at(from), snapshot.stage.at(to)),
            Move::Control(number) => {
                let controls = snapshot.landmarks.iter().filter(|it| {
                    it.control && !it.words().is_interruption() && !it.words().is_start()
                });
                let controls: Vec<_> = controls.collect();
                // A page with few controls is probably played on its stage, so most taps go there.
                // With many, the controls are the game.
                let is_turn = controls.len() > 4 || number.is_multiple_of(3);
                let point = choose(controls, number).filter(|_| is_turn);
                let point = point.unwrap_or(snapshot.stage.at(scattered(number)));
                (point, point)
            }
            Move::Landmark(number) => {
                let point = choose(snapshot.landmarks.iter().collect(), number)
                    .filter(|_| number < snapshot.landmarks.len())?;
                (point, point)
            }
        };
        has_pointer.then(|| self.stroke(from, to, snapshot))
    }

    fn stroke(&mut self, from: Point, to: Point, snapshot: &Snapshot) -> Gesture {
        self.strokes += 1;
        let touch =
            snapshot.devices.touch && (!snapshot.devices.mouse || self.strokes.is_multiple_of(5));
        Gesture::Stroke { from, to, touch }
    }
}
