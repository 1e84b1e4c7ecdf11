//! Free-form games: checked by the validator, and measured by playing them with rules switched off.

use std::collections::{BTreeMap, HashMap};

use html_check::{Check, Finding, Page, Player, Playtest, Run, Verdict, examine, playtest};
use lineage::{Cause, Commission, Judgement, Plan, Refusal, Version};

use super::assets::Assets;
use super::{Faults, GameFormat, Invention, Measure, Requirements, Resources, best_screenshot};
use crate::agent::{Agent, HTML};
use crate::contract::Contract;
use crate::evidence::{self, Claim, Evidence, Fingerprint, Intent, Proof, weigh};
use crate::memo::{Memo, PLAYTEST_JOB};
use crate::record::Discovery;

/// For a version whose parent has no player, whose habits the proof could have used.
const TWO_PLAYERS: &str = "Write two player blocks: first one that plays as well as it can without \
    knowing of the twist, using none of its state, and then the one that knows it.";

type Code = BTreeMap<String, Vec<String>>;

pub struct Html<'a> {
    resources: Resources<'a>,
    assets: Assets,
    known: Vec<Fingerprint>,
    recorded: Vec<Run>,
    /// The validator's verdicts by source, so that no page is played twice.
    verdicts: HashMap<String, Verdict>,
    memo: Memo<'a>,
}

/// Makes a user's game into the one HTML file that a model can evolve. `name` is for the refusal,
/// which is given if the game needs a file that cannot be put inside it.
pub fn bundle(page: &Page, name: &str) -> Result<String, Refusal> {
    let html = page.bundled();
    let verdict = examine(&Page::new(&html), None);
    if let Some(finding) = verdict.faults().find(|it| it.is_missing_library()) {
        let (message, hint) = (&finding.message, &finding.hint);
        return Err(Cause::UnknownFile.because(format!("{name}: {message} {hint}")));
    }
    let Some(lost) = verdict.faults().find(|it| it.check == Check::File) else {
        return Ok(html);
    };
    // A fault in the game as it is, such as a module that does not parse, is the likelier cause.
    let cause = match examine(page, None).faults().next() {
        Some(fault) => fault.to_string(),
        None => format!(
            "{} Put that file's contents in the page, by hand or with a bundler.",
            lost.message
                .replace("is missing", "cannot be put inside it")
        ),
    };
    Err(Cause::UnknownFile.because(format!(
        "{name} cannot be made into the one file that is evolved. {cause}"
    )))
}

fn code_of(version: Option<&Version>) -> Code {
    let authorship = version.and_then(|it| it.authorship.as_ref());
    authorship.map(|it| it.code.clone()).unwrap_or_default()
}

/// The functions behind each mechanic, once a contract is met.
fn code_after(required: Requirements) -> Code {
    let (mut code, plan) = (code_of(required.parent), required.contract.plan());
    code.retain(|name, _| plan.preserve.contains(name));
    let added = required.contract.add.iter();
    code.extend(added.map(|it| (it.name.clone(), it.functions.clone())));
    code
}

fn claims(plan: &Plan, before: &Code, after: &Code) -> Vec<Claim> {
    let clauses = [
        (Intent::Add, &plan.add, after),
        (Intent::Preserve, &plan.preserve, after),
        (Intent::Remove, &plan.remove, before),
    ];
    let mut claims = Vec::new();
    for (intent, names, code) in clauses {
        for name in names {
            let mut functions = code.get(name).cloned().unwrap_or_default();
            // A function that a remaining mechanic still needs cannot show whether the removed one
            // is gone.
            let is_needed = |function: &String| after.values().any(|it| it.contains(function));
            functions.retain(|it| intent != Intent::Remove || !is_needed(it));
            claims.extend((!functions.is_empty()).then(|| Claim {
                name: name.clone(),
                functions,
                intent,
                is_twist: intent == Intent::Add,
            }));
        }
    }
    claims
}

/// What a stored version's plan says of its code.
pub fn claims_of(child: &Version, parent: &Version) -> Vec<Claim> {
    claims(&child.plan, &code_of(Some(parent)), &code_of(Some(child)))
}

