//! Connects the engine to the rule language: what each verb, number and picker does.

use std::sync::Arc;

use rng::{Vec2, maths};
use rules::{Event, Host, KindSet, Thing, Value};

use crate::body::Constraint;
use crate::vocabulary::{Attribute, EngineEvent, Global, Picker, Verb};
use crate::world::{Ending, FULL_SIGHT, MAX_MAGNITUDE, World};
use crate::{Body, Cue, Shape};

/// Things nearer than this count in each other's `crowd`. It takes in the next plot of a grid.
const CROWD_DISTANCE: f32 = 76.0;

impl World {
    pub fn of_kinds(&self, kinds: KindSet) -> impl DoubleEndedIterator<Item = &Body> {
        (self.bodies.iter()).filter(move |it| kinds.has(it.kind) && it.in_play())
    }

    /// How many things are stored in a body.
    pub fn load(&self, body: &Body) -> u32 {
        let stored = Constraint::Stored { holder: body.id };
        self.bodies
            .iter()
            .filter(|it| it.constraint == stored)
            .count() as u32
    }

    fn release(&mut self, holder: Body) {
        let mut position = holder.position;
        for body in &mut self.bodies {
            if body.constraint == (Constraint::Stored { holder: holder.id }) {
                // Released things are lined up along gravity, so that none overlaps the one before.
                position += self.down * (2.0 * body.half.x + 6.0);
                (body.constraint, body.position, body.velocity) =
                    (Constraint::Free, position, Vec2::ZERO);
            }
        }
    }

    fn hit(&mut self, body: &mut Body, harm: f32) {
        let (kind, at) = (body.kind, body.position);
        let harm = harm.clamp(0.0, body.health);
        body.health -= harm;
        if self.design.hazards.has(kind) {
            self.hazard_damage += harm;
        }
        if body.health > 0.0 {
            return self.cue(Cue::Hit { kind, at });
        }
        body.gone = true;
        self.cue(Cue::Removed { kind, at });
        self.raise(EngineEvent::Defeat, &[body.thing()]);
    }

    /// Removes the thing that is about to cost a life, if its kind will still forgive.
    fn forgives(&mut self) -> bool {
        let forgiving = self.forgiving;
        let culprit = (self.cause.into_iter()).find(|it| it.id != 0 && forgiving.has(it.kind));
        let Some(body) = culprit.and_then(|it| self.body_mut(it.id)) else {
            return false;
        };
        body.gone = true;
        let (kind, at) = (body.kind, body.position);
        self.forgiving.0 &= !(1 << kind);
        self.cue(Cue::Forgiven { kind, at });
        true
    }

    /// Takes a life. The attempt ends if that was the last one, or if the game is a puzzle.
    fn hurt(&mut self) {
        if self.lives <= 1.0 || self.design.is_puzzle {
            self.ending = Some(Ending::Lost);
        } else {
            self.lives -= 1.0;
            self.ledger.lives_lost += 1.0;
            self.cue(Cue::Hurt { at: self.focus() });
        }
        self.raise(EngineEvent::Fail, &[]);
    }

    /// The height at which `body` would rest on the nearest solid above or below it that has room
    /// on top.
    fn resting_height(&self, body: &Body) -> Option<f32> {
        let solids = || {
            self.of_kinds(self.design.solids)
                .filter(|it| it.id != body.id)
        };
        let under = solids().filter(|it| (it.position.x - body.position.x).abs() <= it.half.x);
        let heights = under.map(|it| it.position.y - it.half.y - body.half.y - 4.0);
        let has_room = |&y: &f32| {
            let position = Vec2::new(body.position.x, y);
            let moved = Body { position, ..*body };
            y > body.half.y && solids().all(|it| moved.clearance(it).0 > 0.0)
        };
        let off = |y: &f32| (y - body.position.y).abs();
        heights
            .filter(has_room)
            .min_by(|a, b| off(a).total_cmp(&off(b)))
    }

