//! One version's iterations under a contract: build, validate, repair, measure, evaluate, reflect.

use super::agent::EDITS;
use super::briefing::{self, Briefing, bullets};
use super::line::{Activity, Halt, Line, Question};
use super::medium::{Faults, Measure, Medium, Terms};
use super::review::{Opinion, Reflection};
use super::{Agent, Decision, Iteration};
use crate::Outcome;

/// In each iteration.
const REPAIRS: u32 = 2;

pub struct Attempt<'a, 'b> {
    pub line: &'a mut Line<'b>,
    pub medium: &'a mut dyn Medium,
    pub terms: Terms<'a>,
    /// The idea, the lineage's memory and the contract.
    pub briefing: Briefing,
}

/// A game that passed validation.
pub struct Draft {
    pub text: String,
    pub measure: Measure,
    pub opinion: Option<String>,
}

#[derive(Default)]
pub struct Account {
    pub best: Option<Draft>,
    pub iterations: Vec<Iteration>,
    pub worked: Vec<String>,
    pub failed: Vec<String>,
}

impl Draft {
    fn reward(&self) -> f32 {
        self.measure.judgement.score.reward
    }

    /// Whether play showed that the contract is not met. Blind play need not reach every mechanic
    /// of a first version, such as its ending.
    fn falls_short(&self) -> bool {
        let outcomes = &self.measure.outcomes;
        let idle = outcomes
            .values()
            .filter(|it| it.0 < Outcome::ChangesResults)
            .count();
        let is_first = self.measure.mechanics.iter().all(|it| it.since == 1);
        let spare = if is_first { outcomes.len() / 2 } else { 0 };
        idle > spare || self.measure.judgement.score.signals.regression > Some(0.0)
    }

    /// An opinion may not lift a game that falls short above one that does not.
    fn beats(&self, other: &Self) -> bool {
        (!self.falls_short(), self.reward()) > (!other.falls_short(), other.reward())
    }
}

fn is_same(a: &str, b: &str) -> bool {
    a.split_whitespace().eq(b.split_whitespace())
}

impl Attempt<'_, '_> {
    pub fn run(mut self, most: u32) -> Result<Account, Halt> {
        let (mut account, mut review) = (Account::default(), String::new());
        for number in 1..=most {
            let mut repairs = 0;
            let mut text = self.build(account.best.as_ref(), &review)?;
            if let Some(built) = text {
                text = self.validate(built, &mut repairs)?;
            }
            let draft = text.map(|it| self.assess(it)).transpose()?;
            let report = self.report(draft.as_ref(), number, most);
            let reflection = self.reflect(&report)?;
            review = format!("{report}\nAdvice: {}", reflection.advice);

            let reward = draft.as_ref().map(Draft::reward);
            let is_best = |it: &Draft| account.best.as_ref().is_none_or(|best| it.beats(best));
            if let Some(draft) = draft.filter(is_best) {
                account.worked.clone_from(&reflection.worked);
                account.best = Some(draft);
            }
            // The reflector may ask for more, but it cannot call a shortfall finished.
            let decision = match account.best.as_ref().is_none_or(Draft::falls_short) {
                _ if number == most => Decision::Stop,
                true => Decision::Continue,
                false => reflection.decision(),
            };
            for lesson in reflection.failed {
                if !account.failed.contains(&lesson) {
                    account.failed.push(lesson);
                }
            }
            account.iterations.push(Iteration {
                faults: std::mem::take(&mut self.line.setbacks),
                repairs,
                reward,
                decision,
            });
            if decision == Decision::Stop {
                break;
            }
        }
        Ok(account)
    }

    /// From the best draft so far, or else from the parent. `None` if a builder that is needed fails.
    fn build(&mut self, best: Option<&Draft>, review: &str) -> Result<Option<String>, Halt> {
        use Agent::{Features, Refinement, Skeleton, Visuals};
        let (mut text, builders) = match best {
            Some(draft) => (draft.text.clone(), &[Features, Refinement][..]),
            None => (
                self.parent_text(),
                &[Skeleton, Features, Visuals, Refinement][..],
            ),
        };
        let (start, briefing) = (
            text.clone(),
            self.briefing.clone().with("last_iteration", review),
        );
        for &agent in builders {
            // A skeleton may have done the features' work already, but someone must do it.
            let must_change = text.is_empty() || (agent == Features && text == start);
            match self.write(agent, briefing.clone(), &text, must_change)? {
                Some(written) => text = written,
                None if must_change || agent == Features => return Ok(None),
                None => {}
            }
        }
        Ok(Some(text))
    }

    fn parent_text(&self) -> String {
        let parent = self.terms.parent;
        parent.map_or_else(String::new, |it| self.medium.fold(&it.source))
    }

