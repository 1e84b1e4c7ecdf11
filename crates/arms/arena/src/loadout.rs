//! Typed ids for the table's rows, and the choice of them that a battle starts from.

use std::fmt;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use ts_rs::TS;

use crate::table::{EnemyRow, HeroRow, Slot, WeaponRow, table};

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("there is no {what} called {given:?}. Choose one of: {}.", valid.join(", "))]
pub struct LoadoutError {
    what: String,
    given: String,
    valid: Vec<String>,
}

/// Finds an id however it was typed: in any letter case, with `_` or a space for `-`.
pub(crate) fn find<Id: fmt::Display>(
    what: impl fmt::Display,
    given: &str,
    ids: impl Iterator<Item = Id> + Clone,
) -> Result<Id, LoadoutError> {
    let wanted = given.trim().to_lowercase().replace(['_', ' '], "-");
    let found = ids.clone().find(|id| id.to_string() == wanted);
    found.ok_or_else(|| LoadoutError {
        what: what.to_string(),
        given: given.chars().take(40).collect(),
        valid: ids.map(|id| id.to_string()).collect(),
    })
}

macro_rules! row_id {
    ($name:ident, $what:literal, $rows:ident, $row:ty) => {
        /// A row of the table. It is written as the row's `id`.
        #[derive(Clone, Copy, PartialEq, Eq, TS)]
        #[ts(export_to = "arena/")]
        pub struct $name(#[ts(type = "string")] u8);

        impl $name {
            pub fn all() -> impl Iterator<Item = Self> + Clone {
                (0..table().$rows.len() as u8).map(Self)
            }

            pub fn named(id: &str) -> Result<Self, LoadoutError> {
                find($what, id, Self::all())
            }

            /// The row's place in the table.
            pub fn index(self) -> usize {
                self.0.into()
            }

            pub fn row(self) -> &'static $row {
                &table().$rows[self.index()]
            }
        }

        impl fmt::Display for $name {
            fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
                out.pad(&self.row().id)
            }
        }

        impl fmt::Debug for $name {
            fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
                fmt::Display::fmt(self, out)
            }
        }

        impl Serialize for $name {
            fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
                to.serialize_str(&self.row().id)
            }
        }

        impl<'de> Deserialize<'de> for $name {
            fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
                Self::named(&String::deserialize(from)?).map_err(de::Error::custom)
            }
        }
    };
}

row_id!(HeroId, "hero", heroes, HeroRow);
row_id!(WeaponId, "weapon", weapons, WeaponRow);
row_id!(EnemyKind, "enemy", enemies, EnemyRow);

impl WeaponId {
    pub fn in_slot(slot: Slot) -> impl Iterator<Item = Self> + Clone {
        Self::all().filter(move |weapon| weapon.row().slot() == slot)
    }

    pub fn named_in(slot: Slot, id: &str) -> Result<Self, LoadoutError> {
        find(format_args!("{slot} weapon"), id, Self::in_slot(slot))
    }
}

/// A hero with a returning weapon and a shooter. The orbit weapon is won in battle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[ts(export, export_to = "arena/")]
pub struct Loadout {
    hero: HeroId,
    returning: WeaponId,
    shooter: WeaponId,
}

impl Loadout {
    pub fn new(hero: &str, returning: &str, shooter: &str) -> Result<Self, LoadoutError> {
        Ok(Self {
            hero: HeroId::named(hero)?,
            returning: WeaponId::named_in(Slot::Returning, returning)?,
            shooter: WeaponId::named_in(Slot::Shooter, shooter)?,
        })
    }

    pub fn all() -> impl Iterator<Item = Self> {
        HeroId::all().flat_map(|hero| {
            WeaponId::in_slot(Slot::Returning).flat_map(move |returning| {
                WeaponId::in_slot(Slot::Shooter).map(move |shooter| Self {
                    hero,
                    returning,
                    shooter,
                })
            })
        })
    }

    pub fn hero(self) -> HeroId {
        self.hero
    }

    pub fn returning(self) -> WeaponId {
        self.returning
    }

    pub fn shooter(self) -> WeaponId {
        self.shooter
    }
}

impl Default for Loadout {
    fn default() -> Self {
        let ids = &table().default_loadout;
        Self::new(&ids.hero, &ids.returning, &ids.shooter).expect("the table names its own rows")
    }
}

impl<'de> Deserialize<'de> for Loadout {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        #[derive(Deserialize)]
        struct Ids {
            hero: String,
            returning: String,
            shooter: String,
        }
        let ids = Ids::deserialize(from)?;
        Self::new(&ids.hero, &ids.returning, &ids.shooter).map_err(de::Error::custom)
    }
}
