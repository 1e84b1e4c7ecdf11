//! Text that knows whom it is about.
//!
//! Generated prose keeps a [template](template) with the ids that fill it, so it can be written
//! again exactly. Typed text has none, and the names in it are [found](mentions).

mod articles;
mod doubts;
mod follow;
pub(crate) mod mentions;
pub(crate) mod nouns;
mod recover;
mod retell;
pub(crate) mod template;
mod told;
mod typed;

pub(crate) use self::follow::follow;
pub(crate) use self::recover::recover_templates;
pub(crate) use self::told::{Filler, Tell, Told};
