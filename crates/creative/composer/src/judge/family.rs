//! Works out from a twist's rules which family it belongs to, and which layers each rule changes.

use lineage::{Family, Layer};
use rules::Usage;

use super::twist::{CONTROLS, DEEDS, POINTS, Twist};

/// The globals that say how the whole world moves.
const LAWS: [&str; 3] = ["gravity", "pace", "scroll"];
const CARRYING: [&str; 3] = ["store", "release", "attach"];

impl Twist<'_> {
    /// The first family, in this order, whose mark is on the rules.
    pub fn family(&self) -> Family {
        if self.subject.host() == lineage::Host::Arena {
            return self.arena_family();
        }
        let rules = self.usages();
        let any = |test: &dyn Fn(&Usage) -> bool| rules.iter().any(test);
        let is_own_press = !self.own_inputs().is_empty();
        let makes_threat = any(&|it| {
            it.makes
                .iter()
                .any(|it| self.has_role(it, "hazard") || *it == "warning")
        }) || self
            .subject
            .document
            .kinds
            .iter()
            .any(|it| self.brings(&it.name.text) && self.has_role(&it.name.text, "hazard"));
        // A harmless thing of its own that acts on something other than the player.
        let is_agent = |noun: &&str| {
            self.brings(noun) && (self.has_role(noun, "ally") || self.has_role(noun, "wall"))
        };
        let is_chasing = |rule: &Usage| rule.reads.iter().any(|it| it.of == Some("avatar"));
        // It moves the goals, or turns a whole kind of thing from its way.
        let moves_course = |rule: &Usage| {
            let is_goal = |noun: &str| self.has_role(noun, "goal");
            (rule.changes.iter()).any(|it| it.1.of.is_some_and(is_goal) && it.1.name != "charge")
                || (rule.sweeps && rule.changes_any(&["vy", "speed"]) && !is_chasing(rule))
        };
        let is_older_pulse = |rule: &Usage| {
            rule.event == "full"
                && rule
                    .subjects
                    .iter()
                    .any(|it| self.parent.meter(it).is_some())
        };
        if self.pays_points() && !makes_threat && !is_own_press {
            Family::Bonus
        } else if any(&|it| it.does_any(&["win"])) {
            Family::OtherWin
        } else if any(&|it| {
            it.does_any(&["record", "replay", "keep"]) || it.is_on(&["fail", "echo"])
        }) {
            Family::Past
        } else if any(&|it| it.changes_any(&["sight"])) {
            Family::Sight
        } else if any(&|it| {
            it.does_any(&CARRYING) || it.makes.iter().chain(&it.subjects).any(is_agent)
        }) {
            Family::Behaviour
        } else if !is_own_press
            && any(&|it| it.is_on(&DEEDS) || it.reads_any(&CONTROLS) || is_older_pulse(it))
        {
            Family::NewMeaning
        } else if any(&|it| {
            it.changes_any(&LAWS)
                || it.does_any(&["turn"])
                || (moves_course(it) && self.is_driven(it))
        }) {
            Family::Bending
        } else if is_own_press {
            Family::Power
        } else if makes_threat {
            Family::Threat
        } else {
            Family::NewMeaning
        }
    }

    pub fn changes_layer(&self, rule: &Usage, layer: Layer) -> bool {
        let document = &self.subject.document;
        let is_resource = |name: &str| {
            ["ink", "lives", "health", "energy"].contains(&name)
                || document.meter(name).is_some_and(|it| !it.hidden)
        };
        let is_signalled = |kind: &&str| {
            let mut settings = document.kind(kind).into_iter().flat_map(|it| &it.settings);
            *kind == "warning"
                || settings.any(|it| ["warns", "aims", "shows"].contains(&it.name.text.as_str()))
        };
        let mut changed = rule.changes.iter().map(|it| it.1);
        match layer {
            Layer::Actions => rule.is_on(&DEEDS) || rule.reads_any(&CONTROLS),
            Layer::Motion => {
                rule.blocks
                    || rule
                        .verbs
                        .iter()
                        .any(|it| !["win", "lose", "hurt", "beam"].contains(it))
                    || changed.any(|it| {
                        document.meter(it.name).is_none_or(|_| it.of.is_some())
                            && !is_resource(it.name)
                            && !POINTS.contains(&it.name)
                            && !["sight", "charge"].contains(&it.name)
                    })
            }
            Layer::Sight => rule.changes_any(&["sight"]),
            Layer::Feedback => {
                rule.makes.iter().any(is_signalled)
                    || rule.does_any(&["beam"])
                    || rule.changes_any(&["charge"])
            }
            Layer::Resources => changed.any(|it| it.of.is_none() && is_resource(it.name)),
            Layer::Goal => rule.does_any(&["win", "lose", "hurt"]),
        }
    }
}
