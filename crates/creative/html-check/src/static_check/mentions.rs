//! Finds where the code names something, and puts such a place into a finding.

use crate::Finding;
use crate::code::{Code, Kind, Node};

pub fn placed(finding: Finding, node: Node) -> Finding {
    finding.at(node.file(), node.line())
}

/// The places where the code names one of these properties or globals.
pub fn mentions<'a>(code: &'a Code, words: &'a [&str]) -> impl Iterator<Item = Node<'a>> {
    let is_word = |it: &Node| {
        matches!(
            it.kind(),
            Kind::IdentifierName | Kind::IdentifierReference | Kind::StringLiteral
        )
    };
    code.nodes()
        .filter(is_word)
        .filter(|it| it.word().is_some_and(|word| words.contains(&word)))
}

/// Says why a node never runs, by naming the outermost unreachable function around it.
pub fn why_unreachable(node: Node) -> String {
    match node
        .ancestors()
        .filter(|it| !it.is_live())
        .last()
        .and_then(Node::name)
    {
        Some(name) => format!("`{name}` is never called"),
        None => "this code is never reached".into(),
    }
}
