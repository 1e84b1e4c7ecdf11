//! Moving along one line: keeping under a thing, or going to a spot.

use rng::Dice;
use rules::KindSet;

use super::Move;
use crate::words::Happening;
use crate::{Arcade, Body, Input};

/// The hand eases off within this distance of its mark.
const EASING: f32 = 12.0;

#[derive(Clone, Copy, Debug)]
pub struct Slide {
    mark: Mark,
    pub offset: f32,
    /// The tick at which to press the main button.
    press: Option<u32>,
}

#[derive(Clone, Copy, Debug)]
enum Mark {
    /// Whichever bouncing shot will arrive first.
    Rally,
    /// A thing by its id, and once that has gone, the rally.
    Thing(u32),
    Spot(f32),
}

fn rally(game: &Arcade) -> Option<&Body> {
    let design = game.design();
    let shots = game.world.of_kinds(design.shots);
    let bouncing = shots.filter(|it| design.kinds[usize::from(it.kind)].bounce.is_some());
    let urgency = |it: &Body| it.position.y * it.velocity.y.signum();
    bouncing.max_by(|a, b| urgency(a).total_cmp(&urgency(b)))
}

pub fn offer(game: &Arcade, dice: &mut Dice, actions: &mut Vec<Move>) {
    let (design, Some(avatar)) = (game.design(), game.avatar()) else {
        return actions.push(Move::Wait);
    };
    // The lowest few that have not gone by.
    let coming = |kinds, most| {
        let above = |it: &&Body| (0.0..avatar.position.y).contains(&it.position.y);
        let mut things: Vec<_> = game.world.of_kinds(kinds).filter(above).collect();
        things.sort_by(|a, b| b.position.y.total_cmp(&a.position.y));
        things.into_iter().take(most)
    };
    let mut marks = Vec::new();
    if let Some(shot) = rally(game) {
        marks.push((Mark::Rally, 0.0));
        // Where on the avatar it lands is worth thinking about only once it is coming back.
        if shot.velocity.y > 0.0 {
            let side = |low: f32| (low + dice.within(0.0..0.4)) * avatar.half.x;
            marks.extend([-0.8, -0.4, 0.0, 0.4].map(side).map(|it| (Mark::Rally, it)));
        }
    } else {
        for thing in coming(KindSet(design.hazards.0 | design.goals.0), 4) {
            let lead = thing.velocity.x * (avatar.position.y - thing.position.y) / 600.0;
            marks.push((Mark::Thing(thing.id), lead));
        }
        marks.push((Mark::Spot(avatar.position.x), 0.0));
        marks.push((Mark::Spot(game.spot(dice).x), 0.0));
    }
    let prizes = coming(KindSet(design.pickups.0 | design.allies.0), 2);
    marks.extend(prizes.map(|it| (Mark::Thing(it.id), 0.0)));
    let slide = |(mark, offset), press| {
        Move::Slide(Slide {
            mark,
            offset,
            press,
        })
    };
    actions.extend(marks.iter().map(|&it| slide(it, None)));
    if design.listens(Happening::Press) {
        actions.extend(
            marks
                .iter()
                .take(2)
                .map(|&it| slide(it, Some(dice.below(24)))),
        );
    }
}

impl Slide {
    pub fn input(self, game: &Arcade, tick: u32) -> Input {
        let x = |it: &Body| it.position.x;
        let goal = match self.mark {
            Mark::Rally => rally(game).map(x),
            Mark::Thing(id) => game.world.body(id).or_else(|| rally(game)).map(x),
            Mark::Spot(x) => Some(x),
        };
        let way = goal
            .zip(game.avatar())
            .map_or(0.0, |(goal, it)| goal + self.offset - x(it));
        Input {
            main: self.press == Some(tick),
            steer: [((way / EASING).clamp(-1.0, 1.0) * 127.0) as i8, 0],
            ..Input::default()
        }
    }
}
