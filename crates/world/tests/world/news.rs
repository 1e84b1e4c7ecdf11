//! The digest of a turn, and the trends behind its charts.

use serde_json::json;
use world::almanac::Topic;
use world::catalogue::{Catalogue, news};
use world::model::Collection::*;
use world::{Audience, Edit, World};

use crate::worlds::*;

fn food(world: &World, audience: Audience, id: &str) -> Vec<i64> {
    let catalogue = Catalogue::new(world.view(audience), lore(), None);
    let trends = catalogue.sheet(lore(), Cities, id).unwrap().trends;
    trends
        .into_iter()
        .filter(|trend| trend.stat.key() == "alimento")
        .flat_map(|trend| trend.values)
        .collect()
}

#[test]
fn every_new_event_is_in_the_digest_and_every_line_says_why() {
    let mut before = usual(4);
    let mut topics = Vec::new();
    for _ in 0..40 {
        let now = after(before.clone(), 1);
        let [earlier, later] = [&before, &now].map(|world| world.view(Audience::GameMaster));
        let lines = news(lore(), &earlier, &later).lines;
        let began = lines
            .iter()
            .filter(|line| line.topic == Topic::Began)
            .map(|line| &line.subject.text);
        assert!(
            began.eq(now
                .events
                .iter()
                .skip(before.events.len())
                .map(|event| &event.title))
        );
        for line in lines {
            assert!(
                !line.reason.is_empty() || !line.causes.is_empty(),
                "{line:?}"
            );
            assert!(!line.reason.contains('_'), "{line:?}");
            topics.push(line.topic);
        }
        before = now;
    }
    assert!(
        [Topic::Began, Topic::Ended, Topic::Quest, Topic::City]
            .iter()
            .all(|topic| topics.contains(topic))
    );
}

#[test]
fn a_trend_is_the_last_twenty_turns_and_now_however_they_were_played() {
    let mut world = usual(4);
    let mut seen = vec![i64::from(world.cities[0].now.food)];
    for _ in 0..30 {
        world = after(world, 1);
        seen.push(world.cities[0].now.food.into());
    }
    assert_eq!(food(&world, Audience::GameMaster, "cidade-001"), seen[10..]);
    assert!(after(usual(4), 30) == world);
}

#[test]
fn a_hidden_or_deleted_city_leaves_no_trend() {
    let mut editor = editor(after(usual(4), 3));
    let hide = json!({ "mestre": { "campos_ocultos": ["situacao"] } });
    editor
        .apply(lore(), update(Cities, "cidade-002", hide))
        .unwrap();
    assert_eq!(
        food(editor.world(), Audience::GameMaster, "cidade-002").len(),
        4
    );
    assert_eq!(
        food(editor.world(), Audience::Players, "cidade-002"),
        [0; 0]
    );

    editor
        .apply(
            lore(),
            Edit::Delete {
                list: Cities,
                id: "cidade-012".into(),
            },
        )
        .unwrap();
    let city = json!({ "nome": "Nova", "reino_id": "reino-01" });
    let id = editor.apply(lore(), add(Cities, city)).unwrap().id.unwrap();
    assert_eq!(id, "cidade-012");
    assert_eq!(food(editor.world(), Audience::GameMaster, &id).len(), 1);
}
