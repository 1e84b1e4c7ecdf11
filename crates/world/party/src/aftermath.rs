//! What a fight leaves behind: wounds, experience and loot. Each is a change to the world as it is
//! when the fight is recorded, so whatever was done meanwhile stays.

use std::collections::BTreeMap;

use rng::Dice;
use world::Lore;
use world::model::*;

use crate::encounter::threat;
use crate::equipment::{EQUIPMENT, Ware};
use crate::fight::Fighter;
use crate::heroes::{self, ItemSummary, MAX_LEVEL};
use crate::{Fight, Outcome, say};

/// A chief is worth this many ordinary monsters of its kind.
const CHIEF_WORTH: u32 = 4;
/// Experience is reckoned for a party of this size.
const USUAL_PARTY: u32 = 4;

pub struct Aftermath {
    /// All of the world's heroes, whether they fought or not.
    pub heroes: Vec<Hero>,
    pub party: Party,
    /// The party has beaten what the quest holds.
    pub has_won_quest: bool,
    pub title: String,
    /// How it went, and then each gain.
    pub told: Vec<String>,
}

impl Fight<'_> {
    pub(crate) fn aftermath(&self, now: &World, lore: &Lore) -> Option<Aftermath> {
        let (outcome, language) = (self.outcome()?, self.world.language());
        let (title, story) = self.story(now, outcome);
        let mut after = Aftermath {
            heroes: self.heroes_after_fight(now),
            party: now.party.clone(),
            has_won_quest: false,
            title,
            told: vec![story],
        };
        let quest = self.encounter.quest_in(now);
        let had_ended = (self.encounter.quest_in(self.world)).is_some_and(|it| !it.is_open());
        if had_ended || quest.is_some_and(|it| now.party.has_beaten(it)) {
            after.told.push(say(language, "spoil_none", &[]));
            return Some(after);
        }

        let fallen = self.fallen();
        let worth: u32 = fallen.values().sum();
        let mut unpaid = worth;
        if let Some(quest) = quest {
            after.has_won_quest = outcome == Outcome::Won && !self.is_superseded(now, quest);
            unpaid = pay(&mut after.party, quest, &fallen, after.has_won_quest);
        }
        if outcome == Outcome::Won {
            self.add_loot(worth, &mut after, lore);
        }
        if unpaid < worth {
            after.told.push(say(language, "spoil_repeated", &[]));
        }
        let fought = self.fighters.iter().filter(|it| it.is_hero()).count();
        self.share(unpaid * 10 * USUAL_PARTY / fought as u32, &mut after);
        Some(after)
    }

    fn has_fought(&self, hero: &Hero) -> bool {
        let mut heroes = self.fighters.iter().filter_map(|fighter| fighter.hero);
        heroes.any(|it| it.id == hero.id)
    }

    fn beaten(&self) -> impl Iterator<Item = &Fighter<'_>> {
        (self.fighters.iter()).filter(|it| !it.is_hero() && !it.is_up())
    }

    /// For each kind of monster, the sum of the levels that were defeated.
    fn fallen(&self) -> BTreeMap<MonsterId, u32> {
        let mut fallen = BTreeMap::new();
        for (foe, monster) in self.beaten().filter_map(|it| Some((it, it.monster?))) {
            *fallen.entry(monster.id.clone()).or_default() +=
                level(foe) * if foe.chief { CHIEF_WORTH } else { 1 };
        }
        fallen
    }

    /// Whether the quest was given another threat in mid-fight, which has yet to be faced.
    fn is_superseded(&self, now: &World, quest: &Quest) -> bool {
        let former = self.encounter.quest_in(self.world);
        let former = former.and_then(|quest| threat(self.world, quest));
        threat(now, quest).is_some_and(|threat| {
            former.is_none_or(|it| it.id != threat.id)
                && !self.encounter.monsters().contains(&threat.id)
        })
    }

    /// The heroes with the fight's wounds, fatigue and spent items. Nobody dies: a hero who fell
    /// has one point of health.
    fn heroes_after_fight(&self, now: &World) -> Vec<Hero> {
        let mut heroes: Vec<Hero> = now.heroes.iter().cloned().collect();
        for (fighter, start) in self.fighters.iter().filter_map(|it| Some((it, it.hero?))) {
            if let Some(hero) = heroes.iter_mut().find(|it| it.id == start.id) {
                let changed =
                    |now: u32, from: u32, to: u32| now.saturating_add(to).saturating_sub(from);
                let wounds = (fighter.max_health - fighter.health.max(1)) as u32;
                hero.wounds = changed(hero.wounds, start.wounds, wounds)
                    .min(hero.statistics.health.saturating_sub(1));
                hero.fatigue = changed(hero.fatigue, start.fatigue, start.energy - fighter.energy)
                    .min(hero.energy);
            }
            for used in fighter.moves.iter().filter(|it| it.spent) {
                self.use_up(&mut heroes, start, used.asset);
            }
        }
        heroes
    }

    /// Takes the item from its user or, if it was handed on meanwhile, from whoever has gained one.
    fn use_up(&self, heroes: &mut [Hero], user: &Hero, used: &Asset) -> Option<Asset> {
        let count = |hero: &Hero| hero.items.iter().filter(|it| it.name == used.name).count();
        let has_gained =
            |hero: &Hero| count(hero) > self.world.heroes.get(&hero.id).map_or(0, count);
        let own = heroes
            .iter()
            .position(|it| it.id == user.id && count(it) > 0);
        let items = &mut heroes[own.or_else(|| heroes.iter().position(has_gained))?].items;
        let same = items.iter().position(|it| it == used);
        Some(items.remove(same.or_else(|| items.iter().position(|it| it.name == used.name))?))
    }

    fn add_loot(&self, worth: u32, after: &mut Aftermath, lore: &Lore) {
        let (language, mut dice) = (self.world.language(), self.dice.stream("loot"));
        let coins = worth * dice.between(3..=7);
        after.party.coins = after.party.coins.saturating_add(coins);
        after.told.push(say(language, "spoil_coins", &[&coins]));
        let tier = (self.beaten().map(level).max().unwrap_or(1) / 3 + 1).min(5);
        for find in loot(tier, &mut dice).map(|ware| ware.asset(language)) {
            let victors = after.heroes.iter_mut().filter(|it| self.has_fought(it));
            if let Some(hero) = recipient_of(victors, &find) {
                let summary = ItemSummary::of(&find, lore, language).summary;
                let told = say(language, "spoil_item", &[&hero.name, &find.name, &summary]);
                after.told.push(told);
                hero.items.push(find);
            }
        }
    }

    fn share(&self, experience: u32, after: &mut Aftermath) {
        let language = self.world.language();
        if experience > 0 {
            (after.told).push(say(language, "spoil_experience", &[&experience]));
        }
        for hero in after.heroes.iter_mut().filter(|it| self.has_fought(it)) {
            hero.experience = hero.experience.saturating_add(experience);
            while hero.level < MAX_LEVEL && hero.experience >= heroes::next_level_at(hero.level) {
                hero.experience -= heroes::next_level_at(hero.level);
                after.told.extend(heroes::promote(hero, language));
            }
        }
    }
}

