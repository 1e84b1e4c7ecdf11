//! Everything that players can be shown or given.

use exchange::export;
use serde_json::json;
use world::catalogue::{Catalogue, Query};
use world::model::Collection;
use world::{Audience, World, atlas};

use crate::lore;

/// The name and the text of each thing that `audience` can be given.
pub fn all(world: &World, audience: Audience) -> Vec<(String, String)> {
    let view = world.view(audience);
    let mut handouts = vec![
        ("the gazetteer".into(), export::gazetteer(&view, lore())),
        ("the journal".into(), export::journal(&view, lore())),
        (
            "the chart".into(),
            json!(atlas::chart(&view, lore())).to_string(),
        ),
    ];
    for file in [export::sheets(&view, lore()), export::vault(&view, lore())].concat() {
        let text = format!("{}\n{}", file.path, String::from_utf8_lossy(&file.bytes));
        handouts.push((file.path, text));
    }

    let catalogue = Catalogue::new(view, lore(), None);
    let query = Query {
        lists: Collection::ALL.into(),
        take: usize::MAX,
        ..Query::default()
    };
    let rows = catalogue.search(lore(), &query).rows;
    let sheets: Vec<_> = rows
        .iter()
        .map(|it| catalogue.sheet(lore(), it.list, &it.id))
        .collect();
    let facets: Vec<_> = Collection::ALL
        .iter()
        .map(|&it| catalogue.facets(lore(), it, None))
        .collect();
    let screens = (
        &rows,
        sheets,
        facets,
        catalogue.relation_graph(lore(), &query),
        catalogue.news(lore()),
    );
    handouts.push((
        "the screens".into(),
        serde_json::to_string(&screens).unwrap(),
    ));

    for quest in world.quests.iter() {
        let battle = quest_battle::battle_for(world, quest.id.as_ref()).ok();
        handouts.push((
            format!("the link to {}", quest.id),
            json!(battle).to_string(),
        ));
    }
    handouts
}
