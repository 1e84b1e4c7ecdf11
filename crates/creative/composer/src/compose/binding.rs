//! Rewrites a feat that names roles, such as `pickup`, so that it names one game's own kinds.

use rng::Dice;
use rules::syntax::{Phrase, Trigger};
use rules::{Document, Part};

use super::feat::Feat;
use super::parts::{Moment, is_about_any_prize};

/// `None` if the feat needs a prize to take, and the game has none.
pub fn bind(mut feat: Feat, game: &Document, moments: &[Moment], dice: &mut Dice) -> Option<Feat> {
    let Trigger::Host(event) = &feat.rule.trigger else {
        return Some(feat);
    };
    let roles: Vec<_> = (feat.rule.trigger.nouns().map(|it| it.text.clone())).collect();
    let kinds = match event.name.text.as_str() {
        // Only a prize that is removed when it is taken will do. One that stays could be touched
        // for ever.
        _ if is_about_any_prize(&feat.rule) => {
            let takes = |it: &&Moment| {
                let mut nouns = it.rule.trigger.nouns();
                it.rule.condition.is_none()
                    && matches!(&it.rule.trigger, Trigger::Host(own) if own.name == event.name)
                    && nouns
                        .next()
                        .is_some_and(|it| has_role(game, &it.text, "avatar"))
            };
            let moment = *dice.pick(&moments.iter().filter(takes).collect::<Vec<_>>())?;
            (moment.rule.trigger.nouns().map(|it| it.text.clone())).collect()
        }
        "build" => sole_tool(game, &roles[0]),
        _ => Vec::new(),
    };
    feat.rule.walk(&mut |part| {
        if let Part::Noun(noun) = part
            && let Some((_, kind)) = roles.iter().zip(&kinds).find(|it| *it.0 == noun.text)
        {
            noun.text = kind.clone();
        }
    });
    Some(feat)
}

fn has_role(game: &Document, noun: &str, role: &str) -> bool {
    noun == role || (game.kind(noun)).is_some_and(|it| it.roles.iter().any(|it| it.text == role))
}

/// The game's tool that has this role, if it has exactly one.
fn sole_tool(game: &Document, role: &str) -> Vec<String> {
    let fits = |it: &&Phrase| it.name.text == "tool" && has_role(game, it.text(0), role);
    let kinds: Vec<_> = (game
        .settings
        .iter()
        .filter(fits)
        .map(|it| it.text(0).into()))
    .collect();
    if kinds.len() == 1 { kinds } else { Vec::new() }
}
