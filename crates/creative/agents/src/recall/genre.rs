//! Finds a rule game that stands for a lineage's genre, so that archive entries can be tried on it.

use lineage::prompt::choose_base;
use lineage::{Archive, Ruleset, Version};

/// What nearly every game has. The entries that fit it belong to no one genre.
const ANY_GAME: &str = "rules 1 for arcade
game \"Any game\"
  controls steer
kind hero is avatar
  circle 10
kind threat is hazard
  circle 10
kind prize is pickup
  circle 10
end";

/// The parent itself, if it is a rule game. Otherwise the base game that the idea and version 1
/// describe best, or failing that a game of no genre.
pub fn genre_of(
    idea: &str,
    first: Option<&Version>,
    parent: Option<&Version>,
    archive: &Archive,
) -> Ruleset {
    let source = match parent.filter(|it| !it.is_free_form()) {
        Some(parent) => parent.source.as_str(),
        None => {
            let about = first.and_then(|it| it.authorship.as_ref());
            let description = format!("{idea} {}", about.map_or("", |it| &it.concept));
            choose_base(&description, archive).map_or(ANY_GAME, |it| it.source)
        }
    };
    Ruleset::read(source).expect("stored and shipped games have been checked")
}
