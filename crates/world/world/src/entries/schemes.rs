//! Entries for schemes, and what other entries say of them.

use super::EntryBuilder;
use crate::model::*;

impl EntryBuilder<'_> {
    pub(super) fn scheme(&mut self, scheme: &Scheme) {
        self.tag(self.writer.word(scheme.state.token()));
    }
}
