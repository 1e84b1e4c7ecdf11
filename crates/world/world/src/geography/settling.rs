//! Where the kingdoms of a new world stand.

use rng::Dice;

use super::sites::Terrain;
use crate::model::Cell;

/// The sites of `cities` cities for each kingdom in turn, with its capital first.
pub fn sites(terrain: &Terrain, kingdoms: usize, cities: usize, dice: Dice) -> Vec<Cell> {
    let mut sites = terrain.choose(kingdoms * cities, &[], dice);
    terrain.group(&mut sites, &vec![cities; kingdoms]);
    sites
}
