//! Keeps a world's text in step with the records that it mentions.
//!
//! Generated prose keeps a [template](template) with the ids that fill it, so it can be written
//! again exactly. Typed text has none, and the names in it are [found](mentions).

mod articles;
mod doubts;
mod follow;
mod generated;
pub(crate) mod landmarks;
pub(crate) mod mentions;
pub(crate) mod nouns;
mod recover;
mod regenerate;
mod stored;
pub(crate) mod template;
mod typed;

pub(crate) use self::follow::follow;
pub use self::generated::GeneratedText;
pub(crate) use self::generated::{Filler, SetGenerated};
pub(crate) use self::recover::recover_templates;
