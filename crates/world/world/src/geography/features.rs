//! The seas, ranges, rivers and other parts of a map that have a name, or could be given one.

use rng::Vec2;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::{Grid, regions};
use crate::model::*;

/// How many cells from a point a feature may lie, and still be what the point means.
const REACH: f32 = 1.8;
/// Water this many cells from the heart of any sea can have a name of its own, as a gulf does.
const OWN_SEA_FROM: f32 = 9.0;

/// Rivers and regions are given by their rows in the map as it is now.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
#[ts(export_to = "world/")]
pub enum FeatureId {
    River(u32),
    Region(u32),
    /// A region that has no name yet, by one of its cells.
    Unnamed(RegionKind, Cell),
}

#[derive(Clone, Debug, Serialize, TS)]
#[ts(export, export_to = "world/")]
pub struct Feature {
    pub id: FeatureId,
    /// `rio`, or a region's `tipo`.
    pub kind: String,
    pub name: String,
    /// A point of it, in fractions of the map's width and height.
    pub at: [f32; 2],
}

impl Map {
    /// Every region and river that has a name.
    pub fn features(&self) -> Vec<Feature> {
        let regions = (0..self.regions.len() as u32).map(FeatureId::Region);
        let rivers = (0..self.rivers.len() as u32).map(FeatureId::River);
        let all = regions.chain(rivers).filter_map(|id| self.feature(id));
        all.filter(|it| !it.name.is_empty()).collect()
    }

    /// What could be named at a point, given in fractions of the map. The likeliest comes first.
    pub fn features_at(&self, shares: [f32; 2]) -> Vec<Feature> {
        let grid = Grid::of(self);
        let point = Vec2::from(shares) * grid.size();
        let (cell, far) = (grid.cell_at(point), |it| grid.point(it).distance(point));
        let mut ids = Vec::new();
        let is_dry = |&it: &Cell| self.biome(it).is_land();
        let courses = (0..).zip(&self.rivers).filter_map(|(row, river)| {
            let cells = river.cells.0.iter().copied().filter(is_dry);
            Some((cells.map(|it| far(it).to_bits()).min()?, row))
        });
        let river = courses.min().filter(|it| it.0 < REACH.to_bits());
        ids.extend(river.map(|it| FeatureId::River(it.1)));
        if self.biome(cell) == Biome::Sea {
            let seas = (0..)
                .zip(&self.regions)
                .filter(|it| it.1.kind == RegionKind::Sea);
            let nearest = seas.map(|(row, sea)| (far(sea.cell).to_bits(), row)).min();
            ids.extend(nearest.map(|it| FeatureId::Region(it.1)));
            let is_apart = nearest.is_none_or(|it| it.0 > OWN_SEA_FROM.to_bits());
            ids.extend(is_apart.then_some(FeatureId::Unnamed(RegionKind::Sea, cell)));
        }
        for (kind, ..) in regions::KINDS {
            let reach = if kind == RegionKind::Plain {
                0.9
            } else {
                REACH
            };
            let is_inside = |it| regions::biomes(&kind).contains(&self.biome(it));
            let Some(cell) = grid.nearest(point, reach, is_inside) else {
                continue;
            };
            let (extent, found) = (regions::extent(self, &kind, cell), ids.len());
            let is_here = |it: &(u32, &Region)| it.1.kind == kind && extent.contains(&it.1.cell);
            let named = (0..).zip(&self.regions).filter(is_here);
            ids.extend(named.map(|it| FeatureId::Region(it.0)));
            let is_mainland = kind == RegionKind::Island && extent.len() > regions::LARGEST_ISLAND;
            if ids.len() == found && !is_mainland {
                ids.push(FeatureId::Unnamed(kind, cell));
            }
        }
        let is_near = |it: &Region| matches!(it.kind, RegionKind::Other(_)) && far(it.cell) < 5.0;
        let others = (0..).zip(&self.regions).filter(|it| is_near(it.1));
        ids.extend(others.map(|it| FeatureId::Region(it.0)));
        ids.into_iter().filter_map(|id| self.feature(id)).collect()
    }

    /// `None` if the map has no such feature.
    pub(crate) fn feature(&self, id: FeatureId) -> Option<Feature> {
        let grid = Grid::of(self);
        let (kind, name, cell) = match &id {
            FeatureId::River(row) => {
                let river = self.rivers.get(*row as usize)?;
                ("rio", &*river.name, river.cells.0[river.cells.0.len() / 2])
            }
            FeatureId::Region(row) => {
                let region = self.regions.get(*row as usize)?;
                (region.kind.token(), &*region.name, region.cell)
            }
            FeatureId::Unnamed(kind, cell) => (kind.token(), "", *cell),
        };
        grid.cells().contains(&cell).then_some(Feature {
            kind: kind.into(),
            name: name.into(),
            at: (grid.point(cell) / grid.size()).into(),
            id,
        })
    }
}
