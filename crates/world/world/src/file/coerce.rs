//! Coerces JSON as people type it to the types of the schema: `"52"` for 52, `7` for `"7"`, null
//! for a missing value, a key in another letter case. A value that cannot be coerced is a fault.

use std::fmt::Write;

use serde_json::Value;

use crate::model::fold;
use crate::validate::Fault;

pub fn coerce(value: &mut Value, schema: &Value, root: &Value) -> Vec<Fault> {
    let mut coercer = Coercer {
        root,
        place: String::new(),
        faults: Vec::new(),
    };
    coercer.value(value, schema);
    coercer.faults
}

struct Coercer<'s> {
    root: &'s Value,
    place: String,
    faults: Vec<Fault>,
}

fn allows(schema: &Value, kind: &str) -> bool {
    schema["type"] == kind
        || schema["type"]
            .as_array()
            .is_some_and(|kinds| kinds.iter().any(|k| k == kind))
}

impl<'s> Coercer<'s> {
    /// The schema behind a reference, an optional value, or the variant that `value` says it is.
    fn resolve(&self, schema: &'s Value, value: &Value) -> &'s Value {
        let tagged = |variant: &&Value| {
            value["tipo"]
                .as_str()
                .is_some_and(|tag| variant["properties"]["tipo"]["const"] == fold(tag))
        };
        let named = schema["$ref"]
            .as_str()
            .and_then(|path| self.root.pointer(path.trim_start_matches('#')));
        let inner = named
            .or(schema["anyOf"].get(0))
            .or_else(|| schema["oneOf"].as_array()?.iter().find(tagged));
        inner.map_or(schema, |inner| self.resolve(inner, value))
    }

    fn value(&mut self, value: &mut Value, schema: &'s Value) {
        let schema = self.resolve(schema, value);
        let is = |kind| allows(schema, kind);
        let wanted = match value {
            Value::Object(fields) if is("object") => return self.object(fields, schema),
            Value::Array(items) if is("array") => {
                let start = self.place.len();
                for (index, item) in items.iter_mut().enumerate() {
                    let _ = write!(self.place, "[{index}]");
                    self.value(item, &schema["items"]);
                    self.place.truncate(start);
                }
                return;
            }
            _ if is("integer") || is("number") => match whole_number(value, schema) {
                Some(number) => return *value = number,
                None if schema["minimum"] == 0 => "a whole number from 0, in plain digits",
                None => "a whole number, in plain digits",
            },
            Value::String(word) if is("string") => {
                let options = schema["enum"]
                    .as_array()
                    .into_iter()
                    .flatten()
                    .chain([&schema["const"]]);
                let meant = options
                    .filter_map(Value::as_str)
                    .find(|option| fold(option) == fold(word));
                return meant.into_iter().for_each(|option| *word = option.into());
            }
            Value::Number(number) if is("string") => return *value = number.to_string().into(),
            _ if is("string") => "text",
            _ if is("boolean") => match fold(&value.to_string()).trim_matches('"') {
                "true" | "1" | "sim" | "yes" => return *value = true.into(),
                "false" | "0" | "nao" | "no" => return *value = false.into(),
                _ => "true or false",
            },
            _ if is("array") => "a list",
            _ if is("object") => "an object",
            _ => return,
        };
        let place = self.place.trim_start_matches('.').to_owned();
        let problem = format!("is {:.40}, but should be {wanted}.", value.to_string());
        self.faults.push(Fault::new(place, problem));
    }

    fn object(&mut self, fields: &mut serde_json::Map<String, Value>, schema: &'s Value) {
        let Some(known) = schema["properties"].as_object() else {
            return;
        };
        let strays: Vec<String> = fields
            .keys()
            .filter(|key| !known.contains_key(*key))
            .cloned()
            .collect();
        for stray in strays {
            let key = fold(&stray);
            if known.contains_key(&key) && !fields.contains_key(&key) {
                let value = fields.shift_remove(&stray).unwrap_or_default();
                fields.insert(key, value);
            }
        }
        // Null means "not given", and so does an empty text where a value is optional.
        fields.retain(|key, value| {
            known
                .get(key)
                .is_none_or(|schema| !(value.is_null() || value == "" && allows(schema, "null")))
        });
        let start = self.place.len();
        for (key, value) in fields {
            if let Some(schema) = known.get(key) {
                let _ = write!(self.place, ".{key}");
                self.value(value, schema);
                self.place.truncate(start);
            }
        }
    }
}

/// "41.200" is refused, since it could be forty-one thousand or forty-one.
fn whole_number(value: &Value, schema: &Value) -> Option<Value> {
    let number: i128 = match value {
        Value::String(digits) => digits.trim().parse().ok()?,
        Value::Number(number) => {
            let whole = || {
                number
                    .as_f64()
                    .filter(|n| n.fract() == 0.0 && n.abs() < 9e15)
                    .map(|n| n as i128)
            };
            number.as_i128().or_else(whole)?
        }
        _ => return None,
    };
    match schema["format"].as_str() {
        Some("uint32") => u32::try_from(number).ok().map(Value::from),
        Some("int32") => i32::try_from(number).ok().map(Value::from),
        Some("uint64") => u64::try_from(number).ok().map(Value::from),
        _ => serde_json::Number::from_i128(number).map(Value::from),
    }
}
