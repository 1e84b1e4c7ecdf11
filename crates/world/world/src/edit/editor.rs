//! The open world, and the history of its edits for undoing and redoing them.

use std::collections::VecDeque;

use super::apply::apply_checked;
use super::records::delete;
use super::{Applied, Dependent, Edit, EditError};
use crate::complete_world;
use crate::file::Invalid;
use crate::lore::Lore;
use crate::model::*;

/// How many edits can be undone.
const MAX_UNDO_STEPS: usize = 200;

/// A valid world and its history.
pub struct Editor {
    world: World,
    undone: Vec<World>,
    done: VecDeque<World>,
}

impl Editor {
    /// Checks `world`, and completes it if it has no map yet.
    pub fn open(mut world: World, lore: &Lore) -> Result<Self, Invalid> {
        world.check()?;
        complete_world(&mut world, lore);
        Ok(Self {
            world,
            undone: Vec::new(),
            done: VecDeque::new(),
        })
    }

    pub fn world(&self) -> &World {
        &self.world
    }

    /// Applies the whole edit or, if it fails, changes nothing.
    pub fn apply(&mut self, lore: &Lore, edit: Edit) -> Result<Applied, EditError> {
        let mut draft = self.next_world();
        let applied = apply_checked(&mut draft, lore, edit, self.done.len())?;
        draft.reserve_ids_of(&self.world);
        self.done
            .push_back(std::mem::replace(&mut self.world, draft));
        self.done
            .drain(..self.done.len().saturating_sub(MAX_UNDO_STEPS));
        self.undone.clear();
        Ok(applied)
    }

    /// The world that the next edit starts from. It gives out no id that an undone edit had used.
    pub fn next_world(&self) -> World {
        let mut world = self.world.clone();
        if let Some(undone) = self.undone.first() {
            world.reserve_ids_of(undone);
        }
        world
    }

    /// What deleting a record would remove or change, without deleting it.
    pub fn dependents(&self, list: Collection, id: &str) -> Result<Vec<Dependent>, EditError> {
        delete(&mut self.world.clone(), list, id)
    }

    /// The world's text without spaces, for storing. An editor's world is always valid.
    pub fn stored(&self) -> Vec<u8> {
        serde_json::to_vec(&self.world).expect("a world has only text keys")
    }

    /// How many edits can be undone, and how many redone.
    pub fn history(&self) -> (usize, usize) {
        (self.done.len(), self.undone.len())
    }

    /// Undoes the latest edit. Returns false if there is none.
    pub fn undo(&mut self) -> bool {
        self.done
            .pop_back()
            .map(|earlier| {
                self.undone
                    .push(std::mem::replace(&mut self.world, earlier))
            })
            .is_some()
    }

    pub fn redo(&mut self) -> bool {
        self.undone
            .pop()
            .map(|later| {
                self.done
                    .push_back(std::mem::replace(&mut self.world, later))
            })
            .is_some()
    }
}
