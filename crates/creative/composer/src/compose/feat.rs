//! A feat: the half of a mechanic that says what the player must pull off.

use rules::Part;
use rules::syntax::{Action, Kind, Rule, Trigger};

/// Something that a player can choose to go for.
#[derive(Clone)]
pub struct Feat {
    /// The name of the mechanic that the feat was taken from.
    pub source: String,
    /// The feat's event and condition. Its only actions remove the things involved, or pay its
    /// price.
    pub rule: Rule,
    /// The kinds that it needs, and the rules that put them in play.
    pub kinds: Vec<Kind>,
    pub supply: Vec<Rule>,
    /// The points that the feat earned in its own mechanic, if they were a constant.
    pub pay: Option<f32>,
}

impl Feat {
    /// Whether the feat costs something, in which case its condition only checks that the player
    /// can pay.
    pub fn has_price(&self) -> bool {
        (self.rule.actions.iter()).any(|it| matches!(it, Action::Change { .. }))
    }

    /// A feat that needs its own prize can be done less often, so it pays more.
    pub fn usual_points(&self) -> f32 {
        if self.supply.is_empty() { 2.0 } else { 4.0 }
    }

    pub fn is_costly(&self) -> bool {
        let builds = matches!(&self.rule.trigger, Trigger::Host(it) if it.name.text == "build");
        builds || self.has_price()
    }

    /// A value that is equal for two feats that differ only in their numbers.
    pub fn shape(&self) -> Rule {
        let mut rule = Rule {
            actions: Vec::new(),
            ..self.rule.clone()
        };
        rule.walk(&mut |part| {
            if let Part::Constant(value) = part {
                *value = 0.0;
            }
        });
        rule
    }
}
