//! One thing in the game's world, and its distance from others.

use rng::Vec2;
use rules::Thing;

/// The most bodies in a world. Spawning beyond this does nothing.
pub const MAX_BODIES: usize = 400;
/// Half the thickness of a drawn stroke.
const STROKE_RADIUS: f32 = 3.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    Circle,
    Box,
    /// A wall from the top of the screen to the bottom, with an opening as high as the body.
    Gap,
    /// A line from `position - half` to `position + half`.
    Segment,
}

#[derive(Clone, Copy, Debug)]
pub struct Body {
    /// Ids start at 1, rise with each spawn and are never reused.
    pub id: u32,
    pub kind: u8,
    pub shape: Shape,
    pub position: Vec2,
    pub velocity: Vec2,
    /// Half of its width and height. A circle's radius is `half.x`.
    pub half: Vec2,
    pub charge: f32,
    /// Zero for a thing that cannot be hit.
    pub health: f32,
    /// The world's clock when it last rested on a solid.
    pub(crate) stood_at: f32,
    /// The world's clock when it appeared.
    pub(crate) born_at: f32,
    pub(crate) constraint: Constraint,
    /// It has been removed, and is dropped at the end of this tick.
    pub(crate) gone: bool,
    /// It carries over into the next attempt.
    pub(crate) kept: bool,
    /// The avatar has gone past it.
    pub(crate) passed: bool,
    /// An evolved mechanic made it, so the points that it pays are no part of progress.
    pub(crate) evolved: bool,
    /// A bit for each edge of the screen that it is touching.
    pub(crate) edges: u8,
}

/// What moves a body in place of its own velocity.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Constraint {
    Free,
    Attached {
        to: u32,
        offset: Vec2,
    },
    /// Out of play until its holder releases it.
    Stored {
        holder: u32,
    },
    /// Only an outline, out of play until its kind's warning has run out.
    Warning,
    /// Follows the recorded path.
    Replaying {
        frame: u32,
    },
}

impl Body {
    pub(crate) fn thing(&self) -> Thing {
        Thing {
            id: self.id,
            kind: self.kind,
        }
    }

    pub(crate) fn in_play(&self) -> bool {
        !self.gone
            && !matches!(
                self.constraint,
                Constraint::Stored { .. } | Constraint::Warning
            )
    }

    /// The space between two bodies' surfaces, negative when they overlap, and the direction that
    /// takes `self` away from `other`. Where neither is round, `self` counts as its bounding box.
    pub(crate) fn clearance(&self, other: &Self) -> (f32, Vec2) {
        match (self.shape, other.shape) {
            (Shape::Circle, _) => {
                let (distance, away) = other.surface(self.position, Vec2::ZERO);
                (distance - self.half.x, away)
            }
            (_, Shape::Circle) | (Shape::Gap, Shape::Box) => {
                let (distance, away) = other.clearance(self);
                (distance, -away)
            }
            _ => other.surface(self.position, self.half.abs()),
        }
    }

    /// The signed distance from this body, grown by `margin`, to a point, and the outward normal.
    fn surface(&self, point: Vec2, margin: Vec2) -> (f32, Vec2) {
        let offset = point - self.position;
        let from = |nearest: Vec2, radius: f32| {
            let away = offset - nearest;
            (away.length() - radius, away.normalize_or(Vec2::NEG_Y))
        };
        let (outside, sign) = match self.shape {
            Shape::Circle => return from(Vec2::ZERO, self.half.x),
            Shape::Segment => {
                let along = offset.dot(self.half) / self.half.length_squared().max(1e-6);
                return from(
                    self.half * along.clamp(-1.0, 1.0),
                    STROKE_RADIUS + margin.min_element(),
                );
            }
            Shape::Box => (offset.abs() - self.half - margin, offset.signum()),
            Shape::Gap => {
                let flip = Vec2::new(1.0, -1.0);
                (
                    (offset.abs() - self.half) * flip - margin,
                    offset.signum() * flip,
                )
            }
        };
        if outside.x > 0.0 && outside.y > 0.0 {
            (outside.length(), outside.normalize_or(Vec2::X) * sign)
        } else if outside.x > outside.y {
            (outside.x, Vec2::X * sign)
        } else {
            (outside.y, Vec2::Y * sign)
        }
    }
}
