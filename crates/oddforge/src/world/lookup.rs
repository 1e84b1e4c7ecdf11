//! Finds the record that a command names, by its name or its id.

use world::World;
use world::model::{Collection, fold};

use crate::failure::Failure;

/// How many records an error lists.
const MAX_SUGGESTIONS: usize = 20;

/// Whether a record has this id or name. `name` must already be folded.
fn is_called(world: &World, (list, row): (Collection, usize), name: &str) -> bool {
    let record = world.record(list, row);
    fold(record.id()) == name || fold(record.label()) == name
}

pub fn has(world: &World, list: Collection, asked: &str) -> bool {
    let name = fold(asked);
    (0..world.count(list)).any(|row| is_called(world, (list, row), &name))
}

/// The list and row of the record that `asked` names. `what` is the word for such a record in
/// errors.
pub fn record(
    world: &World,
    lists: &[Collection],
    what: &str,
    asked: &str,
) -> Result<(Collection, usize), Failure> {
    let rows = |&list: &Collection| (0..world.count(list)).map(move |row| (list, row));
    let (all, name) = (lists.iter().flat_map(rows), fold(asked));
    let named: Vec<_> = (all.clone().filter(|&it| is_called(world, it, &name))).collect();
    let listed = |records: &mut dyn Iterator<Item = (Collection, usize)>| {
        let records = records
            .take(MAX_SUGGESTIONS)
            .map(|it| world.record(it.0, it.1));
        let names: Vec<_> = records
            .map(|it| format!("{} ({})", it.label(), it.id()))
            .collect();
        names.join(", ")
    };
    let is_like = |(list, row): (Collection, usize)| {
        list.has_names() && fold(world.record(list, row).label()).contains(&name)
    };
    Err(Failure::Unusable(match named[..] {
        [found] => return Ok(found),
        [] if all.clone().next().is_none() => {
            format!("the world has no {what} yet. Add one first.")
        }
        [] if all.clone().any(is_like) => format!(
            "no {what} is called {asked:?}. Give the whole name or the id: {}.",
            listed(&mut all.clone().filter(|&it| is_like(it)))
        ),
        [] => format!(
            "no {what} is called {asked:?}. Give a name or an id, such as: {}.",
            listed(&mut all.clone())
        ),
        _ => format!(
            "more than one {what} is called {asked:?}. Give the id of one: {}.",
            listed(&mut named.into_iter())
        ),
    }))
}

/// Like [`record`], for one list. Returns the row.
pub fn row(world: &World, list: Collection, what: &str, asked: &str) -> Result<usize, Failure> {
    Ok(record(world, &[list], what, asked)?.1)
}
