//! Gives a twist an input that nothing else uses, and names its button.

use arcade::Design;
use lineage::{Engine, Ruleset};
use rules::Document;
use rules::syntax::{Arg, Phrase};

use crate::planner::Brief;

/// The event of the first button that a game's rules do not read.
pub fn free_button(game: &Ruleset) -> Option<&'static str> {
    let Engine::Arcade(design) = &game.engine else {
        return None;
    };
    let read = design.inputs();
    [("press", read.main), ("switch", read.second)]
        .into_iter()
        .find(|it| !it.1)
        .map(|it| it.0)
}

/// The game, with `label` on any button that only its last mechanic reads, and no label on one that
/// nothing reads. `None` if that mechanic reads an input that belongs to another twist.
pub fn labelled(game: &Design, brief: &Brief, label: Option<&str>) -> Option<Document> {
    let inputs_of = |chosen: &dyn Fn(&str) -> bool| {
        let rules = game.document.rules().enumerate();
        let own = rules.filter(|(_, it)| chosen(&game.document.mechanics[it.0].name.text));
        game.inputs_of(own.fold(0, |set, it| set | 1 << it.0))
    };
    let is_kept = |name: &str| brief.kept.document.mechanic(name).is_some();
    let (new, kept) = (inputs_of(&|it| !is_kept(it)), inputs_of(&is_kept));
    let base = inputs_of(&|it| brief.base.mechanic(it).is_some());
    if new.overlaps(kept.without(base)) {
        return None;
    }
    let old = |slot| game.setting("buttons").map_or("", |it| it.text(slot));
    let buttons = [
        (new.main, kept.main, old(0)),
        (new.second, kept.second, old(1)),
    ];
    let labels = buttons.map(|button| match button {
        (_, true, old) => old,
        (true, ..) => label.unwrap_or_default(),
        _ => "",
    });
    let mut document = game.document.clone();
    if labels != [old(0), old(1)] {
        document.settings.retain(|it| it.name.text != "buttons");
        let args = labels.map(|it| Arg::Text(it.into())).into();
        document
            .settings
            .extend((labels != ["", ""]).then(|| Phrase {
                name: "buttons".into(),
                args,
            }));
    }
    Some(document)
}
