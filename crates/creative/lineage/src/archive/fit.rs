//! Decides which games an archive entry can act in, from the words that its rules use.

use arcade::{Controls, Design, WORDS};

use crate::{Engine, Entry, Ruleset, meets_needs};

impl Entry {
    /// Whether a game has the roles that this entry names, and can bring about its events.
    pub fn fits(&self, game: &Ruleset) -> bool {
        self.host() == game.host()
            && match (&self.part, &game.engine) {
                (Some((_, needs)), _) => meets_needs(needs, game),
                (_, Engine::Arcade(design)) => fits_2d_game(self, design),
                // Every battle has all of the arena's things and events.
                (_, Engine::Arena(_)) => true,
            }
    }
}

fn fits_2d_game(entry: &Entry, game: &Design) -> bool {
    let mut bare = entry.fragment.clone();
    bare.mechanics[0].hint = None;
    let printed = rules::print(&bare, &WORDS);
    let text = format!(
        " {} ",
        printed.replace(['\n', '.', ',', ':', '(', ')'], " ")
    );
    let uses = |phrase: &&str| text.contains(&format!(" {phrase} "));

    let has = |setting| game.setting(setting).is_some_and(|it| it.number(0) != 0.0);
    let with = |role: &'static str| {
        let kinds = game.document.kinds.iter();
        kinds.filter(move |it| it.roles.iter().any(|own| own.text == role))
    };
    let mut shots = with("shot").flat_map(|it| &it.settings);
    let bouncing = shots.any(|it| it.name.text == "bounces");
    let played_by = |any: &[Controls]| any.contains(&game.controls);
    let needs: [(&[&str], bool); 15] = [
        (
            &["pass", "scroll", "scrolls", "next", "opening"],
            has("scroll"),
        ),
        (&["gravity"], has("gravity")),
        (&["ink"], game.ink > 0.0),
        (
            &["defeat", "hit", "health"],
            game.kinds.iter().any(|it| it.health > 0.0),
        ),
        (&["range", "aside", "clearance"], with("avatar").count() > 0),
        (&["farthest avatar"], with("avatar").count() > 1),
        (&["touch shot avatar"], bouncing),
        (&["touch shot pickup"], game.is_puzzle),
        (&["build"], !game.tools.is_empty()),
        (&["poke"], played_by(&[Controls::Point])),
        (&["press", "lift", "held"], !played_by(&[Controls::Point])),
        (&["rest"], played_by(&[Controls::Tap])),
        (
            &["draw", "slope", "touch shot goal", "ally x"],
            played_by(&[Controls::Draw]),
        ),
        (&["airborne", "settle"], played_by(&[Controls::Walk])),
        // Moving things can be reached only by a player who is free to chase them.
        (
            &["moves"],
            !game.is_puzzle && (uses(&"scrolls") || !has("scroll")),
        ),
    ];
    let mut joined = game.document.clone();
    joined.adopt(bare, &WORDS);
    needs
        .iter()
        .all(|(phrases, met)| *met || !phrases.iter().any(uses))
        && rules::check(&joined, &WORDS).is_ok()
}
