//! The words on a city's plan. Names are read from the world as it is, so they follow renames.

use rng::Vec2;
use rng::maths::heading;
use world::atlas::lettering::{Label, Lettering, Style};
use world::atlas::{BORDER_INK, INK, PAPER, ROAD_INK, WATER_INK};
use world::markup::put;
use world::model::{City, CityId, RegionKind, SitePlan};
use world::{Grid, World};

use super::pen::{BOLD, ITALIC, Pen, path, style};
use crate::content::say;
use crate::geometry::*;
use crate::lair::lines_of;
use crate::town::{DISTRICTS, PAGE, house_size};

const BADGE: Vec2 = Vec2::splat(22.0);
const LANDMARK: Style = haloed(14.0, INK, ITALIC, 0.0);
const SIGN_ROW: f32 = 18.0;

pub const fn haloed(size: f32, colour: &'static str, face: &'static str, spacing: f32) -> Style {
    Style {
        halo: true,
        spacing,
        ..style(size, colour, face)
    }
}

/// Places about `centre`, from `first` units away outwards.
pub fn spiral(centre: Vec2, first: f32, count: u32) -> impl Iterator<Item = (Vec2, Vec2)> {
    let spot =
        move |it: u32| centre + heading(it as f32 * 0.785 - 1.57) * (first + (it / 8) as f32 * 7.0);
    (0..count).map(move |it| (spot(it), Vec2::X))
}

/// Marks each keyed building, with its room's name or else its number, and says where.
pub fn mark_buildings(pen: &mut Pen, plan: &SitePlan, sheet: &mut Lettering, scale: f32) -> Line {
    let keyed = keyed_buildings(plan);
    for building in &keyed {
        let (low, high) = bounds(building);
        sheet.claim(
            low.midpoint(high),
            (high - low).clamp(Vec2::ONE, Vec2::splat(60.0)),
            Vec2::X,
        );
    }
    for line in lines_of(&plan.figures, &["bridge", "gate"]) {
        sheet.claim(mean(line), Vec2::splat(18.0), Vec2::X);
    }
    let mut badges = Vec::new();
    for (at, room) in keyed.iter().map(|it| mean(it)).zip(&plan.rooms) {
        let size = (BADGE + Vec2::X * super::pin_stretch(&room.name)) * scale;
        let spot = spiral(at, 18.0 * scale, 240)
            .find(|it| sheet.is_free(it.0, size, Vec2::X))
            .map_or(at, |it| it.0);
        sheet.claim(spot, size, Vec2::X);
        pen.stroke(&path(&[[at, spot]], false), BORDER_INK, 1.5 * scale);
        badges.push(spot);
    }
    for ((number, room), at) in (1..).zip(&plan.rooms).zip(&badges) {
        match &*room.name {
            "" => super::badge(pen, number, *at),
            label => super::pin(pen, label, *at, scale),
        }
    }
    badges
}

pub fn keyed_buildings(plan: &SitePlan) -> Vec<Line> {
    let rooms = plan.rooms.iter();
    rooms
        .map(|it| lines_of(&it.figures, &["keyed"]).concat())
        .collect()
}