fn promised(required: Requirements) -> Vec<Claim> {
    let (contract, before) = (required.contract, code_of(required.parent));
    let mut claims = claims(&contract.plan(), &before, &code_after(required));
    for claim in &mut claims {
        claim.is_twist &= contract
            .add
            .iter()
            .any(|it| it.name == claim.name && it.is_twist);
    }
    claims
}

/// A finding with the line that it is on, since the repairer's copy has no line numbers.
fn quoted(finding: &Finding, text: &str) -> String {
    let index = finding.line.and_then(|it| it.checked_sub(1));
    let line = index.and_then(|it| text.lines().nth(it as usize));
    match line
        .map(str::trim)
        .filter(|it| (1..=200).contains(&it.len()))
    {
        Some(line) => format!("{finding} The line is: {line}"),
        None => finding.to_string(),
    }
}

/// Whether an added mechanic joins the archive. A first version's plain rules, such as moving and
/// scoring, are no part of its twist, and do not.
fn is_invention(proof: &Proof, is_twist: bool) -> bool {
    is_twist && proof.matters == Some(true)
}

impl<'a> Html<'a> {
    pub fn new(
        commission: &Commission,
        discoveries: &[Discovery],
        resources: Resources<'a>,
        memo: Memo<'a>,
    ) -> Self {
        Self {
            resources,
            assets: Assets::of(commission.origin.as_deref().unwrap_or_default()),
            known: discoveries
                .iter()
                .map(|it| it.fingerprint.clone())
                .collect(),
            verdicts: HashMap::new(),
            recorded: Vec::new(),
            memo,
        }
    }

    fn verdict(&mut self, source: &str) -> Verdict {
        if let Some(known) = self.verdicts.get(source) {
            return known.clone();
        }
        let (page, recorded) = (Page::new(source), &self.recorded);
        let players: Vec<_> = recorded.iter().cloned().map(Player::Recorded).collect();
        let mut verdict = evidence::playtest(&page, &players, None);
        if let Some(browser) = self.resources.browser.as_deref_mut() {
            let play = || {
                let played = evidence::playtest(&page, &players, Some(browser));
                (played.browser, played.unchecked)
            };
            (verdict.browser, verdict.unchecked) =
                (self.memo).recall_by(PLAYTEST_JOB, [source, &format!("{recorded:?}")], play);
        }
        self.verdicts.insert(source.into(), verdict.clone());
        verdict
    }

    fn judgement(&self, evidence: &Evidence, claims: &[Claim]) -> Judgement {
        let measured = claims
            .iter()
            .zip(&evidence.mechanics)
            .filter_map(|(claim, it)| {
                let proof =
                    (evidence.proof.clone()).filter(|_| claim.is_twist && it.matters == Some(true));
                Some(lineage::Evidence {
                    mechanic: it.name.clone(),
                    outcome: it
                        .outcome()
                        .filter(|_| it.intent == Intent::Add && it.ran == Some(true))?,
                    fired_per_minute: it.fired_per_minute.unwrap_or(0.0),
                    on_against_off: None,
                    aware_against_blind: proof.as_ref().and_then(|it| it.knowing).map(Into::into),
                    proof,
                    ticks: 0,
                    replay: None,
                })
            });
        // A note tells whatever the evidence does not.
        let told = |it: &&Proof| match it.intent {
            Intent::Add => it.matters != Some(true),
            Intent::Preserve => it.holds == Some(false),
            Intent::Remove => true,
        };
        let proofs = evidence
            .mechanics
            .iter()
            .filter(told)
            .map(ToString::to_string);
        let mut notes: Vec<_> = proofs.chain(evidence.notes.iter().cloned()).collect();
        notes.extend(self.resources.unmeasured());
        Judgement {
            score: evidence.score(None),
            play: None,
            evidence: measured.collect(),
            notes,
        }
    }
}

