//! Games in the rule language: checked by the type checker, and judged by the bots.

use std::collections::BTreeMap;

use arcade::Design;
use composer::{Judge, Trial, base_of, judge_first, lost_mechanics};
use html_check::{Page, Report, examine};
use lineage::{Archive, Engine, Entry, Host, Judgement, Mechanic, Outcome, PLAYABLE, Plan, page};
use rules::Document;

use super::{Faults, GameFormat, Invention, Measure, Requirements, Resources, best_screenshot};
use crate::agent::{Agent, RULES};
use crate::contract::{Contract, plain};

/// The model reads the same manual as people do.
const MANUAL: &str = include_str!("../../../../../docs/creative/rules.md");
const EXAMPLE: &str = include_str!("../../../../../content/games/flyer.rules");
const CHECKED: &str = "a game is type-checked before it is played or stored";

pub struct RuleLanguage<'a> {
    resources: Resources<'a>,
    archive: &'a Archive,
    /// It keeps its results, so no game is played twice.
    judge: Judge<'a>,
}

impl<'a> RuleLanguage<'a> {
    pub fn new(seed: u64, archive: &'a Archive, resources: Resources<'a>) -> Self {
        Self {
            resources,
            archive,
            judge: Judge::new(archive, seed),
        }
    }

    /// The trials of a game, and of the parent that it must have.
    fn trials(&self, source: &str, required: Requirements) -> (Trial, Option<Trial>) {
        let read = |source: &str| Design::read(source).expect(CHECKED);
        let (child, parent) = (
            read(source),
            required.parent.map(|it| (it, read(&it.source))),
        );
        let base = match &parent {
            Some((version, design)) => base_of(version, &design.document),
            None => child.document.clone(),
        };
        (
            self.judge.trial(child, &base),
            parent.map(|it| self.judge.trial(it.1, &base)),
        )
    }

    /// Judges a first version's twist against the same game without it.
    fn judge_with_no_parent(&self, game: &Trial, contract: &Contract) -> Judgement {
        let (twist, rest): (Vec<_>, Vec<_>) = contract.add.iter().partition(|it| it.is_twist);
        let [add, preserve] =
            [twist, rest].map(|it| Vec::from_iter(it.iter().map(|it| it.name.clone())));
        let (mut judgement, mut plain) = (judge_first(game), game.design().document.clone());
        if add.is_empty() {
            return judgement;
        }
        while let Some(index) = (plain.mechanics.iter()).position(|it| add.contains(&it.name.text))
        {
            plain.remove(index);
        }
        let without = Design::new(plain.clone()).map(|it| self.judge.trial(it, &plain));
        let Some(without) = without.ok().filter(|it| it.playability() >= PLAYABLE) else {
            judgement.notes.push(format!(
                "The twist ({}) was not measured, since the game cannot be played without it.",
                add.join(", ")
            ));
            return judgement;
        };
        let plan = Plan {
            add,
            preserve,
            ..Plan::default()
        };
        let with = self.judge.trial(game.design().clone(), &plain);
        self.judge.score(&with, &without, Some(&plan))
    }

    fn try_page(&mut self, source: &str, judgement: &mut Judgement) {
        let Some(browser) = self.resources.browser.as_deref_mut() else {
            return judgement.notes.extend(self.resources.unmeasured());
        };
        let html = page::write_rules(self.resources.template, source).expect(CHECKED);
        let verdict = examine(&Page::new(&html), Some(browser));
        let runtime = verdict.browser.as_ref().map(Report::runtime);
        judgement.set_runtime(runtime, verdict.faults().map(ToString::to_string).collect());
    }
}

fn breaches(document: &Document, required: Requirements) -> Vec<String> {
    let (plan, has) = (required.contract.plan(), |name: &&String| {
        document.mechanic(name).is_some()
    });
    let missing = plan.add.iter().chain(&plan.preserve).filter(|it| !has(it));
    let missing =
        missing.map(|it| format!("The contract needs `mechanic {it}`, which is missing."));
    let left = plan.remove.iter().filter(has);
    let left =
        left.map(|it| format!("The contract removes `mechanic {it}`, which is still there."));
    missing.chain(left).collect()
}

/// The mechanics whose rules came, went or were edited, less any that never fire.
fn changed(child: &Trial, parent: Option<&Trial>) -> Vec<String> {
    let (now, empty) = (&child.design().document, Document::default());
    let before = parent.map_or(&empty, |it| &it.design().document);
    let edited = now.mechanics.iter().filter(|it| {
        let old = before.mechanic(&it.name.text);
        old.is_none_or(|old| old.rules != it.rules) && child.fires(&it.name.text)
    });
    let gone = before
        .mechanics
        .iter()
        .filter(|it| now.mechanic(&it.name.text).is_none());
    edited.chain(gone).map(|it| it.name.text.clone()).collect()
}

