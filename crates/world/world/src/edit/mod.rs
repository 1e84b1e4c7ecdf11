//! The game master's changes, as commands that are validated and can be undone.

mod backdrop;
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

use std::borrow::Cow;
use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

pub use self::moves::ListMove;
use self::reconcile::{reconcile, reconcile_cities};
use self::records::{add, delete, find, update};
pub use self::reveal::Reveal;
pub use self::schemes::SchemeAction;
use crate::days::{self, AlmanacChange};
use crate::file::Invalid;
use crate::journey::{self, JourneyOrder};
use crate::limits::{self, LimitError, at_most};
use crate::lore::Lore;
use crate::model::*;
pub use crate::removal::Dependent;
use crate::story::quests::Ending;
use crate::validate::{faults_of_edit, validate_since};
use crate::{advance, atlas, complete_world, text};

/// How many edits can be undone.
const MAX_UNDO_STEPS: usize = 200;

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

/// A valid world and its history.
pub struct Editor {
    world: World,
    undone: Vec<World>,
    done: VecDeque<World>,
}

impl Editor {
    /// Checks `world`, and completes it if it has no map yet.
    pub fn open(mut world: World, lore: &Lore) -> Result<Self, Invalid> {
        world.check()?;
        complete_world(&mut world, lore);
        Ok(Self {
            world,
            undone: Vec::new(),
            done: VecDeque::new(),
        })
    }

    pub fn world(&self) -> &World {
        &self.world
    }

    /// Applies the whole edit or, if it fails, changes nothing.
    pub fn apply(&mut self, lore: &Lore, edit: Edit) -> Result<Applied, EditError> {
        let mut draft = self.next_world();
        let applied = apply_checked(&mut draft, lore, edit, self.done.len())?;
        draft.reserve_ids_of(&self.world);
        self.done
            .push_back(std::mem::replace(&mut self.world, draft));
        self.done
            .drain(..self.done.len().saturating_sub(MAX_UNDO_STEPS));
        self.undone.clear();
        Ok(applied)
    }

    /// The world that the next edit starts from. It gives out no id that an undone edit had used.
    pub fn next_world(&self) -> World {
        let mut world = self.world.clone();
        if let Some(undone) = self.undone.first() {
            world.reserve_ids_of(undone);
        }
        world
    }

    /// What deleting a record would remove or change, without deleting it.
    pub fn dependents(&self, list: Collection, id: &str) -> Result<Vec<Dependent>, EditError> {
        delete(&mut self.world.clone(), list, id)
    }

    /// The world's text without spaces, for storing. An editor's world is always valid.
    pub fn stored(&self) -> Vec<u8> {
        serde_json::to_vec(&self.world).expect("a world has only text keys")
    }

    /// How many edits can be undone, and how many redone.
    pub fn history(&self) -> (usize, usize) {
        (self.done.len(), self.undone.len())
    }

    /// Undoes the latest edit. Returns false if there is none.
    pub fn undo(&mut self) -> bool {
        self.done
            .pop_back()
            .map(|earlier| {
                self.undone
                    .push(std::mem::replace(&mut self.world, earlier))
            })
            .is_some()
    }

    pub fn redo(&mut self) -> bool {
        self.undone
            .pop()
            .map(|later| {
                self.done
                    .push_back(std::mem::replace(&mut self.world, later))
            })
            .is_some()
    }
}

impl World {
    /// This world, which must be valid, as it would be after `edit`.
    pub fn after(&self, lore: &Lore, edit: Edit) -> Result<(Self, Applied), EditError> {
        let mut world = self.clone();
        let applied = apply_checked(&mut world, lore, edit, 0)?;
        Ok((world, applied))
    }
}

/// Applies an edit to a valid world, and refuses it unless the result is valid too.
fn apply_checked(
    world: &mut World,
    lore: &Lore,
    edit: Edit,
    step: usize,
) -> Result<Applied, EditError> {
    let before = world.clone();
    let applied = apply_with_consequences(world, lore, edit, step)?;
    check_edit(world, &before)?;
    let faults = validate_since(world, &before);
    debug_assert_eq!(faults, crate::validate(world));
    if !faults.is_empty() {
        return Err(Invalid(faults).into());
    }
    complete_world(world, lore);
    Ok(applied)
}

/// Refuses an edit that grew a list past its limit, or that broke a rule for edits.
fn check_edit(world: &World, before: &World) -> Result<(), EditError> {
    for (list, what, limit) in [
        (Collection::Kingdoms, "kingdoms", limits::KINGDOMS),
        (Collection::Cities, "cities in all", limits::CITIES),
        (Collection::Npcs, "NPCs in all", limits::NPCS),
    ] {
        if world.count(list) > before.count(list) {
            at_most(what, world.count(list) as u64, limit)?;
        }
    }
    let faults = faults_of_edit(world, before);
    if !faults.is_empty() {
        return Err(Invalid(faults).into());
    }
    Ok(())
}

