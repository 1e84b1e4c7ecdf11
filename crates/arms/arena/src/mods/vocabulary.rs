//! The words that the arena adds to the rule language.

use rules::{HostKind, Property, Vocabulary, Word};

pub static VOCABULARY: Vocabulary = Vocabulary {
    host: "arena",
    kinds: Kind::WORDS,
    events: RuleEvent::WORDS,
    verbs: Verb::WORDS,
    globals: Global::WORDS,
    properties: ThingProperty::WORDS,
    pickers: Picker::WORDS,
    game_settings: &[],
    kind_settings: &[],
    level_settings: &[],
};

const fn kind(name: &'static str, roles: &'static [&'static str]) -> HostKind {
    HostKind { name, roles }
}

rules::words! {
    /// The enemies are in the order of the table's rows.
    pub enum Kind: HostKind {
        Hero => kind("hero", &["avatar"]),
        Chomper => kind("chomper", &["hazard"]),
        Rabbit => kind("rabbit", &["hazard"]),
        Bear => kind("bear", &["hazard"]),
        Crystal => kind("crystal", &["pickup"]),
        Orbiter => kind("orbiter", &["ally"]),
        Blade => kind("blade", &["shot"]),
        Bullet => kind("bullet", &["shot"]),
        Warning => kind("warning", &[]),
    }
}

rules::words! {
    pub enum RuleEvent: Word {
        Dash => Word::new("dash", "when you dash").deed("dash"),
        Nova => Word::new("nova", "when the nova fires").deed("fire the nova"),
        Hit => Word::new("hit {thing}", "when {0} is hit").deed("hit {0}"),
        Ram => Word::new("ram {thing}", "when you dash through {0}").deed("dash through {0}"),
        Critical => Word::new("critical {thing}", "when {0} takes a critical")
            .deed("land a critical on {0}"),
        Kill => Word::new("kill {thing}", "when {0} is defeated").deed("defeat {0}"),
        Hurt => Word::new("hurt", "when you are hurt"),
        Frenzy => Word::new("frenzy", "when a frenzy starts").deed("start a frenzy"),
        Collect => Word::new("collect", "when you collect a crystal").deed("collect a crystal"),
        Throw => Word::new("throw", "when your blades are thrown").deed("throw your blades"),
        Catch => Word::new("catch", "when a blade comes back").deed("catch a blade"),
        Shoot => Word::new("shoot", "when your shooter fires"),
        Upgrade => Word::new("upgrade", "when you pick a card").deed("pick a card"),
        Surge => Word::new("surge", "when a surge comes"),
        Explode => Word::new("explode {thing}", "when {0} explodes"),
        Land => Word::new("land", "when your dash ends").deed("end a dash"),
        Stand => Word::new("stand", "when you stand still").deed("stand still for a moment"),
        Enter => Word::new("enter {thing}", "when you step into {0} circle")
            .deed("step into {0} circle"),
    }
}

rules::words! {
    pub enum Verb: Word {
        Spawn => Word::new("spawn {kind} at {thing}", "drop {0} on {1}"),
        Remove => Word::new("remove {thing}", "remove {0}"),
        Damage => Word::new("damage {thing} by {number}", "deal {1} damage to {0}"),
        Blast => Word::new(
            "blast {number} within {number} of {thing}",
            "deal {0} damage within {1} of {2}",
        ),
        Push => Word::new("push {thing} by {number}", "knock back {0}"),
        Attract => Word::new("attract crystals", "draw in every crystal"),
        Shield => Word::new("shield for {number}", "raise a shield for {0} s"),
        Refresh => Word::new("refresh dash", "get your dash back"),
        Reload => Word::new("reload {blades|shooter}", "reload your {0} at once"),
        Unleash => Word::new("unleash {nova|frenzy}", "unleash a free {0}"),
    }
}

rules::words! {
    /// The first five multiply something, and start at 1.
    pub enum Global: Property {
        Speed => Property::new("speed", "your speed").writable("run faster", "run slower"),
        Pace => Property::new("pace", "the horde's pace")
            .writable("hurry the horde", "slow the horde"),
        Power => Property::new("power", "your damage").writable("hit harder", "hit softer"),
        Haste => Property::new("haste", "your attack speed")
            .writable("attack faster", "attack slower"),
        Magnet => Property::new("magnet", "your magnet")
            .writable("widen your magnet", "narrow your magnet"),
        Health => Property::new("health", "your HP").writable("heal {n} HP", "lose {n} HP"),
        Energy => Property::new("energy", "your nova's energy")
            .writable("charge the nova by {n}", "spend {n} nova energy"),
        Streak => Property::new("streak", "your streak")
            .writable("add {n} to your streak", "spend {n} of your streak"),
        Score => Property::new("score", "the number defeated"),
        Rank => Property::new("rank", "your level"),
        Wave => Property::new("wave", "the wave"),
        Time => Property::new("time", "the time").tested("after {n} s", "before {n} s"),
        Moving => Property::new("moving", "your movement")
            .tested("while moving", "while standing still"),
        Dashing => Property::new("dashing", "your dash")
            .tested("while dashing", "while not dashing"),
        Frenzied => Property::new("frenzied", "your frenzy")
            .tested("during a frenzy", "outside a frenzy"),
        Xp => Property::new("xp", "your XP").writable("gain {n} XP", "").yielding(),
        Crowd => Property::new("crowd", "the crowd around you")
            .tested("with over {n} enemies close by", "with under {n} enemies close by")
            .yielding(),
        Circled => Property::new("circled", "your place in a warning circle")
            .tested("inside a warning circle", "clear of every warning circle")
            .yielding(),
    }
}

rules::words! {
    pub enum ThingProperty: Property {
        X => Property::new("x", "how far right {0} is")
            .writable("move {0} right", "move {0} left"),
        Y => Property::new("y", "how far down {0} is").writable("move {0} down", "move {0} up"),
        Distance => Property::new("distance", "the distance to {0}")
            .tested("farther than {n} away", "within {n} of you"),
        Hp => Property::new("hp", "the HP of {0}"),
        Speed => Property::new("speed", "the speed of {0}").writable("speed {0} up", "slow {0}"),
    }
}

rules::words! {
    pub enum Picker: Word {
        Nearest => Word::new("nearest", "nearest"),
        Farthest => Word::new("farthest", "farthest"),
    }
}
