//! Clothes. Each is cut for a chest about the origin, and then fitted to the real one.

use toy_recipe::parts::{Body, Outfit};
use toys::kit::*;

use crate::design::*;
use crate::fitting::*;
use crate::markings::Mass;

/// The radii of the chest that the patterns are cut for.
const DUMMY: Vec3 = vec3(0.45, 0.46, 0.39);
const UNDERSHIRT: Colour = 0x9cd0f4;
const WAIST: f32 = -0.16;

pub fn sleeves(design: &Design) -> Option<Colour> {
    use Outfit::*;
    match design.outfit() {
        _ if design.body() == Body::Robed => Some(design.clothes),
        Overalls | Apron if design.is_person() => Some(UNDERSHIRT),
        None | Shorts | Overalls | Rags | Chains | Apron => Option::None,
        Sailor => Some(WHITE),
        Tabard => Some(STONE),
        _ => Some(design.clothes),
    }
}

pub fn trousers(design: &Design) -> Option<Colour> {
    use Outfit::*;
    match design.outfit() {
        Shorts | Overalls | Suit | Spacesuit | Hero => Some(design.clothes),
        Shirt | Sailor | Uniform => Some(NAVY),
        Apron if design.is_person() => Some(NAVY),
        Coat | Tabard | Armour => Some(SLATE),
        _ => Option::None,
    }
}

struct Tailor<'a>(&'a Mass);

impl Tailor<'_> {
    fn fit<T: Place>(&self, pattern: T) -> T {
        let scale = self.0.radii / DUMMY;
        pattern
            .stretched(scale.x, scale.y, scale.z)
            .to(self.0.centre)
    }

    /// Cloth this thick over the part of the chest that is in `region`.
    fn layer(&self, thick: f32, region: Shape) -> Shape {
        self.0.shape.grown(thick).within(self.fit(region), 0.025)
    }

    /// A point on the front, over cloth this thick.
    fn spot(&self, x: f32, y: f32, thick: f32) -> Spot {
        let inside = self.0.centre + vec3(x, y, 0.0) * self.0.radii / DUMMY;
        surface(&self.0.shape.grown(thick), inside, Vec3::Z)
    }

    fn buttons(&self, colour: Colour, x: f32, heights: &[f32], thick: f32) -> Toy {
        let button = |&y: &f32| vinyl(colour, egg(0.042, 0.042, 0.03).on(self.spot(x, y, thick)));
        Toy::all(heights.iter().map(button)).detail()
    }

    fn belt(&self, colour: Colour, thick: f32) -> Toy {
        let buckle =
            brass(block(0.08, 0.07, 0.035, 0.03).on(self.spot(0.0, WAIST, thick).forward(0.6)));
        Toy::all([
            vinyl(colour, self.layer(thick, band(WAIST, 0.055))),
            buckle.detail(),
        ])
    }

    /// How low a skirt comes, which leaves the feet in sight.
    fn hem(&self) -> f32 {
        ((0.36 - self.0.centre.y) * DUMMY.y / self.0.radii.y).clamp(-0.46, -0.28)
    }

    /// A cone from the waist down.
    fn skirt(&self, flare: f32) -> Shape {
        self.fit(turned(&[[flare, self.hem()], [0.4, WAIST + 0.04]], 0.04).stretched(1.0, 1.0, 0.9))
    }
}

