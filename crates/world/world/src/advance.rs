//! Moves any valid world on in time, whether we forged it or not.

use crate::limits::{self, LimitError};
use crate::lore::Lore;
use crate::model::World;
use crate::{forge, story};

/// Runs `turns` turns, after giving a map to a world that has none.
pub fn advance(world: &mut World, lore: &Lore, turns: u32) -> Result<(), LimitError> {
    limits::check_turns(
        world.cities.len() as u64,
        world.turn(),
        world.events.len() as u64,
        turns,
    )?;
    let lore = &*lore.for_world(world);
    forge::complete_world(world, lore);
    if turns > 0 {
        world.keep_lore(lore);
        world.bulletin = None;
    }
    story::turns::play(world, lore, turns);
    Ok(())
}
