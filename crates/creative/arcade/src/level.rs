//! Reads a level: what it places, its map and its solution.

use std::sync::OnceLock;

use rng::Vec2;
use rules::syntax::Phrase;
use rules::{Document, RuleError};

use crate::body::MAX_BODIES;
use crate::navigation::NavigationMap;
use crate::replay::Replay;
use crate::settings::{kind_index, pair};

#[derive(Debug, Default)]
pub struct Level {
    pub placements: Vec<Placement>,
    pub tile: Vec2,
    pub solution: Replay,
    /// Built when a bot first walks in this level.
    pub navigation: OnceLock<NavigationMap>,
}

#[derive(Clone, Copy, Debug)]
pub struct Placement {
    pub kind: u8,
    pub position: Vec2,
    /// A tile's size, in place of the kind's own.
    pub half: Option<Vec2>,
}

impl Level {
    /// With no `grid`, tiles are square and the longest row spans the width.
    pub fn read(
        document: &Document,
        settings: &[Phrase],
        size: Vec2,
        grid: Option<Vec2>,
    ) -> Result<Self, RuleError> {
        let rows = settings.iter().filter(|it| it.name.text == "row");
        let columns = rows.map(|it| it.text(0).chars().count()).max();
        let mut level = Self {
            tile: grid.unwrap_or(Vec2::splat(size.x / columns.unwrap_or(12).max(1) as f32)),
            ..Self::default()
        };
        // A later level may use an earlier one's letters.
        let of_all = document.levels.iter().flat_map(|it| &it.settings);
        let is_letter = |it: &&Phrase| ["tile", "mark"].contains(&it.name.text.as_str());
        let legend: Vec<_> = settings.iter().chain(of_all).filter(is_letter).collect();
        let mut row = 0.0;
        for line in settings {
            match line.name.text.as_str() {
                "place" => level.placements.push(Placement {
                    kind: kind_index(document, line.text(0)),
                    position: pair(line, 1),
                    half: None,
                }),
                "row" => {
                    level.add_row(document, &legend, line, row)?;
                    row += 1.0;
                }
                "solution" => level.solution.read(line)?,
                _ => {}
            }
            if level.placements.len() > MAX_BODIES {
                let message = format!("a level can hold at most {MAX_BODIES} things");
                return Err(RuleError::new(
                    line.name.at,
                    message,
                    "Split it into two levels.",
                ));
            }
        }
        Ok(level)
    }

    fn add_row(
        &mut self,
        document: &Document,
        legend: &[&Phrase],
        line: &Phrase,
        row: f32,
    ) -> Result<(), RuleError> {
        let letters: Vec<char> = line.text(0).chars().collect();
        let mut column = 0.0;
        for run in letters.chunk_by(|a, b| a == b) {
            let (corner, length) = (Vec2::new(column, row) * self.tile, run.len() as f32);
            column += length;
            let Some(meaning) = legend.iter().find(|it| it.text(0).starts_with(run[0])) else {
                if " .".contains(run[0]) {
                    continue;
                }
                let message = format!("`{}` stands for no tile", run[0]);
                let help = format!("Add `tile \"{}\" is KIND`, or use a dot.", run[0]);
                return Err(RuleError::new(line.name.at, message, help));
            };
            let kind = kind_index(document, meaning.text(1));
            if meaning.name.text == "tile" {
                // A run of one letter is one box.
                let half = Vec2::new(length, 1.0) * self.tile / 2.0;
                self.placements.push(Placement {
                    kind,
                    position: corner + half,
                    half: Some(half),
                });
            } else {
                self.placements
                    .extend((0..run.len()).map(|index| Placement {
                        kind,
                        position: corner + Vec2::new(index as f32 + 0.5, 0.5) * self.tile,
                        half: None,
                    }));
            }
        }
        Ok(())
    }
}
