//! Recognises code that only draws, plays sound or writes on the screen, by the browser's names for
//! such things.

use html_check::code::{Kind, Node};

use super::places::{Places, root};

const WRITING: [&str; 6] = [
    "fillText",
    "strokeText",
    "textContent",
    "innerText",
    "innerHTML",
    "alert",
];

/// Anywhere in a chain such as `pen.fillStyle` or `cell.style.left`, these make it drawing.
const DRAWING: &[&str] = &[
    // Canvas
    "addColorStop",
    "arc",
    "arcTo",
    "beginPath",
    "bezierCurveTo",
    "clearRect",
    "closePath",
    "drawImage",
    "ellipse",
    "fillRect",
    "fillStyle",
    "font",
    "globalAlpha",
    "globalCompositeOperation",
    "imageSmoothingEnabled",
    "lineCap",
    "lineJoin",
    "lineTo",
    "lineWidth",
    "moveTo",
    "putImageData",
    "quadraticCurveTo",
    "roundRect",
    "setLineDash",
    "setTransform",
    "shadowBlur",
    "shadowColor",
    "shadowOffsetX",
    "shadowOffsetY",
    "strokeRect",
    "strokeStyle",
    "textAlign",
    "textBaseline",
    // Document
    "appendChild",
    "classList",
    "className",
    "setAttribute",
    "style",
];

/// The same for sound and logs.
const UNSEEN: &[&str] = &[
    "console",
    "exponentialRampToValueAtTime",
    "frequency",
    "linearRampToValueAtTime",
    "setValueAtTime",
    "vibrate",
];

/// Fields whose value is a look, in whatever object they are kept.
const LOOKS: [&str; 9] = [
    "alpha", "color", "colour", "fill", "glow", "hue", "opacity", "stroke", "tint",
];

fn words<'a>(path: Node<'a>) -> impl Iterator<Item = &'a str> {
    std::iter::successors(Some(path), |it| it.child(0).filter(|_| it.is_member()))
        .filter_map(Node::word)
}

/// The thing that a call or an assignment acts on.
fn subject(node: Node) -> Option<Node> {
    let acts = matches!(
        node.kind(),
        Kind::CallExpression | Kind::AssignmentExpression | Kind::UpdateExpression
    );
    node.child(0).filter(|_| acts)
}

/// Whether it puts words or numbers before the player, as a score is.
pub fn is_readout(node: Node) -> bool {
    subject(node)
        .and_then(Node::word)
        .is_some_and(|it| WRITING.contains(&it))
}

/// The call that made the object at the start of a path, such as `getContext`.
fn maker<'a>(path: Node<'a>, places: &Places<'a>) -> &'a str {
    let made = places.definition(root(path).0);
    made.and_then(Node::callee).unwrap_or_default()
}

pub fn is_drawing<'a>(node: Node<'a>, places: &Places<'a>) -> bool {
    let draws = |path: Node<'a>| {
        // Whatever is done to a drawing context or a gradient is only drawing.
        let maker = maker(path, places);
        maker == "getContext"
            || maker.ends_with("Gradient")
            || words(path).any(|it| DRAWING.contains(&it))
            || node.kind() != Kind::CallExpression && is_look(path)
    };
    is_readout(node) || subject(node).is_some_and(|it| it.is_member() && draws(it))
}

pub fn is_presentation<'a>(node: Node<'a>, places: &Places<'a>) -> bool {
    let is_unseen = |path: Node<'a>| {
        matches!(maker(path, places), "createOscillator" | "createGain")
            || words(path).any(|it| UNSEEN.contains(&it))
    };
    is_drawing(node, places) || subject(node).is_some_and(|it| it.is_member() && is_unseen(it))
}

pub fn is_look(name: Node) -> bool {
    name.word()
        .is_some_and(|it| LOOKS.contains(&it) || it.ends_with("Color"))
}
