//! The words that a host adds to the language.

/// What a kind of thing is for. Mechanics written over roles move between games.
pub const ROLES: [&str; 7] = ["avatar", "hazard", "goal", "pickup", "shot", "wall", "ally"];

/// Everything that a host declares. A word's index in its list is how [`Host`](crate::Host) and
/// [`Event`](crate::Event) name it.
#[derive(Debug)]
pub struct Vocabulary {
    /// The name in a file's first line: `rules 1 for HOST`.
    pub host: &'static str,
    /// Kinds that the host has without a file declaring them. They take the first kind indices.
    pub kinds: &'static [HostKind],
    /// Each event has at most two `{thing}` slots and one choice.
    pub events: &'static [Word],
    /// Each verb has at most four slots.
    pub verbs: &'static [Word],
    /// Numbers of the whole game, such as `score`.
    pub globals: &'static [Property],
    /// Numbers of one thing, such as `hazard.x`.
    pub properties: &'static [Property],
    /// Ways to choose one thing of a kind, such as `nearest`. A bare noun that the event did not
    /// bind uses the first, so there must be one.
    pub pickers: &'static [Word],
    /// The lines allowed under `game`.
    pub game_settings: &'static [Word],
    /// The lines allowed under `kind`. With none, files cannot declare kinds.
    pub kind_settings: &'static [Word],
    /// The lines allowed under `level`. With none, files cannot declare levels.
    pub level_settings: &'static [Word],
}

impl Vocabulary {
    /// Every phrase that a hint can take from this host, for a translator.
    pub fn phrases(&self) -> impl Iterator<Item = &'static str> {
        let words = self
            .events
            .iter()
            .chain(self.verbs)
            .flat_map(|it| [it.phrase, it.deed, it.aimed]);
        let numbers = (self.globals.iter().chain(self.properties))
            .flat_map(|it| [it.phrase, it.more, it.less, it.high, it.low, it.matched]);
        words.chain(numbers).filter(|it| !it.is_empty())
    }
}

#[derive(Debug)]
pub struct HostKind {
    pub name: &'static str,
    /// From [`ROLES`], the main one first.
    pub roles: &'static [&'static str],
}

/// An event, verb, picker or setting.
#[derive(Clone, Copy, Debug)]
pub struct Word {
    pub(crate) pattern: &'static str,
    pub(crate) phrase: &'static str,
    pub(crate) deed: &'static str,
    /// See [`Word::aimed`].
    pub(crate) aimed: &'static str,
    pub(crate) cosmetic: bool,
    pub(crate) input: bool,
    pub(crate) tidying: bool,
    pub(crate) hostile: bool,
}

/// One piece of a pattern, after its name.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Piece {
    Literal(&'static str),
    Number,
    /// A plain number within these bounds.
    Bounded(f32, f32),
    Thing,
    Kind,
    Text,
    /// A choice of words, separated by `|`.
    Choice(&'static str),
}

impl Word {
    /// `pattern` is how it is written: a name that is unique in its list, then plain words and
    /// slots, as in `spawn {kind} at {thing}`. The slots are `{number}` (any expression),
    /// `{1..50}` (a plain number in that range), `{thing}`, `{kind}`, `{this|that}` and, in
    /// settings, `{text}`.
    ///
    /// `phrase` describes it in plain words, with `{0}`, `{1}`… for the slots: an instruction for a
    /// verb ("drop {0} at {1}"), a clause for an event ("when {0} touches {1}"), an adjective for a
    /// picker, and what it means for a setting.
    pub const fn new(pattern: &'static str, phrase: &'static str) -> Self {
        Self {
            pattern,
            phrase,
            deed: "",
            aimed: "",
            cosmetic: false,
            input: false,
            tidying: false,
            hostile: false,
        }
    }

    /// For an event that the player causes, sets the instruction that describes it: "touch {1}". An
    /// event with two things uses it only when the first is the avatar.
    pub const fn deed(mut self, deed: &'static str) -> Self {
        self.deed = deed;
        self
    }

    /// Sets the instruction to use when the event's first thing is a shot, such as "hit {1} with
    /// {0}".
    pub const fn aimed(mut self, aimed: &'static str) -> Self {
        self.aimed = aimed;
        self
    }

    /// Uses the [`deed`](Self::deed) only when the event's thing is a hazard.
    pub const fn hostile(mut self) -> Self {
        self.hostile = true;
        self
    }

    /// Marks a word that changes only how the game looks or sounds, so that comparisons ignore it.
    pub const fn cosmetic(mut self) -> Self {
        self.cosmetic = true;
        self
    }

    /// Marks an event that is a raw input, such as a button press.
    pub const fn input(mut self) -> Self {
        self.input = true;
        self
    }

    /// Marks a verb that descriptions leave out when it acts on a new thing, or on a harmless thing
    /// that the event brought.
    pub const fn tidying(mut self) -> Self {
        self.tidying = true;
        self
    }

    pub fn name(&self) -> &'static str {
        self.pattern.split(' ').next().unwrap_or_default()
    }

    pub fn pattern(&self) -> &'static str {
        self.pattern
    }

    pub fn is_cosmetic(&self) -> bool {
        self.cosmetic
    }

    pub(crate) fn pieces(&self) -> impl Iterator<Item = Piece> + use<> {
        self.pattern.split(' ').skip(1).map(|piece| {
            let Some(slot) = piece.strip_prefix('{').and_then(|s| s.strip_suffix('}')) else {
                return Piece::Literal(piece);
            };
            let bounds = (slot.split_once(".."))
                .and_then(|(low, high)| Some((low.parse().ok()?, high.parse().ok()?)));
            match (slot, bounds) {
                (_, Some((low, high))) => Piece::Bounded(low, high),
                ("number", _) => Piece::Number,
                ("thing", _) => Piece::Thing,
                ("kind", _) => Piece::Kind,
                ("text", _) => Piece::Text,
                _ => Piece::Choice(slot),
            }
        })
    }

    pub(crate) fn slots(&self) -> impl Iterator<Item = Piece> + use<> {
        self.pieces()
            .filter(|piece| !matches!(piece, Piece::Literal(_)))
    }
}