pub fn letter_town(pen: &mut Pen, world: &World, plan: &SitePlan) {
    let (language, mut sheet) = (world.language(), Lettering::new(PAGE));
    let keyed = keyed_buildings(plan);
    // The market is named first, since a name that strayed off it would seem to be the next building.
    let is_green = !lines_of(&plan.figures, &["green"]).is_empty();
    let market = say(
        language,
        if is_green {
            "town_green"
        } else {
            "town_market"
        },
        &[],
    );
    for at in lines_of(&plan.figures, &["market"]).into_iter().map(mean) {
        let label = Label::new(&market, LANDMARK);
        let is_clear = |spot: &(Vec2, Vec2)| {
            let gaps = keyed
                .iter()
                .map(|it| (mean(it) - spot.0).abs() - label.size / 2.0);
            gaps.into_iter().all(|it| it.max_element() > 3.0)
        };
        let spots = [13.0, -13.0, 22.0].map(|down| (at + Vec2::Y * down, Vec2::X));
        sheet.write(&label, spots.into_iter().filter(is_clear));
    }
    let badges = mark_buildings(pen, plan, &mut sheet, 1.0);
    let Some(city) = world.cities.get(&plan.id.clone().into()) else {
        return;
    };
    letter_exits(pen, &mut sheet, world, city, plan);
    letter_water(&mut sheet, world, city, plan);
    for line in lines_of(&plan.figures, &["wall", "palisade", "curtain", "river"]) {
        for at in divided(line, 5.0) {
            sheet.claim(at, Vec2::splat(6.0), Vec2::X);
        }
    }
    let limits = lines_of(&plan.figures, &["paving", "bounds"]).concat();
    let house = house_size(plan.scale);
    for line in lines_of(&plan.figures, &["hall", "graveyard", "mill"]) {
        let (low, high) = bounds(line);
        let size = (high - low).clamp(Vec2::splat(house * 2.0), Vec2::splat(80.0));
        sheet.claim(low.midpoint(high), size * 0.85, Vec2::X);
    }
    for kind in ["castle", "temple", "graveyard", "mill"] {
        for at in lines_of(&plan.figures, &[kind]).into_iter().map(mean) {
            if keyed.iter().all(|it| mean(it).distance(at) > house) {
                let label = Label::new(&say(language, &format!("town_{kind}"), &[]), LANDMARK);
                write_near(pen, &mut sheet, &label, at, &limits);
            }
        }
    }
    let kingdom = world.kingdoms.get(&city.kingdom);
    let good = kingdom.map_or("", |it| &it.resource);
    for kind in DISTRICTS {
        let is_plain = kind == "stores" && (good.is_empty() || good.len() > 20);
        let key = if is_plain { "warehouses" } else { kind };
        let text = say(language, &format!("town_{key}"), &[good]).to_uppercase();
        for line in lines_of(&plan.figures, &[kind]) {
            write_near(
                pen,
                &mut sheet,
                &Label::new(&text, haloed(11.5, INK, BOLD, 0.1)),
                line[0],
                &limits,
            );
        }
    }
    pen.svg += &sheet.svg;
    for (number, (building, at)) in (1..).zip(keyed.into_iter().zip(badges)) {
        let shape = path(&[building, regular(at, 13.0, 12)], true);
        put!(
            pen.svg,
            r#"<path d="{shape}" fill="none" pointer-events="all" data-room="{number}"/>"#
        );
    }
}

/// Writes a label on a card, as near to `at` as there is room on its side of the town's `limits`.
fn write_near(pen: &mut Pen, sheet: &mut Lettering, label: &Label, at: Vec2, limits: &[Vec2]) {
    // Two words in a row would be read as one name.
    let size = label.size + xy(12.0, 0.0);
    let spot = spiral(at, 0.0, 88).find(|it| {
        contains(limits, it.0) == contains(limits, at) && sheet.is_free(it.0, size, Vec2::X)
    });
    if let Some((at, _)) = spot {
        card(pen, at, label.size - xy(2.0, 4.0));
    }
    sheet.write(label, spot);
}

