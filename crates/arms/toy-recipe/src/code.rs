//! A recipe as a short code for links: `t1`, a letter for each choice, and two that check the rest.

use crate::file::{VERSION, check_version};
use crate::parts::{Paint, Size, Slot};
use crate::recipe::Setting;
use crate::{Kind, MAX_SIZE, Recipe, RecipeError};

const LETTERS: &[u8; 64] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";
const LETTERS_IN_A_COLOUR: usize = 4;
const LENGTH: usize =
    1 + Slot::ALL.len() + Size::ALL.len() + Paint::ALL.len() * LETTERS_IN_A_COLOUR;

/// A sum and a weighted sum, which change if one letter does or if two neighbours change places.
fn check(values: &[u8]) -> [u8; 2] {
    let add =
        |[sum, weighted]: [u8; 2], value: &u8| [(sum + value) % 64, (weighted + sum + value) % 64];
    values.iter().fold([1, 0], add)
}

impl Recipe {
    pub fn code(&self) -> String {
        let mut values = vec![self.kind as u8];
        values.extend(Slot::ALL.iter().map(|&slot| self.part(slot)));
        values.extend(Size::ALL.iter().map(|&size| self.size(size)));
        for &paint in Paint::ALL {
            values.extend([18, 12, 6, 0].map(|shift| (self.colour(paint) >> shift) as u8 % 64));
        }
        values.extend(check(&values));
        let letters = values
            .iter()
            .map(|&it| char::from(LETTERS[usize::from(it)]));
        format!("t{VERSION}{}", String::from_iter(letters))
    }

    pub(crate) fn from_code(code: &str) -> Result<Self, RecipeError> {
        let [b't', version @ b'0'..=b'9', letters @ ..] = code.as_bytes() else {
            return Err(RecipeError::NotARecipe);
        };
        check_version((version - b'0').into())?;
        let value = |letter| Some(LETTERS.iter().position(|it| it == letter)? as u8);
        let values: Option<Vec<u8>> = letters.iter().map(value).collect();
        let is_whole =
            |it: &Vec<u8>| it.len() == LENGTH + 2 && it[LENGTH..] == check(&it[..LENGTH]);
        let values = values
            .filter(is_whole)
            .ok_or_else(|| RecipeError::Damaged {
                detail: "the code is cut short or changed. Copy all of it again".into(),
            })?;

        // The code is whole, so a value past the end of its list was added by a later release.
        let kind = Kind::ALL.get(usize::from(values[0]));
        let mut recipe = Recipe::plain(*kind.ok_or(RecipeError::Newer)?);
        let (parts, rest) = values[1..].split_at(Slot::ALL.len());
        let (sizes, colours) = rest.split_at(Size::ALL.len());
        for (&slot, &part) in Slot::ALL.iter().zip(parts) {
            if part >= slot.count() {
                return Err(RecipeError::Newer);
            }
            recipe.set(Setting::Part(slot, part));
        }
        for (&size, &amount) in Size::ALL.iter().zip(sizes) {
            if amount > MAX_SIZE {
                return Err(RecipeError::Newer);
            }
            recipe.set(Setting::Size(size, amount));
        }
        for (&paint, letters) in Paint::ALL.iter().zip(colours.chunks(LETTERS_IN_A_COLOUR)) {
            let colour = letters
                .iter()
                .fold(0, |colour, &it| colour << 6 | u32::from(it));
            recipe.set(Setting::Colour(paint, colour));
        }
        Ok(recipe)
    }
}
