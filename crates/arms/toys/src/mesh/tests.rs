//! The meshers, against solids whose measurements are known.

use std::collections::HashSet;
use std::f32::consts::PI;

use glam::{Vec3, vec3};

use super::{Grid, Piece, Vertex, surface};
use crate::kit::*;
use crate::native::simplify;

fn sculpt(toy: &Toy, triangles: usize) -> Vec<Piece> {
    super::sculpt(toy, Grid::finest(triangles), triangles, &simplify)
}

fn block_out(toy: &Toy) -> Vec<Piece> {
    super::block_out(toy, &simplify)
}

fn faces(pieces: &[Piece]) -> Vec<[Vertex; 3]> {
    let meshes = pieces.iter().flat_map(|piece| &piece.meshes);
    let corners =
        meshes.flat_map(|(_, mesh)| mesh.indices.iter().map(|&at| mesh.vertices[at as usize]));
    corners.collect::<Vec<_>>().as_chunks().0.to_vec()
}

/// Negative if the mesh is inside out, and wrong if it has a hole.
fn volume(pieces: &[Piece]) -> f32 {
    let cone = |[a, b, c]: [Vertex; 3]| a.position.dot(b.position.cross(c.position)) / 6.0;
    faces(pieces).into_iter().map(cone).sum()
}

fn area([a, b, c]: &[Vertex; 3]) -> f32 {
    (b.position - a.position)
        .cross(c.position - a.position)
        .length()
        / 2.0
}

#[track_caller]
fn assert_near(found: f32, expected: f32, share: f32) {
    assert!(
        (found / expected - 1.0).abs() < share,
        "{found}, not {expected}"
    );
}

#[test]
fn solids_are_closed_and_have_their_textbook_volumes_even_in_a_mirror() {
    let square = [[0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.0, 1.0]];
    for (shape, expected) in [
        (egg(1.0, 0.5, 0.75), PI / 2.0),
        (block(1.0, 0.5, 0.25, 0.03), 1.0),
        (drum(0.5, 1.0, 0.03), PI / 2.0),
        (ring(1.0, 0.25), PI * PI / 8.0),
        (
            cord(0.25, &[[0.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 2.0, 0.0]]),
            PI * 7.0 / 48.0,
        ),
        (turned(&[[1.0, 0.0], [0.0, 3.0]], 0.004), PI),
        (plate(&square, 0.5, 0.004), 1.0),
        (ball(1.0).within(above(0.0), 0.02), PI * 2.0 / 3.0),
        (ball(1.0).cut(above(0.0), 0.02), PI * 2.0 / 3.0),
    ] {
        let toy = vinyl(RED, shape).roll(20.0).at(0.3, 0.2, 0.1).flipped();
        assert_near(volume(&sculpt(&toy, 3_000)), expected, 0.04);
        // Five- and six-sided sections lose up to a third.
        assert_near(volume(&block_out(&toy)), expected, 0.34);
    }
}

#[test]
fn paint_covers_exactly_its_stencil_and_no_triangle_is_half_painted() {
    let toy = vinyl(0x000000, ball(1.0)).paint(0xffffff, above(0.5));
    let faces = faces(&sculpt(&toy, 2_000));
    let is_white = |vertex: &Vertex| vertex.colour.x > 0.5;
    assert!(
        faces
            .iter()
            .all(|face| face.iter().all(is_white) == face.iter().any(is_white))
    );
    // A cap of height h on a unit ball has the area 2πh.
    let white = faces.iter().filter(|face| is_white(&face[0]));
    assert_near(white.map(area).sum(), PI, 0.02);
    assert!((1_800..=2_000).contains(&faces.len()), "{}", faces.len());
}

#[test]
fn a_line_finer_than_the_grid_is_still_painted() {
    let toy = vinyl(0x000000, ball(1.0)).paint(0xffffff, band(0.013, 0.008));
    let faces = faces(&sculpt(&toy, 2_000));
    let white = faces.iter().filter(|face| face[0].colour.x > 0.5);
    assert_near(white.map(area).sum(), 2.0 * PI * 0.016, 0.1);
}

#[test]
fn a_buried_part_is_dropped_unless_it_moves_or_is_under_glass() {
    let core = brass(ball(0.4));
    let meshes = |toy: Toy| {
        sculpt(&toy, 600)
            .iter()
            .map(|piece| piece.meshes.len())
            .sum::<usize>()
    };
    assert_eq!(meshes(Toy::all([vinyl(RED, ball(1.0)), core.clone()])), 1);
    assert_eq!(meshes(Toy::all([glass(ball(1.0)), core.clone()])), 2);
    assert_eq!(
        meshes(Toy::all([
            vinyl(RED, ball(1.0)),
            core.joint(Joint::Jaw, [0.0; 3])
        ])),
        2
    );
}

#[test]
fn a_crease_is_darker_than_an_open_face() {
    let toy = vinyl(0xffffff, ball(1.0).at(0.9, 0.0, 0.0)).mirrored();
    let vertices = faces(&sculpt(&toy, 2_000)).concat();
    let brightness_at = |point: Vec3| {
        let gap = |vertex: &&Vertex| vertex.position.distance(point);
        vertices
            .iter()
            .min_by(|a, b| gap(a).total_cmp(&gap(b)))
            .unwrap()
            .colour
            .x
    };
    assert!(brightness_at(vec3(1.9, 0.0, 0.0)) > 0.97);
    assert!(brightness_at(vec3(0.0, 0.44, 0.0)) < 0.6);
}

#[test]
fn mirroring_a_left_arm_makes_the_right_one_with_its_own_pivot() {
    let body = vinyl(RED, ball(0.5));
    let toy = Toy::all([
        body,
        arms(vinyl(RED, ball(0.2).at(1.0, 0.0, 0.0)), [0.6, 0.1, 0.0]),
    ]);
    let joints: Vec<_> = block_out(&toy)
        .iter()
        .map(|piece| (piece.joint, piece.pivot.x))
        .collect();
    assert_eq!(
        joints,
        [
            (None, 0.0),
            (Some(Joint::ArmLeft), 0.6),
            (Some(Joint::ArmRight), -0.6)
        ]
    );
}

/// Inside a flat egg the field overstates the distance, which can mislead the search for its skin.
#[test]
fn a_flat_egg_has_no_hole_however_it_lies() {
    for turn in 0..24u8 {
        let turn = f32::from(turn);
        let ear = egg(0.15, 0.32, 0.085).pitch(turn * 7.0).roll(turn * 13.0);
        let triangles = surface::extract(&ear, 0.012 + turn * 0.0005, 3).triangles;
        let edges: HashSet<_> = triangles
            .iter()
            .flat_map(|&[a, b, c]| [(a, b), (b, c), (c, a)])
            .collect();
        assert!(
            edges.len() > 1_000 && edges.iter().all(|&(from, to)| edges.contains(&(to, from))),
            "{turn}"
        );
    }
}
