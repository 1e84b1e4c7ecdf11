//! What fills a city: its places, the factions seated there, and the talk in its streets.

use rng::Dice;

use super::Namer;
use crate::lore::{Deck, Needs, RumourRule, Tags};
use crate::model::*;
use crate::story::Scene;
use crate::story::roles::Roles;
use crate::story::stage::Stage;

const YOUNGEST_LEADER: u32 = 27;
const YOUNGEST_KEEPER: u32 = 20;
const RUMOURS_PER_CITY: usize = 2;
/// How many rumours are tried before a city goes without.
const RUMOUR_TRIES: usize = 12;

pub fn furnish(stage: &mut Stage, namer: &mut Namer, dice: Dice) {
    let lore = stage.lore;
    let mut places = Deck::new(&lore.place, dice.stream("places"));
    let mut factions = Deck::new(&lore.faction, dice.stream("factions"));
    for city in 0..stage.locals.len() {
        let (facts, mut dice) = (stage.facts(city), dice.nth(city as u64));
        let is = |tag| facts.tags.meets(Tags::named(tag));
        let culture = namer.culture(Roles::at(city).kingdom(stage.world));
        let id = stage.world.cities[city].id.clone();
        let mut idle = stage.locals[city].residents.clone();
        idle.retain(|&npc| !stage.rules(&stage.world.npcs[npc]));
        let mut hire = |stage: &Stage, who: &Needs, age: u32| {
            let npc = idle.remove(idle.iter().position(|&npc| {
                stage.world.npcs[npc].age >= age && who.met(&stage.person(npc))
            })?);
            Some(stage.world.npcs[npc].id.clone())
        };
        let mut invent = || Roles {
            name: namer.legend(culture, &mut dice),
            lair: stage.locals[city].lairs.last().copied(),
            ..Roles::at(city)
        };
        let names: Vec<Roles> = (0..5).map(|_| invent()).collect();

        if (is("large") || is("fortress"))
            && let Some(rule) = factions.draw(|rule| rule.needs.met(&facts))
        {
            let (world, roles) = (&*stage.world, &names[0]);
            let (article, name) = roles.phrase(world, lore, &rule.name).split_article();
            let mut templates = Templates::default();
            let faction = Faction {
                name: templates.keep("nome", name),
                article,
                city: id.clone(),
                leader: hire(stage, &rule.who, YOUNGEST_LEADER),
                description: templates.keep("descricao", roles.sentence(world, lore, &rule.text)),
                secret: templates.keep("segredo", roles.sentence(world, lore, &rule.secret)),
                marks: Marks::told(templates),
                ..Faction::default()
            };
            stage.world.factions.add(faction);
        }

        let count = 2 + usize::from(!is("village")) + usize::from(is("capital"));
        for (rank, roles) in names[1..=count].iter().enumerate() {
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
            let say = |text| roles.sentence(stage.world, lore, text);
            let (article, name) = roles.phrase(stage.world, lore, &rule.name).split_article();
            let mut templates = Templates::default();
            let place = Place {
                name: templates.keep("nome", name),
                article,
                city: id.clone(),
                description: templates.keep("descricao", say(&rule.text)),
                keeper: rule
                    .who
                    .as_ref()
                    .and_then(|who| hire(stage, who, YOUNGEST_KEEPER)),
                marks: Marks::told(templates),
                ..Place::default()
            };
            stage.world.places.add(place);
        }
    }
}

pub fn spread_rumours(stage: &mut Stage, mut dice: Dice) {
    let lore = stage.lore;
    let mut deck = Deck::new(&lore.rumour, dice.stream("rumours"));
    for city in 0..stage.locals.len() {
        let tell = |_| rumour(stage, city, &mut deck, &mut dice);
        for rumour in (0..RUMOUR_TRIES)
            .filter_map(tell)
            .take(RUMOURS_PER_CITY)
            .collect::<Vec<_>>()
        {
            stage.world.rumours.add(rumour);
        }
    }
}

pub fn rumour(
    stage: &Stage,
    city: usize,
    deck: &mut Deck<RumourRule>,
    dice: &mut Dice,
) -> Option<Rumour> {
    let facts = stage.facts(city);
    let rule = deck.draw(|rule| rule.needs.met(&facts))?;
    let scene = Scene {
        who: Some(&rule.who),
        ..Scene::telling([&rule.text, &rule.truth], [])
    };
    let roles = stage.cast(&scene, Roles::at(city), dice)?;
    let say = |text| roles.sentence(stage.world, stage.lore, text);
    let mut templates = Templates::default();
    Some(Rumour {
        city: stage.world.cities[city].id.clone(),
        text: templates.keep("texto", say(&rule.text)),
        truth: templates.keep("verdade", say(&rule.truth)),
        marks: Marks::told(templates),
        ..Rumour::default()
    })
}
