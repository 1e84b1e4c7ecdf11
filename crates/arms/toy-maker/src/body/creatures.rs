//! The body plans that go on many legs, or on none.

use toy_recipe::parts::Body;
use toys::kit::*;

use super::legs::leg;
use super::uprights::is_dressed;
use super::{Build, Frame, Seat};
use crate::design::*;
use crate::fitting::*;
use crate::markings::{self, Mass};

pub(super) fn frame(design: &Design, build: Build) -> Frame {
    match design.body() {
        Body::Beast => quadruped(design, build, [0.46, 0.43], 0.36 * build.limbs, 0.0),
        Body::Crawler => quadruped(design, build, [0.54, 0.33], 0.13 * build.limbs, 0.2),
        Body::Bug => insect(design, build),
        Body::Spider => spider(design, build),
        Body::Crab => {
            let frame = perched_head(design, build, 0.26, 1.25);
            let legs = jointed_legs(
                design,
                vec3(0.0, 0.44, -0.05),
                &[72.0, 100.0, 128.0],
                1.2 * build.limbs.max(0.95),
                0.09,
            );
            let shell = design.moulded(design.trim, egg(0.36, 0.16, 0.32).at(0.0, 0.36, -0.02));
            Frame {
                legs,
                extra: shell,
                ..frame
            }
        }
        Body::Octopus => octopus(design, build),
        Body::Fish => fish(design, build),
        Body::Slug => {
            let chest = Mass::egg(
                vec3(0.42 * build.girth, 0.42 * build.height, 0.38 * build.girth),
                vec3(0.0, 0.12 + 0.42 * build.height, 0.24),
            );
            let mut foot =
                Mass::egg(vec3(0.5 * build.girth, 0.3, 0.8), vec3(0.0, 0.14, -0.3)).level();
            let skirt = ball(0.14)
                .at(0.0, 0.07, 0.52)
                .around(12)
                .stretched(build.girth, 1.0, 1.6)
                .at(0.0, 0.0, -0.22);
            foot.shape = foot.shape.blend(skirt, 0.1);
            let mut frame = Frame {
                is_level: true,
                has_arms: false,
                ..Frame::upright(chest, build.head * 0.95)
            };
            frame.masses.push(foot);
            frame
        }
        Body::Hydra => hydra(design, build),
        _ => serpent(design, build),
    }
}

/// `sprawl` is how far the legs stand out to the sides.
fn quadruped(
    design: &Design,
    build: Build,
    [wide, tall]: [f32; 2],
    clearance: f32,
    sprawl: f32,
) -> Frame {
    let (wide, tall, long) = (
        wide * build.girth,
        tall * build.girth.sqrt(),
        0.62 * build.height,
    );
    let y = clearance + tall;
    let chest = Mass::egg(vec3(wide, tall, 0.44), vec3(0.0, y, 0.22));
    let rear = Mass::egg(vec3(wide, tall, long), vec3(0.0, y, 0.2 - long)).level();
    let (fore, hind) = (
        vec3(wide * 0.62 + sprawl, y - tall * 0.3, 0.3),
        vec3(wide * 0.64 + sprawl, y - tall * 0.3, 0.2 - long * 1.4),
    );
    let scale = build.head * 0.94;
    let head = vec3(
        0.0,
        y + tall * 0.55 + 0.3 * scale,
        0.5 + 0.16 * scale + sprawl * 0.5,
    );
    Frame {
        masses: vec![chest, rear],
        // The forelegs swing as arms do, against the hind legs, which makes a trot.
        legs: Toy::all([
            arms(leg(design, fore, 1.15), fore.to_array()),
            legs(leg(design, hind, 1.2), hind.to_array()),
        ]),
        has_arms: false,
        is_level: true,
        rump: Some(vec3(0.0, y + tall * 0.2, 0.3 - long * 2.0)),
        ..Frame::all_head(head - Vec3::Y * sprawl * 0.5, scale)
    }
}

