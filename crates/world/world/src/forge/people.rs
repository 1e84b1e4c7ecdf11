//! Generates characters whose age, trade, look, manner, want and secret agree with each other.

use rng::Dice;

use super::NameGenerator;
use crate::lore::{Deck, Line, Narrator, Tags, Trade};
use crate::model::*;
use crate::story::roles::{Roles, give_ancestry, give_trade};
use crate::story::state::StoryState;
use crate::story::theme::ancestry;
use crate::text::{GeneratedText, SetGenerated};

/// The keys of the fields that [`Personalities::draw`] writes, in its order.
pub const PERSONALITY_FIELDS: [&str; 5] = [
    "traco",
    "aparencia",
    "maneira",
    "objetivo_pessoal",
    "segredo",
];
pub const RULER_AGES: [u32; 2] = [24, 72];
/// How many people have a trade that the world's livelihood favours, besides those whom chance adds.
const LIVELIHOOD_SHARE: f32 = 0.45;
/// The position of the look among the fields of a personality.
const LOOK: usize = 1;

/// Gives each city `count` people with a name, a trade and an age. A capital's first one rules.
pub fn populate(
    story: &mut StoryState,
    name_generator: &mut NameGenerator,
    count: u32,
    dice: Dice,
) {
    let lore = story.lore;
    let (theme, favoured) = (&story.theme, story.theme.trades());
    let mut trades = Deck::themed(&lore.trade, 1, dice.stream("trades"), &|it| {
        theme.fit(&it.needs, theme.bans.spare(&it.name))
    });
    for city in story.open_cities() {
        let (facts, mut dice) = (story.facts(city), dice.nth(city as u64));
        let (present, kept) = (story.people_towards(city, count), story.kept);
        let world = &mut *story.world;
        let Some(realm) = world.kingdoms.position(&world.cities[city].kingdom) else {
            continue;
        };
        for rank in present..count {
            let seat =
                rank == 0 && realm >= kept.kingdoms && facts.tags.meets(Tags::named("capital"));
            let throne = lore
                .government
                .iter()
                .find(|g| seat && g.key == world.kingdoms[realm].regime);
            let is_typical = !favoured.is_empty() && dice.chance(LIVELIHOOD_SHARE);
            let fits = |it: &Trade| it.needs.met(&facts);
            let typical = |it: &Trade| is_typical && it.tags.meets(favoured) && fits(it);
            let (title, ages, template) = match throne {
                Some(government) => (&government.title, RULER_AGES, ""),
                None => match trades.draw(typical).or_else(|| trades.draw(fits)) {
                    Some(trade) => (&trade.name, trade.ages, trade.key.as_str()),
                    None => continue,
                },
            };
            let (feminine, kingdom) = (dice.chance(0.5), &world.kingdoms[realm]);
            let people = match throne {
                Some(_) => theme.main_people(world, kingdom),
                None => theme.draw_people(world, kingdom, &mut dice),
            };
            let culture = name_generator.culture_of(Some(kingdom), ancestry(world, people));
            let row = world.npcs.add(Npc {
                name: name_generator.person(culture, feminine, None, &mut dice),
                age: dice.between(ages[0]..=ages[1]),
                city: world.cities[city].id.clone(),
                kingdom: world.kingdoms[realm].id.clone(),
                gender: if feminine {
                    Gender::Female
                } else {
                    Gender::Male
                },
                template: template.into(),
                marks: Marks::generated(),
                ..Npc::default()
            });
            give_trade(world, lore, row, title);
            give_ancestry(world, lore, row, people);
            let id = world.npcs[row].id.clone();
            if throne.is_some() {
                world.kingdoms[realm].ruler = Some(id.clone());
            }
            world.cities[city].npcs.push(id);
        }
    }
}

/// Writes each character's temper, look, manner, want and secret, now that their ties are known.
pub fn give_personalities(story: &mut StoryState, mut dice: Dice) {
    let mut personalities = Personalities::new(story, &dice);
    for city in 0..story.city_indexes.len() {
        for resident in 0..story.city_indexes[city].residents.len() {
            let row = story.city_indexes[city].residents[resident];
            if row < story.kept.npcs {
                continue;
            }
            let lines = personalities.draw(story, city, row, &mut dice);
            let npc = &mut story.world.npcs[row];
            for (field, line) in PERSONALITY_FIELDS.into_iter().zip(lines) {
                npc.set_generated(field, line);
            }
        }
    }
}

