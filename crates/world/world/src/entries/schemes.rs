//! Entries for schemes, and their steps as a page shows them.

use serde::Serialize;
use ts_rs::TS;

use super::{EntryBuilder, EntryWriter, Fact, FactKind, Span};
use crate::model::*;
use crate::players::Audience;
use crate::story::why::describe;

/// One step of a scheme.
#[derive(Clone, Debug, Serialize, TS)]
#[ts(export, export_to = "world/")]
pub struct StepSheet {
    /// "Step 2" or "Finale". Players are not told a step's place in the scheme.
    pub heading: String,
    pub state: StepState,
    pub tags: Vec<String>,
    pub plan: String,
    /// Only the present step has one, and only for the game master.
    pub clock: Option<Clock>,
    /// Whether players have learnt the plan.
    pub known: bool,
    pub clues: Vec<ClueSheet>,
    pub facts: Vec<Fact>,
}

#[derive(Clone, Debug, Serialize, TS)]
#[ts(export_to = "world/")]
pub struct Clock {
    pub spent: u32,
    pub total: u32,
    /// When the step will happen, or why it is waiting.
    pub due: String,
}

#[derive(Clone, Debug, Serialize, TS)]
#[ts(export_to = "world/")]
pub struct ClueSheet {
    pub text: String,
    /// Who has it, or where it lies.
    pub source: Option<Span>,
    pub found: bool,
}

/// What an unfinished scheme does next.
#[derive(Clone, Debug, Serialize, TS)]
#[ts(export, export_to = "world/")]
pub struct Threat {
    pub scheme: Span,
    pub villain: Option<Span>,
    pub plan: String,
    pub clock: Clock,
    pub quest: Option<Span>,
}

impl EntryWriter<'_> {
    fn is_for_game_master(&self) -> bool {
        self.view.audience == Audience::GameMaster
    }

    fn clock(&self, scheme: &Scheme, step: &SchemeStep) -> Clock {
        let (world, total) = (self.world, step.length());
        let turn = world.turn() + total.saturating_sub(scheme.clock).max(1);
        let quest = step.quest.as_ref().and_then(|id| world.quests.get(id));
        let due = match () {
            _ if !scheme.is_running() => self.word("clock_stopped").into(),
            _ if quest.is_some_and(|it| it.state == QuestState::Taken) => {
                self.word("clock_waits").into()
            }
            _ => world.dated(&self.phrase("clock_due", &[&turn]), turn),
        };
        Clock {
            spent: scheme.clock.min(total),
            total,
            due,
        }
    }

    /// The present step of each unfinished scheme. Players get none.
    pub fn threats(&self) -> Vec<Threat> {
        let schemes = self
            .world
            .schemes
            .iter()
            .filter(|_| self.is_for_game_master());
        let threat = |scheme: &Scheme| {
            let step = &scheme.steps[scheme.present()?];
            Some(Threat {
                scheme: self.link(&scheme.id)?,
                villain: self.link(&scheme.villain),
                plan: step.plan.clone(),
                clock: self.clock(scheme, step),
                quest: self.link(&step.quest),
            })
        };
        schemes.filter_map(threat).collect()
    }

    pub fn steps(&self, scheme: &Scheme) -> Vec<StepSheet> {
        (0..scheme.steps.len())
            .map(|at| self.step_sheet(scheme, at))
            .collect()
    }

    fn step_sheet(&self, scheme: &Scheme, at: usize) -> StepSheet {
        let (step, is_master) = (&scheme.steps[at], self.is_for_game_master());
        let mut facts = Vec::new();
        let mut fact = |label: &str, lines: Vec<Vec<Span>>| {
            let has_text = |line: &Vec<Span>| line.iter().any(|span| !span.text.is_empty());
            let lines = Vec::from_iter(lines.into_iter().filter(has_text));
            facts.extend((!lines.is_empty()).then(|| Fact {
                label: self.word(label).into(),
                kind: FactKind::Plain,
                lines,
            }));
        };
        let words = |text: &str| vec![vec![text.into()]];
        let link = |span: Option<Span>| vec![Vec::from_iter(span)];
        fact("where", link(self.link(&step.city)));
        fact("step_agent", link(self.link(&step.agent)));
        if !step.is_over() {
            fact("step_sign", words(&step.sign));
            let effects = describe(self.world, self.lore, &step.effects).join("; ");
            fact(
                "if_ignored",
                [words(&step.result), words(&effects)].concat(),
            );
            fact(
                "step_foiled",
                [words(&step.foiled), words(&step.adaptation)].concat(),
            );
        } else if step.state == StepState::Foiled {
            fact("step_adaptation", words(&step.adaptation));
        }
        fact("step_quest", link(self.link(&step.quest)));
        let events = step
            .events
            .iter()
            .filter_map(|id| Some(vec![self.link(id)?]));
        fact("step_events", events.collect());
        let clue = |clue: &Clue| ClueSheet {
            text: clue.text.clone(),
            source: self.link(&clue.npc).or(self.link(&clue.place)),
            found: clue.found,
        };
        let state = match &step.state {
            StepState::Other(_) => StepState::Waiting,
            state => state.clone(),
        };
        let mut tags = vec![self.word(state.token()).to_owned()];
        tags.extend((is_master && step.known).then(|| self.word("step_known").into()));
        StepSheet {
            heading: match scheme.is_finale(at) {
                _ if !is_master => self.word("step_learnt").into(),
                true => self.word("step_finale").into(),
                false => self.phrase("step_number", &[&(at + 1)]),
            },
            state,
            tags,
            plan: step.plan.clone(),
            clock: (is_master && scheme.present() == Some(at)).then(|| self.clock(scheme, step)),
            known: step.known,
            clues: step.clues.iter().map(clue).collect(),
            facts,
        }
    }
}

