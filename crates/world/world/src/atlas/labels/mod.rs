//! Decides what is named on the map and where, the most important names first.

mod land;

use std::collections::HashSet;

use rng::Vec2;

use super::lettering::{Label, Lettering, Style};
use super::{CELL, INK, Page, frame};
use crate::markup::put;
use crate::model::anchor;
use crate::model::*;

/// On a more crowded map, only the lairs of open quests are named.
const CELLS_PER_NAMED_LAIR: usize = 240;
/// With more lairs than this, only those of open quests are marked at all.
const MAX_MARKED_LAIRS: usize = 400;
const ITALIC: &str = r#"font-style="italic""#;
const BOLD: &str = r#"font-weight="bold""#;
const TOWN: Style = Style {
    size: 16.0,
    colour: INK,
    face: "",
    spacing: 0.0,
    halo: true,
};
const LAIR: Style = Style {
    size: 12.5,
    colour: "#5d2a5e",
    face: ITALIC,
    ..TOWN
};
const PIN: Style = Style {
    size: 14.0,
    colour: "#8a3a06",
    ..TOWN
};
/// How far the head of a pin stands above its point.
const PIN_HEIGHT: f32 = 12.0;
const REALM: Style = Style {
    size: 30.0,
    colour: "#64261e",
    spacing: 0.26,
    ..TOWN
};

struct LabelPlacer<'a> {
    page: &'a Page<'a>,
    sheet: Lettering,
    links: bool,
}

pub fn place_labels(page: &Page, links: bool) -> Lettering {
    let mut placer = LabelPlacer {
        page,
        sheet: Lettering::new(page.size()),
        links,
    };
    let world = page.world;
    let mut cities: Vec<_> = world
        .cities
        .iter()
        .enumerate()
        .filter_map(|(row, city)| Some((row, city, page.grid.city_position(city)? * CELL)))
        .collect();
    cities.sort_by_key(|(_, city, _)| std::cmp::Reverse(city.population));
    let sought: HashSet<_> = world
        .quests
        .iter()
        .filter(|quest| quest.is_open())
        .filter_map(|quest| quest.place.as_ref())
        .collect();
    // A picture has its own land, on which our lairs and borders would fall anywhere.
    let is_drawn = page.map.picture.is_none();
    let mut lairs: Vec<_> = world
        .places
        .iter()
        .enumerate()
        .filter_map(|(row, lair)| Some((row, lair, page.point(lair.cell?))))
        .collect();
    let roomy = lairs.len() * CELLS_PER_NAMED_LAIR <= page.grid.len();
    let are_few = lairs.len() <= MAX_MARKED_LAIRS;
    lairs.retain(|lair| is_drawn && (are_few || sought.contains(&lair.1.id)));
    for &(_, city, at) in &cities {
        placer
            .sheet
            .claim(at, Vec2::splat(2.0 * symbol(world, city).1), Vec2::X);
    }
    let lairs: Vec<_> = lairs
        .into_iter()
        .filter(|lair| placer.sheet.is_free(lair.2, Vec2::splat(6.0), Vec2::X))
        .collect();
    lairs
        .iter()
        .for_each(|lair| placer.sheet.claim(lair.2, Vec2::splat(8.0), Vec2::X));

    let head = |pin: MapPin| Vec2::from(pin.shares()) * page.size() - Vec2::Y * PIN_HEIGHT;
    let pins: Vec<_> = world.pinned().collect();
    for &(_, _, pin) in &pins {
        (placer.sheet).claim(head(pin) + Vec2::Y * 2.0, Vec2::new(12.0, 18.0), Vec2::X);
    }
    placer.sheet.svg += r#"<g class="pins">"#;
    for (list, row, pin) in pins {
        let shape = if pin.revealed { "pin" } else { "secret-pin" };
        let name = world.record(list, row).label();
        placer.linked(list, row, |placer| {
            placer.mark(shape, head(pin), 8.0, name, PIN)
        });
    }
    placer.sheet.svg += "</g>";

    for (row, city, at) in cities {
        let (shape, radius) = symbol(world, city);
        let style = match shape {
            "capital" => Style {
                size: 20.0,
                face: BOLD,
                ..TOWN
            },
            "city" | "port" | "held" => Style {
                size: 17.0,
                face: BOLD,
                ..TOWN
            },
            _ => TOWN,
        };
        placer.linked(Collection::Cities, row, |placer| {
            placer.mark(shape, at, radius, &city.name, style)
        });
    }
    if is_drawn {
        placer.kingdoms();
        placer.land(true);
        frame::place_compass(&mut placer.sheet, page);
    }
    for (row, lair, at) in lairs {
        let name = if roomy || sought.contains(&lair.id) {
            lair.name.as_str()
        } else {
            ""
        };
        placer.linked(Collection::Places, row, |placer| {
            placer.mark("lair", at, 4.0, name, LAIR)
        });
    }
    placer.land(false);
    placer.sheet
}

/// Marks and names only the cities, `scale` times as large as on the full map.
pub fn place_cities(page: &Page, scale: f32) -> Lettering {
    let mut placer = LabelPlacer {
        page,
        sheet: Lettering::new(page.size()),
        links: false,
    };
    let cities = page.world.cities.iter();
    let cities: Vec<_> = cities
        .filter_map(|it| Some((it, page.point(it.cell?))))
        .collect();
    for &(_, at) in &cities {
        placer.sheet.claim(at, Vec2::splat(24.0), Vec2::X);
    }
    for (city, at) in cities {
        let (shape, radius) = symbol(page.world, city);
        let face = if shape == "capital" { BOLD } else { "" };
        let style = Style {
            size: TOWN.size * scale,
            face,
            ..TOWN
        };
        placer.mark(shape, at, radius + 6.0, &city.name, style);
    }
    placer.sheet
}

