//! Where the search for rules starts: the state that bears on play by itself.
//!
//! State bears on play if the player is told it, if input sets it, if it is compared with other
//! state (as in a collision), or if such state is worked out from it. Sparks, trails and screen
//! shake are none of these.

use std::collections::HashSet;

use html_check::code::{Kind, Node};

use super::{Search, function_of, test_over};
use crate::evidence::places::{Place, root, target};
use crate::evidence::presentation::{is_presentation, is_readout};

const INPUTS: [&str; 5] = ["key", "click", "mouse", "pointer", "touch"];

impl<'a> Search<'a, '_> {
    pub(super) fn seed(&mut self, node: Node<'a>) {
        if is_readout(node) {
            // The text of one of many floating labels is decoration.
            let shown = node
                .child(1)
                .into_iter()
                .flat_map(|it| self.places.reads(it));
            let own = shown
                .filter(|(path, _)| !path.is_member() || !self.places.is_passing(root(*path).0));
            self.unread
                .extend(own.map(|(path, _)| path).collect::<Vec<_>>());
        } else if node.kind() == Kind::BinaryExpression
            && node.operator().starts_with(['<', '>', '=', '!'])
        {
            let lasting = self
                .places
                .reads(node)
                .filter(|(path, _)| path.is_member() || !self.places.is_passing(*path));
            let compared: HashSet<_> = lasting.map(|(_, place)| place).collect();
            let is_shown = || {
                node.ancestors()
                    .take(8)
                    .any(|it| is_presentation(it, self.places))
            };
            if compared.len() > 1 && !is_shown() {
                self.has_collisions = true;
                self.unread.push(node);
            }
        } else if node.callee() == Some("addEventListener") {
            if node.child(1).and_then(Node::string).is_none_or(is_input) {
                self.listener(node.child(2));
            }
        } else if node.kind() == Kind::AssignmentExpression {
            let event = node
                .child(0)
                .and_then(Node::word)
                .and_then(|it| it.strip_prefix("on"));
            self.listener(node.child(1).filter(|_| event.is_some_and(is_input)));
        }
    }

    /// What is set straight from a control bears on play, as in `if (held.left) x -= 3`.
    pub(super) fn seed_steered(&mut self, node: Node<'a>) {
        let is_set = node.kind() != Kind::CallExpression && !is_presentation(node, self.places);
        let Some(target) = target(node).filter(|_| is_set) else {
            return;
        };
        let chain = std::iter::once(node)
            .chain(node.ancestors())
            .take_while(|it| !it.is_function());
        let test = chain
            .zip(node.ancestors())
            .find_map(|(part, whole)| test_over(whole, part));
        let mut reads = test
            .into_iter()
            .chain(node.child(1))
            .flat_map(|it| self.places.reads(it));
        let is_steered = reads.any(|(_, place)| match place {
            Place::Field(object, _) if self.controls.contains(&Place::Variable(object)) => true,
            _ => self.controls.contains(&place),
        });
        // In a game with collisions, those are a better guide to which of a command's effects
        // matter, so commands are not used as seeds.
        let home = function_of(node)
            .and_then(Node::name)
            .filter(|_| !self.has_collisions);
        if is_steered || home.is_some_and(|it| self.commands.contains(it)) {
            self.unread.push(target);
        }
    }

    /// What a listener sets bears on play.
    fn listener(&mut self, callback: Option<Node<'a>>) {
        let Some(callback) = callback else { return };
        let named = callback.word().and_then(|it| self.functions.get(it));
        for body in named.cloned().unwrap_or(vec![callback]) {
            let sets = body
                .subtree()
                .filter(|it| it.is_live() && it.kind() != Kind::CallExpression);
            let sets = sets
                .filter(|it| !is_presentation(*it, self.places))
                .filter_map(target);
            for set in sets.collect::<Vec<_>>() {
                let value = set.parent().and_then(|it| it.child(1));
                let is_control = value.is_some_and(|it| {
                    it.kind() == Kind::BooleanLiteral || !self.places.is_constant(it)
                });
                self.controls
                    .extend(self.places.place(set).filter(|_| is_control));
                self.unread.push(set);
            }
            self.commands
                .extend(body.subtree().filter_map(Node::callee));
        }
    }
}

fn is_input(event: &str) -> bool {
    INPUTS.iter().any(|it| event.starts_with(it))
}
