//! Makes one version: plans it, has it attempted, and records the result.

use lineage::authorship::{Authorship, Decision, Format, Iteration, Standing};
use lineage::progress::Activity;
use lineage::run::{Attachments, NewVersion, Output};
use lineage::{
    Archive, ArchivedMechanic, Commission, Entry, Judgement, Lesson, LineageState, Origin, Outcome,
    Plan, Refusal, Score, Signals, Version,
};
use rng::Dice;

use crate::agent::{Agent, SURVEY};
use crate::attempt::{Attempt, AttemptResult, Draft};
use crate::briefing::{self, Briefing};
use crate::contract::{Contract, plain};
use crate::conversation::{Conversation, Question};
use crate::format::{GameFormat, Invention, Requirements};
use crate::memo::Memo;
use crate::planning::Planning;
use crate::recall::{MechanicLibrary, Recollection, Situation, Words, genre_of};
use crate::taste;

pub struct VersionWriter<'a, 'c> {
    pub conversation: Conversation<'a, 'c>,
    pub format: &'a mut dyn GameFormat,
    pub memo: Memo<'a>,
    pub archive: &'a Archive,
    pub library: &'a MechanicLibrary<'c>,
    /// The words that retrieval looks for.
    pub topic: Words,
    pub memory: Recollection,
    pub state: &'a LineageState,
    pub commission: &'a Commission,
    pub parent: Option<&'a Version>,
    pub id: String,
    pub number: u32,
}

impl VersionWriter<'_, '_> {
    /// Takes the user's own game as version 1. For a free-form game, the planner agent names its
    /// mechanics.
    pub fn adopt(mut self, origin: &str) -> Result<Output, Refusal> {
        let (text, mut survey) = (self.format.fold(origin), Contract::default());
        if self.commission.format == Format::Html {
            let functions = self.format.functions(&text);
            let briefing = Briefing::default()
                .with("game", &text)
                .with("functions", functions.join(", "));
            let user = briefing.ending("Take stock of this game.");
            let question = Question::new(Agent::Planner, SURVEY.into(), user)
                .expecting(Contract::survey_schema());
            let read = |answer: &str| Contract::read_survey(answer, &functions);
            survey = self
                .conversation
                .ask_until_usable(&question, read)?
                .unwrap_or_default();
        }
        self.conversation.reporter.begin(Activity::Measuring)?;
        let draft = Draft {
            measure: self.format.measure_given(&text, &survey),
            thumbnail: None,
            text,
            opinion: None,
        };
        let thumbnail = self.format.thumbnail(&draft.text, None);
        let version = Version {
            plan: Plan::default(),
            ..self.version(Standing::Given, &survey, draft, AttemptResult::default())
        };
        self.output(version, Vec::new(), Vec::new(), thumbnail)
    }

    /// Plans a version and has it built. If no attempt passes, the version is a fallback.
    pub fn write(mut self) -> Result<Output, Refusal> {
        let planning = Planning::new(self.commission, self.parent, self.number);
        let mut contract = planning.chosen(self.commission);
        let is_chosen = contract.is_some();
        if !is_chosen {
            let question = self.planning_question(&planning);
            if !self.commission.choosing {
                contract =
                    (self.conversation).ask_until_usable(&question, |it| planning.read(it))?;
            } else if let Some(plans) =
                (self.conversation).ask_until_usable(&question, |it| planning.read_offer(it))?
            {
                return Ok(Output::Plans(plans));
            }
        }
        let Some(contract) = contract else {
            let iteration = Iteration {
                faults: std::mem::take(&mut self.conversation.setbacks),
                repairs: 0,
                reward: None,
                decision: Decision::Stop,
            };
            let result = AttemptResult {
                iterations: vec![iteration],
                ..AttemptResult::default()
            };
            return self.fall_back(&Contract::default(), result, Vec::new());
        };
        let (parent, number) = (self.parent, self.number);
        let attempt = Attempt {
            conversation: &mut self.conversation,
            format: &mut *self.format,
            memo: self.memo,
            idea: &self.commission.idea,
            memory: &self.memory.text,
            required: Requirements {
                contract: &contract,
                parent,
                number,
            },
        };
        let mut result = attempt.run(self.commission.iterations)?;
        let mut lessons = self.learn(&contract, is_chosen, &mut result);
        lessons.extend(taste::lessons(self.commission, number));
        for lesson in &mut lessons {
            lesson.ingredients.retain(|it| self.library.has(it));
        }
        let Some(mut draft) = result.best.take() else {
            return self.fall_back(&contract, result, lessons);
        };
        let inventions = std::mem::take(&mut draft.measure.inventions);
        let thumbnail = draft.thumbnail.take();
        let version = self.version(Standing::Written, &contract, draft, result);
        self.output(version, lessons, inventions, thumbnail)
    }

