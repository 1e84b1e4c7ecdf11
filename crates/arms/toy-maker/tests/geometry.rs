//! No part of any toy floats or is buried, whatever its parts and proportions.
//!
//! `ODDFORGE_TOYS=N` adds N more toys of each sort.

use rng::Dice;
use toy_maker::Assembly;
use toy_recipe::parts::{Size, Slot};
use toy_recipe::{Kind, Recipe};
use toys::kit::*;
use toys::mesh::surface;

/// Two surfaces that are this close look joined. A toy is about 2.3 tall.
const TOUCH: f32 = 0.012;
/// A piece is buried if less than this share of its surface is outside all the other pieces, and
/// that is less than this area, which is about that of two eyes. Clothes are solids, so most of
/// their surface is inside the body.
const LEAST_SHOWN: (f32, f32) = (0.1, 0.15);

/// A connected lump of one part's surface.
struct Lump {
    piece: usize,
    part: usize,
    points: Vec<Vec3>,
    bounds: Bounds,
    cell: f32,
}

fn lumps(shape: &Shape, piece: usize, part: usize) -> Vec<Lump> {
    let across = shape.bounds().size().max_element();
    let cell = (shape.feature_size() * 0.9)
        .min(across / 6.0)
        .clamp((across / 40.0).min(0.03), 0.06);
    let surface = surface::extract(shape, cell, 2);
    let mut leaders: Vec<usize> = (0..surface.points.len()).collect();
    fn leader(leaders: &mut [usize], mut of: usize) -> usize {
        while leaders[of] != of {
            leaders[of] = leaders[leaders[of]];
            of = leaders[of];
        }
        of
    }
    for face in &surface.triangles {
        let [a, b, c] = face.map(|corner| leader(&mut leaders, corner as usize));
        (leaders[b], leaders[c]) = (a, a);
    }
    let mut groups = std::collections::BTreeMap::<usize, Vec<Vec3>>::new();
    for (nth, &point) in surface.points.iter().enumerate() {
        groups
            .entry(leader(&mut leaders, nth))
            .or_default()
            .push(point);
    }
    let lump = |points: Vec<Vec3>| Lump {
        piece,
        part,
        bounds: Bounds::of(points.iter().copied()),
        points,
        cell,
    };
    groups.into_values().map(lump).collect()
}

fn faults(assembly: &Assembly) -> Vec<String> {
    let pieces = assembly.pieces.iter().enumerate();
    let parts: Vec<_> = pieces
        .flat_map(|(nth, (_, toy))| toy.parts.iter().map(move |part| (nth, part)))
        .collect();
    let all: Vec<_> = (parts.iter().enumerate())
        .flat_map(|(nth, &(piece, part))| lumps(&part.shape, piece, nth))
        .collect();
    let slot = |piece: usize| assembly.pieces[piece].0;
    let reaches_into = |lump: &Lump, other: &Lump| {
        let (shape, room) = (
            &parts[other.part].1.shape,
            other.bounds.grown(other.cell + TOUCH),
        );
        // A lump that the grid broke off a thin edge is still on its own part's surface.
        let is_crumb = lump.part == other.part && lump.points.len() < 12;
        let touches = |&at: &Vec3| room.gap_squared(at) == 0.0 && shape.distance(at) < TOUCH;
        (is_crumb || lump.part != other.part)
            && room.within(lump.bounds).size().min_element() >= 0.0
            && lump.points.iter().any(touches)
    };

    let mut faults = Vec::new();
    let (mut joined, mut loose): (Vec<_>, Vec<_>) =
        (all.iter().take(1).collect(), all.iter().skip(1).collect());
    while let Some(lump) = joined.pop() {
        joined.extend(loose.extract_if(.., |other| {
            reaches_into(lump, other) || reaches_into(other, lump)
        }));
    }
    for lump in loose {
        faults.push(format!(
            "{:?} floats at {:.2}",
            slot(lump.piece),
            lump.bounds.centre()
        ));
    }

    // Clothes are meant to hide a body, and a helmet a head.
    for piece in
        (0..assembly.pieces.len()).filter(|&it| !matches!(slot(it), Slot::Body | Slot::Head))
    {
        let others = parts
            .iter()
            .filter(|(other, part)| *other != piece && part.material.is_opaque());
        let cover = Shape::all(others.map(|(_, part)| part.shape.clone()));
        let (mut shown, mut whole) = (0.0, 1e-6);
        for lump in all.iter().filter(|it| it.piece == piece) {
            for &at in lump.points.iter().step_by(3) {
                whole += lump.cell * lump.cell;
                shown += if cover.distance(at) > 0.0 {
                    lump.cell * lump.cell
                } else {
                    0.0
                };
            }
        }
        if shown / whole < LEAST_SHOWN.0 && shown * 3.0 < LEAST_SHOWN.1 {
            faults.push(format!(
                "{:?} is buried: {:.0}% shows",
                slot(piece),
                shown / whole * 100.0
            ));
        }
    }
    faults
}

