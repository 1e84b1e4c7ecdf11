//! The events, verbs, numbers and settings that the engine adds to the rule language.

use rules::{Property, Vocabulary, Word};

pub static WORDS: Vocabulary = Vocabulary {
    host: "arcade",
    kinds: &[],
    events: EngineEvent::WORDS,
    verbs: Verb::WORDS,
    globals: Global::WORDS,
    properties: Attribute::WORDS,
    pickers: Picker::WORDS,
    game_settings: &[
        Word::new("about {text}", "one line for the title screen").cosmetic(),
        Word::new("tags {text}", "words by which a prompt finds it").cosmetic(),
        Word::new(
            "sky {dusk|dawn|night|day|space|reef|cave|paper|attic}",
            "the backdrop",
        )
        .cosmetic(),
        Word::new(
            "buttons {text} {text}",
            "what the main and second buttons do",
        )
        .cosmetic(),
        Word::new("size {100..2000} {100..2000}", "width and height"),
        Word::new("gravity {-10000..10000}", "downward acceleration"),
        Word::new("scroll {0..2000}", "how fast scrolling things move left"),
        Word::new("lives {1..9}", "attempts in a run"),
        Word::new(
            "controls {tap|steer|slide|walk|point|draw}",
            "how it is played",
        ),
        Word::new(
            "puzzle",
            "fixed levels that can be tried again for free, and must be solvable",
        ),
        Word::new(
            "grid {4..500} {4..500}",
            "the size of a map's tiles, and of a plot",
        ),
        Word::new(
            "plots {0..2000} {0..2000}",
            "the heights between which things can be built",
        ),
        Word::new(
            "tool {kind} costs {0..100000}",
            "something to build, and its price in ink",
        ),
        Word::new("ink {0..100000}", "the ink that an attempt starts with"),
        Word::new(
            "strokes {kind} up to {1..100000}",
            "what drawing makes, and how much ink",
        ),
    ],
    kind_settings: &[
        Word::new(
            "look {moth|reeds|orb|star|ring|thorn|ghost|block|drop|bolt|heart|gem|key|\
             ship|jelly|saucer|rock|raft|ball|brick|squid|clam|coral|puffer|crab|egg|\
             flame|dew|stone|pool|door|plate|bars|archway|cup|tap|spring|\
             feather|funnel|bell|pearl|mirror|coin|hoop|hive|snowflake|lantern|\
             cat|dog|rabbit|frog|bee|fish|bird|robot|dragon|zombie|cloud|flower|\
             veil|crate|web|ice|laser|wind|shield|bomb|magnet|fan|hourglass|portal|spike|\
             bubble|steam|eye|arrow|mine|anchor|wasp|bat} \
             {gold|coral|mint|sky|violet|cream|moss|slate}",
            "its picture and colour",
        )
        .cosmetic(),
        Word::new("label {text}", "a word that is drawn beside it").cosmetic(),
        Word::new("shows {charge|health|load}", "a number that is drawn on it").cosmetic(),
        Word::new("aims", "a dotted line shows where it is heading").cosmetic(),
        Word::new(
            "sound {chime|thud|zap|whoosh|pop|buzz}",
            "what is heard as it comes into view",
        )
        .cosmetic(),
        Word::new(
            "warns {0.1..10}",
            "seconds for which it is only a still, harmless outline",
        ),
        Word::new(
            "forgiving",
            "the first that would cost a life vanishes instead",
        ),
        Word::new("circle {1..500}", "a disc of this radius"),
        Word::new("box {1..2000} {1..2000}", "a box of this width and height"),
        Word::new(
            "gap {1..2000} {1..2000}",
            "a wall from top to bottom, with an opening",
        ),
        Word::new("weight {-10..10}", "how much gravity pulls it"),
        Word::new("moves {-3000..3000} {-3000..3000}", "its starting velocity"),
        Word::new("fastest {1..3000}", "its top speed"),
        Word::new("health {0.1..10000}", "how much hitting it takes"),
        Word::new("lasts {0.1..600}", "seconds until it vanishes"),
        Word::new(
            "bounces {0..1}",
            "solids stop it, and it keeps this share of its speed",
        ),
        Word::new("scrolls", "it moves with the scenery"),
        Word::new("solid", "it stops things that bounce"),
        Word::new("fluid", "a particle that pushes others of its kind away"),
        Word::new("fenced", "it cannot leave the screen"),
    ],
    level_settings: &[
        Word::new(
            "place {kind} at {-5000..5000} {-5000..5000}",
            "puts one thing",
        ),
        Word::new(
            "tile {text} is {kind}",
            "what a letter of the map stands for",
        ),
        Word::new(
            "mark {text} is {kind}",
            "a letter that puts one thing, at its own size",
        ),
        Word::new("row {text}", "a row of the map"),
        Word::new("solution {text}", "part of a replay that wins the level").cosmetic(),
    ],
};

