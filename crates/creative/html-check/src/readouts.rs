//! Finds the score, the level, the lives and the deaths in the texts that a game shows.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use rng::Dice;
use serde::{Deserialize, Serialize};

use crate::words::Words;

/// A label has the role of the first list that any of its words starts with.
const ROLES: [(Role, &str); 4] = [
    (
        Role::Ignored,
        "best high hiscore record top last time sec fps speed goal target cost price moves steps \
         miss death health hp ammo fuel energy power angle version melhor tempo",
    ),
    (Role::Lives, "lives life vida heart"),
    (
        Role::Score,
        "score point pts ponto pontua punt スコア 得分 分数",
    ),
    (
        Role::Level,
        "level lv wave stage round floor nível nivel fase",
    ),
];
/// A number with no label is known by its place among such numbers, for this many.
const MAX_BARE_NUMBERS: usize = 3;
const MAX_WORDS_PER_NUMBER: usize = 4;
const MAX_REMEMBERED_TEXTS: usize = 5000;

/// What a number stands for, from the least telling to the most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Role {
    Ignored,
    Lives,
    /// It has no label.
    Bare,
    /// Something that is counted, such as coins.
    Other,
    Level,
    Score,
}

/// What the screen said at one frame.
#[derive(Clone, Debug, Default)]
pub(crate) struct Reading {
    pub frame: u32,
    pub numbers: BTreeMap<Arc<str>, (Role, f64)>,
    /// Words such as "Game over" or "Press Space to start" have just appeared.
    pub is_end: bool,
    /// A hash of the texts that have no number.
    pub screen: u64,
}

/// Reads one page's screens. It parses each text once, since most stay for many frames.
#[derive(Default)]
pub(crate) struct Reader {
    parsed: HashMap<String, Arc<Text>>,
    /// How many texts announced an end or a start on the last screen.
    signs: Option<usize>,
}

struct Text {
    numbers: Vec<(Option<Label>, f64)>,
    /// The label that it gives a bare number after it, if it has no number itself.
    caption: Option<Label>,
    is_sign: bool,
    hash: u64,
}

type Label = (Arc<str>, Role);

/// The labels of the numbers that tell how a game's play is going.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Scoreboard {
    pub score: Option<String>,
    pub level: Option<String>,
    pub lives: Option<String>,
}

/// A frame at which the score, the level or the lives changed, or play ended, with those three.
pub type Turn = (u32, [Option<f64>; 3]);

impl Reader {
    pub fn begin_run(&mut self) {
        self.signs = None;
    }

    pub fn read(&mut self, frame: u32, texts: Vec<String>) -> Reading {
        if self.parsed.len() > MAX_REMEMBERED_TEXTS {
            self.parsed.clear();
        }
        let mut reading = Reading {
            frame,
            ..Reading::default()
        };
        let (mut signs, mut bare, mut captions) = (0, 0, [None, None]);
        for text in texts {
            let text = (self.parsed.entry(text)).or_insert_with_key(|it| Arc::new(Text::parse(it)));
            signs += usize::from(text.is_sign);
            reading.screen = reading.screen.wrapping_add(text.hash);
            for (label, value) in &text.numbers {
                let captioned = || captions.iter().flatten().next().cloned();
                let (label, role) = label.clone().or_else(captioned).unwrap_or_else(|| {
                    bare += 1;
                    (format!("#{bare}").into(), Role::Bare)
                });
                if role != Role::Ignored && (role != Role::Bare || bare <= MAX_BARE_NUMBERS) {
                    let known = reading.numbers.entry(label).or_insert((role, *value));
                    known.1 = known.1.max(*value);
                }
            }
            // An element's own name may stand between a caption and its number.
            let earlier = captions[0].take().filter(|_| text.numbers.is_empty());
            captions = [text.caption.clone(), earlier];
        }
        reading.is_end = self.signs.replace(signs).is_some_and(|it| signs > it);
        reading
    }
}

fn label_of(words: &[String]) -> Option<Label> {
    let has = |list: &str| {
        let mut stems = list.split_whitespace();
        // A name such as `playerScore` has its word inside.
        stems.any(|stem| {
            let fits = |it: &String| it.starts_with(stem) || stem.len() > 4 && it.contains(stem);
            words.iter().any(fits)
        })
    };
    let role = match ROLES.iter().find(|it| has(it.1)) {
        _ if words.is_empty() => return None,
        _ if matches!(words[0].as_str(), "s" | "ms" | "hi" | "v") => Role::Ignored,
        Some((role, _)) => *role,
        None => Role::Other,
    };
    Some((words.join(" ").into(), role))
}

