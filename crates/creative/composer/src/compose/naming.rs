//! Names a mechanic after what the player does and what comes of it.

use rules::syntax::{Action, Arg, Change, Expr, Operator, Slot, Target};

use super::feat::Feat;

pub fn feat_word(feat: &Feat) -> &str {
    if let Some(kind) = feat.kinds.last() {
        return kind.name.text.split('_').next().unwrap_or_default();
    }
    if feat.has_price() {
        return "lavish";
    }
    if let Some(Expr::Binary(operator, left, _)) = &feat.rule.condition
        && let Expr::Read(slot) = &**left
    {
        let high = matches!(operator, Operator::Greater | Operator::AtLeast);
        return match (slot.name.text.as_str(), high) {
            ("offset", false) => "bullseye",
            ("offset", true) => "wayward",
            ("clearance", false) => "whisker",
            ("vy", true) => "diving",
            ("vy", false) => "rising",
            ("above", true) => "high",
            ("above", false) => "low",
            ("rest", true) => "patient",
            ("rest", false) | ("age", false) => "hasty",
            ("age", true) => "late",
            ("y", true) => "low",
            ("y", false) => "high",
            ("range", false) => "close",
            ("range", true) => "distant",
            ("aside", true) => "glancing",
            ("aside", false) => "square",
            ("speed" | "vx", true) => "swift",
            ("speed" | "vx", false) => "steady",
            ("crowd", true) => "huddle",
            ("ink", true) => "thrifty",
            ("ink", false) => "lavish",
            ("slope", true) => "steep",
            ("slope", false) => "level",
            ("airborne", true) => "leaping",
            _ => "deft",
        };
    }
    "deft"
}

/// The second half of a 2D mechanic's name. `None` for an action that does not affect the world.
pub fn effect_word(effect: &Action) -> Option<&'static str> {
    let (name, value) = match effect {
        Action::Each { action, .. } => {
            return effect_word(action).map(|it| if it == "strike" { "blast" } else { it });
        }
        Action::Host(verb) => {
            let words = [("hit", "strike"), ("spawn", "encore"), ("swap", "shuffle")];
            return words
                .iter()
                .find(|it| it.0 == verb.name.text)
                .map(|it| it.1);
        }
        Action::Boost { global, factor, .. } => (global, factor),
        Action::Change {
            how: Change::Scale,
            slot,
            value,
        } => (&slot.name, value),
        Action::Change {
            slot:
                Slot {
                    thing: Some(Target::Picked { .. }),
                    ..
                },
            ..
        } => return Some("path"),
        Action::Change {
            how: Change::Add | Change::Take,
            slot,
            ..
        } => {
            let words = [("ink", "refill"), ("health", "mend"), ("y", "shove")];
            return words
                .iter()
                .find(|it| it.0 == slot.name.text)
                .map(|it| it.1);
        }
        _ => return None,
    };
    Some(
        match (
            name.text.as_str(),
            matches!(value, Expr::Number(it) if *it > 1.0),
        ) {
            ("speed", false) => "chill",
            ("size", false) => "wilt",
            ("pace" | "scroll" | "speed", true) => "rush",
            ("pace" | "scroll", false) => "lull",
            ("gravity", true) => "anchor",
            ("gravity", false) => "float",
            (_, true) => "bloom",
            (_, false) => "dare",
        },
    )
}

/// As [`effect_word`], for a mod. It is also `None` for an action on the event's own thing, since
/// another event may have no such thing.
pub fn arena_effect_word(effect: &Action) -> Option<&'static str> {
    let find = |words: &[(&str, &'static str)], name: &str| {
        words.iter().find(|it| it.0 == name).map(|it| it.1)
    };
    match effect {
        Action::Each { action, .. } => match &**action {
            Action::Host(verb) => find(&[("push", "shove"), ("damage", "blast")], &verb.name.text),
            Action::Change { how, .. } => (*how == Change::Scale).then_some("chill"),
            _ => None,
        },
        Action::Host(verb) => {
            let is_at_hand = |arg: &Arg| match arg {
                Arg::Thing(Target::Noun(noun)) => noun.text == "hero",
                Arg::Thing(target) => matches!(target, Target::Picked { .. }),
                _ => true,
            };
            let words = [
                ("blast", "quake"),
                ("damage", "strike"),
                ("attract", "harvest"),
                ("shield", "shield"),
                ("refresh", "encore"),
                ("reload", "volley"),
                ("unleash", "frenzy"),
            ];
            find(&words, &verb.name.text).filter(|_| verb.args.iter().all(is_at_hand))
        }
        Action::Boost { global, factor, .. } => {
            let rises = matches!(factor, Expr::Number(it) if *it > 1.0);
            Some(match (global.text.as_str(), rises) {
                ("pace", false) => "lull",
                ("speed", true) => "rush",
                ("power", true) => "might",
                ("haste", true) => "flurry",
                ("magnet", true) => "magnet",
                _ => "dare",
            })
        }
        Action::Change {
            how: Change::Add,
            slot: Slot { thing: None, name },
            ..
        } => find(&[("energy", "charge"), ("health", "mend")], &name.text),
        _ => None,
    }
}
