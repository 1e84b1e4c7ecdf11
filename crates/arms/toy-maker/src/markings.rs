//! Spots, stripes and the other markings, on a head or on a body of any shape.

use toy_recipe::parts::Pattern;
use toys::kit::*;

use crate::design::*;
use crate::fitting::*;

const MOSS: Colour = 0x58a428;

/// One of the masses that a head or a body is made of.
#[derive(Clone)]
pub struct Mass {
    pub shape: Shape,
    pub centre: Vec3,
    pub radii: Vec3,
    /// Whether it lies along Z, like a beast's back.
    pub is_level: bool,
}

impl Mass {
    pub fn egg(radii: Vec3, centre: Vec3) -> Self {
        Self {
            shape: egg(radii.x, radii.y, radii.z).to(centre),
            centre,
            radii,
            is_level: false,
        }
    }

    pub fn level(self) -> Self {
        Self {
            is_level: true,
            ..self
        }
    }

    /// Stencils all over it, but for the directions that are `bare`.
    fn scattered(
        &self,
        count: u16,
        bare: impl Fn(Vec3) -> bool,
        stencil: impl Fn(usize) -> Shape,
    ) -> Shape {
        let ways = spread(count).filter(|&way| !bare(way)).enumerate();
        Shape::all(
            ways.map(|(nth, way)| {
                stencil(nth).on(surface(&self.shape, self.centre, way * self.radii))
            }),
        )
    }
}

/// The markings that are the same all over. `is_face` keeps the front clear.
fn all_over(design: &Design, skin: Toy, mass: &Mass, is_face: bool) -> Toy {
    let bare =
        |way: Vec3| way.y < -0.75 || !mass.is_level && way.z > 0.55 && (way.y < 0.62 || !is_face);
    let here = |stencil: Shape| stencil.to(mass.centre).within(mass.shape.grown(0.1), 0.0);
    match design.pattern() {
        Pattern::Spots => {
            let spot = |nth: usize| ball([0.125, 0.08, 0.1][nth % 3]);
            skin.mark(design.hair, mass.scattered(22, bare, spot))
        }
        Pattern::Scales => {
            let scale =
                |_| egg(0.085, 0.075, 0.2).cut(egg(0.085, 0.075, 0.3).at(0.0, 0.055, 0.0), 0.0);
            skin.paint(design.hair, mass.scattered(34, bare, scale))
        }
        Pattern::Stars => {
            let twinkle = |nth: usize| star([0.13, 0.085][nth % 2], 0.12).roll(nth as f32 * 25.0);
            skin.paint(YELLOW, mass.scattered(16, bare, twinkle))
        }
        Pattern::Moss => {
            let clump = |nth: usize| {
                puffs(
                    &[
                        [0.0, 0.0, 0.0, [0.2, 0.14][nth % 2]],
                        [0.14, -0.1, 0.0, 0.1],
                    ],
                    0.04,
                )
            };
            skin.mark(
                MOSS,
                mass.scattered(14, |way| bare(way) || way.y < -0.1, clump),
            )
        }
        Pattern::Cracks => {
            let chip = |turn: f32, way: Vec3| {
                block(0.3, 0.26, 0.3, 0.03)
                    .roll(turn)
                    .pitch(turn * 0.7)
                    .to(way * mass.radii)
            };
            let chips = [
                chip(25.0, vec3(0.8, 0.95, 0.45)),
                chip(-35.0, vec3(-1.1, -0.45, 0.5)),
                chip(50.0, vec3(-0.5, 0.8, -0.6)),
                chip(15.0, vec3(0.95, -0.3, -0.4)),
            ];
            let chips = Shape::all(chips);
            skin.mark(mix(design.skin, design.hair, 0.22), here(chips.clone()))
                .paint(design.hair, here(chips.hollow(0.036)))
        }
        Pattern::Bandages => {
            let wraps = |tilt: f32| band(0.0, 0.014).row(5, [0.0, 0.27, 0.0]).roll(tilt);
            skin.paint(
                design.hair,
                here(wraps(14.0).and(wraps(-17.0).at(0.0, 0.1, 0.0))),
            )
        }
        Pattern::Patchwork => {
            let square = |way: Vec3| {
                block(0.2, 0.18, 0.25, 0.04)
                    .roll(18.0)
                    .on(surface(&mass.shape, mass.centre, way))
            };
            let (first, second) = (
                square(vec3(0.75, 0.65, 0.45)),
                square(vec3(-0.9, -0.3, 0.2)),
            );
            let stitches = seam([-0.2, 0.18], [-0.2, -0.18], 3, 0.016)
                .roll(18.0)
                .at(0.0, 0.0, -0.25);
            skin.mark(mix(design.skin, design.hair, 0.6), first)
                .paint(mix(design.skin, design.accent, 0.6), second)
                .paint(
                    INK,
                    stitches.on(surface(&mass.shape, mass.centre, vec3(0.75, 0.65, 0.45))),
                )
        }
        _ => skin,
    }
}

