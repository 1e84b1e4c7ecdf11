//! Whether a game that has a loop really starts it.

use std::collections::{HashMap, HashSet};

use super::mentions::{mentions, placed, why_unreachable};
use crate::code::{Code, Kind, Node};
use crate::{Check, Finding};

const DRAWING: [&str; 12] = [
    "clearRect",
    "drawArrays",
    "drawElements",
    "drawImage",
    "fillRect",
    "fillText",
    "lineTo",
    "putImageData",
    "arc",
    "stroke",
    "strokeRect",
    "strokeText",
];
const TIMERS: [&str; 4] = [
    "requestAnimationFrame",
    "webkitRequestAnimationFrame",
    "setInterval",
    "setTimeout",
];
/// The most timers examined, since each costs a walk over the code.
const MAX_TIMERS: usize = 50;

type Functions<'a> = HashMap<&'a str, Vec<Node<'a>>>;

pub fn draws<'a>(mut nodes: impl Iterator<Item = Node<'a>>) -> bool {
    nodes.any(|it| it.kind() == Kind::IdentifierName && DRAWING.contains(&it.text()))
}

fn functions_of(code: &Code) -> Functions<'_> {
    let mut functions = Functions::new();
    for node in code.nodes() {
        if let Some(name) = node.name() {
            functions.entry(name).or_default().push(node);
        }
    }
    functions
}

/// Finds a loop that draws but is never started, whatever other loops the game has.
pub fn unstarted_loop(code: &Code) -> Option<Finding> {
    if !code.is_whole() || code.packing().is_some() {
        return None;
    }
    let functions = functions_of(code);
    let dead = mentions(code, &TIMERS).filter(|it| !it.is_live());
    let timer = dead.take(MAX_TIMERS).find(|timer| {
        let body = || {
            call_of(*timer)
                .map(|it| reached(it, &functions))
                .unwrap_or_default()
        };
        repeats(*timer, &functions) && body().into_iter().any(|it| draws(it.subtree()))
    })?;
    let message = format!(
        "The game loop is never started: {}.",
        why_unreachable(timer)
    );
    let hint = "Call it once when the page loads, or from the start button.";
    Some(placed(Finding::fault(Check::Loop, message, hint), timer))
}

pub fn check(code: &Code) -> Option<Finding> {
    let functions = functions_of(code);
    let mut live: Vec<_> = mentions(code, &TIMERS).filter(|it| it.is_live()).collect();
    live.sort_by_key(|it| it.word() == Some("setTimeout"));
    if live.len() > MAX_TIMERS || live.iter().any(|it| repeats(*it, &functions)) {
        return None;
    }
    if let Some(fault) = unstarted_loop(code) {
        return Some(fault);
    }
    let drawing = || mentions(code, &DRAWING).filter(|it| it.kind() == Kind::IdentifierName);
    let first = drawing().next()?;
    let hint = "End each frame with requestAnimationFrame(loop), and call it once to begin.";
    Some(match drawing().any(Node::is_live) {
        true => {
            let message = "No loop was found, which suits only a game that draws after each move.";
            let finding = Finding::note(Check::Loop, message, hint);
            live.first()
                .map_or(finding.clone(), |it| placed(finding, *it))
        }
        false => {
            let message = format!("Nothing is ever drawn: {}.", why_unreachable(first));
            placed(
                Finding::fault(Check::Loop, message, hint).fault_if(code.markup.canvas.is_some()),
                first,
            )
        }
    })
}

/// The call of a timer, if it is called by its own name and not passed on as a value.
fn call_of(timer: Node) -> Option<Node> {
    timer
        .ancestors()
        .take(2)
        .find(|it| it.callee() == timer.word())
}

/// Whether this timer may run something again and again.
fn repeats(timer: Node, functions: &Functions) -> bool {
    let Some(call) = call_of(timer).filter(|_| timer.word() != Some("setInterval")) else {
        return true;
    };
    let Some(callback) = call.child(1) else {
        return false;
    };
    let is_known =
        callback.is_function() || callback.word().is_some_and(|it| functions.contains_key(it));
    match is_known {
        true => reached(callback, functions)
            .into_iter()
            .any(|it| it.contains(timer)),
        false => timer.word() != Some("setTimeout") || callback.kind() != Kind::StringLiteral,
    }
}

/// A node, and every function that it may lead to by name.
fn reached<'a>(from: Node<'a>, functions: &Functions<'a>) -> Vec<Node<'a>> {
    let (mut found, mut seen, mut next) = (vec![from], HashSet::new(), 0);
    while let Some(&node) = found.get(next) {
        let words = node
            .subtree()
            .filter(|it| matches!(it.kind(), Kind::IdentifierName | Kind::IdentifierReference));
        for (name, bodies) in words.filter_map(|it| functions.get_key_value(it.text())) {
            if seen.insert(*name) {
                found.extend(bodies);
            }
        }
        next += 1;
    }
    found
}
