//! What is worn round the neck, which follows the crease between the head and the chest.

use toy_recipe::parts::{Neck, Outfit};
use toys::kit::*;

use crate::design::*;
use crate::fitting::*;
use crate::markings::Mass;

/// `around` is all that might cover it, such as a hood or a mane.
pub fn neckwear(design: &Design, chest: &Mass, head: &Mass, around: &Shape) -> Toy {
    if design.neck() == Neck::None {
        return Toy::nothing();
    }
    let colour = design.accent;
    let clothed = chest.shape.grown(if design.outfit() == Outfit::None {
        0.0
    } else {
        0.04
    });
    let axis = (head.centre - chest.centre).normalize();
    // Where the neck leaves the head, or the chest if the two are far apart.
    let apart = head.centre.distance(chest.centre);
    let neck = chest.centre + axis * (apart - head.radii.y * 0.92).min(chest.radii.y * 0.8);
    let ring_on = |shape: &Shape, middle: Vec3, count: u8| -> Vec<Spot> {
        let way = |nth: u8| {
            direction(f32::from(nth) * 360.0 / f32::from(count), 0.0).reject_from_normalized(axis)
        };
        (0..count)
            .map(|nth| facing(surface(shape, middle, way(nth)).at, way(nth)))
            .collect()
    };
    // It slips down until most of it shows. If it never does, it goes over what covers it.
    let bare = clothed.clone().and(head.shape.clone());
    let shows = |&middle: &Vec3| {
        let is_out = |spot: &&Spot| around.distance(spot.at + spot.normal * 0.05) > 0.0;
        ring_on(&bare, middle, 8).iter().filter(is_out).count() >= 5
    };
    let (under, neck) = match [0.0, 0.08, 0.16]
        .map(|drop| neck - axis * drop)
        .into_iter()
        .find(shows)
    {
        Some(lower) => (bare, lower),
        None => (bare.and(around.clone()), neck),
    };
    let round = |count: u8| ring_on(&under, neck, count);
    let collar = |thick: f32| {
        let points = round(10);
        cord(
            thick,
            &Vec::from_iter(points.iter().chain(&points[..1]).map(|it| it.at.to_array())),
        )
    };
    let studded = |count: u8, stud: Shape| {
        Shape::all(round(count).into_iter().map(|spot| stud.clone().on(spot)))
    };
    let throat = round(1)[0].at;
    // What hangs from the collar lies against the chest.
    let below_throat = |drop: f32| {
        let breast = surface(&clothed, chest.centre.with_y(throat.y - drop), Vec3::Z).at;
        breast.with_z(breast.z.max(throat.z) + 0.03)
    };
    Toy::all(match design.neck() {
        Neck::None => vec![],
        Neck::Scarf => {
            let end = limb(
                knot(throat + Vec3::X * 0.12, 0.08),
                knot(below_throat(0.32) + Vec3::X * 0.2, 0.09),
            );
            vec![
                cloth(colour, collar(0.095)),
                cloth(colour, end)
                    .paint(WHITE, band(throat.y - 0.24, 0.022).row(2, [0.0, 0.09, 0.0])),
            ]
        }
        Neck::Kerchief => {
            let point =
                limb(knot(throat, 0.1), knot(below_throat(0.22), 0.035)).stretched(1.9, 1.0, 1.0);
            vec![vinyl(colour, collar(0.06).blend(point, 0.04))]
        }
        Neck::Bowtie => vec![
            vinyl(WHITE, collar(0.045)),
            bow(colour).scaled(0.23).to(throat + vec3(0.0, -0.04, 0.07)),
        ],
        Neck::Bell => vec![
            vinyl(colour, collar(0.06)),
            bell().scaled(0.26).pitch(-24.0).to(throat + Vec3::Z * 0.06),
        ],
        Neck::Beads => vec![vinyl(colour, studded(16, ball(0.075)))],
        Neck::Medal => {
            let at = below_throat(0.17);
            vec![
                vinyl(
                    colour,
                    collar(0.045).and(limb(knot(throat, 0.045), knot(at, 0.04))),
                ),
                brass(
                    disc(0.125, 0.04, 0.03)
                        .blend(star(0.09, 0.065), 0.0)
                        .to(at + Vec3::Z * 0.02),
                ),
            ]
        }
        Neck::Ruff => vec![cloth(WHITE, studded(14, egg(0.11, 0.09, 0.17)))],
        Neck::Spikes => vec![
            vinyl(SLATE, collar(0.07)),
            steel(studded(9, spike(0.055, 0.17).pitch(90.0))),
        ],
    })
}