fn level(foe: &Fighter) -> u32 {
    foe.level.min(100) as u32
}

/// Notes what has `fallen` on a quest, and returns the levels that no earlier fight was paid for.
fn pay(party: &mut Party, quest: &Quest, fallen: &BTreeMap<MonsterId, u32>, won: bool) -> u32 {
    let mut unpaid = 0;
    for (monster, &levels) in fallen {
        let is_it = |it: &Payment| it.quest == quest.id && it.monster == *monster;
        let payment = match party.paid.iter().position(is_it) {
            Some(row) => &mut party.paid[row],
            None => party.paid.push_mut(Payment {
                quest: quest.id.clone(),
                monster: monster.clone(),
                ..Payment::default()
            }),
        };
        unpaid += levels.saturating_sub(payment.levels);
        (payment.levels, payment.won) = (levels.max(payment.levels), won);
    }
    // An unlocked quest records the win in its own field, so its payments are no longer needed.
    if won && !quest.marks.locked {
        party.paid.retain(|it| it.quest != quest.id);
    }
    unpaid
}

/// Each kind of find has its own chance, and comes from this tier or the next.
fn loot(tier: u32, dice: &mut Dice) -> impl Iterator<Item = &'static Ware> {
    use AssetKind::*;
    let kinds: [(&[AssetKind], f32, u32); 3] = [
        (&[Treasure], 0.7, 0),
        (&[Consumable], 0.6, 0),
        (&[Weapon, Armour, Charm], 0.35, 1),
    ];
    let finds = kinds.map(|(kinds, chance, above)| {
        let tier = (tier + above).min(5);
        let fits = |ware: &Ware| f32::from(kinds.contains(&ware.kind) && ware.tier == tier);
        let find = dice.pick_weighted(&EQUIPMENT.ware, fits);
        find.filter(|_| dice.chance(chance))
    });
    finds.into_iter().flatten()
}

/// Equipment goes to whoever gains most by it, and the rest to whoever carries least.
fn recipient_of<'h>(
    heroes: impl Iterator<Item = &'h mut Hero>,
    find: &Asset,
) -> Option<&'h mut Hero> {
    let is_gear = !matches!(find.kind, AssetKind::Treasure | AssetKind::Consumable);
    heroes.min_by_key(|hero| {
        let own = heroes::best(hero, &find.kind).filter(|_| is_gear);
        let own = own.map_or(0, |item| heroes::quality(&hero.items[item]));
        let is_caster = heroes::calling(&hero.template).is_ok_and(|it| !it.martial);
        let gains = is_gear && own < heroes::quality(find);
        (!gains, is_gear && is_caster, own, hero.items.len())
    })
}
