//! Gets through titles, menus, story pages and game-over screens, by doing what they say.

use rng::Dice;

use super::tactic::{Button, Tactic};
use crate::browser::snapshot::{Landmark, Snapshot};
use crate::keys::Key;

/// The chance of answering signs, by how often these ones have been answered. Signs that stay are
/// probably part of the frame around the game, such as a Restart button.
const CHANCES: [f32; 6] = [0.9, 0.7, 0.6, 0.3, 0.1, 0.03];

pub struct Signs {
    /// The texts that were last on the screen and have been read, and whether each is a sign.
    texts: Vec<(String, bool)>,
    answers: usize,
    is_over: bool,
    is_opening: bool,
}

fn is_sign(landmark: &Landmark) -> bool {
    let words = landmark.words();
    let names_key = words.0.iter().any(|it| it == "enter");
    words.is_start()
        || words.is_resume()
        || words.is_retry()
        || words.is_over()
        || (words.is_request() || names_key) && words.0.len() <= 9
}

impl Signs {
    /// A run that branches in mid-play leaves the signs that are already there alone.
    pub fn new(view: &Snapshot, is_opening: bool) -> Self {
        let mut signs = Self {
            texts: Vec::new(),
            answers: 0,
            is_over: false,
            is_opening,
        };
        signs.see(view, false);
        if !is_opening && !signs.is_over {
            signs.answers = CHANCES.len() - 2;
        }
        signs
    }

    pub fn see(&mut self, view: &Snapshot, has_ended: bool) {
        let mut has_news = has_ended;
        let worded = view.landmarks.iter().filter(|it| it.text.len() > 1);
        let texts = worded.map(|landmark| {
            let known = self.texts.iter().find(|it| it.0 == landmark.text).cloned();
            known.unwrap_or_else(|| {
                let is_sign = is_sign(landmark);
                has_news |= is_sign;
                (landmark.text.clone(), is_sign)
            })
        });
        self.texts = texts.collect();
        let is_over = self.signs(view).any(|it| it.words().is_over());
        self.is_over = is_over;
        if has_news {
            self.answers = 0;
        }
    }

    fn signs<'a>(&self, view: &'a Snapshot) -> impl Iterator<Item = &'a Landmark> {
        let signs: Vec<_> = self.texts.iter().filter(|it| it.1).collect();
        (view.landmarks.iter()).filter(move |it| signs.iter().any(|sign| sign.0 == it.text))
    }

    /// A press that may get past what is on the screen, if one is worth trying now.
    pub fn answer(&mut self, view: &Snapshot, dice: &mut Dice) -> Option<Tactic> {
        let signs: Vec<_> = self.signs(view).collect();
        let chance = CHANCES[self.answers.min(CHANCES.len() - 1)];
        let chance = match signs.is_empty() {
            // A title may be only a picture.
            true if self.is_opening => chance / 2.0,
            true => 0.03,
            false if self.is_over => chance.max(0.5),
            false => chance,
        };
        self.answers += usize::from(self.is_opening && signs.is_empty());
        if !dice.chance(chance) {
            return None;
        }
        self.answers += usize::from(!signs.is_empty());
        let key = |code: &str| Button::Key(code.into());
        let mut buttons = vec![
            (key("Enter"), 1.0),
            (key("Space"), 1.0),
            (key("KeyR"), if self.is_over { 0.7 } else { 0.0 }),
            (Button::Pointer(view.stage.at((0.5, 0.5))), 1.0),
        ];
        for sign in signs {
            let words = sign.words();
            // "Press R to restart" may stay on the screen all through play.
            let worth = match (words.is_start(), words.is_interruption() && !self.is_over) {
                (true, _) => 3.0,
                (_, true) => 0.3,
                _ => 1.0,
            };
            let is_button = sign.control || words.0.len() <= 2 && !words.is_over();
            buttons.push((
                Button::Pointer(sign.point()),
                worth * if is_button { 5.0 } else { 1.0 },
            ));
            let words = words.0.iter().map(|it| it.trim_end_matches("bar"));
            buttons.extend(
                words
                    .filter_map(Key::named)
                    .map(|it| (Button::Key(it.code), 3.0 * worth)),
            );
        }
        let answers: Vec<_> = buttons
            .into_iter()
            .map(|it| (Tactic::Answer(it.0), it.1))
            .collect();
        let answer = dice.pick_weighted(&answers, |it| it.1 * f32::from(it.0.suits(view)))?;
        Some(answer.0.clone())
    }
}
