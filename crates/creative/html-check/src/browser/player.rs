//! Chooses the next gesture, knowing only what the page shows and which keys its code names.

use std::collections::VecDeque;

use rng::Dice;

use super::gesture::{Gesture, Key, Point};
use super::look::{Devices, Look, Spot};
use crate::code::{Code, Kind, Node};

const ARROWS: [&str; 4] = ["ArrowRight", "ArrowUp", "ArrowLeft", "ArrowDown"];
/// By custom these pause, restart, mute and leave.
const INTERRUPTING: [&str; 4] = ["p", "r", "m", "Backspace"];
const MOST_KEYS: usize = 12;
/// How many gestures go by before a start or retry button is tried a second time.
const BUTTON_REST: usize = 6;
const CENTRE: Point = (0.5, 0.5);

/// Places are shares of the stage.
#[derive(Clone)]
enum Move {
    Wait(u32),
    Keys(Vec<Key>, u32, u32),
    Stroke(Point, Point),
    /// One of the page's controls, counted round.
    Control(usize),
    /// One of the page's words or controls, whatever it says.
    Spot(usize),
}

pub struct Player {
    moves: VecDeque<Move>,
    /// Those that the game's code names.
    keys: Vec<Key>,
    /// The start and retry buttons on show: when each was last pressed, and how often.
    pressed: Vec<(String, usize, u32)>,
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

fn tap(at: Point) -> Move {
    Move::Stroke(at, at)
}

/// Points that cover the stage evenly, however many are taken.
fn scattered(number: usize) -> Point {
    let along = |step: f32| 0.04 + 0.92 * (0.5 + step * number as f32).fract();
    (along(0.754_877_7), along(0.569_840_3))
}

impl Player {
    fn new(code: &Code) -> Self {
        let mut named = Vec::new();
        let skipped = keys(
            INTERRUPTING
                .into_iter()
                .chain(ARROWS)
                .chain(["Space", "Enter"]),
        );
        for key in code.nodes().filter(|it| it.is_live()).filter_map(key_in) {
            if named.len() < MOST_KEYS && !named.contains(&key) && !skipped.contains(&key) {
                named.push(key);
            }
        }
        Self {
            moves: [press("Space"), press("Enter"), tap(CENTRE)].into(),
            keys: named,
            pressed: Vec::new(),
            made: 0,
            stuck: 0,
            strokes: 0,
        }
    }

    /// About ten seconds: start, try each control, wait to lose, and start again.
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
        // A game that was still loading missed the first.
        moves.push_back(press("Enter"));
        player
    }

    /// For a game that has not answered yet: every key, every word and a close mesh of taps.
    pub fn try_everything(&mut self) {
        let letters = "123abcdefghijklnoqstuvwxyz".split_inclusive(|_| true);
        self.moves.extend((0..12).map(Move::Spot));
        self.moves
            .extend(ARROWS.map(|it| Move::Keys(keys([it]), 30, 2)));
        self.moves.extend(
            letters
                .chain(["Enter", "Shift", "Space"])
                .map(|it| Move::Keys(keys([it]), 3, 1)),
        );
        self.moves.extend((7..67).map(|it| tap(scattered(it))));
    }

    /// About a minute, in bouts that each suit a kind of game, so that more of its rules come up.
    pub fn long(code: &Code) -> Self {
        let mut player = Self::new(code);
        let mut dice = Dice::new(1).stream("player");
        let mut pick = |count: usize| dice.below(count as u32) as usize;
        let actions: Vec<_> = keys(["Space"])
            .into_iter()
            .chain(player.keys.iter().cloned())
            .collect();
        for (bout, beat) in [30, 36, 24, 42, 18].into_iter().enumerate() {
            let flap = Move::Keys(keys(["Space"]), 3, beat - 3);
            player.moves.extend(vec![flap; 8]);
            for turn in 0..12 {
                let mut held = keys([ARROWS[pick(4)], ARROWS[2 * pick(2)]]);
                held.dedup();
                held.push(actions[(bout * 12 + turn) % actions.len()].clone());
                player
                    .moves
                    .push_back(Move::Keys(held, [6, 20, 45][pick(3)], 2));
            }
            player
                .moves
                .extend((0..6).map(|_| Move::Control(pick(1000))));
            player
                .moves
                .extend((0..2).map(|_| Move::Stroke(scattered(pick(1000)), scattered(pick(1000)))));
            player.moves.push_back(Move::Wait(60));
        }
        player
    }

    pub fn next(&mut self, look: &Look) -> Option<Gesture> {
        self.moves.front()?;
        self.made += 1;
        if let Some(point) = self.button(look) {
            return Some(self.stroke(point, point, look));
        }
        self.stuck = if look.is_over() { self.stuck + 1 } else { 0 };
        let retries = [press("Space"), press("r"), press("Enter"), tap(CENTRE)];
        let mut retry = self
            .stuck
            .checked_sub(1)
            .and_then(|it| retries.get(it))
            .cloned();
        loop {
            let chosen = retry.take().or_else(|| self.moves.pop_front())?;
            if let Some(gesture) = self.perform(chosen, look) {
                return Some(gesture);
            }
        }
    }