impl EntryBuilder<'_> {
    pub(super) fn scheme(&mut self, scheme: &Scheme) {
        let (writer, world) = (self.writer, self.writer.world);
        self.tag(writer.word(scheme.state.token()));
        if !scheme.omens.is_empty() {
            self.tag(writer.word("central_threat"));
        }
        if let Some(at) = scheme.present().filter(|_| writer.is_for_game_master()) {
            self.tag(writer.phrase("step_of", &[&(at + 1), &scheme.steps.len()]));
        }
        let villain = scheme.villain.as_ref().and_then(|id| world.npcs.get(id));
        let name = villain.map_or(writer.word("somebody"), |it| &it.name);
        self.entry.text = match scheme.goal.trim_end_matches('.') {
            "" => writer.phrase("scheme_unknown_goal", &[&name]),
            goal if scheme.is_over() => writer.phrase("scheme_wanted", &[&name, &goal]),
            goal => writer.phrase("scheme_wants", &[&name, &goal]),
        };
        let guise = Some(&scheme.guise).filter(|it| !it.is_empty());
        let villain = writer.link(&scheme.villain).map(|link| {
            Vec::from_iter(
                [link]
                    .into_iter()
                    .chain(guise.map(|it| format!(", {it}").into())),
            )
        });
        self.lines("scheme_villain", FactKind::Plain, villain);
        self.fact("scheme_motive", &scheme.motive);
        self.link("scheme_target", &scheme.city);
        self.link("scheme_base", &scheme.base);
        self.links("scheme_lieutenants", &scheme.lieutenants);
        self.link("scheme_faction", &scheme.faction);
        self.link("scheme_mark", &scheme.mark);
        self.secret("scheme_terms", &scheme.terms);
        self.link("scheme_previous", &scheme.previous);
        // The app shows the steps itself, with their buttons.
        for (number, step) in (1..).zip(writer.steps(scheme)).filter(|_| !writer.by_id) {
            let clock = step
                .clock
                .map(|it| format!("{}/{}, {}", it.spent, it.total, it.due));
            let tags = [step.tags, Vec::from_iter(clock)].concat().join(", ");
            let mut lines = vec![vec![format!("({tags}) {}", step.plan).into()]];
            for (clue, sheet) in (1..).zip(step.clues) {
                let key = if sheet.found { "clue_found" } else { "clue" };
                let label = writer.phrase(key, &[&number, &clue]);
                lines.push(vec![format!("{label}: {}", sheet.text).into()]);
            }
            for fact in step.facts {
                let spans = fact
                    .lines
                    .into_iter()
                    .flat_map(|it| [vec![" ".into()], it].concat());
                lines.push(
                    [format!("{}:", fact.label).into()]
                        .into_iter()
                        .chain(spans)
                        .collect(),
                );
            }
            let kind = if writer.is_for_game_master() {
                FactKind::Secret
            } else {
                FactKind::Plain
            };
            self.lines(&step.heading, kind, lines);
        }
    }
}
