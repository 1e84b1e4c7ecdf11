//! Starts the events that a world's gods, politics and premise call for. They come at a pace of
//! their own, so that they are felt however few cities there are.

use rng::Dice;

use super::events::Occasion;
use super::roles::Roles;
use super::state::StoryState;
use super::theme::God;
use crate::lore::Needs;
use crate::model::*;

/// Each topic has one chance in a turn for this many cities.
const CITIES_PER_CHANCE: usize = 12;
/// A topic that the game master asked for has at least this chance.
const STRESSED: f32 = 0.1;

#[derive(Clone, Copy, PartialEq)]
enum Topic {
    Gods,
    Realms,
    Premise,
}

const TOPICS: [Topic; 3] = [Topic::Gods, Topic::Realms, Topic::Premise];

impl Topic {
    fn of(needs: &Needs) -> Option<Self> {
        match () {
            _ if needs.asks("god_") => Some(Self::Gods),
            _ if needs.asks("realms_") => Some(Self::Realms),
            _ => needs.is_themed().then_some(Self::Premise),
        }
    }
}

impl StoryState<'_> {
    fn chance_of(&self, topic: Topic) -> f32 {
        let (theme, premise) = (&self.theme, &self.world.premise);
        let any = |test: fn(&God) -> bool| f32::from(theme.gods.iter().any(test));
        match topic {
            Topic::Gods => {
                0.04 * any(|_| true) + 0.08 * any(|it| it.is_own) + 0.14 * any(|it| it.has_fate)
            }
            Topic::Realms if premise.politics == Politics::Mixed => 0.05,
            Topic::Realms => 0.2,
            Topic::Premise => {
                0.14 * f32::from(premise.tone != Tone::Wry)
                    + 0.1 * f32::from(premise.livelihood != Livelihood::Mixed)
                    + 0.05 * f32::from(!theme.peoples.is_empty())
            }
        }
    }

    /// Gives each topic its chance. Their dice are their own, so a new god changes no other roll.
    pub(super) fn stir(&mut self) {
        let dice = self.world.dice().stream("stirrings");
        let mut dice = dice.nth(self.world.turn().into());
        for topic in TOPICS {
            let chance = self.chance_of(topic);
            for _ in 0..self.city_indexes.len().div_ceil(CITIES_PER_CHANCE) {
                if dice.chance(chance) {
                    self.bring_up(topic, Occasion::Turn, &mut dice);
                }
            }
        }
    }

    /// Begins a new world with an event for each topic that its premise stresses, up to `most`.
    pub(super) fn open_topics(&mut self, most: usize, mut dice: Dice) -> usize {
        let mut topics = TOPICS.to_vec();
        topics.retain(|&it| self.chance_of(it) >= STRESSED);
        let mut begin =
            |topic| (0..4).find_map(|_| self.bring_up(topic, Occasion::Forging, &mut dice));
        topics.into_iter().filter_map(&mut begin).take(most).count()
    }

    fn bring_up(&mut self, topic: Topic, occasion: Occasion, dice: &mut Dice) -> Option<usize> {
        let mut roles = Roles::at(dice.below(self.city_indexes.len().max(1) as u32) as usize);
        self.city_indexes.get(roles.city)?;
        if topic == Topic::Gods {
            let patron = self.theme.god(self.world, &roles)?.row;
            let weight = |it: &God| {
                let is_patron = f32::from(it.row == patron);
                1.0 + 5.0 * (is_patron + f32::from(it.is_own) + f32::from(it.has_fate))
            };
            roles.god = Some(dice.pick_weighted(&self.theme.gods, weight)?.row);
        } else if topic == Topic::Realms {
            let foreign = Vec::from_iter(self.foreign_neighbours(roles.city));
            roles.near = Some(*dice.pick(&foreign)?);
        }
        self.start_one_of(&|it| Topic::of(it) == Some(topic), roles, occasion, dice)
    }
}
