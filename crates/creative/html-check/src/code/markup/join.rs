//! Joins a game's own ES modules into one, which a person or a model can still read and edit.
//!
//! The modules follow one another in the order in which a browser would run them, and share one
//! scope. An import becomes the name that it leads to, and a name is changed only if it would clash.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::json;

use super::embed::{Edits, edited};
use super::module::{Export, Module, Source, WHOLE};
use crate::code::{Binding, Kind, Node};

/// What a name stands for, after every import and export has been followed.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
enum Origin {
    Declared(usize, String),
    /// The object of all of a module's exports.
    Namespace(usize),
    /// A library's export: what follows `from`, and the export's name.
    Library(String, String),
}

pub struct Joined<'a> {
    modules: &'a [Module],
    /// For each module, the origin of each of its top-level names.
    origins: Vec<BTreeMap<&'a str, Origin>>,
    /// For each module that is imported whole, the origin of each of its exports.
    namespaces: BTreeMap<usize, BTreeMap<String, Origin>>,
    names: BTreeMap<Origin, String>,
}

impl<'a> Joined<'a> {
    /// `None` if an import names something that is not exported.
    pub fn new(modules: &'a [Module]) -> Option<Self> {
        let mut joined = Self {
            modules,
            origins: Vec::new(),
            namespaces: BTreeMap::new(),
            names: BTreeMap::new(),
        };
        for (index, module) in modules.iter().enumerate() {
            let names = module.declared.iter().chain(module.imports.keys());
            let origins = names.map(|it| Some((it.as_str(), joined.local(index, it, 0)?)));
            joined.origins.push(origins.collect::<Option<_>>()?);
        }
        let mut waiting: Vec<_> = joined
            .origins
            .iter()
            .flat_map(|it| it.values())
            .cloned()
            .collect();
        let mut all = BTreeSet::new();
        while let Some(origin) = waiting.pop() {
            if all.insert(origin.clone())
                && let Origin::Namespace(index) = origin
            {
                let exports = joined.exports(index);
                waiting.extend(exports.values().cloned());
                joined.namespaces.insert(index, exports);
            }
        }
        joined.choose_names(all);
        Some(joined)
    }

    fn local(&self, index: usize, name: &str, depth: usize) -> Option<Origin> {
        match self.modules[index].imports.get(name) {
            Some((source, name)) => self.imported(source, name, depth + 1),
            None => Some(Origin::Declared(index, name.into())),
        }
    }

    /// `depth` ends a ring of modules that pass a name on to each other.
    fn imported(&self, source: &Source, name: &str, depth: usize) -> Option<Origin> {
        let index = match source {
            Source::Library(from) => return Some(Origin::Library(from.clone(), name.into())),
            Source::Own(_) if depth > 2 * self.modules.len() => return None,
            Source::Own(path) => self.index(path)?,
        };
        let module = &self.modules[index];
        match module.exports.get(name) {
            _ if name == WHOLE => Some(Origin::Namespace(index)),
            Some(Export::Local(name)) => self.local(index, name, depth),
            Some(Export::From(source, name)) => self.imported(source, name, depth + 1),
            None => {
                let behind = self.behind_stars(index);
                let own = behind.iter().map(|it| &self.modules[*it]);
                let owner = own.clone().find(|it| it.exports.contains_key(name));
                let mut stars = own.flat_map(|it| &it.stars);
                let library = stars.find(|it| matches!(it, Source::Library(_))).cloned();
                let source = owner.map(|it| Source::Own(it.path.clone())).or(library)?;
                self.imported(&source, name, depth + 1)
            }
        }
    }

    fn index(&self, path: &str) -> Option<usize> {
        self.modules.iter().position(|it| it.path == path)
    }

    /// A module, and all whose exports it passes on with `export *`.
    fn behind_stars(&self, index: usize) -> Vec<usize> {
        let (mut found, mut next) = (vec![index], 0);
        while let Some(&index) = found.get(next) {
            for source in &self.modules[index].stars {
                if let Source::Own(path) = source {
                    let fresh = self.index(path).filter(|it| !found.contains(it));
                    found.extend(fresh);
                }
            }
            next += 1;
        }
        found
    }

    fn exports(&self, index: usize) -> BTreeMap<String, Origin> {
        let source = Source::Own(self.modules[index].path.clone());
        let behind = self.behind_stars(index).into_iter();
        let names = behind.flat_map(|it| self.modules[it].exports.keys());
        names
            .filter_map(|it| Some((it.clone(), self.imported(&source, it, 0)?)))
            .collect()
    }

