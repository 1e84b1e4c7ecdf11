//! Bundles a game's folder into one HTML file. What it loads from a CDN stays an address.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use serde_json::json;

use super::assets::Assets;
use super::embed::{Edits, edited, import_map, script_address};
use super::join::Joined;
use super::module::{Module, Source};
use super::{Markup, Tag, tags};
use crate::Page;
use crate::address::Address;
use crate::libraries::modules;

/// The longest chain of imports. Each link takes a frame of the stack.
const MAX_IMPORT_DEPTH: usize = 500;

impl Page {
    /// The page with its scripts, modules and styles inlined, and with its pictures, sounds and
    /// fonts as `data:` addresses. A file that cannot be put inside is still named as it was.
    pub fn bundled(&self) -> String {
        let (html, markup) = (self.html(), Markup::read(self.name(), self.html()).0);
        let mut bundle = Bundle {
            page: self,
            markup: &markup,
            assets: Assets::new(self),
            modules: Vec::new(),
            visited: BTreeSet::new(),
            libraries: BTreeMap::new(),
        };
        let tags = tags(html);
        let mut edits = bundle.join_modules(&tags).unwrap_or_default();
        let (mut deferred, joined) = (String::new(), edits.clone());
        for tag in &tags {
            if joined.iter().any(|it| it.0.start == tag.offset) {
                continue;
            }
            let (Some(inlined), Some(place)) = (bundle.inline(tag), tag.element(html)) else {
                continue;
            };
            // An inline script cannot be deferred, so it goes after all that it would wait for.
            match tag.get("defer").or(tag.get("async")) {
                Some(_) => {
                    deferred += &inlined;
                    edits.push((place, String::new()));
                }
                None => edits.push((place, inlined)),
            }
        }
        let lower = html.to_ascii_lowercase();
        let end = lower.rfind("</body").or(lower.rfind("</html"));
        let last_edit = edits.iter().map(|it| it.0.end).max().unwrap_or(0);
        let end = end.filter(|it| *it >= last_edit).unwrap_or(html.len());
        edits.push((end..end, deferred));
        edits.extend(import_map(html, &markup, bundle.libraries));
        let mut assets = bundle.assets;
        let whole = assets.embed(self.name(), &edited(html, edits));
        assets.with_loader(whole)
    }
}

struct Bundle<'a> {
    page: &'a Page,
    markup: &'a Markup,
    assets: Assets<'a>,
    /// The game's own modules, in the order in which they run.
    modules: Vec<Module>,
    visited: BTreeSet<String>,
    /// The `data:` address of each library's module in the folder, by its name in the import map.
    libraries: BTreeMap<String, String>,
}

pub fn local(from: &str, reference: &str) -> Option<String> {
    match Address::resolve(from, reference) {
        Address::Local(path) => Some(path),
        _ => None,
    }
}

fn script_element(attributes: &str, script: &str) -> String {
    let mut script = script.to_owned();
    for ending in ["/script", "/SCRIPT", "!--"] {
        script = script.replace(&format!("<{ending}"), &format!("\\x3C{ending}"));
    }
    format!("<script{attributes}>\n{script}\n</script>\n")
}

