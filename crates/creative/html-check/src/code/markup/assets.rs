//! Puts a game's pictures, sounds, fonts and data inside its page.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::json;

use super::bundle::local;
use super::embed::{data_address, script_address};
use super::tags;
use crate::Page;

/// A longer string is not taken for a file's address.
const MAX_ADDRESS_LENGTH: usize = 255;
/// The most bytes, as `data:` addresses, that are added for addresses which a game builds.
const MAX_BUILT_BYTES: usize = 8 << 20;
const LOADER: &str = include_str!("../../../../../../web/html-check/asset-loader.js");

pub struct Assets<'a> {
    page: &'a Page,
    /// The `data:` address of each file that has been looked up, by path.
    addresses: BTreeMap<String, Option<String>>,
    /// The folders that strings name, as `"art/"` does in `"art/" + name + ".png"`.
    folders: BTreeSet<String>,
}

impl<'a> Assets<'a> {
    pub fn new(page: &'a Page) -> Self {
        Self {
            page,
            addresses: BTreeMap::new(),
            folders: BTreeSet::new(),
        }
    }

    /// Replaces each string or `url()` in `text` that names an asset with a `data:` address.
    /// Addresses are relative to the file `from`.
    pub fn embed(&mut self, from: &str, text: &str) -> String {
        let is_edge = |it: char| matches!(it, '"' | '\'' | '`' | '(' | ')');
        let mut embedded = String::new();
        for piece in text.split_inclusive(is_edge) {
            let inside = piece.strip_suffix(is_edge).unwrap_or_default();
            match self.named(from, inside, !piece.ends_with(['(', ')'])) {
                Some(address) => embedded.extend([&address, &piece[inside.len()..]]),
                None => embedded += piece,
            }
        }
        embedded
    }

    fn named(&mut self, from: &str, reference: &str, is_string: bool) -> Option<String> {
        if reference.len() > MAX_ADDRESS_LENGTH || reference.contains('\n') {
            return None;
        }
        let path = local(from, reference).filter(|it| !it.is_empty())?;
        if self.page.has(&path) {
            return self.address(path);
        }
        if !is_string {
            return None;
        }
        let before_variable = reference.split("${").next().unwrap_or_default();
        let folder = before_variable.rsplit_once('/').map(|it| it.0);
        let folder = folder
            .and_then(|it| local(from, it))
            .filter(|it| !it.is_empty());
        self.folders.extend(folder.into_iter().chain([path]));
        None
    }

    fn address(&mut self, path: String) -> Option<String> {
        let kind = mime_guess::from_path(&path).first_raw()?;
        let kinds = [
            "image/", "audio/", "video/", "model/", "font", "json", "xml",
        ];
        let is_asset = kinds.iter().any(|it| kind.contains(it));
        let page = self.page;
        let encode =
            |path: &String| Some(data_address(kind, &is_asset.then(|| page.bytes(path))??));
        self.addresses
            .entry(path)
            .or_insert_with_key(encode)
            .clone()
    }

    /// If the game builds addresses as it runs, adds a first script that answers them from the
    /// assets in the folders that its strings name.
    pub fn with_loader(mut self, mut html: String) -> String {
        let folders = std::mem::take(&mut self.folders);
        let paths = folders.iter().flat_map(|it| self.page.files_under(it));
        let (mut assets, mut size) = (BTreeMap::new(), 0);
        for path in paths.collect::<BTreeSet<_>>() {
            if size < MAX_BUILT_BYTES
                && let Some(address) = self.address(path.clone())
            {
                size += address.len();
                assets.insert(path, address);
            }
        }
        let first = tags(&html).into_iter().find(|it| it.name == "script");
        if let Some(first) = first.filter(|_| !assets.is_empty()) {
            let function = LOADER.replacen("export ", "", 1);
            let script = format!("{{ {function} serveAssets({}); }}", json!(assets));
            let address = script_address(&script, "assets");
            let element = format!("<script data-file=\"assets\" src=\"{address}\"></script>\n");
            html.insert_str(first.offset, &element);
        }
        html
    }
}