/// A number that rules can read, and perhaps change. In its phrases `{0}` is the thing that it
/// belongs to and `{n}` the number in the rule. A phrase left out gets a plainer one.
#[derive(Clone, Copy, Debug)]
pub struct Property {
    pub(crate) name: &'static str,
    pub(crate) phrase: &'static str,
    pub(crate) writable: bool,
    pub(crate) signed: bool,
    pub(crate) yielding: bool,
    pub(crate) more: &'static str,
    pub(crate) less: &'static str,
    pub(crate) high: &'static str,
    pub(crate) low: &'static str,
    pub(crate) matched: &'static str,
}

impl Property {
    /// A read-only number. `phrase` is a noun: "the speed of {0}".
    pub const fn new(name: &'static str, phrase: &'static str) -> Self {
        Self {
            name,
            phrase,
            writable: false,
            signed: false,
            yielding: false,
            more: "",
            less: "",
            high: "",
            low: "",
            matched: "",
        }
    }

    /// Lets rules change the number. `more` and `less` describe raising and lowering it: "speed {0}
    /// up", "slow {0}".
    pub const fn writable(mut self, more: &'static str, less: &'static str) -> Self {
        (self.writable, self.more, self.less) = (true, more, less);
        self
    }

    /// Sets the phrases for the number being above and below a bound: "while falling", "while
    /// rising".
    pub const fn tested(mut self, high: &'static str, low: &'static str) -> Self {
        (self.high, self.low) = (high, low);
        self
    }

    /// Marks a number whose sign is a direction, so that setting it above zero is described as
    /// raising it.
    pub const fn signed(mut self) -> Self {
        self.signed = true;
        self
    }

    /// Lets a file declare a meter with this global's name, which then hides the global. A host can
    /// so add a global without breaking existing files.
    pub const fn yielding(mut self) -> Self {
        self.yielding = true;
        self
    }

    /// Sets the phrase for copying the number from thing `{1}`: "bring {0} level with {1}".
    pub const fn matched(mut self, phrase: &'static str) -> Self {
        self.matched = phrase;
        self
    }

    pub fn name(&self) -> &'static str {
        self.name
    }
}

pub(crate) fn find_word(words: &'static [Word], name: &str) -> Option<(u16, &'static Word)> {
    (0..).zip(words).find(|(_, word)| word.name() == name)
}

pub(crate) fn find_property(
    properties: &'static [Property],
    name: &str,
) -> Option<(u16, &'static Property)> {
    (0..).zip(properties).find(|(_, it)| it.name == name)
}

/// Declares an enum and its list of [`Word`]s or [`Property`]s together, so they stay in step.
///
/// ```
/// use rules::Word;
///
/// rules::words! {
///     pub enum Verb: Word {
///         Remove => Word::new("remove {thing}", "remove {0}"),
///         Heal => Word::new("heal {number}", "heal {0}"),
///     }
/// }
/// assert_eq!(Verb::WORDS[Verb::Heal as usize].name(), "heal");
/// assert_eq!(Verb::at(1), Verb::Heal);
/// ```
#[macro_export]
macro_rules! words {
    ($(#[$meta:meta])* $vis:vis enum $name:ident: $spec:ty {
        $($(#[$doc:meta])* $variant:ident => $word:expr),+ $(,)?
    }) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[repr(u16)]
        $vis enum $name { $($(#[$doc])* $variant),+ }

        impl $name {
            $vis const WORDS: &'static [$spec] = &[$($word),+];

            /// The word at an index that the interpreter gave.
            #[allow(dead_code)]
            $vis fn at(index: u16) -> Self {
                const ALL: &[$name] = &[$($name::$variant),+];
                ALL[usize::from(index)]
            }
        }
    };
}
