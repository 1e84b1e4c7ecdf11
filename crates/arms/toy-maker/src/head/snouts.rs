//! Noses, muzzles and beaks. Each is built about the middle of the face.

use toy_recipe::parts::{Mouth, Snout as Kind};
use toys::kit::*;

use super::Skull;
use super::mouths::Lips;
use crate::design::*;
use crate::fitting::*;

const NOSE_HEIGHT: f32 = -0.13;

pub struct Snout {
    /// Blended into the head.
    muzzle: Option<Shape>,
    /// Stencils: what is painted in the trim's colour, and what in ink.
    pale: Option<Shape>,
    nostrils: Option<Shape>,
    pub extra: Toy,
    /// None if the snout is a mouth itself.
    pub lips: Option<Lips>,
    /// How far the eyes move up to clear it.
    pub eye_lift: f32,
    /// Whether a mask would cover all of `extra`.
    pub is_small: bool,
}

impl Snout {
    fn nose(extra: Toy) -> Self {
        Self {
            muzzle: None,
            pale: None,
            nostrils: None,
            extra,
            lips: None,
            eye_lift: 0.0,
            is_small: false,
        }
    }

    fn muzzle(shape: Shape, extra: Toy) -> Self {
        Self {
            pale: Some(shape.grown(0.025)),
            muzzle: Some(shape),
            eye_lift: 0.05,
            is_small: true,
            ..Self::nose(extra)
        }
    }

    fn lips(self, y: f32, scale: f32) -> Self {
        Self {
            lips: Some(Lips { y, scale }),
            ..self
        }
    }

    fn nostrils(self, x: f32, y: f32, size: f32) -> Self {
        Self {
            nostrils: Some(oval(x, y, size, size * 1.25).mirrored()),
            ..self
        }
    }

    /// The skin with the muzzle on it, and the surface of the two.
    pub fn grown_on(&self, design: &Design, mut skin: Toy, skull: &Shape) -> (Toy, Shape) {
        let mut face = skull.clone();
        if let Some(muzzle) = &self.muzzle {
            face = face.blend(muzzle.clone(), 0.07);
            skin.parts[0].shape = skin.parts[0].shape.clone().blend(muzzle.clone(), 0.07);
        }
        for (colour, stencil) in [(design.trim, &self.pale), (INK, &self.nostrils)] {
            if let Some(stencil) = stencil {
                skin = skin.mark(colour, stencil.clone());
            }
        }
        (skin, face)
    }
}

pub fn snout(design: &Design, skull: &Skull) -> Snout {
    let at = front(&skull.shape, 0.0, NOSE_HEIGHT).at;
    let snout = about_origin(design);
    Snout {
        muzzle: snout.muzzle.map(|it| it.to(at)),
        pale: snout.pale.map(|it| it.to(at)),
        nostrils: snout.nostrils.map(|it| it.to(at)),
        extra: snout.extra.to(at),
        ..snout
    }
}

