//! The game master's word on schemes.

use rng::Dice;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::{EditError, find};
use crate::lore::Lore;
use crate::model::*;
use crate::story::schemes::Wanted;
use crate::story::state::StoryState;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
#[ts(export, export_to = "world/")]
pub enum SchemeAction {
    /// Stops its clock.
    Pause,
    Resume,
    /// The party has foiled the present step, with no need of its quest.
    Foil,
    /// The present step happens now.
    CarryOut,
    /// The party has stopped the antagonist for good.
    Defeat,
}

/// Adds a scheme from the lore that is aimed at `city`, or at any, and returns its row.
pub fn invent(
    world: &mut World,
    lore: &Lore,
    city: Option<usize>,
    mut dice: Dice,
) -> Result<usize, EditError> {
    let wanted = Wanted {
        city,
        may_add: true,
        ..Wanted::default()
    };
    let row = StoryState::new(world, lore).begin_scheme(wanted, &mut dice);
    row.ok_or(EditError::NothingFits)
}

/// Writes another scheme in place of one that has not yet touched the world.
pub fn reroll(world: &mut World, lore: &Lore, row: usize, mut dice: Dice) -> Result<(), EditError> {
    let old = world.schemes[row].clone();
    if !old.is_untouched() {
        return Err(EditError::Refused(
            "that scheme has already begun. Delete it and invent another.",
        ));
    }
    // Its people are free for the new one, which must still be of another plot.
    world.schemes[row] = Scheme {
        id: old.id.clone(),
        template: old.template,
        ..Scheme::default()
    };
    let wanted = Wanted {
        may_add: true,
        ..Wanted::default()
    };
    let new = StoryState::new(world, lore).draft_scheme(wanted, &mut dice);
    let new = new.ok_or(EditError::NothingFits)?;
    world.schemes[row] = Scheme {
        id: old.id,
        marks: Marks {
            templates: new.marks.templates.clone(),
            revealed: None,
            ..old.marks
        },
        extra: old.extra,
        ..new
    };
    Ok(())
}

pub fn act(
    world: &mut World,
    lore: &Lore,
    id: &SchemeId,
    action: SchemeAction,
) -> Result<(), EditError> {
    let row = find(world, Collection::Schemes, id.as_ref())?;
    let scheme = &mut world.schemes[row];
    let needs_a_step = matches!(action, SchemeAction::Foil | SchemeAction::CarryOut);
    let refusal = match () {
        _ if scheme.marks.locked => "that record is locked. Unlock it first.",
        _ if scheme.is_over() => "that scheme has already ended. Pick one that is under way.",
        _ if needs_a_step && scheme.present().is_none() => "that scheme has no step left. Add one.",
        _ => "",
    };
    if !refusal.is_empty() {
        return Err(EditError::Refused(refusal));
    }
    match action {
        SchemeAction::Pause => scheme.state = SchemeState::Paused,
        SchemeAction::Resume => scheme.state = SchemeState::Active,
        _ => {
            let events = world.events.len() as u64;
            let mut dice = world
                .dice()
                .stream("schemes")
                .stream(id.as_ref())
                .nth(events);
            let mut story = StoryState::new(world, lore);
            match action {
                SchemeAction::Foil => story.foil_by_word(row, &mut dice),
                SchemeAction::Defeat => story.defeat(row, &mut dice),
                _ => story.carry_out(row, &mut dice),
            };
            story.keep_up();
        }
    }
    Ok(())
}

/// Keeps the rest of a scheme in step with the game master's edit of it: a new antagonist or agent
/// takes over the old one's part, and the quest's deadline follows the clock.
pub fn follow_edits(before: &World, world: &mut World, lore: &Lore) {
    if world.schemes.is(&before.schemes) {
        return;
    }
    for row in 0..world.schemes.len() {
        let scheme = &world.schemes[row];
        let old = before.schemes.get(&scheme.id);
        let Some(old) = old.filter(|old| *old != scheme && old.template == scheme.template) else {
            continue;
        };
        let changed = |from: &Option<NpcId>, to: &Option<NpcId>| {
            from.clone().zip(to.clone()).filter(|it| it.0 != it.1)
        };
        let agents = scheme.steps.iter().enumerate().filter_map(|(at, step)| {
            let was = old.steps.iter().find(|it| it.plan == step.plan)?;
            Some((Some(at), changed(&was.agent, &step.agent)?))
        });
        let villain = changed(&old.villain, &scheme.villain).map(|it| (None, it));
        let swaps = Vec::from_iter(agents.chain(villain));
        let mut story = StoryState::new(world, lore);
        for (step, (from, to)) in swaps {
            story.hand_over(row, step, &from, &to);
        }
        story.set_deadline(row);
    }
}
