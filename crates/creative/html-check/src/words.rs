//! What a text on a game's screen suggests: that it starts the game, ends it, or stops play.

const START_WORDS: [&str; 10] = [
    "start",
    "begin",
    "play",
    "jogar",
    "iniciar",
    "começar",
    "jugar",
    "empezar",
    "jouer",
    "スタート",
];
const PRESS_WORDS: [&str; 7] = [
    "press",
    "click",
    "tap",
    "hit",
    "touch",
    "clique",
    "pressione",
];
const RETRY_WORDS: [&str; 5] = ["restart", "retry", "again", "replay", "novamente"];
const ONWARD_WORDS: [&str; 4] = ["continue", "resume", "next", "ok"];
const GAME_OVER_PHRASES: [&str; 7] = [
    "game over",
    "gameover",
    "you died",
    "you lose",
    "you lost",
    "try again",
    "fim de jogo",
];
const INTERRUPTION_WORDS: [&str; 9] = [
    "pause", "ii", "quit", "exit", "reset", "restart", "menu", "share", "new",
];

/// A text's words, in lower case.
pub struct Words(pub Vec<String>);

impl Words {
    pub fn of(text: &str) -> Self {
        let words = text.split(|it: char| !it.is_alphanumeric());
        let words = words.filter(|it| !it.is_empty());
        Self(words.map(str::to_lowercase).collect())
    }

    fn says(&self, list: &[&str]) -> bool {
        self.0.iter().any(|it| list.contains(&it.as_str()))
    }

    /// "Play", "Start game" or "Press Space to begin", but not "How to play" or "Play again".
    pub fn is_start(&self) -> bool {
        let leads = (self.0.first()).is_some_and(|it| START_WORDS.contains(&it.as_str()));
        let invites = self.is_request() && self.says(&START_WORDS);
        let is_later = self.says(&RETRY_WORDS) || self.says(&ONWARD_WORDS);
        ((leads && self.0.len() <= 3) || (invites && self.0.len() <= 9)) && !is_later
    }

    /// It asks for a press, a click or a tap.
    pub fn is_request(&self) -> bool {
        self.says(&PRESS_WORDS)
    }

    pub fn is_retry(&self) -> bool {
        self.says(&RETRY_WORDS) && self.0.len() <= 9
    }

    pub fn is_resume(&self) -> bool {
        (self.says(&RETRY_WORDS) || self.says(&ONWARD_WORDS)) && self.0.len() <= 6
    }

    pub fn is_over(&self) -> bool {
        let text = self.0.join(" ");
        text.len() < 40 && GAME_OVER_PHRASES.iter().any(|it| text.contains(it))
    }

    /// A button that says this would stop play.
    pub fn is_interruption(&self) -> bool {
        self.says(&INTERRUPTION_WORDS)
    }
}
