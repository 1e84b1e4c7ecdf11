//! Moves the bodies by one tick, and raises events for what they touch.

use std::sync::Arc;

use rng::Vec2;
use rules::{Event, KindSet, TICKS_PER_SECOND};

use crate::body::Constraint;
use crate::vocabulary::EngineEvent;
use crate::world::{Footstep, World};
use crate::{Body, Shape};

pub const TICK: f32 = 1.0 / TICKS_PER_SECOND as f32;
const MAX_VELOCITY: Vec2 = Vec2::splat(3000.0);
/// How far past an edge of the screen a thing may go before it is removed.
const MARGIN: f32 = 120.0;
/// Two minutes of ticks.
const MAX_RECORDED_TICKS: usize = 7200;

impl World {
    pub fn advance(&mut self) {
        let seconds = TICK * self.pace;
        self.time += seconds;
        self.travel += self.scroll * seconds;
        let (pull, drift) = (self.down * self.gravity * seconds, self.scroll * seconds);
        let (mut constrained, mut collides) = (false, false);
        for body in &mut self.bodies {
            let kind = &self.design.kinds[usize::from(body.kind)];
            constrained |= body.constraint != Constraint::Free;
            collides |= kind.bounce.is_some() || kind.fluid;
            body.gone |= self.time - body.born_at > kind.lasts;
            let is_still = body.velocity == Vec2::ZERO && kind.weight == 0.0 && !kind.scrolls;
            if body.constraint == Constraint::Free && !is_still {
                body.velocity =
                    (body.velocity + pull * kind.weight).clamp(-MAX_VELOCITY, MAX_VELOCITY);
                if let Some(fastest) = kind.fastest {
                    body.velocity = body.velocity.clamp_length_max(fastest);
                }
                body.position += body.velocity * seconds;
                body.position.x -= if kind.scrolls { drift } else { 0.0 };
            }
        }
        if constrained {
            self.apply_constraints(drift);
        }
        if collides {
            self.collide(seconds);
        }
        self.record();
        self.meet_edges();
        self.find_contacts();
    }

    fn apply_constraints(&mut self, drift: f32) {
        for index in 0..self.bodies.len() {
            let mut body = self.bodies[index];
            match body.constraint {
                Constraint::Free => continue,
                Constraint::Stored { holder } => body.gone |= self.body(holder).is_none(),
                Constraint::Warning => {
                    let kind = &self.design.kinds[usize::from(body.kind)];
                    body.position.x -= if kind.scrolls { drift } else { 0.0 };
                    if self.time - body.born_at >= kind.warns {
                        body.constraint = Constraint::Free;
                    }
                }
                Constraint::Attached { to, offset } => match self.body(to) {
                    Some(parent) => body.position = parent.position + offset,
                    None => body.constraint = Constraint::Free,
                },
                Constraint::Replaying { frame } => match self.recorded_path.get(frame as usize) {
                    Some(&Footstep { position, pressed }) => {
                        if pressed {
                            self.raise(EngineEvent::Echo, &[body.thing()]);
                        }
                        (body.position, body.constraint) =
                            (position, Constraint::Replaying { frame: frame + 1 });
                    }
                    None => body.constraint = Constraint::Free,
                },
            }
            self.bodies[index] = body;
        }
    }

    fn collide(&mut self, seconds: f32) {
        let (solids, avatar) = (self.design.solids, self.avatar().map(|it| it.id));
        let up = -self.down * self.gravity.signum();
        for index in 0..self.bodies.len() {
            let kind = &self.design.kinds[usize::from(self.bodies[index].kind)];
            if self.bodies[index].constraint != Constraint::Free
                || (kind.bounce.is_none() && !kind.fluid)
            {
                continue;
            }
            let mut body = self.bodies[index];
            let before = body.position - body.velocity * seconds;
            let stoppers = kind.bounce.map_or(0, |_| solids.0);
            let obstacles = KindSet(stoppers | u64::from(kind.fluid) << body.kind);
            // Overlaps with faces are resolved first, since that usually ends those with corners
            // too.
            for corners in [false, true] {
                let mut cornered = false;
                for other in &self.bodies {
                    let meets = obstacles.has(other.kind) && may_touch(&body, other);
                    if !meets || other.id == body.id || !other.in_play() {
                        continue;
                    }
                    // A particle moves by half of the overlap, since its neighbour moves by the
                    // other half.
                    let (share, bounce) = match kind.bounce {
                        Some(bounce) if solids.has(other.kind) => (1.0, bounce),
                        _ => (0.5, 0.0),
                    };
                    let way = match (body.shape, other.shape, corners) {
                        (Shape::Box, Shape::Box, false) => {
                            way_out(&body, body.position - before, other)
                        }
                        _ => Some(body.clearance(other)),
                    };
                    cornered |= way.is_none();
                    if let Some((space, away)) = way.filter(|it| it.0 < 0.0) {
                        let closing = (body.velocity - other.velocity).dot(away).min(0.0);
                        body.position -= away * space * share;
                        body.velocity -= away * closing * (1.0 + bounce) * share;
                        if share == 1.0 && away.dot(up) > 0.6 {
                            body.stood_at = self.time;
                        }
                    }
                }
                if !cornered {
                    break;
                }
            }
            if Some(body.id) == avatar && body.stood_at == self.time {
                self.foothold = body.position;
            }
            self.bodies[index] = body;
        }
    }

