//! The smallest motions for `controls walk`: a step, a jump or a wait, with any other input in the
//! course of it. They need no map, so they still work where rules have changed the level.

use rng::Dice;

use super::explore::{ARRIVAL_DISTANCE, next_x, steering};
use crate::bots::gesture::Gesture;
use crate::bots::normal_noise;
use crate::{Arcade, Body, Input};

/// A hop ends after this many ticks, even in mid-air.
const MAX_TICKS: u32 = 200;
/// A step that has not arrived after this many ticks is blocked.
const STEP_TICKS: u32 = 20;
/// The tick of a jump from the middle of a tile, and of one from its brink.
const TAKEOFF: u32 = 2;
const LATE_TAKEOFF: u32 = 9;
/// The standard deviation of a person's takeoff, in ticks.
const TAKEOFF_DEVIATION: f32 = 1.0;
/// So many tiles that a jump goes as far as it can.
const FAR: f32 = 40.0;
const SHORT_WAIT: u32 = 50;

#[derive(Clone, Copy, Debug)]
pub struct Hop {
    /// The index of the avatar that moves. It is no longer steered once another has control.
    avatar: usize,
    /// The x to steer toward, and the sign of the way there.
    aim: f32,
    way: f32,
    /// The tick at which it jumps.
    takeoff: Option<u32>,
    gesture: Option<Gesture>,
    /// It lasts at least this long.
    ticks: u32,
    /// Whether it also waits until nothing moves.
    settles: bool,
}

/// How much a hop takes, from the least to the most.
#[derive(Clone, Copy, PartialEq)]
pub enum Fuss {
    Step,
    Jump,
    /// It uses an input that has more than its everyday use.
    Trick,
    /// It is unlikely to do anything new.
    Whim,
}

pub fn stands(game: &Arcade, body: &Body) -> bool {
    body.stood_at == game.world.time
}

pub fn tile_width(game: &Arcade) -> f32 {
    game.design().levels[game.level.min(game.design().levels.len() - 1)]
        .tile
        .x
}

fn tile_centre(game: &Arcade, x: f32) -> f32 {
    ((x / tile_width(game)).floor() + 0.5) * tile_width(game)
}

pub fn avatar_in_control(game: &Arcade) -> Option<(usize, &Body)> {
    let id = game.avatar()?.id;
    let mut avatars = game.world.of_kinds(game.design().avatars).enumerate();
    avatars.find(|it| it.1.id == id)
}

/// Every hop from here. `timings` are the ticks at which a gesture in mid-air is tried.
pub fn hops(game: &Arcade, timings: &[u32], dice: &mut Dice) -> Vec<(Fuss, Hop)> {
    let Some((avatar, body)) = avatar_in_control(game) else {
        return Vec::new();
    };
    let toward = |way: f32, tiles: f32, takeoff| Hop {
        avatar,
        aim: tile_centre(game, body.position.x) + way * tiles * tile_width(game),
        way,
        takeoff,
        gesture: None,
        ticks: 3,
        settles: false,
    };
    let (still, upward) = (toward(0.0, 0.0, None), toward(0.0, 0.0, Some(TAKEOFF)));
    let waiting = match game.world.is_still() {
        true => Fuss::Whim,
        false => Fuss::Step,
    };
    let wait = |ticks, settles| Hop {
        ticks,
        settles,
        ..still
    };
    let mut hops = vec![
        (Fuss::Jump, upward),
        (waiting, wait(3, true)),
        (Fuss::Whim, wait(SHORT_WAIT, false)),
    ];
    for way in [1.0, -1.0] {
        hops.push((Fuss::Step, toward(way, 1.0, None)));
        let near = [1.0, 2.0, 3.0].map(|tiles| toward(way, tiles, Some(TAKEOFF)));
        let far = [TAKEOFF, LATE_TAKEOFF].map(|it| toward(way, FAR, Some(it)));
        hops.extend(near.into_iter().chain(far).map(|it| (Fuss::Jump, it)));
    }
    for gesture in Gesture::all(game, dice) {
        let with = |hop: Hop, at| Hop {
            gesture: Some(Gesture { at, ..gesture }),
            ..hop
        };
        let fuss = match gesture.is_plain(game) {
            true => Fuss::Whim,
            false => Fuss::Trick,
        };
        let mut bases = vec![upward];
        for way in [1.0, -1.0] {
            let jumps = [2.0, FAR].map(|tiles| toward(way, tiles, Some(TAKEOFF)));
            bases.extend(jumps.into_iter().chain([toward(way, 1.0, None)]));
        }
        if gesture.lasts() {
            let held = bases.iter().map(|&it| with(it, it.takeoff.unwrap_or(0)));
            hops.extend(held.map(|it| (fuss, it)));
            continue;
        }
        // From the ground, a press of the main button is the jump above.
        if !gesture.add_to(Input::default(), game, 0).main {
            hops.push((Fuss::Step, with(still, 1)));
        }
        for base in bases {
            let timings = match base.takeoff {
                Some(_) => timings,
                None => &[STEP_TICKS],
            };
            hops.extend(timings.iter().map(|&at| (fuss, with(base, at))));
        }
    }
    hops
}

