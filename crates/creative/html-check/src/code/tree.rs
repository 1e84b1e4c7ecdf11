//! A script's syntax tree, stored as a list with each node before its children, so that no walk
//! over it recurses.

use std::fmt;
use std::iter;
use std::ops::Range;
use std::sync::Arc;

pub use oxc_ast::AstType as Kind;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum ScriptKind {
    Classic,
    Module,
    /// The value of an attribute such as `onclick`.
    Handler,
}

#[derive(Debug)]
pub(crate) struct Script {
    pub file: String,
    pub form: ScriptKind,
    /// In bytes from the start of the file.
    pub offset: usize,
    pub source: Arc<str>,
    /// The text of the whole file, in which lines are counted.
    pub(super) whole: Arc<str>,
    pub(super) number: u32,
    pub(super) nodes: Vec<Entry>,
}

impl Script {
    pub fn nodes(&self) -> impl Iterator<Item = Node<'_>> {
        self.slice(0..self.nodes.len() as u32)
    }

    fn slice(&self, range: Range<u32>) -> impl DoubleEndedIterator<Item = Node<'_>> {
        range.map(|index| Node::new(self, index))
    }

    /// The line of the file that holds this byte of the script.
    pub fn line(&self, at: usize) -> u32 {
        line_at(&self.whole, self.offset + at)
    }
}

pub(crate) fn line_at(text: &str, offset: usize) -> u32 {
    let before = &text.as_bytes()[..offset.min(text.len())];
    1 + before.iter().filter(|byte| **byte == b'\n').count() as u32
}

#[derive(Debug)]
pub struct Entry {
    pub kind: Kind,
    pub operator: &'static str,
    pub span: (u32, u32),
    /// The root is its own parent.
    pub parent: u32,
    /// The index after the last descendant.
    pub after: u32,
    /// The variable that an identifier names, unless it is declared at the top level or nowhere.
    pub symbol: Option<u32>,
    pub live: bool,
}

/// One variable, told apart from others of the same name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Binding<'a> {
    Global(&'a str),
    Local { script: u32, symbol: u32 },
}

#[derive(Clone, Copy)]
pub struct Node<'a> {
    script: &'a Script,
    index: u32,
}

impl<'a> Node<'a> {
    pub(super) fn new(script: &'a Script, index: u32) -> Self {
        Self { script, index }
    }

