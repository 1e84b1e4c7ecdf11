//! The world as its players know it. Every screen, link and export for them reads a [`View`], which
//! is built here from a list of what is allowed. A mistake in that other code therefore cannot give
//! a secret away.

mod allowed;
pub(crate) mod knowledge;
pub(crate) mod learn;
mod plans;
mod redaction;
pub(crate) mod schemes;

pub use self::knowledge::{Guard, guarded_fields};
use crate::model::{Language, World};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Audience {
    GameMaster,
    Players,
}

/// What one audience may read. It has gaps where the secrets were, so it is never saved.
#[derive(Clone)]
pub struct View {
    pub(crate) world: World,
    pub(crate) audience: Audience,
}

impl View {
    pub fn world(&self) -> &World {
        &self.world
    }

    pub fn audience(&self) -> Audience {
        self.audience
    }

    /// The same view with its labels in `language`. The prose stays as it was written.
    pub fn labelled_in(mut self, language: Language) -> Self {
        self.world.metadata.language = Some(language);
        self
    }
}

impl World {
    pub fn view(&self, audience: Audience) -> View {
        let world = match audience {
            Audience::GameMaster => self.clone(),
            Audience::Players => {
                let known = knowledge::Known::of(self);
                let mut seen = allowed::copy(&known);
                redaction::withhold_names(&mut seen, &known);
                schemes::prune(&mut seen, self);
                seen
            }
        };
        View { world, audience }
    }
}
