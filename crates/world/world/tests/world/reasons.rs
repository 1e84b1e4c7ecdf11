//! What "Why?" says of a gauge that has moved.

use serde_json::json;
use world::model::Collection::*;
use world::model::Stat;
use world::{Edit, Ending};

use crate::worlds::*;

#[test]
fn an_ending_that_moves_a_gauge_towards_normal_is_in_its_history() {
    let mut open = editor(usual(2026));
    let quest = open.world().quests[0].clone();
    let relief = json!({ "tipo": "indicador", "cidade_id": quest.city, "indicador": Stat::Food, "variacao": 25 });
    let gauges = json!({ "situacao": { "alimento": 10 }, "situacao_normal": { "alimento": 60 } });
    let choices = json!({ "escolhas": [{ "resultado": "Grain", "efeitos": [relief] }] });
    open.apply(lore(), update(Cities, &quest.city, gauges))
        .unwrap();
    open.apply(lore(), update(Quests, &quest.id, choices))
        .unwrap();
    let city = quest.city;
    let (quest, ending) = (quest.id, Ending::Choice(0));
    open.apply(lore(), Edit::Resolve { quest, ending }).unwrap();
    let world = open.world();
    let explanations = world::why(world, world.cities.get(&city).unwrap());
    let food = explanations
        .iter()
        .find(|it| it.stat == Stat::Food)
        .unwrap();
    let ending = world.events.iter().last().unwrap();
    assert_eq!(food.value, 35);
    assert!(food.history.iter().any(|step| step.event == ending.id));
}
