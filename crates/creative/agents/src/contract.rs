//! The planner's answer: its schema, and the checks that make it a contract.

use std::collections::BTreeSet;

use lineage::authorship::Format;
use lineage::{Mechanic, Plan};
use serde::Deserialize;
use serde_json::{Value, json};

const MAX_IN_FIRST: usize = 6;
const MAX_IN_LATER: usize = 3;
const SNAKE_CASE: &str = "^[a-z][a-z0-9_]{2,31}$";
const IDENTIFIER: &str = "^[a-zA-Z][a-zA-Z0-9_]{2,39}$";

#[derive(Clone, Debug, Default, Deserialize)]
pub struct Contract {
    #[serde(default)]
    pub title: String,
    pub concept: String,
    #[serde(default)]
    pub twist: Twist,
    /// What needs drawing. Empty if nothing does, and `None` if the planner did not say.
    pub looks: Option<String>,
    #[serde(default)]
    preserve: Vec<String>,
    #[serde(alias = "mechanics")]
    pub add: Vec<Clause>,
    #[serde(default)]
    remove: Vec<String>,
    #[serde(default)]
    recombine: Vec<String>,
    /// What the designer said in choosing this plan.
    #[serde(skip)]
    pub note: String,
}

/// The idea that a version adds, in the three parts that the judge looks for.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub struct Twist {
    pub pressure: String,
    pub answer: String,
    pub cost: String,
}

/// A mechanic to build.
#[derive(Clone, Debug, Deserialize)]
pub struct Clause {
    pub name: String,
    #[serde(default)]
    pub rule: String,
    pub hint: String,
    /// Names of archive entries.
    #[serde(default)]
    pub draws_on: Vec<String>,
    #[serde(default)]
    pub functions: Vec<String>,
    /// False for one of a first version's plain rules, such as moving or scoring.
    #[serde(default)]
    pub is_twist: bool,
}

