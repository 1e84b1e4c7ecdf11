//! Ending a quest, by the game master's word or by a battle.

use super::{EditError, find};
use crate::lore::Lore;
use crate::model::*;
use crate::players::learn;
use crate::story::quests::Ending;
use crate::story::state::StoryState;
use crate::text::{GeneratedText, SetGenerated};

pub fn resolve(
    world: &mut World,
    lore: &Lore,
    id: &QuestId,
    ending: Ending,
) -> Result<(), EditError> {
    end(world, lore, id, ending, Quest::is_open).map(drop)
}

/// Ends a quest by a battle, and gives the id of the event that records it.
pub fn resolve_by_battle(
    world: &mut World,
    lore: &Lore,
    (id, ending): (&QuestId, Ending),
    account: &str,
    battle: Fought,
) -> Result<String, EditError> {
    let event = world.events.len();
    if let Some(quest) = world
        .quests
        .get_mut(id)
        .filter(|_| ending != Ending::Failed)
    {
        quest.beaten = true;
    }
    let quest = end(world, lore, id, ending, Quest::takes_a_replay)?;
    learn::fight(world, quest);
    let event = &mut world.events[event];
    let generated =
        GeneratedText::of(event, "descricao").within(|it| format!("{account} {it}").trim().into());
    event.set_generated("descricao", generated);
    event.battle = Some(battle.into());
    Ok(event.id.to_string())
}

/// Ends a quest and returns its row. The first event that this adds is the one for the ending.
fn end(
    world: &mut World,
    lore: &Lore,
    id: &QuestId,
    ending: Ending,
    can_end: fn(&Quest) -> bool,
) -> Result<usize, EditError> {
    let row = find(world, Collection::Quests, id.as_ref())?;
    let quest = &world.quests[row];
    if !can_end(quest) {
        return Err(EditError::Refused(
            "that quest has already ended. Pick one that is still open.",
        ));
    }
    let choices = quest.choices.len().max(1);
    let (state, choice) = match ending {
        Ending::Failed => (QuestState::Failed, None),
        Ending::Choice(asked) if asked as usize >= choices => {
            return Err(EditError::NoSuchChoice { asked, choices });
        }
        Ending::Choice(choice) => (QuestState::Done, Some(choice as usize)),
    };
    let mut dice = world.dice().stream("endings").stream(id.as_ref());
    let mut story = StoryState::new(world, lore);
    story.conclude(row, state, choice, &mut dice);
    story.keep_up();
    Ok(row)
}
