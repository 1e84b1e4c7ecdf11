//! A cell's text as the value of its field.

use std::collections::BTreeMap;

use serde_json::Value;
use world::Lore;
use world::catalogue::{Choice, vocabulary};
use world::model::{Asset, Collection, Language, Roll, fold};

use crate::columns::{COLUMNS, Column, HIDDEN, Kind, among, bare};
use crate::note::links::links;

const YES: [&str; 16] = [
    "sim",
    "s",
    "yes",
    "y",
    "true",
    "verdadeiro",
    "x",
    "1",
    "checked",
    "marcado",
    "on",
    "[x]",
    "✓",
    "✔",
    "☑",
    "✅",
];
const NO: [&str; 14] = [
    "nao",
    "n",
    "no",
    "false",
    "falso",
    "0",
    "unchecked",
    "desmarcado",
    "off",
    "[ ]",
    "☐",
    "-",
    "–",
    "—",
];

/// Reads a yes or a no. `None` if the cell is anything else.
pub fn answer(cell: &str) -> Option<bool> {
    let word = fold(cell.trim().trim_end_matches(['.', '!', '\u{FE0F}']));
    match (YES.contains(&word.as_str()), NO.contains(&word.as_str())) {
        (false, false) => None,
        (is_yes, _) => Some(is_yes),
    }
}

pub fn keys(cell: &str) -> impl Iterator<Item = &str> {
    cell.split([' ', ',', ';']).filter(|it| !it.is_empty())
}

/// The names in a cell of references: its links, or else what semicolons and lines separate.
pub fn names<'c>(column: &Column, cell: &'c str) -> Vec<&'c str> {
    let names: Vec<&str> = match column.is {
        _ if cell.contains("[[") => links(cell).collect(),
        Kind::References => cell.split([';', '\n']).map(str::trim).collect(),
        _ => vec![cell.trim()],
    };
    names.into_iter().filter(|it| !it.is_empty()).collect()
}

/// The fixed words of each field, in both languages.
pub struct Cells([BTreeMap<&'static str, Vec<Choice>>; 2]);

impl Cells {
    pub fn new(lore: &Lore) -> Self {
        Self([Language::Portuguese, Language::English].map(|it| vocabulary(lore, it)))
    }

    /// The cell as its field's value. `None` if the field cannot hold it.
    pub fn value(&self, list: Collection, column: &Column, cell: &str) -> Option<Value> {
        match column.is {
            Kind::Number => number(column, cell).map(Into::into),
            // Only a plain no leaves a record in view.
            Kind::Flag if column.key == HIDDEN => Some((answer(cell) != Some(false)).into()),
            Kind::Flag | Kind::Answer => answer(cell).map(Into::into),
            Kind::Keys => Some(keys(cell).collect()),
            Kind::Fields => serde_json::to_value(crate::own_fields::read(cell)).ok(),
            Kind::Assets => {
                serde_json::to_value(serde_json::from_str::<Vec<Asset>>(cell).ok()?).ok()
            }
            Kind::Word => {
                let (word, field) = (bare(cell), format!("{}.{}", list.key(), column.key));
                let mut choices = self
                    .0
                    .iter()
                    .filter_map(|it| it.get(field.as_str()))
                    .flatten();
                let meant = choices.find(|it| {
                    let others = COLUMNS.words.get(&it.value).map_or("", String::as_str);
                    bare(&it.label) == word || bare(&it.value) == word || among(others, &word)
                });
                Some(meant.map_or(cell, |choice| &choice.value).into())
            }
            _ if column.key == "estatisticas.dano" => {
                cell.parse::<Roll>().ok().map(|_| cell.into())
            }
            _ => Some(cell.into()),
        }
    }
}

/// Reads a whole number such as "34", "+3" or "34.0". Only in a population does "41.200" mean
/// thousands.
pub fn number(column: &Column, cell: &str) -> Option<u32> {
    let groups: Vec<&str> = cell
        .split(['.', ',', ' ', '\u{A0}', '\u{202F}', '\''])
        .collect();
    let (first, rest) = groups.split_first()?;
    let is_nought = |group: &&str| group.len() != 3 && group.bytes().all(|it| it == b'0');
    let rest = rest
        .split_last()
        .filter(|it| is_nought(it.0))
        .map_or(rest, |it| it.1);
    let is_grouped = column.key == "populacao" && rest.iter().all(|it| it.len() == 3);
    let digits = (rest.is_empty() || is_grouped).then(|| [*first, &rest.concat()].concat())?;
    let range = match column.key.as_str() {
        "intensidade" => 1..=5,
        "situacao.precos" => 40..=300,
        "populacao" => 0..=u32::MAX,
        _ if column.field() == "situacao" => 0..=100,
        _ => 0..=1_000_000,
    };
    digits.parse().ok().filter(|number| range.contains(number))
}
