//! Works out which piece of a game's state an expression reads or writes. It goes by names and
//! simple aliases, with no types, so `p.life` in a loop over `sparks` is part of `sparks`.

use std::collections::{HashMap, HashSet};

use html_check::code::{Binding, Code, Kind, Node};

/// Methods that change the list, set or map that they are called on.
const MUTATORS: [&str; 13] = [
    "add",
    "clear",
    "copyWithin",
    "delete",
    "fill",
    "pop",
    "push",
    "reverse",
    "set",
    "shift",
    "sort",
    "splice",
    "unshift",
];
const ITERATORS: [&str; 9] = [
    "every",
    "filter",
    "find",
    "findIndex",
    "findLast",
    "flatMap",
    "forEach",
    "map",
    "some",
];
const LONGEST_ALIAS_CHAIN: usize = 8;

/// A variable, or one field of a variable that holds an object.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Place<'a> {
    Variable(Binding<'a>),
    Field(Binding<'a>, &'a str),
    /// A field of `this`, of a parameter or of a call's result, which could be any of that name.
    Loose(&'a str),
}

pub struct Places<'a> {
    /// Each variable's declaration.
    declared: HashMap<Binding<'a>, Node<'a>>,
    reassigned: HashSet<Binding<'a>>,
    /// Every field that is assigned to anywhere.
    written_fields: HashSet<&'a str>,
    /// Objects that are assigned to by a key that is worked out, as in `held[key] = true`.
    indexed: HashSet<Binding<'a>>,
}

/// What an assignment, an update, a `delete` or a call such as `push` changes.
pub fn target(node: Node) -> Option<Node> {
    match node.kind() {
        Kind::AssignmentExpression | Kind::UpdateExpression => node.child(0),
        Kind::UnaryExpression if node.operator() == "delete" => node.child(0),
        Kind::CallExpression if node.callee().is_some_and(|it| MUTATORS.contains(&it)) => {
            let is_canvas_fill = node.callee() == Some("fill") && node.child(1).is_none();
            node.child(0)?.child(0).filter(|_| !is_canvas_fill)
        }
        _ => None,
    }
}

/// The start of a chain such as `a.b[c].d`, and the member that is first taken from it.
pub fn root(path: Node) -> (Node, Option<Node>) {
    let (mut start, mut first) = (path, None);
    while let Some(object) = start.child(0).filter(|_| start.is_member()) {
        (start, first) = (object, Some(start));
    }
    (start, first)
}

/// Whether a node is the whole of a chain such as `a.b.c`, and not a part of one.
pub fn is_path(node: Node) -> bool {
    let is_part = node.is_first_child() && node.parent().is_some_and(Node::is_member);
    (node.is_member() || node.kind() == Kind::IdentifierReference) && !is_part
}

fn field(member: Node<'_>) -> Option<&str> {
    member
        .word()
        .filter(|_| member.kind() != Kind::ComputedMemberExpression)
}

impl<'a> Places<'a> {
    pub fn of(code: &'a Code) -> Self {
        let mut places = Self {
            declared: HashMap::new(),
            reassigned: HashSet::new(),
            written_fields: HashSet::new(),
            indexed: HashSet::new(),
        };
        for node in code.nodes().filter(|it| it.is_live()) {
            if let Some(binding) = node
                .binding()
                .filter(|_| node.kind() == Kind::BindingIdentifier)
            {
                places.declared.entry(binding).or_insert(node);
            }
            let Some(target) = target(node) else { continue };
            let is_pattern = matches!(
                target.kind(),
                Kind::ArrayAssignmentTarget | Kind::ObjectAssignmentTarget
            );
            for target in target
                .walk(|_| is_pattern)
                .filter(|it| is_path(*it) || *it == target)
            {
                let (start, first) = root(target);
                places
                    .written_fields
                    .extend(target.word().filter(|_| first.is_some()));
                let is_indexed = target
                    .subtree()
                    .any(|it| it.kind() == Kind::ComputedMemberExpression);
                places
                    .indexed
                    .extend(start.binding().filter(|_| is_indexed));
                let is_whole = first.is_none() && node.kind() != Kind::CallExpression;
                places
                    .reassigned
                    .extend(start.binding().filter(|_| is_whole));
            }
        }
        places
    }

