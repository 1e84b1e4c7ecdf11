//! The evening of play in the open world. These calls change nothing. They return edits for the
//! page to apply.

use evening::Heroes;
use on_demand::on_demand;
use qrcode::{Color, EcLevel, QrCode};
use wasm_bindgen::prelude::*;
use world::Audience;

use crate::campaign::{Campaign, parse_key};
use crate::problem::Problem;
use crate::{json, lore};

#[on_demand]
#[wasm_bindgen]
impl Campaign {
    pub fn prepare_evening(&self, order: &str) -> Result<String, Problem> {
        let order = serde_json::from_str(order)?;
        Ok(json(&evening::prepare(
            &self.next_world(),
            &lore(),
            &order,
        )?))
    }

    /// The party's city, size and level, and its rules, as an evening with no hooks.
    pub fn usual_evening(&self) -> Result<String, Problem> {
        Ok(json(&evening::settings(
            self.world(),
            &Default::default(),
            None,
        )?))
    }

    pub fn pack(&self) -> Result<String, Problem> {
        Ok(json(&evening::pack(self.world(), &lore())?))
    }

    pub fn print_pack(&self, for_players: bool, black_and_white: bool) -> Result<String, Problem> {
        Ok(match for_players {
            true => evening::print_for_players(self.world(), &lore(), None, black_and_white)?,
            false => evening::print(self.world(), &lore(), black_and_white)?,
        })
    }

    pub fn played(&self, keys: Vec<String>, is_over: bool) -> Result<String, Problem> {
        Ok(json(&evening::played(
            &self.next_world(),
            &lore(),
            &keys,
            is_over,
        )?))
    }

    pub fn improvise(&self, wanted: &str, variant: u32) -> Result<String, Problem> {
        let wanted = parse_key(wanted)?;
        Ok(json(&evening::improvise(
            self.world(),
            &lore(),
            wanted,
            None,
            variant,
        )?))
    }

    pub fn keep_improvised(&self, keepsake: &str) -> Result<String, Problem> {
        Ok(json(&evening::keep(
            &self.next_world(),
            &serde_json::from_str(keepsake)?,
        )))
    }

    pub fn table_notes(&self) -> String {
        json(&evening::notes(self.world()).map(|it| [it.id.as_ref(), &it.text]))
    }

    pub fn jot(&self, text: &str) -> String {
        json(&evening::jot(self.world(), text))
    }

    pub fn fifth_edition(&self, record: &str) -> Result<String, Problem> {
        let (record, heroes) = (serde_json::from_str(record)?, Heroes::of(self.world(), 1));
        Ok(json(&evening::numbers_of(
            self.world(),
            &lore(),
            &record,
            heroes,
        )))
    }

    pub fn card(&self, record: &str) -> Result<String, Problem> {
        let view = self.world().view(Audience::Players);
        Ok(json(&evening::card(
            &view,
            &lore(),
            &serde_json::from_str(record)?,
        )))
    }

    pub fn stage(&self, order: &str) -> Result<String, Problem> {
        Ok(json(&evening::stage(
            self.world(),
            &lore(),
            &serde_json::from_str(order)?,
        )))
    }
}

/// A QR code's squares row by row, 1 for a dark one. Empty if no code can hold `text`.
#[on_demand]
#[wasm_bindgen]
pub fn qr_code(text: &str) -> Vec<u8> {
    let code = QrCode::with_error_correction_level(text, EcLevel::L);
    let squares = code.map(QrCode::into_colors).unwrap_or_default();
    squares
        .into_iter()
        .map(|it| u8::from(it == Color::Dark))
        .collect()
}
