//! Hats that follow the shape of the head: caps, hoods and helmets.

use toy_recipe::parts::Hat;
use toys::kit::*;

use super::eyes::Sight;
use super::hats::{Headgear, encloses};
use crate::design::*;
use crate::fitting::*;

/// How far a hat's rim rises towards the brow, in degrees.
const RAKE: f32 = -20.0;
const RIM_HEIGHT: f32 = 0.2;

pub fn fitted(design: &Design, head: &Shape, sights: &[Sight]) -> Headgear {
    let felt = design.felt;
    let raked = |stencil: Shape| stencil.pitch(RAKE).at(0.0, RIM_HEIGHT, 0.0);
    let dome = |thick: f32| head.grown(thick).within(raked(above(0.0)), 0.03);
    let rim = |thick: f32, half: f32| {
        head.grown(thick)
            .within(raked(band(half * 0.7, half)), 0.035)
    };
    let at = |x: f32, y: f32, z: f32| outwards(head, x, y, z).at;
    let (top, brow, side) = (at(0.0, 1.0, -0.1), at(0.0, 0.95, 1.0), at(1.0, 0.0, 0.0));
    let peak = |colour| {
        vinyl(
            colour,
            egg(0.38, 0.045, 0.32)
                .pitch(-4.0)
                .to(brow + vec3(0.0, 0.02, 0.12)),
        )
    };
    // A shell over the whole head, open over `window` and round the eyes.
    let shell = |shape: Shape, window: Shape| {
        let eyes = sights.iter().map(|it| {
            oval(
                it.spot.at.x,
                it.spot.at.y,
                it.size + 0.04,
                it.size * 1.12 + 0.04,
            )
        });
        shape.cut(Shape::all(eyes.chain([window])).at(0.0, 0.0, 0.1), 0.04)
    };
    let open_face = || oval(0.0, -0.1, side.x * 0.82, 0.47);
    let knot_behind =
        |colour| vinyl(colour, ribbon_ends()).to(at(0.0, 0.15, -1.0) - Vec3::Z * 0.04);
    let plume = || {
        vinyl(
            felt,
            tube(&[
                [0.0, 0.0, 0.05, 0.07],
                [0.0, 0.28, 0.0, 0.14],
                [0.0, 0.36, -0.3, 0.15],
                [0.0, 0.1, -0.58, 0.06],
            ]),
        )
        .to(top)
    };
    let (fitted, ornament) = match design.hat() {
        Hat::Cap => (
            vinyl(felt, dome(0.06)).paint(WHITE, oval(0.0, brow.y + 0.14, 0.12, 0.075)),
            Toy::all([
                peak(darker(felt)),
                vinyl(WHITE, ball(0.06).to(top + Vec3::Y * 0.07)),
            ]),
        ),
        Hat::Propeller => {
            let quarters = block(1.0, 2.0, 1.0, 0.01)
                .at(1.0, 0.0, 1.0)
                .around(2)
                .yaw(45.0);
            let rotor = Toy::all([
                steel(rod(0.035, 0.0, 0.26)),
                vinyl(BLUE, egg(0.22, 0.04, 0.09).at(0.2, 0.26, 0.0).around(2)),
            ]);
            (
                vinyl(felt, dome(0.06)).mark(YELLOW, quarters),
                Toy::all([peak(BLUE), rotor.to(top)]),
            )
        }
        Hat::Hard => (
            vinyl(felt, dome(0.09).and(rim(0.14, 0.04))),
            Toy::all([
                peak(felt),
                vinyl(
                    felt,
                    head.grown(0.14)
                        .within(block(0.07, 1.0, 1.0, 0.05), 0.03)
                        .within(raked(above(0.05)), 0.03),
                ),
            ]),
        ),
        Hat::Beanie => (
            Toy::all([
                cloth(felt, dome(0.08)),
                cloth(lighter(felt), rim(0.12, 0.075)),
            ]),
            cloth(lighter(felt), ball(0.15).to(top + Vec3::Y * 0.18)),
        ),
        Hat::Nightcap => {
            let tip = tube(&[
                [0.0, -0.1, 0.0, 0.34],
                [0.14, 0.2, -0.04, 0.22],
                [0.44, 0.28, -0.04, 0.12],
                [0.66, 0.06, 0.0, 0.06],
            ])
            .to(top);
            (
                Toy::all([
                    cloth(felt, dome(0.06).blend(tip, 0.08)),
                    cloth(WHITE, rim(0.13, 0.075)),
                ]),
                cloth(WHITE, ball(0.13).to(top + vec3(0.69, -0.02, 0.0))),
            )
        }
        Hat::Turban => {
            let wrap = |tilt: f32| {
                egg(side.x + 0.06, 0.24, 0.56)
                    .roll(tilt)
                    .pitch(RAKE)
                    .to(top - Vec3::Y * 0.07)
            };
            let jewel = Toy::all([
                brass(disc(0.11, 0.05, 0.04)),
                vinyl(design.accent, ball(0.07).at(0.0, 0.0, 0.04)),
                vinyl(design.accent, blade(0.08, 0.38)),
            ]);
            let wraps = wrap(14.0)
                .and(wrap(-14.0))
                .and(egg(0.36, 0.26, 0.36).to(top + Vec3::Y * 0.1));
            (
                vinyl(felt, wraps.clone().and(dome(0.04))),
                jewel.to(front(&wraps, 0.0, top.y + 0.06).at),
            )
        }
        Hat::Bandana => {
            let dots = spread(24)
                .filter(|way| way.y > 0.2)
                .map(|way| ball(0.07).to(surface(head, Vec3::ZERO, way).at));
            (
                vinyl(felt, dome(0.045)).paint(WHITE, Shape::all(dots)),
                knot_behind(felt),
            )
        }
        Hat::Headband => (
            vinyl(felt, rim(0.045, 0.07)).paint(WHITE, raked(band(0.05, 0.016))),
            knot_behind(felt),
        ),
        Hat::Headphones => {
            let strap = head
                .grown(0.07)
                .within(block(2.0, 1.0, 0.07, 0.04).at(0.0, 1.0, 0.0), 0.03);
            let cup = vinyl(felt, drum(0.23, 0.1, 0.08))
                .paint(WHITE, drum(0.11, 1.0, 0.02))
                .roll(90.0)
                .to(side + Vec3::X * 0.04);
            (
                Toy::all([vinyl(SLATE, strap), cup.mirrored()]),
                Toy::nothing(),
            )
        }
        Hat::Hood => {
            let hood = head.grown(0.1).blend(
                limb([0.0, 0.25, -0.15, 0.36], [0.0, 0.66, -0.42, 0.05]),
                0.12,
            );
            (
                vinyl(felt, shell(hood, open_face())).paint(darker(felt), open_face().grown(0.05)),
                Toy::nothing(),
            )
        }
        Hat::Knight => {
            let slots =
                block(0.018, 0.05, 1.0, 0.016)
                    .row(5, [0.11, 0.0, 0.0])
                    .at(0.0, brow.y + 0.11, 1.0);
            let visor = steel(
                head.grown(0.14)
                    .within(raked(band(0.17, 0.09)), 0.03)
                    .within(before(-0.05), 0.03),
            )
            .paint(INK, slots);
            (
                steel(shell(head.grown(0.075), open_face())),
                Toy::all([visor, plume()]),
            )
        }
        Hat::Helm => {
            let y = sights.first().map_or(0.06, |it| it.spot.at.y.min(0.12));
            let slot = block(side.x * 0.74, 0.1, 1.0, 0.08).at(0.0, y, 0.0).cast();
            let vents = stroke(0.018, &[[0.0, -0.38], [0.0, -0.24]]).row(5, [0.11, 0.0, 0.0]);
            let bucket = head
                .grown(0.07)
                .blend(drum(0.56, 0.3, 0.08).at(0.0, -0.2, 0.0), 0.05);
            (
                steel(shell(bucket, slot))
                    .paint(INK, vents)
                    .paint(0xe8a93e, block(0.04, 0.4, 1.0, 0.02).at(0.0, 0.6, 0.0)),
                plume(),
            )
        }
        Hat::Viking => {
            let horn = tube(&[
                [0.0, 0.0, 0.0, 0.13],
                [0.24, 0.08, 0.0, 0.11],
                [0.36, 0.28, 0.02, 0.07],
                [0.32, 0.5, 0.04, 0.025],
            ]);
            (
                Toy::all([steel(dome(0.07)), brass(rim(0.1, 0.055))]),
                vinyl(IVORY, horn.to(at(1.0, 0.72, 0.0))).mirrored(),
            )
        }
        Hat::Samurai => {
            let flare = turned(&[[side.x + 0.2, -0.16], [side.x + 0.02, 0.2]], 0.04)
                .within(behind(0.16), 0.04);
            let crest = tube(&[
                [0.0, 0.0, 0.0, 0.07],
                [0.2, 0.1, 0.02, 0.06],
                [0.32, 0.3, 0.02, 0.048],
                [0.32, 0.52, 0.0, 0.028],
            ]);
            let lames = vinyl(felt, flare).paint(
                YELLOW,
                band(0.0, 0.016)
                    .row(2, [0.0, 0.14, 0.0])
                    .at(0.0, -0.04, 0.0),
            );
            (
                Toy::all([
                    vinyl(darker(felt), dome(0.08)),
                    vinyl(felt, rim(0.12, 0.04)),
                    lames,
                ]),
                brass(crest.mirrored().and(disc(0.11, 0.07, 0.04))).to(brow + vec3(0.0, 0.1, 0.08)),
            )
        }
        Hat::Space => {
            let radii = vec3(side.x + 0.24, 0.8, 0.84);
            let collar = vinyl(
                felt,
                ring(0.5, 0.09)
                    .at(0.0, -0.5, 0.03)
                    .blend(drum(0.5, 0.05, 0.04).at(0.0, -0.5, 0.03), 0.02),
            );
            let ear = vinyl(WHITE, drum(0.16, 0.06, 0.05))
                .paint(felt, drum(0.085, 1.0, 0.05))
                .roll(90.0)
                .at(radii.x, 0.05, 0.05);
            (
                Toy::nothing(),
                Toy::all([
                    glass(egg(radii.x, radii.y, radii.z).at(0.0, 0.1, 0.05)),
                    collar,
                    ear.mirrored(),
                ]),
            )
        }
        Hat::Pharaoh => {
            let wings = plate(
                &[
                    [0.0, 0.45],
                    [side.x - 0.06, 0.36],
                    [side.x + 0.24, -0.3],
                    [side.x - 0.1, -0.52],
                    [0.0, -0.4],
                ],
                0.13,
                0.08,
            )
            .at(0.0, 0.0, -0.06);
            let striped = |shape| {
                vinyl(0xffc428, shape).mark(felt, band(0.0, 0.042).row(7, [0.0, 0.17, 0.0]))
            };
            let cobra = brass(tube(&[
                [0.0, -0.04, 0.0, 0.05],
                [0.0, 0.12, 0.03, 0.07],
                [0.0, 0.2, 0.1, 0.05],
            ]));
            (
                striped(shell(head.grown(0.07), open_face())),
                Toy::all([
                    striped(wings.mirrored()),
                    cobra.to(brow + vec3(0.0, 0.08, 0.04)),
                ]),
            )
        }
        Hat::Skull => {
            let bone =
                egg(0.48, 0.4, 0.4).blend(block(0.26, 0.14, 0.2, 0.08).at(0.0, -0.28, 0.16), 0.05);
            let holes = oval(0.19, 0.0, 0.125, 0.135).mirrored().and(patch(
                &[[0.0, -0.12], [0.045, -0.21], [-0.045, -0.21]],
                0.012,
            ));
            let teeth = stroke(0.013, &[[0.0, -0.44], [0.0, -0.3]]).row(4, [0.1, 0.0, 0.0]);
            (
                vinyl(IVORY, bone)
                    .mark(INK, holes)
                    .paint(INK, teeth)
                    .pitch(-22.0)
                    .to(top + vec3(0.0, 0.17, 0.16)),
                Toy::nothing(),
            )
        }
        _ => (Toy::nothing(), Toy::nothing()),
    };
    if encloses(design.hat()) {
        // Simple3D cannot cut an opening for the face, so it has only the back of the shell.
        let shell = &fitted.parts[0];
        let back = Toy::moulded(
            shell.material,
            shell.colour,
            head.grown(0.045).within(behind(0.1), 0.03),
        );
        return Headgear {
            fitted: Toy::all([fitted.detail(), back.emphasis(0.5)]),
            ornament,
        };
    }
    Headgear { fitted, ornament }
}