    pub fn declaration(&self, name: Node<'a>) -> Option<Node<'a>> {
        self.declared.get(&name.binding()?).copied()
    }

    /// Whether a name is the browser's own, such as `Math`.
    pub fn is_builtin(&self, name: Node<'a>) -> bool {
        name.binding()
            .is_some_and(|it| !self.declared.contains_key(&it) && !self.reassigned.contains(&it))
    }

    /// The one value that a variable is ever given.
    pub fn definition(&self, name: Node<'a>) -> Option<Node<'a>> {
        let declarator = self
            .declaration(name)?
            .parent()
            .filter(|it| it.kind() == Kind::VariableDeclarator)?;
        declarator.child(1).filter(|_| {
            name.binding()
                .is_some_and(|it| !self.reassigned.contains(&it))
        })
    }

    /// Whether a variable is new on each call of its function, and so holds nothing between frames.
    pub fn is_passing(&self, name: Node<'a>) -> bool {
        let Some(declaration) = self.declaration(name) else {
            return false;
        };
        let is_counter = declaration
            .ancestors()
            .nth(2)
            .is_some_and(|it| it.kind() == Kind::ForStatement);
        let function = |it: Node<'a>| it.ancestors().find(|it| it.is_function());
        let Some(home) = function(declaration) else {
            return is_counter;
        };
        // A variable that inner functions share is the state of a game written inside a function.
        let mut inner = name
            .ancestors()
            .filter(|it| it.is_function())
            .take_while(|it| *it != home);
        is_counter || inner.all(|it| iterated(it).is_some())
    }

    /// Whether an expression has one value for the whole game, like `3`, `SPEED * 2` or `LIMITS.top`.
    pub fn is_constant(&self, expression: Node<'a>) -> bool {
        self.constant_within(expression, LONGEST_ALIAS_CHAIN)
    }

    fn constant_within(&self, expression: Node<'a>, hops: usize) -> bool {
        let is_operation = |it: Node| {
            matches!(
                it.kind(),
                Kind::BinaryExpression | Kind::UnaryExpression | Kind::TemplateLiteral
            )
        };
        expression.walk(is_operation).all(|node| match node.kind() {
            Kind::BooleanLiteral
            | Kind::NullLiteral
            | Kind::NumericLiteral
            | Kind::BigIntLiteral
            | Kind::RegExpLiteral
            | Kind::StringLiteral
            | Kind::TemplateElement => true,
            Kind::IdentifierReference if self.is_builtin(node) => true,
            Kind::IdentifierReference => self
                .definition(node)
                .is_some_and(|it| hops > 0 && self.constant_within(it, hops - 1)),
            Kind::StaticMemberExpression => self.is_setting(node),
            _ => is_operation(node),
        })
    }

    /// A field that nothing assigns to, of an object that is written out once; or the canvas's size.
    fn is_setting(&self, path: Node<'a>) -> bool {
        let (start, word) = (root(path).0, path.word().unwrap_or_default());
        let holder = self.definition(start);
        let is_element = holder
            .and_then(Node::callee)
            .is_some_and(|it| it.contains("Element") || it == "querySelector");
        let is_table = holder
            .is_some_and(|it| it.kind() == Kind::ObjectExpression || it.callee() == Some("freeze"));
        let is_fixed = is_table
            && start
                .binding()
                .is_some_and(|it| !self.indexed.contains(&it))
            && !self.written_fields.contains(word)
            && word != "length"
            && path
                .subtree()
                .all(|it| it.kind() != Kind::ComputedMemberExpression);
        start.text() == "Math" || is_fixed || (is_element && matches!(word, "width" | "height"))
    }

    /// The piece of state that a path names. `None` if it is not the game's state.
    pub fn place(&self, path: Node<'a>) -> Option<Place<'a>> {
        let (mut start, mut first) = root(path);
        for _ in 0..LONGEST_ALIAS_CHAIN {
            let Some(source) = self.aliased(start).filter(|_| first.is_some()) else {
                break;
            };
            let (inner_start, inner_first) = root(source.0);
            // All the elements of a list are one place.
            first = inner_first.or(first.filter(|_| !source.1));
            start = inner_start;
        }
        let is_parameter = self
            .declaration(start)
            .and_then(Node::parent)
            .is_some_and(|it| it.kind() == Kind::FormalParameter);
        let last = || {
            let mut members = path
                .walk(|it| it.is_member() && (it == path || it.is_first_child()))
                .filter(|it| it.is_member());
            members
                .find_map(|it| field(it).filter(|word| self.written_fields.contains(word)))
                .or(field(path))
        };
        match (start.binding(), first.and_then(field)) {
            _ if self.is_builtin(start) && start.text() != "window" => None,
            (Some(_), _) if is_parameter && path.is_member() => last().map(Place::Loose),
            (Some(binding), Some(name)) if self.is_record(start) && name != "length" => {
                Some(Place::Field(binding, name))
            }
            (Some(binding), _) => Some(Place::Variable(binding)),
            (None, _) => last().map(Place::Loose),
        }
    }

    fn is_record(&self, name: Node<'a>) -> bool {
        let value = self.declaration(name).and_then(|it| it.parent()?.child(1));
        value.is_some_and(|it| it.kind() == Kind::ObjectExpression)
    }

    /// The path that a local name stands for, and whether it stands for an element of it.
    fn aliased(&self, name: Node<'a>) -> Option<(Node<'a>, bool)> {
        let declaration = self.declaration(name)?;
        let around = declaration.parent()?;
        let found = match (around.kind(), around.child(1)) {
            (Kind::FormalParameter, _) if around.is_first_child() => {
                (iterated(around.parent()?.parent()?)?, true)
            }
            (Kind::VariableDeclarator, Some(value)) if value.callee() == Some("find") => {
                (value.child(0)?.child(0)?, true)
            }
            (Kind::VariableDeclarator, Some(value)) => (value, false),
            (Kind::VariableDeclarator, None) => (
                around
                    .ancestors()
                    .nth(1)
                    .filter(|it| it.kind() == Kind::ForOfStatement)?
                    .child(1)?,
                true,
            ),
            _ => return None,
        };
        (found.0.is_member() || found.0.kind() == Kind::IdentifierReference).then_some(found)
    }

    /// The state that an expression reads, with functions that it only defines left out.
    pub fn reads(&self, expression: Node<'a>) -> impl Iterator<Item = (Node<'a>, Place<'a>)> {
        let nodes = expression.walk(|it| !it.is_function() || iterated(it).is_some());
        let paths = nodes.filter(|it| is_path(*it)).filter_map(|path| {
            // A method's name is no part of the state.
            let is_called =
                path.is_first_child() && path.parent().is_some_and(|it| it.callee().is_some());
            if is_called { path.child(0) } else { Some(path) }
        });
        let varying = paths.filter(|it| !self.is_constant(*it));
        varying.filter_map(|it| Some((it, self.place(it)?)))
    }
}

/// The list that a function is called for each element of.
pub fn iterated(function: Node) -> Option<Node> {
    let call = function.parent()?;
    call.callee().filter(|it| ITERATORS.contains(it))?;
    call.child(0)?.child(0)
}