impl Bundle<'_> {
    /// The inline element that replaces a tag which links a local script or style.
    fn inline(&mut self, tag: &Tag) -> Option<String> {
        let page = self.page;
        if tag.is_stylesheet() {
            let path = local(page.name(), tag.get("href")?)?;
            let style = self.assets.embed(&path, &page.text(&path)?);
            let (media, style) = (tag.attributes_text(&["media"]), style.replace("</", "<\\/"));
            return Some(format!("<style{media}>\n{style}\n</style>"));
        }
        let path = local(
            page.name(),
            tag.get("src").filter(|_| tag.name == "script")?,
        )?;
        let script = page.text(&path)?;
        let attributes = tag.attributes_text(&["type", "id", "nomodule"]);
        // A library becomes a `data:` address, so that a reader of the page can skip it.
        if path.ends_with(".min.js") || page.is_library(&path) {
            let (name, address) = (path.replace('"', ""), script_address(&script, &path));
            return Some(format!(
                "<script{attributes} data-file=\"{name}\" src=\"{address}\"></script>\n"
            ));
        }
        Some(script_element(&attributes, &script))
    }

    /// The edits that put one script in place of the page's modules. `None` if none of them imports
    /// a file of the folder, or if they cannot be joined.
    fn join_modules(&mut self, tags: &[Tag]) -> Option<Edits> {
        let (page, mut edits) = (self.page, Edits::new());
        for tag in tags.iter().filter(|it| it.is_type("module")) {
            let (path, text) = match tag.get("src") {
                Some(address) => match local(page.name(), address) {
                    Some(path) if !page.is_library(&path) => (path.clone(), page.text(&path)?),
                    _ => continue,
                },
                None => (
                    format!("{}#{}", page.name(), edits.len() + 1),
                    page.html()[tag.inside.0..tag.inside.1?].into(),
                ),
            };
            self.load(&path, text, 0)?;
            edits.push((tag.element(page.html())?, String::new()));
        }
        if self.modules.len() == edits.len() && self.libraries.is_empty() {
            return None;
        }
        let joined = Joined::new(&self.modules)?;
        let mut script = joined.header();
        for (index, module) in self.modules.iter().enumerate() {
            let mut body = joined.body(index);
            if body.contains("import.meta.url") {
                body = self.assets.embed(&module.path, &body);
            }
            script += &format!("\n// {}\n{body}\n", module.path.escape_debug());
        }
        edits.last_mut()?.1 = script_element(" type=\"module\"", script.trim());
        Some(edits)
    }

    /// Adds a module after all that it imports.
    fn load(&mut self, path: &str, text: Arc<str>, depth: usize) -> Option<()> {
        if !self.visited.insert(path.into()) {
            return Some(());
        }
        let module = Module::read(path, text, |specifier, clause| {
            match (self.resolve(path, specifier), clause) {
                // Data, such as JSON, is later embedded as any asset is.
                (Some(path), Some(clause)) => {
                    Source::Library(format!("{} {clause}", json!(format!("./{path}"))))
                }
                (Some(path), None) if self.page.is_library(&path) => {
                    Source::Library(json!(self.add_library(&path)).to_string())
                }
                (Some(path), None) => Source::Own(path),
                (None, clause) => {
                    let from = format!("{} {}", json!(specifier), clause.unwrap_or_default());
                    Source::Library(from.trim_end().into())
                }
            }
        })?;
        for source in &module.sources {
            if let Source::Own(path) = source {
                let text = self.page.text(path).filter(|_| depth < MAX_IMPORT_DEPTH)?;
                self.load(path, text, depth + 1)?;
            }
        }
        self.modules.push(module);
        Some(())
    }

    /// The file of the folder that an import names.
    fn resolve(&self, from: &str, specifier: &str) -> Option<String> {
        let path = match self.markup.mapped(specifier) {
            Some(target) => local(self.page.name(), &target),
            None => local(from, specifier).filter(|_| specifier.starts_with(['.', '/'])),
        };
        path.filter(|it| self.page.has(it))
    }

    /// Adds a library's module and all that it imports, and gives its name in the import map.
    fn add_library(&mut self, path: &str) -> String {
        let name = |path: &str| format!("library/{path}");
        let mut waiting = vec![path.to_owned()];
        while let Some(path) = waiting.pop() {
            if self.libraries.contains_key(&name(&path)) {
                continue;
            }
            let text = self.page.text(&path).unwrap_or_default();
            let text = modules::with_imports(&text, |specifier| {
                waiting.push(self.resolve(&path, specifier)?);
                waiting.last().map(|it| name(it))
            });
            let address = script_address(&text, &path);
            self.libraries.insert(name(&path), address);
        }
        name(path)
    }
}