/// Thin legs that arch out from `hub`, at these bearings on each side. The middle ones step.
fn jointed_legs(design: &Design, hub: Vec3, bearings: &[f32], reach: f32, thick: f32) -> Toy {
    let one = |&bearing: &f32| {
        let out = direction(bearing, 0.0) * reach;
        let (knee, toe) = (
            hub + out * 0.72 + Vec3::Y * (reach - 0.72) * 0.7,
            (hub + out).with_y(thick * 0.6),
        );
        let shape = limb(knot(hub, thick), knot(knee, thick))
            .and(limb(knot(knee, thick * 1.1), knot(toe, thick * 0.6)));
        let leg = design
            .flesh(shape)
            .mark(mix(design.skin, design.hair, 0.8), ball(0.24).to(toe));
        if (70.0..116.0).contains(&bearing) {
            legs(leg, hub.to_array())
        } else {
            leg.mirrored()
        }
    };
    Toy::all(bearings.iter().map(one))
}

fn insect(design: &Design, build: Build) -> Frame {
    let y = 0.3 + 0.24 * build.limbs;
    let chest = Mass::egg(vec3(0.34 * build.girth, 0.32, 0.36), vec3(0.0, y, 0.1));
    let abdomen = Mass::egg(
        vec3(0.46 * build.girth, 0.42 * build.girth, 0.54 * build.height),
        vec3(0.0, y + 0.1, -0.14 - 0.5 * build.height),
    )
    .level();
    let scale = build.head * 0.88;
    Frame {
        legs: jointed_legs(
            design,
            chest.centre - Vec3::Y * 0.1,
            &[52.0, 90.0, 126.0],
            0.92 * build.limbs.max(0.9),
            0.075,
        ),
        rump: Some(abdomen.centre - Vec3::Z * abdomen.radii.z * 0.85),
        masses: vec![chest, abdomen],
        brawn: 0.8,
        has_arms: false,
        is_level: true,
        ..Frame::all_head(vec3(0.0, y + 0.14 + 0.34 * scale, 0.3 + 0.2 * scale), scale)
    }
}

fn spider(design: &Design, build: Build) -> Frame {
    let mut frame = insect(
        design,
        Build {
            girth: build.girth * 1.25,
            ..build
        },
    );
    frame.heads[0].at.y -= 0.1;
    frame.legs = jointed_legs(
        design,
        frame.masses[0].centre,
        &[50.0, 78.0, 106.0, 136.0],
        1.3 * build.limbs.max(0.9),
        0.085,
    );
    frame
}

/// A big head at this height, on a small chest if it has clothes to wear.
fn perched_head(design: &Design, build: Build, base: f32, size: f32) -> Frame {
    let scale = build.head * size;
    match is_dressed(design) {
        true => Frame::upright(
            Mass::egg(
                vec3(0.48 * build.girth, 0.32, 0.43 * build.girth),
                Vec3::Y * (base + 0.28),
            ),
            scale * 0.92,
        ),
        false => Frame::all_head(Vec3::Y * (base + 0.5 * scale), scale),
    }
}

fn octopus(design: &Design, build: Build) -> Frame {
    let reach = 0.5 + 0.4 * build.limbs;
    let path = [
        [0.0, 0.52, 0.14, 0.2],
        [0.0, 0.2, reach * 0.5, 0.17],
        [0.0, 0.13, reach * 0.9, 0.125],
        [0.0, 0.3, reach * 1.14, 0.085],
        [0.0, 0.46, reach * 1.02, 0.05],
    ];
    let suckers =
        ball(0.05)
            .at(0.0, 0.1, reach * 1.05)
            .and(ball(0.045).at(0.0, 0.26, reach * 1.14 + 0.08));
    let tentacle = design
        .flesh(tube(&path))
        .paint(design.trim, suckers)
        .airbrush(design.trim, below(0.04), 0.06);
    let still =
        Toy::all([28.0, 118.0, 158.0].map(|bearing| tentacle.clone().yaw(bearing))).mirrored();
    Frame {
        legs: Toy::all([still, legs(tentacle.yaw(74.0), [0.14, 0.45, 0.1])]),
        extra: design.flesh(egg(0.4, 0.24, 0.38).at(0.0, 0.5, 0.0)),
        ..perched_head(design, build, 0.42, 1.2)
    }
}

