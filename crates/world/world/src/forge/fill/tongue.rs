//! Chooses the culture whose names sound most like the game master's own.

use foldhash::HashSet;

use crate::lore::{Culture, Lore};
use crate::model::*;

/// How many names of each list are listened to.
const SAMPLE: usize = 100;

/// Runs `work` while each kingdom that has no culture of names has the likeliest.
pub fn with_own_sound(world: &mut World, lore: &Lore, work: impl FnOnce(&mut World)) {
    let mut rows = Vec::from_iter(0..world.kingdoms.len());
    rows.retain(|&row| world.kingdoms[row].tongue.is_empty());
    let likeliest = (!rows.is_empty()).then(|| likeliest(world, lore)).flatten();
    for &row in &rows {
        world.kingdoms[row].tongue = likeliest.unwrap_or_default().into();
    }
    work(world);
    for &row in &rows {
        world.kingdoms[row].tongue.clear();
    }
}

fn likeliest<'a>(world: &World, lore: &'a Lore) -> Option<&'a str> {
    use Collection::*;
    let mut names = String::new();
    for list in [Kingdoms, Cities, Npcs, Wanderers] {
        let records = (0..world.count(list)).map(|row| world.record(list, row));
        for record in records.filter(|it| !it.marks().generated).take(SAMPLE) {
            names.extend([" ", &fold(record.label()), " "]);
        }
    }
    // Runs of three letters are compared, counting the space before and after a word as one.
    let likeness = |it: &&Culture| {
        let starts = [&it.given, &it.stems].map(|list| (list, " ", ""));
        let ends = [&it.male, &it.female, &it.family, &it.town].map(|list| (list, "", " "));
        let mut runs = HashSet::<Vec<u8>>::default();
        for (list, before, after) in starts.into_iter().chain(ends) {
            for syllable in &list.0 {
                let syllable = [before, &fold(syllable), after].concat();
                runs.extend(syllable.as_bytes().windows(3).map(Vec::from));
            }
        }
        let heard = names.as_bytes().windows(3).filter(|it| runs.contains(*it));
        (heard.count() as u64).pow(2) * 1000 / runs.len().max(1) as u64
    };
    lore.culture.iter().max_by_key(likeness).map(|it| &*it.key)
}
