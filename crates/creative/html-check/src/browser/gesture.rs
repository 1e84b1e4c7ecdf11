//! One step of play, and the input events that make it.

use serde_json::{Value, json};

/// The most frames in one step. Each step has a time limit, which more frames of a heavy game would
/// pass.
const MAX_STEP_FRAMES: u32 = 30;

pub type Point = (f32, f32);

/// A key, by its `KeyboardEvent.code`.
#[derive(Clone, Debug, PartialEq)]
pub struct Key {
    code: String,
    key: String,
    number: u32,
}

/// `code`, `key` and `keyCode`.
const NAMED_KEYS: [(&str, &str, u32); 9] = [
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
    /// Finds a key by its `code`, `key` or `keyCode`, as a game's source writes them.
    pub fn named(name: &str) -> Option<Self> {
        let number: Option<u32> = name.parse().ok().filter(|_| name.len() > 1);
        let is_it = |it: &&(&str, &str, u32)| {
            name.eq_ignore_ascii_case(it.0)
                || name.eq_ignore_ascii_case(it.1)
                || number == Some(it.2)
        };
        if let Some(&(code, key, number)) = NAMED_KEYS.iter().find(is_it) {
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
    /// Waits this many frames, which should be a multiple of `MAX_STEP_FRAMES`.
    Wait(u32),
    /// Holds keys for the first number of frames, then releases them for the second.
    Keys(Vec<Key>, u32, u32),
    /// A tap if the two points are the same, and otherwise a drag.
    Stroke { from: Point, to: Point, touch: bool },
    /// Runs one frame, and from then on draws only the middle of a WebGL picture.
    CropDrawing,
    /// Runs one frame that is drawn whole even after [`Gesture::CropDrawing`], for a screenshot.
    DrawWhole,
}

pub type Call = (&'static str, Value);

/// One part of a gesture: input events to send, and then frames to run.
pub struct Step {
    pub events: Vec<Call>,
    pub frames: u32,
    /// Whether a snapshot is taken after it. One step of each gesture has one.
    pub takes_snapshot: bool,
}

impl Gesture {
    pub fn steps(&self) -> Vec<Step> {
        let step = |events, frames, takes_snapshot| Step {
            events,
            frames,
            takes_snapshot,
        };
        match self {
            Self::CropDrawing | Self::DrawWhole => vec![step(vec![], 1, true)],
            &Self::Wait(frames) => {
                let ends = (1..=frames.div_ceil(MAX_STEP_FRAMES)).rev();
                ends.map(|left| step(vec![], MAX_STEP_FRAMES.min(frames), left == 1))
                    .collect()
            }
            Self::Keys(keys, held, left) => {
                let events = |down| keys.iter().map(|it| it.event(down)).collect();
                // The snapshot is taken while the keys are down, since some have an effect only
                // then.
                vec![
                    step(events(true), *held, true),
                    step(events(false), *left, false),
                ]
            }
            &Self::Stroke { from, to, touch } => {
                let event = |phase, at| pointer(phase, at, touch);
                let hover = (!touch).then(|| event(Phase::Hover, from));
                // Some games find what is under the pointer only on their next frame.
                let mut steps = vec![
                    step(Vec::from_iter(hover), 1, false),
                    step(vec![event(Phase::Down, from)], 2, false),
                ];
                for share in [0.33, 0.67, 1.0].into_iter().filter(|_| from != to) {
                    let at = (
                        from.0 + (to.0 - from.0) * share,
                        from.1 + (to.1 - from.1) * share,
                    );
                    steps.push(step(vec![event(Phase::Drag, at)], 2, false));
                }
                steps.push(step(vec![event(Phase::Up, to)], 7, true));
                steps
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

/// The event as it would be if no key or button were ever pressed: a mouse move, or nothing.
pub fn hovering((_, event): Call) -> Option<Call> {
    let at = (event["x"].as_f64()? as f32, event["y"].as_f64()? as f32);
    (event["type"] == "mouseMoved").then(|| pointer(Phase::Hover, at, false))
}