impl GameFormat for RuleLanguage<'_> {
    fn guide(&self) -> String {
        let manual = MANUAL.find("## A file").map_or(MANUAL, |at| &MANUAL[at..]);
        let manual = manual.split("## Limits").next().unwrap_or(manual);
        format!(
            "{RULES}\nA rule is `on EVENT if CONDITION do ACTION, ACTION`, and its `if` is \
             optional.\n\n{manual}## A whole game\n\n```\n{EXAMPLE}```\n"
        )
    }

    fn whole_file(&self) -> &'static str {
        "the whole rules file, down to its last line, `end`, in one fenced block"
    }

    fn find<'a>(&self, answer: &'a str) -> Option<&'a str> {
        llm::text::document(answer, &["rules 1 "], "end")
    }

    fn check(&mut self, text: &str, required: Requirements) -> Result<(), Faults> {
        let refusal =
            |fault: rules::RuleError| Faults::structural(vec![fault.report("game.rules", text)]);
        let design = Design::read(text).map_err(refusal)?;
        Faults::unless_none(Agent::Checker, breaches(&design.document, required))?;

        let (child, parent) = self.trials(text, required);
        let mut findings = match child.sound && child.playability() >= PLAYABLE {
            true => Vec::new(),
            false => judge_first(&child).notes,
        };
        let lost = parent
            .iter()
            .flat_map(|it| lost_mechanics(&child, it, Some(&required.contract.plan())));
        findings.extend(lost.map(|it| format!("The preserved mechanic `{it}` no longer fires.")));
        Faults::unless_none(Agent::Tester, findings)
    }

    fn measure(&mut self, text: &str, required: Requirements) -> Measure {
        let ((child, parent), plan) = (self.trials(text, required), required.contract.plan());
        let mut judgement = match &parent {
            Some(parent) => self.judge.score(&child, parent, Some(&plan)),
            None => self.judge_with_no_parent(&child, required.contract),
        };
        self.try_page(text, &mut judgement);

        let added = judgement
            .evidence
            .iter()
            .filter(|it| plan.add.contains(&it.mechanic));
        let outcomes: BTreeMap<_, _> = added
            .map(|it| {
                let said = format!("{} {}.", it.mechanic, it.outcome.in_words());
                (it.mechanic.clone(), (it.outcome, said))
            })
            .collect();
        let document = &child.design().document;
        let mechanics = document.mechanics.iter().map(|mechanic| {
            let mut inherited = required.parent.iter().flat_map(|it| &it.mechanics);
            let earlier = inherited.find(|it| it.name == mechanic.name.text);
            Mechanic::new(
                Host::Arcade,
                document,
                mechanic,
                earlier.map_or(required.number, |it| it.since),
            )
        });
        // Only a mechanic that is wired into no other can be used in other games.
        let proven = document.mechanics.iter().enumerate().filter(|(_, it)| {
            outcomes.get(&it.name.text).map(|it| it.0) == Some(Outcome::GivesDecision)
                && plan.recombine.is_empty()
        });
        let entries = proven.filter_map(|(index, _)| Entry::new(document.extract(index)));
        Measure {
            inventions: entries
                .filter(|it| !self.archive.has(it))
                .map(|it| Invention::Rules(rules::print(&it.fragment, &arcade::WORDS)))
                .collect(),
            solved: matches!(&child.design().engine, Engine::Arcade(it) if it.is_puzzle)
                .then(|| child.design().print()),
            title: plain(&document.title),
            mechanics: mechanics.collect(),
            code: BTreeMap::new(),
            changed: changed(&child, parent.as_ref()),
            judgement,
            outcomes,
        }
    }

    fn screenshot(&mut self, text: &str) -> Option<Vec<u8>> {
        let browser = self.resources.browser.as_deref_mut()?;
        let html = page::write_rules(self.resources.template, text).ok()?;
        best_screenshot(&examine(&Page::new(&html), Some(browser)), None)
    }

    fn measure_given(&mut self, text: &str, contract: &Contract) -> Measure {
        let (parent, number) = (None, 1);
        Measure {
            changed: Vec::new(),
            ..self.measure(
                text,
                Requirements {
                    contract,
                    parent,
                    number,
                },
            )
        }
    }
}
