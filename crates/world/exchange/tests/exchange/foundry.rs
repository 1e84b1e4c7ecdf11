//! The game master's journal, as Foundry would show it to players if it were shared.

use serde_json::{Value, json};
use world::{Audience, Language, World};

use crate::worlds::*;

/// Every name and all the content, whatever a page's ownership says, less the secret blocks.
pub fn as_an_observer_sees(world: &World) -> String {
    let journal = exchange::export::journal(&world.view(Audience::GameMaster), lore());
    let journal: Value = serde_json::from_str(&journal).unwrap();
    let mut seen = journal["name"].to_string();
    for page in journal["pages"].as_array().unwrap() {
        let html = page["text"]["content"].as_str().unwrap();
        let mut pieces = html.split("<section class=\"secret\"");
        seen += page["name"].as_str().unwrap();
        seen += pieces.next().unwrap();
        seen.extend(pieces.map(|piece| piece.split_once("</section>").unwrap().1));
    }
    seen
}

#[test]
fn what_is_hidden_stays_so_when_foundry_clears_the_ownership_of_pages() {
    let world = changed(
        &played(2026, Language::English).with_all_revealed(),
        |file| {
            file["npcs"][20]["mestre"]["oculto"] = true.into();
            file["npcs"][21]["aparencia"] = "a wicked grin".into();
            file["npcs"][21]["mestre"]["campos_ocultos"] = json!(["aparencia"]);
            file["cidades"][1]["populacao"] = 987.into();
            file["cidades"][1]["mestre"]["campos_ocultos"] = json!(["populacao"]);
            file["missoes"][0]["mestre"]["oculto"] = true.into();
        },
    );
    let whole = exchange::export::journal(&world.view(Audience::GameMaster), lore());
    let seen = as_an_observer_sees(&world);
    let (hidden, known) = (&world.npcs[20], &world.npcs[21]);
    let population = lore().phrase(Language::English, "inhabitants", &["987"]);
    for secret in [
        &hidden.name,
        "a wicked grin",
        &population,
        &world.quests[0].title,
    ] {
        assert!(whole.contains(secret) && !seen.contains(secret), "{secret}");
    }
    assert!(seen.contains(&known.name) && seen.contains(&known.manner));
}
