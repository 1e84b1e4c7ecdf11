//! The toy that a monster is drawn as.

use toy_recipe::{Recipe, Stock, own_monster, written_monster};
use world::model::{Monster, Nature};

/// `monster` is from the players' view, and its weakness is never read. A toy would give away a
/// hidden name, so a monster with one has no toy of its own.
pub(crate) fn look(monster: &Monster) -> Option<Recipe> {
    if !monster.name.chars().any(char::is_alphanumeric) {
        return None;
    }
    let stock = match monster.nature {
        Nature::Cunning => Stock::Cunning,
        Nature::Uncanny => Stock::Uncanny,
        Nature::Human => Stock::Human,
        _ => Stock::Beast,
    };
    let written = written_monster(&monster.name);
    Some(written.unwrap_or_else(|| own_monster(&monster.name, &monster.description, stock)))
}
