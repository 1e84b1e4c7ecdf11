//! Marks the code that can ever run. A named function is live once live code mentions its name,
//! so this errs only toward calling code live.

use std::collections::{HashMap, HashSet};

use super::tree::{Kind, Node, Script};

/// Methods that the browser calls by itself.
const IMPLICITLY_CALLED: [&str; 8] = [
    "constructor",
    "get",
    "handleEvent",
    "next",
    "set",
    "then",
    "toString",
    "valueOf",
];

/// Functions and methods that libraries call by name, as p5 calls `draw` and Phaser calls `create`.
const LIBRARY_HOOKS: &str = "setup preload draw drawFrame windowResized keyPressed keyReleased \
    keyTyped mousePressed mouseReleased mouseClicked mouseMoved mouseDragged mouseWheel \
    doubleClicked touchStarted touchMoved touchEnded deviceMoved deviceTurned deviceShaken init \
    create update preUpdate postUpdate fixedUpdate tick render shutdown destroy";

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Mention<'a> {
    Name(&'a str),
    /// The named object is indexed or passed on, so any of its methods may be called.
    AllOf(&'a str),
}

#[derive(Default)]
struct Search<'a> {
    mentioned: HashSet<Mention<'a>>,
    waiting: HashMap<Mention<'a>, Vec<Node<'a>>>,
    ready: Vec<Node<'a>>,
    live: Vec<Vec<bool>>,
}

pub fn mark(scripts: &mut [Script], uses_library: bool) {
    let mut search = Search {
        ready: scripts.iter().filter_map(|it| it.nodes().next()).collect(),
        live: scripts
            .iter()
            .map(|it| vec![false; it.nodes.len()])
            .collect(),
        ..Search::default()
    };
    if uses_library {
        let hooks = LIBRARY_HOOKS.split_whitespace();
        search.mentioned.extend(hooks.map(Mention::Name));
    }
    while let Some(node) = search.ready.pop() {
        search.enter(node);
    }
    let live = search.live;
    for (script, live) in scripts.iter_mut().zip(live) {
        for (node, live) in script.nodes.iter_mut().zip(live) {
            node.live = live;
        }
    }
}

impl<'a> Search<'a> {
    fn enter(&mut self, node: Node<'a>) {
        let (script, index) = node.id();
        if std::mem::replace(&mut self.live[script as usize][index as usize], true) {
            return;
        }
        match node.kind() {
            Kind::IdentifierReference | Kind::IdentifierName | Kind::PrivateIdentifier => {
                self.read(node)
            }
            Kind::StringLiteral | Kind::TemplateElement => self.read_string(node),
            _ => {}
        }
        let skipped = skipped_branch(node);
        let is_list = matches!(
            node.kind(),
            Kind::BlockStatement | Kind::FunctionBody | Kind::SwitchCase
        );
        let mut has_left = false;
        for (position, child) in node.children().enumerate() {
            if skipped == Some(position) || (has_left && child.kind() != Kind::Function) {
                continue;
            }
            has_left |= is_list
                && matches!(
                    child.kind(),
                    Kind::ReturnStatement
                        | Kind::ThrowStatement
                        | Kind::BreakStatement
                        | Kind::ContinueStatement
                );
            match enabling_mentions(child) {
                Some(enabling_mentions)
                    if !enabling_mentions
                        .iter()
                        .any(|it| self.mentioned.contains(it)) =>
                {
                    for mention in enabling_mentions {
                        self.waiting.entry(mention).or_default().push(child);
                    }
                }
                _ => self.ready.push(child),
            }
        }
    }

    fn read(&mut self, name: Node<'a>) {
        let is_property = name.kind() != Kind::IdentifierReference;
        let whole = name
            .parent()
            .filter(|it| is_property && it.is_member())
            .unwrap_or(name);
        let user = whole.parent().filter(|_| whole.is_first_child());
        let opens = match user.map(|it| (it.kind(), it.operator())) {
            Some((Kind::AssignmentExpression, "=")) => return,
            Some((
                Kind::ObjectProperty | Kind::MethodDefinition | Kind::PropertyDefinition,
                "",
            )) => return,
            Some((Kind::StaticMemberExpression, _)) => false,
            _ => true,
        };
        self.mention(Mention::Name(name.text()));
        if opens {
            self.mention(Mention::AllOf(name.text()));
        }
    }

    /// Records the names that a string may call: it can be a method's name, or markup with a call
    /// in it.
    fn read_string(&mut self, string: Node<'a>) {
        let text = string.string().unwrap_or(string.text());
        for before_bracket in text.split('(') {
            let mut words =
                before_bracket.rsplit(|it: char| !it.is_alphanumeric() && !"_$".contains(it));
            let word = words.next().unwrap_or_default();
            if word.len() == text.len() || before_bracket.len() < text.len() {
                self.mention(Mention::Name(word));
            }
        }
    }

    fn mention(&mut self, mention: Mention<'a>) {
        if self.mentioned.insert(mention) {
            self.ready
                .extend(self.waiting.remove(&mention).unwrap_or_default());
        }
    }
}

/// The mentions that make this function or class live: either one is enough. `None` if it is live
/// whenever its parent is.
fn enabling_mentions(node: Node<'_>) -> Option<[Mention<'_>; 2]> {
    let name = node.name()?;
    let parent = node.parent()?;
    let owner = match parent.kind() {
        Kind::ExportDefaultDeclaration => return None,
        _ if matches!(node.operator(), "function" | "class") => {
            return Some([Mention::Name(name); 2]);
        }
        Kind::VariableDeclarator => return Some([Mention::Name(name); 2]),
        Kind::MethodDefinition | Kind::PropertyDefinition => name,
        Kind::ObjectProperty => parent.parent()?.holder()?.word()?,
        // `(a = () => {})()` uses the function at once.
        Kind::AssignmentExpression if parent.parent()?.kind() == Kind::ExpressionStatement => {
            let target = node.holder()?;
            target.child(0).and_then(Node::word).unwrap_or(name)
        }
        _ => return None,
    };
    let is_hook =
        name.starts_with("on") || name.ends_with("Callback") || IMPLICITLY_CALLED.contains(&name);
    (!is_hook).then_some([Mention::Name(name), Mention::AllOf(owner)])
}

/// The position of the child that a constant condition rules out.
fn skipped_branch(node: Node) -> Option<usize> {
    let test = || node.child(0);
    match (node.kind(), node.operator()) {
        (Kind::IfStatement | Kind::ConditionalExpression, _) => {
            truth(test()?).map(|it| 1 + usize::from(it))
        }
        (Kind::WhileStatement, _) | (Kind::LogicalExpression, "&&") => {
            (!truth(test()?)?).then_some(1)
        }
        _ => None,
    }
}

fn truth(test: Node) -> Option<bool> {
    let is_false = |it: Node| {
        matches!(
            it.text(),
            "false" | "0" | "null" | "undefined" | "!1" | "!true"
        )
    };
    let is_and = |it: Node| it.operator() == "&&";
    // Only a few terms are looked at, or a long chain would be walked again at each of its links.
    match test.walk(is_and).take(16).any(is_false) {
        true => Some(false),
        false => matches!(test.text(), "true" | "1" | "!0").then_some(true),
    }
}
