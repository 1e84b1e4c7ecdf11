//! The open world's schemes, recap and chronicle.

use wasm_bindgen::prelude::*;
use world::Edit;
use world::fill::Filling;

use crate::campaign::Campaign;
use crate::problem::Problem;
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

    /// What "Fill in the rest" would add.
    pub fn filling(&self) -> Result<String, Problem> {
        let (filled, _) = self.world().after(&lore(), Edit::Fill)?;
        Ok(json(&Filling::between(self.world(), &filled)))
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
