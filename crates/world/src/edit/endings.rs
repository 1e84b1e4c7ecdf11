//! Ending a quest, by the game master's word or by a battle.

use super::{EditError, find};
use crate::lore::Lore;
use crate::model::*;
use crate::story::quests::Ending;
use crate::story::stage::Stage;

/// The first event that it adds is that of the ending.
pub fn resolve(
    world: &mut World,
    lore: &Lore,
    id: &QuestId,
    ending: Ending,
) -> Result<(), EditError> {
    let row = find(world, Collection::Quests, id.as_ref())?;
    let quest = &world.quests[row];
    if !quest.is_open() {
        return Err(EditError::Refused(
            "that quest has already ended. Pick one that is still open.",
        ));
    }
    let (state, outcome) = match ending {
        Ending::Failed => (QuestState::Failed, quest.neglect.clone()),
        Ending::Choice(asked) if asked as usize >= quest.choices.len().max(1) => {
            return Err(EditError::NoSuchChoice {
                asked,
                choices: quest.choices.len().max(1),
            });
        }
        Ending::Choice(choice) => (
            QuestState::Done,
            quest.choices.get(choice as usize).cloned(),
        ),
    };
    let mut dice = world.dice().stream("endings").stream(id.as_ref());
    Stage::new(world, lore).conclude(row, state, outcome.unwrap_or_default(), &mut dice);
    Ok(())
}

/// Gives the event's id.
pub fn credit(event: &mut Event, account: &str, battle: Fought) -> String {
    event.description = format!("{account} {}", event.description).trim().into();
    event.battle = Some(battle.into());
    event.id.to_string()
}
