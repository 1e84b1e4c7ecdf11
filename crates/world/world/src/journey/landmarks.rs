//! The named rivers and regions of a map, by cell, and their names as a sentence needs them.

use rng::Vec2;

use crate::geography::Grid;
use crate::geography::regions::biomes;
use crate::model::*;

pub struct Landmarks {
    /// For each cell, the row of its named river and that of its region.
    rivers: Vec<Option<u32>>,
    regions: Vec<Option<u32>>,
}

impl Landmarks {
    pub fn of(map: &Map) -> Self {
        let grid = Grid::of(map);
        let (mut rivers, mut regions) = (vec![None; grid.len()], vec![None; grid.len()]);
        for (row, river) in (0..).zip(&map.rivers).filter(|it| !it.1.name.is_empty()) {
            for &cell in (river.cells.0.iter()).filter(|&&cell| map.biome(cell).is_land()) {
                rivers[cell as usize].get_or_insert(row);
            }
        }
        // A forest on an island goes by the forest's name, so islands are filled first.
        let mut order: Vec<(u32, &Region)> = (0..).zip(&map.regions).collect();
        order.sort_by_key(|it| it.1.kind != RegionKind::Island);
        for (row, region) in order {
            let mut open = vec![region.cell];
            while let Some(cell) = open.pop() {
                let own = &mut regions[cell as usize];
                if *own != Some(row) && biomes(&region.kind).contains(&map.biome(cell)) {
                    *own = Some(row);
                    open.extend(grid.neighbours(cell));
                }
            }
        }
        Self { rivers, regions }
    }

    pub fn river(&self, cell: Cell) -> Option<usize> {
        self.rivers[cell as usize].map(|row| row as usize)
    }

    pub fn region(&self, map: &Map, cell: Cell) -> Option<usize> {
        if map.biome(cell) != Biome::Sea {
            return self.regions[cell as usize].map(|row| row as usize);
        }
        let grid = Grid::of(map);
        let far = |&row: &usize| {
            let heart = grid.point(map.regions[row].cell);
            heart.distance_squared(grid.point(cell)).to_bits()
        };
        let seas = (0..map.regions.len()).filter(|&row| map.regions[row].kind == RegionKind::Sea);
        seas.min_by_key(far)
    }

    /// The named regions within `radius` cells, the nearest first, each with the way to it.
    pub fn in_sight(&self, map: &Map, from: Cell, radius: f32) -> Vec<(usize, Vec2)> {
        let grid = Grid::of(map);
        let seen = grid.disc(from, radius).filter_map(|cell| {
            let row = self.regions[cell as usize]? as usize;
            Some((row, grid.point(cell) - grid.point(from)))
        });
        let mut seen: Vec<_> = seen.collect();
        seen.sort_by_key(|it| (it.0, it.1.length_squared().to_bits()));
        seen.dedup_by_key(|it| it.0);
        seen.sort_by_key(|it| it.1.length_squared().to_bits());
        seen
    }
}

/// A river's or a region's name after its article, which the map does not store.
pub fn with_article(name: &str, language: Language, is_river: bool) -> String {
    let (first, rest) = name.split_once(' ').unwrap_or((name, ""));
    let last = name.rsplit(' ').next().unwrap_or("");
    match (language, first) {
        (Language::English, "The") | (Language::Portuguese, "A" | "O" | "As" | "Os") => {
            format!("{} {rest}", first.to_lowercase())
        }
        (Language::English, "Lake") => name.into(),
        (Language::English, _) if first.ends_with("'s") => name.into(),
        (Language::English, _) if ["Water", "Island", "Isle", "Wood"].contains(&last) => {
            name.into()
        }
        (Language::English, _) => format!("the {name}"),
        (Language::Portuguese, "Rio") => format!("o {name}"),
        (Language::Portuguese, _) if is_river => format!("o rio {name}"),
        (Language::Portuguese, _) if first.ends_with("as") => format!("as {name}"),
        (Language::Portuguese, _) if first.ends_with('s') => format!("os {name}"),
        (Language::Portuguese, _) if first.ends_with('a') => format!("a {name}"),
        (Language::Portuguese, _) => format!("o {name}"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_on_the_map_gets_the_article_that_a_speaker_would_give_it() {
        let english = ["The Glass Sea", "Lake Iru", "Raven Isle", "Thunder Peaks"];
        assert_eq!(
            english.map(|it| with_article(it, Language::English, false)),
            [
                "the Glass Sea",
                "Lake Iru",
                "Raven Isle",
                "the Thunder Peaks"
            ]
        );
        let portuguese = [
            "A Grande Sede",
            "Areias de Om",
            "Montes Iru",
            "Serra Alta",
            "Mar Frio",
        ];
        assert_eq!(
            portuguese.map(|it| with_article(it, Language::Portuguese, false)),
            [
                "a Grande Sede",
                "as Areias de Om",
                "os Montes Iru",
                "a Serra Alta",
                "o Mar Frio"
            ]
        );
        assert_eq!(
            with_article("Velena", Language::Portuguese, true),
            "o rio Velena"
        );
    }
}
