//! Naming the land, and pinning records on it.

use serde_json::json;
use world::map::{Brush, Feature, MapChange};
use world::model::*;
use world::{Audience, Edit, atlas};

use super::brushes::{map, shares, stroke};
use crate::worlds::*;

fn name(feature: &Feature, name: &str) -> Edit {
    let (feature, name) = (feature.id.clone(), name.into());
    let change = MapChange::Name { feature, name };
    Edit::Map { change }
}

fn drawing(world: &World, audience: Audience) -> String {
    atlas::svg(&world.view(audience), lore(), false).unwrap()
}

#[test]
fn a_new_name_reaches_the_map_and_the_notes_and_outlasts_strokes() {
    for kind in ["mar", "serra", "rio"] {
        let before = english(7);
        let old = map(&before)
            .features()
            .into_iter()
            .find(|it| it.kind == kind)
            .unwrap();
        let bare = old.name.trim_start_matches("The ");
        let written = note(&format!("We sailed by the {bare} today."));
        let world = edited(&before, [written, name(&old, "Grey <Widow>")]);
        assert_eq!(world.notes[0].text, "We sailed by the Grey <Widow> today.");
        let strokes = [Brush::Raise, Brush::Sink].map(|it| stroke(it, &[old.at], 2));
        let world = edited(&world, strokes);
        let svg = drawing(&world, Audience::Players);
        assert!(
            svg.contains("Grey &lt;Widow&gt;") && !svg.contains(bare),
            "{kind}"
        );
    }
}

#[test]
fn a_river_or_a_gulf_with_no_name_can_be_given_one() {
    let world = english(7);
    let brook = map(&world).rivers.last().unwrap();
    let found = map(&world).features_at(shares(&world, brook.cells.0[0]));
    assert_eq!((&*found[0].kind, &*found[0].name), ("rio", ""));
    let gulf = map(&world).features_at([0.5, 0.01]).pop().unwrap();
    assert_eq!((&*gulf.kind, &*gulf.name), ("mar", ""));
    let world = edited(
        &world,
        [name(&found[0], "Tinwater"), name(&gulf, "Gulf of Tin")],
    );
    let svg = drawing(&world, Audience::GameMaster);
    assert!(svg.contains("Tinwater") && svg.contains("Gulf of Tin"));
}

#[test]
fn players_see_a_pin_only_once_both_it_and_its_record_are_revealed() {
    let crown = add(Collection::Articles, json!({ "nome": "Iron Crown" }));
    let world = edited(&english(7), [crown]);
    let (list, id) = (
        Collection::Articles,
        world.articles.iter().last().unwrap().id.to_string(),
    );
    let record = || RecordId {
        list,
        id: id.clone(),
    };
    let edit = |change| Edit::Map { change };
    let pin = |x| {
        edit(MapChange::Pin {
            record: record(),
            at: Some([x, 0.02]),
        })
    };
    let show = || {
        edit(MapChange::RevealPin {
            record: record(),
            revealed: true,
        })
    };
    let pinned = edited(&world, [pin(0.25)]);
    assert!(drawing(&pinned, Audience::GameMaster).contains("Iron Crown"));
    for (edits, is_seen) in [
        (vec![reveal(list, &id)], false),
        (vec![show()], false),
        (vec![reveal(list, &id), show()], true),
        (vec![reveal(list, &id), show(), pin(0.75)], false),
    ] {
        let world = edited(&pinned, edits);
        assert_eq!(
            drawing(&world, Audience::Players).contains("Iron Crown"),
            is_seen
        );
        assert_eq!(seen_text(&world).contains("alfinete"), is_seen);
    }
}

#[test]
fn a_pin_outlasts_a_reroll_and_a_pinned_lair_moves() {
    let world = english(7);
    let at = Some([0.5, 0.5]);
    for &list in Collection::ALL
        .iter()
        .filter(|&&it| it != Collection::Cities && world.count(it) > 0)
    {
        let id = world.record(list, 0).id().to_owned();
        let record = RecordId {
            list,
            id: id.clone(),
        };
        let pinned = edited(
            &world,
            [Edit::Map {
                change: MapChange::Pin { record, at },
            }],
        );
        let rerolled = pinned
            .after(lore(), Edit::Reroll { list, id })
            .map_or(pinned, |it| it.0);
        match list {
            Collection::Places => assert_ne!(rerolled.places[0].cell, world.places[0].cell),
            _ => assert_eq!(rerolled.pinned().count(), 1, "{list:?}"),
        }
    }
}
