//! Prompts, the archive, exported files and the rules of a run.

mod archive;
mod files;
mod pages;
mod prompts;
mod runs;
mod steering;
mod typed_text;

const FLYER: &str = include_str!("../../../../../content/games/flyer.rules");
const SHOOTER: &str = include_str!("../../../../../content/games/shooter.rules");
const BREAKER: &str = include_str!("../../../../../content/games/breaker.rules");
const DEFENCE: &str = include_str!("../../../../../content/games/defence.rules");
const GLASS: &str = include_str!("../../../../../content/games/glass.rules");
const PLATFORMER: &str = include_str!("../../../../../content/games/platformer.rules");
/// The cheapest to play come first.
const BASES: [&str; 6] = [FLYER, DEFENCE, SHOOTER, BREAKER, PLATFORMER, GLASS];

/// Two versions of the flyer, with three finalists waiting, as format 1 exported them.
const LINEAGE_FILE: &str = include_str!("../fixtures/lineage-v1.json");
const ARCHIVE_FILE: &str = include_str!("../fixtures/archive-v1.json");
