//! Keeping an evening, and what it draws from the lore: a quest to order, and people in passing.

use rng::Dice;

use super::{EditError, find, random, reconcile};
use crate::lore::{Deck, Lore, Tags};
use crate::model::*;
use crate::story::roles::give_trade;
use crate::story::state::StoryState;

/// How often a person is drawn again, if someone in the city has the same given name.
const NAME_TRIES: usize = 4;

/// Keeps `evening` in place of the last, and notes where in the world's history each began.
pub fn keep(world: &mut World, mut evening: Evening) {
    let now = world.events.iter().next_back().map(|it| it.id.clone());
    let has_ended = |id| world.quests.get(id).is_some_and(Quest::is_tried);
    (evening.recap_after, evening.prepared_after) = match &world.evening {
        None => (now.clone(), now),
        Some(last) if last.quests.is_empty() => (last.recap_after.clone(), now),
        Some(last) if evening.quests.is_empty() || last.quests.iter().any(has_ended) => {
            (last.prepared_after.clone(), now)
        }
        Some(last) => (last.recap_after.clone(), last.prepared_after.clone()),
    };
    world.evening = Some(evening);
}

/// Offers a quest in `city`, at `lair` or else at none, and returns its id.
pub fn offer(
    world: &mut World,
    lore: &Lore,
    city: &CityId,
    lair: Option<&PlaceId>,
) -> Result<String, EditError> {
    let city = find(world, Collection::Cities, city.as_ref())?;
    let lair = lair.map(|id| find(world, Collection::Places, id.as_ref()));
    let mut dice = (world.dice().stream("offers")).nth(world.quests.len() as u64);
    let row = StoryState::new(world, lore).commission(city, lair.transpose()?, &mut dice);
    let row = row.ok_or(EditError::NothingFits)?;
    Ok(world.quests[row].id.to_string())
}

impl World {
    /// People who might live in the city in `row`, one for each of `trades`: a trade's key or tag.
    /// They are in no list, and have neither ids nor marks.
    pub fn invent_people(&self, lore: &Lore, row: usize, trades: &[&str], dice: Dice) -> Vec<Npc> {
        let mut world = self.clone();
        let facts = StoryState::new(&mut world, lore).facts(row);
        let mut deck = Deck::new(&lore.trade, dice.stream("trades"));
        let mut dice = dice.stream("people");
        let invent = |&wanted: &&str| {
            let tags = Tags::try_from(wanted.to_owned()).unwrap_or_default();
            let trade = (deck.draw(|it| it.key == wanted))
                .or_else(|| deck.draw(|it| it.tags.meets(tags) && it.needs.met(&facts)))
                .or_else(|| deck.draw(|it| it.needs.met(&facts)))?;
            let gender = [Gender::Male, Gender::Female][dice.below(2) as usize].clone();
            let npc = world.npcs.add(Npc {
                // A reroll draws its dice from the record's text.
                name: dice.next_u64().to_string(),
                city: world.cities[row].id.clone(),
                age: dice.between(trade.ages[0]..=trade.ages[1]),
                gender,
                template: trade.key.clone(),
                ..Npc::default()
            });
            give_trade(&mut world, lore, npc, &trade.name);
            reconcile(&mut world);
            let id = world.npcs[npc].id.to_string();
            for _ in 0..NAME_TRIES {
                random::reroll(&mut world, lore, Collection::Npcs, &id, 0).ok()?;
                let given = |it: &Npc| it.name.split(' ').next().map(str::to_owned);
                let locals = world.cities[row]
                    .npcs
                    .iter()
                    .filter_map(|id| world.npcs.get(id));
                if locals
                    .filter(|it| given(it) == given(&world.npcs[npc]))
                    .count()
                    < 2
                {
                    break;
                }
            }
            Some(Npc {
                id: NpcId::default(),
                marks: Marks::default(),
                ..world.npcs[npc].clone()
            })
        };
        trades.iter().filter_map(invent).collect()
    }
}
