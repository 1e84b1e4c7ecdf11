//! The recipe itself. Every value of it is one that can be made.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::RecipeError;
use crate::file::RecipeFile;
use crate::parts::{Paint, Size, Slot};

/// Sizes run from 0 to this, and the usual size is halfway.
pub const MAX_SIZE: u8 = 20;
pub(crate) const USUAL_SIZE: u8 = MAX_SIZE / 2;
const USUAL_COLOURS: [u32; Paint::ALL.len()] = [
    0xffb02e, 0xffe9c2, 0x74401f, 0x8a4a20, 0x1f6fe0, 0xe3231f, 0xe3231f,
];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
#[ts(export, export_to = "toy-recipe/")]
pub enum Kind {
    #[default]
    Hero,
    Weapon,
    /// A figure like a hero, but wound up with a key, and light enough for a horde.
    Monster,
}

impl Kind {
    pub const ALL: [Kind; 3] = [Kind::Hero, Kind::Weapon, Kind::Monster];

    /// Whether a toy of this kind shows what is in the slot.
    pub fn has(self, slot: Slot) -> bool {
        use Slot::*;
        match self {
            Kind::Weapon => !matches!(
                slot,
                Body | Hands | Feet | Tail | Outfit | Neck | Back | Spare
            ),
            Kind::Hero | Kind::Monster => slot != Rig,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "RecipeFile", into = "RecipeFile")]
pub struct Recipe {
    pub kind: Kind,
    parts: [u8; Slot::ALL.len()],
    sizes: [u8; Size::ALL.len()],
    colours: [u32; Paint::ALL.len()],
}

/// One choice, as a file or the lexicon states it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Setting {
    Part(Slot, u8),
    Size(Size, u8),
    Colour(Paint, u32),
}

impl Recipe {
    /// A bare, smiling toy.
    pub fn plain(kind: Kind) -> Self {
        Self {
            kind,
            parts: [0; _],
            sizes: [USUAL_SIZE; _],
            colours: USUAL_COLOURS,
        }
    }

    /// The part's position in its slot's list.
    pub fn part(&self, slot: Slot) -> u8 {
        self.parts[slot as usize]
    }

    pub fn size(&self, size: Size) -> u8 {
        self.sizes[size as usize]
    }

    /// sRGB, as `0xRRGGBB`.
    pub fn colour(&self, paint: Paint) -> u32 {
        self.colours[paint as usize]
    }

    /// This recipe with changes such as `hat:chef girth=15 skin#b07a5a`.
    pub fn with(mut self, changes: &str) -> Result<Self, RecipeError> {
        for change in changes.split_whitespace() {
            self.set(Setting::parse(change)?);
        }
        Ok(self)
    }

    pub(crate) fn set(&mut self, setting: Setting) {
        match setting {
            Setting::Part(slot, part) => self.parts[slot as usize] = part,
            Setting::Size(size, amount) => self.sizes[size as usize] = amount,
            Setting::Colour(paint, colour) => self.colours[paint as usize] = colour,
        }
    }
}

impl Setting {
    pub fn parse(text: &str) -> Result<Self, RecipeError> {
        if let Some((slot, part)) = text.split_once(':') {
            Self::part(slot, part)
        } else if let Some((size, amount)) = text.split_once('=') {
            Self::size(size, amount.parse().unwrap_or(f64::NAN))
        } else if let Some((paint, colour)) = text.split_once('#') {
            Self::colour(paint, colour)
        } else {
            let forms = ["SLOT:PART", "SIZE=NUMBER", "PAINT#RRGGBB"].map(String::from);
            Err(unknown("change", text, forms))
        }
    }

    pub fn part(slot: &str, part: &str) -> Result<Self, RecipeError> {
        let slots = Slot::ALL.iter().map(|it| it.id());
        let slot = Slot::named(slot).ok_or_else(|| unknown("slot", slot, slots))?;
        let parts = (0..slot.count()).map(|it| slot.part_id(it));
        let what = format!("part for {}", slot.id());
        let found = slot.part_named(part.trim());
        Ok(Self::Part(
            slot,
            found.ok_or_else(|| unknown(&what, part, parts))?,
        ))
    }

    pub fn size(size: &str, amount: f64) -> Result<Self, RecipeError> {
        let sizes = Size::ALL.iter().map(|it| it.id());
        let size = Size::named(size).ok_or_else(|| unknown("size", size, sizes))?;
        if amount.fract() != 0.0 || !(0.0..=MAX_SIZE.into()).contains(&amount) {
            let detail = format!(
                "the size {} must be a whole number from 0 to {MAX_SIZE}",
                size.id()
            );
            return Err(RecipeError::Damaged { detail });
        }
        Ok(Self::Size(size, amount as u8))
    }

    pub fn colour(paint: &str, colour: &str) -> Result<Self, RecipeError> {
        let paints = Paint::ALL.iter().map(|it| it.id());
        let paint = Paint::named(paint).ok_or_else(|| unknown("colour", paint, paints))?;
        let digits = colour.trim().trim_start_matches('#');
        let is_hex = digits.len() == 6 && digits.bytes().all(|it| it.is_ascii_hexdigit());
        match u32::from_str_radix(digits, 16) {
            Ok(colour) if is_hex => Ok(Self::Colour(paint, colour)),
            _ => Err(RecipeError::Damaged {
                detail: format!("the colour {} must be written like #ff8800", paint.id()),
            }),
        }
    }
}

fn unknown(what: &str, given: &str, known: impl IntoIterator<Item = String>) -> RecipeError {
    let given: String = given.chars().take(40).collect();
    let known = Vec::from_iter(known).join(", ");
    RecipeError::Damaged {
        detail: format!("there is no {what} called {given:?}. Choose from {known}"),
    }
}

/// How unlike two colours look: 0 for the same, and about 1 for black and white.
pub fn contrast(a: u32, b: u32) -> f32 {
    let [a, b] = [a, b].map(u32::to_be_bytes);
    let gap = |nth: usize| f32::from(a[nth].abs_diff(b[nth])) / 255.0;
    (0.3 * gap(1) * gap(1) + 0.5 * gap(2) * gap(2) + 0.2 * gap(3) * gap(3)).sqrt()
}
