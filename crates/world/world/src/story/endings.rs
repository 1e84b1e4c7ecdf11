//! Ends quests, by the party's doing or by neglect, with all that follows from it.

use rng::Dice;

use super::reputation::earned;
use super::roles::Roles;
use super::schemes::QUEST_KEY;
use super::state::StoryState;
use super::telling::Cast;
use crate::model::*;
use crate::text::{GeneratedText, SetGenerated};

/// How many turns the ending of a quest is news for.
const ENDING_TURNS: u32 = 2;
/// The key of the event by which a quest is withdrawn.
pub(crate) const LAPSED: &str = "quest/lapsed";

/// All that `outcome` does if it ends `quest` in `state`: its own effects, the lair that the party
/// fought its way through, and the party's name.
pub(crate) fn consequences(
    world: &World,
    quest: &Quest,
    outcome: &Outcome,
    state: &QuestState,
) -> Vec<Change> {
    let mut changes = outcome.effects.clone();
    let is_ending = |it: &Change| matches!(it, Change::Scheme { .. });
    match world.scheme_awaiting(quest) {
        None => changes.retain(|it| !is_ending(it)),
        Some(row) if !changes.iter().any(is_ending) => changes.push(Change::Scheme {
            scheme: world.schemes[row].id.clone(),
            ending: match state {
                QuestState::Done => StepEnding::Foiled,
                _ => StepEnding::Allowed,
            },
        }),
        Some(_) => {}
    }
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
                && self.world.scheme_awaiting(quest).is_none()
        };
        let late: Vec<usize> = open.extract_if(.., late).collect();
        self.open = open;
        for row in late {
            self.conclude(row, QuestState::Expired, None, dice);
        }
    }

    /// Closes a quest with no event.
    pub(super) fn close_quest(&mut self, row: usize, state: QuestState) {
        if self.world.quests[row].is_open() {
            self.count_open(row, -1);
            self.open.retain(|&it| it != row);
        }
        self.world.quests[row].state = state;
    }

    /// Withdraws a quest that has lost its point, unless the party has taken it.
    pub(super) fn lapse(&mut self, row: usize, dice: &mut Dice) -> Option<()> {
        let quest = &self.world.quests[row];
        if quest.state != QuestState::Available || quest.marks.locked {
            return None;
        }
        let city = self.world.cities.position(&quest.city)?;
        let mut event = self.ending_of(quest, "caducada");
        (event.kind, event.npc, event.template) = (EventKind::Social, None, LAPSED.into());
        let words = self.lore.word(self.world.language(), "lapsed");
        let words = self
            .overtaken(quest, city)
            .unwrap_or(words.to_owned().into());
        event.set_generated("descricao", words);
        self.close_quest(row, QuestState::Expired);
        self.record(event, city, Vec::new(), dice);
        Some(())
    }

    /// Gives a new want to someone whose old one the quest in `row` has met.
    fn satisfy(&mut self, row: usize, dice: &mut Dice) -> Option<()> {
        let (world, quest) = (&*self.world, &self.world.quests[row]);
        let giver = world.npcs.position(quest.giver.as_ref()?)?;
        let (npc, hooks) = (
            &world.npcs[giver],
            &self.lore.quest[self.quest_rule(&quest.template)?].hook,
        );
        let mut wants = hooks.iter().filter_map(|it| it.want.as_ref());
        let is_met = wants.any(|it| it.text.genders(world.language()).contains(&npc.want));
        if is_met && npc.is_at_large() && npc.marks.can_be_rewritten_by_turns() {
            self.want_anew(world.cities.position(&npc.city)?, giver, dice);
        }
        Some(())
    }

    /// Closes a quest by a choice or by neglect, records that as an event, and offers its sequel.
    pub fn conclude(
        &mut self,
        row: usize,
        state: QuestState,
        choice: Option<usize>,
        dice: &mut Dice,
    ) -> Option<()> {
        let was = self.world.quests[row].state.clone();
        self.close_quest(row, state.clone());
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
        let scheme = world.scheme_awaiting(quest);
        if scheme.is_some() && state != QuestState::Done {
            // What the step itself brings is told by the event that follows.
            let is_lost = |it: &&Quest| it.scheme.is_some() && it.state == QuestState::Failed;
            let narrator = self.narrator(
                QUEST_KEY,
                world.quests.iter().filter(is_lost).count() as u32,
            );
            let failure =
                self.write_in_turn(narrator, &Cast::at(city), |it| it.say("scheme_failure"));
            event.set_generated("descricao", failure.unwrap_or_default());
        }
        let previous = quest.id.clone();
        let roles = Roles {
            npc: quest.giver.as_ref().and_then(|id| world.npcs.position(id)),
            lair: (quest.place.as_ref()).and_then(|id| world.places.position(id)),
            ..Roles::at(city)
        };
        // Nobody blames the party for failing at what was already lost.
        let is_late_loss = was == QuestState::Expired && state == QuestState::Failed;
        let changes = consequences(
            world,
            quest,
            &outcome,
            if is_late_loss { &was } else { &state },
        );
        let event = self.record(event, city, changes, dice);
        if state == QuestState::Done {
            self.satisfy(row, dice);
        }
        let ending = self.world.events[event]
            .effects
            .iter()
            .find_map(|it| match it {
                Change::Scheme { ending, .. } => Some(ending.clone()),
                _ => None,
            });
        if let Some((scheme, ending)) = scheme.zip(ending) {
            if let Some(at) = self.world.schemes[scheme]
                .present()
                .filter(|_| state == QuestState::Done)
            {
                crate::players::schemes::step(self.world, scheme, at);
            }
            self.end_step(scheme, &ending, event, dice);
        }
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
