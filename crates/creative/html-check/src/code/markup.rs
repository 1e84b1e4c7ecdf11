//! Reads a page's HTML for its scripts, its canvas and the files that it links to.

mod assets;
mod bundle;
mod embed;
mod join;
mod module;

use std::collections::BTreeMap;
use std::convert::Infallible;
use std::ops::Range;

use html5gum::emitters::callback::{CallbackEmitter, CallbackEvent};
use html5gum::{Span, Tokenizer};
use serde::Deserialize;

use super::tree::{Node, ScriptKind};
use crate::address::Address;
pub use embed::without_library_hashes;

/// What a linked file is used as.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum LinkKind {
    Script(ScriptKind),
    /// An import of a bare name that no import map explains.
    Package,
    Picture,
    /// Styles and sound, which a game can be played without.
    StyleOrMedia,
}

#[derive(Clone, Debug)]
pub struct Link {
    pub kind: LinkKind,
    pub written: String,
    pub address: Address,
    pub file: String,
    pub offset: usize,
    /// For an import, the length of its string, with the quotes.
    pub specifier_length: Option<usize>,
    /// The hash that its tag says the file must have.
    pub integrity: Option<String>,
    /// An `async` script, which the page cannot count on having when it starts.
    pub is_async: bool,
}

/// What a page's HTML holds. Places are in bytes from the start of the page.
#[derive(Debug, Default)]
pub struct Markup {
    pub links: Vec<Link>,
    pub canvas: Option<usize>,
    pub frame: Option<usize>,
    /// A `<script>` that the page ends inside of. Browsers do not run it.
    pub unclosed: Option<usize>,
    /// The events that attributes such as `onclick` listen to.
    pub events: Vec<String>,
    page: String,
    map: ImportMap,
}

pub struct Inline {
    pub source: String,
    pub offset: usize,
    pub form: ScriptKind,
}

#[derive(Debug, Default, Deserialize)]
struct ImportMap {
    imports: BTreeMap<String, String>,
}

#[derive(Default)]
struct Tag {
    name: String,
    offset: usize,
    /// Name, value and the value's offset.
    attributes: Vec<(String, String, usize)>,
    /// Where the contents begin, and where they end once the end tag has come.
    inside: (usize, Option<usize>),
}

impl Tag {
    fn get(&self, name: &str) -> Option<&str> {
        let found = self.attributes.iter().find(|(it, ..)| it == name);
        found.map(|(_, value, _)| value.trim())
    }

    /// Whether it is a script of this type.
    fn is_type(&self, kind: &str) -> bool {
        let is_kind = |it: &str| it.eq_ignore_ascii_case(kind);
        self.name == "script" && self.get("type").is_some_and(is_kind)
    }

    fn is_stylesheet(&self) -> bool {
        let is_style = |it: &str| it.eq_ignore_ascii_case("stylesheet");
        self.name == "link" && self.get("rel").is_some_and(is_style)
    }

    /// The place of a whole script, or of any other element's opening tag.
    fn element(&self, html: &str) -> Option<Range<usize>> {
        if self.name != "script" {
            return Some(self.offset..self.inside.0);
        }
        let closing = self.inside.1?;
        Some(self.offset..closing + html[closing..].find('>')? + 1)
    }

    /// Those of these attributes that it has, as they are written in a tag.
    fn attributes_text(&self, names: &[&str]) -> String {
        let written = |name: &&str| {
            let value = self.get(name)?.replace('&', "&amp;").replace('"', "&quot;");
            Some(format!(" {name}=\"{value}\""))
        };
        names.iter().filter_map(written).collect()
    }
}

impl Markup {
    pub fn read(page: &str, html: &str) -> (Self, Vec<Inline>) {
        let mut markup = Self {
            page: page.into(),
            ..Self::default()
        };
        let mut scripts = Vec::new();
        for tag in tags(html) {
            match tag.name.as_str() {
                "script" => scripts.extend(markup.script(&tag, html)),
                "canvas" => markup.canvas = markup.canvas.or(Some(tag.offset)),
                "iframe" => markup.frame = markup.frame.or(Some(tag.offset)),
                "img" => markup.link(&tag, "src", LinkKind::Picture),
                "audio" | "video" | "source" => markup.link(&tag, "src", LinkKind::StyleOrMedia),
                _ if tag.is_stylesheet() => markup.link(&tag, "href", LinkKind::StyleOrMedia),
                _ => {}
            }
            for (name, source, offset) in tag.attributes {
                let event = name
                    .strip_prefix("on")
                    .filter(|it| it.len() > 2 && !it.contains('-'));
                if let Some(event) = event {
                    markup.events.push(event.into());
                    let form = ScriptKind::Handler;
                    scripts.push(Inline {
                        source,
                        offset,
                        form,
                    });
                }
            }
        }
        (markup, scripts)
    }

