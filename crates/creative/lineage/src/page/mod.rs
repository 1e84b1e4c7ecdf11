//! A version as one HTML file: its host's template, with the game written into it.

pub mod card;
mod cartridge;
mod film;
mod footage;
mod mod_page;
mod sandbox;
mod teaching;

use rules::RuleError;
use serde::Deserialize;

use crate::{Engine, Host, Ruleset, Version};

pub use film::still;
pub use footage::replay_to_show;
pub use mod_page::link_to;
pub use sandbox::{OFFLINE_POLICY, sandboxed};

/// The tag that holds the game's data, and so marks a page as one of ours.
pub const OPENING: &str = r#"<script type="application/json" id="cartridge">"#;
const CLOSING: &str = "</script>";

/// The part of a page's data that every format will keep.
#[derive(Deserialize)]
struct Label {
    source: String,
}

/// The file in the site's `studio` folder that a host's games are written into.
pub fn template_name(host: Host) -> &'static str {
    match host {
        Host::Arcade => "player.template",
        Host::Arena => "leaflet.template",
    }
}

/// The width and height at which a game's page is best shown.
pub(crate) fn size_of(game: &Ruleset) -> [f32; 2] {
    match &game.engine {
        Engine::Arcade(design) => design.size.to_array(),
        Engine::Arena(_) => [400.0, 600.0],
    }
}

/// The one file that plays a version. `template` is the built page that [`template_name`] names. A
/// free-form version is a page already, and needs none.
pub fn write(template: &str, version: &Version) -> Result<String, RuleError> {
    match version.is_free_form() {
        true => Ok(version.source.clone()),
        false => write_game(template, &version.source, Some(version)),
    }
}

/// The page for a rules file that is in no lineage.
pub fn write_rules(template: &str, source: &str) -> Result<String, RuleError> {
    write_game(template, source, None)
}

fn write_game(
    template: &str,
    source: &str,
    version: Option<&Version>,
) -> Result<String, RuleError> {
    let json = match Ruleset::read(source)?.engine {
        Engine::Arcade(design) => serde_json::to_string(&cartridge::of(&design, source, version)),
        Engine::Arena(modded) => serde_json::to_string(&mod_page::of(&modded, source, version)),
    };
    let json = json.expect("a page's data has only text keys");
    Ok(with_data(template, OPENING, &json))
}

/// Writes `json` into the template's element that begins with `opening`.
fn with_data(template: &str, opening: &str, json: &str) -> String {
    // With no `<` in the data, no text of the user's can close the element.
    let filled = format!("{opening}{}", json.replace('<', "\\u003c"));
    template.replacen(opening, &filled, 1)
}

/// The rules inside one of our pages. `None` for any other HTML, or for a page that is cut short.
pub fn source_of(html: &str) -> Option<String> {
    if !html.trim_end().ends_with("</html>") {
        return None;
    }
    let (json, _) = html.split_once(OPENING)?.1.split_once(CLOSING)?;
    serde_json::from_str::<Label>(json).ok().map(|it| it.source)
}

/// Packs a page as itch.io takes an HTML5 game: a zip with `index.html` at its top.
pub fn zip(html: &str) -> Vec<u8> {
    files::zip([("index.html", html)])
}
