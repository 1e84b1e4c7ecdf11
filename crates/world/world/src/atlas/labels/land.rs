//! Places the names of seas, ranges, forests and rivers.

use rng::Vec2;

use super::{ITALIC, LabelPlacer, TOWN};
use crate::atlas::lettering::{Label, Lettering, Style};
use crate::atlas::{CELL, WATER_INK, terrain};
use crate::model::*;

const RIVER: Style = Style {
    size: 12.5,
    colour: WATER_INK,
    face: ITALIC,
    spacing: 0.06,
    ..TOWN
};

impl LabelPlacer<'_> {
    /// Places either the names that the game master gave, or the rest.
    pub(super) fn land(&mut self, own: bool) {
        let map = self.page.map;
        for region in map.regions.iter().filter(|it| it.is_own_name == own) {
            self.region(region);
        }
        let is_wanted = |it: &&River| it.is_own_name == own && !it.name.is_empty();
        map.rivers
            .iter()
            .filter(is_wanted)
            .for_each(|it| self.river(it));
    }

    /// Writes a name wherever there is room near `cell`.
    fn anywhere(&mut self, name: &str, style: Style, cell: Cell) {
        let size = style.size.min(14.0);
        let label = Label::new(
            name,
            Style {
                size,
                halo: true,
                ..style
            },
        );
        self.area(&label, cell, 14.0, 0.0, |_| true);
    }

    fn region(&mut self, region: &Region) {
        let map = self.page.map;
        let reach = (region.size as f32).sqrt();
        let land = Style {
            size: (11.0 + reach * 0.28).min(19.0),
            spacing: 0.1,
            face: ITALIC,
            ..TOWN
        };
        let (style, least) = match region.kind {
            RegionKind::Sea => (
                Style {
                    size: 23.0,
                    colour: WATER_INK,
                    spacing: 0.2,
                    halo: false,
                    ..land
                },
                1.0,
            ),
            RegionKind::Lake => (RIVER, 0.0),
            RegionKind::Island => (Style { size: 13.0, ..land }, 0.0),
            RegionKind::Forest | RegionKind::Marsh => (
                Style {
                    colour: "#2f4a26",
                    ..land
                },
                0.5,
            ),
            RegionKind::Range => (
                Style {
                    size: land.size + 1.0,
                    ..land
                },
                0.3,
            ),
            _ => (
                Style {
                    colour: "#6b5430",
                    ..land
                },
                0.6,
            ),
        };
        let wanted = |cell| {
            region.kind == RegionKind::Lake
                || region.kind == RegionKind::Island
                || map.biome(cell) == map.biome(region.cell)
        };
        let radius = if region.kind == RegionKind::Sea {
            14.0
        } else {
            (reach * 0.6).clamp(3.0, 16.0)
        };
        for size in [style.size, (style.size * 0.78).max(12.0)] {
            if self.area(
                &Label::new(&region.name, Style { size, ..style }),
                region.cell,
                radius,
                least,
                wanted,
            ) {
                return;
            }
        }
        if region.is_own_name || region.kind == RegionKind::Sea && map.shape.is_some() {
            self.anywhere(&region.name, style, region.cell);
        }
    }

    /// Writes a river's name beside its straightest stretch.
    fn river(&mut self, river: &River) {
        let (page, label) = (self.page, Label::new(&river.name, RIVER));
        let line = terrain::river_line(page, river);
        let mut spots = Vec::new();
        for stretch in line.windows((label.size.x / CELL) as usize + 2) {
            let (first, last) = (stretch[0], stretch[stretch.len() - 1]);
            let slope = (last - first).normalize_or(Vec2::X) * (last.x - first.x).signum();
            for side in [-1.0, 1.0] {
                let bulge = stretch
                    .iter()
                    .map(|&point| (point - first).dot(slope.perp()) * side)
                    .fold(0.0, f32::max);
                let centre = first.midpoint(last) + slope.perp() * side * (bulge + 9.0);
                if Lettering::cover(centre, label.size, slope)
                    .all(|point| page.map.biome(page.cell_at(point)).is_land())
                {
                    spots.push((bulge + 8.0 * slope.y.abs() + side, centre, slope));
                }
            }
        }
        spots.sort_by(|a, b| a.0.total_cmp(&b.0));
        let spots = spots.into_iter().map(|spot| (spot.1, spot.2));
        if !self.sheet.write(&label, spots) && river.is_own_name {
            self.anywhere(&river.name, RIVER, river.cells.0[river.cells.0.len() / 2]);
        }
    }
}
