//! Bundles a game's folder into one HTML file.

use std::collections::BTreeMap;
use std::ops::Range;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;

use super::{Tag, tags};
use crate::Page;
use crate::address::Address;

/// A longer string is not taken for a file's address.
const MAX_ADDRESS_LENGTH: usize = 255;

impl Page {
    /// The page with its scripts and styles inlined, and with a `data_address:` address for each picture,
    /// sound or font that a string or a `url()` names. Imported modules, and addresses that the
    /// game builds as it runs, are left as they are.
    pub fn bundled(&self) -> String {
        let html = self.html();
        let mut bundle = Bundle {
            page: self,
            data_addresses: BTreeMap::new(),
        };
        let (mut whole, mut deferred, mut done) = (String::new(), String::new(), 0);
        for tag in tags(html) {
            let Some((place, inlined)) = bundle.inline(&tag) else {
                continue;
            };
            whole += &bundle.embed(self.name(), &html[done..place.start]);
            done = place.end;
            // An inline script cannot be deferred, so it goes after all that it would wait for.
            match tag.get("defer").or(tag.get("async")) {
                Some(_) => deferred += &inlined,
                None => whole += &inlined,
            }
        }
        let rest = bundle.embed(self.name(), &html[done..]);
        let lower = rest.to_ascii_lowercase();
        let end = lower.rfind("</body").or(lower.rfind("</html"));
        let (body, closing) = rest.split_at(end.unwrap_or(rest.len()));
        [&whole, body, &deferred, closing].concat()
    }
}

struct Bundle<'a> {
    page: &'a Page,
    /// The `data_address:` address of each file that has been looked up, by path.
    data_addresses: BTreeMap<String, Option<String>>,
}

fn local(from: &str, reference: &str) -> Option<String> {
    match Address::resolve(from, reference) {
        Address::Local(path) => Some(path),
        _ => None,
    }
}

impl Bundle<'_> {
    /// For a tag that links a local script or style: its place in the page, and the inline element
    /// that replaces it.
    fn inline(&mut self, tag: &Tag) -> Option<(Range<usize>, String)> {
        let page = self.page;
        let is_style = |rel: &str| rel.eq_ignore_ascii_case("stylesheet");
        if tag.name == "link" && tag.get("rel").is_some_and(is_style) {
            let path = local(page.name(), tag.get("href")?)?;
            let style = self.embed(&path, &page.text(&path)?);
            let (media, style) = (
                attributes_text(tag, &["media"]),
                style.replace("</", "<\\/"),
            );
            let place = tag.offset..tag.inside.0;
            return Some((place, format!("<style{media}>\n{style}\n</style>")));
        }
        let closing = tag.inside.1.filter(|_| tag.name == "script")?;
        let end = closing + page.html()[closing..].find('>')? + 1;
        let path = local(page.name(), tag.get("src")?)?;
        let (script, attributes) = (
            page.text(&path)?,
            attributes_text(tag, &["type", "id", "nomodule"]),
        );
        let inlined = match path.ends_with(".min.js") {
            // A minified library becomes a `data_address:` address, so that a reader of the page can skip
            // it.
            true => {
                let data = STANDARD.encode(script.as_bytes());
                let address = format!("data:text/javascript;charset=utf-8;base64,{data}");
                format!("<script{attributes} src=\"{address}\"></script>\n")
            }
            false => {
                let mut script = self.embed(page.name(), &script);
                for ending in ["/script", "/SCRIPT", "!--"] {
                    script = script.replace(&format!("<{ending}"), &format!("\\x3C{ending}"));
                }
                format!("<script{attributes}>\n{script}\n</script>\n")
            }
        };
        Some((tag.offset..end, inlined))
    }

    /// Replaces each address of an asset in `text` with a `data_address:` address. Addresses are relative
    /// to the file `from`.
    fn embed(&mut self, from: &str, text: &str) -> String {
        let is_edge = |it: char| matches!(it, '"' | '\'' | '`' | '(' | ')');
        let mut embedded = String::new();
        for piece in text.split_inclusive(is_edge) {
            let inside = piece.strip_suffix(is_edge).unwrap_or_default();
            match self.data_address(from, inside) {
                Some(data_address) => embedded.extend([data_address, &piece[inside.len()..]]),
                None => embedded += piece,
            }
        }
        embedded
    }

    fn data_address(&mut self, from: &str, reference: &str) -> Option<&str> {
        if reference.len() > MAX_ADDRESS_LENGTH || !reference.contains('.') {
            return None;
        }
        let (page, path) = (self.page, local(from, reference)?);
        let kind = mime_guess::from_path(&path).first_raw()?;
        let is_asset = ["image/", "audio/", "video/", "font", "json"]
            .iter()
            .any(|it| kind.contains(it));
        let encode = |path: &String| {
            let bytes = is_asset.then(|| page.bytes(path))??;
            Some(format!("data:{kind};base64,{}", STANDARD.encode(bytes)))
        };
        self.data_addresses
            .entry(path)
            .or_insert_with_key(encode)
            .as_deref()
    }
}

fn attributes_text(tag: &Tag, names: &[&str]) -> String {
    let written = |name: &&str| {
        Some(format!(
            " {name}=\"{}\"",
            tag.get(name)?.replace('"', "&quot;")
        ))
    };
    names.iter().filter_map(written).collect()
}
