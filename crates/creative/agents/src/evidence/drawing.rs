//! Finds the functions that only draw. They are most of a game's text, and an agent that judges or
//! plans its rules need not read them.

use std::collections::BTreeSet;

use html_check::Page;
use html_check::code::{Code, Kind, Node};

use super::places::Places;
use super::presentation::is_drawing;
use super::rulebook::Rulebook;

const LEFT_OUT: &str = "{ /* only draws */ }";

/// The live functions that draw, or call one that does, and hold no rule that acts. They are in the
/// order of the source, and none is inside another.
fn painters<'a>(code: &'a Code, book: &Rulebook<'a>) -> Vec<Node<'a>> {
    let places = Places::of(code);
    let acting = book.rules.iter().filter(|it| it.acts());
    let holders: BTreeSet<_> = acting
        .flat_map(|it| it.node.ancestors().map(Node::id))
        .collect();
    let is_idle = |it: &Node| it.is_function() && it.is_live() && !holders.contains(&it.id());
    let idle = code.nodes().filter(is_idle);
    let (mut found, mut others): (Vec<_>, Vec<_>) =
        idle.partition(|it| it.subtree().any(|it| is_drawing(it, &places)));
    let mut known = 0;
    while known < found.len() {
        let names: BTreeSet<_> = found[known..].iter().filter_map(|it| it.name()).collect();
        known = found.len();
        let calls_one = |it: &mut Node| {
            let mut callees = it.subtree().filter_map(Node::callee);
            callees.any(|it| names.contains(it))
        };
        found.extend(others.extract_if(.., calls_one));
    }
    found.sort_by_key(|it| it.id());
    found.dedup_by(|inner, outer| outer.contains(*inner));
    found
}

/// The page's text without the bodies of the functions that only draw. Those that are `kept` stay
/// whole, since a mechanic may be about what the player can see.
pub fn without_drawing(page: &Page, kept: &[String]) -> String {
    let code = Code::read(page);
    let book = Rulebook::of(&code);
    let (kept, mut html) = (book.find(kept), page.html().to_owned());
    let mut painters = painters(&code, &book);
    painters.retain(|painter| !kept.iter().any(|it| painter.contains(*it)));
    let bodies = painters.iter().filter_map(|it| it.children().last());
    let mut bodies: Vec<_> = bodies
        .filter(|it| it.kind() == Kind::FunctionBody && it.text().len() > LEFT_OUT.len())
        .filter(|it| it.file() == page.name() && html.get(it.place()) == Some(it.text()))
        .map(Node::place)
        .collect();
    bodies.sort_by_key(|it| it.start);
    for body in bodies.into_iter().rev() {
        html.replace_range(body, LEFT_OUT);
    }
    html
}

/// Whether `child` has a function that only draws, of a name that `parent` lacks.
pub fn has_new_drawing(parent: &Page, child: &Page) -> bool {
    let (parent, child) = (Code::read(parent), Code::read(child));
    let old: BTreeSet<_> = parent.nodes().filter_map(Node::name).collect();
    let painters = painters(&child, &Rulebook::of(&child));
    (painters.iter()).any(|it| it.name().is_some_and(|it| !old.contains(it)))
}
