//! The user's lore files that a world keeps, so that its story goes on wherever it is opened.

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::sync::Arc;

use super::Lore;
use crate::model::{EventState, LoreFile, World};

impl Lore {
    fn replaces(&self, kept: &LoreFile) -> bool {
        (self.files.iter()).any(|it| it.name == kept.name || it.text == kept.text)
    }

    /// This lore with the files that `world` keeps. A file given anew replaces the kept one of its
    /// name, and so does one that has its keys.
    pub fn for_world(&self, world: &World) -> Cow<'_, Self> {
        let kept = world.lore.iter().filter(|kept| !self.replaces(kept));
        let kept: Vec<_> = kept.map(|it| (&*it.name, &*it.text)).collect();
        if kept.is_empty() {
            return Cow::Borrowed(self);
        }
        let one_by_one = |_| {
            let add = |lore: Self, &file| lore.extended([file]).unwrap_or(lore);
            kept.iter().fold(self.clone(), add)
        };
        Cow::Owned(
            self.extended(kept.iter().copied())
                .unwrap_or_else(one_by_one),
        )
    }
}

impl World {
    /// Stores the user's files of `lore` in this world, before that lore writes anything in it.
    pub(crate) fn keep_lore(&mut self, lore: &Lore) {
        if *self.lore != lore.files {
            let others = self.lore.iter().filter(|kept| !lore.replaces(kept));
            self.lore = Arc::new(lore.files.iter().chain(others).cloned().collect());
        }
    }

    /// The keys of the events and quests under way that come from a lore file which is not at hand.
    /// Only a world from before format 3 has any, since later ones keep their files.
    pub fn missing_lore(&self, lore: &Lore) -> BTreeSet<&str> {
        let lore = lore.for_world(self);
        let events = self
            .events
            .iter()
            .filter(|it| it.state == EventState::Active);
        let events = events
            .map(|it| &*it.template)
            .filter(|&key| lore.event.iter().all(|it| it.key != key));
        let quests = self.quests.iter().filter(|it| it.is_open());
        let quests = quests
            .map(|it| &*it.template)
            .filter(|&key| lore.quest.iter().all(|it| it.key != key));
        // A key with a slash is that of a scheme or a faction's move, which needs no file to go on.
        let needs_a_file = |key: &&str| !key.is_empty() && !key.contains('/');
        events.chain(quests).filter(needs_a_file).collect()
    }
}