    fn record(&mut self) {
        let recorded = self.recording.as_ref().and_then(|(id, _)| self.body(*id));
        if let (Some(position), Some((_, path))) =
            (recorded.map(|it| it.position), &mut self.recording)
            && path.len() < MAX_RECORDED_TICKS
        {
            let pressed = self.input.main && self.held == 0.0;
            Arc::make_mut(path).push(Footstep { position, pressed });
        }
    }

    /// Raises `edge` and `pass` events, holds fenced bodies inside the screen, and removes others
    /// that have left it.
    fn meet_edges(&mut self) {
        let (size, line) = (self.design.size, self.avatar().map(|it| it.position.x));
        for body in self.bodies.iter_mut().filter(|it| it.in_play()) {
            let kind = &self.design.kinds[usize::from(body.kind)];
            let (low, high) = (
                body.position - body.half.abs(),
                body.position + body.half.abs(),
            );
            if kind.scrolls && !body.passed && line.is_some_and(|x| body.position.x < x) {
                body.passed = true;
                self.events
                    .push_back(Event::new(EngineEvent::Pass as u16, &[body.thing()]));
            }
            if kind.watches_edges {
                let touching = [
                    low.x <= 0.0,
                    high.x >= size.x,
                    low.y <= 0.0,
                    high.y >= size.y,
                ];
                let before = std::mem::take(&mut body.edges);
                for choice in (0..4).filter(|&side| touching[usize::from(side)]) {
                    body.edges |= 1 << choice;
                    if before >> choice & 1 == 0 {
                        let event = Event::new(EngineEvent::Edge as u16, &[body.thing()]);
                        self.events.push_back(Event { choice, ..event });
                    }
                }
            }
            if kind.fenced {
                let inside = body.position.min(size - body.half).max(body.half);
                let inward = (inside - body.position) * body.velocity;
                let rebound = body.velocity * -kind.bounce.unwrap_or(0.0);
                body.velocity = Vec2::select(inward.cmplt(Vec2::ZERO), rebound, body.velocity);
                body.position = inside;
            } else if !body.kept {
                // A thing beyond the right edge stays unless it is moving away, since it may yet
                // scroll into view.
                body.gone |= high.min_element() < -MARGIN
                    || low.y > size.y + MARGIN
                    || (low.x > size.x + MARGIN && body.velocity.x > 0.0);
            }
        }
    }

    /// Raises `leave` for each contact that has ended. `contacts[..before]` are the last tick's,
    /// and the rest are this tick's.
    fn find_ended_contacts(&mut self, before: usize) {
        for index in 0..before {
            let pair = self.contacts[index];
            if self.contacts[before..].binary_search(&pair).is_err()
                && let (Some(first), Some(second)) = (self.body(pair.0), self.body(pair.1))
            {
                self.raise(EngineEvent::Leave, &[first.thing(), second.thing()]);
            }
        }
    }

    /// Raises `touch` for each pair that a rule is waiting for, on the tick that it begins.
    fn find_contacts(&mut self) {
        let before = self.contacts.len();
        for body in self.bodies.iter().filter(|it| it.in_play()) {
            let wanted = self.design.kinds[usize::from(body.kind)].touches;
            if wanted.0 == 0 {
                continue;
            }
            for other in &self.bodies {
                // Half a unit of slack keeps a body that rests on a solid in touch with it.
                if wanted.has(other.kind)
                    && may_touch(body, other)
                    && other.id != body.id
                    && other.in_play()
                    && body.clearance(other).0 < 0.5
                {
                    let pair = (body.id, other.id);
                    if self.contacts[..before].binary_search(&pair).is_err() {
                        let things = [body.thing(), other.thing()];
                        self.events
                            .push_back(Event::new(EngineEvent::Touch as u16, &things));
                    }
                    self.contacts.push(pair);
                }
            }
        }
        if before > 0 {
            if self.design.listens(EngineEvent::Leave) {
                self.find_ended_contacts(before);
            }
            self.contacts.drain(..before);
        }
    }
}

/// The gap and direction by which a box leaves another box that it has just entered by moving
/// `step`. It leaves through the face that it came in by, so that it never catches on the seam
/// between two tiles. `None` if it came in by a corner.
fn way_out(body: &Body, step: Vec2, other: &Body) -> Option<(f32, Vec2)> {
    let (offset, reach) = (body.position - other.position, body.half + other.half);
    let was_clear = ((offset - step).abs() - reach).cmpgt(Vec2::splat(-0.01));
    let (space, sign) = (offset.abs() - reach, offset.signum());
    match (was_clear.x, was_clear.y) {
        _ if space.max_element() > -0.001 => Some((0.0, Vec2::ZERO)),
        (true, true) => None,
        (true, false) => Some((space.x, Vec2::X * sign)),
        (false, true) => Some((space.y, Vec2::Y * sign)),
        (false, false) => Some(body.clearance(other)),
    }
}

/// A quick test that is true of every pair that touches.
fn may_touch(a: &Body, b: &Body) -> bool {
    let apart = (a.position - b.position).abs() - a.half.abs() - b.half.abs();
    apart.x < 8.0 && (apart.y < 8.0 || a.shape == Shape::Gap || b.shape == Shape::Gap)
}
