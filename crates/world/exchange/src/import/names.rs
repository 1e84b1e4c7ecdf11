//! Finds the record that a name means, among those coming in and those that the world has.

use std::collections::HashMap;

use world::World;
use world::model::Collection;

use super::notion::without_id;
use crate::normalise::name_key;
use crate::note::links::{name_in, target};
use crate::note::vault_paths::VaultPaths;

/// The fields that say where a record is, the narrowest first.
pub const HOMES: [&str; 3] = ["cidade_id", "cidade_origem_id", "reino_id"];

/// No caller tells more namesakes than this apart.
const MAX_FOUND: usize = 200;

#[derive(Clone, Debug, PartialEq)]
pub struct Known {
    pub list: Collection,
    pub id: String,
    pub title: String,
    /// What to write in brackets after its name, to tell it from its namesakes.
    pub reference: String,
}

#[derive(Default)]
pub struct Names {
    /// The records being imported, by name or alias.
    coming: HashMap<String, Vec<Known>>,
    by_path: VaultPaths<Known>,
    by_reference: HashMap<(Collection, String), Known>,
    present: HashMap<String, Vec<Known>>,
    /// The ids of the world's records, by list and name. Each is listed twice: with the name of its
    /// city or kingdom, and with `None`.
    at: HashMap<(Collection, String, Option<String>), Vec<String>>,
}

impl Names {
    pub fn of(world: &World) -> Self {
        let mut names = Self::default();
        for &list in Collection::ALL
            .iter()
            .filter(|&&list| list != Collection::Routes)
        {
            for record in (0..world.count(list)).map(|row| world.record(list, row)) {
                let mut home = None;
                record.links("", &mut |field, homes, id| {
                    let row = world.row_of(homes, id).filter(|_| HOMES.contains(&field));
                    home = home
                        .take()
                        .or(row.map(|row| name_key(world.record(homes, row).label())));
                });
                for home in home.into_iter().map(Some).chain([None]) {
                    let key = (list, name_key(record.label()), home);
                    names.at.entry(key).or_default().push(record.id().into());
                }
                let (id, title) = (record.id().to_owned(), record.label().to_owned());
                let known = Known {
                    list,
                    reference: id.clone(),
                    id,
                    title,
                };
                names
                    .by_reference
                    .insert((list, known.id.clone()), known.clone());
                names
                    .present
                    .entry(name_key(&known.title))
                    .or_default()
                    .push(known);
            }
        }
        names
    }

    /// The ids of the world's records of `list` with this name, in `home` if one is given.
    pub fn present(&self, list: Collection, name: &str, home: Option<&str>) -> &[String] {
        let at = |home: Option<&str>| self.at.get(&(list, name_key(name), home.map(name_key)));
        let unmarked = || at(Some(home?.rsplit_once(" (")?.0));
        at(home).or_else(unmarked).map_or(&[], Vec::as_slice)
    }

    pub fn expect_at(&mut self, path: &str, known: &Known) {
        self.by_path.add(path, known.clone());
    }

    pub fn expect<'a>(&mut self, known: Known, names: impl Iterator<Item = &'a str>) {
        let mut names: Vec<String> = names.map(name_key).collect();
        names.sort();
        names.dedup();
        for name in names {
            self.coming.entry(name).or_default().push(known.clone());
        }
        self.by_reference
            .insert((known.list, known.reference.clone()), known);
    }

    /// Every record that `text` could mean in the file at `from`, in one of `lists` or else in any.
    /// What is coming in is meant first.
    pub fn find(&self, lists: &[Collection], text: &str, from: &str) -> Vec<&Known> {
        let name = name_in(text);
        let is_wanted = |it: &&Known| lists.is_empty() || lists.contains(&it.list);
        let referred = |reference: &str| {
            (lists.iter()).find_map(|&list| self.by_reference.get(&(list, reference.into())))
        };
        let marked = name.strip_suffix(')').and_then(|it| it.rsplit_once('('));
        let linked = || {
            self.by_path
                .find(target(text).0, from)
                .filter(|it| text.contains("[[") && is_wanted(it))
        };
        if let Some(known) = linked().or_else(|| referred(marked?.1)) {
            return vec![known];
        }
        for names in [&self.coming, &self.present] {
            let all = names.get(&name_key(without_id(name))).into_iter().flatten();
            let found: Vec<&Known> = all.filter(is_wanted).take(MAX_FOUND).collect();
            if !found.is_empty() && !name.is_empty() {
                return found;
            }
        }
        Vec::from_iter(referred(name))
    }
}