impl GameFormat for Html<'_> {
    fn guide(&self) -> String {
        HTML.into()
    }

    fn whole_file(&self) -> &'static str {
        "the whole HTML file, starting with <!doctype html>, in one ```html block"
    }

    fn find<'a>(&self, answer: &'a str) -> Option<&'a str> {
        // A page may leave out its outer tags, and then only a fence shows that it is whole.
        let bare =
            || llm::text::fenced(answer).filter(|it| it.starts_with('<') && it.ends_with('>'));
        llm::text::document(answer, &["<!doctype", "<html"], "</html>").or_else(bare)
    }

    fn fold(&self, source: &str) -> String {
        self.assets.fold(source)
    }

    fn unfold(&self, text: &str) -> String {
        self.assets.unfold(text)
    }

    fn functions(&self, text: &str) -> Vec<String> {
        evidence::functions(&Page::new(&self.unfold(text)))
    }

    fn task_for_features(&self, required: Requirements) -> &'static str {
        let has_player = |it: &Version| !Player::taken_from(&Page::new(&it.source)).1.is_empty();
        if required.parent.is_some_and(has_player) {
            ""
        } else {
            TWO_PLAYERS
        }
    }

    fn use_runs(&mut self, runs: Vec<Run>) {
        if runs != self.recorded {
            self.recorded = runs;
            self.verdicts.clear();
        }
    }

    fn check(&mut self, text: &str, required: Requirements) -> Result<(), Faults> {
        let source = self.unfold(text);
        let faults = |verdict: &Verdict| verdict.faults().map(|it| quoted(it, text)).collect();
        let read = examine(&Page::new(&source), None);
        Faults::unless_none(Agent::Checker, faults(&read))?;

        let claims = promised(required);
        let parent = required
            .parent
            .map(|it| examine(&Page::new(&it.source), None));
        let proofs = weigh(parent.as_ref(), &read, &claims, &[], None).mechanics;
        let is_missing = |proof: &Proof| match proof.intent {
            Intent::Add => proof.code.is_empty(),
            Intent::Preserve => proof.holds == Some(false),
            Intent::Remove => false,
        };
        let missing = claims.iter().zip(proofs).filter(|it| is_missing(&it.1));
        let missing = missing.map(
            |(
                Claim {
                    name, functions, ..
                },
                proof,
            )| {
                format!(
                    "The contract puts `{name}` in {}, but {proof}",
                    functions.join(", ")
                )
            },
        );
        Faults::unless_none(Agent::Checker, missing.collect())?;
        Faults::unless_none(Agent::Tester, faults(&self.verdict(&source)))
    }

    fn measure(&mut self, text: &str, required: Requirements) -> Measure {
        let parent = required.parent.map(|it| self.verdict(&it.source));
        let child = self.verdict(&self.unfold(text));
        let browser = self.resources.browser.as_deref_mut();
        let claims = promised(required);
        let evidence = weigh(parent.as_ref(), &child, &claims, &self.known, browser);

        let (code, contract) = (code_after(required), required.contract);
        let inherited = required
            .parent
            .iter()
            .flat_map(|it| it.mechanics.iter().cloned());
        let added = contract.add.iter().map(|it| it.mechanic(required.number));
        let mechanics = inherited
            .filter(|it| code.contains_key(&it.name))
            .chain(added);
        let is_changed = |proof: &&Proof| {
            let mut functions = code.get(&proof.name).into_iter().flatten();
            let is_edited = functions.any(|it| evidence.changed.contains(it));
            match proof.intent {
                Intent::Add => proof.ran.unwrap_or(proof.present),
                Intent::Remove => proof.holds == Some(true),
                Intent::Preserve => is_edited || proof.holds == Some(false),
            }
        };
        let changed = evidence.mechanics.iter().filter(is_changed);
        let (mut outcomes, mut inventions) = (BTreeMap::new(), Vec::new());
        for (clause, proof) in contract.add.iter().zip(&evidence.mechanics) {
            outcomes.extend(
                proof
                    .outcome()
                    .map(|it| (clause.name.clone(), (it, proof.to_string()))),
            );
            if is_invention(proof, clause.is_twist) {
                inventions.push(Invention::FreeForm(Discovery {
                    name: clause.name.clone(),
                    rule: clause.rule.clone(),
                    code: self.fold(&proof.code),
                    fingerprint: proof.fingerprint.clone(),
                }));
            }
        }
        Measure {
            judgement: self.judgement(&evidence, &claims),
            solved: None,
            title: String::new(),
            mechanics: mechanics.collect(),
            changed: changed.map(|it| it.name.clone()).collect(),
            code,
            outcomes,
            inventions,
        }
    }

    fn measure_given(&mut self, text: &str, survey: &Contract) -> Measure {
        let verdict = self.verdict(&self.unfold(text));
        let evidence = weigh(None, &verdict, &[], &self.known, None);
        let required = Requirements {
            contract: survey,
            parent: None,
            number: 1,
        };
        Measure {
            judgement: self.judgement(&evidence, &[]),
            solved: None,
            title: String::new(),
            mechanics: survey.add.iter().map(|it| it.mechanic(1)).collect(),
            code: code_after(required),
            outcomes: BTreeMap::new(),
            changed: Vec::new(),
            inventions: Vec::new(),
        }
    }

    fn screenshot(&mut self, text: &str) -> Option<Vec<u8>> {
        let page = Page::new(&self.unfold(text));
        let browser = self
            .resources
            .browser
            .as_deref_mut()
            .filter(|_| examine(&page, None).ok())?;
        best_screenshot(&playtest(&page, Some(browser), &Playtest::QUICK), None)
    }

    fn thumbnail(&mut self, text: &str, parent: Option<&Version>) -> Option<Vec<u8>> {
        let parent = parent.map(|it| self.verdict(&it.source));
        best_screenshot(&self.verdict(&self.unfold(text)), parent.as_ref())
    }
}