    fn choose_names(&mut self, origins: BTreeSet<Origin>) {
        let globals = self.modules.iter().flat_map(|it| &it.globals);
        let mut taken: BTreeSet<String> = globals.cloned().collect();
        let mut users: BTreeMap<&Origin, Vec<(&Module, &str)>> = BTreeMap::new();
        for (module, origins) in self.modules.iter().zip(&self.origins) {
            for (name, origin) in origins {
                users.entry(origin).or_default().push((module, name));
            }
        }
        for origin in origins {
            let users = users.get(&origin).map_or(&[][..], Vec::as_slice);
            let wish = match &origin {
                Origin::Declared(_, name) if name != "default" => name.as_str(),
                _ => {
                    (users.iter().map(|it| it.1).find(|it| *it != "default")).unwrap_or("exported")
                }
            };
            // Where a module knows it by another name, that module's own variables could hide it.
            let is_free = |name: &String| {
                let is_hidden = |it: &(&Module, &str)| it.1 != name && it.0.inner.contains(name);
                !taken.contains(name) && !users.iter().any(is_hidden)
            };
            let numbered = (2..).map(|it| format!("{wish}_{it}"));
            let mut names = [wish.to_owned()].into_iter().chain(numbered);
            let name = names.find(is_free).unwrap_or_default();
            taken.insert(name.clone());
            self.names.insert(origin, name);
        }
    }

    /// The imports of libraries, and the objects that stand for whole modules.
    pub fn header(&self) -> String {
        let (mut text, mut seen) = (String::new(), BTreeSet::new());
        let sources = self.modules.iter().flat_map(|it| &it.sources);
        for source in sources {
            let Source::Library(from) = source else {
                continue;
            };
            if !seen.insert(from) {
                continue;
            }
            let (mut clauses, mut listed) = (Vec::new(), Vec::new());
            for (origin, name) in &self.names {
                match origin {
                    Origin::Library(it, export) if it == from => match export.as_str() {
                        WHOLE => clauses.push(format!("* as {name} from ")),
                        "default" => clauses.push(format!("{name} from ")),
                        export if export == name => listed.push(name.clone()),
                        export => listed.push(format!("{export} as {name}")),
                    },
                    _ => {}
                }
            }
            if !listed.is_empty() {
                clauses.push(format!("{{ {} }} from ", listed.join(", ")));
            } else if clauses.is_empty() {
                clauses.push(String::new());
            }
            text.extend(clauses.iter().map(|it| format!("import {it}{from};\n")));
        }
        for (index, exports) in &self.namespaces {
            text += &format!("const {} = {{\n", self.names[&Origin::Namespace(*index)]);
            for (export, origin) in exports {
                let (export, name) = (json!(export), &self.names[origin]);
                text += &format!("  get {export}() {{ return {name}; }},\n");
            }
            text += "};\n";
        }
        text
    }

    /// One module's code, without its imports and exports.
    pub fn body(&self, index: usize) -> String {
        let (module, origins) = (&self.modules[index], &self.origins[index]);
        let name_of = |local: &str| Some(self.names.get(origins.get(local)?)?.as_str());
        let (source, mut edits) = (&*module.script.source, Edits::new());
        let mut is_open = false;
        for statement in module.statements() {
            let (place, inner) = (statement.place(), statement.child(0));
            let start = inner.map_or(place.end, |it| it.place().start);
            let declares = |it: Node| matches!(it.operator(), "function" | "class");
            let mut is_closed = statement.text().ends_with(';') || declares(statement);
            match statement.kind() {
                Kind::ExportDefaultDeclaration if module.declared.contains("default") => {
                    let keyword = statement.text().find("default").unwrap_or_default();
                    let name = name_of("default").unwrap_or_default();
                    let end = place.start + keyword + "default".len();
                    edits.push((place.start..end, format!("const {name} =")));
                    if !is_closed {
                        edits.push((place.end..place.end, ";".into()));
                    }
                    is_closed = true;
                }
                Kind::ExportDeclaration | Kind::ExportDefaultDeclaration => {
                    edits.push((place.start..start, String::new()));
                    is_closed |= inner.is_some_and(declares);
                }
                Kind::ImportDeclaration
                | Kind::ExportNamedDeclaration
                | Kind::ExportFromDeclaration
                | Kind::ExportAllDeclaration => {
                    let end = place.end + usize::from(source[place.end..].starts_with('\n'));
                    // The statement before it may have relied on it to end.
                    edits.push((place.start..end, if is_open { ";\n" } else { "" }.into()));
                    is_open = false;
                    continue;
                }
                _ => {}
            }
            is_open = !is_closed;
            for node in statement.subtree() {
                if let Some(Binding::Global(old)) = node.binding()
                    && let Some(new) = name_of(old).filter(|it| *it != old)
                {
                    let key = is_shorthand(node).then(|| format!("{old}: "));
                    edits.push((node.place(), key.unwrap_or_default() + new));
                }
            }
        }
        let ending = if is_open { "\n;" } else { "" };
        edited(source, edits).trim().to_owned() + ending
    }
}

/// Whether a variable's name is also a property's, as in `{ a }` and `{ a = 1 }`.
fn is_shorthand(variable: Node) -> bool {
    let is_property = |it: Node| match it.kind() {
        Kind::AssignmentTargetPropertyIdentifier => true,
        Kind::ObjectProperty | Kind::BindingProperty => it.operator() != "[]",
        _ => false,
    };
    let mut around = variable.ancestors().take(2);
    around.any(|it| it.place().start == variable.place().start && is_property(it))
}