rules::words! {
    pub enum EngineEvent: Word {
        Press => Word::new("press", "when you tap").deed("tap").input(),
        Lift => Word::new("lift", "when you let go").deed("let go").input(),
        Switch => Word::new("switch", "when you switch").deed("switch").input(),
        Point => Word::new("point", "when you pick a spot").deed("pick a spot").input(),
        Draw => Word::new("draw {thing}", "when you draw {0}").deed("draw {0}"),
        Touch => Word::new("touch {thing} {thing}", "when {0} touches {1}").deed("touch {1}")
            .aimed("hit {1} with {0}"),
        Pass => Word::new("pass {thing}", "when you pass {0}").deed("pass {0}"),
        Spawn => Word::new("spawn {thing}", "when {0} appears"),
        Edge => Word::new("edge {thing} {left|right|top|bottom}", "when {0} reaches the {1}"),
        Fail => Word::new("fail", "when you lose a life"),
        Leave => Word::new("leave {thing} {thing}", "when {0} leaves {1}").deed("step off {1}"),
        Defeat => Word::new("defeat {thing}", "when {0} is destroyed").deed("destroy {0}").hostile(),
        Build => Word::new("build {thing}", "when you place {0}").deed("place {0}"),
        Poke => Word::new("poke {thing}", "when you tap {0}").deed("tap {0}"),
        Echo => Word::new("echo {thing}", "when {0} repeats a recorded tap"),
    }
}

rules::words! {
    pub enum Verb: Word {
        Spawn => Word::new("spawn {kind} at {thing}", "put {0} by {1}"),
        Place => Word::new("place {kind} x {number} y {number}", "bring in {0}"),
        Remove => Word::new("remove {thing}", "clear {0}").tidying(),
        Convert => Word::new("convert {thing} into {kind}", "turn {0} into {1}"),
        Push => Word::new("push {thing} toward {thing} by {number}", "send {0} toward {1}"),
        Swap => Word::new("swap {thing} with {thing}", "swap {0} with {1}"),
        Attach => Word::new("attach {thing} to {thing}", "tie {0} to {1}"),
        Store => Word::new("store {thing} in {thing}", "store {0} in {1}"),
        Release => Word::new("release {thing}", "release all that is in {0}"),
        Record => Word::new("record {thing}", "record the path of {0}"),
        Replay => Word::new("replay {thing}", "send {0} along the recorded path"),
        Turn => Word::new("turn gravity by {number}", "turn gravity by {0}°"),
        Keep => Word::new("keep {thing}", "keep {0} for your next try"),
        Win => Word::new("win", "win"),
        Lose => Word::new("lose", "lose a life"),
        Hurt => Word::new("hurt", "lose a life"),
        Hit => Word::new("hit {thing} by {number}", "strike {0}"),
        Control => Word::new("control {thing}", "take control of {0}"),
        Settle => Word::new("settle {thing}", "set {0} on the ground").tidying(),
        Beam => Word::new("beam {thing} to {thing}", "draw a line from {0} to {1}").cosmetic().tidying(),
    }
}

