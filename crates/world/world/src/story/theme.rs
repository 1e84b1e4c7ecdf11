//! What a world's premise, gods and peoples mean for the lore that is drawn in it.

use rng::Dice;

use super::roles::Roles;
use crate::lore::{Deck, Effect, EventRule, Facts, Fit, Flag, Keywords, Leaning, Line};
use crate::lore::{Lore, MOST_OF_EACH, Needs, Tags};
use crate::model::*;

/// Gods beyond this many, in a world that imported a whole mythology, are never cast.
const MOST_GODS: usize = 100;
/// How many of a kingdom's people are of its main ancestry, besides those whom chance adds.
const MAIN_PEOPLE_SHARE: f32 = 0.6;
const FAVOURED_EVENTS: f32 = 2.5;

#[derive(Clone, Copy)]
pub struct God {
    pub row: usize,
    /// The row of a faith that serves them.
    pub faith: Option<usize>,
    /// Of their domain, and of their fate.
    flags: [Flag; 2],
    /// The game master wrote them.
    pub is_own: bool,
    pub has_fate: bool,
}

pub struct Theme<'a> {
    lore: &'a Lore,
    pub tags: Tags,
    /// The flags that can be raised here, and whether the premise stresses each.
    flags: Vec<(Flag, bool)>,
    pub bans: Keywords,
    pub leanings: Vec<&'a Leaning>,
    pub gods: Vec<God>,
    /// Each kingdom's god, with the faith that it keeps.
    patrons: Vec<Option<God>>,
    /// The rows of the ancestries. There are none unless some kingdom has a main one.
    pub peoples: Vec<usize>,
}

pub fn stance_flag(stance: Stance) -> Flag {
    Flag::of(&["realms_", stance.english()].concat())
}

/// The row of the article that `reference` leads to, if texts may name it.
fn article(world: &World, reference: &Reference) -> Option<usize> {
    let (list, id) = reference.parts();
    let row = world
        .articles
        .find(id)
        .filter(|_| list == Collection::Articles);
    row.filter(|&row| world.articles[row].marks.is_public())
}

/// The name of the ancestry in the row `people`, if there is one.
pub fn ancestry(world: &World, people: Option<usize>) -> &str {
    people.map_or("", |row| &world.articles[row].name)
}

impl God {
    /// Only what players could read of a god decides what is told of them.
    fn of(world: &World, lore: &Lore, row: usize) -> Self {
        let god = &world.articles[row];
        let opening = god.description.split(". ").next().unwrap_or("");
        let fields = god.own_fields.iter().filter(|it| it.is_public);
        let mut texts = [opening, &god.name].into_iter();
        let domain =
            (texts.clone().chain(fields.map(|it| &*it.value))).find_map(|it| lore.domain_in(it));
        let fate = texts.find_map(|it| lore.fate_in(it));
        let keys = [
            domain.map_or("", |it| &it.key),
            fate.map_or("well", |it| &it.key),
        ];
        Self {
            row,
            faith: None,
            flags: keys.map(|it| Flag::of(&["god_", it].concat())),
            is_own: !god.marks.generated,
            has_fate: fate.is_some(),
        }
    }

    pub fn raise(&self, facts: Facts) -> Facts {
        facts.flagged(self.flags[0]).flagged(self.flags[1])
    }
}

impl<'a> Theme<'a> {
    pub fn of(world: &World, lore: &'a Lore) -> Self {
        let of_kind = |kind: ArticleKind| {
            (0..world.articles.len()).filter(move |&row| {
                let it = &world.articles[row];
                it.kind == kind && it.marks.is_public() && !it.name.trim().is_empty()
            })
        };
        let gods = of_kind(ArticleKind::God).take(MOST_GODS);
        let mut gods: Vec<God> = gods.map(|row| God::of(world, lore, row)).collect();
        let served = |gods: &[God], faith: usize| {
            let faith = &world.articles[faith];
            let mut rows = faith.related.iter().filter_map(|it| article(world, it));
            rows.find_map(|row| gods.iter().position(|it| it.row == row))
        };
        for faith in of_kind(ArticleKind::Faith) {
            if let Some(god) = served(&gods, faith) {
                gods[god].faith.get_or_insert(faith);
            }
        }
        let patron = |kingdom: &Kingdom| {
            let faith = kingdom
                .faith
                .as_ref()
                .filter(|_| !kingdom.marks.hides("fe_id"));
            let row = article(world, faith?)?;
            gods.iter().find(|it| it.row == row).copied().or_else(|| {
                let (god, faith) = (gods[served(&gods, row)?], Some(row));
                Some(God { faith, ..god })
            })
        };
        let premise = &world.premise;
        let mut flags = Vec::from_iter(Stance::ALL.iter().map(|&it| {
            let is_stressed = it.english() == premise.politics.english();
            (stance_flag(it), is_stressed)
        }));
        for god in &gods {
            flags.extend([(god.flags[0], false), (god.flags[1], god.has_fate)]);
        }
        let has_peoples = world.kingdoms.iter().any(|it| it.people.is_some());
        let peoples = of_kind(ArticleKind::Ancestry).take(MOST_OF_EACH * usize::from(has_peoples));
        flags.extend(has_peoples.then(|| (Flag::of("peoples"), false)));
        let facts = Facts::default().and(premise.tags());
        Self {
            lore,
            tags: facts.tags,
            flags,
            bans: premise.bans(lore),
            leanings: (lore.leaning.iter().filter(|it| it.needs.met(&facts))).collect(),
            patrons: world.kingdoms.iter().map(patron).collect(),
            gods,
            peoples: peoples.collect(),
        }
    }