impl Text {
    fn parse(text: &str) -> Self {
        let words = Words::of(text);
        let (numbers, phrases) = split_at_numbers(text);
        let is_prose = words.0.len() > numbers.len() * (MAX_WORDS_PER_NUMBER + 1);
        // "5 points, 3 lives" has each label after its number.
        let first_label = usize::from(phrases[0].is_empty());
        let labelled = numbers.iter().enumerate().filter_map(|(index, value)| {
            let mut label = phrases[index + first_label].clone();
            if first_label == 0 && numbers.len() == 1 {
                label.extend(phrases[1].iter().cloned());
            }
            Some((label_of(&label), (*value)?))
        });
        let is_caption = numbers.is_empty() && words.0.len() <= 3;
        Self {
            numbers: labelled.filter(|_| !is_prose).collect(),
            caption: label_of(&words.0).filter(|it| is_caption && it.1 != Role::Other),
            is_sign: words.is_over() || words.is_start() || words.is_retry(),
            hash: match numbers.is_empty() {
                true => Dice::new(0).stream(text).next_u64(),
                false => 0,
            },
        }
    }
}

/// A text's numbers, and the words before, between and after them. A number has no value if it is
/// a time, a percentage, a total as in "3/10", or a gain as in "+5".
fn split_at_numbers(text: &str) -> (Vec<Option<f64>>, Vec<Vec<String>>) {
    let (mut numbers, mut phrases, mut rest) = (Vec::new(), Vec::new(), text);
    while let Some(start) = rest.find(|it: char| it.is_ascii_digit()) {
        let (before, after) = rest.split_at(start);
        let end = after.find(|it: char| !it.is_ascii_digit() && !".,:".contains(it));
        let digits = after[..end.unwrap_or(after.len())].trim_end_matches(['.', ',', ':']);
        let is_plain = !before.ends_with(['+', '-']) && !before.trim_end().ends_with('/');
        let is_plain = is_plain && !after[digits.len()..].starts_with('%');
        numbers.push(digits.replace(',', "").parse().ok().filter(|_| is_plain));
        phrases.push(Words::of(before).0);
        rest = &after[digits.len()..];
    }
    phrases.push(Words::of(rest).0);
    (numbers, phrases)
}

impl Reading {
    pub fn value(&self, label: &str) -> Option<f64> {
        self.numbers.get(label).map(|it| it.1)
    }
}

impl Scoreboard {
    /// Whether the game shows a number by which a player's progress can be told.
    pub fn shows_progress(&self) -> bool {
        self.score.is_some() || self.level.is_some()
    }

    pub(crate) fn course(&self, readings: &[Reading]) -> Vec<Turn> {
        let (mut turns, mut last) = (Vec::new(), [None; 3]);
        for reading in readings {
            let mut now = last;
            for (value, label) in now.iter_mut().zip([&self.score, &self.level, &self.lives]) {
                *value = label.as_ref().and_then(|it| reading.value(it)).or(*value);
            }
            if now != last || reading.is_end {
                turns.push((reading.frame, now));
            }
            last = now;
        }
        turns
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn numbers(texts: &[&str]) -> String {
        let texts = texts.iter().map(|it| it.to_string()).collect();
        let numbers = Reader::default().read(0, texts).numbers;
        let told = numbers
            .iter()
            .map(|(label, (role, value))| format!("{label}={value} {role:?}"));
        told.collect::<Vec<_>>().join(", ")
    }

    #[test]
    fn numbers_are_known_by_the_words_around_them() {
        for (texts, found) in [
            (
                &["Score: 1,250  Lives: 3"][..],
                "lives=3 Lives, score=1250 Score",
            ),
            (&["12 pts"], "pts=12 Score"),
            (&["LEVEL", "value", "4"], "level=4 Level"),
            (&["playerScore", "7", "9"], "#1=9 Bare, playerscore=7 Score"),
            (&["Get ready", "0"], "#1=0 Bare"),
            (&["Coins 3/10"], "coins=3 Other"),
            (&["High score 99", "Time 1:05", "+5", "12 s", "0%"], ""),
            (&["Be the first to get 10 points"], ""),
        ] {
            assert_eq!(numbers(texts), found, "{texts:?}");
        }
    }

    #[test]
    fn play_ends_when_a_sign_appears_and_not_while_one_stays() {
        let mut reader = Reader::default();
        let screens = [
            "Restart",
            "Restart|3",
            "Restart|Game over",
            "Restart|Game over|4",
        ];
        let ends = screens.map(|it| {
            reader
                .read(0, it.split('|').map(Into::into).collect())
                .is_end
        });
        assert_eq!(ends, [false, false, true, false]);
    }
}
