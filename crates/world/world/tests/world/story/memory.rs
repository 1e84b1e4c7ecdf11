//! Lairs, heirs, rumours and the party's name.

use serde_json::json;
use world::entries::EntryWriter;
use world::model::Collection::*;
use world::model::*;
use world::{Audience, Edit, Ending, Standing, World};

use super::contradictions::contradictions;
use super::party::{BUSY, Campaign};
use crate::worlds::*;

/// A world in which the party has fought its way through a lair, and the row of that lair.
fn with_a_cleared_lair(seed: u64) -> (World, usize) {
    let world = english(seed);
    let lair = |quest: &Quest| world.row_of(Places, quest.place.as_ref()?.as_ref());
    let quest = world
        .quests
        .iter()
        .find(|it| it.kind == QuestKind::Lair)
        .unwrap();
    let (id, ending) = (quest.id.clone(), Ending::Choice(0));
    let won = update(Quests, &id, json!({ "vencida": true }));
    (
        edited(&world, [won, Edit::Resolve { quest: id, ending }]),
        lair(quest).unwrap(),
    )
}

#[test]
fn a_cleared_lair_stays_empty_until_something_else_moves_in_for_a_reason() {
    let (world, lair) = with_a_cleared_lair(5);
    assert_eq!(after(world.clone(), 15).places[lair].monster, None);
    let end = after(world, 300);
    let history = end.lair_history(&end.places[lair].id);
    let [cleared, filled] = [history[0], history[1]];
    assert!(filled.now.is_some() && filled.now != cleared.was);
    assert!(filled.event.causes.contains(&cleared.event.id));
    let later = end.quests.iter().filter(|it| it.deadline > Some(30));
    let mut here = later.filter(|it| it.place.as_ref() == Some(&end.places[lair].id));
    assert!(here.all(|it| it.threat != cleared.was.unwrap().name));
}

#[test]
fn a_city_remembers_a_deed_however_old_and_names_it() {
    let (world, lair) = with_a_cleared_lair(5);
    let (deed, city) = (world.events[6].clone(), world.places[lair].city.clone());
    let end = after(world, 500);
    let row = end.row_of(Cities, city.as_ref()).unwrap();
    assert!(
        end.welcome(lore(), &end.cities[row])
            .deeds
            .iter()
            .any(|it| it.event == deed.id)
    );
    let view = end.view(Audience::Players);
    let entry = EntryWriter::new(&view, lore()).entry(Cities, row);
    let why = entry
        .facts
        .iter()
        .find(|it| it.label == "Why that name?")
        .unwrap();
    assert!(why.lines.iter().flatten().any(|it| it.text == deed.title));
}

#[test]
fn a_city_that_hates_the_party_offers_it_nothing_of_its_own() {
    let world = english(5);
    let hate = |it: &City| update(Cities, &it.id, json!({ "reputacao": -100 }));
    let hated = edited(&world, world.cities.iter().map(hate));
    let welcome = hated.welcome(lore(), &hated.cities[0]);
    assert_eq!((welcome.standing, welcome.prices), (Standing::Hated, 125));
    let offered = |world| {
        let quests = after(world, 40).quests;
        quests
            .iter()
            .skip(8)
            .filter(|it| it.scheme.is_none() && it.previous.is_none())
            .count()
    };
    assert!(offered(hated) == 0 && offered(world) > 5);
}

#[test]
fn what_the_dead_kept_is_inherited_and_nothing_speaks_of_them_as_alive() {
    let world = english(5);
    let place = world.places.iter().find(|it| it.keeper.is_some()).unwrap();
    let dead = edited(
        &world,
        [update(
            Npcs,
            place.keeper.as_ref().unwrap(),
            json!({ "morte_turno": 0 }),
        )],
    );
    let end = after(dead, 1);
    let heir = end.places.get(&place.id).unwrap().keeper.clone();
    assert!(heir.is_some() && heir != place.keeper);
    assert!(
        end.events
            .iter()
            .any(|it| it.template == "part/inheritance" && it.npc == heir)
    );
    assert_eq!(contradictions(&end, &end), [""; 0]);

    let later = after(end, 200);
    let has = |key: &str| later.events.iter().any(|it| it.template.starts_with(key));
    assert!(has("part/arrival") && has("rise/") && has("faction/feud") && has("aim/"));
}

