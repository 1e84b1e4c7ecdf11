//! One step of play, and the input events that make it.

use serde_json::{Value, json};

/// A beat has a limit of time, which many frames of a heavy game would pass.
const LONGEST_BEAT: u32 = 30;

pub type Point = (f32, f32);

/// A key, by its `KeyboardEvent.code`.
#[derive(Clone, Debug, PartialEq)]
pub struct Key {
    code: String,
    key: String,
    number: u32,
}

/// `code`, `key` and `keyCode`.
const NAMED: [(&str, &str, u32); 9] = [
    ("Space", " ", 32),
    ("Enter", "Enter", 13),
    ("ShiftLeft", "Shift", 16),
    ("ControlLeft", "Control", 17),
    ("ArrowLeft", "ArrowLeft", 37),
    ("ArrowUp", "ArrowUp", 38),
    ("ArrowRight", "ArrowRight", 39),
    ("ArrowDown", "ArrowDown", 40),
    ("Backspace", "Backspace", 8),
];

impl Key {
    /// From a `code`, a `key` or a `keyCode`, as a game's source writes them.
    pub fn named(name: &str) -> Option<Self> {
        let number: Option<u32> = name.parse().ok().filter(|_| name.len() > 1);
        let is_it = |it: &&(&str, &str, u32)| {
            name.eq_ignore_ascii_case(it.0)
                || name.eq_ignore_ascii_case(it.1)
                || number == Some(it.2)
        };
        if let Some(&(code, key, number)) = NAMED.iter().find(is_it) {
            let (code, key) = (code.into(), key.into());
            return Some(Self { code, key, number });
        }
        let bare = name
            .strip_prefix("Key")
            .or(name.strip_prefix("Digit"))
            .unwrap_or(name);
        let letter = match number {
            Some(number) => char::from_u32(number)?,
            None => bare.parse().ok()?,
        };
        let (upper, family) = (
            letter.to_ascii_uppercase(),
            if letter.is_ascii_digit() {
                "Digit"
            } else {
                "Key"
            },
        );
        letter.is_ascii_alphanumeric().then(|| Self {
            code: format!("{family}{upper}"),
            key: letter.to_ascii_lowercase().into(),
            number: upper.into(),
        })
    }

    fn event(&self, down: bool) -> Call {
        let text = match self.key.as_str() {
            "Enter" if down => "\r",
            key if down && key.len() == 1 => key,
            _ => "",
        };
        let modifiers = match self.key.as_str() {
            "Shift" if down => 8,
            "Control" if down => 2,
            _ => 0,
        };
        let event = json!({
            "type": if down { "keyDown" } else { "keyUp" },
            "code": self.code,
            "key": self.key,
            "text": text,
            "modifiers": modifiers,
            "windowsVirtualKeyCode": self.number,
        });
        ("Input.dispatchKeyEvent", event)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Gesture {
    /// For a whole number of the longest beats.
    Wait(u32),
    /// Held for the first number of frames, and left for the second.
    Keys(Vec<Key>, u32, u32),
    /// A tap where the points are the same, and otherwise a drag.
    Stroke { from: Point, to: Point, touch: bool },
    /// One frame, from which on only the middle of a WebGL picture is drawn.
    Narrow,
    /// One frame that is drawn whole even so, for a screenshot.
    Pose,
}

pub type Call = (&'static str, Value);

/// Input events, and then frames to run.
pub struct Beat {
    pub events: Vec<Call>,
    pub frames: u32,
    /// One beat of each gesture ends with a look at the page.
    pub is_seen: bool,
}

impl Gesture {
    pub fn beats(&self) -> Vec<Beat> {
        let beat = |events, frames, is_seen| Beat {
            events,
            frames,
            is_seen,
        };
        match self {
            Self::Narrow | Self::Pose => vec![beat(vec![], 1, true)],
            &Self::Wait(frames) => {
                let ends = (1..=frames.div_ceil(LONGEST_BEAT)).rev();
                ends.map(|left| beat(vec![], LONGEST_BEAT.min(frames), left == 1))
                    .collect()
            }
            Self::Keys(keys, held, left) => {
                let events = |down| keys.iter().map(|it| it.event(down)).collect();
                // Some keys show only while they are held.
                vec![
                    beat(events(true), *held, true),
                    beat(events(false), *left, false),
                ]
            }
            &Self::Stroke { from, to, touch } => {
                let event = |phase, at| pointer(phase, at, touch);
                let hover = (!touch).then(|| event(Phase::Hover, from));
                // Some games find what is under the pointer only on their next frame.
                let mut beats = vec![
                    beat(Vec::from_iter(hover), 1, false),
                    beat(vec![event(Phase::Down, from)], 2, false),
                ];
                for share in [0.33, 0.67, 1.0].into_iter().filter(|_| from != to) {
                    let at = (
                        from.0 + (to.0 - from.0) * share,
                        from.1 + (to.1 - from.1) * share,
                    );
                    beats.push(beat(vec![event(Phase::Drag, at)], 2, false));
                }
                beats.push(beat(vec![event(Phase::Up, to)], 7, true));
                beats
            }
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Phase {
    Hover,
    Down,
    Drag,
    Up,
}

fn pointer(phase: Phase, (x, y): Point, touch: bool) -> Call {
    let (mouse, finger) = match phase {
        Phase::Hover | Phase::Drag => ("mouseMoved", "touchMove"),
        Phase::Down => ("mousePressed", "touchStart"),
        Phase::Up => ("mouseReleased", "touchEnd"),
    };
    if touch {
        let points = Vec::from_iter((phase != Phase::Up).then(|| json!({"x": x, "y": y})));
        return (
            "Input.dispatchTouchEvent",
            json!({"type": finger, "touchPoints": points}),
        );
    }
    let event = json!({
        "type": mouse,
        "x": x,
        "y": y,
        "button": if phase == Phase::Hover { "none" } else { "left" },
        "buttons": u8::from(matches!(phase, Phase::Down | Phase::Drag)),
        "clickCount": u8::from(matches!(phase, Phase::Down | Phase::Up)),
    });
    ("Input.dispatchMouseEvent", event)
}

/// What is left of an event if no key or button is ever down.
pub fn hovering((_, event): Call) -> Option<Call> {
    let at = (event["x"].as_f64()? as f32, event["y"].as_f64()? as f32);
    (event["type"] == "mouseMoved").then(|| pointer(Phase::Hover, at, false))
}
