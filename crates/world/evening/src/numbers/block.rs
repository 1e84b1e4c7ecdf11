//! One creature's or person's block of numbers, from its rating and its way of fighting.

use world::model::*;
use world::{Lore, Narrator, Passage, RecordId, World};

use super::formulas::{Challenge, dice};
use super::{Foe, Opponent};
use crate::content::{FIGHTERS, PARTS, joined, meets, record, say, sentence, word};
use crate::outline::Topic;

const USUAL_METRES: u32 = 9;
/// The rating of an antagonist's record, where no party is given to fit it to.
const VILLAIN_LEVEL: u32 = 5;

/// What is known of a foe before its rating is settled.
pub struct Fighter<'w> {
    pub name: String,
    pub monster: Option<&'w Monster>,
    /// As its record gives it.
    pub rating: Challenge,
    record: Option<RecordId>,
    /// Its row of fighters.toml.
    style: &'static [String; 6],
    /// Its hit points, as a share of what is usual.
    toughness: f32,
    /// Added to what is usual.
    armour: i32,
    metres: u32,
}

/// The row for a person with this tag, or else the last, which is for anyone.
fn person_style(has: impl Fn(&str) -> bool) -> &'static [String; 6] {
    let rows = &FIGHTERS.people;
    rows.iter()
        .find(|it| has(&it[0]))
        .unwrap_or(&rows[rows.len() - 1])
}

/// The row for a species by either of its names, or else for its nature.
fn species_style(name: &str, nature: &Nature) -> &'static [String; 6] {
    let rows = &FIGHTERS.species;
    let called = |name: &str| {
        let mut rows = rows.iter().filter(|_| !name.is_empty());
        rows.find(|it| it[0] == name || it[1] == name)
    };
    (called(name).or(called(nature.token()))).unwrap_or(&rows[rows.len() - 1])
}

/// A thing with which a monster's weakness can be used, if its species is one of the lore's.
pub fn means_against(world: &World, monster: &Monster) -> Option<&'static str> {
    entry_for(world, monster, &FIGHTERS.means)
}

/// Whether a monster's species has this size, kind or way of moving, such as "huge" or "flies".
pub fn has_body(monster: &Monster, key: &str) -> bool {
    bodies(species_style(&monster.name, &monster.nature)).any(|it| it == key)
}

fn bodies(style: &[String; 6]) -> impl Iterator<Item = &'static str> {
    let is_its = |it: &&[String; 2]| it[1].split(", ").any(|it| it == style[1]);
    FIGHTERS.bodies.iter().filter(is_its).map(|it| &*it[0])
}

fn entry_for(
    world: &World,
    monster: &Monster,
    table: &'static [[String; 3]],
) -> Option<&'static str> {
    let name = &species_style(&monster.name, &monster.nature)[1];
    let row = table.iter().find(|it| it[0] == *name)?;
    Some(&row[1 + world.language() as usize])
}

