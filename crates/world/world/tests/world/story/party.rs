//! A scripted party, which plays through the same edits as the app.

use rng::Dice;
use serde_json::json;
use world::model::*;
use world::{Edit, Editor, Ending, Reveal, World};

use crate::worlds::{editor, lore, update};

/// How often, on each turn, the party sees to a quest that a scheme or anyone else offers.
#[derive(Clone, Copy)]
pub struct Habits {
    pub schemes: f32,
    pub others: f32,
    pub failures: f32,
}

pub const BUSY: Habits = Habits {
    schemes: 0.22,
    others: 0.2,
    failures: 0.1,
};

pub struct Campaign {
    pub editor: Editor,
    habits: Habits,
    dice: Dice,
}

impl Campaign {
    pub fn new(world: World, habits: Habits) -> Self {
        Self {
            dice: world.dice().stream("party"),
            editor: editor(world),
            habits,
        }
    }

    pub fn world(&self) -> &World {
        self.editor.world()
    }

    #[track_caller]
    pub fn apply(&mut self, edit: Edit) {
        self.editor.apply(lore(), edit).unwrap();
    }

    /// Plays `turns` turns, and gives `check` the world before and after each edit that makes news.
    pub fn play(&mut self, turns: u32, mut check: impl FnMut(&World, &World)) {
        for _ in 0..turns {
            let before = self.world().clone();
            // It takes the party at least a week to see to a quest.
            let known = before.quests.len();
            self.apply(Edit::Advance { turns: 1 });
            check(&before, self.world());
            for (of_a_scheme, chance) in [(true, self.habits.schemes), (false, self.habits.others)]
            {
                let before = self.world().clone();
                let is_wanted = |it: &&Quest| it.is_open() && it.scheme.is_some() == of_a_scheme;
                let open = Vec::from_iter(before.quests.iter().take(known).filter(is_wanted));
                if let Some(quest) = self.dice.pick(&open).filter(|_| self.dice.chance(chance)) {
                    self.see_to(quest);
                    check(&before, self.world());
                    break;
                }
            }
        }
    }

    fn see_to(&mut self, quest: &Quest) {
        let leads = self.world().leads();
        let lead = leads
            .iter()
            .find(|it| it.step.quest.as_ref() == Some(&quest.id));
        if let Some(clue) = lead.map(|it| it.id.clone()) {
            let what = Reveal::Clue(clue);
            self.apply(Edit::Reveal { what });
        }
        let ending = match self.dice.chance(self.habits.failures) {
            true => Ending::Failed,
            // It mostly takes one of the first two ways, which are the honest ones.
            false if self.habits.failures == 0.0 || self.dice.chance(0.7) => {
                Ending::Choice(self.dice.below(quest.choices.len().clamp(1, 2) as u32))
            }
            false => Ending::Choice(self.dice.below(quest.choices.len().max(1) as u32)),
        };
        let lair = quest
            .place
            .as_ref()
            .and_then(|id| self.world().places.get(id));
        // It fights its way to an antagonist, but spares a monster that its chosen ending needs alive.
        let fights = match ending {
            Ending::Choice(at) => quest.choices.get(at as usize).is_none_or(|it| {
                let clears = |it: &Change| matches!(it, Change::Lair { .. });
                quest.scheme.is_some() || it.effects.iter().any(clears)
            }),
            Ending::Failed => false,
        };
        if fights && lair.is_some_and(Place::is_lair) {
            self.apply(update(
                Collection::Quests,
                &quest.id,
                json!({ "vencida": true }),
            ));
        }
        let quest = quest.id.clone();
        self.apply(Edit::Resolve { quest, ending });
    }
}
