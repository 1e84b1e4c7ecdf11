//! The three-part proof that a mechanic is a twist, and what sort of twist it is.

use playtest::{Estimate, Verdict};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::Comparison;

/// Every figure is a mean of the base game's progress, on seeds that no search saw. A part is null if
/// an earlier one failed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[ts(export_to = "evolve/")]
pub struct Proof {
    pub family: Family,
    /// What the rules that matter change.
    pub layers: Vec<Layer>,
    pub pays_points: bool,
    /// Null if the player has no way to answer the mechanic.
    pub answer: Option<Answer>,
    /// Against the bot with the parent's habits.
    pub knowing: Option<Contest>,
    /// Against the bot that never uses the answer.
    pub never: Option<Contest>,
    /// Against the bot that always uses it, or else the best that repeats one move.
    pub always: Option<Contest>,
    pub fairness: Option<Fairness>,
}

impl Proof {
    pub fn knowing_matters(&self) -> bool {
        self.knowing.is_some_and(|it| it.passed)
    }

    pub fn choosing_matters(&self) -> bool {
        [self.never, self.always]
            .iter()
            .all(|it| it.is_some_and(|it| it.passed))
    }

    pub fn is_fair(&self) -> bool {
        self.fairness.is_some_and(|it| it.passed)
    }

    pub fn is_whole(&self) -> bool {
        self.knowing_matters() && self.choosing_matters() && self.is_fair()
    }

    /// A sentence for each of the three parts.
    pub fn in_words(&self) -> [String; 3] {
        let said = |passed| if passed { "yes" } else { "no" };
        let against = |contest: Contest, rival: &str| {
            let Contest {
                aware,
                margin,
                pairs,
                ..
            } = contest;
            format!(
                "{aware:.1} against {:.1} {rival} (±{margin:.1}, {pairs} pairs)",
                contest.rival
            )
        };
        let knowing = match self.knowing {
            Some(it) => against(it, "with the old habits"),
            None => "it only changes constants or controls".into(),
        };
        let always = match self.answer {
            Some(Answer::Press) => "when always using it",
            _ => "when repeating one move",
        };
        let contests = [(self.never, "when never using it"), (self.always, always)];
        let contests = contests
            .into_iter()
            .filter_map(|(it, rival)| Some(against(it?, rival)));
        let choosing = match (contests.collect::<Vec<_>>(), self.answer) {
            (contests, _) if !contests.is_empty() => contests.join(", and "),
            (_, None) => "it gives the player no answer".into(),
            _ => "not tested, as knowing does not matter".into(),
        };
        let fair = match self.fairness {
            Some(it) if it.playable => {
                format!("{:.1} against {:.1} in the parent", it.child, it.parent)
            }
            _ => "the playability gate fails".into(),
        };
        [
            format!(
                "Knowing matters: {}. {}.",
                said(self.knowing_matters()),
                rules::title_of(&knowing)
            ),
            format!(
                "Choosing matters: {}. {}.",
                said(self.choosing_matters()),
                rules::title_of(&choosing)
            ),
            format!(
                "It is fair: {}. {}.",
                said(self.is_fair()),
                rules::title_of(&fair)
            ),
        ]
    }
}

/// How the player answers a twist.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
#[ts(export_to = "evolve/")]
pub enum Answer {
    /// With an input that no other rule reads.
    Press,
    /// By how they use the inputs that they had.
    Play,
}

/// The bot that knows the twist, against a rival on the same seeds.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, TS)]
#[ts(export_to = "evolve/")]
pub struct Contest {
    pub aware: f32,
    pub rival: f32,
    /// The lead that is beyond noise.
    pub margin: f32,
    pub pairs: u32,
    pub passed: bool,
}

impl Contest {
    pub fn new(aware: f32, lead: Estimate) -> Self {
        Self {
            aware,
            rival: aware - lead.mean,
            margin: lead.margin(),
            pairs: lead.samples,
            passed: lead.verdict() == Verdict::Better,
        }
    }
}

impl From<Contest> for Comparison {
    fn from(contest: Contest) -> Self {
        Self {
            difference: contest.aware - contest.rival,
            margin: contest.margin,
            pairs: contest.pairs,
        }
    }
}

/// The progress of the bot with human limits, in the child and in its parent.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, TS)]
#[ts(export_to = "evolve/")]
pub struct Fairness {
    pub child: f32,
    pub parent: f32,
    /// Whether the child passes the playability gate.
    pub playable: bool,
    pub passed: bool,
}

/// What sort of twist a mechanic is, as worked out from its rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
#[ts(export_to = "evolve/")]
pub enum Family {
    NewMeaning,
    Power,
    Threat,
    Behaviour,
    Past,
    Bending,
    Sight,
    OtherWin,
    /// No twist at all.
    Bonus,
}

impl Family {
    pub fn in_words(self) -> &'static str {
        match self {
            Self::NewMeaning => "An action gains a meaning",
            Self::Power => "A new power, with a price",
            Self::Threat => "A threat, with a counter",
            Self::Behaviour => "A thing that behaves",
            Self::Past => "The past returns",
            Self::Bending => "The world bends",
            Self::Sight => "Sight is a resource",
            Self::OtherWin => "Another way to win",
            Self::Bonus => "A bonus",
        }
    }
}

/// One of the six things about a game that a mechanic can change.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
#[ts(export_to = "evolve/")]
pub enum Layer {
    Actions,
    Motion,
    Sight,
    Feedback,
    Resources,
    Goal,
}

impl Layer {
    pub const ALL: [Self; 6] = [
        Self::Actions,
        Self::Motion,
        Self::Sight,
        Self::Feedback,
        Self::Resources,
        Self::Goal,
    ];

    pub fn in_words(self) -> &'static str {
        match self {
            Self::Actions => "what the player can do",
            Self::Motion => "how the state moves",
            Self::Sight => "what the player can see",
            Self::Feedback => "feedback",
            Self::Resources => "resources",
            Self::Goal => "what wins or loses",
        }
    }
}
