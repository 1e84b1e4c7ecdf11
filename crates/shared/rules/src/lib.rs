//! The mechanic language: parse, check, print, compare, describe, and run over a host.
//!
//! ```text
//! rules 1 for arcade
//!
//! meter nerve up to 3
//!
//! mechanic close_shave
//!   on pass hazard if hazard.distance < 12 do add 1 to nerve
//!   on full nerve do set nerve to 0, boost pace by 0.6 for 2
//!
//! end
//! ```
//!
//! The language has meters, conditions, arithmetic, the events `start`, `tick`, `every`, `full`
//! and `empty`, and the actions `set`, `add`, `take`, `scale`, `boost`, `each` and `block`.
//! Every other word belongs to a host.
//!
//! # Being a host
//!
//! 1. Declare events, verbs and properties with [`words!`], and gather them in a [`Vocabulary`].
//! 2. Implement [`Host`] on the simulation's state. Words arrive as indices into those lists.
//! 3. Build a [`Program`] once, with [`parse`] and [`check`], and keep a [`Machine`] *beside* the
//!    state, so that one can be borrowed while the other runs.
//! 4. In each step, queue an [`Event`] for whatever happens, then call [`Machine::tick`].
//!    [`Machine::listens`] says which events are worth queueing. To let rules veto something, call
//!    [`Machine::fire`] before doing it.
//!
//! `tests/language/pond.rs` is a whole host in a page.

mod check;
mod describe;
mod error;
mod graph;
mod host;
mod lex;
mod machine;
mod parse;
mod print;
mod program;
mod splice;
pub mod syntax;
mod tuning;
mod usage;
mod vocabulary;
mod walk;
mod worth;

pub use check::check;
pub use describe::{Phrasebook, describe, title_of};
pub use error::{Place, RuleError};
pub use graph::Graph;
pub use host::{Event, Host, KindSet, Thing, Value};
pub use machine::Machine;
pub use parse::{host_of, parse};
pub use print::{print, print_mechanic};
pub use program::{Program, TICKS_PER_SECOND, limits};
pub use syntax::Document;
pub use tuning::{is_tuning, is_tuning_rule};
pub use usage::{Quantity, Usage};
pub use vocabulary::{HostKind, Property, ROLES, Vocabulary, Word};
pub use walk::Part;
pub use worth::meter_worths;