    fn script(&mut self, tag: &Tag, html: &str) -> Option<Inline> {
        let (offset, Some(end)) = tag.inside else {
            self.unclosed = Some(tag.offset);
            return None;
        };
        let source = html.get(offset..end)?;
        let kind = tag.get("type").unwrap_or_default().to_ascii_lowercase();
        let form = match kind.as_str() {
            "module" => ScriptKind::Module,
            "importmap" => {
                self.map = serde_json::from_str(source).unwrap_or_default();
                return None;
            }
            _ if tag.get("nomodule").is_some() => return None,
            "" => ScriptKind::Classic,
            _ if kind.ends_with("/javascript") || kind.ends_with("/ecmascript") => {
                ScriptKind::Classic
            }
            _ => return None,
        };
        self.link(tag, "src", LinkKind::Script(form));
        let source = tag.get("src").is_none().then(|| source.into())?;
        Some(Inline {
            source,
            offset,
            form,
        })
    }

    fn link(&mut self, tag: &Tag, attribute: &str, kind: LinkKind) {
        self.links.extend(tag.get(attribute).map(|written| Link {
            kind,
            written: written.into(),
            address: Address::resolve(&self.page, written),
            file: self.page.clone(),
            offset: tag.offset,
            specifier_length: None,
            integrity: tag.get("integrity").map(str::to_owned),
            is_async: tag.get("async").is_some(),
        }));
    }

    /// The address that the import map gives for an import's string.
    fn mapped(&self, specifier: &str) -> Option<String> {
        self.map.imports.iter().rev().find_map(|(name, target)| {
            let rest = specifier.strip_prefix(name)?;
            (rest.is_empty() || name.ends_with('/')).then(|| format!("{target}{rest}"))
        })
    }

    /// Adds the module that an import's string names.
    pub fn import(&mut self, specifier: Node) {
        let written = specifier.string().unwrap_or_default();
        let mapped = self.mapped(written);
        let is_path = written.starts_with(['.', '/']) || written.contains(':');
        self.links.push(Link {
            kind: match is_path || mapped.is_some() {
                true => LinkKind::Script(ScriptKind::Module),
                false => LinkKind::Package,
            },
            address: match &mapped {
                Some(target) => Address::resolve(&self.page, target),
                None => Address::resolve(specifier.file(), written),
            },
            written: mapped.unwrap_or_else(|| written.into()),
            file: specifier.file().into(),
            offset: specifier.place().start,
            specifier_length: Some(specifier.place().len()),
            integrity: None,
            is_async: false,
        });
    }
}

fn tags(html: &str) -> Vec<Tag> {
    let mut tags: Vec<Tag> = Vec::new();
    let mut open: Option<Tag> = None;
    let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
    let listen = |event: CallbackEvent<'_>, span: Span<usize>| -> Option<Infallible> {
        match event {
            CallbackEvent::OpenStartTag { name } => {
                open = Some(Tag {
                    name: text(name),
                    offset: span.start,
                    ..Tag::default()
                });
            }
            CallbackEvent::AttributeName { name } => {
                open.as_mut()?
                    .attributes
                    .push((text(name), String::new(), span.start));
            }
            CallbackEvent::AttributeValue { value } => {
                let attribute = open.as_mut()?.attributes.last_mut()?;
                (attribute.1, attribute.2) = (text(value), span.start);
            }
            CallbackEvent::CloseStartTag { .. } => {
                let inside = (span.end, None);
                tags.push(Tag {
                    inside,
                    ..open.take()?
                });
            }
            CallbackEvent::EndTag { name: b"script" } => {
                tags.last_mut()?.inside.1.get_or_insert(span.start);
            }
            _ => {}
        }
        None
    };
    let mut emitter = CallbackEmitter::new(listen);
    emitter.naively_switch_states(true);
    let Ok(()) = Tokenizer::new_with_emitter(html, emitter).finish();
    tags
}