fn about_origin(design: &Design) -> Snout {
    let tip =
        |colour, size: f32, y, z| vinyl(colour, egg(size, size * 0.72, size * 0.75).at(0.0, y, z));
    let own_nose = |shape| design.moulded(mix(design.skin, 0xe8604c, 0.22), shape);
    let is_open = matches!(
        design.mouth(),
        Mouth::Grin | Mouth::Laugh | Mouth::Gasp | Mouth::Maw | Mouth::Tongue | Mouth::Jagged
    );
    let bare = Toy::nothing;
    match design.snout() {
        Kind::None => Snout::nose(bare()).lips(-0.22, 1.1),
        Kind::Button => Snout {
            is_small: true,
            ..Snout::nose(own_nose(egg(0.075, 0.06, 0.065).at(0.0, 0.03, 0.0))).lips(-0.27, 0.95)
        },
        Kind::Cat => {
            let pads = egg(0.12, 0.085, 0.09).at(0.08, -0.04, -0.01).mirrored();
            let snout = Snout::muzzle(
                pads,
                Toy::all([tip(PINK, 0.065, 0.04, 0.07), whiskers(0.0)]),
            )
            .lips(-0.28, 0.75);
            Snout {
                pale: Some(oval(0.0, -0.14, 0.3, 0.21).at(0.0, 0.0, -0.4)),
                eye_lift: 0.0,
                ..snout
            }
        }
        Kind::Bear => Snout::muzzle(
            egg(0.25, 0.19, 0.19).at(0.0, -0.08, -0.01),
            tip(INK, 0.095, 0.02, 0.16),
        )
        .lips(-0.28, 0.72),
        Kind::Dog => {
            let muzzle =
                limb([0.0, -0.07, -0.1, 0.23], [0.0, -0.07, 0.19, 0.165]).stretched(1.05, 0.9, 1.0);
            let cheeks = oval(0.0, -0.28, 0.52, 0.26)
                .at(0.0, 0.0, -0.45)
                .and(muzzle.grown(0.025).within(below(0.03), 0.0));
            Snout {
                pale: Some(cheeks),
                ..Snout::muzzle(muzzle, tip(INK, 0.095, 0.03, 0.32)).lips(-0.26, 0.78)
            }
        }
        Kind::Mouse => {
            let muzzle = limb([0.0, -0.06, -0.13, 0.24], [0.0, -0.02, 0.21, 0.085]);
            Snout::muzzle(
                muzzle,
                Toy::all([tip(PINK, 0.085, 0.0, 0.28), whiskers(0.06)]),
            )
            .lips(-0.3, 0.65)
        }
        Kind::Pig => {
            let disc = design.moulded(
                design.trim,
                disc(0.145, 0.13, 0.06)
                    .stretched(1.3, 1.0, 1.0)
                    .at(0.0, 0.01, 0.03),
            );
            Snout {
                eye_lift: 0.04,
                ..Snout::nose(disc.mark(GULLET, oval(0.07, 0.01, 0.032, 0.055).mirrored()))
                    .lips(-0.35, 0.9)
            }
        }
        Kind::Horse => Snout::muzzle(egg(0.35, 0.23, 0.28).at(0.0, -0.13, 0.02), bare())
            .nostrils(0.13, -0.04, 0.034)
            .lips(-0.33, 0.9),
        Kind::Monkey => {
            let muzzle = egg(0.31, 0.19, 0.15).at(0.0, -0.11, -0.02);
            let mask = oval(0.2, 0.2, 0.25, 0.27)
                .mirrored()
                .at(0.0, 0.0, -0.45)
                .and(muzzle.grown(0.03));
            Snout {
                pale: Some(mask),
                eye_lift: 0.02,
                ..Snout::muzzle(muzzle, bare())
                    .nostrils(0.045, 0.0, 0.022)
                    .lips(-0.27, 1.0)
            }
        }
        Kind::Lizard => {
            let muzzle = block(0.3, 0.17, 0.3, 0.16)
                .at(0.0, -0.1, -0.02)
                .blend(ball(0.06).at(0.13, 0.04, 0.17).mirrored(), 0.04);
            let chin = below(-0.16).within(before(-0.35), 0.0);
            Snout {
                pale: Some(chin),
                ..Snout::muzzle(muzzle, bare())
                    .nostrils(0.13, 0.04, 0.024)
                    .lips(-0.25, 1.15)
            }
        }
        Kind::Crocodile => crocodile(design),
        Kind::Beak => Snout::nose(beak(
            ORANGE,
            spike(0.15, 0.25).pitch(96.0).stretched(1.2, 0.8, 1.0),
            0.17,
            is_open,
        )),
        Kind::Hook => {
            let upper = tube(&[
                [0.0, 0.02, -0.04, 0.16],
                [0.0, 0.02, 0.17, 0.125],
                [0.0, -0.09, 0.28, 0.07],
                [0.0, -0.2, 0.27, 0.025],
            ]);
            Snout::nose(beak(0xffb814, upper, 0.15, is_open))
        }
        Kind::Spike => {
            let upper = tube(&[
                [0.0, 0.0, -0.04, 0.16],
                [0.0, 0.0, 0.25, 0.125],
                [0.0, -0.1, 0.56, 0.03],
            ]);
            Snout::nose(beak(0xf4b030, upper, 0.4, is_open))
        }
        Kind::Bill => {
            let upper = egg(0.26, 0.075, 0.27)
                .at(0.0, -0.02, 0.08)
                .blend(ball(0.11).at(0.0, 0.03, -0.02), 0.08);
            let lower = egg(0.21, 0.06, 0.23)
                .at(0.0, 0.0, 0.1)
                .pitch(if is_open { 26.0 } else { 6.0 })
                .at(0.0, -0.1, -0.05);
            Snout::nose(Toy::all([vinyl(0xff8414, upper), vinyl(0xe8640c, lower)]))
        }
        Kind::Trunk => Snout::nose(trunk(design)).lips(-0.36, 1.1),
        Kind::Mammoth => {
            let tusk = tube(&[
                [0.22, -0.12, -0.14, 0.09],
                [0.36, -0.3, 0.2, 0.085],
                [0.5, -0.2, 0.52, 0.065],
                [0.46, 0.1, 0.66, 0.028],
            ]);
            Snout::nose(Toy::all([trunk(design), vinyl(IVORY, tusk).mirrored()]))
        }
        Kind::Walrus => {
            let dots = Shape::all(
                [[0.12, -0.05], [0.22, -0.02], [0.21, -0.11]]
                    .map(|[x, y]| oval(x, y, 0.018, 0.018)),
            );
            let pad = design
                .moulded(design.trim, egg(0.2, 0.15, 0.16).at(0.15, -0.06, 0.02))
                .paint(darker(design.skin), dots);
            let tusk = vinyl(
                WHITE,
                tube(&[
                    [0.17, -0.12, 0.07, 0.07],
                    [0.2, -0.35, 0.15, 0.06],
                    [0.19, -0.56, 0.18, 0.025],
                ]),
            );
            let extra = Toy::all([Toy::all([pad, tusk]).mirrored(), tip(INK, 0.09, 0.07, 0.13)]);
            Snout {
                eye_lift: 0.07,
                ..Snout::nose(extra).lips(-0.38, 0.55)
            }
        }
        Kind::Big => Snout::nose(own_nose(
            egg(0.125, 0.115, 0.13)
                .at(0.0, 0.02, 0.04)
                .blend(ball(0.065).at(0.1, -0.02, 0.0).mirrored(), 0.03),
        ))
        .lips(-0.32, 1.1),
        Kind::Pointed => Snout::nose(own_nose(tube(&[
            [0.0, 0.06, -0.03, 0.085],
            [0.0, 0.05, 0.17, 0.075],
            [0.0, -0.04, 0.33, 0.035],
        ])))
        .lips(-0.29, 1.1),
        Kind::Carrot => Snout::nose(vinyl(
            0xff7410,
            spike(0.09, 0.4).pitch(88.0).at(0.0, 0.03, -0.02),
        ))
        .lips(-0.3, 1.0),
        Kind::Clown => Snout::nose(vinyl(RED, ball(0.115).at(0.0, 0.03, 0.05))).lips(-0.3, 1.15),
        Kind::Koala => {
            Snout::nose(vinyl(SLATE, egg(0.115, 0.16, 0.1).at(0.0, 0.04, 0.02))).lips(-0.34, 0.7)
        }
        Kind::Mandibles => {
            let jaw = tube(&[
                [0.24, -0.12, -0.14, 0.1],
                [0.33, -0.17, 0.12, 0.085],
                [0.14, -0.2, 0.32, 0.028],
            ]);
            Snout::nose(vinyl(design.hair, jaw).mirrored()).lips(-0.2, 0.9)
        }
    }
}

