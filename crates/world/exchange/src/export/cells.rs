//! A record as the cells of a row, and the token by which an export remembers them.

use std::collections::HashMap;

use serde_json::Value;
use world::catalogue::{Choice, vocabulary};
use world::model::{Collection, Reference};
use world::{Audience, Lore, View};

use crate::columns::{Column, Kind, List};
use crate::memory::{Fingerprint, Memory, Token, stamp};
use crate::normalise::name_key;
use crate::{WORDS, own_fields};

pub struct CellWriter<'a> {
    view: &'a View,
    fixed_words: Vec<Choice>,
    /// How many records of a list have each name.
    namesakes: HashMap<(Collection, String), u32>,
    stamp: Option<String>,
}

impl<'a> CellWriter<'a> {
    pub fn new(view: &'a View, lore: &'a Lore) -> Self {
        let (world, mut namesakes) = (view.world(), HashMap::new());
        for &list in Collection::ALL
            .iter()
            .filter(|list| list.has_names() || **list == Collection::Quests)
        {
            for row in 0..world.count(list) {
                *namesakes
                    .entry((list, name_key(world.record(list, row).label())))
                    .or_default() += 1;
            }
        }
        Self {
            view,
            fixed_words: vocabulary(lore, world.language())
                .into_values()
                .flatten()
                .collect(),
            namesakes,
            stamp: (view.audience() == Audience::GameMaster).then(|| stamp(world)),
        }
    }

    pub fn is_for_players(&self) -> bool {
        self.view.audience() == Audience::Players
    }

    /// The columns that the audience gets. Players may learn a record's secret, but never its marks
    /// or a quest's endings, which are nested fields.
    pub fn columns(&self, list: &'static List) -> impl Iterator<Item = &'static Column> + use<> {
        let for_players = self.is_for_players();
        (list.columns.iter()).filter(move |it| !(for_players && it.secret && it.key.contains('.')))
    }

    /// The value in each of those columns, which is null where players do not know it.
    pub fn values(&self, list: &'static List, row: usize) -> Vec<(&'static Column, Value)> {
        let record = self.view.world().record(list.key, row);
        let fields: Value = serde_json::from_str(&record.to_json()).unwrap_or_default();
        let value = |column: &'static Column| {
            let is_known = !(self.is_for_players() && record.marks().hides(column.field()));
            let value = is_known.then(|| column.value_in(&fields).clone());
            (column, value.unwrap_or_default())
        };
        self.columns(list).map(value).collect()
    }

    /// An id may hold a name that players do not know, so they get a number.
    fn reference(&self, list: Collection, row: usize) -> String {
        match self.is_for_players() {
            true => world::entries::anchor(list, row),
            false => self.view.world().record(list, row).id().into(),
        }
    }

    /// The token of a record. `memory` holds the fingerprints of what was written, and those of
    /// `values` are added to it.
    pub fn token(
        &self,
        (list, row): (Collection, usize),
        values: &[(&Column, Value)],
        mut memory: Memory,
    ) -> Token {
        for (column, value) in values {
            // Players get no trace of an id.
            if !(self.is_for_players() && column.is_link()) {
                memory.add(Fingerprint::of_value(column, value));
            }
        }
        if !self.is_for_players() {
            // An export made after an import of this record must not pass for the one imported.
            let imports = self.view.world().imports.len();
            memory.add(Fingerprint::of("imports", imports.to_string()));
            if list == Collection::Events && self.view.world().is_known(list, row) {
                memory.add(Fingerprint::of_known_event());
            }
        }
        Token {
            id: self.reference(list, row),
            stamp: self.stamp.clone(),
            memory: Some(memory),
        }
    }

    /// The list and row of each record that a value of references leads to.
    pub fn referred(&self, value: &Value) -> Vec<(Collection, usize)> {
        let all = value
            .as_array()
            .map_or(std::slice::from_ref(value), Vec::as_slice);
        let row = |reference: &str| {
            let reference = Reference::from(reference);
            let (list, id) = reference.parts();
            Some((list, self.view.world().row_of(list, id)?))
        };
        all.iter().filter_map(|it| row(it.as_str()?)).collect()
    }

    /// A record's name, with its reference if another record of `lists` has that name too.
    fn name(&self, (list, row): (Collection, usize), lists: &[Collection]) -> String {
        let name = self.view.world().record(list, row).label();
        let counts = lists
            .iter()
            .filter_map(|&it| self.namesakes.get(&(it, name_key(name))));
        match counts.sum::<u32>() > 1 || name.trim().is_empty() {
            true => format!("{name} ({})", self.reference(list, row)),
            false => name.into(),
        }
    }

    pub fn cell(&self, column: &Column, value: &Value) -> String {
        let (world, language) = (self.view.world(), self.view.world().language());
        match (value, column.to.filter(|_| !column.links_by_name())) {
            (Value::String(id), Some(list)) => (world.row_of(list, id))
                .map_or(String::new(), |row| self.name((list, row), &[list])),
            _ if !column.among.is_empty() => {
                let names = self.referred(value).into_iter();
                let names: Vec<String> = names.map(|it| self.name(it, &column.among)).collect();
                match names.iter().any(|name| name.contains([';', '\n'])) {
                    true => format!("[[{}]]", names.join("]], [[")),
                    false => names.join("; "),
                }
            }
            (Value::Array(_), _) if column.is == Kind::Fields => {
                let fields: Vec<_> = serde_json::from_value(value.clone()).unwrap_or_default();
                own_fields::written(&fields, language)
            }
            (Value::String(word), _) if column.is == Kind::Word => {
                // The game master's own kind of article may happen to be a key of the lore's words.
                let mut fixed = self.fixed_words.iter();
                let fixed = fixed.find(|it| it.value == *word);
                fixed.map_or(word, |it| &it.label).clone()
            }
            (Value::String(text), _) => text.clone(),
            (Value::Bool(true), _) => WORDS.word(language, "yes").into(),
            (Value::Bool(false), _) => WORDS.word(language, "no").into(),
            (Value::Null, _) => String::new(),
            (Value::Array(keys), _) if column.is == Kind::Keys => keys
                .iter()
                .filter_map(Value::as_str)
                .collect::<Vec<_>>()
                .join(" "),
            (other, _) => other.to_string(),
        }
    }
}
