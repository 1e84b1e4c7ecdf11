//! Puts the libraries that a page loads from a CDN inside it, for a frame that has no network.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::ops::Range;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use serde_json::json;

use super::{LinkKind, Markup, Tag, tags};
use crate::address::Address;
use crate::code::{Code, ScriptKind};
use crate::libraries::{LibraryFile, Request, modules, vendored};
use crate::{Finding, Page};

/// Replacements of parts of a text.
pub type Edits = Vec<(Range<usize>, String)>;

/// An edit that begins inside an earlier one is dropped.
pub fn edited(text: &str, mut edits: Edits) -> String {
    edits.sort_by_key(|it| (it.0.start, it.0.end));
    let (mut result, mut done) = (String::new(), 0);
    for (place, replacement) in edits {
        if place.start >= done {
            result.extend([&text[done..place.start], &replacement]);
            done = place.end;
        }
    }
    result + &text[done..]
}

pub fn data_address(kind: &str, bytes: &[u8]) -> String {
    format!("data:{kind};base64,{}", STANDARD.encode(bytes))
}

/// The name also keeps two modules with the same text apart.
pub fn script_address(script: &str, name: &str) -> String {
    let script = vendored::named(script, name);
    data_address("text/javascript;charset=utf-8", script.as_bytes())
}

/// The edits that give a page one import map, before its first script: its own, and `added`.
pub fn import_map(html: &str, markup: &Markup, added: BTreeMap<String, String>) -> Edits {
    let scripts = tags(html).into_iter().filter(|it| it.name == "script");
    let scripts: Vec<_> = scripts.collect();
    let Some(first) = scripts.first().filter(|_| !added.is_empty()) else {
        return Edits::new();
    };
    let mut imports = markup.map.imports.clone();
    imports.extend(added);
    let map = format!("{:#}", json!({"imports": imports})).replace('<', "\\u003c");
    let old = scripts.iter().filter(|it| it.is_type("importmap"));
    let mut edits: Edits = old
        .filter_map(|it| Some((it.element(html)?, String::new())))
        .collect();
    let element = format!("<script type=\"importmap\">\n{map}\n</script>\n");
    edits.push((first.offset..first.offset, element));
    edits
}

/// The same page, line for line, with no `integrity` attribute on a CDN's file. We may serve the
/// original of a file that the CDN minifies, and the static check compares the other hashes.
pub fn without_library_hashes(html: &str) -> String {
    let hashed = html.contains("integrity").then(|| tags(html));
    let edits = hashed.into_iter().flatten().filter_map(|tag| {
        Request::parse(tag.get("src").or(tag.get("href"))?)?;
        let (.., value) = tag.attributes.iter().find(|it| it.0 == "integrity")?;
        let name = tag.offset + html[tag.offset..*value].rfind("integrity")?;
        Some((name..name + "integrity".len(), "data-hash".into()))
    });
    edited(html, edits.collect())
}

impl Page {
    /// The page with a `data:` address for each CDN file that its tags and its imports name. The
    /// error is the finding for a script that cannot be had.
    pub fn with_libraries_inside(&self) -> Result<String, Finding> {
        let (html, code) = (self.html(), Code::read(self));
        let mut graph = Graph {
            page: self,
            markup: &code.markup,
            waiting: Vec::new(),
        };
        let mut edits = Edits::new();
        for tag in tags(html) {
            edits.extend(graph.tag(&tag)?.map(|it| (tag.offset..tag.inside.0, it)));
        }
        // An import map is applied only once, so each import must name its module's address.
        for link in &code.markup.links {
            if link.kind == LinkKind::Script(ScriptKind::Module)
                && let Some(length) = link.specifier_length.filter(|_| link.file == self.name())
                && let Some(address) = graph.resolve("", &link.written)
            {
                let place = link.offset..link.offset + length;
                edits.push((place, json!(address).to_string()));
            }
        }
        let mut imports = BTreeMap::new();
        while let Some(address) = graph.waiting.pop() {
            if let Entry::Vacant(entry) = imports.entry(address) {
                let module = graph.module(entry.key())?;
                entry.insert(module);
            }
        }
        edits.extend(import_map(html, &code.markup, imports));
        Ok(edited(html, edits))
    }
}

/// A walk over the modules that a page imports from CDNs.
struct Graph<'a> {
    page: &'a Page,
    markup: &'a Markup,
    waiting: Vec<String>,
}

impl Graph<'_> {
    fn script(&self, address: &str) -> Result<LibraryFile, Finding> {
        let request = Request::parse(address).expect("only a CDN's address is loaded");
        let file = self.page.library(&request);
        file.map_err(|it| it.finding(&request, true))
    }

    /// The opening tag that replaces one which names a CDN's file.
    fn tag(&mut self, tag: &Tag) -> Result<Option<String>, Finding> {
        let attribute = if tag.name == "link" { "href" } else { "src" };
        let address = tag.get(attribute).unwrap_or_default();
        let Some(request) = Request::parse(address) else {
            return Ok(None);
        };
        let data = match tag.name.as_str() {
            "script" if tag.is_type("module") => self.module(address)?,
            "script" => script_address(&files::decode(&self.script(address)?.bytes), address),
            _ => match self.page.library(&request) {
                Ok(file) => data_address(&file.kind, &file.bytes),
                Err(_) => return Ok(None),
            },
        };
        let names = tag.attributes.iter().map(|it| it.0.as_str());
        let kept = names.filter(|it| ![attribute, "integrity"].contains(it));
        let kept = tag.attributes_text(&kept.collect::<Vec<_>>());
        Ok(Some(format!("<{}{kept} {attribute}=\"{data}\">", tag.name)))
    }

    fn module(&mut self, address: &str) -> Result<String, Finding> {
        let file = self.script(address)?;
        let base = file.moved_to.as_deref().unwrap_or(address);
        let text = modules::with_imports(&files::decode(&file.bytes), |specifier| {
            let address = match self.markup.mapped(specifier) {
                Some(target) => self.resolve("", &target)?,
                None => self.resolve(base, specifier)?,
            };
            // A string that only looks like an import must not fail the page.
            if specifier.starts_with('.') && self.script(&address).is_err() {
                self.waiting.pop();
                return None;
            }
            Some(address)
        });
        Ok(script_address(&text, address))
    }

    /// The whole address of a CDN's module, which then waits to be loaded.
    fn resolve(&mut self, base: &str, specifier: &str) -> Option<String> {
        let address = match base.split('?').next()?.split_once("//") {
            Some((_, place)) if specifier.starts_with('.') => {
                match Address::resolve(place, specifier) {
                    Address::Local(place) => format!("https://{place}"),
                    _ => return None,
                }
            }
            _ => format!("https://{}", specifier.split_once("//")?.1),
        };
        Request::parse(&address)?;
        self.waiting.push(address.clone());
        Some(address)
    }
}
