//! Grows a lineage with a model: plans each version, has it attempted, and stores what came of it.

use rng::Dice;

use super::agent::SURVEY;
use super::attempt::{Account, Attempt, Draft};
use super::briefing::{self, Briefing};
use super::contract::{Contract, plain};
use super::line::{Activity, Halt, Line, Question, Voice};
use super::medium::{self, Medium, Terms, Tools};
use super::recall::{self, Shelf};
use super::{Agent, Authorship, Commission, Decision, Format, Iteration, Standing, taste};
use crate::{Invention, Judgement, Lesson, Outcome, Plan, Score, Signals, Store, Version};

pub struct Crew<'a> {
    store: &'a Store,
    id: String,
    commission: Commission,
    line: Line<'a>,
    medium: Box<dyn Medium + 'a>,
    shelf: Shelf,
    versions: Vec<Version>,
    lessons: Vec<Lesson>,
}

impl<'a> Crew<'a> {
    /// A live crew carries on from the lineage's last stored version. A replay starts again.
    /// `report` is told the number of the version in hand.
    pub fn assemble(
        store: &'a Store,
        id: &str,
        commission: Commission,
        voice: Voice,
        tools: Tools<'a>,
        report: &'a dyn Fn(u32, Activity),
    ) -> Result<Self, Halt> {
        let line = Line::open(store, id, voice, Dice::new(commission.seed), report)?;
        let (archive, discoveries) = (store.archive(id)?, store.discoveries(id)?);
        let (versions, lessons) = match line.is_live() {
            true => (store.versions(id)?, store.lessons(id)?),
            false => Default::default(),
        };
        Ok(Self {
            store,
            id: id.into(),
            line,
            shelf: Shelf::new(&archive, &discoveries, commission.format),
            medium: medium::of(&commission, archive, &discoveries, tools),
            commission,
            versions,
            lessons,
        })
    }

    pub fn versions(&self) -> &[Version] {
        &self.versions
    }

    /// Adds a version, which may be a fallback.
    pub fn grow(&mut self) -> Result<&Version, Halt> {
        self.line.begin_version(self.number());
        let (version, inventions) = match self.commission.origin.clone() {
            Some(origin) if self.versions.is_empty() => (self.adopt(&origin)?, Vec::new()),
            _ => self.write()?,
        };
        if self.line.is_live() {
            let html = self.medium.page(&version);
            if let Some(png) = self.medium.picture(&version) {
                // A version is whole without its thumbnail.
                let _ = self.store.write_file(&self.id, &version, "png", png);
            }
            (self.store).save(&self.id, &version, &html, &self.lessons, inventions)?;
        }
        self.versions.push(version);
        Ok(&self.versions[self.versions.len() - 1])
    }

    fn number(&self) -> u32 {
        self.versions.len() as u32 + 1
    }

    fn parent(&self) -> Option<&Version> {
        let branch = self.commission.branches.get(&self.number());
        let chosen = self.versions.iter().find(|it| Some(&it.number) == branch);
        chosen.or(self.versions.last())
    }

    /// The user's game as version 1. The planner names its mechanics, where the code does not.
    fn adopt(&mut self, origin: &str) -> Result<Version, Halt> {
        let (text, mut survey) = (self.medium.fold(origin), Contract::default());
        if self.commission.format == Format::Html {
            let functions = self.medium.functions(&text);
            let briefing = Briefing::default()
                .with("game", &text)
                .with("functions", functions.join(", "));
            let question = Question {
                agent: Agent::Planner,
                system: SURVEY.into(),
                user: briefing.ending("Take stock of this game."),
                schema: Some(Contract::survey_schema()),
            };
            let read = |answer: &str| Contract::read_survey(answer, &functions);
            survey = self.line.consult(&question, read)?.unwrap_or_default();
        }
        self.line.report(Activity::Measuring);
        let draft = Draft {
            measure: self.medium.measure_given(&text, &survey),
            text,
            opinion: None,
        };
        let version = self.version(Standing::Given, &survey, draft, Account::default());
        Ok(Version {
            plan: Plan::default(),
            ..version
        })
    }

    fn write(&mut self) -> Result<(Version, Vec<Invention>), Halt> {
        let briefing = Briefing::default()
            .with("idea", &self.commission.idea)
            .with("lineage_memory", recall::memory(&self.versions));
        let Some(contract) = self.plan(briefing.clone())? else {
            let iteration = Iteration {
                faults: std::mem::take(&mut self.line.setbacks),
                repairs: 0,
                reward: None,
                decision: Decision::Stop,
            };
            let account = Account {
                iterations: vec![iteration],
                ..Account::default()
            };
            return Ok((self.fall_back(&Contract::default(), account)?, Vec::new()));
        };
        let (parent, number) = (self.parent().cloned(), self.number());
        let parent = parent.as_ref();
        let attempt = Attempt {
            line: &mut self.line,
            medium: &mut *self.medium,
            briefing: briefing.with("contract", briefing::contract(&contract, parent)),
            terms: Terms {
                contract: &contract,
                parent,
                number,
            },
        };
        let mut account = attempt.run(self.commission.iterations)?;
        self.remember(&contract, &mut account);
        let Some(mut draft) = account.best.take() else {
            return Ok((self.fall_back(&contract, account)?, Vec::new()));
        };
        let inventions = std::mem::take(&mut draft.measure.inventions);
        let version = self.version(Standing::Written, &contract, draft, account);
        Ok((version, inventions))
    }

