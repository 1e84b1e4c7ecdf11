//! WorldForge's evening of play: the pack that a game master prints, fifth-edition numbers, and
//! what the table asks for.
//!
//! Nothing here changes a world. It reads one, and returns the edit to apply.

mod chooser;
mod content;
mod hooks;
mod improvise;
mod needs;
mod notes;
mod numbers;
mod outline;
mod pack;
mod played;
mod players;
mod print;
mod script;

pub use self::hooks::{EveningOrder, prepare, settings};
pub use self::improvise::{Improvised, Keepsake, Wanted, improvise, keep};
pub use self::needs::is_well_cast;
pub use self::notes::{jot, notes};
pub use self::numbers::{Foe, Heroes, MAX_HEROES, MAX_LEVEL, numbers_of};
pub use self::outline::{Fight, Line, LineKind, Section, SectionKind, Topic};
pub use self::pack::{Pack, pack};
pub use self::played::{Tick, TickGroup, played};
pub use self::players::{Card, Stage, StageOrder, card, stage};
pub use self::print::{print, print_for_players};