    /// Does a verb that acts on one thing, or on one thing with another.
    fn act_on_thing(&mut self, verb: Verb, thing: Thing, rest: &[Value]) -> Option<()> {
        let mut body = *self.body(thing.id)?;
        let other = match rest.first() {
            Some(Value::Thing(other)) => Some(*self.body(other.id)?),
            _ => None,
        };
        match (verb, other, rest) {
            (Verb::Remove, ..) if !body.gone => {
                body.gone = true;
                self.cue(Cue::Removed {
                    kind: body.kind,
                    at: body.position,
                });
            }
            (Verb::Convert, _, &[Value::Kind(kind)]) => {
                let plan = &self.design.kinds[usize::from(kind)];
                (body.kind, body.velocity, body.health) = (kind, plan.velocity, plan.health);
                // A stroke stays a stroke, and a tile a tile unless its new kind has a shape.
                if body.shape != Shape::Segment && (plan.shaped || body.shape != Shape::Box) {
                    (body.shape, body.half) = (plan.shape, plan.half);
                }
            }
            (Verb::Push, Some(other), &[_, Value::Number(speed)]) => {
                body.velocity += (other.position - body.position).normalize_or_zero() * speed;
            }
            (Verb::Swap, Some(other), _) => {
                self.body_mut(other.id)?.position = body.position;
                body.position = other.position;
            }
            (Verb::Attach, Some(other), _) if other.id != body.id => {
                body.constraint = Constraint::Attached {
                    to: other.id,
                    offset: body.position - other.position,
                };
            }
            (Verb::Store, Some(other), _) => {
                body.constraint = Constraint::Stored { holder: other.id }
            }
            (Verb::Release, ..) => self.release(body),
            (Verb::Record, ..) => {
                if let Some((_, path)) = self.recording.replace((body.id, Arc::default())) {
                    self.recorded_path = path;
                }
            }
            (Verb::Replay, ..) => body.constraint = Constraint::Replaying { frame: 0 },
            (Verb::Beam, Some(other), _) => self.cue(Cue::Beam {
                from: body.position,
                to: other.position,
            }),
            (Verb::Keep, ..) => body.kept = true,
            (Verb::Hit, _, &[Value::Number(harm)]) if body.health > 0.0 && !body.gone => {
                self.hit(&mut body, harm);
            }
            (Verb::Control, ..) => (self.controlled, self.foothold) = (body.id, body.position),
            (Verb::Settle, ..) => match self.resting_height(&body) {
                Some(y) => body.position.y = y,
                None => body.gone = true,
            },
            _ => {}
        }
        *self.body_mut(thing.id)? = body;
        Some(())
    }
}

impl Host for World {
    fn next_event(&mut self) -> Option<Event> {
        let event = self.events.pop_front();
        self.cause = event.unwrap_or_default().things;
        event
    }

    fn each(&self, kinds: KindSet, visit: impl FnMut(Thing)) {
        self.of_kinds(kinds).map(Body::thing).for_each(visit);
    }

    fn pick(&self, picker: u16, kinds: KindSet) -> Option<Thing> {
        let (mut bodies, focus) = (self.of_kinds(kinds), self.focus());
        let nearer = |a: &&Body, b: &&Body| {
            // The avatar in control is nearer than another in the same place.
            let distance = |it: &Body| match it.id == self.controlled {
                true => -1.0,
                false => it.position.distance_squared(focus),
            };
            distance(a).total_cmp(&distance(b))
        };
        let picked = match Picker::at(picker) {
            Picker::Nearest => bodies.min_by(nearer),
            Picker::Next => (bodies.filter(|it| it.position.x > focus.x))
                .min_by(|a, b| a.position.x.total_cmp(&b.position.x)),
            Picker::Newest => bodies.next_back(),
            Picker::Oldest => bodies.next(),
            Picker::Farthest => bodies.max_by(nearer),
        };
        picked.map(Body::thing)
    }

    fn global(&self, global: u16) -> f32 {
        match Global::at(global) {
            Global::Score => self.score,
            Global::Lives => self.lives,
            Global::Gravity => self.gravity,
            Global::Scroll => self.scroll,
            Global::Pace => self.pace,
            Global::Ink => self.ink,
            Global::Travel => self.travel,
            Global::Time => self.time,
            Global::Rest => self.rest,
            Global::Held => self.held,
            Global::SteerX => f32::from(self.input.steer[0]) / 127.0,
            Global::SteerY => f32::from(self.input.steer[1]) / 127.0,
            Global::PointerX => self.pointer.x,
            Global::PointerY => self.pointer.y,
            Global::Sight => self.sight,
        }
    }

    fn set_global(&mut self, global: u16, value: f32) {
        match Global::at(global) {
            Global::Score => self.score = value.max(0.0),
            Global::Lives => {
                let before = std::mem::replace(&mut self.lives, value.round().clamp(1.0, 9.0));
                self.ledger.lives_lost += (before - self.lives).max(0.0);
            }
            Global::Gravity => self.gravity = value.clamp(-10_000.0, 10_000.0),
            Global::Scroll => self.scroll = value.clamp(0.0, 2000.0),
            Global::Pace => self.pace = value.clamp(0.1, 3.0),
            Global::Ink => self.ink = value.max(0.0),
            Global::Sight => self.sight = value.clamp(0.0, FULL_SIGHT),
            _ => {}
        }
    }