impl<'w> Fighter<'w> {
    pub fn of(world: &World, lore: &Lore, opponent: Opponent<'w>) -> Self {
        let person = |name: &str, style: &'static [String; 6]| Self {
            name: name.into(),
            monster: None,
            rating: Challenge::of_level(style[1].parse().unwrap_or(0)),
            record: None,
            style,
            toughness: 1.0,
            armour: if style[0] == "arms" { 3 } else { -1 },
            metres: USUAL_METRES,
        };
        match opponent {
            Opponent::Monster(monster) => Self::of_monster(monster),
            Opponent::Band(name, attack) => {
                let mut rows = FIGHTERS.species.iter().chain(&FIGHTERS.people);
                let armed = rows.find(|it| it[2] == attack && it[3].is_empty());
                let style = armed.unwrap_or_else(|| species_style(name, &Nature::default()));
                Self {
                    armour: 0,
                    ..person(name, style)
                }
            }
            Opponent::Extra(name, tag) => person(name, person_style(|it| it == tag)),
            Opponent::Person(npc) | Opponent::Villain(npc) => {
                let mut narrator = Narrator::new(&PARTS, world.dice());
                let mut passage = Passage::new(world, lore, &mut narrator);
                if let Some(row) = world.row_of(Collection::Npcs, npc.id.as_ref()) {
                    passage.with_npc(row);
                }
                let mut fighter = person(&npc.name, person_style(|it| meets(&passage, it)));
                fighter.record = Some(record(Collection::Npcs, &npc.id));
                let leads = |it: &Scheme| it.villain.as_ref() == Some(&npc.id);
                if world.schemes.iter().any(leads) {
                    fighter.rating = Challenge::of_level(VILLAIN_LEVEL);
                    fighter.armour = fighter.armour.max(1);
                }
                fighter
            }
        }
    }

    /// A monster is as much tougher, harder to hit and faster than usual as its record says.
    fn of_monster(monster: &'w Monster) -> Self {
        let own = party::statistics(monster);
        let usual = party::statistics(&Monster {
            level: monster.level,
            ..Monster::default()
        });
        let armour = i64::from(own.defence) - i64::from(usual.defence);
        Self {
            name: monster.name.clone(),
            monster: Some(monster),
            rating: Challenge::of_level(monster.level.max(1)),
            record: Some(record(Collection::Monsters, &monster.id)),
            style: species_style(&monster.name, &monster.nature),
            toughness: (own.health as f32 / usual.health as f32).clamp(0.5, 2.0),
            armour: armour.clamp(-4, 5) as i32,
            metres: match monster.nature {
                Nature::Human if monster.marks.generated => USUAL_METRES,
                _ => own.speed.min(60),
            },
        }
    }

    /// Its size, if that is not a person's, and any way of moving besides walking.
    fn body(&self, world: &World) -> String {
        let words = bodies(self.style).map(|it| word(world, &format!("body_{it}")));
        let words = Vec::from_iter(words);
        sentence(&words.join(", "))
    }

    fn health(&self, rating: Challenge) -> u32 {
        (rating.health() * self.toughness).round() as u32
    }

    /// Strength, Dexterity, Constitution, Intelligence, Wisdom and Charisma.
    fn abilities(&self, rating: Challenge) -> [i32; 6] {
        let (best, good) = (rating.ability(), rating.ability() / 2);
        let is_beast = self.monster.is_some_and(|it| it.nature == Nature::Beast);
        let (wits, charm) = if is_beast { (-3, -2) } else { (0, good) };
        let is_nimble =
            self.metres > USUAL_METRES || ["dagger", "bow", "rapier"].contains(&&*self.style[2]);
        match &*self.style[2] {
            "bolt" | "touch" if !is_beast => [-1, 1, good, good, good + 1, best],
            _ if is_nimble => [good - 1, best, good, wits, 1, charm],
            _ => [best, 0, good + 1, wits, 0, charm - 1],
        }
    }

    fn heading(&self, world: &World, tag: &str) -> Topic {
        let mut topic = Topic::new(&self.name, tag);
        topic.record = self.record.clone();
        topic.tag = joined(&[tag, &self.trade(world)], " · ");
        topic
    }

    fn trade(&self, world: &World) -> String {
        let npc = self
            .record
            .as_ref()
            .filter(|it| it.list == Collection::Npcs);
        let npc = npc.and_then(|it| world.npcs.get(&it.id.clone().into()));
        npc.map(|it| it.trade.clone()).unwrap_or_default()
    }

    /// Adds its weakness, and then `effect`.
    fn weakness(&self, world: &World, effect: &str, block: &mut Topic) {
        if let Some(monster) = self.monster.filter(|it| !it.weakness.is_empty()) {
            let fact =
                entry_for(world, monster, &FIGHTERS.facts).filter(|_| monster.marks.generated);
            let text = [&*monster.weakness, fact.unwrap_or(""), effect];
            block.plain(&word(world, "weakness"), &joined(&text, " "));
        }
    }

    /// For fifth edition.
    pub fn block(&self, world: &World, rating: Challenge) -> Foe {
        let key = match self.monster {
            Some(_) if rating > self.rating => "rating_raised",
            Some(_) if rating < self.rating => "rating_lowered",
            _ => "rating",
        };
        let tag = say(world, key, &[&rating.to_string(), &self.rating.to_string()]);
        let (mut block, abilities) = (self.heading(world, &tag), self.abilities(rating));
        let (armour, health) = (rating.armour() + self.armour, self.health(rating));
        let speed = match world.language() {
            Language::Portuguese => self.metres,
            Language::English => (self.metres * 2 + 1) / 3 * 5,
        };
        block.plain("", &self.body(world));
        let facts =
            [armour, health as i32, speed as i32, 10 + abilities[4]].map(|it| it.to_string());
        block.plain(
            "",
            &say(world, "defences", &facts.each_ref().map(|it| &**it)),
        );
        let modifiers = abilities.map(signed);
        block.plain(
            "",
            &say(world, "abilities", &modifiers.each_ref().map(|it| &**it)),
        );

        let (bonus, attacks) = (rating.ability() + rating.proficiency(), rating.attacks());
        let damage = dice(rating.damage() / attacks as f32, rating.ability());
        let hurt = word(world, &format!("hurt_{}", self.style[2]));
        let mut weapon = word(world, &format!("attack_{}", self.style[2]));
        if attacks > 1 {
            weapon = format!("{weapon} ×{attacks}");
        }
        block.plain(
            &weapon,
            &say(world, "attack", &[&signed(bonus), &damage, &hurt]),
        );
        if !self.style[3].is_empty() {
            let effect = word(world, &format!("move_{}", self.style[3]));
            let effect = effect.replace("{dc}", &(7 + bonus).to_string());
            let effect = effect.replace("{dice}", &dice(rating.damage() * 0.6, 0));
            block.plain(&self.style[4 + world.language() as usize], &effect);
        }
        if self.monster.is_some_and(|it| it.nature == Nature::Uncanny) {
            block.plain("", &word(world, "uncanny"));
        }
        self.weakness(world, "", &mut block);
        Foe {
            block,
            armour,
            health,
            initiative: abilities[1],
        }
    }

    /// In WorldForge's own numbers. A monster has those of its record.
    pub fn own_block(&self, world: &World, rating: Challenge) -> Foe {
        let fitted = || Statistics {
            health: self.health(rating),
            defence: (rating.armour() + self.armour) as u32,
            attack: (rating.ability() + rating.proficiency()) as u32,
            damage: dice(rating.damage(), rating.ability()),
            speed: self.metres,
            ..Statistics::default()
        };
        let is_chief = self.monster.is_some_and(|it| {
            let quest = Quest {
                threat: it.name.clone(),
                ..Quest::default()
            };
            party::Encounter::of(world, Some(&quest))
                .foes
                .iter()
                .any(|it| it.chief)
        });
        let own = match self.monster {
            Some(monster) if is_chief => party::chief_statistics(monster),
            Some(monster) => party::statistics(monster),
            None => fitted(),
        };
        let level = self
            .monster
            .map(|it| say(world, "level", &[&it.level.to_string()]));
        let mut block = self.heading(world, &level.unwrap_or_default());
        let facts = [own.health, own.defence, own.attack, own.speed].map(|it| it.to_string());
        let facts = [&*facts[0], &facts[1], &facts[2], &own.damage, &facts[3]];
        block.plain("", &say(world, "own_numbers", &facts));
        if is_chief {
            block.plain("", &word(world, "own_chief"));
        }
        self.weakness(world, &word(world, "own_weakness_used"), &mut block);
        Foe {
            block,
            armour: own.defence.min(99) as i32,
            health: own.health,
            initiative: 0,
        }
    }
}

fn signed(number: i32) -> String {
    format!("{number:+}").replace('-', "−")
}
