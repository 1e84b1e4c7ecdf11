//! One step of blind play, and the real input events that make it.

use serde_json::{Value, json};

use crate::keys::Key;
use crate::run::{Input, Point};

/// The most frames in one step. Each step has a time limit, which more frames of a heavy game would
/// pass.
const MAX_STEP_FRAMES: u32 = 30;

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

/// One part of a gesture: input events to send, and then frames to run.
pub struct Step {
    pub inputs: Vec<Input>,
    pub frames: u32,
    /// Whether a snapshot is taken after it. One step of each gesture has one.
    pub takes_snapshot: bool,
}

impl Gesture {
    pub fn steps(&self) -> Vec<Step> {
        let step = |inputs, frames, takes_snapshot| Step {
            inputs,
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
                let all = |input: fn(String) -> Input| {
                    keys.iter().map(|it| input(it.code.clone())).collect()
                };
                // The snapshot is taken while the keys are down, since some have an effect only
                // then.
                vec![
                    step(all(Input::KeyDown), *held, true),
                    step(all(Input::KeyUp), *left, false),
                ]
            }
            &Self::Stroke { from, to, touch } => {
                let [down, drag, up] = Input::pointer(touch);
                let hover = (!touch).then_some(Input::Move(from));
                // Some games find what is under the pointer only on their next frame.
                let mut steps = vec![
                    step(Vec::from_iter(hover), 1, false),
                    step(vec![down(from)], 2, false),
                ];
                for third in (1..=3).filter(|_| from != to) {
                    let along = |from, to| from + (to - from) * third / 3;
                    let at = (along(from.0, to.0), along(from.1, to.1));
                    steps.push(step(vec![drag(at)], 2, false));
                }
                steps.push(step(vec![up(to)], 7, true));
                steps
            }
        }
    }
}

/// The protocol call that sends an input as a real event. `None` for an input that no gesture has.
pub fn real_event(input: &Input, is_dragging: bool) -> Option<(&'static str, Value)> {
    let mouse = |kind: &str, &(x, y): &Point, is_down: bool| {
        let is_move = kind == "mouseMoved";
        let event = json!({
            "type": kind,
            "x": x,
            "y": y,
            "button": if is_move && !is_down { "none" } else { "left" },
            "buttons": u8::from(is_down),
            "clickCount": u8::from(!is_move),
        });
        ("Input.dispatchMouseEvent", event)
    };
    let finger = |kind: &str, at: Option<&Point>| {
        let points = Vec::from_iter(at.map(|(x, y)| json!({"x": x, "y": y})));
        let event = json!({"type": kind, "touchPoints": points});
        ("Input.dispatchTouchEvent", event)
    };
    Some(match input {
        Input::KeyDown(code) => key_event(&Key::named(code)?, true),
        Input::KeyUp(code) => key_event(&Key::named(code)?, false),
        Input::Move(at) => mouse("mouseMoved", at, is_dragging),
        Input::Press(at) => mouse("mousePressed", at, true),
        Input::Release(at) => mouse("mouseReleased", at, false),
        Input::TouchStart(at) => finger("touchStart", Some(at)),
        Input::TouchMove(at) => finger("touchMove", Some(at)),
        Input::TouchEnd(_) => finger("touchEnd", None),
        _ => return None,
    })
}

fn key_event(key: &Key, is_down: bool) -> (&'static str, Value) {
    let text = match key.key.as_str() {
        "Enter" if is_down => "\r",
        key if is_down && key.len() == 1 => key,
        _ => "",
    };
    let modifiers = match key.key.as_str() {
        "Shift" if is_down => 8,
        "Control" if is_down => 2,
        _ => 0,
    };
    let event = json!({
        "type": if is_down { "keyDown" } else { "keyUp" },
        "code": key.code,
        "key": key.key,
        "text": text,
        "modifiers": modifiers,
        "windowsVirtualKeyCode": key.number,
    });
    ("Input.dispatchKeyEvent", event)
}