rules::words! {
    pub enum Global: Property {
        Score => Property::new("score", "the score").writable("score {n}", "lose {n} from your score"),
        Lives => Property::new("lives", "your lives").writable("win back {n} life", "give up {n} life"),
        Gravity => Property::new("gravity", "gravity").writable("grow heavy", "float"),
        Scroll => Property::new("scroll", "your speed").writable("rush ahead", "ease off"),
        Pace => Property::new("pace", "time").writable("speed up time", "slow time"),
        Ink => Property::new("ink", "your ink").writable("gain {n} ink", "spend {n} ink")
            .tested("with over {n} ink left", "with under {n} ink left"),
        Travel => Property::new("travel", "the distance covered"),
        Time => Property::new("time", "the time").tested("after the first {n} s", "in the first {n} s"),
        Rest => Property::new("rest", "the time since your last tap")
            .tested("after a pause of {n} s", "right after a tap"),
        Held => Property::new("held", "the time held").tested("while holding", "without holding"),
        SteerX => Property::new("steer_x", "your steering").tested("heading right", "heading left"),
        SteerY => Property::new("steer_y", "your steering").tested("heading down", "heading up"),
        PointerX => Property::new("pointer_x", "where you point"),
        PointerY => Property::new("pointer_y", "where you point"),
        Sight => Property::new("sight", "your sight").writable("see further", "dim the light").yielding(),
    }
}

rules::words! {
    pub enum Attribute: Property {
        X => Property::new("x", "the place of {0}").writable("push {0} further off", "pull {0} closer"),
        Y => Property::new("y", "the level of {0}").writable("push {0} down", "push {0} up")
            .tested("low down", "high up").matched("bring {0} level with {1}"),
        Vx => Property::new("vx", "the speed of {0}").writable("send {0} right", "send {0} left")
            .tested("heading right", "heading left").signed(),
        Vy => Property::new("vy", "the fall of {0}").writable("send {0} down", "send {0} up")
            .tested("while diving", "while rising").signed(),
        Size => Property::new("size", "the size of {0}").writable("enlarge {0}", "shrink {0}"),
        Opening => Property::new("opening", "the opening of {0}").writable("widen {0}", "narrow {0}"),
        Charge => Property::new("charge", "the charge of {0}").writable("charge {0}", "drain {0}")
            .tested("with {0} charged", "with {0} uncharged"),
        Age => Property::new("age", "the age of {0}")
            .tested("once {0} is {n} s old", "within {n} s of its appearing"),
        Load => Property::new("load", "what {0} holds"),
        Offset => Property::new("offset", "how far you are off the middle of {0}")
            .tested("off centre", "dead centre"),
        Above => Property::new("above", "how far you are above {0}")
            .tested("near its top", "near its bottom"),
        Clearance => Property::new("clearance", "your distance from {0}")
            .tested("with room to spare", "by a whisker"),
        Health => Property::new("health", "the health of {0}").writable("toughen {0}", "weaken {0}")
            .tested("while {0} is still strong", "once {0} is worn down"),
        Speed => Property::new("speed", "the speed of {0}").writable("speed {0} up", "slow {0}")
            .tested("while {0} is moving fast", "while {0} is barely moving"),
        Airborne => Property::new("airborne", "the time that {0} has been in the air")
            .tested("in mid-air", "from the ground"),
        Aside => Property::new("aside", "how far {0} is to your side")
            .tested("far to one side", "squarely"),
        Range => Property::new("range", "how far off {0} is").tested("from afar", "up close"),
        Crowd => Property::new("crowd", "the company of {0}")
            .tested("with others close by", "with no others close by"),
        Slope => Property::new("slope", "the slope of {0}").tested("on a steep slope", "on a gentle slope"),
    }
}

rules::words! {
    pub enum Picker: Word {
        Nearest => Word::new("nearest", "nearest"),
        Next => Word::new("next", "next"),
        Newest => Word::new("newest", "newest"),
        Oldest => Word::new("oldest", "oldest"),
        Farthest => Word::new("farthest", "farthest"),
    }
}