/// Applies an edit, and then updates the texts, the players' knowledge and the news that depend on
/// it.
fn apply_with_consequences(
    world: &mut World,
    lore: &Lore,
    edit: Edit,
    step: usize,
) -> Result<Applied, EditError> {
    let before = world.clone();
    if let Edit::Several { edits } = edit {
        let mut applied = Applied::default();
        for edit in edits {
            applied = apply_checked(world, lore, edit, step)?;
        }
        if world.bulletin != before.bulletin {
            world.bulletin = Some(Bulletin::between(&before, world).into());
        }
        return Ok(applied);
    }
    let is_news = matches!(
        edit,
        Edit::Advance { .. } | Edit::Resolve { .. } | Edit::Battle { .. } | Edit::Scheme { .. }
    );
    // Turns and endings only add history, so the texts from before them are not rewritten.
    let passes_days = matches!(edit, Edit::Wait { .. } | Edit::Journey { .. });
    let is_story = is_news
        || passes_days
        || matches!(edit, Edit::Invent { .. } | Edit::Offer { .. } | Edit::Fill);
    let lore = match is_story || matches!(edit, Edit::Reroll { .. }) {
        true => {
            let lore = lore.for_world(world);
            world.keep_lore(&lore);
            lore
        }
        false => Cow::Borrowed(lore),
    };
    let rewrites_texts = matches!(&edit, Edit::Map { change } if change.rewrites_texts());
    let applied = apply_edit(world, &lore, edit, step)?;
    reconcile_cities(world, &before);
    days::keep_position(&before, world);
    if !is_story && !rewrites_texts {
        schemes::follow_edits(&before, world, &lore);
        text::follow(&before, world, &lore);
    }
    reveal::keep_knowledge(&before, world);
    if is_news || world.turn() != before.turn() {
        world.bulletin = Some(Bulletin::between(&before, world).into());
    }
    Ok(applied)
}

fn apply_edit(
    world: &mut World,
    lore: &Lore,
    edit: Edit,
    step: usize,
) -> Result<Applied, EditError> {
    let mut applied = Applied::default();
    match edit {
        Edit::Add {
            list: Collection::Routes,
            ..
        }
        | Edit::Delete {
            list: Collection::Routes,
            ..
        } => {
            return Err(EditError::Refused(
                "routes follow from where cities stand. Move a city instead.",
            ));
        }
        Edit::Add { list, fields } => {
            applied.id = Some(add(world, list, String::new(), fields)?);
            reconcile(world);
        }
        Edit::Put { records, party } => {
            for Put { list, id, fields } in records {
                match world.row_of(list, &id) {
                    Some(_) => update(world, list, &id, fields)?,
                    None => applied.id = Some(add(world, list, id, fields)?),
                }
            }
            world.party = party.unwrap_or(std::mem::take(&mut world.party));
            reconcile(world);
        }
        Edit::Fight {
            records,
            party,
            quest,
            monsters,
        } => {
            let learnt = world.learnt_in_fight(quest.as_ref(), &monsters);
            let (records, party) = ([learnt, records].concat(), Some(party));
            return apply_edit(world, lore, Edit::Put { records, party }, step);
        }
        Edit::MoveToList { record, to, fields } => {
            applied.id = Some(moves::one(world, record, to, fields)?);
            reconcile(world);
        }
        Edit::Import {
            records,
            memory,
            moves,
        } => {
            moves::all(world, &moves)?;
            Arc::make_mut(&mut world.imports).extend(memory);
            return apply_edit(
                world,
                lore,
                Edit::Put {
                    records,
                    party: None,
                },
                step,
            );
        }
        Edit::Reveal { what } => reveal::reveal(world, &what)?,
        Edit::Offer { city, lair } => {
            applied.id = Some(evening::offer(world, lore, &city, lair.as_ref())?)
        }
        Edit::KeepEvening { evening } => world.evening = Some(evening),
        Edit::Several { .. } => return apply_with_consequences(world, lore, edit, step),
        Edit::KeepPlan { plan } => world.keep_plan(*plan),
        Edit::Backdrop {
            picture,
            pixels,
            km,
        } => backdrop::add_picture(world, picture, pixels, km)?,
        Edit::RemoveBackdrop => backdrop::remove_picture(world, lore)?,
        Edit::Update { list, id, fields } => {
            update(world, list, &id, fields)?;
            reconcile(world);
        }
        Edit::Delete { list, id } => applied.dependents = delete(world, list, &id)?,
        Edit::MoveCity { id, x, y } => {
            let row = find(world, Collection::Cities, id.as_ref())?;
            let site = atlas::site(world, x, y);
            world.cities[row].cell = site.as_ref().map(|site| site.cell);
            world.cities[row].point = site.and_then(|site| site.point);
        }
        Edit::Map { change } => applied.remarks = map::apply(world, lore, change)?,
        Edit::RenameWorld { name } => world.metadata.name = name,
        Edit::Advance { turns } => advance(world, lore, turns)?,
        Edit::Wait { days } => days::wait(world, lore, days)?,
        Edit::Journey { order } => applied.id = journey::make(world, lore, &order)?,
        Edit::Almanac { change } => days::change(world, change)?,
        Edit::Resolve { quest, ending } => endings::resolve(world, lore, &quest, ending)?,
        Edit::Battle {
            quest,
            ending,
            account,
            battle,
        } => {
            let ending = (&quest, ending);
            applied.id = Some(endings::resolve_by_battle(
                world, lore, ending, &account, battle,
            )?);
        }
        Edit::Fill => crate::forge::fill::fill(world, lore),
        Edit::Scheme { id, action } => schemes::act(world, lore, &id, action)?,
        Edit::Reroll { list, id } => random::reroll(world, lore, list, &id, step)?,
        Edit::Invent { list, within } => {
            applied.id = Some(random::invent(world, lore, list, within.as_deref())?)
        }
    }
    Ok(applied)
}
