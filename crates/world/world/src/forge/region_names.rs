//! The names of a map's seas, ranges, forests and rivers.

use std::sync::Arc;

use rng::Dice;

use super::NameGenerator;
use crate::geography::sites::Terrain;
use crate::geography::{Grid, regions};
use crate::lore::{Deck, Facts, Line, Lore, Noun};
use crate::model::*;
use crate::story::state::land_tags;

const CELLS_PER_NAMED_RIVER: usize = 1_600;

/// Finds and names the regions of a new map, and names its great rivers.
pub fn name_regions(
    world: &mut World,
    lore: &Lore,
    name_generator: &mut NameGenerator,
    dice: Dice,
) {
    let Some(map) = world.map.as_mut().map(Arc::make_mut) else {
        return;
    };
    map.regions = regions::find(map);
    let rivers = Grid::of(map).len() / CELLS_PER_NAMED_RIVER;
    name_unnamed(world, lore, name_generator, rivers, dice);
}

/// Names each region that has no name, and any of the first `rivers` rivers that has none.
pub fn name_unnamed(
    world: &mut World,
    lore: &Lore,
    name_generator: &mut NameGenerator,
    rivers: usize,
    mut dice: Dice,
) {
    let Some(mut map) = world.map.take().map(Arc::unwrap_or_clone) else {
        return;
    };
    let language = world.language();
    let (named, mut regions): (Vec<_>, Vec<_>) =
        (map.regions.iter().cloned()).partition(|it| !it.name.is_empty());
    let is_taken = |line: &Line| {
        let is_it = |it: &Region| it.name == line.text.fill(language, |_| Noun::default());
        named.iter().any(is_it)
    };
    let bans = world.premise.bans(lore);
    let lines = |kind: Option<&RegionKind>| {
        let entries = lore
            .region
            .iter()
            .filter(|entry| entry.kind.as_ref() == kind);
        entries
            .flat_map(|entry| entry.names.iter().cloned())
            .filter(|line| bans.spare(&line.text))
            .collect::<Vec<_>>()
    };
    let terrain = Terrain::of(&map);
    let mut name_all = |kind: Option<&RegionKind>, cells: Vec<Cell>| -> Vec<String> {
        let lines = lines(kind);
        let mut deck = Deck::new(&lines, dice.stream(kind.map_or("rio", RegionKind::token)));
        let mut spent = Vec::new();
        let mut name = |cell: Cell| {
            let city = map.seat(cell).and_then(|id| world.cities.get(id));
            let kingdom = city.map_or(world.kingdoms.iter().next(), |city| {
                world.kingdoms.get(&city.kingdom)
            });
            let word = name_generator.legend(name_generator.culture(kingdom), &mut dice);
            let facts = Facts::default().and(land_tags(&terrain, cell));
            let invented = crate::lore::Slots::of(&[crate::lore::Slot::Name]);
            // A name with no invented word in it can be given once only.
            let line = deck.draw(|line| {
                line.fits(&facts, invented)
                    && !is_taken(line)
                    && !spent.contains(&std::ptr::from_ref(line))
            });
            spent.extend(
                line.filter(|line| !invented.within(line.text.slots))
                    .map(std::ptr::from_ref),
            );
            line.map_or(word.clone(), |line| {
                line.text.fill(language, |_| Noun::proper(&word))
            })
        };
        cells.into_iter().map(&mut name).collect()
    };
    for same in regions.chunk_by_mut(|a, b| a.kind == b.kind) {
        let names = name_all(
            Some(&same[0].kind),
            same.iter().map(|region| region.cell).collect(),
        );
        same.iter_mut()
            .zip(names)
            .for_each(|(region, name)| region.name = name);
    }
    let great = map.rivers.iter().take(rivers);
    let names = name_all(None, great.map(|river| river.cells.0[0]).collect());
    map.rivers
        .iter_mut()
        .zip(names)
        .filter(|(river, _)| river.name.is_empty())
        .for_each(|(river, name)| river.name = name);
    map.regions = [named, regions].concat();
    world.map = Some(Arc::new(map));
}
