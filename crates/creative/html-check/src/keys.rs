//! The keyboard's keys, and which of them a game's code names.

use crate::code::{Code, Kind, Node};

pub const ARROWS: [&str; 4] = ["ArrowRight", "ArrowUp", "ArrowLeft", "ArrowDown"];
/// Games usually pause, restart, mute and leave with these keys, so they are not tried as controls.
pub const INTERRUPTING_KEYS: [&str; 5] = ["KeyP", "KeyR", "KeyM", "Backspace", "Escape"];

/// A key, by its `KeyboardEvent.code`.
#[derive(Clone, Debug, PartialEq)]
pub struct Key {
    pub code: String,
    pub key: String,
    pub number: u32,
}

/// `code`, `key` and `keyCode`.
const NAMED_KEYS: [(&str, &str, u32); 10] = [
    ("Space", " ", 32),
    ("Enter", "Enter", 13),
    ("ShiftLeft", "Shift", 16),
    ("ControlLeft", "Control", 17),
    ("ArrowLeft", "ArrowLeft", 37),
    ("ArrowUp", "ArrowUp", 38),
    ("ArrowRight", "ArrowRight", 39),
    ("ArrowDown", "ArrowDown", 40),
    ("Backspace", "Backspace", 8),
    ("Escape", "Escape", 27),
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
}

/// The `KeyboardEvent.code` of each key that the game's live code names, in the order of the source.
pub fn named_keys(code: &Code) -> Vec<String> {
    let mut named = Vec::new();
    for node in code.nodes().filter(|it| it.is_live()) {
        for key in key_in(node).into_iter().chain(listed_keys(node)) {
            if !named.contains(&key.code) {
                named.push(key.code);
            }
        }
    }
    named
}

/// The keys in one of Phaser's strings, as in `"keydown-X"` or `addKeys("W,A,S,D")`.
fn listed_keys(node: Node) -> Vec<Key> {
    let is_list = || node.parent().and_then(Node::callee) == Some("addKeys");
    let names = node.string().and_then(|text| {
        let event = (text.strip_prefix("keydown-")).or(text.strip_prefix("keyup-"));
        event.or(is_list().then_some(text))
    });
    let names = names.into_iter().flat_map(|it| it.split(','));
    names.filter_map(|it| Key::named(it.trim())).collect()
}

/// The key that a node names, as in `"KeyE"`, `key === "e"`, `keys.shift` or `keyCode == 69`.
fn key_in(node: Node) -> Option<Key> {
    let name = match node.kind() {
        Kind::StringLiteral => node.string()?,
        Kind::NumericLiteral | Kind::IdentifierName => node.text(),
        _ => return None,
    };
    if name == "shiftKey" {
        return Key::named("Shift");
    }
    let is_number = node.kind() == Kind::NumericLiteral;
    let key = Key::named(name).filter(|_| !is_number || name.len() > 1)?;
    let parent = node.parent()?;
    let is_key_call = |it: &Node| {
        it.word()
            .is_some_and(|it| it.to_lowercase().contains("key"))
    };
    let subject = match parent.kind() {
        Kind::SwitchCase => parent.parent()?.child(0)?,
        Kind::BinaryExpression if parent.operator().starts_with(['=', '!']) => parent,
        Kind::CallExpression => parent.child(0).filter(is_key_call).unwrap_or(node),
        _ if parent.is_member() => parent.child(0)?,
        _ => node,
    };
    let subject = subject
        .text()
        .get(..60)
        .unwrap_or(subject.text())
        .to_lowercase();
    let is_about_keys = ["key", "which", "code", "held", "pressed", "input"]
        .iter()
        .any(|it| subject.contains(it));
    let is_compared_letter = node.kind() == Kind::StringLiteral
        && !parent.is_member()
        && subject != node.text().to_lowercase();
    (is_about_keys || is_compared_letter || (!is_number && name.len() > 3)).then_some(key)
}