    /// Puts what was measured ahead of the reflector's lessons, and marks the archive entries
    /// that each mechanic drew on.
    fn remember(&mut self, contract: &Contract, account: &mut Account) {
        for clause in contract.add.iter().rev() {
            let measured = account
                .best
                .as_ref()
                .map(|it| it.measure.outcomes.get(&clause.name));
            let outcome = match measured {
                None => Outcome::NeverFires,
                Some(None) => continue,
                Some(Some((outcome, said))) => {
                    let notes = match *outcome >= Outcome::ChangesResults {
                        true => &mut account.worked,
                        false => &mut account.failed,
                    };
                    notes.insert(0, format!("Measured: {said}"));
                    *outcome
                }
            };
            let mut ingredients = clause.draws_on.clone();
            ingredients.retain(|it| self.shelf.has(it));
            self.lessons.push(Lesson {
                ingredients,
                outcome,
                chosen: None,
                gain: None,
            });
        }
    }

    fn plan(&mut self, briefing: Briefing) -> Result<Option<Contract>, Halt> {
        let (parent, number) = (self.parent(), self.number());
        let mechanics = parent.map(|it| it.mechanics.clone());
        let (format, inherited) = (self.commission.format, mechanics.as_deref());
        let hints = inherited.into_iter().flatten().map(|it| it.hint.as_str());
        let taste = self.commission.taste(number);
        let hints = hints.chain(taste.pinned.iter().map(String::as_str));
        let topic: Vec<_> = hints.chain([self.commission.idea.as_str(); 3]).collect();
        let dice = Dice::new(self.commission.seed).stream("recall");
        let retrieved = (self.shelf).retrieve(
            &topic.join(" "),
            &self.lessons,
            &mut dice.nth(number.into()),
        );
        let mut briefing = briefing
            .with("archive", retrieved)
            .with("designer", taste::told(&taste));
        if let Some(parent) = parent {
            briefing = briefing
                .with("parent", briefing::parent(parent))
                .with("game", self.medium.fold(&parent.source));
        }
        let question = Question {
            agent: Agent::Planner,
            system: [Agent::Planner.charter().prompt, &self.medium.guide()].join("\n"),
            user: briefing.ending(&format!("Plan version {number}.")),
            schema: Some(Contract::schema(format, inherited)),
        };
        let read =
            |answer: &str| taste::respected(&taste, Contract::read(answer, format, inherited)?);
        self.line.consult(&question, read)
    }

    /// The parent again, with the plan that failed, and no reward.
    fn fall_back(&self, contract: &Contract, mut account: Account) -> Result<Version, Halt> {
        let last = account.iterations.iter().flat_map(|it| &it.faults);
        let mut last = last.filter(|it| !it.starts_with("The reflector"));
        let cause = plain(last.next_back().map_or("", String::as_str));
        let is_good = |it: &&Version| it.judgement.score.gates.runtime == 1.0;
        let Some(parent) = self.parent().filter(is_good) else {
            return Err(Halt::Failed(self.number(), cause));
        };
        let (plan, number) = (contract.plan(), parent.number);
        let what = match &plan.add[..] {
            [] => "no plan was made".into(),
            names => format!("{} could not be built", names.join(" and ")),
        };
        account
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
            model: self.line.model.clone(),
            standing: Standing::Fallback,
            changed: Vec::new(),
            opinion: None,
            iterations: account.iterations,
            worked: Vec::new(),
            failed: account.failed,
            ..inherited
        });
        Ok(Version {
            id: format!("{}-v{}", self.id, self.number()),
            parent: Some(parent.id.clone()),
            number: self.number(),
            plan,
            judgement,
            authorship,
            ..parent.clone()
        })
    }

    fn version(
        &self,
        standing: Standing,
        contract: &Contract,
        draft: Draft,
        account: Account,
    ) -> Version {
        let (parent, number, measure) = (self.parent(), self.number(), draft.measure);
        let earlier = parent.and_then(|it| it.authorship.as_ref());
        let titles = [
            Some(&measure.title),
            Some(&contract.title),
            earlier.map(|it| &it.title),
        ];
        let title = titles.into_iter().flatten().find(|it| !it.is_empty());
        Version {
            id: format!("{}-v{number}", self.id),
            parent: parent.map(|it| it.id.clone()),
            number,
            plan: contract.plan(),
            source: (measure.solved).unwrap_or_else(|| self.medium.unfold(&draft.text)),
            authorship: Some(Authorship {
                model: self.line.model.clone(),
                format: self.commission.format,
                standing,
                title: title.unwrap_or(&self.id).clone(),
                concept: contract.concept.clone(),
                code: measure.code,
                changed: measure.changed,
                opinion: draft.opinion,
                iterations: account.iterations,
                worked: account.worked,
                failed: account.failed,
            }),
            judgement: measure.judgement,
            mechanics: measure.mechanics,
        }
    }
}
