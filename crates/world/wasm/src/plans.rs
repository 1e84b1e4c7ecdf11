//! The plans of the open world's lairs and cities. These calls change nothing.

use on_demand::on_demand;
use plans::Tabletop;
use serde_json::from_str;
use wasm_bindgen::prelude::*;

use crate::campaign::Campaign;
use crate::problem::Problem;
use crate::{json, lore};

#[on_demand]
#[wasm_bindgen]
impl Campaign {
    pub fn plan(&self, record: &str, options: &str) -> Result<String, Problem> {
        let sheet = plans::sheet(
            self.world(),
            &lore(),
            &from_str(record)?,
            from_str(options)?,
        )?;
        Ok(json(&sheet))
    }

    /// The edit for the page to apply.
    pub fn change_plan(&self, record: &str, change: &str) -> Result<String, Problem> {
        let edit = plans::change(
            self.world(),
            &lore(),
            &from_str(record)?,
            &from_str(change)?,
        )?;
        Ok(json(&edit))
    }

    /// The SVG that the page must draw as the picture of a Universal VTT file.
    pub fn tabletop_picture(&self, record: &str, options: &str) -> Result<String, Problem> {
        Ok(self.tabletop(record, options)?.svg)
    }

    pub fn tabletop_file(
        &self,
        record: &str,
        options: &str,
        png: &[u8],
    ) -> Result<String, Problem> {
        Ok(self.tabletop(record, options)?.file(png))
    }
}

impl Campaign {
    fn tabletop(&self, record: &str, options: &str) -> Result<Tabletop, Problem> {
        Ok(plans::tabletop(
            self.world(),
            &lore(),
            &from_str(record)?,
            from_str(options)?,
        )?)
    }
}