/// Puts a model's words on one line, without control characters that a terminal would obey.
pub fn plain(text: &str) -> String {
    let text = text.replace(char::is_control, " ");
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// "Death Echo", "death-echo" and "deathEcho" are all `death_echo`.
fn snake_case(name: &str) -> String {
    let mut spaced = String::new();
    for letter in name.chars() {
        if letter.is_uppercase() && spaced.ends_with(char::is_lowercase) {
            spaced.push(' ');
        }
        spaced.push(if letter.is_alphanumeric() {
            letter
        } else {
            ' '
        });
    }
    plain(&spaced).to_lowercase().replace(' ', "_")
}

/// An object's schema in the strict form, where every field is required.
pub fn object(properties: Value) -> Value {
    let names = properties.as_object().into_iter().flat_map(|it| it.keys());
    let required: Vec<_> = names.cloned().collect();
    json!({"type": "object", "properties": properties, "required": required, "additionalProperties": false})
}

pub fn text(longest: u32) -> Value {
    json!({"type": "string", "maxLength": longest})
}

/// A string's schema with a pattern, so that a service which enforces schemas cannot give a name
/// that would be refused.
fn matching(pattern: &str) -> Value {
    json!({"type": "string", "pattern": pattern})
}

pub fn list(item: Value, fewest: usize, most: usize) -> Value {
    json!({"type": "array", "items": item, "minItems": fewest, "maxItems": most})
}

impl Contract {
    /// `inherited` is `None` for a first version.
    pub fn schema(format: Format, inherited: Option<&[Mechanic]>) -> Value {
        let mut clause = json!({
            "name": matching(SNAKE_CASE), "rule": text(700), "hint": text(120), "draws_on": list(text(40), 0, 3),
        });
        if format == Format::Html {
            clause["functions"] = list(matching(IDENTIFIER), 1, 4);
        }
        if inherited.is_none() {
            clause["is_twist"] = json!({"type": "boolean"});
        }
        let add = list(object(clause), 1, most_added(inherited));
        let twist = object(json!({"pressure": text(200), "answer": text(200), "cost": text(200)}));
        let mut fields = json!({"concept": text(600), "twist": twist, "title": text(40), "add": add, "looks": text(300)});
        let names: Vec<_> = inherited.into_iter().flatten().map(|it| &it.name).collect();
        if !names.is_empty() {
            for field in ["preserve", "remove", "recombine"] {
                fields[field] = list(json!({"type": "string", "enum": names}), 0, names.len());
            }
        }
        object(fields)
    }

    pub fn survey_schema() -> Value {
        let clause = json!({"name": matching(SNAKE_CASE), "rule": text(400), "hint": text(120), "functions": list(text(60), 0, 6)});
        let mechanics = list(object(clause), 1, 10);
        object(json!({"concept": text(600), "title": text(40), "mechanics": mechanics}))
    }

    /// Reads the list of mechanics that a user's game already has. Any function that is not in
    /// `functions` is dropped.
    pub fn read_survey(answer: &str, functions: &[String]) -> Result<Self, String> {
        let mut survey = Self::tidied(answer)?;
        for clause in &mut survey.add {
            clause.functions.retain(|it| functions.contains(it));
            clause.is_twist = false;
        }
        Ok(survey)
    }

    /// Reads and checks a plan. The error is worded for the planner agent, which is asked again.
    pub fn read(
        answer: &str,
        format: Format,
        inherited: Option<&[Mechanic]>,
    ) -> Result<Self, String> {
        let mut contract = Self::tidied(answer)?;
        let most = most_added(inherited);
        if !(1..=most).contains(&contract.add.len()) {
            return Err(format!("`add` must hold from 1 to {most} mechanics"));
        }
        let Twist {
            pressure,
            answer,
            cost,
        } = &contract.twist;
        if [pressure, answer, cost].iter().any(|it| it.is_empty()) {
            return Err("`twist` needs a `pressure`, an `answer` and a `cost`".into());
        }
        // Where a first version's plan does not say, its twist is taken to come last.
        let (last, is_said) = (
            contract.add.len() - 1,
            contract.add.iter().any(|it| it.is_twist),
        );
        for (index, clause) in contract.add.iter_mut().enumerate() {
            clause.is_twist |= inherited.is_some() || !is_said && index == last;
        }
        let old: Vec<_> = inherited
            .into_iter()
            .flatten()
            .map(|it| it.name.clone())
            .collect();
        for clause in &contract.add {
            clause.check(format, &old)?;
        }
        let (remove, mut kept) = (
            &contract.remove,
            contract.preserve.iter().chain(&contract.recombine),
        );
        if let Some(name) = kept.clone().chain(remove).find(|it| !old.contains(it)) {
            return Err(format!(
                "the parent has no mechanic `{name}`; it has [{}]",
                old.join(", ")
            ));
        }
        if let Some(name) = kept.find(|it| remove.contains(it)) {
            return Err(format!("`{name}` cannot be both removed and kept"));
        }
        contract.preserve = old
            .iter()
            .filter(|it| !remove.contains(it))
            .cloned()
            .collect();
        match contract.preserve.is_empty() && !old.is_empty() {
            true => Err("it removes every mechanic, and a child must keep some".into()),
            false => Ok(contract),
        }
    }

    fn tidied(answer: &str) -> Result<Self, String> {
        let mut contract: Self = llm::text::json(answer)?;
        (contract.title, contract.concept) = (plain(&contract.title), plain(&contract.concept));
        contract.title = contract.title.chars().take(60).collect();
        let Twist {
            pressure,
            answer,
            cost,
        } = &mut contract.twist;
        for text in [pressure, answer, cost]
            .into_iter()
            .chain(&mut contract.looks)
        {
            *text = plain(text);
        }
        let mut lists = vec![
            &mut contract.preserve,
            &mut contract.remove,
            &mut contract.recombine,
        ];
        let mut names = BTreeSet::new();
        for clause in &mut contract.add {
            clause.name = snake_case(&clause.name);
            (clause.rule, clause.hint) = (plain(&clause.rule), plain(&clause.hint));
            for function in &mut clause.functions {
                *function = plain(function.split('(').next().unwrap_or_default());
            }
            if !clause.name.starts_with(char::is_alphabetic) || !names.insert(clause.name.clone()) {
                return Err("each mechanic needs a name of its own, starting with a letter".into());
            }
            lists.push(&mut clause.draws_on);
        }
        for list in lists {
            let mut seen = BTreeSet::new();
            *list = list.iter().map(|it| snake_case(it)).collect();
            list.retain(|it| seen.insert(it.clone()));
        }
        Ok(contract)
    }

    /// The archive entries that its mechanics draw on.
    pub fn draws_on(&self) -> Vec<String> {
        let names: BTreeSet<_> = self.add.iter().flat_map(|it| &it.draws_on).collect();
        names.into_iter().cloned().collect()
    }

    pub fn plan(&self) -> Plan {
        Plan {
            preserve: self.preserve.clone(),
            add: self.add.iter().map(|it| it.name.clone()).collect(),
            remove: self.remove.clone(),
            recombine: self.recombine.clone(),
        }
    }
}

impl Clause {
    fn check(&self, format: Format, old: &[String]) -> Result<(), String> {
        let is_name = |function: &String| {
            let is_part = |it: char| it.is_alphanumeric() || "_$.".contains(it);
            function.chars().all(is_part) && function.starts_with(|it: char| !it.is_numeric())
        };
        let has_code = !self.functions.is_empty() && self.functions.iter().all(is_name);
        let fault = if old.contains(&self.name) {
            "is already in the game; to deepen it, add one with a new name and recombine the old"
        } else if self.rule.is_empty() {
            "has no `rule`"
        } else if format == Format::Html && !has_code {
            "needs `functions`: JavaScript names, such as chargeDash"
        } else {
            return Ok(());
        };
        Err(format!("`{}` {fault}", self.name))
    }

    pub fn mechanic(&self, since: u32) -> Mechanic {
        Mechanic {
            drawn_from: self.draws_on.clone(),
            name: self.name.clone(),
            title: rules::title_of(&self.name),
            hint: self.hint.clone(),
            since,
        }
    }
}

fn most_added(inherited: Option<&[Mechanic]>) -> usize {
    inherited.map_or(MAX_IN_FIRST, |_| MAX_IN_LATER)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(changes: Value) -> Result<Contract, String> {
        let old = ["flap", "crash"].map(|name| Mechanic {
            drawn_from: Vec::new(),
            name: name.into(),
            title: String::new(),
            hint: String::new(),
            since: 1,
        });
        let clause = json!({"name": "deathEcho", "rule": "r", "hint": "a\n\u{1b}b", "functions": ["echo(x)"]});
        let mut answer = json!({"concept": "c", "add": [clause]});
        answer["twist"] = json!({"pressure": "p", "answer": "a", "cost": "c"});
        for (place, value) in changes.as_object().unwrap() {
            match place.strip_prefix("add.") {
                Some(field) => answer["add"][0][field] = value.clone(),
                None => answer[place] = value.clone(),
            }
        }
        Contract::read(&answer.to_string(), Format::Html, Some(&old))
    }

    #[test]
    fn names_are_tidied_and_what_is_not_removed_is_preserved() {
        let contract = read(json!({"recombine": ["Flap", "flap"]})).unwrap();
        let (plan, clause) = (contract.plan(), &contract.add[0]);
        assert_eq!(plan.preserve, ["flap", "crash"]);
        assert_eq!(
            (plan.add, plan.recombine),
            (vec!["death_echo".into()], vec!["flap".into()])
        );
        assert_eq!(
            (clause.hint.as_str(), clause.functions[0].as_str()),
            ("a b", "echo")
        );
    }

    #[test]
    fn a_plan_that_cannot_be_held_to_is_sent_back_with_the_reason() {
        for (changes, reason) in [
            (json!({"add": []}), "from 1 to 3"),
            (
                json!({"twist": {"pressure": "p", "answer": "a"}}),
                "and a `cost`",
            ),
            (json!({"remove": ["swim"]}), "no mechanic `swim`"),
            (
                json!({"remove": ["flap"], "recombine": ["flap"]}),
                "both removed and kept",
            ),
            (json!({"remove": ["flap", "crash"]}), "must keep some"),
            (json!({"add.name": "Crash"}), "already in the game"),
            (json!({"add.name": "?"}), "a name of its own"),
            (json!({"add.rule": " "}), "no `rule`"),
            (
                json!({"add.functions": ["the update loop"]}),
                "JavaScript names",
            ),
            (json!({"add.functions": []}), "JavaScript names"),
        ] {
            assert!(read(changes).unwrap_err().contains(reason), "{reason}");
        }
    }
}
