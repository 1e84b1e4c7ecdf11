//! Says in the game master's language why the world refuses an import's result.

use world::limits::LimitError;
use world::model::{Collection, Language};
use world::{EditError, Fault, Put, World};

use crate::WORDS;
use crate::columns::COLUMNS;

/// The name of the record at a place such as `cidades[3].tipo`, once `records` are put.
fn title_at<'a>(place: &str, world: &'a World, records: &'a [Put]) -> Option<&'a str> {
    let (key, rest) = place.split_once('[')?;
    let list = *Collection::ALL.iter().find(|list| list.key() == key)?;
    let row: usize = rest.split_once(']')?.0.parse().ok()?;
    let Some(added) = row.checked_sub(world.count(list)) else {
        return Some(world.record(list, row).label());
    };
    let is_new = |put: &&Put| put.list == list && world.row_of(list, &put.id).is_none();
    let put = records.iter().filter(is_new).nth(added)?;
    put.fields.get(&COLUMNS.of(list)?.columns[0].key)?.as_str()
}

pub fn problem_texts(
    error: &EditError,
    world: &World,
    records: &[Put],
    language: Language,
) -> Vec<String> {
    let phrase = |key: String, values: &[&str]| {
        (WORDS.word(language, &key) != key).then(|| WORDS.phrase(language, &key, values))
    };
    let kind = |fault: &Fault| {
        let title = title_at(&fault.place, world, records).unwrap_or(&fault.place);
        phrase(format!("slip_{:?}", fault.kind?), &[title])
    };
    let worded = match error {
        EditError::Limit(LimitError::TooMany { what, asked, limit }) => {
            let figures = [asked, limit].map(u64::to_string);
            phrase(format!("too_many {what}"), &[&figures[0], &figures[1]]).map(|it| vec![it])
        }
        EditError::Invalid(faults) => faults.0.iter().map(kind).collect(),
        _ => None,
    };
    worded.unwrap_or_else(|| vec![WORDS.phrase(language, "invalid", &[&error.to_string()])])
}