/// The shape that marks a city, and its radius.
fn symbol(world: &World, city: &City) -> (&'static str, f32) {
    let capital = world
        .kingdoms
        .get(&city.kingdom)
        .is_some_and(|kingdom| kingdom.capital.as_ref() == Some(&city.id));
    match city.kind {
        _ if city.ruined => ("ruin", 7.0),
        _ if world.hold_on(city).is_some() => ("held", 11.0),
        _ if capital => ("capital", 12.0),
        CityKind::Port => ("port", 8.0),
        CityKind::Fortress => ("fortress", 7.0),
        CityKind::City | CityKind::Capital => ("city", 7.0),
        CityKind::Village => ("village", 4.0),
        _ => ("town", 5.0),
    }
}

impl LabelPlacer<'_> {
    fn linked(&mut self, list: Collection, row: usize, draw: impl FnOnce(&mut Self)) {
        if !self.links {
            return draw(self);
        }
        put!(
            self.sheet.svg,
            r##"<a href="#{}" class="{}">"##,
            anchor(list, row),
            list.key()
        );
        draw(self);
        self.sheet.svg += "</a>";
    }

    /// Draws a symbol, with its name on a side that has room. The name shrinks if it must.
    fn mark(&mut self, shape: &str, at: Vec2, radius: f32, name: &str, style: Style) {
        put!(
            self.sheet.svg,
            r##"<use href="#{shape}" x="{:.1}" y="{:.1}"/>"##,
            at.x,
            at.y
        );
        if name.is_empty() {
            return;
        }
        let sides = [
            (1.0, 0.0),
            (-1.0, 0.0),
            (0.0, 1.0),
            (0.0, -1.0),
            (0.9, -0.8),
            (-0.9, -0.8),
            (0.9, 0.8),
            (-0.9, 0.8),
        ];
        for size in [style.size, (style.size * 0.75).max(11.0)] {
            let label = Label::new(name, Style { size, ..style });
            let reach = label.size / 2.0 + radius + 4.5;
            let mut spots = sides.map(|(x, y)| (at + Vec2::new(x, y) * reach, Vec2::X));
            // A name reads best when it lies wholly on land, or wholly at sea.
            spots.sort_by_key(|spot| {
                (0.1..0.9).contains(
                    &self.share(spot.0, &label, |cell| self.page.map.biome(cell).is_land()),
                )
            });
            if self.sheet.write(&label, spots) {
                return;
            }
        }
    }

    /// The fraction of a horizontal label at `centre` that would lie over `wanted` cells.
    fn share(&self, centre: Vec2, label: &Label, wanted: impl Fn(Cell) -> bool) -> f32 {
        let along =
            (0..=10).map(|step| centre + Vec2::X * label.size.x * (step as f32 / 10.0 - 0.5));
        let points =
            along.flat_map(|point| [-0.4, 0.4].map(|side| point + Vec2::Y * label.size.y * side));
        points
            .filter(|&point| wanted(self.page.cell_at(point)))
            .count() as f32
            / 22.0
    }

    /// Writes a horizontal label near the cell `heart`, with at least the fraction `least` of it
    /// over `wanted` cells.
    fn area(
        &mut self,
        label: &Label,
        heart: Cell,
        radius: f32,
        least: f32,
        wanted: impl Fn(Cell) -> bool,
    ) -> bool {
        let page = self.page;
        let spot = |cell: Cell| {
            let centre = page.point(cell);
            let share = self.share(centre, label, &wanted);
            (share >= least).then(|| {
                (
                    centre.distance(page.point(heart)) / (radius * CELL) - 3.0 * share,
                    centre,
                )
            })
        };
        let mut spots: Vec<_> = page
            .grid
            .disc(heart, radius)
            .filter(|&cell| wanted(cell))
            .filter_map(spot)
            .collect();
        spots.sort_by(|a, b| a.0.total_cmp(&b.0));
        self.sheet
            .write(label, spots.into_iter().map(|spot| (spot.1, Vec2::X)))
    }

    fn kingdoms(&mut self) {
        let page = self.page;
        let realm =
            |cell: Cell| page.realms[cell as usize].filter(|_| page.map.biome(cell) != Biome::Sea);
        let depth = page.grid.depth(|cell| {
            realm(cell).is_none()
                || page.grid.is_edge(cell)
                || page
                    .grid
                    .neighbours(cell)
                    .any(|next| realm(next) != realm(cell))
        });
        let mut lands = vec![(0_u32, None); page.world.kingdoms.len()];
        for (cell, row) in page
            .grid
            .cells()
            .filter_map(|cell| Some((cell, realm(cell)?)))
        {
            let (area, heart) = &mut lands[row as usize];
            *area += 1;
            *heart = (*heart).max(Some((depth[cell as usize], cell)));
        }
        for (row, (area, heart)) in lands.into_iter().enumerate() {
            let Some((_, heart)) = heart else { continue };
            let (name, reach) = (
                page.world.kingdoms[row].name.to_uppercase(),
                (area as f32).sqrt(),
            );
            let own = |cell| realm(cell) == Some(row as u32);
            let open = |cell| own(cell) && page.map.biome(cell) != Biome::Mountains;
            self.linked(Collection::Kingdoms, row, |placer| {
                for (scale, least) in [(1.0, 0.95), (0.8, 0.9), (0.62, 0.7), (0.5, 0.25)] {
                    let size = ((14.0 + reach * 0.5).min(46.0) * scale).max(13.0);
                    let label = Label::new(&name, Style { size, ..REALM });
                    if placer.area(&label, heart, reach * 0.6, least, |cell| {
                        if least > 0.8 { open(cell) } else { own(cell) }
                    }) {
                        return;
                    }
                }
            });
        }
    }
}
