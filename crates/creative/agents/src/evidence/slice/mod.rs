//! Finds a game's rules: the changes of state that bear on play, and the conditions over them.

mod seeds;

use std::collections::{HashMap, HashSet};

use html_check::code::{Code, Kind, Node};

use super::places::{Place, Places, iterated, root, target};
use super::presentation::is_presentation;

/// Each list is in the order of the source.
pub struct Slice<'a> {
    /// Assignments and the like.
    pub effects: Vec<Node<'a>>,
    /// What functions return, and what local variables are set to, on the way to an effect.
    pub values: Vec<Node<'a>>,
    /// Each test, with what it governs.
    pub conditions: Vec<(Node<'a>, Node<'a>)>,
    /// Calls of functions that have effects.
    pub calls: Vec<Node<'a>>,
}

struct Search<'a, 'p> {
    places: &'p Places<'a>,
    functions: HashMap<&'a str, Vec<Node<'a>>>,
    callers: HashMap<&'a str, Vec<Node<'a>>>,
    /// The effects on each place, filed also under the name of the field that they write.
    writers: HashMap<Place<'a>, Vec<Node<'a>>>,
    /// Where listeners keep which keys are down and where the pointer is.
    controls: HashSet<Place<'a>>,
    /// The functions that listeners call.
    commands: HashSet<&'a str>,
    has_collisions: bool,
    needed: HashSet<Place<'a>>,
    /// Expressions whose reads are yet to be followed.
    unread: Vec<Node<'a>>,
    read: HashSet<(u32, u32)>,
    acting: HashSet<(u32, u32)>,
    slice: Slice<'a>,
}

pub fn slice<'a>(code: &'a Code, places: &Places<'a>) -> Slice<'a> {
    let mut search = Search {
        places,
        functions: HashMap::new(),
        callers: HashMap::new(),
        writers: HashMap::new(),
        controls: HashSet::new(),
        commands: HashSet::new(),
        has_collisions: false,
        needed: HashSet::new(),
        unread: Vec::new(),
        read: HashSet::new(),
        acting: HashSet::new(),
        slice: Slice {
            effects: Vec::new(),
            values: Vec::new(),
            conditions: Vec::new(),
            calls: Vec::new(),
        },
    };
    let live: Vec<_> = code.nodes().filter(|it| it.is_live()).collect();
    live.iter().for_each(|it| search.index(*it));
    live.iter().for_each(|it| search.seed(*it));
    live.iter().for_each(|it| search.seed_steered(*it));
    while let Some(expression) = search.unread.pop() {
        search.follow(expression);
    }
    let mut slice = search.slice;
    for list in [&mut slice.effects, &mut slice.values, &mut slice.calls] {
        list.sort_by_key(|it| it.id());
        list.dedup();
    }
    slice.conditions.sort_by_key(|it| it.0.id());
    slice.conditions.dedup_by_key(|it| it.0);
    slice
}

/// The function that a node runs as part of. A callback such as `forEach`'s counts as part of the
/// function around it.
pub fn function_of(node: Node) -> Option<Node> {
    node.ancestors()
        .find(|it| it.is_function() && iterated(*it).is_none())
}

/// The test that decides whether `part` of a statement or expression runs.
fn test_over<'a>(whole: Node<'a>, part: Node<'a>) -> Option<Node<'a>> {
    match whole.kind() {
        Kind::IfStatement
        | Kind::ConditionalExpression
        | Kind::LogicalExpression
        | Kind::WhileStatement
        | Kind::SwitchStatement => whole.child(0).filter(|it| *it != part),
        Kind::SwitchCase => whole
            .child(0)
            .filter(|it| *it != part && it.subtree().count() < 4),
        _ => None,
    }
}

/// The test of `if (…) return` and its like, which governs the rest of its block.
fn early_exit(statement: Node) -> Option<Node> {
    let then = statement
        .child(1)
        .filter(|_| statement.kind() == Kind::IfStatement)?;
    let last = if then.kind() == Kind::BlockStatement {
        then.children().last()?
    } else {
        then
    };
    matches!(
        last.kind(),
        Kind::ReturnStatement | Kind::ContinueStatement | Kind::BreakStatement
    )
    .then(|| statement.child(0))?
}

