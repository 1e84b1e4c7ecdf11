//! An expression with its names, constants and looks taken out, as a digest.

use html_check::code::{Kind, Node};
use rng::Digest;

use super::places::Places;
use super::presentation::is_look;

/// The language's own words, which no renaming changes and which say what a rule does.
const KEPT: &[&str] = &[
    "abs", "atan2", "ceil", "cos", "every", "filter", "find", "floor", "hypot", "includes",
    "length", "max", "min", "pop", "push", "random", "reverse", "round", "shift", "sign", "sin",
    "slice", "some", "sort", "splice", "sqrt", "unshift",
];
/// A longer rule is a table or a library, so only its first tokens are digested.
const MAX_TOKENS: usize = 400;

/// Variables are numbered as they come, so `a += a` and `a += b` differ, while `a += b` and
/// `c += d` do not. Ways of writing the same thing, such as `a++` and `a += 2`, come out alike.
pub fn shape<'a>(role: &str, expression: Node<'a>, places: &Places<'a>) -> String {
    let mut digest = Digest::default();
    let mut say = |token: &str| {
        digest.bytes(token.as_bytes()).bytes(b" ");
    };
    say(role);
    let mut names: Vec<&str> = Vec::new();
    let mut open = vec![expression];
    for _ in 0..MAX_TOKENS {
        let Some(node) = open.pop() else { break };
        let mut parts: Vec<_> = node.children().collect();
        match node.kind() {
            _ if places.is_constant(node) => {
                say("constant");
                continue;
            }
            // A new object's fields are tuning and looks. Its behaviour is in other rules.
            Kind::ObjectExpression | Kind::ArrayExpression | Kind::NewExpression => {
                say("thing");
                continue;
            }
            Kind::IdentifierReference | Kind::BindingIdentifier | Kind::ThisExpression => {
                let number = names
                    .iter()
                    .position(|it| *it == node.text())
                    .unwrap_or(names.len());
                names.extend((number == names.len()).then_some(node.text()));
                say(&format!("variable{number}"));
            }
            Kind::IdentifierName | Kind::PrivateIdentifier => {
                say(if KEPT.contains(&node.text()) {
                    node.text()
                } else {
                    "field"
                });
            }
            Kind::UpdateExpression => {
                say(if node.operator() == "++" { "+=" } else { "-=" });
                // Any constant will do as the amount.
                say("by");
                open.extend(parts);
                continue;
            }
            Kind::AssignmentExpression
                if matches!(node.operator(), "+=" | "-=") && places.is_constant(parts[1]) =>
            {
                say(node.operator());
                say("by");
                parts.truncate(1);
            }
            Kind::BinaryExpression
                if matches!(node.operator(), "*" | "/" | "+" | "-")
                    && parts.iter().any(|it| places.is_constant(*it)) =>
            {
                // Scaling or shifting by a constant is tuning, even where there was none before.
                parts.retain(|it| !places.is_constant(*it));
            }
            Kind::BinaryExpression => say(match node.operator() {
                "==" => "===",
                "!=" => "!==",
                "<=" => "<",
                ">=" => ">",
                other => other,
            }),
            Kind::CallExpression => {
                say("call");
                let is_ours = node.callee().is_none_or(|it| !KEPT.contains(&it));
                parts.retain(|it| {
                    it.is_first_child() || !is_ours || !(places.is_constant(*it) || is_look(*it))
                });
            }
            _ if node.is_function() => {
                // Statements are rules of their own.
                let body = parts.pop().filter(|it| it.kind() != Kind::FunctionBody);
                say("function");
                parts = Vec::from_iter(body);
            }
            _ if node.is_member() => say("member"),
            Kind::ConditionalExpression => say("?"),
            _ => say(node.operator()),
        }
        open.extend(parts.into_iter().rev());
    }
    digest.hex()
}
