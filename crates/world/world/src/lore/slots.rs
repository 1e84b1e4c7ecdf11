//! The slots of a text: the people and places that it leaves to be filled.

use std::ops::BitOr;

/// Who or what a sentence can mention.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Slot {
    Npc,
    Other,
    Ruler,
    Heir,
    City,
    Near,
    Realm,
    Foe,
    Lair,
    Monster,
    Place,
    Faction,
    Good,
    Name,
    Coins,
    Stranger,
    Stranger2,
    Stranger3,
    God,
    God2,
    Faith,
    Folk,
}

const SLOTS: [(&str, Slot); 22] = [
    ("npc", Slot::Npc),
    ("other", Slot::Other),
    ("ruler", Slot::Ruler),
    ("heir", Slot::Heir),
    ("city", Slot::City),
    ("near", Slot::Near),
    ("realm", Slot::Realm),
    ("foe", Slot::Foe),
    ("lair", Slot::Lair),
    ("monster", Slot::Monster),
    ("place", Slot::Place),
    ("faction", Slot::Faction),
    ("good", Slot::Good),
    ("name", Slot::Name),
    ("coins", Slot::Coins),
    ("stranger", Slot::Stranger),
    ("stranger2", Slot::Stranger2),
    ("stranger3", Slot::Stranger3),
    ("god", Slot::God),
    ("god2", Slot::God2),
    ("faith", Slot::Faith),
    ("folk", Slot::Folk),
];

impl Slot {
    /// The people who are named in a text but have no record.
    pub const STRANGERS: [Self; 3] = [Self::Stranger, Self::Stranger2, Self::Stranger3];

    pub(super) fn named(name: &str) -> Result<Self, String> {
        let known = SLOTS.iter().find(|it| it.0 == name);
        known.map(|it| it.1).ok_or_else(|| {
            let all = SLOTS.map(|it| it.0).join(", ");
            format!("{{{name}}} is not a slot. The slots are {all}")
        })
    }
}

/// The slots that some text fills, and those among them whose gender it must know.
#[derive(Clone, Copy, Debug, Default)]
pub struct Slots {
    used: u32,
    gendered: u32,
}

impl Slots {
    pub fn of(slots: &[Slot]) -> Self {
        Self {
            used: slots.iter().fold(0, |all, &slot| all | 1 << slot as u32),
            gendered: 0,
        }
    }

    /// `slot`, with its gender.
    pub fn gendered(slot: Slot) -> Self {
        Self {
            used: 1 << slot as u32,
            gendered: 1 << slot as u32,
        }
    }

    pub fn strangers() -> Self {
        (Slot::STRANGERS.into_iter()).fold(Self::default(), |all, it| all | Self::gendered(it))
    }

    pub fn without(self, slot: Slot) -> Self {
        Self {
            used: self.used & !(1 << slot as u32),
            gendered: self.gendered & !(1 << slot as u32),
        }
    }

    pub fn is_empty(self) -> bool {
        self.used == 0
    }

    pub fn iter(self) -> impl Iterator<Item = Slot> {
        SLOTS
            .into_iter()
            .map(|it| it.1)
            .filter(move |&it| self.has(it))
    }

    pub fn has(self, slot: Slot) -> bool {
        self.used & 1 << slot as u32 != 0
    }

    pub fn agrees_with(self, slot: Slot) -> bool {
        self.gendered & 1 << slot as u32 != 0
    }

    pub fn within(self, offered: Self) -> bool {
        self.used & !offered.used == 0
    }

    /// Whether `offered` has every slot, and knows every gender that is needed.
    pub fn filled_by(self, offered: Self) -> bool {
        self.within(offered) && self.gendered & !offered.gendered == 0
    }
}

impl BitOr for Slots {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self {
            used: self.used | other.used,
            gendered: self.gendered | other.gendered,
        }
    }
}
