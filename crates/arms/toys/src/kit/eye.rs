//! Glossy eyes with painted highlights, and the lids that give them a mood.

use super::{INK, WHITE, glow, vinyl};
use crate::shape::{Place, Shape, Spot, above, egg, oval};
use crate::toy::{Colour, Toy};

#[derive(Clone, Copy)]
pub struct Eye {
    size: f32,
    look: Look,
    /// Depth over width: a half for a button, 1 for a ball.
    bulge: f32,
    lid: Option<Lid>,
}

#[derive(Clone, Copy)]
enum Look {
    Bead(Colour),
    Iris(Colour),
    Glare,
    Slit(Colour),
    Lamp(Colour),
    Socket(Colour),
}

#[derive(Clone, Copy)]
struct Lid {
    colour: Colour,
    closed: f32,
    slant: f32,
}

impl Eye {
    /// Dark all over, with a crescent of `gleam` at the bottom.
    pub fn bead(size: f32, gleam: Colour) -> Eye {
        Eye::new(size, Look::Bead(gleam))
    }

    /// A white with a large coloured iris.
    pub fn iris(size: f32, colour: Colour) -> Eye {
        Eye::new(size, Look::Iris(colour))
    }

    /// A white with a plain pupil: cheap enough for a crowd.
    pub fn glare(size: f32) -> Eye {
        Eye::new(size, Look::Glare)
    }

    /// A reptile's: all of one colour, with an upright pupil.
    pub fn slit(size: f32, colour: Colour) -> Eye {
        Eye::new(size, Look::Slit(colour))
    }

    /// Lit from within.
    pub fn lamp(size: f32, colour: Colour) -> Eye {
        Eye::new(size, Look::Lamp(colour))
    }

    /// A dark hollow with a spark in it.
    pub fn socket(size: f32, spark: Colour) -> Eye {
        Eye {
            bulge: 0.4,
            ..Eye::new(size, Look::Socket(spark))
        }
    }

    fn new(size: f32, look: Look) -> Eye {
        Eye {
            size,
            look,
            bulge: 0.5,
            lid: None,
        }
    }

    pub fn bulging(self) -> Eye {
        Eye {
            bulge: 0.95,
            ..self
        }
    }

    /// A lid `closed` from 0 to 1. A positive `slant`, in degrees, drops it towards the nose:
    /// fierce.
    pub fn lid(self, colour: Colour, closed: f32, slant: f32) -> Eye {
        Eye {
            lid: Some(Lid {
                colour,
                closed,
                slant,
            }),
            ..self
        }
    }

    /// Two eyes set into `head`, at (±x, y) as seen from the front.
    #[track_caller]
    pub fn pair(self, head: &Shape, x: f32, y: f32) -> Toy {
        Toy::all([
            self.set(head.front(x, y).forward(0.2)),
            self.set(head.front(-x, y).forward(0.2)),
        ])
    }

    /// One eye. Its highlights are on the same side whichever side of the face it is on.
    pub fn set(self, spot: Spot) -> Toy {
        let side = spot.at.x.signum();
        let globe = egg(1.0, 1.12, self.bulge);
        let mut pieces = vec![self.painted(globe.clone(), side)];
        if let Some(Lid {
            colour,
            closed,
            slant,
        }) = self.lid
        {
            let edge = above(1.12 - 2.24 * closed).roll(slant * side);
            let lash = edge.clone().cut(edge.grown(-0.15), 0.0).grown(0.03);
            let lid = vinyl(colour, globe.grown(0.11).within(edge, 0.08));
            pieces.push(lid.paint(INK, lash).detail());
        }
        let sunk = Toy::all(pieces).at(0.0, 0.0, -0.3 * self.bulge);
        sunk.scaled(self.size).on(spot).emphasis(1.4)
    }

    fn painted(self, globe: Shape, side: f32) -> Toy {
        let lowered = self.lid.map_or(0.0, |lid| lid.closed * 0.9);
        let gaze = -0.16 * side;
        let spot = |x, y, radius: f32| oval(x, y, radius, radius * 1.12);
        match self.look {
            Look::Bead(gleam) => vinyl(INK, globe)
                .paint(gleam, spot(0.0, -0.06, 0.8).cut(spot(0.0, 0.24, 0.8), 0.0))
                .paint(WHITE, spot(-0.3, 0.42 - lowered, 0.28))
                .paint(WHITE, spot(0.36, -0.3 - lowered / 3.0, 0.13)),
            Look::Iris(colour) => vinyl(WHITE, globe)
                .mark(INK, spot(gaze, -0.04, 0.72))
                .paint(colour, spot(gaze, -0.04, 0.62))
                .paint(INK, spot(gaze, 0.02, 0.44))
                .paint(WHITE, spot(gaze - 0.24, 0.32 - lowered / 2.0, 0.2))
                .paint(WHITE, spot(gaze + 0.26, -0.3, 0.1)),
            Look::Slit(colour) => vinyl(INK, globe)
                .mark(colour, spot(0.0, 0.0, 0.85))
                .mark(INK, oval(gaze, -0.04, 0.24, 0.7))
                .paint(WHITE, spot(gaze - 0.3, 0.3 - lowered / 2.0, 0.17)),
            Look::Lamp(colour) => glow(INK, globe)
                .mark(colour, spot(0.0, 0.0, 0.82))
                .paint(WHITE, spot(gaze, -0.05 - lowered / 3.0, 0.32)),
            Look::Socket(spark) => {
                vinyl(INK, globe).mark(spark, spot(gaze, -0.1 - lowered / 3.0, 0.3))
            }
            Look::Glare => vinyl(WHITE, globe)
                .mark(INK, spot(gaze, -0.08, 0.52))
                .paint(WHITE, spot(gaze - 0.16, 0.06, 0.16)),
        }
    }
}