    fn write(
        &mut self,
        agent: Agent,
        briefing: Briefing,
        text: &str,
        must_change: bool,
    ) -> Result<Option<String>, Halt> {
        // A small model heeds little but the last words that it read.
        let whole = self.medium.whole_file();
        let task = match text.is_empty() {
            true => format!("There is no game yet. Write {whole}."),
            false => format!("Do your part on this game. Give edits, or write {whole}."),
        };
        let question = Question {
            agent,
            system: [agent.charter().prompt, &self.medium.guide(), EDITS].join("\n"),
            user: briefing.with("game", text).ending(&task),
            schema: None,
        };
        let medium = &*self.medium;
        self.line.consult(&question, |answer| {
            let written = match llm::edit::apply(answer, text) {
                Some(edited) => edited.map_err(|fault| fault.to_string())?,
                None => match medium.find(answer) {
                    Some(part) if part.len() < text.len() / 3 => {
                        return Err("it held a part of the game in place of the whole".into());
                    }
                    Some(whole) => format!("{whole}\n"),
                    None if answer.contains("NO CHANGES") => text.into(),
                    None if answer.to_lowercase().starts_with("no changes") => text.into(),
                    None => return Err("it held neither a whole file nor an edit".into()),
                },
            };
            match is_same(&written, text) {
                true if must_change => Err("it left the game unchanged".into()),
                true => Ok(text.into()),
                false => Ok(written),
            }
        })
    }

    /// The game once it passes, or `None` when the repairs are used up.
    fn validate(&mut self, mut text: String, repairs: &mut u32) -> Result<Option<String>, Halt> {
        loop {
            self.line.report(Activity::Validating);
            let checked = match is_same(&text, &self.parent_text()) {
                true => Err(Faults::structural(vec![
                    "The game is the same as its parent.".into(),
                ])),
                false => self.medium.check(&text, self.terms),
            };
            let Err(Faults { reader, findings }) = checked else {
                return Ok(Some(text));
            };
            for finding in &findings {
                self.line.note_setback(finding.clone());
            }
            if *repairs == REPAIRS {
                return Ok(None);
            }
            *repairs += 1;
            let briefing = self.briefing.clone().with("findings", bullets(&findings));
            let question = Question {
                agent: reader,
                system: [reader.charter().prompt, &self.medium.guide()].join("\n"),
                user: (briefing.clone().with("game", briefing::numbered(&text)))
                    .ending("Give your diagnosis."),
                schema: None,
            };
            let diagnosis = self.line.consult(&question, |it| Ok(it.to_owned()))?;
            let briefing = briefing.with("diagnosis", diagnosis.unwrap_or_default());
            match self.write(Agent::Repair, briefing, &text, true)? {
                Some(repaired) => text = repaired,
                None => return Ok(None),
            }
        }
    }

    fn assess(&mut self, text: String) -> Result<Draft, Halt> {
        self.line.report(Activity::Measuring);
        let mut measure = self.medium.measure(&text, self.terms);
        let briefing = Briefing::default()
            .with("contract", self.contract())
            .with("measurements", briefing::measurements(&measure.judgement))
            .with("game", &text);
        let question = Question {
            agent: Agent::Evaluator,
            system: Agent::Evaluator.charter().prompt.into(),
            user: briefing.ending("Give your opinion."),
            schema: Some(Opinion::schema()),
        };
        let opinion = self.line.consult(&question, Opinion::read)?;
        let score = &mut measure.judgement.score;
        *score = score.with_creativity(opinion.as_ref().map(|it| it.creativity));
        Ok(Draft {
            text,
            measure,
            opinion: opinion.map(|it| it.reasons),
        })
    }

    fn contract(&self) -> String {
        briefing::contract(self.terms.contract, self.terms.parent)
    }

    /// What happened in an iteration, for the reflector and for the next one's builders.
    fn report(&self, draft: Option<&Draft>, number: u32, most: u32) -> String {
        let mut lines = vec![format!("Iteration {number} of at most {most}.")];
        if !self.line.setbacks.is_empty() {
            lines.push(format!(
                "Faults along the way:\n{}",
                bullets(&self.line.setbacks)
            ));
        }
        lines.push(match draft {
            None => "It gave no game that passed validation, and its work was discarded.".into(),
            Some(draft) => format!(
                "Its game passed validation, with reward {:.2}.\n{}\nMechanics that really \
                 changed: [{}].\nThe evaluator's opinion: {}",
                draft.reward(),
                briefing::measurements(&draft.measure.judgement),
                draft.measure.changed.join(", "),
                draft.opinion.as_deref().unwrap_or("none was given."),
            ),
        });
        lines.join("\n")
    }

    fn reflect(&mut self, report: &str) -> Result<Reflection, Halt> {
        let question = Question {
            agent: Agent::Reflector,
            system: Agent::Reflector.charter().prompt.into(),
            user: (self.briefing.clone().with("iteration", report)).ending("Reflect on it."),
            schema: Some(Reflection::schema()),
        };
        let reflection = self.line.consult(&question, Reflection::read)?;
        Ok(reflection.unwrap_or_default())
    }
}
