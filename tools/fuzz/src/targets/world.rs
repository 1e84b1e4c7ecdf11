//! A world of any format, or a library of them: read, check, write again, advance and export.

use exchange::export;
use world::catalogue::Catalogue;
use world::library::Library;
use world::{Audience, Lore, World};

use super::{files_in, one_in};

pub fn seeds() -> Vec<Vec<u8>> {
    let endings = ["world-1.2.json", "party.json", "library-1.json"];
    endings
        .map(|it| files_in("crates/world/world/tests/fixtures", it))
        .concat()
}

pub fn run(input: &[u8]) -> Option<()> {
    let text = files::decode(input);
    let mut first = text.as_str();
    if let Ok(Some(library)) = Library::from_json(&text) {
        let written = library.to_json("").0;
        let again = Library::from_json(&written).unwrap().unwrap();
        assert_eq!(again.worlds.len(), library.worlds.len());
        first = library.worlds.first()?.1;
    }
    let mut world = World::from_json(first).map_err(|it| it.to_string()).ok()?;
    world.check().map_err(|it| it.to_string()).ok()?;
    written(&world);
    if one_in(if world.map.is_some() { 2 } else { 24 }, input) {
        world::complete_world(&mut world, Lore::built_in());
        live_in(world);
    }
    Some(())
}

/// A world that was accepted can be written, and reads back the same.
pub fn written(world: &World) {
    let text = world.to_json().unwrap();
    let again = World::from_json(&text).unwrap().to_json().unwrap();
    assert!(again == text, "it changed when written");
}

pub fn live_in(mut world: World) {
    let lore = Lore::built_in();
    if world::advance(&mut world, lore, 2).is_ok() {
        written(&world);
    }
    let audience = [Audience::GameMaster, Audience::Players][world.events.len() % 2];
    let view = world.view(audience);
    export::gazetteer(&view, lore);
    export::vault(&view, lore);
    export::one_sheet(&view, lore);
    Catalogue::new(view, lore, None).trends(lore);
}
