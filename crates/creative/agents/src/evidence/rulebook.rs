//! A game's rules in a form that two versions can be compared in.

use std::collections::{BTreeMap, HashMap, HashSet};

use html_check::code::{Code, Kind, Node};
use html_check::{Page, Recording};

use super::places::Places;
use super::shape::shape;
use super::slice::{function_of, slice};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Role {
    Effect,
    Value,
    Condition,
    /// A call of a function that is also called elsewhere: a link from one mechanic to another.
    Link,
    /// The only call of a function. Moving code into a function changes no rule, so this counts for
    /// nothing in a distance. It still shows what a mechanic does, and can be switched off.
    Call,
}

#[derive(Clone, Debug)]
pub struct Rule<'a> {
    pub role: Role,
    pub node: Node<'a>,
    /// The code in which something must run for this rule to have fired.
    scope: Node<'a>,
    pub shape: String,
}

pub struct Rulebook<'a> {
    pub rules: Vec<Rule<'a>>,
    code: &'a Code,
}

impl<'a> Rule<'a> {
    /// The named functions and classes that it is in, from the innermost.
    pub fn homes(&self) -> impl Iterator<Item = Node<'a>> + use<'a> {
        self.node.ancestors().filter(|it| it.name().is_some())
    }

    pub fn home(&self) -> Option<&'a str> {
        self.homes().next()?.name()
    }

    pub fn acts(&self) -> bool {
        matches!(self.role, Role::Effect | Role::Link | Role::Call)
    }

    pub fn counts(&self) -> bool {
        self.role != Role::Call
    }
}

impl<'a> Rulebook<'a> {
    pub fn of(code: &'a Code) -> Self {
        let places = Places::of(code);
        let slice = slice(code, &places);
        let rule = |role, word, node, scope| Rule {
            role,
            node,
            scope,
            shape: shape(word, node, &places),
        };
        let mut rules: Vec<_> = slice
            .effects
            .iter()
            .map(|it| rule(Role::Effect, "do", *it, *it))
            .collect();
        // A name for a constant or for another variable is not a rule.
        let is_worked_out = |it: &&Node<'a>| {
            !places.is_constant(**it) && it.kind() != Kind::IdentifierReference && !it.is_member()
        };
        rules.extend(
            slice
                .values
                .iter()
                .filter(is_worked_out)
                .map(|it| rule(Role::Value, "is", *it, *it)),
        );
        for &(test, scope) in &slice.conditions {
            let is_joint = |it: Node| it.kind() == Kind::LogicalExpression || it.operator() == "!";
            let terms = test
                .walk(is_joint)
                .filter(|it| !is_joint(*it) && !places.is_constant(*it));
            rules.extend(terms.map(|it| rule(Role::Condition, "if", it, scope)));
        }
        let mut sites: HashMap<_, usize> = HashMap::new();
        for call in &slice.calls {
            *sites.entry(call.callee()).or_default() += 1;
        }
        rules.extend(slice.calls.iter().map(|&call| Rule {
            role: if sites[&call.callee()] == 1 {
                Role::Call
            } else {
                Role::Link
            },
            node: call,
            scope: call,
            shape: "link".into(),
        }));
        Self { rules, code }
    }

    /// A condition has fired only if something that it governs was done.
    pub fn fired(&self, rule: &Rule, recording: &Recording) -> bool {
        let governed = |it: &&Rule| {
            it.role != Role::Condition
                && rule.scope.contains(it.node)
                && it.node.id() > rule.node.id()
        };
        let is_done = || {
            self.rules
                .iter()
                .filter(governed)
                .any(|it| recording.ran(it.node))
        };
        recording.ran(rule.node) && (rule.role != Role::Condition || is_done())
    }

    /// The rules that `other` has no match for. Among rules of the same shape, those with the same
    /// text in a function of the same name are paired first, so the ones left over are the newly
    /// written ones.
    pub fn beyond(&self, other: &Rulebook) -> Vec<&Rule<'a>> {
        let (mut ours, mut theirs): (Vec<_>, Vec<_>) =
            (self.rules.iter().collect(), other.rules.iter().collect());
        for (by_home, by_text) in [(true, true), (true, false), (false, true), (false, false)] {
            let key = |it: &Rule| {
                let text = if by_text { it.node.text() } else { "" };
                let home = it.home().filter(|_| by_home);
                // A function's only call stays the same rule when a second call is added.
                (
                    it.shape.clone(),
                    home.map(str::to_owned),
                    text.to_owned(),
                    by_text || it.counts(),
                )
            };
            let mut free: HashMap<_, Vec<usize>> = HashMap::new();
            for (index, rule) in theirs.iter().enumerate().rev() {
                free.entry(key(rule)).or_default().push(index);
            }
            let mut taken = HashSet::new();
            ours.retain(|it| {
                free.get_mut(&key(it))
                    .and_then(Vec::pop)
                    .map(|index| taken.insert(index))
                    .is_none()
            });
            theirs = theirs
                .into_iter()
                .enumerate()
                .filter(|it| !taken.contains(&it.0))
                .map(|it| it.1)
                .collect();
        }
        ours
    }

    /// The functions and classes that a plan's names stand for: `dash`, `dash()` or `Player.dash`.
    pub fn find(&self, names: &[String]) -> Vec<Node<'a>> {
        let is_named = |node: Node, name: &str| {
            let mut parts = name
                .split('(')
                .next()
                .unwrap_or_default()
                .rsplit(['.', ' '])
                .filter(|it| !it.is_empty());
            let class = node
                .ancestors()
                .find(|it| it.kind() == Kind::Class)
                .and_then(Node::name);
            let owner = parts
                .clone()
                .nth(1)
                .filter(|it| *it != "this" && *it != "function");
            node.name().is_some()
                && node.name() == parts.next()
                && (class.is_none()
                    || owner
                        .is_none_or(|it| class.is_some_and(|class| class.eq_ignore_ascii_case(it))))
        };
        let named = self.code.nodes().filter(|it| it.name().is_some());
        named
            .filter(|node| names.iter().any(|name| is_named(*node, name)))
            .collect()
    }
}

