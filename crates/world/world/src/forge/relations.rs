//! Generates relations between characters that suit their ages and trades.

use rng::Dice;

use super::NameGenerator;
use crate::lore::{Deck, Fit, RelationRule, Tags};
use crate::model::*;
use crate::story::roles::Roles;
use crate::story::state::StoryState;

struct PlannedRelation<'a> {
    a: usize,
    b: usize,
    rule: &'a RelationRule,
}

/// Joins each city's people in a ring, and each city to a neighbour, so that nobody is alone.
pub fn add_relations(story: &mut StoryState, name_generator: &mut NameGenerator, mut dice: Dice) {
    let mut deck = Deck::themed(&story.lore.relation, 0, dice.stream("tellings"), &|it| {
        [Fit::Unfit, Fit::Plain][usize::from(story.theme.bans.spare(&it.text))]
    });
    let mut has_kin = vec![false; story.world.npcs.len()];
    let mut ties = Vec::new();
    for (first, second, apart) in pairs(story, &mut dice) {
        let ends = [(first, second), (second, first)];
        let suits = |rule: &RelationRule, lead: usize| {
            let (a, b) = ends[lead];
            suits(story, rule, a, b) && story.may_tie(rule, a, b)
        };
        // With one relative each, of their own ancestry, no family tree can contradict itself.
        let people = |row| story.theme.people_of(story.world, &story.world.npcs[row]);
        let related = has_kin[first] || has_kin[second] || people(first) != people(second);
        let drawn = deck.draw(|rule| {
            !rule.turned
                && rule.apart == apart
                && !(related && rule.kind == RelationKind::Kinship)
                && (suits(rule, 0) || suits(rule, 1))
        });
        let Some(rule) = drawn else { continue };
        let (a, b) = if suits(rule, 0) {
            (first, second)
        } else {
            (second, first)
        };
        if rule.kind == RelationKind::Kinship {
            (has_kin[a], has_kin[b]) = (true, true);
        }
        ties.push(PlannedRelation { a, b, rule });
    }

    let world = &mut *story.world;
    for tie in ties.iter().filter(|tie| tie.rule.same_family) {
        let (elder, relative) = (&world.npcs[tie.a], &world.npcs[tie.b]);
        let culture =
            name_generator.culture_of(world.kingdoms.get(&relative.kingdom), &relative.ancestry);
        let family = elder.name.rsplit(' ').next();
        world.npcs[tie.b].name = name_generator.person(
            culture,
            relative.gender == Gender::Female,
            family,
            &mut dice,
        );
    }
    for PlannedRelation { a, b, rule } in ties {
        let city = |npc: usize| world.cities.position(&world.npcs[npc].city);
        let roles = Roles {
            npc: Some(a),
            other: Some(b),
            near: city(b),
            ..Roles::at(city(a).unwrap_or(0))
        };
        let generated = roles.sentence(world, story.lore, &rule.text);
        let mut templates = Templates::default();
        let relation = Relation {
            a: world.npcs[a].id.clone(),
            b: world.npcs[b].id.clone(),
            kind: rule.kind.clone(),
            description: templates.keep("descricao", generated),
            intensity: ((dice.between(1..=5) + dice.between(1..=5)).div_ceil(2)) as i32,
            marks: Marks::with_templates(templates),
            ..Relation::default()
        };
        world.relations.add(relation);
    }
}

/// Whether `rule` can be true of the characters in rows `a` and `b`, in that order.
pub fn suits(story: &StoryState, rule: &RelationRule, a: usize, b: usize) -> bool {
    let npcs = &story.world.npcs;
    let facts = |npc| {
        story
            .person(npc)
            .and(Tags::named("ruler").when(story.rules(&npcs[npc])))
    };
    let gap = i64::from(npcs[a].age) - i64::from(npcs[b].age);
    rule.older
        .is_none_or(|[least, most]| (least..=most).contains(&gap))
        && (rule.who.is_empty() || rule.who.met(&facts(a)))
        && (rule.whom.is_empty() || rule.whom.met(&facts(b)))
}

/// Who is tied to whom, and whether they live apart. No pair comes twice.
fn pairs(story: &StoryState, dice: &mut Dice) -> Vec<(usize, usize, bool)> {
    let mut pairs = Vec::new();
    for (city, city_index) in story.city_indexes.iter().enumerate() {
        let people = &city_index.residents;
        pairs.extend(people.windows(2).map(|pair| (pair[0], pair[1], false)));
        if let [first, _, .., last] = people[..] {
            pairs.push((last, first, false));
        }
        // Of those who were there before, the ring ties only the first and the last to anyone new.
        let (old, new) = people.split_at(people.partition_point(|&it| it < story.kept.npcs));
        let inner = old.iter().skip(1).rev().skip(1);
        let met = inner.zip(new.iter().chain(new));
        pairs.extend(met.map(|(&old, &new)| (old, new, false)));
        let later: Vec<usize> = city_index
            .routes
            .iter()
            .map(|route| route.1)
            .filter(|&near| near > city)
            .collect();
        let stranger = dice
            .pick(&later)
            .and_then(|&near| dice.pick(&story.city_indexes[near].residents));
        pairs.extend(
            dice.pick(people)
                .zip(stranger)
                .map(|(&own, &stranger)| (own, stranger, true)),
        );
    }
    pairs.retain(|&(a, b, _)| a.max(b) >= story.kept.npcs);
    pairs
}
