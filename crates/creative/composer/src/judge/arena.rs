//! Sorts a mod's twist into a family. A mod has no kinds or buttons of its own, so its marks differ.

use lineage::Family;
use rules::Usage;
use rules::syntax::Rule;

use super::twist::{DEEDS, Twist};

/// The things of a battle that are neither the hero nor an enemy.
const PROPS: [&str; 5] = ["warning", "crystal", "orbiter", "blade", "bullet"];

impl Twist<'_> {
    /// The first family, in this order, whose mark is on the rules.
    pub(super) fn arena_family(&self) -> Family {
        let any = |test: &dyn Fn(&Rule, &Usage) -> bool| {
            self.each().any(|(_, rule)| test(rule, &Usage::of(rule)))
        };
        let is_threat = |noun: &&str| self.has_role(noun, "hazard") || *noun == "warning";
        let prop_strikes = |rule: &Rule, usage: &Usage| {
            let nouns = rule.mentions();
            let removes_enemy =
                usage.does_any(&["remove"]) && nouns.iter().any(|it| self.has_role(it, "hazard"));
            (removes_enemy || usage.does_any(&["blast", "damage", "push"]))
                && nouns.iter().any(|it| PROPS.contains(&it.as_str()))
        };
        // The horde's time, or the hero's place, is in the player's hands.
        let bends = |_: &Rule, usage: &Usage| {
            let mut changed = usage.changes.iter().map(|it| it.1);
            self.is_driven(usage)
                && changed.any(|it| match it.of {
                    None => it.name == "pace",
                    Some(noun) => self.has_role(noun, "avatar") && it.name != "speed",
                })
        };
        let has_price = |_: &Rule, usage: &Usage| {
            let is_meter = |name| {
                self.subject
                    .document
                    .meter(name)
                    .is_some_and(|it| !it.hidden)
            };
            let is_limited = usage
                .reads
                .iter()
                .any(|it| is_meter(it.name) || it.name == "energy");
            usage.is_on(&DEEDS) && is_limited
        };
        let meets_threat = |_: &Rule, usage: &Usage| {
            usage.is_on(&["ram", "enter", "kill"])
                && (usage.subjects.iter())
                    .any(|met| is_threat(met) && any(&|_, other| other.makes.contains(met)))
        };
        if self.pays_points() {
            Family::Bonus
        } else if any(&prop_strikes) {
            Family::Behaviour
        } else if any(&bends) {
            Family::Bending
        } else if any(&has_price) {
            Family::Power
        } else if any(&meets_threat) {
            Family::Threat
        } else {
            Family::NewMeaning
        }
    }
}
