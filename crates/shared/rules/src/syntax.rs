//! A rules file as it was written. Composers build and edit these; [`check`](crate::check)
//! turns one into something that runs.

use crate::Place;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Document {
    /// Empty in a file with no `game` line, such as a mod or an archive entry.
    pub title: String,
    pub settings: Vec<Phrase>,
    pub kinds: Vec<Kind>,
    pub meters: Vec<Meter>,
    pub levels: Vec<Level>,
    pub mechanics: Vec<Mechanic>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Name {
    pub text: String,
    pub at: Place,
}

impl From<&str> for Name {
    fn from(text: &str) -> Self {
        Self {
            text: text.into(),
            at: Place::default(),
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Kind {
    pub name: Name,
    /// The kind's roles, the main one first. Never empty.
    pub roles: Vec<Name>,
    pub settings: Vec<Phrase>,
}

/// A number between zero and `max` that belongs to the rules.
#[derive(Clone, Debug, PartialEq)]
pub struct Meter {
    pub name: Name,
    pub max: f32,
    pub start: f32,
    /// How much the meter loses each second.
    pub drain: f32,
    /// Whether its value is carried into the next attempt.
    pub kept: bool,
    /// Whether it is left out of the HUD.
    pub hidden: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Level {
    pub title: String,
    pub settings: Vec<Phrase>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Mechanic {
    pub name: Name,
    /// A description for the player, which replaces the one derived from the rules.
    pub hint: Option<String>,
    pub rules: Vec<Rule>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Rule {
    pub at: Place,
    pub trigger: Trigger,
    pub condition: Option<Expr>,
    pub actions: Vec<Action>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Trigger {
    Start,
    Tick,
    /// The period, in seconds.
    Every(f32),
    Full(Name),
    Empty(Name),
    Host(Phrase),
}

/// A use of one of the host's events, verbs or settings.
#[derive(Clone, Debug, PartialEq)]
pub struct Phrase {
    pub name: Name,
    /// One for each slot of the word's pattern.
    pub args: Vec<Arg>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Arg {
    Number(Expr),
    Thing(Target),
    Kind(Name),
    Choice(Name),
    Text(String),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Target {
    /// The thing of that name that the event or the `each` brings. If there is none, the host's
    /// first picker chooses one.
    Noun(Name),
    Picked {
        picker: Name,
        noun: Name,
    },
    /// The event's last thing.
    It(Place),
    /// What the rule last made.
    New(Place),
}

/// A meter, a global, the event's `amount`, or a property of a thing.
#[derive(Clone, Debug, PartialEq)]
pub struct Slot {
    pub thing: Option<Target>,
    pub name: Name,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Action {
    Change {
        how: Change,
        slot: Slot,
        value: Expr,
    },
    /// Multiplies a global for a while.
    Boost {
        global: Name,
        factor: Expr,
        seconds: Expr,
    },
    /// Stops the event from reaching later rules, and tells the host to cancel it.
    Block,
    Each {
        noun: Name,
        filter: Option<Expr>,
        action: Box<Action>,
    },
    Host(Phrase),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Change {
    Set,
    Add,
    Take,
    Scale,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Expr {
    Number(f32),
    Read(Slot),
    Negate(Box<Expr>),
    Not(Box<Expr>),
    Binary(Operator, Box<Expr>, Box<Expr>),
    Call(Function, Vec<Expr>),
    Count(Name),
    Distance(Target, Target),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operator {
    Or,
    And,
    Less,
    AtMost,
    Equal,
    Unequal,
    AtLeast,
    Greater,
    Plus,
    Minus,
    Times,
    Over,
}

/// How tightly `not` binds: between `and` and the comparisons.
pub(crate) const NOT_LEVEL: u8 = 3;
/// How tightly a minus sign binds: above every operator.
pub(crate) const SIGN_LEVEL: u8 = 7;

impl Operator {
    /// Each operator with its spelling and how tightly it binds, in the order declared.
    pub(crate) const ALL: [(Self, &str, u8); 12] = [
        (Self::Or, "or", 1),
        (Self::And, "and", 2),
        (Self::Less, "<", 4),
        (Self::AtMost, "<=", 4),
        (Self::Equal, "=", 4),
        (Self::Unequal, "!=", 4),
        (Self::AtLeast, ">=", 4),
        (Self::Greater, ">", 4),
        (Self::Plus, "+", 5),
        (Self::Minus, "-", 5),
        (Self::Times, "*", 6),
        (Self::Over, "/", 6),
    ];

    pub(crate) fn spelling(self) -> &'static str {
        Self::ALL[self as usize].1
    }

    pub(crate) fn level(self) -> u8 {
        Self::ALL[self as usize].2
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Function {
    Abs,
    Min,
    Max,
    Random,
    Chance,
    Floor,
}

impl Function {
    /// Each function with its spelling and how many numbers it takes, in the order declared.
    pub(crate) const ALL: [(Self, &str, usize); 6] = [
        (Self::Abs, "abs", 1),
        (Self::Min, "min", 2),
        (Self::Max, "max", 2),
        (Self::Random, "random", 2),
        (Self::Chance, "chance", 1),
        (Self::Floor, "floor", 1),
    ];

    pub(crate) fn spelling(self) -> &'static str {
        Self::ALL[self as usize].1
    }
}

impl Phrase {
    /// The plain number in a slot of a setting, or zero.
    pub fn number(&self, slot: usize) -> f32 {
        match self.args.get(slot) {
            Some(Arg::Number(Expr::Number(value))) => *value,
            _ => 0.0,
        }
    }

    /// The text, choice or kind in a slot of a setting, or nothing.
    pub fn text(&self, slot: usize) -> &str {
        match self.args.get(slot) {
            Some(Arg::Text(text)) => text,
            Some(Arg::Choice(name) | Arg::Kind(name)) => &name.text,
            _ => "",
        }
    }
}

impl Target {
    pub fn noun(&self) -> Option<&Name> {
        match self {
            Self::Noun(noun) | Self::Picked { noun, .. } => Some(noun),
            Self::It(_) | Self::New(_) => None,
        }
    }
}

impl Trigger {
    /// The kinds or roles of the things that the event brings.
    pub fn nouns(&self) -> impl Iterator<Item = &Name> {
        let args = match self {
            Self::Host(phrase) => phrase.args.as_slice(),
            _ => &[],
        };
        args.iter().filter_map(|arg| match arg {
            Arg::Thing(target) => target.noun(),
            _ => None,
        })
    }
}

impl Document {
    pub fn mechanic(&self, name: &str) -> Option<&Mechanic> {
        self.mechanics.iter().find(|it| it.name.text == name)
    }

    pub fn meter(&self, name: &str) -> Option<&Meter> {
        self.meters.iter().find(|it| it.name.text == name)
    }

    pub fn kind(&self, name: &str) -> Option<&Kind> {
        self.kinds.iter().find(|it| it.name.text == name)
    }

    /// Every rule with the index of its mechanic. A rule's position here is its index in
    /// [`Machine::firings`](crate::Machine::firings).
    pub fn rules(&self) -> impl Iterator<Item = (usize, &Rule)> {
        (self.mechanics.iter().enumerate())
            .flat_map(|(index, mechanic)| mechanic.rules.iter().map(move |rule| (index, rule)))
    }

    /// The name and roles of every kind, the host's first: the order of kind indices.
    pub(crate) fn kinds_and_roles<'a>(
        &'a self,
        words: &crate::Vocabulary,
    ) -> Vec<(&'a str, Vec<&'a str>)> {
        let hosted = words.kinds.iter().map(|it| (it.name, it.roles.to_vec()));
        let declared = self.kinds.iter().map(|kind| {
            let roles = kind.roles.iter().map(|role| role.text.as_str());
            (kind.name.text.as_str(), roles.collect())
        });
        hosted.chain(declared).collect()
    }
}
