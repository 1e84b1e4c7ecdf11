//! The open world's schemes, recap and chronicle.

use wasm_bindgen::prelude::*;

use crate::campaign::Campaign;
use crate::{json, lore};

#[wasm_bindgen]
impl Campaign {
    /// What each unfinished scheme does next. Players get none.
    pub fn threats(&mut self) -> String {
        json(&self.catalogue().threats(&lore()))
    }

    pub fn lacks_antagonists(&self) -> bool {
        self.world().lacks_antagonists()
    }

    pub fn recap(&self) -> String {
        json(&self.world().recap(&lore()))
    }

    /// It is prose, so it is in the world's language whatever that of the labels.
    pub fn chronicle(&mut self) -> String {
        let language = self.world().language();
        let view = self.catalogue().view().clone().labelled_in(language);
        json(&view.chronicle(&lore()))
    }
}