/// A personality for the character in `row`, drawn with no memory of the others'.
pub fn fresh_personality(
    story: &StoryState,
    city: usize,
    row: usize,
    dice: &mut Dice,
) -> [GeneratedText; 5] {
    Personalities::new(story, &Dice::new(dice.next_u64())).draw(story, city, row, dice)
}

struct Personalities<'a> {
    decks: [Deck<'a, Line>; 5],
    /// The looks of each ancestry that has its own, by its key, once they have been needed.
    looks: Vec<(&'a str, Deck<'a, Line>)>,
    narrator: Narrator<'a>,
}

impl<'a> Personalities<'a> {
    fn new(story: &StoryState<'a>, dice: &Dice) -> Self {
        let lore = story.lore;
        let lists = [
            &lore.temper,
            &lore.look,
            &lore.manner,
            &lore.want,
            &lore.secret,
        ];
        Self {
            decks: std::array::from_fn(|n| story.theme.lines(lists[n], 2, dice.nth(n as u64))),
            looks: Vec::new(),
            narrator: Narrator::new(lore.parts(), dice.stream("parts")),
        }
    }

    /// A temper, a look, a manner, a want and a secret for the character in `row`.
    fn draw(
        &mut self,
        story: &StoryState<'a>,
        city: usize,
        row: usize,
        dice: &mut Dice,
    ) -> [GeneratedText; 5] {
        let (world, city_index) = (&*story.world, &story.city_indexes[city]);
        let npc = &world.npcs[row];
        // Family comes first, so that nobody with kin is written as if they had none.
        let kin = story.bonds[row]
            .iter()
            .find(|&&tie| world.relations[tie].kind == RelationKind::Kinship);
        let tie = kin
            .or(dice.pick(&story.bonds[row]))
            .map(|&tie| side(&world.relations[tie], &npc.id))
            .filter(|it| world.npcs.get(it.1).is_some_and(|it| it.died.is_none()));
        let roles = Roles {
            npc: Some(row),
            other: tie.and_then(|(_, other)| world.npcs.position(other)),
            near: dice.pick(&city_index.routes).map(|route| route.1),
            lair: dice.pick(&city_index.lairs).copied(),
            place: dice
                .pick(&city_index.places)
                .copied()
                .filter(|&place| story.can_host(place))
                .filter(|&place| world.places[place].keeper.as_ref() != Some(&npc.id)),
            ..Roles::at(city)
        };
        let mut passage = story.passage(&mut self.narrator, &roles);
        passage.with_tags(tie.map(|tie| tie.0).unwrap_or_default());
        let mut decks = self.decks.each_mut();
        if let Some(own) = (story.lore.ancestry_in(&npc.ancestry)).filter(|it| !it.look.is_empty())
        {
            let at = self.looks.iter().position(|it| it.0 == own.key);
            let at = at.unwrap_or_else(|| {
                let deck = Deck::new(&own.look, Dice::new(dice.next_u64()));
                self.looks.push((&own.key, deck));
                self.looks.len() - 1
            });
            decks[LOOK] = &mut self.looks[at].1;
        }
        decks.map(|deck| passage.line(deck, false))
    }
}

/// What `npc` is in a relation, and who is on its other side.
fn side<'r>(relation: &'r Relation, npc: &NpcId) -> (Tags, &'r NpcId) {
    let leads = relation.a == *npc;
    let tag = match (&relation.kind, leads) {
        (RelationKind::Friendship, _) => Some("friend"),
        (RelationKind::Rivalry, _) => Some("rival"),
        (RelationKind::Kinship, _) => Some("kin"),
        (RelationKind::Mentorship, true) => Some("mentor"),
        (RelationKind::Mentorship, false) => Some("pupil"),
        (RelationKind::Debt, true) => Some("debtor"),
        (RelationKind::Debt, false) => Some("creditor"),
        (RelationKind::Distrust, true) => Some("wary"),
        _ => None,
    };
    (
        tag.map(Tags::named).unwrap_or_default(),
        if leads { &relation.b } else { &relation.a },
    )
}
