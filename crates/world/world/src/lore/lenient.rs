//! Reads a lore file as people type it, accepting numbers in quotes.

use serde::de::DeserializeOwned;
use toml::Spanned;
use toml::de::{DeTable, DeValue, Deserializer, Error};

/// The keys whose values are numbers, or lists or tables of them.
const NUMERIC: [&str; 7] = [
    "version",
    "ages",
    "level",
    "weight",
    "turns",
    "then",
    "reputation",
];

pub fn read<T: DeserializeOwned>(text: &str) -> Result<T, Error> {
    let mut root = DeTable::parse(text)?;
    unquote_in(root.get_mut(), text, false);
    T::deserialize(Deserializer::from(root)).map_err(|mut error| {
        error.set_input(Some(text));
        error
    })
}

fn unquote_in<'a>(table: &mut DeTable<'a>, text: &'a str, is_numeric: bool) {
    for (key, value) in table.iter_mut() {
        let key = key.get_ref().as_ref();
        if !matches!(key, "words" | "parts") {
            unquote(value, text, is_numeric || NUMERIC.contains(&key));
        }
    }
}

fn unquote<'a>(value: &mut Spanned<DeValue<'a>>, text: &'a str, is_numeric: bool) {
    let span = value.span();
    match value.get_mut() {
        DeValue::Table(table) => unquote_in(table, text, is_numeric),
        DeValue::Array(list) => (list.iter_mut()).for_each(|it| unquote(it, text, is_numeric)),
        quoted @ DeValue::String(_) if is_numeric => {
            let inside = DeValue::parse(text[span].trim_matches(['"', '\'', ' ']));
            if let Ok(number @ (DeValue::Integer(_) | DeValue::Float(_))) =
                inside.map(Spanned::into_inner)
            {
                *quoted = number;
            }
        }
        _ => {}
    }
}
