//! A weapon: a thing with a face, or a head, and the rig that makes it dangerous.

use toy_recipe::parts::{Rig, Size, Slot, Thing};
use toys::kit::*;

use crate::body::feathered_wing;
use crate::design::*;
use crate::fitting::*;
use crate::head::{self, Head, Skull};
use crate::{Assembly, things};

/// The radius of a head's face.
const FACE: f32 = 0.56;

pub fn assemble(design: &Design) -> Assembly {
    let thing = things::thing(design, design.held());
    // A weapon is small on screen, so it is made stouter than the same thing in a hand.
    let stout = 1.25 * design.scale(Size::Width, 0.14);
    let toy = thing.toy.stretched(stout, 1.0, stout);
    let Head {
        mut assembly,
        shape,
    } = match thing.face {
        Some([x, y, radius]) => {
            let size = FACE / (radius * 1.2 * design.scale(Size::Head, 0.15));
            // The face is painted on what is in front of the thing's own middle.
            let toy = toy.at(-x * stout, -y, 0.0).scaled(size);
            let mut toy = shortened(toy);
            let shape = solid(&toy).expect("a thing with a face has parts");
            // The part that has the face comes first, and lids and noses are of its colour.
            let middle = outwards(&shape, 0.0, 0.0, 1.0).at;
            toy.parts.sort_by(|a, b| {
                a.shape
                    .distance(middle)
                    .total_cmp(&b.shape.distance(middle))
            });
            let mut design = *design;
            design.skin = toy.parts[0].colour;
            let depth = (middle.z - 0.1)
                .min(toy.parts[0].shape.bounds().centre().z)
                .max(0.0);
            let shape = shape.at(0.0, 0.0, -depth);
            let skull = Skull {
                skin: toy.at(0.0, 0.0, -depth),
                cranium: shape.clone(),
                shape,
                eye: [0.24, 0.1],
                is_thing: true,
            };
            head::dressed(&design, skull)
        }
        None => {
            // A thin thing is worn by a head, and comes out of its top.
            let mut head = head::head(design);
            if design.held() != Thing::None {
                let size = 2.3 / design.scale(Size::Head, 0.2);
                head.assembly.add(
                    Slot::Held,
                    toy.scaled(size).roll(-24.0).at(0.0, -0.2, -0.42),
                );
            }
            head
        }
    };
    let whole = along_with(&shape, &assembly.clone().toy());
    assembly.add(Slot::Rig, rig(design, &shape, &whole));
    // It leans back towards the game's camera.
    assembly.pitch(-14.0).scaled(0.5)
}

/// Cuts a long handle short, so that the face is not lost at one end of it.
fn shortened(mut thing: Toy) -> Toy {
    const LOWEST: f32 = -1.55;
    thing
        .parts
        .retain(|part| part.shape.bounds().max.y > LOWEST + 0.2);
    for part in thing
        .parts
        .iter_mut()
        .filter(|part| part.shape.bounds().min.y < LOWEST - 0.45)
    {
        part.shape = part.shape.clone().within(above(LOWEST), 0.2);
    }
    thing
}

/// `core` is the weapon without its hat and ears, and `whole` is all of it.
fn rig(design: &Design, core: &Shape, whole: &Shape) -> Toy {
    let size = design.scale(Size::Gear, 0.2) * (core.bounds().size().y / 1.8).clamp(1.0, 1.35);
    let back = outwards(core, 0.0, 0.0, -1.0).at;
    match design.rig() {
        Rig::None => Toy::nothing(),
        Rig::Saw => {
            let tooth = plate(&[[-0.24, 0.8], [0.2, 0.8], [0.2, 1.12]], 0.06, 0.025);
            let blade = steel(tooth.wheel(10).and(disc(0.9, 0.06, 0.04)))
                .mark(design.accent, disc(0.8, 1.0, 0.02));
            blade.scaled(size).to(back * 0.7)
        }
        Rig::Rocket => {
            let hull = vinyl(
                WHITE,
                turned(&[[0.24, -0.75], [0.34, -0.3], [0.32, 0.1]], 0.05),
            )
            .mark(design.accent, band(-0.38, 0.12));
            let fins = vinyl(
                design.accent,
                plate(
                    &[[0.25, -0.25], [0.78, -0.7], [0.78, -0.95], [0.22, -0.7]],
                    0.06,
                    0.04,
                ),
            )
            .around(4)
            .yaw(45.0);
            Toy::all([
                hull,
                fins,
                flame(CORAL).scaled(0.8).roll(180.0).at(0.0, -0.72, 0.0),
            ])
            .at(0.0, -0.08, 0.0)
            .pitch(80.0)
            .scaled(size)
            .to(back)
        }
        Rig::Spikes => {
            let ways = (0..8u8)
                .map(|nth| sin_cos(f32::from(nth) * 45.0 + 22.5))
                .map(|(across, up)| vec3(across, up, 0.0));
            let spike = |way| {
                steel(
                    spike(0.15, 0.42)
                        .scaled(size)
                        .standing(facing(surface(core, back * 0.4, way).at, way)),
                )
            };
            Toy::all(ways.map(spike))
        }
        Rig::Rotor => {
            let blades = vinyl(
                design.accent,
                egg(0.48, 0.06, 0.17).pitch(18.0).at(0.48, 0.36, 0.0),
            )
            .paint(WHITE, ball(0.2).at(0.92, 0.36, 0.0));
            Toy::all([steel(rod(0.07, -0.05, 0.42)), blades.around(3).yaw(15.0)])
                .scaled(size)
                .to(outwards(whole, 0.0, 1.0, 0.0).at)
        }
        Rig::Wings => feathered_wing(WHITE, lighter(design.accent))
            .scaled(size)
            .yaw(12.0)
            .to(back * 0.8)
            .mirrored(),
        Rig::Spring => {
            let pogo = Toy::all([
                steel(coil([0.24, 0.0], 0.065, 0.66, 3.5)),
                vinyl(design.accent, drum(0.38, 0.08, 0.07)),
            ]);
            pogo.at(0.0, -0.62, 0.0)
                .scaled(size)
                .to(outwards(core, 0.0, -1.0, 0.0).at)
        }
    }
}
