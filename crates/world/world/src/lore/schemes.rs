//! The entries of a lore file for schemes, for factions' moves and for people who rise.

use serde::Deserialize;

use super::{Effects, Lore, Needs, OutcomeRule, Piece, Role, Tags, Text};
use crate::model::{EventKind, QuestKind};

/// Each secret step can be found out in at least this many ways.
const LEAST_CLUES: usize = 3;

fn yes() -> bool {
    true
}

fn one() -> f32 {
    1.0
}

fn usual_turns() -> [u16; 2] {
    [8, 11]
}

fn thugs() -> String {
    "thugs".into()
}

#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SchemeRule {
    pub key: String,
    /// The kind of its events.
    pub kind: EventKind,
    #[serde(default = "one")]
    pub weight: f32,
    /// The conditions on the city that it is aimed at, and on the antagonist.
    #[serde(default)]
    pub needs: Needs,
    #[serde(default)]
    pub who: Needs,
    /// The tones and livelihoods in which it is likelier.
    #[serde(default)]
    pub suits: Tags,
    /// Whether one of the ploys is put among its steps.
    #[serde(default = "yes")]
    pub ploy: bool,
    pub title: Text,
    pub goal: Text,
    pub motive: Text,
    #[serde(default)]
    pub terms: Text,
    /// How the victor holds the city, and what becomes of the victory when that hold is broken.
    #[serde(default)]
    pub hold: Text,
    #[serde(default)]
    pub freed: Text,
    /// The last is the finale.
    pub step: Vec<StepRule>,
}

#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct StepRule {
    /// Only a ploy needs one.
    #[serde(default)]
    pub key: String,
    /// The kind of its quest, and the key of those who fight for it.
    #[serde(default)]
    pub kind: QuestKind,
    #[serde(default = "thugs")]
    pub foes: String,
    #[serde(default = "usual_turns")]
    pub turns: [u16; 2],
    /// It happens in `{near}`, and not in `{city}`.
    #[serde(default)]
    pub near: bool,
    pub plan: Text,
    pub sign_title: Text,
    pub sign: Text,
    #[serde(default)]
    pub pressure: Effects,
    pub quest: Text,
    pub objective: Text,
    pub clues: Vec<Text>,
    pub title: Text,
    pub result: Text,
    pub effects: Effects,
    pub deed: Text,
    pub foiled: Text,
    #[serde(default)]
    pub adapt: Text,
}

/// A quest that a scheme gives rise to, besides those of its steps: a reprisal or an uprising.
#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ErrandRule {
    pub key: String,
    pub kind: QuestKind,
    #[serde(default = "thugs")]
    pub foes: String,
    /// The title of a reprisal's event, and what that does to the gauges and to the party's name.
    #[serde(default)]
    pub title: Text,
    #[serde(default)]
    pub effects: Effects,
    #[serde(default)]
    pub reputation: i16,
    pub text: Text,
    pub quest: Text,
    pub objective: Text,
    pub complication: Text,
    pub choice: Vec<OutcomeRule>,
    pub ignored: OutcomeRule,
    /// How a reprisal ends if its scheme, or somebody whom it needs, ends first.
    #[serde(default)]
    pub overtaken: Text,
}

/// What a faction works towards, and the moves that it makes for it, in order.
#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct AimRule {
    pub key: String,
    pub text: Text,
    pub moves: Vec<MoveRule>,
}

#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct MoveRule {
    pub kind: EventKind,
    pub title: Text,
    pub text: Text,
    pub effects: Effects,
    #[serde(default)]
    pub reputation: i16,
}

/// A step up from one trade to another.
#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RiseRule {
    pub from: String,
    pub to: String,
    pub title: Text,
    pub text: Text,
}

impl Text {
    /// Whether it names the value `{$name}` in its own words.
    pub(crate) fn names(&self, name: &str) -> bool {
        let mut names = false;
        self.visit(&mut |piece| {
            names |= matches!(piece, Piece::Noun(Role::Given(given), _) if given == name);
        });
        names
    }
}

impl SchemeRule {
    pub fn texts(&self) -> impl Iterator<Item = &Text> {
        let own = [
            &self.title,
            &self.goal,
            &self.motive,
            &self.terms,
            &self.hold,
            &self.freed,
        ];
        (own.into_iter()).chain(self.step.iter().flat_map(StepRule::texts))
    }
}

impl StepRule {
    pub fn texts(&self) -> impl Iterator<Item = &Text> {
        let own = [
            &self.plan,
            &self.sign_title,
            &self.sign,
            &self.quest,
            &self.objective,
            &self.title,
            &self.result,
            &self.deed,
            &self.foiled,
            &self.adapt,
        ];
        own.into_iter().chain(&self.clues)
    }

    fn check(&self, is_finale: bool) -> Result<(), String> {
        if self.clues.len() < LEAST_CLUES {
            return Err(format!("needs at least {LEAST_CLUES} clues."));
        }
        if self.turns[0] == 0 || self.turns[0] > self.turns[1] {
            return Err("needs turns = [least, most], from 1 up.".into());
        }
        let signs = [("sign_title", &self.sign_title), ("sign", &self.sign)];
        let rest = [
            ("quest", &self.quest),
            ("objective", &self.objective),
            ("title", &self.title),
            ("result", &self.result),
        ];
        let public = signs
            .into_iter()
            .chain(rest.into_iter().filter(|_| !is_finale));
        check_public(public, &["villain", "aide", "base"])?;
        let earned = [("deed", &self.deed), ("foiled", &self.foiled)];
        check_public(
            earned.into_iter().filter(|_| !is_finale),
            &["villain", "base"],
        )
    }
}

