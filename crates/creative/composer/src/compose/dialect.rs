//! What the composer must know of a host's words, beyond their types.

use lineage::Host;
use rules::Document;
use rules::syntax::{Action, Arg, Change, Expr, Phrase, Slot, Target};

use super::feat::Feat;
use super::naming;

pub struct Dialect {
    /// The variable that a feat's points are added to.
    pub points: &'static str,
    /// The variables that a feat may cost.
    pub prices: &'static [&'static str],
    /// The `effect_word` of the effect that gives back what feats cost.
    pub refill: &'static str,
    /// `accidents` are events that are never a feat. `deeds` are events that are a feat even with
    /// no condition.
    pub accidents: &'static [&'static str],
    pub deeds: &'static [&'static str],
    /// Events of the host's own game that a new mechanic may be wired into.
    pub moments: &'static [&'static str],
    pub meter_names: [&'static str; 8],
    /// Whether an action can follow any event, and does something that a player would see.
    pub is_effect: fn(&Action) -> bool,
    /// What the usual points are multiplied by for this feat in this game.
    pub worth: fn(&Feat, &Document) -> f32,
    /// `feat_word` and `effect_word` are the two halves of a mechanic's name. The second is `None`
    /// for an action that does not affect the world.
    pub feat_word: fn(&Feat) -> &str,
    pub effect_word: fn(&Action) -> Option<&'static str>,
}

impl Dialect {
    pub fn of(host: Host) -> &'static Self {
        match host {
            Host::Arcade => &ARCADE,
            Host::Arena => &ARENA,
        }
    }

    pub fn is_price(&self, action: &Action) -> bool {
        matches!(action, Action::Change { how: Change::Take, slot, .. }
            if self.prices.contains(&slot.name.text.as_str()))
    }
}

static ARCADE: Dialect = Dialect {
    points: "score",
    prices: &["ink"],
    refill: "refill",
    // Drawing is not a feat, since any scribble would do.
    accidents: &["spawn", "fail", "edge", "draw"],
    deeds: &[],
    moments: &[],
    meter_names: [
        "spark", "glow", "flow", "poise", "zest", "verve", "shine", "dash",
    ],
    is_effect: |action| reaches_out(action, false),
    worth: detour,
    feat_word: naming::feat_word,
    effect_word: naming::effect_word,
};

/// Doubles the pay for fetching a prize in two kinds of game: a sliding game, where points come
/// twice as fast, and a puzzle, where a prize is taken only once.
fn detour(feat: &Feat, game: &Document) -> f32 {
    let is_costly = |it: &Phrase| {
        it.name.text == "puzzle" || (it.name.text == "controls" && it.text(0) == "slide")
    };
    match !feat.kinds.is_empty() && game.settings.iter().any(is_costly) {
        true => 2.0,
        false => 1.0,
    }
}

fn reaches_out(action: &Action, in_each: bool) -> bool {
    let is_found = |target: &Target| in_each || matches!(target, Target::Picked { .. });
    match action {
        Action::Boost { .. } => true,
        Action::Each { action, .. } => reaches_out(action, true),
        // Setting a speed to zero does something only in a game that set the thing moving.
        Action::Change { value, .. } if *value == Expr::Number(0.0) => false,
        Action::Change {
            how,
            slot: Slot { thing, name },
            ..
        } => match thing {
            Some(thing) => is_found(thing) && name.text != "charge",
            None => name.text == "ink" && *how == Change::Add,
        },
        Action::Host(verb) => {
            ["hit", "spawn", "swap"].contains(&verb.name.text.as_str())
                && verb
                    .args
                    .iter()
                    .any(|it| matches!(it, Arg::Thing(thing) if is_found(thing)))
        }
        Action::Block => false,
    }
}

static ARENA: Dialect = Dialect {
    points: "xp",
    prices: &["energy", "streak"],
    refill: "charge",
    accidents: &["hurt", "surge", "upgrade"],
    deeds: &["stand", "ram"],
    moments: &["nova", "dash"],
    meter_names: [
        "spark", "grit", "nerve", "poise", "zest", "verve", "fury", "focus",
    ],
    is_effect: |action| naming::arena_effect_word(action).is_some(),
    // One feat can be done twice a second and another once in ten, so each entry sets its own pay.
    worth: |feat, _| (feat.pay.unwrap_or(10.0) / feat.usual_points()).clamp(1.0, 12.0),
    feat_word: |feat| feat.source.split('_').next().unwrap_or_default(),
    effect_word: naming::arena_effect_word,
};