/// `eye` is where the left eye is.
pub fn on_head(design: &Design, skin: Toy, skull: &Shape, [x, y]: [f32; 2]) -> Toy {
    let dart = |from: [f32; 2], to: [f32; 2]| {
        limb([from[0], from[1], 0.0, 0.065], [to[0], to[1], 0.0, 0.014])
    };
    match design.pattern() {
        Pattern::Stripes => {
            let brow =
                dart([0.0, 0.62], [0.0, 0.24]).and(dart([0.21, 0.6], [0.15, 0.32]).mirrored());
            let sides = dart([0.76, 0.06], [0.47, 0.0]).and(dart([0.76, -0.17], [0.47, -0.15]));
            let stripes = brow.and(sides.mirrored()).cast();
            skin.mark(design.hair, stripes.clone().and(stripes.yaw(180.0)))
        }
        Pattern::Mask => skin.mark(design.hair, oval(x, y - 0.03, 0.26, 0.25).mirrored()),
        Pattern::Panda => {
            let patch = egg(0.2, 0.25, 0.3).roll(28.0).at(x + 0.03, y - 0.03, 0.0);
            skin.mark(design.hair, patch.cast().mirrored())
        }
        _ => {
            let mass = Mass {
                shape: skull.clone(),
                ..Mass::egg(Vec3::splat(0.55), Vec3::ZERO)
            };
            all_over(design, skin, &mass, true)
        }
    }
}

/// The first mass is the chest.
pub fn on_body(design: &Design, mut skin: Toy, masses: &[Mass]) -> Toy {
    for mass in masses {
        let lengthways = |stencil: Shape| {
            let turned = if mass.is_level {
                stencil.pitch(90.0)
            } else {
                stencil
            };
            turned.to(mass.centre).within(mass.shape.grown(0.08), 0.0)
        };
        let long = if mass.is_level {
            mass.radii.z
        } else {
            mass.radii.y
        };
        let bands = |count: u16, half: f32| {
            lengthways(band(0.0, half).row(count, [0.0, long * 1.8 / f32::from(count), 0.0]))
        };
        skin = match design.pattern() {
            Pattern::Stripes => skin.mark(design.hair, bands(3, long * 0.13)),
            Pattern::Bones => {
                let spine = lengthways(block(0.05, 2.0, 2.0, 0.04));
                (skin.mark(SLATE, lengthways(band(0.0, long * 0.78))))
                    .mark(IVORY, bands(4, long * 0.1).and(spine))
            }
            _ => all_over(design, skin, mass, false),
        };
    }
    use Pattern::*;
    let Mass { centre, radii, .. } = masses[0];
    let belly = oval(0.0, -0.08, 0.66, 0.74)
        .stretched(radii.x, radii.y, 1.0)
        .to(centre);
    match design.pattern() {
        None | Bones | Bandages | Cracks | Panda => skin,
        Scales => {
            let plates = band(centre.y, 0.012).row(5, [0.0, radii.y * 0.3, 0.0]);
            (skin.mark(design.trim, belly.clone()))
                .paint(darker(design.trim), plates.within(belly, 0.0))
        }
        _ if design.trim == design.skin => skin,
        _ => skin.mark(design.trim, belly),
    }
}

/// An arm, a leg or a tail, whose far end is at `tip`.
pub fn on_limb(design: &Design, limb: Toy, root: Vec3, tip: Vec3) -> Toy {
    let rings = |half: f32, count: u16| {
        let step = root.distance(tip) / f32::from(count + 1);
        band(0.0, half)
            .row(count, [0.0, step, 0.0])
            .standing(facing(root.midpoint(tip), tip - root))
    };
    match design.pattern() {
        Pattern::Panda => limb.mark(design.hair, ball(3.0).to(tip)),
        Pattern::Socks => limb.mark(design.hair, ball(0.27).to(tip)),
        Pattern::Stripes => limb.paint(design.hair, rings(0.032, 2)),
        Pattern::Bandages => limb.paint(design.hair, rings(0.014, 4)),
        _ => limb,
    }
}