impl Hop {
    /// Whether its timing could spoil it.
    pub fn is_delicate(self) -> bool {
        self.takeoff.is_some() || self.gesture.is_some_and(|it| it.at > 1)
    }

    /// With a person's mistakes.
    pub fn slipped(self, shake: f32, dice: &mut Dice) -> Self {
        let early_or_late = normal_noise(dice) * shake;
        self.late(early_or_late, normal_noise(dice) * shake)
    }

    /// With its takeoff and its gesture each later by some of a person's standard deviations.
    pub fn late(mut self, takeoff: f32, gesture: f32) -> Self {
        // No button goes down at tick 0, where it may still be down from the hop before.
        let later = |at: u32| ((at as f32 + takeoff * TAKEOFF_DEVIATION).round() as u32).max(1);
        self.takeoff = self.takeoff.map(later);
        self.gesture = self.gesture.map(|it| match (it.lasts(), it.at) {
            (true, _) => Gesture {
                at: self.takeoff.unwrap_or(0),
                ..it
            },
            (false, 0 | 1) => it,
            (false, _) => it.late(gesture),
        });
        self
    }

    /// Where the avatar is heading. Once it has landed or been blocked, that is the middle of the
    /// tile that it has reached.
    fn target(self, game: &Arcade, body: &Body, tick: u32) -> f32 {
        let has_tried = tick > self.takeoff.map_or(STEP_TICKS, |it| it + 2);
        match has_tried && stands(game, body) {
            true => tile_centre(game, body.position.x + self.way * (body.half.x - 1.0)),
            false => self.aim,
        }
    }

    fn mover(self, game: &Arcade) -> Option<&Body> {
        let (index, body) = avatar_in_control(game)?;
        (index == self.avatar).then_some(body)
    }

    pub fn input(self, game: &Arcade, tick: u32) -> Input {
        let has_set_off = self.takeoff.is_none() || tick >= TAKEOFF;
        let steer = |it: &Body| steering(self.target(game, it, tick) - next_x(it));
        let input = Input {
            main: self.takeoff == Some(tick),
            steer: self
                .mover(game)
                .filter(|_| has_set_off)
                .map_or([0, 0], steer),
            ..Input::default()
        };
        self.gesture
            .map_or(input, |it| it.add_to(input, game, tick))
    }

    pub fn is_over(self, game: &Arcade, tick: u32) -> bool {
        let arrived =
            |it: &Body| (self.target(game, it, tick) - next_x(it)).abs() < ARRIVAL_DISTANCE;
        let mut avatars = game.world.of_kinds(game.design().avatars);
        tick >= MAX_TICKS
            || (tick >= self.ticks.max(self.takeoff.map_or(0, |it| it + 3))
                && avatars.all(|it| stands(game, it) && it.velocity.y == 0.0)
                && self.mover(game).is_none_or(arrived)
                && (!self.settles || game.world.is_still()))
    }
}