    fn property(&self, thing: Thing, property: u16) -> Option<f32> {
        let body = self.body(thing.id)?;
        Some(match Attribute::at(property) {
            Attribute::X => body.position.x,
            Attribute::Y => body.position.y,
            Attribute::Vx => body.velocity.x,
            Attribute::Vy => body.velocity.y,
            Attribute::Size => 2.0 * body.half.x.abs(),
            Attribute::Opening => 2.0 * body.half.y.abs(),
            Attribute::Charge => body.charge,
            Attribute::Age => self.time - body.born_at,
            Attribute::Load => self.load(body) as f32,
            Attribute::Offset => (body.position.y - self.focus().y).abs(),
            Attribute::Above => body.position.y - self.focus().y,
            Attribute::Clearance => self.avatar()?.clearance(body).0,
            Attribute::Health => body.health,
            Attribute::Speed => body.velocity.length(),
            Attribute::Airborne => self.time - body.stood_at,
            Attribute::Aside => (body.position.x - self.focus().x).abs(),
            Attribute::Range => body.position.distance(self.avatar()?.position),
            Attribute::Crowd => {
                let same_role = self.of_kinds(self.design.kinds[usize::from(body.kind)].same_role);
                let near = |it: &&Body| it.position.distance(body.position) < CROWD_DISTANCE;
                same_role.filter(|it| it.id != body.id).filter(near).count() as f32
            }
            Attribute::Slope if body.shape == Shape::Segment => {
                body.half.normalize_or_zero().y.abs()
            }
            Attribute::Slope => return None,
        })
    }

    fn set_property(&mut self, thing: Thing, property: u16, value: f32) {
        let Some(body) = self.body_mut(thing.id) else {
            return;
        };
        let (value, half) = (
            value.clamp(-MAX_MAGNITUDE, MAX_MAGNITUDE),
            (value / 2.0).clamp(1.0, 1000.0),
        );
        match (Attribute::at(property), body.shape) {
            (Attribute::X, _) => body.position.x = value,
            (Attribute::Y, _) => body.position.y = value,
            (Attribute::Vx, _) => body.velocity.x = value,
            (Attribute::Vy, _) => body.velocity.y = value,
            (Attribute::Charge, _) => body.charge = value,
            (Attribute::Health, _) if body.health > 0.0 => body.health = value.max(0.1),
            (Attribute::Speed, _) => body.velocity = body.velocity.normalize_or_zero() * value,
            (Attribute::Size | Attribute::Opening, Shape::Circle) => body.half = Vec2::splat(half),
            (Attribute::Size, Shape::Box | Shape::Gap) => body.half.x = half,
            (Attribute::Opening, Shape::Box | Shape::Gap) => body.half.y = half,
            _ => {}
        }
    }

    fn distance(&self, from: Thing, to: Thing) -> Option<f32> {
        Some(
            self.body(from.id)?
                .position
                .distance(self.body(to.id)?.position),
        )
    }

    fn act(&mut self, verb: u16, values: &[Value]) -> Option<Thing> {
        let verb = Verb::at(verb);
        if matches!(verb, Verb::Lose | Verb::Hurt) && self.forgives() {
            return None;
        }
        match (verb, values) {
            (Verb::Spawn, &[Value::Kind(kind), Value::Thing(at)]) => {
                let position = self.body(at.id)?.position;
                return self.spawn(kind, position).map(|it| it.thing());
            }
            (Verb::Place, &[Value::Kind(kind), Value::Number(x), Value::Number(y)]) => {
                return self.spawn(kind, Vec2::new(x, y)).map(|it| it.thing());
            }
            (Verb::Turn, &[Value::Number(degrees)]) => {
                self.down = maths::heading(maths::angle_of(self.down) + degrees.to_radians());
            }
            (Verb::Win, _) if self.ending.is_none() => self.ending = Some(Ending::Won),
            (Verb::Lose, _) if self.ending.is_none() => {
                self.ending = Some(Ending::Lost);
                self.raise(EngineEvent::Fail, &[]);
            }
            (Verb::Hurt, _) if self.ending.is_none() => self.hurt(),
            (verb, &[Value::Thing(thing), ref rest @ ..]) => {
                self.act_on_thing(verb, thing, rest)?
            }
            _ => {}
        }
        None
    }

    fn fired(&mut self, rule: usize, subject: Option<Thing>) {
        self.credit(rule);
        if self.cues.is_some() {
            let body = subject.and_then(|it| self.body(it.id));
            let at = body.map_or(self.focus(), |it| it.position);
            self.cue(Cue::Fired { rule, at });
        }
    }
}
