//! The JSON Schema of a world file, which also tells the reader and the validator its fields.

use std::sync::LazyLock;

use serde_json::Value;

use crate::model::{Collection, World};

/// The published schema, which a test keeps fresh. It is far smaller than the code that derives it.
pub(crate) static SCHEMA: LazyLock<Value> = LazyLock::new(|| {
    let published = include_str!("../../../../docs/world.schema.json");
    serde_json::from_str(published).expect("the schema is JSON")
});

/// The JSON Schema of a world file.
pub fn schema() -> String {
    format!("{:#}\n", schemars::schema_for!(World).to_value())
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