impl<'a> Search<'a, '_> {
    fn index(&mut self, node: Node<'a>) {
        if let Some(name) = node.name() {
            self.functions.entry(name).or_default().push(node);
        }
        // `pen.stroke()` is no call of the game's own `stroke`.
        if is_presentation(node, self.places) {
            return;
        }
        if let Some(name) = node.callee() {
            self.callers.entry(name).or_default().push(node);
        }
        let Some(target) = target(node) else {
            return;
        };
        if node.child(1).is_some_and(Node::is_function) && node.kind() == Kind::AssignmentExpression
        {
            return;
        }
        let is_pattern = matches!(
            target.kind(),
            Kind::ArrayAssignmentTarget | Kind::ObjectAssignmentTarget
        );
        for part in target.walk(|it| is_pattern && it == target) {
            let Some(place) = self.places.place(part) else {
                continue;
            };
            let whole = match place {
                Place::Field(binding, _) => Some(Place::Variable(binding)),
                _ => None,
            };
            for place in [Some(place), whole].into_iter().flatten() {
                self.writers.entry(place).or_default().push(node);
            }
            // What is written through a parameter may be any state at all.
            if matches!(place, Place::Loose(_)) && root(part).0.kind() != Kind::ThisExpression {
                self.unread.push(part);
            }
        }
    }

    fn follow(&mut self, expression: Node<'a>) {
        if !self.read.insert(expression.id()) {
            return;
        }
        for (path, place) in self.places.reads(expression).collect::<Vec<_>>() {
            self.need(place);
            // It may be written as `this.speed`, or through a parameter.
            if let Some(name) = path.word().filter(|_| path.is_member()) {
                self.need(Place::Loose(name));
            }
            self.source(root(path).0);
        }
        let calls = expression.walk(|it| !it.is_function() || iterated(it).is_some());
        for name in calls.filter_map(Node::callee) {
            for function in self.functions.get(name).cloned().unwrap_or_default() {
                self.results(function);
            }
        }
    }

    /// Follows a local variable to its value, or a parameter to what callers pass.
    fn source(&mut self, name: Node<'a>) {
        let Some(around) = self.places.declaration(name).and_then(Node::parent) else {
            return;
        };
        if around.kind() == Kind::FormalParameter {
            let position = around
                .parent()
                .and_then(|it| it.children().position(|it| it == around));
            let callers = around
                .ancestors()
                .nth(1)
                .and_then(|it| self.callers.get(it.name()?));
            let passed = callers
                .into_iter()
                .flatten()
                .filter_map(|it| it.child(1 + position?));
            self.unread.extend(passed);
        } else if let Some(value) = around
            .child(1)
            .filter(|_| around.kind() == Kind::VariableDeclarator)
        {
            self.slice
                .values
                .extend(self.places.is_passing(name).then_some(value));
            self.unread.push(value);
        }
    }

    fn results(&mut self, function: Node<'a>) {
        if !function.is_function() || !self.read.insert(function.id()) {
            return;
        }
        let own = function.walk(|it| it == function || !it.is_function());
        let returned = own
            .filter(|it| it.kind() == Kind::ReturnStatement && it.is_live())
            .filter_map(|it| it.child(0));
        let bare = function
            .children()
            .last()
            .filter(|it| it.kind() != Kind::FunctionBody);
        for value in returned.chain(bare) {
            self.slice.values.push(value);
            self.unread.push(value);
            self.guards(value);
        }
    }

    fn need(&mut self, place: Place<'a>) {
        if !self.needed.insert(place) {
            return;
        }
        let mut effects = self.writers.get(&place).cloned().unwrap_or_default();
        if let Place::Field(binding, _) = place {
            let whole = self
                .writers
                .get(&Place::Variable(binding))
                .into_iter()
                .flatten();
            effects.extend(whole.filter(|it| {
                target(**it).is_some_and(|it| !it.is_member() || it.word().is_none())
            }));
        }
        for effect in effects {
            let is_local =
                target(effect).is_some_and(|it| !it.is_member() && self.places.is_passing(it));
            let is_counter = effect
                .parent()
                .is_some_and(|it| it.kind() == Kind::ForStatement);
            self.unread.push(effect);
            match (is_local, is_counter) {
                (_, true) => {}
                (true, _) => {
                    self.slice.values.push(effect);
                    self.guards(effect);
                }
                _ => {
                    self.slice.effects.push(effect);
                    self.act(effect);
                }
            }
        }
    }

    /// Adds an effect's conditions to the slice, then the calls of its function, then their
    /// conditions, and so on.
    fn act(&mut self, effect: Node<'a>) {
        let mut open = vec![effect];
        while let Some(node) = open.pop() {
            self.guards(node);
            let Some(function) = function_of(node).filter(|it| self.acting.insert(it.id())) else {
                continue;
            };
            let class = || {
                function
                    .ancestors()
                    .find(|it| it.kind() == Kind::Class)?
                    .name()
            };
            let name = function.name().map(|it| {
                if it == "constructor" {
                    class().unwrap_or(it)
                } else {
                    it
                }
            });
            let calls = name
                .and_then(|it| self.callers.get(it))
                .cloned()
                .unwrap_or_default();
            self.slice.calls.extend(&calls);
            open.extend(calls);
            // A callback with no name runs because the code around it did.
            open.extend(name.is_none().then_some(function));
        }
    }

    fn guards(&mut self, node: Node<'a>) {
        let (mut part, edge) = (node, function_of(node));
        for whole in node.ancestors().take_while(|it| Some(*it) != edge) {
            let is_block = matches!(whole.kind(), Kind::BlockStatement | Kind::FunctionBody);
            let before = whole.children().take_while(|it| is_block && *it != part);
            for test in before.filter_map(early_exit).chain(test_over(whole, part)) {
                self.slice.conditions.push((test, whole));
                self.unread.push(test);
            }
            part = whole;
        }
    }
}