#[cfg(test)]
mod tests {
    use html_check::{Reach, Report};
    use lineage::Outcome;
    use lineage::authorship::Format;

    use super::*;

    const GAME: &str = include_str!("../../../html-check/tests/games/catcher.html");

    fn proof(ran: bool, matters: Option<bool>) -> Proof {
        Proof {
            name: "echo".into(),
            present: true,
            ran: Some(ran),
            matters,
            holds: matters,
            code: "function echo() {}".into(),
            ..Proof::default()
        }
    }

    /// The format, as it is after a browser has got this far in `GAME`.
    fn having_reached(reach: Reach) -> Html<'static> {
        let commission = Commission::new("fruit", 1, Format::Html, None).unwrap();
        let resources = Resources {
            template: "",
            browser: None,
        };
        let mut format = Html::new(&commission, &[], resources, Memo::default());
        let mut verdict = examine(&Page::new(GAME), None);
        verdict.browser = Some(Report {
            reach: Some(reach),
            ..Report::default()
        });
        format.verdicts.insert(GAME.into(), verdict);
        format
    }

    fn first(contract: &Contract) -> Requirements<'_> {
        Requirements {
            contract,
            parent: None,
            number: 1,
        }
    }

    #[test]
    fn a_mechanic_that_play_did_not_reach_has_not_failed() {
        assert_eq!(proof(false, None).outcome(), None);
        assert!(proof(false, None).to_string().contains("not reached"));
        assert_eq!(proof(true, Some(false)).outcome(), Some(Outcome::NoEffect));
    }

    #[test]
    fn only_a_twists_proven_mechanic_is_an_invention() {
        let cases = [(true, true), (true, false), (false, true)];
        let joins =
            cases.map(|(matters, is_twist)| is_invention(&proof(true, Some(matters)), is_twist));
        assert_eq!(joins, [true, false, false]);
    }

    #[test]
    fn the_agents_are_told_how_far_play_got() {
        let reach = Reach {
            seconds: 12.0,
            score: Some(3.0),
            code_share: Some(0.5),
            not_reached: vec!["boss (line 9)".into()],
            ..Reach::default()
        };
        let measure = having_reached(reach).measure(GAME, first(&Contract::default()));
        let told = crate::briefing::measurements(&measure.judgement);
        let truth =
            "Play reached a score of 3 in 12 s. 50% of the code ran. Not reached: boss (line 9).";
        assert!(told.contains(truth), "{told}");
    }
}
