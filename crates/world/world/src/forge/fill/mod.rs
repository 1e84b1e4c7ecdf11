//! "Fill in the rest": adds what a world lacks for play, around the records that it has.

mod kept;

pub(crate) use self::kept::{Kept, Strays};
use crate::lore::Lore;
use crate::model::*;
use crate::story::state::StoryState;

pub(crate) fn fill(world: &mut World, lore: &Lore) {
    let dice = world.dice().stream("filling");
    StoryState::new(world, lore).begin_schemes(true, dice);
}
