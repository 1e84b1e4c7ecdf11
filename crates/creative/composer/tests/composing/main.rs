//! The composer and its judge, on real games played by the bots.

mod bases;
mod growth;
mod mods;
mod reward;
mod tutorial;

const FLYER: &str = include_str!("../../../../../content/games/flyer.rules");
const SHOOTER: &str = include_str!("../../../../../content/games/shooter.rules");
const BREAKER: &str = include_str!("../../../../../content/games/breaker.rules");
const DEFENCE: &str = include_str!("../../../../../content/games/defence.rules");
const GLASS: &str = include_str!("../../../../../content/games/glass.rules");
const PLATFORMER: &str = include_str!("../../../../../content/games/platformer.rules");
/// The cheapest to play come first.
const BASES: [&str; 6] = [FLYER, DEFENCE, SHOOTER, BREAKER, PLATFORMER, GLASS];