#[test]
fn a_rumour_tells_of_an_event_travels_by_road_and_goes_stale() {
    let world = after(english(5), 45);
    let news = Vec::from_iter(world.rumours.iter().filter(|it| it.event.is_some()));
    assert!(news.iter().any(|it| it.heard_in.len() > 1));
    for rumour in news {
        let event = world.events.get(rumour.event.as_ref().unwrap()).unwrap();
        assert!(rumour.text.contains(&event.description) && rumour.turn > event.start);
        assert!(rumour.stale.is_some() || rumour.turn + 14 > world.turn());
        let mut tellers = vec![&rumour.city];
        for city in &rumour.heard_in {
            let joins = |it: &Route| {
                it.a == *city && tellers.contains(&&it.b)
                    || it.b == *city && tellers.contains(&&it.a)
            };
            assert!(world.routes.iter().any(joins));
            tellers.push(city);
        }
    }
}

#[test]
fn a_rumour_of_a_hidden_event_is_hidden_with_it() {
    let world = after(english(5), 12).with_all_revealed();
    let rumour = world.rumours.iter().find(|it| it.event.is_some()).unwrap();
    let event = rumour.event.as_ref().unwrap();
    assert!(seen(&world).rumours.get(&rumour.id).is_some());
    for edit in [hide(Events, event), hide_field(Events, event, "descricao")] {
        assert!(
            seen(&edited(&world, [edit]))
                .rumours
                .get(&rumour.id)
                .is_none()
        );
    }
}

#[test]
fn players_hear_of_a_faction_or_a_person_only_once_they_have_met() {
    let world = after(english(5), 120);
    let known = seen(&world);
    for event in known.events.iter() {
        let whole = world.events.get(&event.id).unwrap();
        // A scheme's sign is news whoever it befalls.
        let is_whole =
            event.title == whole.title || whole.scheme.is_some() || whole.quest.is_some();
        assert!(
            is_whole || !event.title.to_lowercase().contains("a local"),
            "{}",
            event.title
        );
    }
    let feud = world
        .events
        .iter()
        .find(|it| it.template == "faction/feud")
        .unwrap();
    let met = edited(
        &world,
        world
            .factions
            .iter()
            .map(|it| reveal(Factions, &it.id))
            .chain(world.npcs.iter().map(|it| reveal(Npcs, &it.id))),
    );
    assert!(known.events.get(&feud.id).is_none() && seen(&met).events.get(&feud.id).is_some());
}

#[test]
fn the_recap_reads_out_no_headline() {
    let mut campaign = Campaign::new(english(5), BUSY);
    for _ in 0..8 {
        campaign.play(5, |_, _| {});
        let recap = campaign.world().recap(lore()).join(" ");
        for event in seen(campaign.world()).events.iter() {
            let is_headline = [".", "”"]
                .iter()
                .any(|end| recap.contains(&format!("{}{end}", event.title)));
            assert!(
                !is_headline || event.description.contains(&event.title),
                "{recap}"
            );
        }
    }
}

#[test]
fn each_audience_has_one_figure_for_the_partys_name_with_the_factions_that_it_knows() {
    let world = english(5);
    let faction = world.factions.iter().next().unwrap();
    let row = world.row_of(Cities, faction.city.as_ref()).unwrap();
    let named = |city: i32, favour: i32| {
        let opinions = [
            update(Cities, &faction.city, json!({ "reputacao": city })),
            update(Factions, &faction.id, json!({ "reputacao": favour })),
        ];
        edited(&world, opinions)
    };
    let (unmet, only_theirs) = (named(29, 8), named(0, 30));
    let met = edited(&unmet, [reveal(Factions, &faction.id)]);
    for (world, audience, figure, share) in [
        (&unmet, Audience::GameMaster, "(+33)", Some("+4 ")),
        (&unmet, Audience::Players, "(+29)", None),
        (&met, Audience::Players, "(+33)", Some("+4 ")),
        (&only_theirs, Audience::GameMaster, "(+15)", Some("+15 ")),
    ] {
        let view = world.view(audience);
        assert!(view.chronicle(lore()).to_string().contains(figure));
        let facts = EntryWriter::new(&view, lore()).entry(Cities, row).facts;
        let mut spans = facts.iter().flat_map(|it| &it.lines).flatten();
        assert!(spans.any(|it| it.text.ends_with(figure)), "{figure}");
        let why = facts.iter().find(|it| it.label == "Why that name?");
        assert_eq!(why.map(|it| &*it.lines[0][0].text), share);
    }
    let withheld = edited(
        &met,
        [
            update(Factions, &faction.id, json!({ "reputacao": 40 })),
            hide_field(Cities, &faction.city, "reputacao"),
        ],
    );
    let text = withheld
        .view(Audience::Players)
        .chronicle(lore())
        .to_string();
    assert!(!text.contains("(+"), "{text}");
}
