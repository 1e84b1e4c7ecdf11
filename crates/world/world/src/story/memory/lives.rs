//! People grow older, rise, die, inherit and arrive.

use rng::Dice;

use crate::forge::NameGenerator;
use crate::forge::people::{PERSONALITY_FIELDS, fresh_personality};
use crate::lore::{RiseRule, Trade};
use crate::model::Collection::{Factions, Npcs, Places};
use crate::model::*;
use crate::story::roles::{Roles, give_ancestry, give_trade};
use crate::story::state::StoryState;
use crate::story::telling::{self, Cast, copied};
use crate::story::theme::ancestry;
use crate::text::SetGenerated;
use crate::text::nouns::is_feminine;

const TURNS_IN_A_YEAR: u32 = 52;
/// The chance, for each city and turn, that life turns for one of its people.
const TURNING_CHANCE: f32 = 0.014;
/// The chance that somebody comes to a city that has lost someone, and to one that is thriving.
const VACANCY_CHANCE: f32 = 0.08;
const GROWTH_CHANCE: f32 = 0.003;
const THRIVING_FROM: i32 = 55;
const OLD_FROM: u32 = 68;
const ADULT: u32 = 18;
/// How often a stranger turns up to claim what nobody in town has a right to.
const UNKNOWN_HEIR_CHANCE: f32 = 0.6;
const NAME_TRIES: usize = 20;
/// The position of the want among the fields of a personality.
const WANT: usize = 3;