impl ErrandRule {
    fn texts(&self) -> impl Iterator<Item = &Text> {
        let own = [
            &self.title,
            &self.text,
            &self.quest,
            &self.objective,
            &self.complication,
            &self.overtaken,
        ];
        let outcomes = self.choice.iter().chain([&self.ignored]);
        (own.into_iter()).chain(outcomes.flat_map(|it| [&it.action, &it.result]))
    }
}

/// Refuses a text that players may read before they have learnt one of the `secrets` in it.
fn check_public<'t>(
    mut texts: impl Iterator<Item = (&'t str, &'t Text)>,
    secrets: &[&str],
) -> Result<(), String> {
    texts.try_for_each(|(field, text)| match secrets.iter().find(|it| text.names(it)) {
        Some(secret) => Err(format!(
            "has {{${secret}}} in `{field}`, where players would read it. Keep it for the plan and the clues."
        )),
        None => Ok(()),
    })
}

impl Lore {
    fn moves(&self) -> impl Iterator<Item = &MoveRule> {
        let lists = [&self.feud, &self.pact, &self.gift, &self.spite];
        (lists.into_iter().flatten()).chain(self.aim.iter().flat_map(|it| &it.moves))
    }

    /// Checks the entries of this file's kinds.
    pub(super) fn check_schemes(&self) -> Result<(), String> {
        let errands = self.reprisal.iter().chain(&self.uprising);
        let schemes = self.scheme.iter().map(|it| ("scheme", &it.key));
        let keys = schemes
            .chain(self.ploy.iter().map(|it| ("ploy", &it.key)))
            .chain(self.reprisal.iter().map(|it| ("reprisal", &it.key)))
            .chain(self.uprising.iter().map(|it| ("uprising", &it.key)))
            .chain(self.aim.iter().map(|it| ("aim", &it.key)));
        let mut seen = std::collections::BTreeSet::new();
        for (list, key) in keys {
            if key.is_empty() || !seen.insert((list, key)) {
                return Err(format!(
                    "each entry of `{list}` needs a key of its own, but two have \"{key}\"."
                ));
            }
        }
        for scheme in &self.scheme {
            if scheme.step.is_empty() {
                return Err(format!("scheme \"{}\" needs a step.", scheme.key));
            }
            check_public(
                [("title", &scheme.title)].into_iter(),
                &["villain", "aide", "base"],
            )
            .map_err(|fault| format!("scheme \"{}\" {fault}", scheme.key))?;
            for (number, step) in (1..).zip(&scheme.step) {
                let checked = step.check(number == scheme.step.len());
                checked.map_err(|it| format!("step {number} of scheme \"{}\" {it}", scheme.key))?;
            }
        }
        for ploy in &self.ploy {
            (ploy.check(false)).map_err(|fault| format!("ploy \"{}\" {fault}", ploy.key))?;
        }
        for it in &self.reprisal {
            let texts = [
                ("title", &it.title),
                ("text", &it.text),
                ("quest", &it.quest),
                ("objective", &it.objective),
                ("ignored", &it.ignored.result),
                ("overtaken", &it.overtaken),
            ];
            check_public(texts.into_iter(), &["villain", "aide", "base"])
                .map_err(|fault| format!("reprisal \"{}\" {fault}", it.key))?;
        }
        let steps = self.scheme.iter().flat_map(|it| &it.step).chain(&self.ploy);
        let mut foes = (steps.map(|it| &it.foes)).chain(errands.clone().map(|it| &it.foes));
        if let Some(key) = foes.find(|&key| self.monster.iter().all(|it| it.key != *key)) {
            return Err(format!(
                "no `monster` has the key \"{key}\". Add it, or correct the key."
            ));
        }
        let mut trades = self.rise.iter().flat_map(|it| [&it.from, &it.to]);
        if let Some(key) = trades.find(|&key| self.trade.iter().all(|it| it.key != *key)) {
            return Err(format!(
                "no `trade` has the key \"{key}\". Add it, or correct the key."
            ));
        }
        let texts = (self.scheme.iter().flat_map(SchemeRule::texts))
            .chain(self.ploy.iter().flat_map(StepRule::texts))
            .chain(errands.flat_map(ErrandRule::texts))
            .chain(self.aim.iter().map(|it| &it.text))
            .chain(self.moves().flat_map(|it| [&it.title, &it.text]))
            .chain(self.rise.iter().flat_map(|it| [&it.title, &it.text]));
        let mut unknown = None;
        let texts = texts.inspect(|text| {
            text.visit(&mut |piece| {
                if let Piece::Noun(Role::Given(name), _) | Piece::Agree(Role::Given(name), _) =
                    piece
                    && !VALUES.contains(&&**name)
                {
                    unknown = Some(name.clone());
                }
            });
        });
        self.parts.check_all(texts)?;
        match unknown {
            Some(name) => Err(format!(
                "{{${name}}} is not a value. The values are {}.",
                VALUES.join(", ")
            )),
            None => Ok(()),
        }
    }
}

/// What the texts of these entries may ask for with a `$`.
const VALUES: [&str; 11] = [
    "villain", "aide", "mark", "base", "deed", "rival", "threat", "relic", "servants", "sigil",
    "doom",
];