    fn output(
        &self,
        version: Version,
        lessons: Vec<Lesson>,
        inventions: Vec<Invention>,
        screenshot: Option<Vec<u8>>,
    ) -> Result<Output, Refusal> {
        let title = version.authorship.as_ref().map_or("", |it| &it.title);
        let origin = |name: &str| Some(Origin::of(title, &version, name));
        let inventions = inventions.iter().map(|invention| match invention {
            Invention::Rules(source) => {
                let entry = Entry::read(source).ok_or_else(Refusal::own_fault)?;
                Ok(ArchivedMechanic::from_entry(&entry, origin(entry.name())))
            }
            Invention::FreeForm(it) => ArchivedMechanic::checked(it.to_source(), origin(&it.name)),
        });
        let attachments = Attachments {
            inventions: inventions.collect::<Result<_, _>>()?,
            screenshot,
        };
        Ok(Output::Version(Box::new(NewVersion {
            version,
            lessons,
            attachments,
        })))
    }

    /// Puts what was measured ahead of the reflector's notes, and gives a lesson for each added
    /// mechanic about the archive entries that it drew on.
    fn learn(
        &self,
        contract: &Contract,
        is_chosen: bool,
        result: &mut AttemptResult,
    ) -> Vec<Lesson> {
        let mut lessons = Vec::new();
        for clause in contract.add.iter().rev() {
            let measured = result
                .best
                .as_ref()
                .map(|it| it.measure.outcomes.get(&clause.name));
            let outcome = match measured {
                None => Outcome::NeverFires,
                Some(None) if is_chosen => Outcome::NeverFires,
                Some(None) => continue,
                Some(Some((outcome, said))) => {
                    let notes = match *outcome >= Outcome::ChangesResults {
                        true => &mut result.worked,
                        false => &mut result.failed,
                    };
                    notes.insert(0, format!("Measured: {said}"));
                    *outcome
                }
            };
            lessons.push(Lesson {
                ingredients: clause.draws_on.clone(),
                outcome,
                chosen: is_chosen.then_some(true),
                gain: None,
            });
        }
        lessons
    }

    fn planning_question(&self, planning: &Planning) -> Question {
        let (commission, parent, number) = (self.commission, self.parent, self.number);
        let (taste, first) = (commission.taste(number), self.state.versions.first());
        let situation = Situation {
            topic: &self.topic,
            genre: &genre_of(&commission.idea, first, parent, self.archive),
            state: self.state,
            taste: &taste,
            store_uses: &commission.store_uses,
        };
        let mut dice = Dice::new(commission.seed)
            .stream("recall")
            .nth(number.into());
        let mut briefing = Briefing::default()
            .with("idea", &commission.idea)
            .with("lineage_memory", &self.memory.text)
            .with("archive", self.library.offer(&situation, &mut dice))
            .with("designer", taste::told(commission, number));
        if let Some(parent) = parent {
            let unplanned = Requirements {
                contract: &Contract::default(),
                parent: Some(parent),
                number,
            };
            let game = (self.format).outline(&self.format.fold(&parent.source), unplanned);
            briefing = briefing
                .with("parent", briefing::parent(parent))
                .with("game", game);
        }
        let guide = self.format.guide_for_planner();
        let system = [Agent::Planner.settings().prompt, &guide].join("\n");
        let (task, schema) = planning.task(commission.choosing);
        Question::new(Agent::Planner, system, briefing.ending(&task)).expecting(schema)
    }

