//! The digest of a turn, and the trends behind its charts.

use serde_json::json;
use world::catalogue::Catalogue;
use world::entries::{News, Topic};
use world::model::Collection::*;
use world::{Audience, Edit, World};

use crate::worlds::*;

fn news(world: &World, audience: Audience) -> News {
    Catalogue::new(world.view(audience), lore(), None)
        .news(lore())
        .unwrap()
}

fn told(world: &World, audience: Audience) -> String {
    serde_json::to_string(&news(world, audience)).unwrap()
}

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
        let now = edited(&before, [Edit::Advance { turns: 1 }]);
        let lines = news(&now, Audience::GameMaster).lines;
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
    assert_eq!(id, "cidade-013");
    assert_eq!(food(editor.world(), Audience::GameMaster, &id).len(), 1);
}

#[test]
fn the_digest_follows_what_is_hidden_or_renamed_after_it() {
    let has_each_kind_of_news = |world: &world::World| {
        let quest = world.quests.iter().next_back().unwrap();
        let mut lines = news(world, Audience::Players).lines.into_iter();
        told(world, Audience::Players).contains(&quest.title)
            && lines.any(|it| it.topic == Topic::City && it.effects[0].starts_with("population"))
    };
    let world = (2026..2066)
        .map(|seed| edited(&english(seed), [Edit::Advance { turns: 10 }, REVEAL_ALL]))
        .find(has_each_kind_of_news)
        .unwrap();
    let digest = told(&world, Audience::Players);
    let quest = world.quests.iter().next_back().unwrap();
    let npc = world
        .npcs
        .iter()
        .find(|it| digest.contains(&it.name))
        .unwrap();
    let lines = news(&world, Audience::Players).lines;
    let shrunk = lines
        .iter()
        .find(|it| it.topic == Topic::City && it.effects[0].starts_with("population"))
        .unwrap();
    let city = world
        .cities
        .iter()
        .find(|it| it.name == shrunk.subject.text)
        .unwrap();
    let secrets = [&quest.title, &npc.name, &shrunk.effects[0], &city.name];
    assert!(secrets.iter().all(|it| digest.contains(*it)));

    let world = edited(
        &world,
        [
            hide(Quests, &quest.id),
            hide(Npcs, &npc.id),
            hide_field(Cities, &city.id, "populacao"),
            rename(Cities, &city.id, "Quixaba"),
        ],
    );
    let digest = told(&world, Audience::Players);
    assert_eq!(secrets.map(|it| digest.contains(it)), [false; 4]);
    assert!(digest.contains("Quixaba"));
}

#[test]
fn the_digest_outlasts_saving_and_goes_with_an_undo() {
    let mut editor = editor(english(2026));
    editor.apply(lore(), Edit::Advance { turns: 3 }).unwrap();
    let first = told(editor.world(), Audience::GameMaster);
    assert_eq!(
        told(&read(&json(editor.world())), Audience::GameMaster),
        first
    );
    editor.apply(lore(), Edit::Advance { turns: 1 }).unwrap();
    assert_ne!(told(editor.world(), Audience::GameMaster), first);
    editor.undo();
    assert_eq!(told(editor.world(), Audience::GameMaster), first);
}

#[test]
fn an_ending_that_moves_a_gauge_towards_normal_is_named_as_the_cause() {
    let effect = json!({ "tipo": "indicador", "cidade_id": "cidade-001", "indicador": "alimento", "variacao": 20 });
    let world = edited(
        &english(2026),
        [
            update(
                Cities,
                "cidade-001",
                json!({ "situacao": { "alimento": 10 } }),
            ),
            update(
                Quests,
                "missao-001",
                json!({ "escolhas": [{ "resultado": "Bread.", "efeitos": [effect] }] }),
            ),
            Edit::Resolve {
                quest: "missao-001".to_owned().into(),
                ending: world::Ending::Choice(0),
            },
        ],
    );
    let lines = news(&world, Audience::GameMaster).lines;
    let line = lines.iter().find(|it| it.topic == Topic::City).unwrap();
    assert_eq!(
        (&line.effects[..], &*line.reason),
        (&["food 10 → 30".to_owned()][..], "")
    );
    assert_eq!(
        line.causes[0].subject.text,
        format!("Quest done: {}", world.quests[0].title)
    );
}
