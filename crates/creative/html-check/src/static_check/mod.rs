//! The static check: what can be told about a game without running it.

mod files;
mod game_loop;
mod mentions;

use serde::Serialize;

use crate::code::{Code, Kind, Node, line_at};
use crate::finding::prioritise;
use crate::{Check, Finding, Page};

pub use game_loop::unstarted_loop;
use mentions::{mentions, placed, why_unreachable};

/// The beginnings of the names of the events that a player causes.
const INPUTS: [&str; 16] = [
    "key",
    "click",
    "dblclick",
    "auxclick",
    "mouse",
    "pointer",
    "touch",
    "contextmenu",
    "wheel",
    "drag",
    "drop",
    "input",
    "change",
    "submit",
    "deviceorientation",
    "devicemotion",
];
const CONTEXTS: [&str; 6] = [
    "2d",
    "webgl",
    "webgl2",
    "experimental-webgl",
    "webgpu",
    "bitmaprenderer",
];

/// The result of the static check.
#[derive(Clone, Debug, Serialize)]
pub struct StaticReport {
    /// How long the check took, in milliseconds.
    pub ms: f64,
    pub findings: Vec<Finding>,
}

impl StaticReport {
    pub fn ok(&self) -> bool {
        !self.findings.iter().any(Finding::is_fault)
    }
}

pub fn check(page: &Page, code: &Code) -> Vec<Finding> {
    let in_page = |finding: Finding, offset| finding.at(page.name(), line_at(page.html(), offset));
    let mut findings = code.faults.clone();
    findings.extend(files::check(page, code));
    let unseen = |how: &str| {
        let message = format!("{how}, so its loop, drawing and input cannot be read.");
        Finding::note(Check::Code, message, "The browser check covers them.")
    };
    if let Some(offset) = code.markup.unclosed {
        let message = "The page ends inside this script, so the script never runs.";
        let hint = "The file looks cut short. Finish the script and close it with </script>.";
        findings.push(in_page(
            Finding::fault(Check::Syntax, message, hint),
            offset,
        ));
    } else if !code.is_whole() {
        // What seems to be missing may be in the part that could not be read.
    } else if code.uses_library() {
        findings.push(unseen("The game runs on a library"));
    } else if let Some(node) = code.packing() {
        findings.push(placed(
            unseen("The game unpacks or loads code as it runs"),
            node,
        ));
    } else if let Some(offset) = code.markup.frame {
        findings.push(in_page(unseen("The game may be inside this frame"), offset));
    } else if code.nodes().all(|it| it.kind() == Kind::Program) {
        let fault = Finding::fault(
            Check::Code,
            "The page has no JavaScript.",
            "Put the game in a <script>.",
        );
        findings.push(in_page(fault, code.markup.canvas.unwrap_or(0)));
    } else {
        let first_script = code.scripts.iter().find(|it| it.file == page.name());
        let fallback = code
            .markup
            .canvas
            .or(first_script.map(|it| it.offset))
            .unwrap_or(0);
        let found = [context(code), game_loop::check(code), input(page, code)];
        findings.extend(
            found
                .into_iter()
                .flatten()
                .map(|finding| match finding.line {
                    Some(_) => finding,
                    None => in_page(finding, fallback),
                }),
        );
    }
    prioritise(findings)
}

fn context(code: &Code) -> Option<Finding> {
    let takes: Vec<_> = mentions(code, &["getContext"]).collect();
    let live = takes.iter().filter(|it| it.is_live());
    let kinds: Vec<_> = live
        .map(|it| {
            (
                *it,
                it.ancestors()
                    .nth(1)
                    .and_then(|call| call.child(1)?.string()),
            )
        })
        .collect();
    let is_unknown = |kind: Option<&str>| kind.is_some_and(|it| !CONTEXTS.contains(&it));
    if let Some((node, Some(kind))) = kinds
        .first()
        .filter(|_| kinds.iter().all(|it| is_unknown(it.1)))
    {
        let message = format!("There is no \"{kind}\" drawing context, so getContext gives null.");
        let hint = "Ask for \"2d\", \"webgl\" or \"webgl2\", in lower case.";
        return Some(placed(Finding::fault(Check::Context, message, hint), *node));
    }
    if !kinds.is_empty() {
        return None;
    }
    if code.markup.canvas.is_none() {
        let message = "The game uses no canvas, so its drawing and loop cannot be read.";
        return Some(Finding::note(
            Check::Context,
            message,
            "The browser check covers them.",
        ));
    }
    let builders = [
        "appendChild",
        "append",
        "innerHTML",
        "classList",
        "className",
    ];
    let builds_elements = mentions(code, &builders).any(Node::is_live);
    let hint = "Call canvas.getContext(\"2d\") before drawing.";
    let finding = match takes.first() {
        Some(node) => {
            let message = format!(
                "The drawing context is never taken: {}.",
                why_unreachable(*node)
            );
            placed(Finding::fault(Check::Context, message, hint), *node)
        }
        None => Finding::fault(
            Check::Context,
            "The canvas is never given a drawing context.",
            hint,
        ),
    };
    Some(finding.fault_if(!builds_elements || game_loop::draws(code.nodes())))
}

fn is_input(event: &str) -> bool {
    INPUTS.iter().any(|it| event.starts_with(it))
}

fn listens(node: Node) -> bool {
    match node.kind() {
        Kind::IdentifierName | Kind::IdentifierReference => match node.text() {
            "getGamepads" | "prompt" | "confirm" => true,
            "addEventListener" => {
                let call = node
                    .ancestors()
                    .take(2)
                    .find(|it| it.callee() == Some("addEventListener"));
                call.and_then(|it| it.child(1)?.string())
                    .is_none_or(is_input)
            }
            word => word.strip_prefix("on").is_some_and(is_input),
        },
        // A string may be markup with a handler in it, or part of a handler's name that the code
        // builds.
        Kind::StringLiteral | Kind::TemplateElement => {
            let text = node.string().unwrap_or(node.text());
            let mut rests = text.split("on").skip(1);
            text == "on" || text == "addEventListener" || rests.any(is_input)
        }
        _ => false,
    }
}

fn input(page: &Page, code: &Code) -> Option<Finding> {
    // A game may read its form controls on each frame, with no listener.
    let has_fields = ["<input", "<select"]
        .iter()
        .any(|it| page.html().contains(it));
    if has_fields && mentions(code, &["value", "valueAsNumber", "checked"]).any(Node::is_live) {
        return None;
    }
    if code.markup.events.iter().any(|it| is_input(it))
        || code.nodes().any(|it| it.is_live() && listens(it))
    {
        return None;
    }
    Some(match code.nodes().find(|it| listens(*it)) {
        Some(node) => {
            let message = format!(
                "No input listener is ever added: {}.",
                why_unreachable(node)
            );
            placed(
                Finding::fault(
                    Check::Input,
                    message,
                    "Add the listeners when the page loads.",
                ),
                node,
            )
        }
        None => {
            let hint =
                "Listen for keydown, pointerdown or click, and change the game's state there.";
            Finding::fault(
                Check::Input,
                "Nothing listens for keys, the mouse or touch.",
                hint,
            )
        }
    })
}