pub fn outfit(design: &Design, chest: &Mass) -> Toy {
    let tailor = Tailor(chest);
    let (main, accent) = (design.clothes, design.accent);
    let fit = |stencil: Shape| tailor.fit(stencil);
    let whole = || tailor.layer(0.028, above(-0.6));
    let top = || tailor.layer(0.035, above(WAIST - 0.04));
    let bottoms = |colour| vinyl(colour, tailor.layer(0.022, band(-0.37, 0.23)));
    let has_legs = !matches!(
        design.body(),
        Body::Mermaid
            | Body::Ghost
            | Body::Serpent
            | Body::Pot
            | Body::Stump
            | Body::Robed
            | Body::Slug
    );
    let trousers = || {
        if has_legs {
            bottoms(NAVY)
        } else {
            Toy::nothing()
        }
    };
    let vee = |wide: f32, low: f32| fit(patch(&[[-wide, 0.5], [wide, 0.5], [0.0, low]], 0.012));
    let emblem = |colour, thick| vinyl(colour, star(0.14, 0.04).on(tailor.spot(0.0, 0.08, thick)));
    let mut underneath = Vec::new();
    if design.is_person() && matches!(design.outfit(), Outfit::Overalls | Outfit::Apron) {
        underneath.push(
            vinyl(UNDERSHIRT, tailor.layer(0.012, above(-0.6))).mark(NAVY, fit(below(WAIST))),
        );
    }
    let pieces = match design.outfit() {
        Outfit::None => vec![],
        Outfit::Shirt => vec![
            vinyl(main, top())
                .paint(accent, fit(band(0.07, 0.06)))
                .paint(WHITE, fit(band(0.07, 0.02))),
            trousers(),
        ],
        Outfit::Sailor => vec![
            vinyl(WHITE, top()).mark(main, fit(band(0.1, 0.036).row(4, [0.0, 0.145, 0.0]))),
            trousers(),
        ],
        Outfit::Shorts => vec![
            bottoms(main).paint(WHITE, fit(block(1.0, 1.0, 0.04, 0.03))),
            tailor.belt(SLATE, 0.05),
        ],
        Outfit::Overalls => {
            let straps = block(0.05, 1.0, 1.0, 0.04).at(0.19, 0.0, 0.0).mirrored();
            let cut = band(-0.35, 0.25)
                .and(block(0.24, 0.3, 1.0, 0.05).at(0.0, -0.12, 0.0))
                .and(straps.within(above(0.0), 0.0));
            let pocket = fit(patch(
                &[[-0.09, 0.03], [0.09, 0.03], [0.07, -0.1], [-0.07, -0.1]],
                0.02,
            ));
            vec![
                vinyl(main, tailor.layer(0.035, cut)).paint(lighter(main), pocket),
                tailor.buttons(YELLOW, 0.19, &[0.13], 0.035).mirrored(),
            ]
        }
        Outfit::Apron => {
            let bib = patch(
                &[
                    [-0.16, 0.3],
                    [0.16, 0.3],
                    [0.2, 0.0],
                    [0.33, -0.12],
                    [0.26, -0.4],
                    [-0.26, -0.4],
                    [-0.33, -0.12],
                    [-0.2, 0.0],
                ],
                0.03,
            );
            let pocket = fit(oval(0.0, -0.17, 0.14, 0.14).within(below(-0.17), 0.0));
            vec![
                vinyl(main, tailor.layer(0.04, bib)).paint(accent, pocket),
                vinyl(accent, tailor.layer(0.028, band(-0.08, 0.04))),
                tailor.buttons(accent, 0.09, &[0.16, 0.04], 0.04).mirrored(),
            ]
        }
        Outfit::Suit => {
            let tie = patch(
                &[
                    [-0.03, 0.36],
                    [0.03, 0.36],
                    [0.065, 0.02],
                    [0.0, -0.07],
                    [-0.065, 0.02],
                ],
                0.015,
            );
            let jacket = vinyl(main, whole())
                .paint(darker(main), vee(0.36, -0.22))
                .mark(WHITE, vee(0.26, -0.12));
            vec![
                jacket,
                vinyl(accent, tailor.layer(0.06, tie)),
                tailor.buttons(YELLOW, 0.0, &[-0.24], 0.028),
            ]
        }
        Outfit::Coat => {
            let coat = tailor
                .layer(0.04, above(-0.3))
                .blend(tailor.skirt(0.46), 0.03);
            let facing = fit(block(0.045, 1.0, 1.0, 0.03).at(0.0, 0.0, 1.0));
            vec![
                vinyl(main, coat)
                    .mark(
                        accent,
                        facing
                            .and(vee(0.3, 0.05))
                            .and(fit(band(tailor.hem() - 0.02, 0.05))),
                    )
                    .paint(WHITE, vee(0.17, 0.17)),
                tailor.belt(darker(main), 0.085),
            ]
        }
        Outfit::Kimono => {
            let lapels = stroke(0.04, &[[0.26, 0.42], [-0.16, -0.12]])
                .and(stroke(0.04, &[[-0.26, 0.42], [0.0, 0.1]]));
            let gown = tailor
                .layer(0.035, above(-0.3))
                .blend(tailor.skirt(0.46), 0.03);
            vec![
                vinyl(main, gown).paint(lighter(main), fit(lapels)),
                vinyl(accent, tailor.layer(0.08, band(WAIST, 0.07))),
                bow(accent)
                    .scaled(0.16)
                    .on(tailor.spot(0.0, WAIST, 0.08))
                    .detail(),
            ]
        }
        Outfit::Dress => {
            let frill = fit(ball(0.085)
                .at(0.0, tailor.hem(), 0.6)
                .around(16)
                .stretched(1.0, 1.0, 0.9));
            vec![
                vinyl(main, top().blend(tailor.skirt(0.6), 0.03))
                    .mark(accent, fit(band(WAIST + 0.07, 0.04))),
                vinyl(lighter(main), frill).detail(),
            ]
        }
        Outfit::Hero => vec![
            vinyl(main, whole())
                .mark(accent, fit(below(WAIST)))
                .paint(accent, fit(oval(0.0, 0.08, 0.19, 0.17))),
            emblem(YELLOW, 0.028),
            tailor.belt(YELLOW, 0.055),
        ],
        Outfit::Spacesuit => {
            let lamp = |colour, x| vinyl(colour, ball(0.036).at(x, 0.0, 0.045));
            let panel = Toy::all([
                vinyl(NAVY, block(0.17, 0.09, 0.05, 0.04)),
                Toy::all([lamp(RED, -0.095), lamp(YELLOW, 0.0), lamp(TEAL, 0.095)]).detail(),
            ]);
            vec![
                vinyl(main, whole()).mark(accent, fit(above(0.25))),
                panel.on(tailor.spot(0.0, 0.05, 0.028)),
                tailor.belt(BLUE, 0.055),
            ]
        }
        Outfit::Armour => {
            let lames = fit(band(-0.3, 0.012).row(2, [0.0, 0.09, 0.0]));
            vec![
                steel(tailor.layer(0.045, above(-0.6)))
                    .paint(SLATE, lames)
                    .paint(main, fit(oval(0.0, 0.1, 0.18, 0.19))),
                emblem(YELLOW, 0.04),
                tailor.belt(main, 0.07),
            ]
        }
        Outfit::Tabard => {
            let cross = fit(block(0.04, 0.15, 1.0, 0.02)
                .and(block(0.13, 0.04, 1.0, 0.02).at(0.0, 0.03, 0.0))
                .at(0.0, 0.1, 0.0));
            let tabard = tailor.layer(0.055, block(0.29, 0.5, 1.0, 0.05).at(0.0, 0.06, 0.0));
            vec![
                vinyl(STONE, tailor.layer(0.02, above(-0.6))),
                vinyl(main, tabard).mark(accent, cross),
                tailor.belt(WALNUT, 0.08),
            ]
        }
        Outfit::Uniform => {
            let braid = fit(stroke(0.016, &[[-0.13, 0.0], [0.13, 0.0]])
                .row(3, [0.0, 0.11, 0.0])
                .at(0.0, 0.1, 0.0));
            vec![
                vinyl(main, top()).paint(YELLOW, braid),
                trousers(),
                tailor
                    .buttons(YELLOW, 0.14, &[0.21, 0.1, -0.01], 0.035)
                    .mirrored(),
                tailor.belt(WHITE, 0.06),
            ]
        }
        Outfit::Rags => {
            let tatters = block(0.075, 0.075, 0.6, 0.02)
                .roll(45.0)
                .at(0.0, tailor.hem(), 0.0)
                .around(5);
            let sash = band(0.0, 0.085).roll(42.0).at(0.0, 0.1, 0.0);
            let rags = tailor.layer(0.035, sash.and(band(-0.25, 0.14))).blend(
                tailor
                    .skirt(0.42)
                    .cut(fit(tatters.at(0.0, -0.03, 0.0)), 0.02),
                0.02,
            );
            vec![
                vinyl(main, rags).paint(
                    darker(main),
                    fit(ball(0.09)
                        .at(0.18, -0.28, 0.38)
                        .and(ball(0.07).at(-0.24, -0.24, 0.33))),
                ),
                vinyl(STRAW, tailor.layer(0.07, band(WAIST + 0.03, 0.035))),
            ]
        }
        Outfit::Chains => [32.0, -32.0].map(|tilt| chain(chest, tilt)).to_vec(),
    };
    Toy::all(underneath.into_iter().chain(pieces))
}

fn chain(chest: &Mass, tilt: f32) -> Toy {
    const LINKS: u8 = 16;
    let point = |nth: u8| {
        let way = Affine3A::IDENTITY
            .roll(tilt)
            .transform_vector3(direction(f32::from(nth) * 360.0 / f32::from(LINKS), 0.0));
        surface(&chest.shape.grown(0.025), chest.centre, way).at
    };
    let link = |nth: u8| {
        let (from, to) = (point(nth), point(nth + 1));
        let link = ring(0.058, 0.03).stretched(1.0, 1.0, (from.distance(to) / 0.125).max(1.0));
        steel(
            link.roll(f32::from(nth % 2) * 90.0)
                .on(facing(from.midpoint(to), to - from)),
        )
    };
    Toy::all((0..LINKS).map(link))
}
