//! Finds the file that a link leads to, as Obsidian does: relative to the note if it says so, then
//! from the vault's root, and then by the end of a path, where the note's own folder comes first.

use std::collections::{BTreeMap, HashMap};

use world::model::fold;

/// Of the files whose paths end alike, the shortest of only this many is looked for.
const MAX_COMPARED: usize = 64;

/// For each end of a path, from its name to the whole of it: the paths that end so.
pub struct VaultPaths<T>(HashMap<String, BTreeMap<String, T>>);

impl<T> Default for VaultPaths<T> {
    fn default() -> Self {
        Self(HashMap::new())
    }
}

impl<T: Clone> VaultPaths<T> {
    pub fn add(&mut self, path: &str, target: T) {
        let path = fold(path);
        for start in path.match_indices('/').map(|it| it.0 + 1).chain([0]) {
            let alike = self.0.entry(path[start..].into()).or_default();
            alike.entry(path.clone()).or_insert_with(|| target.clone());
        }
    }

    /// The file that `link` means in the note at `from`. The first folder of `from` is the vault.
    pub fn find(&self, link: &str, from: &str) -> Option<&T> {
        let (link, from) = (fold(link).replace('\\', "/"), fold(from));
        let exactly = |path: &str| self.0.get(path)?.get(path);
        let folder = &from[..from.rfind('/').map_or(0, |at| at + 1)];
        let relative = || {
            let mut parts: Vec<&str> = folder.split_terminator('/').collect();
            for part in link.split('/') {
                match part {
                    "." => {}
                    ".." => drop(parts.pop()),
                    name => parts.push(name),
                }
            }
            exactly(&parts.join("/"))
        };
        if link.starts_with("./") || link.starts_with("../") {
            return relative();
        }
        let (root, link) = (
            &from[..from.find('/').map_or(0, |at| at + 1)],
            link.trim_start_matches('/'),
        );
        exactly(&format!("{root}{link}")).or_else(|| {
            let alike = self.0.get(link)?;
            let near = alike
                .range(folder.to_owned()..)
                .take_while(|it| it.0.starts_with(folder));
            let near = near.take(MAX_COMPARED).min_by_key(|it| it.0.len());
            let any = || alike.iter().take(MAX_COMPARED).min_by_key(|it| it.0.len());
            near.or_else(any).map(|it| it.1)
        })
    }

    /// The only file with this name, in whichever folder.
    pub fn sole(&self, name: &str) -> Option<&T> {
        let alike = self.0.get(&fold(name)).filter(|it| it.len() == 1)?;
        alike.values().next()
    }
}

#[test]
fn a_link_leads_where_it_does_in_obsidian() {
    let mut paths = VaultPaths::default();
    for path in [
        "V/Ann/p",
        "V/Bob/p",
        "V/Bob/Old/p",
        "V/top",
        "V/Bob/top",
        "V/art/João",
    ] {
        paths.add(path, path);
    }
    for (link, from, found) in [
        ("p", "V/Bob/Bob", Some("V/Bob/p")),
        ("p", "V/Cid/Cid", Some("V/Ann/p")),
        ("old/P", "V/Ann/Ann", Some("V/Bob/Old/p")),
        ("top", "V/Bob/Bob", Some("V/top")),
        ("./top", "V/Bob/Bob", Some("V/Bob/top")),
        ("../Ann/p", "V/Bob/Bob", Some("V/Ann/p")),
        ("/art/joão", "V/Bob/Bob", Some("V/art/João")),
        ("Cid/p", "V/Bob/Bob", None),
    ] {
        assert_eq!(paths.find(link, from).copied(), found, "{link} from {from}");
    }
}
