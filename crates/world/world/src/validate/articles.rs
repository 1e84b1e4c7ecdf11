//! The rules for articles, and for places within places.

use foldhash::HashMap;

use super::{Check, FaultKind};
use crate::model::*;

impl Check<'_> {
    pub(super) fn articles(&mut self) {
        let world = self.world;
        // Each record is walked through once. A walk that meets its own trail has found a loop.
        let mut walked_from = HashMap::default();
        for list in [Collection::Articles, Collection::Places] {
            for row in 0..world.count(list) {
                let mut at = (list, world.record(list, row).id());
                while let Some(parent) = world.parent_of(at.0, at.1) {
                    if let Some(start) = walked_from.insert(at, (list, row)) {
                        if start == (list, row) {
                            self.at(list, row, "dentro_de", "puts a place inside itself.");
                            self.set_last_kind(FaultKind::InsideItself);
                        }
                        break;
                    }
                    at = parent.parts();
                }
            }
        }
    }
}
