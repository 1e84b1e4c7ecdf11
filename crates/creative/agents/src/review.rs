//! The evaluator's and the reflector's answers.

use lineage::authorship::Decision;
use serde::Deserialize;
use serde_json::{Value, json};

use crate::contract::{list, object, plain, text};

const MAX_LESSONS: usize = 3;

pub struct Opinion {
    /// The paper's scale: a mark of 3 or less is 0, and a mark of 10 is 1.
    pub creativity: f32,
    pub reasons: String,
}

impl Opinion {
    pub fn schema() -> Value {
        let score = json!({"type": "integer", "minimum": 0, "maximum": 10});
        object(json!({"reasons": text(600), "score": score}))
    }

    pub fn read(answer: &str) -> Result<Self, String> {
        #[derive(Deserialize)]
        struct Answer {
            reasons: String,
            score: Value,
        }
        let Answer { reasons, score } = llm::text::json(answer)?;
        let number = score
            .as_f64()
            .or_else(|| score.as_str()?.trim().parse().ok());
        let mark = number.filter(|it| (0.0..=10.0).contains(it));
        let mark = mark.ok_or("`score` must be a number from 0 to 10")? as f32;
        Ok(Self {
            creativity: ((mark - 3.0) / 7.0).clamp(0.0, 1.0),
            reasons: plain(&reasons),
        })
    }
}

#[derive(Default, Deserialize)]
pub struct Reflection {
    #[serde(default)]
    pub worked: Vec<String>,
    #[serde(default)]
    pub failed: Vec<String>,
    #[serde(default)]
    pub advice: String,
    decision: String,
}

impl Reflection {
    pub fn schema() -> Value {
        let lessons = list(text(300), 0, MAX_LESSONS);
        let decision = json!({"type": "string", "enum": ["continue", "stop"]});
        object(
            json!({"worked": lessons, "failed": lessons, "advice": text(700), "decision": decision}),
        )
    }

    pub fn read(answer: &str) -> Result<Self, String> {
        let mut reflection: Self = llm::text::json(answer)?;
        reflection.decision = reflection.decision.trim().to_lowercase();
        for lessons in [&mut reflection.worked, &mut reflection.failed] {
            let said = lessons
                .iter()
                .map(|it| plain(it))
                .filter(|it| !it.is_empty());
            *lessons = said.take(MAX_LESSONS).collect();
        }
        match reflection.decision.as_str() {
            "continue" | "stop" => Ok(reflection),
            _ => Err("`decision` must be continue or stop".into()),
        }
    }

    pub fn decision(&self) -> Decision {
        match self.decision.as_str() {
            "continue" => Decision::Continue,
            _ => Decision::Stop,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_mark_earns_a_seventh_for_each_point_over_three() {
        let creativity = |mark: f32| {
            let answer = json!({"reasons": "", "score": mark}).to_string();
            Opinion::read(&answer).unwrap().creativity
        };
        assert_eq!([0.0, 3.0, 6.5, 10.0].map(creativity), [0.0, 0.0, 0.5, 1.0]);
    }
}