/// It leaps from a splash, which is its stand.
fn fish(design: &Design, build: Build) -> Frame {
    let (scale, long) = (build.head * 1.15, build.height);
    let middle = Vec3::Y * (0.42 + 0.5 * scale);
    let end = middle + vec3(0.42, 0.24, -1.05 * long);
    let chest = Mass::egg(vec3(0.44 * build.girth, 0.36, 0.44), vec3(0.0, 0.56, -0.04));
    let mut rear = Mass::egg(
        vec3(0.5 * scale, 0.45 * scale, 0.6),
        middle - Vec3::Z * 0.42,
    )
    .level();
    rear.shape = limb(knot(middle - Vec3::Z * 0.2, 0.46 * scale), knot(end, 0.14));
    let fin = |wide, long| design.moulded(design.hair, blade(wide, long));
    let fins = Toy::all([
        fin(0.22, 0.7)
            .fanned(&[-38.0, 38.0])
            .roll(-70.0)
            .yaw(35.0)
            .to(end),
        fin(0.24, 0.6)
            .yaw(90.0)
            .pitch(-30.0)
            .to(middle + vec3(0.0, 0.3 * scale, -0.55)),
        fin(0.17, 0.56)
            .roll(-112.0)
            .yaw(25.0)
            .to(middle + vec3(0.38 * scale, -0.14, -0.2))
            .mirrored(),
    ]);
    let splash = drum(0.5, 0.07, 0.06)
        .at(0.0, 0.07, 0.0)
        .blend(
            spike(0.13, 0.26).pitch(34.0).at(0.0, 0.1, 0.36).around(7),
            0.08,
        )
        .blend(rod(0.24, 0.24, 0.4), 0.1);
    Frame {
        masses: vec![chest, rear],
        extra: Toy::all([
            fins,
            vinyl(0x38b8f0, splash).airbrush(WHITE, above(0.32), 0.08),
        ]),
        has_arms: false,
        is_level: true,
        rump: Some(end),
        ..Frame::all_head(middle + Vec3::Z * 0.12, scale)
    }
}

fn serpent(design: &Design, build: Build) -> Frame {
    let thick = 0.25 * build.girth;
    let mut chest = Mass::egg(
        vec3(thick * 1.25, 0.46 * build.height, thick * 1.2),
        vec3(0.0, thick + 0.56 * build.height, 0.1),
    );
    let neck = chest.centre;
    let turn = |nth: u8| {
        let share = f32::from(nth) / 7.0;
        let radius = thick * (1.05 - share * share * 0.6);
        knot(
            direction(20.0 + share * 400.0, 0.0) * (0.28 + thick * 0.6 + share * 0.48)
                + Vec3::Y * radius,
            radius,
        )
    };
    let path: Vec<_> = (0..=7).map(turn).collect();
    let last = Vec3::from_slice(&path[7]);
    let tip = last + vec3(0.14, 0.2, -0.36);
    let path = [
        &[
            knot(neck, thick * 1.1),
            knot(vec3(-0.08, thick * 1.5, 0.2), thick * 1.1),
        ],
        &path[..],
        &[knot(tip, 0.05)],
    ]
    .concat();
    chest.shape = chest.shape.blend(tube(&path[..3]), 0.06);
    let saddles = path[3..9]
        .iter()
        .map(|&[x, y, z, radius]| ball(radius * 0.75).at(x, y + radius * 0.9, z));
    let coil = design
        .flesh(tube(&path[1..]))
        .mark(design.trim, below(thick * 0.45))
        .paint(design.hair, Shape::all(saddles));
    Frame {
        extra: coil,
        brawn: 0.85,
        has_arms: false,
        rump: Some(tip),
        ..Frame::upright(chest, build.head * 0.95)
    }
}

fn hydra(design: &Design, build: Build) -> Frame {
    let mut frame = quadruped(design, build, [0.56, 0.42], 0.16 * build.limbs, 0.08);
    let (base, scale) = (frame.masses[0].centre, build.head * 0.62);
    let seat = |side: f32, rise: f32| Seat {
        at: base + vec3(side * (0.2 + scale * 1.05), rise, 0.36),
        scale,
        yaw: side * 16.0,
    };
    frame.heads = vec![seat(0.0, 1.15), seat(1.0, 0.78), seat(-1.0, 0.78)];
    let neck = |seat: &Seat| {
        let bend = base.lerp(seat.at, 0.55) - vec3(0.0, 0.06, 0.18);
        let neck = design.flesh(tube(&[
            knot(base, 0.26),
            knot(bend, 0.19),
            knot(seat.at - Vec3::Z * 0.06, 0.17),
        ]));
        markings::on_limb(design, neck, base, seat.at)
    };
    frame.extra = Toy::all(frame.heads.iter().map(neck));
    frame
}
