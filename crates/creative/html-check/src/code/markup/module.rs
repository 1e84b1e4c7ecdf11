//! What one of a game's own ES modules declares, imports and exports.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use crate::code::parse::parse;
use crate::code::{Binding, Kind, Node, Script, ScriptKind};

/// The name under which a whole module is imported.
pub const WHOLE: &str = "*";

#[derive(Clone)]
pub enum Source {
    /// The path of another of the game's modules.
    Own(String),
    /// Anything that stays an import: the text that follows `from`.
    Library(String),
}

pub enum Export {
    Local(String),
    From(Source, String),
}

pub struct Module {
    pub path: String,
    pub script: Script,
    /// In the order in which they are imported.
    pub sources: Vec<Source>,
    /// The source and the exported name behind each imported name.
    pub imports: BTreeMap<String, (Source, String)>,
    pub exports: BTreeMap<String, Export>,
    /// The sources of its `export * from`.
    pub stars: Vec<Source>,
    /// Its own top-level names, with `default` for a default export that has none.
    pub declared: BTreeSet<String>,
    /// The names that are declared in its functions and blocks.
    pub inner: BTreeSet<String>,
    /// The names that it uses and does not declare.
    pub globals: BTreeSet<String>,
}

impl Module {
    /// `resolve` is given each import's string and its `with` clause, if any. `None` if the module
    /// does not parse.
    pub fn read(
        path: &str,
        text: Arc<str>,
        mut resolve: impl FnMut(&str, Option<&str>) -> Source,
    ) -> Option<Self> {
        let script = Script {
            file: path.into(),
            form: ScriptKind::Module,
            offset: 0,
            nodes: parse(&text, ScriptKind::Module).ok()?,
            source: text.clone(),
            whole: text,
            number: 0,
        };
        let (mut sources, mut stars) = (Vec::new(), Vec::new());
        let (mut imports, mut exports) = (BTreeMap::new(), BTreeMap::new());
        let mut declared = BTreeSet::new();
        let word = |node: Option<Node>| Some(node?.word()?.to_owned());
        for statement in script.nodes().next()?.children() {
            let parts = || statement.children();
            let source = specifier(statement).map(|it| {
                let after = &script.source[it.place().end..statement.place().end];
                let clause = after.trim().trim_end_matches(';');
                let clause = Some(clause).filter(|it| it.contains('{'));
                resolve(it.string().unwrap_or_default(), clause)
            });
            sources.extend(source.clone());
            match statement.kind() {
                Kind::ImportDeclaration => {
                    for part in parts() {
                        let name = match part.kind() {
                            Kind::ImportSpecifier => word(part.child(0))?,
                            Kind::ImportDefaultSpecifier => "default".into(),
                            Kind::ImportNamespaceSpecifier => WHOLE.into(),
                            _ => continue,
                        };
                        imports.insert(word(part.children().last())?, (source.clone()?, name));
                    }
                }
                Kind::ExportNamedDeclaration | Kind::ExportFromDeclaration => {
                    for part in parts().filter(|it| it.kind() == Kind::ExportSpecifier) {
                        let export = match source.clone() {
                            Some(source) => Export::From(source, word(part.child(0))?),
                            None => Export::Local(word(part.child(0))?),
                        };
                        exports.insert(word(part.child(1))?, export);
                    }
                }
                Kind::ExportAllDeclaration if statement.child(0) == specifier(statement) => {
                    stars.push(source?);
                }
                Kind::ExportAllDeclaration => {
                    let export = Export::From(source?, WHOLE.into());
                    exports.insert(word(statement.child(0))?, export);
                }
                Kind::ExportDeclaration => {
                    let names = declarations(statement);
                    exports.extend(names.map(|it| (it.into(), Export::Local(it.into()))));
                }
                Kind::ExportDefaultDeclaration => {
                    let name = declarations(statement).next().unwrap_or("default");
                    exports.insert("default".into(), Export::Local(name.into()));
                    declared.insert(name.to_owned());
                }
                _ => {}
            }
            if statement.kind() != Kind::ImportDeclaration {
                declared.extend(declarations(statement).map(str::to_owned));
            }
        }
        let (mut inner, mut globals) = (BTreeSet::new(), BTreeSet::new());
        for node in script.nodes() {
            match node.binding() {
                Some(Binding::Local { .. }) => inner.insert(node.text().to_owned()),
                Some(Binding::Global(name)) => globals.insert(name.to_owned()),
                None => false,
            };
        }
        globals.retain(|it| !declared.contains(it) && !imports.contains_key(it));
        Some(Self {
            path: path.into(),
            script,
            sources,
            imports,
            exports,
            stars,
            declared,
            inner,
            globals,
        })
    }

    pub fn statements(&self) -> impl Iterator<Item = Node<'_>> {
        let program = self.script.nodes().next();
        program.into_iter().flat_map(Node::children)
    }
}

/// The string that names the module which a statement imports.
fn specifier(statement: Node) -> Option<Node> {
    let imports = matches!(
        statement.kind(),
        Kind::ImportDeclaration | Kind::ExportFromDeclaration | Kind::ExportAllDeclaration
    );
    let parts = statement.children();
    let strings = parts.filter(|it| imports && it.kind() == Kind::StringLiteral);
    strings.last()
}

/// The top-level names that a statement declares.
fn declarations(statement: Node<'_>) -> impl Iterator<Item = &str> {
    let nodes = statement.subtree();
    nodes.filter_map(|it| match (it.kind(), it.binding()) {
        (Kind::BindingIdentifier, Some(Binding::Global(name))) => Some(name),
        _ => None,
    })
}
