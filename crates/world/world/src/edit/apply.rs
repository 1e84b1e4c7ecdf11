//! Applies one edit with all that follows from it, and checks the result.

use std::borrow::Cow;
use std::sync::Arc;

use super::reconcile::{reconcile, reconcile_cities};
use super::records::{add, delete, find, update};
use super::{
    Applied, Edit, EditError, Put, backdrop, endings, evening, map, moves, random, reveal, schemes,
};
use crate::file::Invalid;
use crate::limits::{self, at_most};
use crate::lore::Lore;
use crate::model::*;
use crate::validate::{faults_of_edit, validate_since};
use crate::{advance, atlas, complete_world, days, journey, text};

impl World {
    /// This world, which must be valid, as it would be after `edit`.
    pub fn after(&self, lore: &Lore, edit: Edit) -> Result<(Self, Applied), EditError> {
        let mut world = self.clone();
        let applied = apply_checked(&mut world, lore, edit, 0)?;
        Ok((world, applied))
    }
}

/// Applies an edit to a valid world, and refuses it unless the result is valid too.
pub(super) fn apply_checked(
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
    // What the party or the game master brings about happens today, and not as the week began.
    if is_news && world.turn() == before.turn() {
        for row in before.events.len()..world.events.len() {
            world.events[row].days_into_turn = world.almanac.day;
        }
    }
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
        Edit::KeepEvening { evening } => evening::keep(world, evening),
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
