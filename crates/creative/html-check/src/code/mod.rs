//! Reads a game's JavaScript, from its page and from the files that it loads, into syntax trees in
//! which each node knows whether it can ever run. A library's code is not the game's, and is left out.

mod markup;
mod parse;
mod reach;
mod tree;

use std::collections::{BTreeSet, VecDeque};
use std::sync::Arc;

pub(crate) use markup::{Link, LinkKind, Markup, without_library_hashes};
use tree::ScriptKind;
pub use tree::{Binding, Kind, Node};
pub(crate) use tree::{Script, line_at};

use crate::address::Address;
use crate::libraries::Request;
use crate::{Finding, Page};

#[derive(Debug)]
pub struct Code {
    pub(crate) scripts: Vec<Script>,
    pub(crate) markup: Markup,
    /// The findings for scripts that could not be parsed.
    pub(crate) faults: Vec<Finding>,
    /// The paths of the libraries that it loads from its own folder.
    vendored: BTreeSet<String>,
}

impl Code {
    pub fn read(page: &Page) -> Self {
        let html = page.text(page.name()).unwrap_or_default();
        let (markup, inline) = Markup::read(page.name(), &html);
        let mut code = Self {
            scripts: Vec::new(),
            markup,
            faults: Vec::new(),
            vendored: BTreeSet::new(),
        };
        for it in inline {
            code.add(page.name(), &html, it.offset, it.source.into(), it.form);
        }
        let mut seen = BTreeSet::new();
        let mut waiting: VecDeque<_> = code.markup.links.iter().cloned().collect();
        while let Some(link) = waiting.pop_front() {
            if let LinkKind::Script(form) = link.kind
                && let Address::Local(path) = link.address
                && seen.insert(path.clone())
                && page.has(&path)
            {
                if page.is_library(&path) {
                    code.vendored.insert(path);
                } else if let Some(text) = page.text(&path) {
                    let known = code.markup.links.len();
                    code.add(&path, &text, 0, text.clone(), form);
                    waiting.extend(code.markup.links[known..].iter().cloned());
                }
            }
        }
        let uses_library = code.uses_library();
        reach::mark(&mut code.scripts, uses_library);
        code
    }

    fn add(
        &mut self,
        file: &str,
        whole: &Arc<str>,
        offset: usize,
        source: Arc<str>,
        form: ScriptKind,
    ) {
        let mut script = Script {
            file: file.into(),
            form,
            offset,
            source,
            whole: whole.clone(),
            number: self.scripts.len() as u32,
            nodes: Vec::new(),
        };
        match parse::parse(&script.source, form) {
            Ok(nodes) => script.nodes = nodes,
            Err(faults) => {
                let placed = |(at, fault): (usize, Finding)| fault.at(file, script.line(at));
                self.faults.extend(faults.into_iter().map(placed));
            }
        }
        for specifier in script.nodes().filter_map(imported) {
            self.markup.import(specifier);
        }
        self.scripts.push(script);
    }

    /// Every node of every script, each before its children.
    pub fn nodes(&self) -> impl Iterator<Item = Node<'_>> {
        self.scripts.iter().flat_map(Script::nodes)
    }

    /// Whether each of the game's own scripts was found and parsed.
    pub fn is_whole(&self) -> bool {
        let is_known = |link: &Link| match &link.address {
            _ if self.is_library(link) => true,
            Address::Local(path) => self.scripts.iter().any(|it| it.file == *path),
            Address::Remote => link.is_async,
            _ => false,
        };
        self.faults.is_empty() && self.script_links().all(is_known)
    }

    /// Whether the game loads a library: from a CDN, from its folder, or from a `data:` address.
    pub fn uses_library(&self) -> bool {
        self.script_links().any(|it| self.is_library(it))
    }

    fn script_links(&self) -> impl Iterator<Item = &Link> {
        let links = self.markup.links.iter();
        links.filter(|it| matches!(it.kind, LinkKind::Script(_)))
    }

    fn is_library(&self, link: &Link) -> bool {
        match &link.address {
            Address::Local(path) => self.vendored.contains(path),
            Address::Remote => Request::parse(&link.written).is_some(),
            Address::Inline => link.written.starts_with("data:"),
            Address::Outside => false,
        }
    }

    /// The first place where the game makes or loads more code as it runs.
    pub fn packing(&self) -> Option<Node<'_>> {
        self.nodes()
            .find(|node| node.is_live() && makes_code(*node))
    }

    /// The text of each script, for telling whether the code of two games is the same.
    pub fn sources(&self) -> impl Iterator<Item = &str> {
        self.scripts.iter().map(|it| &*it.source)
    }
}

/// The string that names the module, if this node imports one.
fn imported(node: Node) -> Option<Node> {
    let is_import = matches!(
        node.kind(),
        Kind::ImportDeclaration
            | Kind::ImportExpression
            | Kind::ExportFromDeclaration
            | Kind::ExportAllDeclaration
    );
    let mut parts = is_import.then(|| node.children())?;
    // An import with `type: "json"` or `"css"` is data, not code, and only the browser check loads
    // it.
    let is_data = node
        .children()
        .any(|it| matches!(it.kind(), Kind::WithClause | Kind::ObjectExpression));
    parts.find(|it| it.kind() == Kind::StringLiteral && !is_data)
}

fn makes_code(node: Node) -> bool {
    let argument = || node.child(1).and_then(Node::string);
    match node.kind() {
        Kind::IdentifierReference => node.text() == "eval",
        Kind::ImportExpression => imported(node).is_none(),
        Kind::CallExpression | Kind::NewExpression | Kind::TaggedTemplateExpression => {
            match node.callee() {
                Some("Function" | "Worker" | "writeln" | "createContextualFragment") => true,
                Some("write") => node.text().starts_with("document"),
                Some("createElement") => argument() == Some("script"),
                Some("setTimeout" | "setInterval") => argument().is_some(),
                _ => false,
            }
        }
        _ => false,
    }
}