    /// A start or retry button that is worth pressing. One that never goes away is soon left alone.
    fn button(&mut self, look: &Look) -> Option<Point> {
        self.pressed.retain(|(text, ..)| look.shows(text));
        let is_late = self.made > BUTTON_REST;
        let mut spots: Vec<_> = look
            .spots
            .iter()
            .filter(|it| it.is_start() || (is_late && it.is_resume()))
            .collect();
        spots.sort_by_key(|it| (!it.control, it.text.len()));
        let spot = spots.into_iter().find(|spot| {
            let tries = if spot.is_start() { 2 } else { 1 };
            let last = self.pressed.iter().find(|(text, ..)| *text == spot.text);
            last.is_none_or(|(_, when, times)| *times < tries && self.made >= when + BUTTON_REST)
        })?;
        let has_pointer = look.devices.mouse || look.devices.touch || spot.control;
        // Buttons that bring each other up for ever must leave room for the other moves.
        if !has_pointer || self.made.is_multiple_of(4) {
            return None;
        }
        match self
            .pressed
            .iter_mut()
            .find(|(text, ..)| *text == spot.text)
        {
            Some((_, when, times)) => (*when, *times) = (self.made, *times + 1),
            None => self.pressed.push((spot.text.clone(), self.made, 1)),
        }
        Some(spot.point())
    }

    /// `None` for a move that the game could not hear.
    fn perform(&mut self, chosen: Move, look: &Look) -> Option<Gesture> {
        let Devices { keys, mouse, touch } = look.devices;
        let has_pointer = mouse || touch || look.framed;
        let among = |spots: Vec<&Spot>, number: usize| {
            // A stride, so that the first few are spread over a board.
            let spot = spots.get(number * 7919 % spots.len().max(1));
            spot.map(|it| it.point())
        };
        let (from, to) = match chosen {
            Move::Wait(frames) => return Some(Gesture::Wait(frames)),
            Move::Keys(held, down, up) => {
                return (keys || look.framed).then_some(Gesture::Keys(held, down, up));
            }
            Move::Stroke(from, to) => (look.stage.at(from), look.stage.at(to)),
            Move::Control(number) => {
                let controls = look
                    .spots
                    .iter()
                    .filter(|it| it.control && !it.is_interruption() && !it.is_start());
                let controls: Vec<_> = controls.collect();
                // A few buttons are beside the game, and many are the game.
                let is_turn = controls.len() > 4 || number.is_multiple_of(3);
                let point = among(controls, number).filter(|_| is_turn);
                let point = point.unwrap_or(look.stage.at(scattered(number)));
                (point, point)
            }
            Move::Spot(number) => {
                let point = among(look.spots.iter().collect(), number)
                    .filter(|_| number < look.spots.len())?;
                (point, point)
            }
        };
        has_pointer.then(|| self.stroke(from, to, look))
    }

    fn stroke(&mut self, from: Point, to: Point, look: &Look) -> Gesture {
        self.strokes += 1;
        let touch = look.devices.touch && (!look.devices.mouse || self.strokes.is_multiple_of(5));
        Gesture::Stroke { from, to, touch }
    }
}

/// The key that a node names, as in `"KeyE"`, `key === "e"`, `keys.shift` or `keyCode == 69`.
fn key_in(node: Node) -> Option<Key> {
    let name = match node.kind() {
        Kind::StringLiteral => node.string()?,
        Kind::NumericLiteral | Kind::IdentifierName => node.text(),
        _ => return None,
    };
    if name == "shiftKey" {
        return Key::named("Shift");
    }
    let is_number = node.kind() == Kind::NumericLiteral;
    let key = Key::named(name).filter(|_| !is_number || name.len() > 1)?;
    let parent = node.parent()?;
    let subject = match parent.kind() {
        Kind::SwitchCase => parent.parent()?.child(0)?,
        Kind::BinaryExpression if parent.operator().starts_with(['=', '!']) => parent,
        _ if parent.is_member() => parent.child(0)?,
        _ => node,
    };
    let subject = subject
        .text()
        .get(..60)
        .unwrap_or(subject.text())
        .to_lowercase();
    let is_about_keys = ["key", "which", "code", "held", "pressed", "input"]
        .iter()
        .any(|it| subject.contains(it));
    let is_compared_letter = node.kind() == Kind::StringLiteral
        && !parent.is_member()
        && subject != node.text().to_lowercase();
    (is_about_keys || is_compared_letter || (!is_number && name.len() > 3)).then_some(key)
}
