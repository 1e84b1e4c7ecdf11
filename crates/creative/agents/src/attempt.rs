//! One version's iterations under a contract: build, validate, repair, measure, evaluate, reflect.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use lineage::authorship::{Decision, Iteration};
use lineage::progress::Activity;
use lineage::{Outcome, Refusal};

use crate::agent::{Agent, EDITS};
use crate::briefing::{self, Briefing, bullets};
use crate::conversation::{Conversation, Question};
use crate::format::{Faults, GameFormat, Measure, Requirements};
use crate::memo::Memo;
use crate::review::{Opinion, Reflection};

/// In each iteration.
const MAX_REPAIRS: u32 = 2;

pub struct Attempt<'a, 'b, 'c> {
    pub conversation: &'a mut Conversation<'b, 'c>,
    pub format: &'a mut dyn GameFormat,
    pub memo: Memo<'a>,
    pub required: Requirements<'a>,
    pub idea: &'a str,
    /// The lessons that were recalled from earlier versions.
    pub memory: &'a str,
}

/// A game that passed validation.
pub struct Draft {
    pub text: String,
    pub measure: Measure,
    pub thumbnail: Option<Vec<u8>>,
    pub opinion: Option<String>,
}

#[derive(Default)]
pub struct AttemptResult {
    pub best: Option<Draft>,
    pub iterations: Vec<Iteration>,
    pub worked: Vec<String>,
    pub failed: Vec<String>,
}

impl Draft {
    fn reward(&self) -> f32 {
        self.measure.judgement.score.reward
    }

    /// Whether play showed that the contract is not met. Half of a first version's mechanics may go
    /// unproven, because some, such as the ending, show little in play.
    fn falls_short(&self) -> bool {
        let outcomes = &self.measure.outcomes;
        let idle = outcomes
            .values()
            .filter(|it| it.0 < Outcome::ChangesResults)
            .count();
        let is_first = self.measure.mechanics.iter().all(|it| it.since == 1);
        let spare = if is_first { outcomes.len() / 2 } else { 0 };
        let score = self.measure.judgement.score;
        idle > spare || score.signals.regression > Some(0.0) || score.gates.playability < 1.0
    }

    /// A draft that meets its contract always beats one that does not, whatever the evaluator
    /// thinks.
    fn beats(&self, other: &Self) -> bool {
        (!self.falls_short(), self.reward()) > (!other.falls_short(), other.reward())
    }
}

fn is_same(a: &str, b: &str) -> bool {
    a.split_whitespace().eq(b.split_whitespace())
}

pub fn says_no_changes(answer: &str) -> bool {
    answer.contains("NO CHANGES") || answer.to_lowercase().starts_with("no changes")
}