impl StoryState<'_> {
    /// Plays one turn in the lives of a city's people.
    pub fn live(&mut self, city: usize, dice: &mut Dice) {
        if self.world.turn().is_multiple_of(TURNS_IN_A_YEAR) {
            for &row in &self.city_indexes[city].residents {
                let npc = &self.world.npcs[row];
                if npc.age > 0 && npc.marks.can_be_rewritten_by_turns() {
                    self.world.npcs[row].age = npc.age.saturating_add(1);
                }
            }
        }
        let (index, record) = (&self.city_indexes[city], &self.world.cities[city]);
        if record.npcs.is_empty() || !self.is_open_to_news(city) {
            return;
        }
        let chance = match index.vacancies {
            1.. => VACANCY_CHANCE,
            0 if record.now.prosperity >= THRIVING_FROM => GROWTH_CHANCE,
            _ => 0.0,
        };
        if dice.chance(chance) {
            self.arrive(city, dice);
        }
        if dice.chance(TURNING_CHANCE) {
            self.turn_a_life(city, dice);
        }
    }

    /// Those with whom a character has a relation.
    pub(in crate::story) fn partners(
        &self,
        npc: usize,
    ) -> impl Iterator<Item = (usize, &Relation)> {
        let world = &*self.world;
        self.bonds[npc].iter().filter_map(move |&row| {
            let relation = &world.relations[row];
            let is_first = relation.a == world.npcs[npc].id;
            let other = if is_first { &relation.b } else { &relation.a };
            Some((world.npcs.position(other)?, relation))
        })
    }

    /// Whether an event may tell of a character's own life.
    fn is_ordinary(&self, npc: usize) -> bool {
        let record = &self.world.npcs[npc];
        record.is_at_large()
            && record.marks.is_public()
            && is_feminine(record).is_some()
            && !self.rules(record)
            && !self.is_engaged(npc)
    }

    /// Adds a character to a city, with no event. `kin` gives them a family name.
    pub fn add_newcomer(
        &mut self,
        city: usize,
        kin: Option<usize>,
        youngest: u32,
        dice: &mut Dice,
    ) -> Option<usize> {
        let (lore, facts) = (self.lore, self.facts(city));
        let suits = |it: &Trade| {
            let is_spared = self.theme.bans.spare(&it.name);
            f32::from(is_spared && it.needs.met(&facts) && it.ages[1] >= youngest)
        };
        let trade = dice.pick_weighted(&lore.trade, suits)?;
        let feminine = dice.chance(0.5);
        let (world, theme) = (&*self.world, &self.theme);
        let people = match kin {
            Some(row) => theme.people_of(world, &world.npcs[row]),
            None => {
                (Roles::at(city).kingdom(world)).and_then(|it| theme.draw_people(world, it, dice))
            }
        };
        let name = self.unused_name(city, (kin, people), feminine, dice);
        let (home, youngest) = (&self.world.cities[city], youngest.max(trade.ages[0]));
        let npc = Npc {
            name,
            age: dice.between(youngest..=trade.ages[1].clamp(youngest, youngest + 25)),
            city: home.id.clone(),
            kingdom: home.kingdom.clone(),
            gender: if feminine {
                Gender::Female
            } else {
                Gender::Male
            },
            arrived: Some(self.world.turn()),
            template: trade.key.clone(),
            marks: Marks::generated(),
            ..Npc::default()
        };
        let row = self.world.npcs.add(npc);
        give_trade(self.world, lore, row, &trade.name);
        give_ancestry(self.world, lore, row, people);
        let id = self.world.npcs[row].id.clone();
        self.world.cities[city].npcs.push(id);
        self.city_indexes[city].residents.push(row);
        self.city_indexes[city].vacancies -= 1;
        self.bonds.push(Vec::new());
        self.trades.push(trade.tags);
        self.open_quest_counts.push(0);
        let lines = fresh_personality(self, city, row, dice);
        for (field, line) in PERSONALITY_FIELDS.into_iter().zip(lines) {
            self.world.npcs[row].set_generated(field, line);
        }
        Some(row)
    }

    fn unused_name(
        &mut self,
        city: usize,
        (kin, people): (Option<usize>, Option<usize>),
        feminine: bool,
        dice: &mut Dice,
    ) -> String {
        let world = &*self.world;
        let taken = (self.names)
            .get_or_insert_with(|| world.npcs.iter().map(|it| fold(&it.name)).collect());
        let mut names = NameGenerator::apart(self.lore, world);
        let culture = names.culture_of(Roles::at(city).kingdom(world), ancestry(world, people));
        let family = kin
            .and_then(|it| world.npcs[it].name.rsplit_once(' '))
            .map(|it| it.1);
        let given = |name: &str| name.split(' ').next().map(fold);
        let neighbours = self.city_indexes[city]
            .residents
            .iter()
            .rev()
            .take(NAME_TRIES);
        let neighbours = Vec::from_iter(neighbours.map(|&it| given(&world.npcs[it].name)));
        let mut tries = 0;
        loop {
            let name = names.person(culture, feminine, family, dice);
            tries += 1;
            if (tries > NAME_TRIES || !neighbours.contains(&given(&name)))
                && taken.insert(fold(&name))
            {
                return name;
            }
        }
    }

    /// Ties a newcomer to somebody.
    fn relate(&mut self, [a, b]: [usize; 2], kind: RelationKind, text: crate::text::GeneratedText) {
        let mut relation = Relation {
            a: self.world.npcs[a].id.clone(),
            b: self.world.npcs[b].id.clone(),
            kind,
            intensity: 2,
            marks: Marks::generated(),
            ..Relation::default()
        };
        relation.set_generated("descricao", text);
        let row = self.world.relations.add(relation);
        self.bonds[a].push(row);
        self.bonds[b].push(row);
    }

    fn arrive(&mut self, city: usize, dice: &mut Dice) -> Option<()> {
        let index = &self.city_indexes[city];
        let host = dice.pick(&index.residents).copied();
        let host = host.filter(|&it| self.is_ordinary(it) && !self.world.npcs[it].marks.locked);
        let near = dice.pick(&index.routes).map(|it| it.1);
        let near = near.filter(|&it| !self.world.is_hidden(Collection::Cities, it));
        let npc = self.add_newcomer(city, None, ADULT, dice)?;
        let roles = Roles {
            npc: Some(npc),
            other: host,
            near,
            ..Roles::at(city)
        };
        let cast = Cast::of(roles).quote("trade", copied(&self.world.npcs[npc], "papel"));
        let mut event = self.event_from_part("arrival", EventKind::Social, &cast)?;
        let (part, kind) = match dice.below(3) {
            0 => ("arrival_debt", RelationKind::Debt),
            1 => ("arrival_rival", RelationKind::Rivalry),
            _ => ("arrival_friend", RelationKind::Friendship),
        };
        let tie = self.write(&event.template, &cast, |it| it.say(part));
        if let Some((host, tie)) = host.zip(tie) {
            self.relate([npc, host], kind, tie);
        }
        event.npc = Some(self.world.npcs[npc].id.clone());
        self.record(event, city, Vec::new(), dice);
        Some(())
    }

    /// One of a city's people dies of old age, or goes up in the world.
    fn turn_a_life(&mut self, city: usize, dice: &mut Dice) -> Option<()> {
        let row = *dice.pick(&self.city_indexes[city].residents)?;
        let npc = &self.world.npcs[row];
        let is_free = npc.marks.can_be_rewritten_by_turns() && self.open_quest_counts[row] == 0;
        if !is_free || !self.is_ordinary(row) {
            return None;
        }
        let (id, facts) = (npc.id.clone(), self.facts(city));
        let cast = Cast::of(Roles {
            npc: Some(row),
            ..Roles::at(city)
        });
        if npc.age >= OLD_FROM {
            let mut event = self.event_from_part("old_age", EventKind::Social, &cast)?;
            event.npc = Some(id.clone());
            self.record(event, city, vec![Change::Death { npc: id }], dice);
            return Some(());
        }
        let trade = |rule: &RiseRule| self.lore.trade.iter().find(|it| it.key == rule.to);
        let suits = |rule: &RiseRule| {
            let suits = |it: &Trade| {
                it.needs.met(&facts) && it.ages[0] <= npc.age + 4 && self.theme.bans.spare(&it.name)
            };
            f32::from(rule.from == npc.template && trade(rule).is_some_and(suits))
        };
        let rule = dice.pick_weighted(&self.lore.rise, suits)?;
        let (trade, key) = (trade(rule)?, format!("rise/{}/{}", rule.from, rule.to));
        let mut event =
            self.event_from_texts(&key, EventKind::Social, [&rule.title, &rule.text], &cast)?;
        give_trade(self.world, self.lore, row, &trade.name);
        self.world.npcs[row].template = trade.key.clone();
        self.trades[row] = trade.tags;
        // What they wanted suited the old trade.
        self.want_anew(city, row, dice);
        event.npc = Some(id);
        self.record(event, city, Vec::new(), dice);
        Some(())
    }

    pub(in crate::story) fn want_anew(&mut self, city: usize, row: usize, dice: &mut Dice) {
        let want = fresh_personality(self, city, row, dice)[WANT].clone();
        let npc = &mut self.world.npcs[row];
        npc.set_generated(PERSONALITY_FIELDS[WANT], want);
        (npc.marks.revealed_fields).retain(|it| it != PERSONALITY_FIELDS[WANT]);
        self.mentions.reread(row);
    }

    /// Passes on a place or a faction whose keeper or leader is gone. `None` if nothing changed.
    pub(super) fn inherit(
        &mut self,
        (list, row): (Collection, usize),
        dice: &mut Dice,
    ) -> Option<()> {
        let world = &*self.world;
        let (holder, city) = match list {
            Places => (&world.places[row].keeper, &world.places[row].city),
            Factions => (&world.factions[row].leader, &world.factions[row].city),
            _ => return None,
        };
        let old = world.npcs.position(holder.as_ref()?);
        let old = old.filter(|&it| !world.npcs[it].is_at_large())?;
        let (old_id, is_dead) = (world.npcs[old].id.clone(), world.npcs[old].died.is_some());
        let home = city.clone();
        let city = world.cities.position(city)?;
        if world.cities[city].marks.locked {
            return None;
        }
        let is_fit = |&it: &usize| {
            self.is_ordinary(it) && world.npcs[it].city == home && world.npcs[it].age >= ADULT
        };
        let tie = |relation: &Relation| match relation.kind {
            RelationKind::Kinship => Some((0, "kin")),
            RelationKind::Mentorship if relation.a == old_id => Some((1, "pupil")),
            RelationKind::Debt if relation.a == old_id => Some((2, "creditor")),
            RelationKind::Friendship => Some((3, "friend")),
            _ => None,
        };
        let partners = self.partners(old).filter(|it| is_fit(&it.0));
        let claims = partners.filter_map(|(npc, relation)| Some((tie(relation)?, npc)));
        let claim = claims.min().map(|((_, tie), npc)| (npc, tie));
        let local = self.city_indexes[city]
            .residents
            .iter()
            .copied()
            .find(is_fit);
        let local = local.filter(|_| !dice.chance(UNKNOWN_HEIR_CHANCE));
        let (heir, tie) = match claim.or(local.map(|npc| (npc, "local"))) {
            Some(claim) => claim,
            None => (self.add_newcomer(city, Some(old), ADULT, dice)?, "stranger"),
        };
        let roles = Roles {
            npc: Some(heir),
            ..Roles::at(city)
        };
        let cast = Cast::of(roles)
            .with("old", Npcs, Some(old))
            .with("estate", list, Some(row))
            .flag(tie, true)
            .flag("dead", is_dead)
            .flag("faction", list == Factions);
        let key = "part/inheritance";
        let (title, text, kinship) = self.write(key, &cast, |it| {
            let text = it.say("inheritance_cause")?.then(it.say("inheritance")?);
            Some((it.say("inheritance_title")?, text, it.say("arrival_kin")?))
        })?;
        if tie == "stranger" {
            self.relate([heir, old], RelationKind::Kinship, kinship);
        }
        let mut event = telling::event(key, EventKind::Social, title, text);
        let npc = self.world.npcs[heir].id.clone();
        event.npc = Some(npc.clone());
        let is_the_loss = |change: &Change| match change {
            Change::Death { npc } | Change::Jail { npc, .. } => *npc == old_id,
            _ => false,
        };
        let turn = self.world.turn();
        let latest = (self.world.events.iter().rev()).take_while(|it| it.start == turn);
        let loss = { latest }.find(|it| it.effects.iter().any(is_the_loss));
        event.causes.extend(loss.map(|it| it.id.clone()));
        self.rename_in((list, row), &old_id, &npc, |field| field != "nome");
        let change = match list {
            Places => Change::Keeper {
                place: self.world.places[row].id.clone(),
                npc,
            },
            _ => Change::Leader {
                faction: self.world.factions[row].id.clone(),
                npc,
            },
        };
        self.record(event, city, vec![change], dice);
        Some(())
    }
}