    fn entry(self) -> &'a Entry {
        &self.script.nodes[self.index as usize]
    }

    /// The index of the node's script, and the node's index within that script.
    pub fn id(self) -> (u32, u32) {
        (self.script.number, self.index)
    }

    pub(super) fn after(self) -> u32 {
        self.entry().after
    }

    pub fn kind(self) -> Kind {
        self.entry().kind
    }

    /// An expression's operator, a declaration's keyword, or "[]" for a computed key.
    pub fn operator(self) -> &'static str {
        self.entry().operator
    }

    /// False for code that nothing can reach.
    pub fn is_live(self) -> bool {
        self.entry().live
    }

    pub fn text(self) -> &'a str {
        let (start, end) = self.entry().span;
        &self.script.source[start as usize..end as usize]
    }

    pub fn file(self) -> &'a str {
        &self.script.file
    }

    pub fn line(self) -> u32 {
        self.script.line(self.entry().span.0 as usize)
    }

    /// The node's byte range in its file.
    pub fn place(self) -> Range<usize> {
        let (start, end) = self.entry().span;
        self.script.offset + start as usize..self.script.offset + end as usize
    }

    /// Code in an attribute may be written with entities, so its place is only approximate.
    pub fn is_in_attribute(self) -> bool {
        self.script.form == ScriptKind::Handler
    }

    pub fn parent(self) -> Option<Self> {
        (self.index > 0).then(|| Self::new(self.script, self.entry().parent))
    }

    /// The node's parent, its parent's parent, and so on.
    pub fn ancestors(self) -> impl Iterator<Item = Self> {
        iter::successors(self.parent(), |it| it.parent())
    }

    pub fn children(self) -> impl Iterator<Item = Self> {
        let within = move |index| (index < self.after()).then(|| Self::new(self.script, index));
        iter::successors(within(self.index + 1), move |it| within(it.after()))
    }

    pub fn child(self, position: usize) -> Option<Self> {
        self.children().nth(position)
    }

    pub fn is_first_child(self) -> bool {
        self.index == self.entry().parent + 1
    }

    /// The node and all of its descendants.
    pub fn subtree(self) -> impl DoubleEndedIterator<Item = Self> {
        self.script.slice(self.index..self.after())
    }

    /// [`subtree`](Self::subtree), without what is under a node that `enter` refuses.
    pub fn walk(self, enter: impl Fn(Self) -> bool) -> impl Iterator<Item = Self> {
        iter::successors(Some(self), move |it| {
            let next = if enter(*it) { it.index + 1 } else { it.after() };
            (next < self.after()).then(|| Self::new(self.script, next))
        })
    }

    pub fn contains(self, other: Self) -> bool {
        self.script.number == other.script.number
            && (self.index..self.after()).contains(&other.index)
    }

    pub fn is_function(self) -> bool {
        matches!(self.kind(), Kind::Function | Kind::ArrowFunctionExpression)
    }

    pub fn is_member(self) -> bool {
        matches!(
            self.kind(),
            Kind::StaticMemberExpression
                | Kind::ComputedMemberExpression
                | Kind::PrivateFieldExpression
        )
    }

    pub fn binding(self) -> Option<Binding<'a>> {
        let script = self.script.number;
        let is_variable = matches!(
            self.kind(),
            Kind::IdentifierReference | Kind::BindingIdentifier
        );
        is_variable.then(|| match self.entry().symbol {
            Some(symbol) => Binding::Local { script, symbol },
            None => Binding::Global(self.text()),
        })
    }

    /// What is between the quotes of a string, as written.
    pub fn string(self) -> Option<&'a str> {
        let is_plain = match self.kind() {
            Kind::StringLiteral => true,
            Kind::TemplateLiteral => self.after() == self.index + 2,
            _ => false,
        };
        is_plain.then(|| self.text().get(1..self.text().len() - 1))?
    }

    /// The last word of `a`, `a.b` or `a["b"]`.
    pub fn word(self) -> Option<&'a str> {
        match self.kind() {
            Kind::IdentifierReference
            | Kind::BindingIdentifier
            | Kind::IdentifierName
            | Kind::PrivateIdentifier => Some(self.text()),
            Kind::ComputedMemberExpression => self.child(1)?.string(),
            _ if self.is_member() => Some(self.child(1)?.text()),
            _ => self.string(),
        }
    }

    /// The last word of what a call calls.
    pub fn callee(self) -> Option<&'a str> {
        let is_call = matches!(
            self.kind(),
            Kind::CallExpression | Kind::NewExpression | Kind::TaggedTemplateExpression
        );
        is_call.then(|| self.child(0)?.word())?
    }

    /// The variable, property or method that this value is given to.
    pub fn holder(self) -> Option<Self> {
        let parent = self.parent().filter(|_| !self.is_first_child())?;
        let names = matches!(
            parent.kind(),
            Kind::VariableDeclarator
                | Kind::AssignmentExpression
                | Kind::ObjectProperty
                | Kind::MethodDefinition
                | Kind::PropertyDefinition
        );
        (names && parent.operator() != "[]").then(|| parent.child(0))?
    }

    /// The name by which a function or a class is called.
    pub fn name(self) -> Option<&'a str> {
        if !self.is_function() && self.kind() != Kind::Class {
            return None;
        }
        let own = self
            .child(0)
            .filter(|it| it.kind() == Kind::BindingIdentifier);
        self.holder().or(own)?.word()
    }
}

impl PartialEq for Node<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.id() == other.id()
    }
}

impl fmt::Debug for Node<'_> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{:?} `{}`", self.kind(), self.text())
    }
}