    /// The god of `roles` or, if they have none yet, that of their city. A kingdom with no faith
    /// still prays to somebody.
    pub fn god(&self, world: &World, roles: &Roles) -> Option<God> {
        let first = self.gods.first()?;
        let kingdom = world.kingdoms.position(&world.cities[roles.city].kingdom);
        let patron = kingdom.map_or(*first, |row| {
            let patron = self.patrons.get(row).copied().flatten();
            patron.unwrap_or(self.gods[row % self.gods.len()])
        });
        match roles.god.filter(|&row| row != patron.row) {
            Some(row) => self.gods.iter().find(|it| it.row == row).copied(),
            None => Some(patron),
        }
    }

    /// `facts` with the premise, the god of `roles`, and how their kingdom stands with their foe.
    pub fn raise(&self, world: &World, roles: &Roles, facts: Facts) -> Facts {
        let mut facts = facts.and(self.tags);
        if let Some(god) = self.god(world, roles) {
            facts = god.raise(facts);
        }
        if !self.peoples.is_empty() {
            facts = facts.flagged(Flag::of("peoples"));
        }
        let pair = roles
            .foe(world)
            .and_then(|foe| Some((roles.kingdom(world)?, foe)));
        match pair.filter(|(a, b)| a.id != b.id && a.marks.is_public() && b.marks.is_public()) {
            Some((own, foe)) => facts.flagged(stance_flag(own.stance_to(&foe.id))),
            None => facts,
        }
    }

    /// How well an entry with these conditions suits the world. An entry that `is_spared` has no
    /// word that the premise excludes.
    pub fn fit(&self, needs: &Needs, is_spared: bool) -> Fit {
        match is_spared {
            true => needs.fit(self.tags, &self.flags),
            false => Fit::Unfit,
        }
    }

    /// A deck that has `gap` plain lines between each two that the premise favours.
    pub fn lines(&self, lines: &'a [Line], gap: u32, dice: Dice) -> Deck<'a, Line> {
        Deck::themed(lines, gap, dice, &|it| self.fit(&it.needs, true))
    }

    /// The tags of the trades that are commoner here.
    pub fn trades(&self) -> Tags {
        (self.leanings.iter()).fold(Tags::default(), |all, it| all | it.who)
    }

    pub fn monsters(&self) -> Tags {
        (self.leanings.iter()).fold(Tags::default(), |all, it| all | it.monsters)
    }

    pub fn weight(&self, rule: &EventRule) -> f32 {
        let gain = |effect: &Effect| match *effect {
            Effect::Stat(_, Stat::Unrest | Stat::Prices, by) => -by,
            Effect::Stat(_, _, by) => by,
            _ => 0,
        };
        self.leanings.iter().fold(rule.weight, |mut weight, it| {
            if it.events.contains(&rule.kind) {
                weight *= FAVOURED_EVENTS;
            }
            let is_harmful = rule.effects.0.iter().map(gain).sum::<i32>() < 0;
            weight * it.harm.filter(|_| is_harmful).unwrap_or(1.0)
        })
    }

    /// The row of the ancestry that most of a kingdom is of.
    pub fn main_people(&self, world: &World, kingdom: &Kingdom) -> Option<usize> {
        article(world, kingdom.people.as_ref()?).filter(|_| !kingdom.marks.hides("povo_id"))
    }

    /// The row of the ancestry of somebody new in `kingdom`.
    pub fn draw_people(&self, world: &World, kingdom: &Kingdom, dice: &mut Dice) -> Option<usize> {
        let main = self.main_people(world, kingdom)?;
        match dice.chance(MAIN_PEOPLE_SHARE) {
            true => Some(main),
            false => dice.pick(&self.peoples).copied(),
        }
    }

    /// The row of the ancestry that a character is of.
    pub fn people_of(&self, world: &World, npc: &Npc) -> Option<usize> {
        let mut rows = self.peoples.iter().copied();
        self.peoples.first()?;
        (rows.clone())
            .find(|&row| world.articles[row].name == npc.ancestry)
            .or_else(|| {
                let key = &self.lore.ancestry_called(&npc.ancestry)?.key;
                rows.find(|&row| world.articles[row].template == *key)
            })
    }
}
