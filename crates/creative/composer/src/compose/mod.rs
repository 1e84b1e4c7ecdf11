//! Joins a pressure, an answer and a cost into one mechanic, and adds it to a game.

mod buttons;
mod feat;
mod levels;
mod recipe;

use lineage::{Engine, Family, Part, Plan, Ruleset, template};
use rng::Dice;
use rules::Document;

use crate::judge::Twist;
use crate::planner::Brief;
use crate::play::Subject;
pub use levels::with_level;
pub use recipe::{Form, Joined, Recipe, recipes};

/// Where each part's numbers lie in their ranges, from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Dials {
    /// How hard the pressure presses.
    pub strength: f32,
    /// How much the answer does.
    pub power: f32,
    /// How dear the cost is.
    pub price: f32,
    /// Decides every number that a part leaves to chance.
    pub seed: u64,
}

/// A game with a new mechanic as its last, which has passed the type checker.
#[derive(Clone)]
pub struct Draft {
    pub design: Ruleset,
    pub plan: Plan,
}

impl Draft {
    pub fn mechanic(&self) -> usize {
        self.design.document.mechanics.len() - 1
    }

    pub fn family(&self, brief: &Brief) -> Family {
        let subject = Subject::new(self.design.clone(), &brief.base);
        Twist::new(&subject, self.mechanic(), &brief.kept.document).family()
    }
}

impl Recipe<'_> {
    /// `None` if the parts do not fit the game, or need a name or an input that it already uses.
    pub fn draft(&self, brief: &Brief, dials: Dials) -> Option<Draft> {
        let (host, mut document) = (brief.kept.host(), brief.kept.document.clone());
        let (label, partner) = match self {
            Self::Whole(entry) => {
                document.adopt(entry.fragment.clone(), host.words());
                (None, None)
            }
            Self::Joined(joined) => {
                let mut fragment = rules::parse(&joined.text(brief, dials)?, host.words()).ok()?;
                if let (Some(prize), Some(cost)) = (joined.prize, joined.cost) {
                    feat::add_earning(&mut fragment, prize.0, &cost.resource);
                }
                add(&mut document, fragment, joined.form == Form::Join)?;
                (Some(joined.answer.label()[0].clone()), joined.partner)
            }
        };
        let mut design = host.check(document).ok()?;
        if let Engine::Arcade(game) = &design.engine {
            design = host
                .check(buttons::labelled(game, brief, label.as_deref())?)
                .ok()?;
        }
        let plan = Plan {
            add: vec![design.document.mechanics.last()?.name.text.clone()],
            recombine: partner.map(|it| it.name.to_owned()).into_iter().collect(),
            ..brief.plan.clone()
        };
        Some(Draft { design, plan })
    }
}

/// Adds a fragment's declarations and its mechanic. A name that is taken is refused, unless the
/// fragment `shares` what the game declares under it.
fn add(game: &mut Document, mut fragment: Document, shares: bool) -> Option<()> {
    let is_taken = |name: &str| game.kind(name).is_some() || game.meter(name).is_some();
    let count = fragment.kinds.len() + fragment.meters.len();
    fragment.kinds.retain(|it| !is_taken(&it.name.text));
    fragment.meters.retain(|it| !is_taken(&it.name.text));
    if !shares && fragment.kinds.len() + fragment.meters.len() < count {
        return None;
    }
    game.settings.extend(fragment.settings);
    game.kinds.extend(fragment.kinds);
    game.meters.extend(fragment.meters);
    // In a game with no shots, a rule that waits for one would never run.
    let mut roles = game.kinds.iter().flat_map(|it| &it.roles);
    let lacks_shots = !game.kinds.is_empty() && roles.all(|it| it.text != "shot");
    for mechanic in &mut fragment.mechanics {
        (mechanic.rules)
            .retain(|it| !(lacks_shots && it.trigger.nouns().any(|it| it.text == "shot")));
    }
    game.mechanics.extend(fragment.mechanics);
    Some(())
}

impl Joined<'_> {
    /// The twist as a rules file of its own.
    fn text(&self, brief: &Brief, dials: Dials) -> Option<String> {
        let (trigger, pay) = match (self.form, self.cost) {
            (Form::Deepen, _) => (format!("full {}", self.partner?.answer.pulse), ""),
            (_, Some(cost)) => (cost.trigger.clone(), cost.pay.as_str()),
            (_, None) => (String::new(), ""),
        };
        let dial = |text: &str, part: &Part, at| {
            template::dial(text, at, &mut Dice::new(dials.seed).stream(part.name()))
        };
        let priced = |text: &str| {
            self.cost
                .map_or(text.into(), |cost| dial(text, cost, dials.price))
        };
        let (trigger, pay) = (priced(&trigger), priced(pay));
        let threat = Some(self.pressure.threat.as_str()).filter(|it| !it.is_empty());
        let ports = [
            ("use", trigger.as_str()),
            ("pay", pay.as_str()),
            ("threat", threat.unwrap_or("hazard")),
            (
                "button",
                buttons::free_button(&brief.kept).unwrap_or("$button"),
            ),
        ];
        let cost = self.cost.filter(|_| self.form != Form::Deepen);
        let parts = [
            (Some(self.pressure), dials.strength),
            (Some(self.answer), dials.power),
            (cost, dials.price),
        ];
        let (mut settings, mut declared, mut rules) = (String::new(), String::new(), String::new());
        for (part, at) in parts.into_iter().filter_map(|(part, at)| Some((part?, at))) {
            let text = template::connect(&dial(&part.rules, part, at), &ports);
            let (own_declared, own_rules) = template::split(&text);
            settings += &format!("{}\n", dial(&part.settings, part, at));
            declared += &format!("{own_declared}\n");
            rules += &format!("{own_rules}\n");
        }
        let game = if settings.trim().is_empty() {
            ""
        } else {
            "game \"Twist\""
        };
        let (host, name, hint) = (brief.kept.words().host, self.name(), self.hint());
        Some(format!(
            "rules 1 for {host}\n{game}\n{settings}{declared}mechanic {name}\nhint \"{hint}\"\n{rules}end"
        ))
    }

    pub fn name(&self) -> String {
        format!("{}_{}", self.pressure.name(), self.answer.name())
    }

    /// A sentence each for the pressure, the answer and the cost.
    pub fn hint(&self) -> String {
        let (cost, labelled) = match (self.form, self.partner) {
            (Form::Deepen, Some(partner)) => (partner.cost, partner.answer),
            _ => (self.cost, self.answer),
        };
        let answer = match cost {
            Some(cost) => format!(
                "{} to {}{}.",
                cost.deed[0].replace("$label", &labelled.label()[0]),
                if self.form == Form::Deepen {
                    "also "
                } else {
                    ""
                },
                self.answer.says[0]
            ),
            None => self.answer.says[0].clone(),
        };
        let cost = match (self.form, self.prize, self.cost) {
            (Form::Deepen, ..) | (_, None, None) => "",
            (_, Some((_, feat)), _) => &feat.says[0],
            (_, None, Some(cost)) => &cost.says[0],
        };
        format!("{} {answer} {cost}", self.pressure.says[0])
            .trim()
            .into()
    }
}
