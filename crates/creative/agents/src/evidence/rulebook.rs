//! A game's rules in a form that two versions can be compared in.

use std::collections::{BTreeMap, HashMap, HashSet};

use html_check::code::{Code, Kind, Node};
use html_check::{Counts, Page};

use super::places::{Places, target};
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

    /// Whether it adds to the score, which is known by its name, or by its `label` on the screen.
    pub fn pays(&self, label: &str) -> bool {
        let is_score = |name: &str| {
            let name = name.to_lowercase();
            let is_named = name.contains("score") || ["points", "pts", "pontos"].contains(&&*name);
            is_named || name == label
        };
        match self.role {
            Role::Link => self.node.callee().is_some_and(is_score),
            Role::Effect => target(self.node).and_then(Node::word).is_some_and(|name| {
                let mut value = self.node.child(1).into_iter().flat_map(Node::subtree);
                let adds = matches!(self.node.operator(), "+=" | "++" | "*=")
                    || value.any(|it| it.text() == name);
                adds && is_score(name)
            }),
            _ => false,
        }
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
    pub fn fired(&self, rule: &Rule, counts: &Counts) -> bool {
        let governed = |it: &&Rule| {
            it.role != Role::Condition
                && rule.scope.contains(it.node)
                && it.node.id() > rule.node.id()
        };
        let is_done = || {
            self.rules
                .iter()
                .filter(governed)
                .any(|it| counts.ran(it.node))
        };
        counts.ran(rule.node) && (rule.role != Role::Condition || is_done())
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

/// The code to take out, to switch these rules off.
pub fn switches<'a>(rules: &[&Rule<'a>]) -> Vec<Node<'a>> {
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
    let chosen = rules.iter().filter(is_chosen).map(|it| it.node);
    chosen.filter(|it| is_safe(*it)).collect()
}

/// The page with these expressions never evaluated, and all else as it was.
pub fn without(page: &Page, nodes: &[Node]) -> Page {
    wrapped(page, nodes.iter().map(|it| (*it, " void(0&&(".into())))
}

/// The page with each expression put after its opening, which leaves two brackets to be closed.
pub fn wrapped<'a>(page: &Page, openings: impl Iterator<Item = (Node<'a>, String)>) -> Page {
    let mut insertions: BTreeMap<&str, Vec<(usize, String)>> = BTreeMap::new();
    for (node, opening) in openings {
        let place = node.place();
        let wrapping = [(place.start, opening), (place.end, "))".into())];
        insertions.entry(node.file()).or_default().extend(wrapping);
    }
    let mut altered = page.clone();
    for (file, insertions) in &mut insertions {
        let mut text = page.text(file).unwrap_or_default().to_string();
        insertions.sort_unstable_by(|a, b| b.cmp(a));
        insertions
            .iter()
            .for_each(|(at, inserted)| text.insert_str(*at, inserted));
        altered = altered.with_file(file, &text);
    }
    altered
}

/// Whether an expression's value is unused, so that it can be switched off safely.
pub fn is_statement(expression: Node) -> bool {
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