/// The page with these rules switched off, and all else as it was. `None` if none of them can be.
pub fn without(page: &Page, rules: &[&Rule]) -> Option<Page> {
    let acts = rules.iter().any(|it| it.acts());
    // Inside `while`, the missing effect is often the one that ends the loop.
    let is_safe = |node: Node| {
        let edge = function_of(node);
        let mut around = node.ancestors().take_while(|it| Some(*it) != edge);
        !node.is_in_attribute()
            && !around.any(|it| matches!(it.kind(), Kind::WhileStatement | Kind::DoWhileStatement))
    };
    let is_chosen = |it: &&&Rule| match acts {
        true => it.acts() && is_statement(it.node),
        false => it.role == Role::Value || it.role == Role::Condition,
    };
    let mut insertions: BTreeMap<&str, Vec<(usize, &str)>> = BTreeMap::new();
    for rule in rules.iter().filter(is_chosen).filter(|it| is_safe(it.node)) {
        let place = rule.node.place();
        let (before, after) = (" void(0&&(", "))");
        insertions
            .entry(rule.node.file())
            .or_default()
            .extend([(place.start, before), (place.end, after)]);
    }
    let mut altered = page.clone();
    for (file, insertions) in &mut insertions {
        let mut text = page.text(file)?.to_string();
        insertions.sort_unstable_by(|a, b| b.cmp(a));
        insertions
            .iter()
            .for_each(|(at, inserted)| text.insert_str(*at, inserted));
        altered = altered.with_file(file, &text);
    }
    (!insertions.is_empty()).then_some(altered)
}

/// Whether an expression's value is unused, so that it can be switched off safely.
fn is_statement(expression: Node) -> bool {
    let passes_on = |it: &Node| {
        matches!(
            it.kind(),
            Kind::SequenceExpression | Kind::LogicalExpression | Kind::ConditionalExpression
        )
    };
    let user = expression.ancestors().find(|it| !passes_on(it));
    user.is_some_and(|it| {
        matches!(
            it.kind(),
            Kind::ExpressionStatement | Kind::ArrowFunctionExpression
        )
    })
}
