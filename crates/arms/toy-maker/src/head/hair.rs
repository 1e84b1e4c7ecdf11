//! Hair, manes and petals. Under a hat, only what would show is made.

use toy_recipe::parts::{Hair, Hat};
use toys::kit::*;

use super::{Skull, hats};
use crate::design::*;
use crate::fitting::*;

const THICKNESS: f32 = 0.06;

/// The skull, with the hair that lies close to it.
pub fn scalp(design: &Design, skull: &Skull) -> Shape {
    match design.hair() {
        Hair::Short | Hair::Long | Hair::Pigtails
            if !skull.is_thing && !hats::encloses(design.hat()) =>
        {
            skull.shape.clone().and(cap(skull))
        }
        _ => skull.shape.clone(),
    }
}

/// Hair that lies close, with a swept fringe.
fn cap(skull: &Skull) -> Shape {
    let brow = skull.eye[1] + 0.25;
    let face = oval(0.16, brow - 0.42, 0.39, 0.46)
        .and(oval(-0.22, brow - 0.45, 0.33, 0.44))
        .and(oval(0.0, -0.4, 0.9, 0.42));
    skull
        .cranium
        .grown(THICKNESS)
        .cut(face, 0.04)
        .within(above(-0.14).pitch(-22.0), 0.05)
}

