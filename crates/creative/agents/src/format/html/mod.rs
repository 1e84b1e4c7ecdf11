//! Free-form games: checked by the validator, and measured by playing them with rules switched off.

mod bundle;
mod claims;
mod judgement;

use std::collections::{BTreeMap, HashMap};

use html_check::{Browser, Finding, Page, Player, Playtest, Run, Verdict, examine, playtest};
use lineage::{Commission, Pace, Version};

use super::assets::Assets;
use super::{Faults, GameFormat, Invention, Measure, Requirements, Resources, best_screenshot};
use crate::agent::{Agent, HTML, HTML_FOR_PLANNER};
use crate::contract::Contract;
use crate::evidence::{self, Claim, Fingerprint, Intent, Proof, weigh};
use crate::memo::{Memo, PLAYTEST_JOB};
use crate::record::Discovery;
use claims::{code_after, code_of, promised};
use judgement::judgement;

pub use bundle::bundle;
pub use claims::claims_of;

/// For a version whose parent has no player, whose habits the proof could have used.
const TWO_PLAYERS: &str = "Write two player blocks: first one that plays as well as it can without \
    knowing of the twist, using none of its state, and then the one that knows it.";

pub struct Html<'a> {
    resources: Resources<'a>,
    assets: Assets,
    known: Vec<Fingerprint>,
    recorded: Vec<Run>,
    pace: Pace,
    /// The validator's verdicts by source, so that no page is played twice.
    verdicts: HashMap<String, Verdict>,
    memo: Memo<'a>,
}

/// A picture of a game in play, by its own player if it carries one. `None` if it cannot run.
pub fn screenshot(page: &Page, browser: &mut Browser) -> Option<Vec<u8>> {
    if !examine(page, None).ok() {
        return None;
    }
    best_screenshot(&playtest(page, Some(browser), &Playtest::QUICK), None)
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
            pace: Pace::Full,
            memo,
        }
    }

    fn verdict(&mut self, source: &str) -> Verdict {
        if let Some(known) = self.verdicts.get(source) {
            return known.clone();
        }
        let (page, recorded, pace) = (Page::new(source), &self.recorded, self.pace);
        let players: Vec<_> = recorded.iter().cloned().map(Player::Recorded).collect();
        let mut verdict = evidence::playtest(&page, &players, pace, None);
        if let Some(browser) = self.resources.browser.as_deref_mut() {
            let play = || {
                let played = evidence::playtest(&page, &players, pace, Some(browser));
                (played.browser, played.unchecked)
            };
            (verdict.browser, verdict.unchecked) =
                (self.memo).recall_by(PLAYTEST_JOB, [source, &format!("{recorded:?}")], play);
        }
        self.verdicts.insert(source.into(), verdict.clone());
        verdict
    }
}

impl GameFormat for Html<'_> {
    fn guide(&self) -> String {
        HTML.into()
    }

    fn guide_for_planner(&self) -> String {
        HTML_FOR_PLANNER.into()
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

    fn outline(&self, text: &str, required: Requirements) -> String {
        let code = code_of(required.parent).into_values();
        let kept: Vec<_> = code
            .chain(code_after(required).into_values())
            .flatten()
            .collect();
        evidence::without_drawing(&Page::new(text), &kept)
    }

    fn has_new_drawing(&self, parent: &str, text: &str) -> bool {
        evidence::has_new_drawing(&Page::new(parent), &Page::new(text))
    }

    fn task_for_features(&self, required: Requirements) -> &'static str {
        let has_player = |it: &Version| !Player::taken_from(&Page::new(&it.source)).1.is_empty();
        if required.parent.is_some_and(has_player) {
            ""
        } else {
            TWO_PLAYERS
        }
    }

    fn play_with(&mut self, runs: Vec<Run>, pace: Pace) {
        self.pace = pace;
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
            judgement: judgement(&evidence, &claims, self.resources.unmeasured()),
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
            judgement: judgement(&evidence, &[], self.resources.unmeasured()),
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
        screenshot(&page, self.resources.browser.as_deref_mut()?)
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

    const GAME: &str = include_str!("../../../../html-check/tests/games/catcher.html");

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