impl Attempt<'_, '_, '_> {
    pub fn run(mut self, most: u32) -> Result<AttemptResult, Refusal> {
        let (mut result, mut review) = (AttemptResult::default(), String::new());
        for number in 1..=most {
            let built = match &result.best {
                None => self.build(&review)?,
                Some(best) => self.refine(best, &review)?,
            };
            // With no new game there is nothing to measure or to reflect on. A first build is tried
            // again, but a refinement that changes nothing is final.
            let Some(built) = built else {
                review = self.report(None, number, most);
                let is_last = number == most || result.best.is_some();
                result.iterations.push(Iteration {
                    faults: std::mem::take(&mut self.conversation.setbacks),
                    repairs: 0,
                    reward: result.best.as_ref().map(Draft::reward),
                    decision: if is_last {
                        Decision::Stop
                    } else {
                        Decision::Continue
                    },
                });
                match is_last {
                    true => break,
                    false => continue,
                }
            };
            let mut repairs = 0;
            let valid = self.validate(built.clone(), &mut repairs)?;
            let draft = valid.map(|it| self.assess(it)).transpose()?;
            let report = self.report(draft.as_ref(), number, most);
            // A game that failed is shown whole, since its fault may be in its drawing.
            let briefing = match &draft {
                Some(draft) => self.with_new_rules(self.briefing(), &draft.text),
                None => self.briefing().with_change(&self.parent_text(), &built),
            };
            let reflection = self.reflect(briefing, &report)?;
            review = format!("{report}\nAdvice: {}", reflection.advice);

            let reward = draft.as_ref().map(Draft::reward);
            let is_best = |it: &Draft| result.best.as_ref().is_none_or(|best| it.beats(best));
            if let Some(draft) = draft.filter(is_best) {
                result.worked.clone_from(&reflection.worked);
                result.best = Some(draft);
            } else if result.best.is_some() {
                review += "\nThat iteration was no gain, so the game below is the earlier one.";
            }
            // The reflector may ask for another iteration, but it cannot stop while the contract is
            // not met.
            let decision = match result.best.as_ref().is_none_or(Draft::falls_short) {
                _ if number == most => Decision::Stop,
                true => Decision::Continue,
                false => reflection.decision(),
            };
            for lesson in reflection.failed {
                if !result.failed.contains(&lesson) {
                    result.failed.push(lesson);
                }
            }
            result.iterations.push(Iteration {
                faults: std::mem::take(&mut self.conversation.setbacks),
                repairs,
                reward,
                decision,
            });
            if decision == Decision::Stop {
                break;
            }
        }
        Ok(result)
    }

    /// Has the first three builders write a game, starting from the parent. `None` if an essential
    /// builder gives no usable reply.
    fn build(&mut self, review: &str) -> Result<Option<String>, Refusal> {
        use Agent::{Features, Skeleton, Visuals};
        let (start, contract) = (self.parent_text(), self.required.contract);
        let mut text = start.clone();
        for agent in [Skeleton, Features, Visuals] {
            let has_work = match agent {
                Skeleton => !contract.plan().remove.is_empty(),
                Visuals => {
                    contract.looks.as_deref() != Some("")
                        && !self.format.has_new_drawing(&start, &text)
                }
                _ => true,
            };
            if !has_work && !start.is_empty() {
                continue;
            }
            let briefing = match agent {
                Visuals => self.briefing(),
                Features => (self.builders_briefing(review))
                    .with("also", self.format.task_for_features(self.required)),
                _ => self.builders_briefing(review),
            };
            // `Features` may leave the game unchanged only if `Skeleton` has already changed it.
            let must_change = text.is_empty() || (agent == Features && text == start);
            match self.write(agent, briefing, &text, must_change)? {
                Some(written) => text = written,
                None if must_change || agent == Features => return Ok(None),
                None => {}
            }
        }
        Ok(Some(text))
    }

    /// Has the best draft so far improved, in the light of play. `None` if it was not changed.
    fn refine(&mut self, best: &Draft, review: &str) -> Result<Option<String>, Refusal> {
        let briefing = self.builders_briefing(review);
        let text = self.write(Agent::Refinement, briefing, &best.text, best.falls_short())?;
        Ok(text.filter(|it| *it != best.text))
    }

    /// What every agent is told.
    fn briefing(&self) -> Briefing {
        let contract = briefing::contract(self.required.contract, self.required.parent);
        Briefing::default()
            .with("idea", self.idea)
            .with("contract", contract)
    }

    fn builders_briefing(&self, review: &str) -> Briefing {
        self.briefing()
            .with("lineage_memory", self.memory)
            .with("last_iteration", review)
    }

    /// Adds how a working game differs from its parent, leaving out what only draws.
    fn with_new_rules(&self, briefing: Briefing, text: &str) -> Briefing {
        let outline = |text: &str| self.format.outline(text, self.required);
        briefing.with_change(&outline(&self.parent_text()), &outline(text))
    }

    fn parent_text(&self) -> String {
        let parent = self.required.parent;
        parent.map_or_else(String::new, |it| self.format.fold(&it.source))
    }

    fn write(
        &mut self,
        agent: Agent,
        briefing: Briefing,
        text: &str,
        must_change: bool,
    ) -> Result<Option<String>, Refusal> {
        // The task goes last, because a small model heeds little but the last words that it reads.
        let whole = self.format.whole_file();
        let task = match text.is_empty() {
            true => format!("There is no game yet. Write {whole}."),
            false => format!("Do your part on this game. Give edits, or write {whole}."),
        };
        let system = [agent.settings().prompt, &self.format.guide(), EDITS].join("\n");
        let mut question = Question::new(agent, system, briefing.with("game", text).ending(&task));
        if agent == Agent::Visuals {
            self.conversation.reporter.begin(Activity::Checking)?;
            let (job, format) = (("picture", text, self.required), &mut *self.format);
            let picture = || Some(BASE64_STANDARD.encode(format.screenshot(text)?));
            question.picture = self.memo.recall(job, picture);
        }
        let format = &*self.format;
        self.conversation.ask_until_usable(&question, |answer| {
            let written = match llm::edit::apply(answer, text) {
                Some(edited) => edited.map_err(|fault| fault.to_string())?,
                None => match format.find(answer) {
                    Some(part) if part.len() < text.len() / 3 => {
                        return Err("it held a part of the game in place of the whole".into());
                    }
                    Some(whole) => format!("{whole}\n"),
                    None if says_no_changes(answer) => text.into(),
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

    /// Validates a game and has its faults repaired. `None` if it still fails when the repairs are
    /// used up.
    fn validate(&mut self, mut text: String, repairs: &mut u32) -> Result<Option<String>, Refusal> {
        loop {
            self.conversation.reporter.begin(Activity::Validating)?;
            let checked = match is_same(&text, &self.parent_text()) {
                true => Err(Faults::structural(vec![
                    "The game is the same as its parent.".into(),
                ])),
                false => self.memo.recall(("check", &text, self.required), || {
                    self.format.check(&text, self.required)
                }),
            };
            let Err(Faults { reader, findings }) = checked else {
                return Ok(Some(text));
            };
            for finding in &findings {
                self.conversation.note_setback(finding.clone())?;
            }
            if *repairs == MAX_REPAIRS {
                return Ok(None);
            }
            *repairs += 1;
            let briefing = self.briefing().with("findings", bullets(&findings));
            let question = Question::new(
                reader,
                [reader.settings().prompt, &self.format.guide()].join("\n"),
                (briefing.clone().with("game", briefing::numbered(&text)))
                    .ending("Give your diagnosis."),
            );
            let diagnosis = self
                .conversation
                .ask_until_usable(&question, |it| Ok(it.to_owned()))?;
            let briefing = briefing.with("diagnosis", diagnosis.unwrap_or_default());
            match self.write(Agent::Repair, briefing, &text, true)? {
                Some(repaired) => text = repaired,
                None => return Ok(None),
            }
        }
    }

    fn assess(&mut self, text: String) -> Result<Draft, Refusal> {
        self.conversation.reporter.begin(Activity::Measuring)?;
        let (format, required) = (&mut *self.format, self.required);
        let (mut measure, thumbnail) = self.memo.recall(("measure", &text, required), || {
            let measure = format.measure(&text, required);
            let thumbnail = format.thumbnail(&text, required.parent);
            (measure, thumbnail.map(|it| BASE64_STANDARD.encode(it)))
        });
        let thumbnail = thumbnail.and_then(|it| BASE64_STANDARD.decode(it).ok());
        let idle = measure
            .outcomes
            .values()
            .filter(|it| it.0 == Outcome::NeverFires);
        // Where nothing that was planned happens, there is nothing to have an opinion of.
        if idle.count() == self.required.contract.add.len() {
            return Ok(Draft {
                text,
                measure,
                thumbnail,
                opinion: None,
            });
        }
        let measurements = briefing::measurements(&measure.judgement);
        let briefing =
            self.with_new_rules(self.briefing().with("measurements", measurements), &text);
        let system = Agent::Evaluator.settings().prompt.into();
        let question = Question::new(
            Agent::Evaluator,
            system,
            briefing.ending("Give your opinion."),
        )
        .expecting(Opinion::schema());
        let opinion = self
            .conversation
            .ask_until_usable(&question, Opinion::read)?;
        let score = &mut measure.judgement.score;
        *score = score.with_creativity(opinion.as_ref().map(|it| it.creativity));
        Ok(Draft {
            text,
            measure,
            thumbnail,
            opinion: opinion.map(|it| it.reasons),
        })
    }

    /// What happened in an iteration, for the reflector and for the next one's builders.
    fn report(&self, draft: Option<&Draft>, number: u32, most: u32) -> String {
        let mut lines = vec![format!("Iteration {number} of at most {most}.")];
        if !self.conversation.setbacks.is_empty() {
            lines.push(format!(
                "Faults along the way:\n{}",
                bullets(&self.conversation.setbacks)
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

    fn reflect(&mut self, briefing: Briefing, report: &str) -> Result<Reflection, Refusal> {
        let user = briefing.with("iteration", report).ending("Reflect on it.");
        let question = Question::new(
            Agent::Reflector,
            Agent::Reflector.settings().prompt.into(),
            user,
        )
        .expecting(Reflection::schema());
        let reflection = self
            .conversation
            .ask_until_usable(&question, Reflection::read)?;
        Ok(reflection.unwrap_or_default())
    }
}
