//! Gods, faiths and the stances of kingdoms, as the game master edits them.

use serde_json::json;
use world::model::Collection::*;
use world::model::*;
use world::{Edit, World, validate};

use crate::worlds::*;

const GOD: &str = "verbete-0010";

fn with_own_god(world: &World, marks: serde_json::Value) -> World {
    let fields = json!({
        "nome": "Ysmorra", "tipo": "divindade", "descricao": "Goddess of the tides, now dying.",
        "segredo": "She is angry.", "mestre": marks,
    });
    edited(world, [add(Articles, fields)])
}

fn told_of(world: &World, name: &str) -> usize {
    let events = world.events.iter();
    events.filter(|it| it.description.contains(name)).count()
}

#[test]
fn every_kingdom_has_a_faith_whose_god_players_know_but_not_the_secrets() {
    let world = english(8);
    let (seen, told) = (seen(&world), seen_text(&world));
    assert_eq!(seen.articles.len(), 9);
    for kingdom in seen.kingdoms.iter() {
        let article = |it: &Reference| seen.articles.get(&it.parts().1.to_owned().into()).unwrap();
        let faith = article(kingdom.faith.as_ref().unwrap());
        assert!(faith.description.contains(&article(&faith.related[0]).name));
    }
    assert!((world.articles.iter()).all(|it| !it.secret.is_empty() && !told.contains(&it.secret)));
}

#[test]
fn events_and_schemes_use_the_game_masters_own_god_unless_it_is_hidden() {
    let invent = || Edit::Invent {
        list: Schemes,
        within: None,
    };
    let world = edited(&with_own_god(&english(8), json!({})), [invent()]);
    assert!(world.schemes[3].goal.contains("Ysmorra"));
    let world = after(world, 40);
    assert!(
        world
            .events
            .iter()
            .any(|it| it.template == "deathbed" && it.title.contains("Ysmorra"))
    );
    assert!(world.events.iter().all(|it| it.template != "wrath"));
    assert!(!seen_text(&world).contains("Ysmorra"));
    let renamed = edited(
        &world,
        [rename(Articles, GOD, "Tal"), reveal(Articles, GOD)],
    );
    assert_eq!(told_of(&seen(&renamed), "Tal"), told_of(&world, "Ysmorra"));
    assert_eq!(
        validate(&after(edited(&world, [delete(Articles, GOD)]), 30)),
        []
    );

    let hidden = edited(
        &with_own_god(&english(8), json!({ "oculto": true })),
        [invent()],
    );
    assert_eq!(told_of(&after(hidden, 40), "Ysmorra"), 0);
}

#[test]
fn a_stance_is_mutual_holds_as_it_was_written_and_can_be_hidden() {
    let world = english(8);
    let route = world
        .routes
        .iter()
        .map(|it| [&it.a, &it.b].map(|id| &world.cities.get(id).unwrap().kingdom));
    let [a, b] = { route }.find(|it| it[0] != it[1]).unwrap();
    let stances = |world: &World| {
        [(a, b), (b, a)].map(|it| world.kingdoms.get(it.0).unwrap().stance_to(it.1))
    };
    let allied = edited(&world, [update(Kingdoms, a, json!({ "aliado_ids": [b] }))]);
    assert_eq!(stances(&allied), [Stance::Allies; 2]);
    let war = edited(
        &allied,
        [update(Kingdoms, b, json!({ "inimigo_ids": [a] }))],
    );
    assert_eq!(stances(&war), [Stance::War; 2]);
    assert!(!war.kingdoms.get(b).unwrap().allies.contains(a));
    let peace = edited(&war, [update(Kingdoms, a, json!({ "inimigo_ids": [] }))]);
    assert_eq!(stances(&peace), [Stance::Neutral; 2]);

    let later = after(war.clone(), 200);
    assert_eq!(stances(&later), [Stance::War; 2]);
    assert!(later.events.iter().any(|it| it.template == "raid"));
    assert_eq!(stances(&seen(&war)), [Stance::War; 2]);
    let secret = edited(&war, [hide_field(Kingdoms, a, "inimigo_ids")]);
    assert_eq!(stances(&seen(&secret)), [Stance::Neutral; 2]);
}

#[test]
fn kingdoms_change_their_stances_but_sign_no_two_treaties_in_one_season() {
    let world = after(english(2026), 300);
    let is_stance = |it: &Change| matches!(it, Change::Stance { .. });
    assert!(
        world
            .events
            .iter()
            .any(|it| it.effects.iter().any(is_stance))
    );
    let treaties = Vec::from_iter(world.events.iter().filter(|it| it.template == "treaty"));
    assert!(treaties.len() > 1);
    let parties = |it: &Event| {
        Vec::from_iter(
            world
                .kingdoms
                .iter()
                .map(|own| it.title.contains(&own.name)),
        )
    };
    for (at, later) in treaties.iter().enumerate() {
        let mut same = treaties[..at]
            .iter()
            .filter(|it| parties(it) == parties(later));
        assert!(
            same.all(|it| it.start + 40 <= later.start),
            "{}",
            later.title
        );
    }
}