fn more() -> u64 {
    std::env::var("ODDFORGE_TOYS").map_or(0, |count| count.parse().unwrap())
}

#[track_caller]
fn assert_sound(recipes: impl Iterator<Item = Recipe>) {
    let mut report = String::new();
    for recipe in recipes {
        let assembly = Assembly::of(&recipe);
        let mut faults = faults(&assembly);
        let feet = assembly.pieces.iter().filter(|it| it.0 == Slot::Feet);
        let lowest = |toy: &Toy| {
            toy.parts
                .iter()
                .flat_map(|it| lumps(&it.shape, 0, 0))
                .map(|it| it.bounds.min.y)
                .fold(f32::MAX, f32::min)
        };
        if feet.map(|it| lowest(&it.1)).any(|y| y.abs() > 0.05) {
            faults.push("the feet are off the floor".into());
        }
        if !faults.is_empty() {
            faults.truncate(3);
            report += &format!("{} {}\n", recipe.code(), faults.join("; "));
        }
    }
    assert!(report.is_empty(), "\n{report}");
}

/// Every slot filled, and every size at one end or the other. Each run of 64 has every part.
fn jumble(kind: Kind, nth: u64) -> Recipe {
    let mut changes = String::new();
    for &slot in Slot::ALL {
        let mut order: Vec<u8> = (0..slot.count()).collect();
        let (round, place) = (nth / order.len() as u64, nth as usize % order.len());
        Dice::new(round).stream(&slot.id()).shuffle(&mut order);
        changes += &format!("{}:{} ", slot.id(), slot.part_id(order[place]));
    }
    let mut dice = Dice::new(nth);
    for size in Size::ALL {
        changes += &format!("{}={} ", size.id(), dice.below(2) * 20);
    }
    Recipe::plain(kind).with(&changes).unwrap()
}

#[test]
fn surprises_are_sound() {
    let kinds = [Kind::Hero, Kind::Hero, Kind::Weapon, Kind::Monster];
    assert_sound((0..8 + more()).map(|seed| Recipe::random(kinds[seed as usize % 4], seed)));
}

#[test]
fn heroes_of_any_parts_and_the_most_extreme_sizes_are_sound() {
    assert_sound((0..64 + more()).map(|nth| jumble(Kind::Hero, nth)));
}

#[test]
fn weapons_of_any_parts_and_the_most_extreme_sizes_are_sound() {
    assert_sound((0..16 + more()).map(|nth| jumble(Kind::Weapon, nth)));
}

#[test]
fn a_lifted_hat_floats_and_a_sunken_one_is_buried() {
    let recipe = Recipe::plain(Kind::Hero).with("hat:bow").unwrap();
    for (rise, fault) in [(0.3, "Hat floats"), (-0.6, "Hat is buried")] {
        let mut assembly = Assembly::of(&recipe);
        let hat = assembly
            .pieces
            .iter_mut()
            .find(|it| it.0 == Slot::Hat)
            .unwrap();
        hat.1 = hat.1.clone().at(0.0, rise, 0.0);
        assert!(
            faults(&assembly)[0].starts_with(fault),
            "{:?}",
            faults(&assembly)
        );
    }
}
