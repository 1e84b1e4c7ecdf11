//! All that the bench offers, with names, for a screen that is built from data.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::lexicon::{Entry, LEXICON, Sort, Tongue, lines};
use crate::parts::{Paint, Size, Slot};
use crate::recipe::Setting;
use crate::{Kind, MAX_SIZE};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Language {
    #[serde(rename = "en")]
    English,
    #[serde(rename = "ja")]
    Japanese,
}

impl Language {
    pub(crate) fn tongue(self) -> Tongue {
        match self {
            Self::English => Tongue::English,
            Self::Japanese => Tongue::Japanese,
        }
    }
}

#[derive(Debug, Serialize, TS)]
#[ts(export, export_to = "toy-recipe/")]
pub struct Catalogue {
    pub slots: Vec<Shelf>,
    pub sizes: Vec<Named>,
    pub max_size: u8,
    pub paints: Vec<Named>,
    /// Colours to offer, as `#rrggbb`. A recipe may have any other.
    pub swatches: Vec<String>,
}

/// A slot, with the parts that it offers.
#[derive(Debug, Serialize, TS)]
#[ts(export_to = "toy-recipe/")]
pub struct Shelf {
    pub id: String,
    pub name: String,
    #[ts(type = r#""body" | "face" | "gear""#)]
    pub group: &'static str,
    pub parts: Vec<Named>,
}

#[derive(Debug, Serialize, TS)]
#[ts(export_to = "toy-recipe/")]
pub struct Named {
    pub id: String,
    pub name: String,
}

pub fn catalogue(kind: Kind, language: Language) -> Catalogue {
    let named = |list: &str, id: String| Named {
        name: label(&format!("{list} {id}"), language),
        id,
    };
    let shelf = |&slot: &Slot| {
        let part = |part| Named {
            id: slot.part_id(part),
            name: capitalised(part_entry(slot, part).name(language.tongue())),
        };
        let is_weapon = kind == Kind::Weapon && slot == Slot::Held;
        let Named { id, name } = named(if is_weapon { "weapon" } else { "slot" }, slot.id());
        Shelf {
            id,
            name,
            group: group(slot, kind),
            parts: (0..slot.count()).map(part).collect(),
        }
    };
    let mut slots: Vec<_> = Slot::ALL.iter().filter(|&&slot| kind.has(slot)).collect();
    slots.sort_by_key(|&&slot| kind == Kind::Weapon && !matches!(slot, Slot::Held | Slot::Rig));
    let is_shown = |size: &&Size| {
        kind != Kind::Weapon || !matches!(size, Size::Girth | Size::Height | Size::Limbs)
    };
    let swatch = |entry: &Entry| match entry.settings[0] {
        Setting::Colour(_, colour) => Some(format!("#{colour:06x}")),
        _ => None,
    };
    Catalogue {
        slots: slots.into_iter().map(shelf).collect(),
        sizes: Size::ALL
            .iter()
            .filter(is_shown)
            .map(|it| named("size", it.id()))
            .collect(),
        max_size: MAX_SIZE,
        paints: Paint::ALL
            .iter()
            .map(|it| named("paint", it.id()))
            .collect(),
        swatches: LEXICON
            .of_sort(Sort::Colour)
            .into_iter()
            .filter_map(swatch)
            .collect(),
    }
}

fn group(slot: Slot, kind: Kind) -> &'static str {
    use Slot::*;
    match slot {
        Held | Rig if kind == Kind::Weapon => "body",
        Body | Hands | Feet | Tail | Pattern | Material => "body",
        Head | Eyes | Mood | Snout | Mouth | Ears | Horns | Hair => "face",
        Face | Hat | Outfit | Neck | Back | Held | Spare | Rig => "gear",
    }
}

fn label(key: &str, language: Language) -> String {
    let names = |line: &'static str| {
        let mut columns = line.split('|').map(str::trim);
        columns.next().filter(|&it| it == key)?;
        columns.nth(language as usize)
    };
    let found = lines(include_str!("../../../../content/toys/labels.txt")).find_map(names);
    found
        .unwrap_or_else(|| panic!("labels.txt lacks {key}"))
        .into()
}

/// The line of `parts.txt` that names a part.
pub(crate) fn part_entry(slot: Slot, part: u8) -> &'static Entry {
    let slot = if slot == Slot::Spare {
        Slot::Held
    } else {
        slot
    };
    let names_it =
        |it: &&Entry| it.sort == Sort::Part && it.settings[0] == Setting::Part(slot, part);
    let found = LEXICON.entries.iter().find(names_it);
    found.unwrap_or_else(|| panic!("parts.txt lacks {}:{}", slot.id(), slot.part_id(part)))
}

pub(crate) fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    let first = letters.next().map(|it| it.to_ascii_uppercase());
    first.into_iter().chain(letters).collect()
}
