//! The flyer as a rules file, against the same game coded directly. One simple player flies both.

use std::hint::black_box;
use std::time::Instant;

use arcade::{Arcade, Design, Input};
use playtest::{Game, Status};
use rng::Dice;

const TICKS: u32 = 2_000_000;
/// The two versions of the game take turns, so that a busy spell on the machine does not slow only
/// one.
const ROUNDS: usize = 5;

struct Coded {
    y: f32,
    vy: f32,
    travel: f32,
    planted: f32,
    score: u32,
    /// The x, y and half opening of each, oldest first.
    gates: Vec<[f32; 3]>,
    dice: Dice,
}

impl Coded {
    fn new(seed: u64) -> Self {
        Self {
            y: 280.0,
            vy: 0.0,
            travel: 0.0,
            planted: 0.0,
            score: 0,
            gates: vec![[400.0, 300.0, 90.0]],
            dice: Dice::new(seed),
        }
    }

    /// False after a crash.
    fn step(&mut self, flap: bool) -> bool {
        self.vy += 25.0;
        self.y = (self.y + self.vy / 60.0).max(13.0);
        self.vy = if flap { -430.0 } else { self.vy };
        self.travel += 2.5;
        let mut alive = self.y < 587.0;
        for [x, y, half] in &mut self.gates {
            self.score += u32::from(*x >= 96.0 && *x < 98.5);
            *x -= 2.5;
            let aside = ((*x - 96.0).abs() - 28.0).max(0.0);
            let room = (*half - (*y - self.y).abs()).max(0.0);
            alive &= aside * aside + room * room > 169.0;
        }
        self.gates.retain(|gate| gate[0] > -148.0);
        if self.travel >= self.planted {
            self.planted += 215.0;
            let last = self.gates.last().map_or(300.0, |gate| gate[1]);
            self.gates.push([
                400.0 + self.planted - self.travel,
                (last + self.dice.within(-140.0..140.0)).clamp(140.0, 450.0),
                (88.0 - self.travel / 340.0).max(64.0),
            ]);
        }
        alive
    }
}

/// Flaps on sinking below the next gate's middle.
fn flaps(y: f32, vy: f32, mut gates: impl Iterator<Item = [f32; 2]>) -> bool {
    vy > -250.0
        && y > gates
            .find(|gate| gate[0] > 55.0)
            .map_or(300.0, |gate| gate[1])
            + 32.0
}

fn rate(play: impl FnOnce()) -> f64 {
    let start = Instant::now();
    play();
    f64::from(TICKS) / start.elapsed().as_secs_f64()
}

/// The ticks a second on one core: first of the rules file, then of the coded game.
pub fn ticks_a_second() -> [f64; 2] {
    let source = include_str!("../../../../../content/games/flyer.rules");
    let design = Design::read(source).expect("the flyer is checked by tests");
    let ruled = || {
        let mut game = Arcade::new(&design, 0);
        for tick in 0..TICKS {
            let gates = game.bodies().skip(1).map(|it| it.position.to_array());
            let main = (game.avatar()).is_some_and(|it| flaps(it.position.y, it.velocity.y, gates));
            game.step(Input {
                main,
                ..Input::default()
            });
            if game.status() != Status::Playing {
                black_box(game.score());
                game = Arcade::new(&design, tick.into());
            }
        }
    };
    let coded = || {
        let mut game = Coded::new(0);
        for tick in 0..TICKS {
            let gates = game.gates.iter().map(|it| [it[0], it[1]]);
            if !game.step(flaps(game.y, game.vy, gates)) {
                black_box(game.score);
                game = Coded::new(tick.into());
            }
        }
    };
    (0..ROUNDS).fold([0.0; 2], |best: [f64; 2], _| {
        [best[0].max(rate(ruled)), best[1].max(rate(coded))]
    })
}
