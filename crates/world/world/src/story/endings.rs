//! Ends quests, by the party's doing or by neglect, with all that follows from it.

use rng::Dice;

use super::reputation::earned;
use super::roles::Roles;
use super::state::StoryState;
use crate::model::*;
use crate::text::{GeneratedText, SetGenerated};

/// How many turns the ending of a quest is news for.
const ENDING_TURNS: u32 = 2;

/// All that `outcome` does if it ends `quest` in `state`: its own effects, the lair that the party
/// fought its way through, and the party's name.
pub(crate) fn consequences(
    world: &World,
    quest: &Quest,
    outcome: &Outcome,
    state: &QuestState,
) -> Vec<Change> {
    let mut changes = outcome.effects.clone();
    let lair = quest.place.as_ref().and_then(|id| world.places.get(id));
    let is_threat = |id: &&MonsterId| {
        world
            .monsters
            .get(id)
            .is_some_and(|it| it.name == quest.threat)
    };
    if let Some(lair) = lair.filter(|_| world.party.has_beaten(quest))
        && let Some(monster) = lair.monster.as_ref().filter(is_threat)
        && !changes.iter().any(|it| matches!(it, Change::Lair { .. }))
    {
        changes.push(Change::Lair {
            place: lair.id.clone(),
            was: Some(monster.clone()),
            now: None,
        });
    }
    if *state != QuestState::Expired {
        changes.extend(earned(
            world,
            quest,
            &outcome.effects,
            *state == QuestState::Done,
        ));
    }
    changes
}

impl StoryState<'_> {
    /// Expires the quests that nobody took in time, with the consequences of neglect.
    pub fn expire_quests(&mut self, dice: &mut Dice) {
        let turn = self.world.turn();
        let mut open = std::mem::take(&mut self.open);
        let late = |row: &mut usize| {
            let quest = &self.world.quests[*row];
            quest.state == QuestState::Available
                && !quest.marks.locked
                && quest.deadline.is_some_and(|last| last <= turn)
                && self.scheme_awaiting(quest).is_none()
        };
        let late: Vec<usize> = open.extract_if(.., late).collect();
        self.open = open;
        for row in late {
            self.conclude(row, QuestState::Expired, None, dice);
        }
    }

    /// Closes a quest by a choice or by neglect, records that as an event, and offers its sequel.
    pub fn conclude(
        &mut self,
        row: usize,
        state: QuestState,
        choice: Option<usize>,
        dice: &mut Dice,
    ) -> Option<()> {
        if self.world.quests[row].is_open() {
            self.count_open(row, -1);
        }
        let was = std::mem::replace(&mut self.world.quests[row].state, state.clone());
        let (world, quest) = (&*self.world, &self.world.quests[row]);
        let city = world.cities.position(&quest.city)?;
        let outcome = match choice {
            Some(choice) => quest.choices.get(choice),
            // What neglect brings has happened already to a quest that expired.
            None => (quest.neglect.as_ref()).filter(|_| was != QuestState::Expired),
        };
        let outcome = outcome.cloned().unwrap_or_default();
        let mut event = self.ending_of(quest, state.token());
        if state == QuestState::Done {
            event.kind = EventKind::Social;
        }
        let generated = [("resultado", &outcome.result), ("escolha", &outcome.choice)];
        if let Some((field, _)) = generated.into_iter().find(|it| !it.1.is_empty()) {
            let field = Quest::outcome_field(choice, field);
            event.set_generated("descricao", GeneratedText::of(quest, &field));
            // An ending that the game master typed is still their own words.
            if !quest.marks.generated && quest.marks.templates.get(&field).is_none() {
                (event.marks.templates).set("descricao", Templates::TYPED.into());
            }
        }
        let previous = quest.id.clone();
        let roles = Roles {
            npc: quest.giver.as_ref().and_then(|id| world.npcs.position(id)),
            lair: (quest.place.as_ref()).and_then(|id| world.places.position(id)),
            ..Roles::at(city)
        };
        let changes = consequences(world, quest, &outcome, &state);
        let event = self.record(event, city, changes, dice);
        let sequel = self.add_quest(self.quest_rule(&outcome.sequel)?, roles, Some(event), dice)?;
        self.world.quests[sequel].previous = Some(previous);
        Some(())
    }

    /// The event for the end of `quest`, still without a description. `how` ends its words' keys.
    pub(super) fn ending_of(&self, quest: &Quest, how: &str) -> Event {
        let words = |key: &str, title: &str| {
            (self.lore).phrase(self.world.language(), &format!("{key}_{how}"), &[title])
        };
        let mut event = Event {
            kind: EventKind::Threat,
            impact: words("impact", &quest.title),
            npc: quest.giver.clone(),
            duration: ENDING_TURNS,
            causes: quest.cause.iter().cloned().collect(),
            quest: Some(quest.id.clone()),
            scheme: quest.scheme.clone(),
            marks: Marks {
                hidden: quest.marks.hidden,
                ..Marks::default()
            },
            ..Event::default()
        };
        let title = GeneratedText::title_of(quest).within(|title| words("ending", title));
        event.set_generated("titulo", title);
        event
    }
}
