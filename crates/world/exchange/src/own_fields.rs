//! An article's own fields as the text of one cell: `Weight: 3 lb` on each line, with `(GM)` after
//! the name of a field that players do not see.

use world::model::{Language, OwnField};

use crate::{WORDS, secrecy};

/// Fields that lines cannot hold exactly are written as JSON.
pub fn written(fields: &[OwnField], language: Language) -> String {
    let line = |field: &OwnField| {
        let mark = match field.is_public {
            true => String::new(),
            false => format!(" ({})", WORDS.word(language, "for_master")),
        };
        format!(
            "{}{mark}: {}",
            field.name,
            field.value.replace('\n', "\n  ")
        )
    };
    let text = fields.iter().map(line).collect::<Vec<_>>().join("\n");
    match read(&text) == fields {
        true => text,
        false => serde_json::to_string(fields).expect("a field has only text keys"),
    }
}

pub fn read(cell: &str) -> Vec<OwnField> {
    if let Ok(fields) = serde_json::from_str(cell) {
        return fields;
    }
    let mut fields = Vec::<OwnField>::new();
    for line in cell.lines() {
        let pair = line.split_once(':').filter(|_| !line.starts_with(' '));
        match (pair, fields.last_mut()) {
            (None, Some(last)) => {
                last.value
                    .extend(["\n", line.strip_prefix("  ").unwrap_or(line)]);
            }
            (pair, _) => {
                let (label, value) = pair.unwrap_or(("", line));
                let marked = label
                    .trim()
                    .strip_suffix(')')
                    .and_then(|it| it.rsplit_once('('));
                let marked = marked.filter(|it| secrecy::is_mark(it.1));
                fields.push(OwnField {
                    name: marked.map_or(label, |it| it.0).trim().into(),
                    value: value.trim().into(),
                    is_public: marked.is_none() && !secrecy::is_mark(label),
                });
            }
        }
    }
    for field in &mut fields {
        field.is_public &= secrecy::split(&field.value).1.is_empty();
    }
    fields
}
