//! The JSON Schema of a world file, which also tells the reader and the validator its fields.

use std::sync::LazyLock;

use serde_json::Value;

use crate::model::Collection;

/// The published file. The test below derives it from the model, so no other build has to.
const PUBLISHED: &str = include_str!("../../../../docs/world.schema.json");

pub(crate) static SCHEMA: LazyLock<Value> =
    LazyLock::new(|| serde_json::from_str(PUBLISHED).expect("the schema is JSON"));

/// The JSON Schema of a world file.
pub fn schema() -> &'static str {
    PUBLISHED
}

/// Whether the format gives the records of `list` a field called `key`.
pub(crate) fn is_field(list: Collection, key: &str) -> bool {
    record_schema(list)["properties"].get(key).is_some()
}

pub(crate) fn record_schema(list: Collection) -> &'static Value {
    let path = SCHEMA["properties"][list.key()]["items"]["$ref"].as_str();
    path.and_then(|path| SCHEMA.pointer(&path[1..]))
        .unwrap_or(&Value::Null)
}

#[cfg(test)]
mod tests {
    #[test]
    #[allow(clippy::disallowed_methods, reason = "the schema is a generated file")]
    fn the_published_schema_matches_the_model() {
        let derived = format!("{:#}\n", schemars::schema_for!(crate::World).to_value());
        if derived != super::PUBLISHED {
            let path = concat!(
                env!("CARGO_MANIFEST_DIR"),
                "/../../../docs/world.schema.json"
            );
            files::overwrite(path.as_ref(), derived).unwrap();
            panic!("docs/world.schema.json was stale, and has been written again. Commit it.");
        }
    }
}
