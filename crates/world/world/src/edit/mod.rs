//! The game master's changes, as commands that are validated and can be undone.

mod apply;
mod backdrop;
mod editor;
mod endings;
mod evening;
pub mod map;
mod moves;
mod random;
mod reconcile;
mod records;
mod reveal;
mod schemes;
mod threats;

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

pub use self::editor::Editor;
pub use self::moves::ListMove;
use self::reconcile::reconcile;
use self::records::find;
pub use self::reveal::Reveal;
pub use self::schemes::SchemeAction;
use crate::days::AlmanacChange;
use crate::file::Invalid;
use crate::journey::JourneyOrder;
use crate::limits::LimitError;
use crate::model::*;
pub use crate::removal::Dependent;
use crate::story::quests::Ending;

/// Fields are given by their keys in the file. Lists and ids that repeat other fields, such as
/// `cidade_ids`, are kept in step without being asked.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(tag = "op", rename_all = "snake_case", deny_unknown_fields)]
#[ts(export, export_to = "world/")]
pub enum Edit {
    /// A city without a `celula` is placed on good land in its kingdom.
    Add {
        list: Collection,
        #[ts(type = "Record<string, unknown>")]
        fields: Extra,
    },
    /// Sets the given fields only. Locks and secrets are fields of `mestre`.
    Update {
        list: Collection,
        id: String,
        #[ts(type = "Record<string, unknown>")]
        fields: Extra,
    },
    Delete {
        list: Collection,
        id: String,
    },
    /// Moves an article, or a person with no known home, to the list `to`, and sets `fields` there.
    /// Links to it follow.
    MoveToList {
        record: RecordId,
        to: Collection,
        #[ts(type = "Record<string, unknown>")]
        fields: Extra,
    },
    /// To a point in the units of the SVG map. Routes and borders follow.
    MoveCity {
        id: CityId,
        x: f32,
        y: f32,
    },
    /// A brush stroke, a name for a sea, a range or a river, or a pin.
    Map {
        change: map::MapChange,
    },
    RenameWorld {
        name: String,
    },
    Advance {
        turns: u32,
    },
    /// Lets days pass, and plays a turn for each week that ends.
    Wait {
        days: u32,
    },
    /// Moves the party and the clock, and keeps the journey's log as a note.
    Journey {
        order: JourneyOrder,
    },
    /// Changes the calendar, the unit of distance, or where the party is. No time passes.
    Almanac {
        change: AlmanacChange,
    },
    Resolve {
        quest: QuestId,
        ending: Ending,
    },
    /// Resolves a quest, and keeps the battle that decided it in the event of its ending.
    Battle {
        quest: QuestId,
        ending: Ending,
        /// The story of the battle, which opens that event's description.
        account: String,
        battle: Fought,
    },
    /// Adds what the world lacks for play, and changes no record that it has.
    Fill,
    /// Moves a scheme by the game master's word, with all that follows.
    Scheme {
        id: SchemeId,
        action: SchemeAction,
    },
    /// Writes a record anew from the lore. Its id, its links and its notes stay.
    Reroll {
        list: Collection,
        id: String,
    },
    /// Adds a record from the lore: a city in the kingdom `within`, anything else in that city.
    /// Given as `reinos/ID`, chance picks among that kingdom's cities, and without it among all.
    Invent {
        list: Collection,
        within: Option<String>,
    },
    /// Adds and updates many records as one edit: a purchase, say.
    Put {
        records: Vec<Put>,
        party: Option<Party>,
    },
    /// A `Put` that also reveals what the party learnt by fighting `monsters`, for `quest` if for any.
    Fight {
        records: Vec<Put>,
        party: Party,
        quest: Option<QuestId>,
        monsters: Vec<MonsterId>,
    },
    /// A `Put` that also adds to what the world remembers of its imports.
    Import {
        records: Vec<Put>,
        memory: BTreeMap<String, String>,
        /// Made before the records are put.
        #[serde(default)]
        moves: Vec<ListMove>,
    },
    /// Lets the players know something. An `Update` of `mestre.revelado` takes that back.
    Reveal {
        what: Reveal,
    },
    /// Keeps the plan of a lair or a city, in place of any that it had. The crate `plans` makes it.
    KeepPlan {
        #[ts(type = "unknown")]
        plan: Box<SitePlan>,
    },
    /// Shows a picture of this many `pixels` and `km` across in place of the drawn map.
    Backdrop {
        picture: Picture,
        pixels: [u32; 2],
        km: u32,
    },
    /// Takes that picture off, and brings back the drawn map.
    RemoveBackdrop,
    /// Adds a quest from the lore in `city`: at `lair`, or else at no lair.
    Offer {
        city: CityId,
        lair: Option<PlaceId>,
    },
    /// Keeps an evening of play in place of the last. The crate `evening` makes it.
    KeepEvening {
        evening: Evening,
    },
    /// Makes these edits in order, as one: all of them or none, and one step to undo.
    Several {
        edits: Vec<Edit>,
    },
}

/// Sets fields of the record with this id, which is added if there is none. An empty id is a new one.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[ts(export_to = "world/")]
pub struct Put {
    pub list: Collection,
    pub id: String,
    #[ts(type = "Record<string, unknown>")]
    pub fields: Extra,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, TS)]
#[ts(export, export_to = "world/")]
pub struct Applied {
    /// The id given to an added record.
    pub id: Option<String>,
    /// What a deletion removed or changed besides its own record.
    pub dependents: Vec<Dependent>,
    /// What a brush stroke did besides painting.
    pub remarks: Vec<map::Remark>,
}

#[derive(Debug, thiserror::Error)]
pub enum EditError {
    #[error("{} has no record with the id {id:?}. Check the id.", list.key())]
    Unknown { list: Collection, id: String },
    #[error("{0}")]
    Refused(&'static str),
    #[error("the quest has no choice {}. Pick one from 1 to {choices}.", u64::from(*asked) + 1)]
    NoSuchChoice { asked: u32, choices: usize },
    #[error("the lore has nothing else that fits here. Edit it by hand instead.")]
    NothingFits,
    #[error("that changes nothing on the map. Try another spot, or another brush.")]
    Unchanged,
    #[error(
        "the map is a picture, whose land WorldForge cannot change. Take the picture off first."
    )]
    Pictured,
    #[error("{} is empty. Add a record there first.", .0.key())]
    Nowhere(Collection),
    #[error(transparent)]
    Invalid(#[from] Invalid),
    #[error(transparent)]
    Limit(#[from] LimitError),
}
