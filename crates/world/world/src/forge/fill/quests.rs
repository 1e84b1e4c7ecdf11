//! Adds the quests that a world lacks, asked for by the game master's own people where they can be.

use std::cmp::Reverse;

use rng::Dice;

use crate::forge::Counts;
use crate::story::state::StoryState;
use crate::text::nouns::is_feminine;

const FEWEST_QUESTS: usize = 4;
/// A large world has a quest for each this many cities.
const CITIES_PER_QUEST: usize = 15;

pub fn add(story: &mut StoryState, mut dice: Dice) {
    let mut cities = story.open_cities();
    let usual = Counts::default().quests as usize;
    let wanted = cities.len().clamp(FEWEST_QUESTS, usual);
    let wanted = wanted.max(cities.len() / CITIES_PER_QUEST);
    let quests = story.world.quests.iter();
    let present = quests.filter(|it| it.marks.generated || it.is_open());
    let missing = wanted.saturating_sub(present.count());
    dice.shuffle(&mut cities);
    cities.sort_by_key(|&city| Reverse(own_givers(story, city).len()));
    for &city in cities.iter().cycle().take(missing) {
        let givers = own_givers(story, city);
        let is_offered = !givers.is_empty() && {
            let everyone = std::mem::replace(&mut story.city_indexes[city].residents, givers);
            let quest = story.offer(city, None, &mut dice);
            story.city_indexes[city].residents = everyone;
            quest.is_some()
        };
        if !is_offered {
            story.offer(city, None, &mut dice);
        }
    }
}

/// The rows of the game master's people in `city` who could ask for any quest, and ask for none.
fn own_givers(story: &StoryState, city: usize) -> Vec<usize> {
    let mut rows = story.city_indexes[city].residents.clone();
    rows.retain(|&row| {
        let npc = &story.world.npcs[row];
        let is_free = !story.rules(npc) && story.open_quest_counts[row] == 0;
        !npc.marks.generated && is_free && is_feminine(npc).is_some()
    });
    rows
}