    /// Makes a fallback: a copy of the parent, with the plan that failed and no reward. With no
    /// working parent, the generation is barren.
    fn fall_back(
        &mut self,
        contract: &Contract,
        mut result: AttemptResult,
        lessons: Vec<Lesson>,
    ) -> Result<Output, Refusal> {
        let last = result.iterations.iter().flat_map(|it| &it.faults);
        let mut last = last.filter(|it| !it.starts_with("The reflector"));
        let cause = plain(last.next_back().map_or("", String::as_str));
        let is_good = |it: &&Version| it.judgement.score.gates.runtime == 1.0;
        let Some(parent) = self.parent.filter(is_good) else {
            return Ok(Output::Barren(Some(format!(
                "version {} could not be made, and there is no good version to fall back on: {cause}",
                self.number
            ))));
        };
        let (plan, number) = (contract.plan(), parent.number);
        let what = match &plan.add[..] {
            [] => "no plan was made".into(),
            names => format!("{} could not be built", names.join(" and ")),
        };
        result
            .failed
            .insert(0, format!("Measured: {what}. {cause}"));
        let judgement = Judgement {
            score: Score::new(Signals::default(), true, 1.0),
            play: None,
            evidence: Vec::new(),
            notes: vec![format!(
                "This is version {number} again, because {what}. {cause}"
            )],
        };
        let authorship = parent.authorship.clone().map(|inherited| Authorship {
            model: self.conversation.model(),
            standing: Standing::Fallback,
            changed: Vec::new(),
            opinion: None,
            iterations: result.iterations,
            worked: Vec::new(),
            failed: result.failed,
            recalled: self.memory.versions.clone(),
            ..inherited
        });
        let version = Version {
            id: self.id.clone(),
            parent: Some(parent.id.clone()),
            number: self.number,
            plan,
            judgement,
            authorship,
            ..parent.clone()
        };
        let text = self.format.fold(&parent.source);
        let thumbnail = self.format.thumbnail(&text, None);
        self.output(version, lessons, Vec::new(), thumbnail)
    }

    fn version(
        &self,
        standing: Standing,
        contract: &Contract,
        draft: Draft,
        result: AttemptResult,
    ) -> Version {
        let (parent, number, mut measure) = (self.parent, self.number, draft.measure);
        let earlier = parent.and_then(|it| it.authorship.as_ref());
        let mut rules = earlier.map(|it| it.rules.clone()).unwrap_or_default();
        rules.retain(|name, _| measure.mechanics.iter().any(|it| it.name == *name));
        for mechanic in &mut measure.mechanics {
            if let Some(clause) = contract.add.iter().find(|it| it.name == mechanic.name) {
                mechanic.drawn_from.clone_from(&clause.draws_on);
                rules.extend(
                    (!clause.rule.is_empty()).then(|| (clause.name.clone(), clause.rule.clone())),
                );
            }
        }
        let titles = [
            Some(&measure.title),
            Some(&contract.title),
            earlier.map(|it| &it.title),
        ];
        let title = titles.into_iter().flatten().find(|it| !it.is_empty());
        Version {
            id: self.id.clone(),
            parent: parent.map(|it| it.id.clone()),
            number,
            plan: contract.plan(),
            source: (measure.solved).unwrap_or_else(|| self.format.unfold(&draft.text)),
            authorship: Some(Authorship {
                model: self.conversation.model(),
                format: self.commission.format,
                standing,
                title: title.unwrap_or(&self.state.id).clone(),
                concept: contract.concept.clone(),
                code: measure.code,
                rules,
                changed: measure.changed,
                opinion: draft.opinion,
                iterations: result.iterations,
                worked: result.worked,
                failed: result.failed,
                recalled: self.memory.versions.clone(),
            }),
            judgement: measure.judgement,
            mechanics: measure.mechanics,
        }
    }
}
