//! Generates each city's places, factions and rumours.

use rng::Dice;

use super::NameGenerator;
use crate::lore::{Deck, FactionRule, Fit, Narrator, Needs, PlaceRule, RumourRule, Tags, Text};
use crate::model::*;
use crate::story::Scene;
use crate::story::passage::Passage;
use crate::story::roles::Roles;
use crate::story::state::StoryState;

const YOUNGEST_LEADER: u32 = 27;
const YOUNGEST_KEEPER: u32 = 20;
const RUMOURS_PER_CITY: usize = 2;
/// How many rumours are tried before a city goes without.
const RUMOUR_TRIES: usize = 12;

pub fn add_places_and_factions(
    story: &mut StoryState,
    name_generator: &mut NameGenerator,
    dice: Dice,
) {
    let lore = story.lore;
    let theme = &story.theme;
    let fit = |needs: &Needs, who: Option<&Needs>, texts: [&Text; 2]| match theme
        .fit(needs, texts.iter().all(|it| theme.bans.spare(it)))
    {
        Fit::Plain if who.is_some_and(|it| it.requires(theme.trades())) => Fit::Favoured,
        fit => fit,
    };
    let mut places = Deck::themed(&lore.place, 1, dice.stream("places"), &|it| {
        fit(&it.needs, it.who.as_ref(), [&it.name, &it.text])
    });
    let mut factions = Deck::themed(&lore.faction, 0, dice.stream("factions"), &|it| {
        fit(&it.needs, Some(&it.who), [&it.name, &it.text])
    });
    let mut narrator = Narrator::new(lore.parts(), dice.stream("parts"));
    for city in story.open_cities() {
        let (facts, mut dice) = (story.facts(city), dice.nth(city as u64));
        let is = |tag| facts.tags.meets(Tags::named(tag));
        let culture = name_generator.culture(Roles::at(city).kingdom(story.world));
        let id = story.world.cities[city].id.clone();
        let mut idle = story.city_indexes[city].residents.clone();
        idle.retain(|&npc| npc >= story.kept.npcs && !story.rules(&story.world.npcs[npc]));
        let mut hire = |story: &StoryState, who: &Needs, age: u32| {
            let npc = idle.remove(idle.iter().position(|&npc| {
                story.world.npcs[npc].age >= age && who.met(&story.person(npc))
            })?);
            Some(story.world.npcs[npc].id.clone())
        };
        let mut invent = || Roles {
            name: name_generator.legend(culture, &mut dice),
            lair: story.city_indexes[city].lairs.last().copied(),
            ..Roles::at(city)
        };
        let names: Vec<Roles> = (0..5).map(|_| invent()).collect();

        if (is("large") || is("fortress") || is("capital"))
            && story.city_indexes[city].factions.is_empty()
            && let Some(rule) = factions.draw(|rule| rule.needs.met(&facts))
            && let Some(written) = faction(&mut story.passage(&mut narrator, &names[0]), rule)
        {
            let faction = Faction {
                city: id.clone(),
                leader: hire(story, &rule.who, YOUNGEST_LEADER),
                ..written
            };
            story.world.factions.add(faction);
        }

        let count = 2 + usize::from(!is("village")) + usize::from(is("capital"));
        let missing = count.saturating_sub(story.city_indexes[city].places.len());
        let ranks = names[1..].iter().enumerate();
        for (rank, roles) in ranks.skip(story.has_inn(city).into()).take(missing) {
            // A party always needs somewhere to sleep, so the first place is one that a host keeps.
            let is_inn = |who: &Option<Needs>| {
                who.as_ref()
                    .is_some_and(|who| who.requires(Tags::named("host")))
            };
            let Some(rule) =
                places.draw(|rule| rule.needs.met(&facts) && is_inn(&rule.who) == (rank == 0))
            else {
                continue;
            };
            let Some(written) = place(&mut story.passage(&mut narrator, roles), rule) else {
                continue;
            };
            let place = Place {
                city: id.clone(),
                keeper: (rule.who.as_ref()).and_then(|who| hire(story, who, YOUNGEST_KEEPER)),
                ..written
            };
            story.world.places.add(place);
        }
    }
}

/// A place that has only its words.
pub fn place(passage: &mut Passage, rule: &PlaceRule) -> Option<Place> {
    let (article, name) = passage.phrase(&rule.name)?.split_article();
    let mut templates = Templates::default();
    Some(Place {
        name: templates.keep("nome", name),
        article,
        description: templates.keep("descricao", passage.sentence(&rule.text)?),
        outdoors: rule.outdoors,
        marks: Marks::with_templates(templates),
        ..Place::default()
    })
}

/// A faction that has only its words.
pub fn faction(passage: &mut Passage, rule: &FactionRule) -> Option<Faction> {
    let (article, name) = passage.phrase(&rule.name)?.split_article();
    let mut templates = Templates::default();
    Some(Faction {
        name: templates.keep("nome", name),
        article,
        description: templates.keep("descricao", passage.sentence(&rule.text)?),
        secret: templates.keep("segredo", passage.sentence(&rule.secret)?),
        marks: Marks::with_templates(templates),
        ..Faction::default()
    })
}

pub fn spread_rumours(story: &mut StoryState, mut dice: Dice) {
    let lore = story.lore;
    let mut deck = Deck::themed(&lore.rumour, 1, dice.stream("rumours"), &|it| {
        story.theme.fit(&it.needs, true)
    });
    let mut narrator = Narrator::new(lore.parts(), dice.stream("parts"));
    let mut told = vec![0; story.world.cities.len()];
    for rumour in story.world.rumours.iter() {
        if let Some(city) = story.world.cities.position(&rumour.city) {
            told[city] += 1;
        }
    }
    for city in story.open_cities() {
        let generate = |_| rumour(story, city, &mut deck, &mut narrator, &mut dice);
        for rumour in (0..RUMOUR_TRIES)
            .filter_map(generate)
            .take(RUMOURS_PER_CITY.saturating_sub(told[city]))
            .collect::<Vec<_>>()
        {
            story.world.rumours.add(rumour);
        }
    }
}

pub fn rumour(
    story: &StoryState,
    city: usize,
    deck: &mut Deck<RumourRule>,
    narrator: &mut Narrator,
    dice: &mut Dice,
) -> Option<Rumour> {
    let mut roles = Roles {
        near: story.foreign_neighbours(city).next(),
        ..Roles::at(city)
    };
    let facts = story.facts_for(&roles);
    let rule = deck.draw(|rule| rule.needs.met(&facts))?;
    roles.near = roles.near.filter(|_| rule.needs.asks("realms_"));
    let scene = Scene {
        who: Some(&rule.who),
        ..Scene::for_texts([&rule.text, &rule.truth], [])
    };
    let roles = story.cast(&scene, roles, dice)?;
    let mut passage = story.passage(narrator, &roles);
    let mut templates = Templates::default();
    Some(Rumour {
        city: story.world.cities[city].id.clone(),
        text: templates.keep("texto", passage.sentence(&rule.text)?),
        truth: templates.keep("verdade", passage.sentence(&rule.truth)?),
        marks: Marks::with_templates(templates),
        ..Rumour::default()
    })
}