pub fn hair(design: &Design, skull: &Skull) -> Toy {
    let (hat, colour) = (design.hat(), design.hair);
    let shows_anyway =
        matches!(design.hair(), Hair::Long | Hair::Mane | Hair::Petals) && hat == Hat::Hood;
    let is_hidden = hats::encloses(hat) || hat == Hat::Samurai && design.hair() != Hair::Long;
    if is_hidden && !shows_anyway {
        return Toy::nothing();
    }
    let is_covered = hats::covers_crown(hat);
    let root = |way: Vec3| facing(surface(&skull.cranium, Vec3::ZERO, way).at, way);
    // Tufts all over the scalp, each standing on its root.
    let all_over = |count: u16, tuft: &dyn Fn(Spot) -> Toy| {
        let grows = |way: &Vec3| {
            way.y > way.z * 0.75 + 0.02
                && way.y > -0.35
                && !(is_covered && way.y > 0.42 + way.z * 0.4)
        };
        Toy::all(spread(count).filter(grows).map(|way| tuft(root(way))))
    };
    let one_piece = |toy: Toy| solid(&toy).map_or(toy, |shape| design.moulded(colour, shape));
    // A ring round the face.
    let wreath = |count: u16, lock: Shape| {
        let ways = (0..count).map(|nth| sin_cos(360.0 * (f32::from(nth) + 0.5) / f32::from(count)));
        let ways = ways.filter(|&(_, up)| up > -0.85 && !(is_covered && up > 0.7));
        Shape::all(ways.map(|(across, up)| lock.clone().on(root(vec3(across, up, -0.12)))))
    };
    let sides = |tuft: Toy| {
        tuft.roll(-84.0)
            .to(root(vec3(1.0, 0.2, -0.25)).at)
            .mirrored()
    };
    match design.hair() {
        Hair::None => Toy::nothing(),
        Hair::Short => vinyl(colour, cap(skull)),
        Hair::Long => {
            let temple = root(vec3(1.0, 0.0, 0.45)).at;
            let lock = tube(&[
                knot(temple + vec3(-0.02, 0.14, 0.0), 0.1),
                knot(temple + vec3(0.03, -0.2, 0.02), 0.125),
                knot(temple + vec3(0.02, -0.55, 0.06), 0.07),
            ]);
            let fall = egg(temple.x + 0.1, 0.5, 0.32).at(0.0, -0.22, -0.3);
            vinyl(
                colour,
                if hat == Hat::Hood {
                    lock.at(-0.1, 0.0, 0.14).mirrored()
                } else {
                    cap(skull).blend(fall, 0.08).blend(lock.mirrored(), 0.04)
                },
            )
        }
        Hair::Pigtails => {
            let bunch = vinyl(
                colour,
                tube(&[
                    [0.0, 0.0, 0.0, 0.1],
                    [0.17, 0.0, 0.0, 0.18],
                    [0.27, -0.24, 0.0, 0.14],
                    [0.24, -0.42, 0.0, 0.04],
                ]),
            );
            let tie = vinyl(
                design.accent,
                ring(0.12, 0.045).roll(90.0).at(0.07, 0.0, 0.0),
            );
            Toy::all([
                vinyl(colour, cap(skull)),
                Toy::all([bunch, tie])
                    .to(root(vec3(1.0, if is_covered { 0.1 } else { 0.5 }, -0.25)).at)
                    .mirrored(),
            ])
        }
        Hair::Mohawk if is_covered => {
            sides(vinyl(colour, spike(0.11, 0.22).fanned(&[-24.0, 24.0])))
        }
        Hair::Tuft => {
            let tuft = vinyl(colour, spike(0.085, 0.25).fanned(&[-34.0, 0.0, 34.0]));
            if is_covered {
                sides(tuft)
            } else {
                tuft.to(root(vec3(0.0, 1.0, 0.25)).at)
            }
        }
        Hair::Mohawk => {
            let rises = [52.0, 76.0, 100.0, 124.0, 148.0, 172.0, 196.0];
            let lock = |rise| {
                spike(0.16, 0.3)
                    .stretched(0.7, 1.0, 1.0)
                    .standing(root(direction(0.0, rise)))
            };
            vinyl(colour, Shape::all(rises.map(lock)))
        }
        Hair::Spiky => one_piece(all_over(30, &|root| {
            vinyl(colour, spike(0.17, 0.24).standing(root))
        })),
        Hair::Curls => one_piece(all_over(40, &|root| vinyl(colour, ball(0.185).on(root)))),
        Hair::Leaves => all_over(16, &|root| {
            vinyl(
                mix(colour, YELLOW, root.normal.y.max(0.0) * 0.2),
                egg(0.32, 0.3, 0.25).at(0.0, 0.0, 0.08).on(root),
            )
        }),
        Hair::Straw => {
            let straw = vinyl(colour, spike(0.05, 0.3).fanned(&[-40.0, -14.0, 12.0, 38.0]));
            let top = if is_covered {
                Toy::nothing()
            } else {
                straw.clone().to(root(Vec3::Y).at)
            };
            Toy::all([sides(straw.roll(-22.0)), top])
        }
        Hair::Snakes => all_over(16, &|root| {
            let body = tube(&[
                [0.0, -0.04, 0.0, 0.075],
                [0.08, 0.15, 0.0, 0.07],
                [-0.05, 0.3, 0.0, 0.065],
                [0.0, 0.43, 0.0, 0.1],
            ]);
            vinyl(colour, body)
                .paint(YELLOW, ball(0.035).at(0.06, 0.47, -0.06).mirrored())
                .standing(root)
        }),
        Hair::Flames => {
            let tongue = |way: Vec3, size: f32| {
                flame(colour)
                    .scaled(size)
                    .roll(-way.x * 38.0)
                    .to(root(way).at - Vec3::Y * 0.06)
            };
            let middle = if is_covered {
                Toy::nothing()
            } else {
                tongue(vec3(0.0, 1.0, -0.1), 0.72)
            };
            Toy::all([
                middle,
                tongue(
                    if is_covered {
                        vec3(1.5, 0.2, -0.3)
                    } else {
                        vec3(0.7, 0.8, -0.2)
                    },
                    0.5,
                )
                .mirrored(),
            ])
        }
        Hair::Mane => {
            let back = egg(0.55, 0.48, 0.36).at(0.0, -0.04, -0.28);
            design.moulded(
                colour,
                wreath(12, limb([0.0, 0.0, 0.0, 0.21], [0.0, 0.0, 0.17, 0.1]))
                    .at(0.0, 0.0, -0.1)
                    .blend(back, 0.05),
            )
        }
        Hair::Petals => {
            let petals = (0..10u8)
                .map(|nth| f32::from(nth) * 36.0 + 18.0)
                .filter(|&turn| !(160.0..200.0).contains(&turn));
            let petal = |turn: f32| {
                let (across, up) = sin_cos(turn);
                vinyl(colour, blade(0.19, 0.46).at(0.0, -0.06, 0.0))
                    .airbrush(lighter(colour), below(0.05), 0.15)
                    .roll(-turn)
                    .to(root(vec3(across, up, -0.15)).at)
            };
            Toy::all(
                petals
                    .filter(|&turn| !is_covered || (40.0..320.0).contains(&turn))
                    .map(petal),
            )
        }
    }
}