/// Blank paper behind words, which roofs and trees would drown.
fn card(pen: &mut Pen, at: Vec2, size: Vec2) {
    let shape = path(&[turned_box(at, Vec2::X, size / 2.0 - xy(1.0, 4.0))], true);
    pen.path(
        &shape,
        &format!(r#"fill="{PAPER}" stroke="{PAPER}" stroke-width="10" opacity=".85""#),
    );
}

/// Names where each road and sea lane leads. The names of one road stand in one list beside it.
fn letter_exits(pen: &mut Pen, sheet: &mut Lettering, world: &World, city: &City, plan: &SitePlan) {
    let mut signs: Vec<(Vec2, Vec<Label>)> = Vec::new();
    for exit in &plan.exits {
        let other = world
            .cities
            .get(&exit.city)
            .filter(|it| !it.name.is_empty());
        let is_it = |a: &CityId, b: &CityId| *a == city.id && *b == exit.city;
        let route = world
            .routes
            .iter()
            .find(|it| is_it(&it.a, &it.b) || is_it(&it.b, &it.a));
        for (kind, colour) in [("road", ROAD_INK), ("sealane", WATER_INK)] {
            for (line, other) in lines_of(&exit.figures, &[kind]).into_iter().zip(other) {
                let far = route
                    .filter(|it| it.km > 0)
                    .map(|it| format!(", {}", world.distance(it.km)));
                let text = say(world.language(), "to", &[&other.name]) + &far.unwrap_or_default();
                let (label, end) = (
                    Label::new(&text, haloed(15.0, colour, ITALIC, 0.0)),
                    line[line.len() - 1],
                );
                match signs.iter_mut().find(|it| it.0.distance(end) < 24.0) {
                    Some(sign) => sign.1.push(label),
                    None => signs.push((end, vec![label])),
                }
            }
        }
    }
    let lanes = plan
        .exits
        .iter()
        .flat_map(|it| lines_of(&it.figures, &["sealane"]));
    let ways = lanes.chain(lines_of(&plan.figures, &["road"]));
    let points: Line = ways.flat_map(|it| divided(it, 8.0)).collect();
    for (end, labels) in signs {
        let width = labels.iter().map(|it| it.size.x).fold(0.0, f32::max);
        let size = xy(width, labels.len() as f32 * SIGN_ROW);
        let inside = size / 2.0 + 14.0;
        // A name beside a road is easier to read than one across it.
        let is_at_side = end.x.min(PAGE.x - end.x) < end.y.min(PAGE.y - end.y);
        let aside = inside * if is_at_side { Vec2::Y } else { Vec2::X };
        let within = |at: Vec2| at.max(inside).min(PAGE - inside);
        let spots = [end + aside, end - aside].map(within).into_iter();
        let spots = spots.chain(spiral(within(end), 0.0, 200).map(|it| it.0));
        let free = spots.filter(|&it| sheet.is_free(it, size, Vec2::X)).take(2);
        let covered = |at: &Vec2| {
            points
                .iter()
                .filter(|it| (**it - *at).abs().cmplt(size / 2.0).all())
                .count() as f32
        };
        let Some(at) = least(free, covered) else {
            continue;
        };
        card(pen, at, size);
        sheet.claim(at, size + 8.0, Vec2::X);
        for (row, label) in labels.iter().enumerate() {
            let down = (row as f32 + 0.5) * SIGN_ROW - size.y / 2.0;
            sheet.svg += &label.svg(at + Vec2::Y * down, Vec2::X);
        }
    }
}

fn letter_water(sheet: &mut Lettering, world: &World, city: &City, plan: &SitePlan) -> Option<()> {
    let (map, cell) = world.map.as_deref().zip(city.cell)?;
    let name = map
        .rivers
        .iter()
        .find(|it| !it.name.is_empty() && it.cells.0.contains(&cell));
    if let Some((name, river)) = name.zip(lines_of(&plan.figures, &["river"]).first()) {
        let town = lines_of(&plan.figures, &["paving", "bounds"]).concat();
        let spots = river
            .windows(7)
            .filter(|it| depth(&town, it[3]) < -50.0)
            .map(|it| {
                let along = (it[6] - it[0]).normalize_or(Vec2::X);
                (it[3] - along.perp() * 13.0, along * along.x.signum())
            });
        let label = Label::new(&name.name, haloed(15.0, WATER_INK, ITALIC, 0.06));
        sheet.write(&label, spots);
    }
    for (kind, region) in [("shore", RegionKind::Sea), ("lakeshore", RegionKind::Lake)] {
        let grid = Grid::of(map);
        let gap = |it: &&world::model::Region| grid.point(it.cell).distance(grid.point(cell));
        // A region is known only by its heart and its size, so its name is used if it can reach here.
        let regions = map
            .regions
            .iter()
            .filter(|it| it.kind == region && gap(it) < (it.size as f32).sqrt());
        for (shore, region) in lines_of(&plan.figures, &[kind])
            .into_iter()
            .zip(least(regions, gap))
        {
            let label = Label::new(&region.name, style(19.0, WATER_INK, ITALIC));
            let spots: Line = (0..99)
                .map(|it| xy((it % 11 + 1) as f32 / 12.0, (it / 11 + 1) as f32 / 10.0) * PAGE)
                .collect();
            let ashore = |at: &Vec2| {
                [-0.5, 0.5]
                    .iter()
                    .map(|it| depth(shore, *at + Vec2::X * label.size.x * *it))
                    .fold(f32::MIN, f32::max)
            };
            let depths: Vec<f32> = spots.iter().map(ashore).collect();
            sheet.write(
                &label,
                ranked(&depths)
                    .into_iter()
                    .filter(|&it| depths[it] < -45.0)
                    .map(|it| (spots[it], Vec2::X)),
            );
        }
    }
    Some(())
}