fn whiskers(z: f32) -> Toy {
    let whisker = |y: f32, lift: f32| {
        vinyl(
            WHITE,
            limb([0.1, y, z, 0.02], [0.52, y + lift, z + 0.02, 0.014]),
        )
    };
    Toy::all([whisker(-0.03, 0.05), whisker(-0.06, -0.08)])
        .mirrored()
        .detail()
}

fn beak(colour: Colour, upper: Shape, lower_length: f32, is_open: bool) -> Toy {
    let lower = spike(0.11, lower_length)
        .pitch(if is_open { 124.0 } else { 98.0 })
        .at(0.0, -0.085, -0.03);
    Toy::all([vinyl(colour, upper), vinyl(mix(colour, RED, 0.3), lower)])
}

fn trunk(design: &Design) -> Toy {
    let path = [
        [0.0, 0.05, -0.1, 0.17],
        [0.0, -0.06, 0.14, 0.135],
        [0.0, -0.27, 0.3, 0.11],
        [0.0, -0.32, 0.52, 0.095],
        [0.0, -0.16, 0.66, 0.095],
    ];
    design
        .flesh(tube(&path))
        .paint(design.trim, ball(0.085).at(0.0, -0.09, 0.71))
}

fn crocodile(design: &Design) -> Snout {
    let upper = block(0.27, 0.1, 0.44, 0.095)
        .at(0.0, 0.02, 0.18)
        .blend(ball(0.075).at(0.12, 0.11, 0.5).mirrored(), 0.04);
    let lower = block(0.24, 0.07, 0.42, 0.065)
        .at(0.0, 0.0, 0.36)
        .pitch(12.0)
        .at(0.0, -0.15, -0.24);
    let tooth = |x, z| vinyl(WHITE, spike(0.05, 0.11).roll(180.0).at(x, -0.05, z));
    let teeth = Toy::all([
        tooth(0.22, 0.12),
        tooth(0.22, 0.28),
        tooth(0.21, 0.44),
        tooth(0.09, 0.56),
    ]);
    let jaw = design
        .moulded(design.trim, lower.clone())
        .paint(PINK, lower.grown(-0.04).at(0.0, 0.06, 0.0));
    Snout {
        pale: None,
        is_small: false,
        ..Snout::muzzle(upper, Toy::all([jaw, teeth.mirrored()])).nostrils(0.12, 0.13, 0.022)
    }
}
