//! A person's recorded runs of free-form versions: keeping one, and giving them to later checks.

use html_check::{Page, Player, Playtest, Run};
use lineage::report::{PageFinding, RunReport};
use lineage::{Cause, Commission, Lineage, Refusal, Version};
use store::Store;

use crate::page_checker::PageChecker;
use crate::run::Runner;

/// Each run is replayed in every check, so only those of the latest versions are.
const MAX_RUNS_USED: usize = 3;

impl Runner {
    /// Keeps a run of a version in place of any earlier one, and replays it.
    pub fn keep_run(
        &self,
        store: &Store,
        (lineage, version): (&str, &Version),
        text: &str,
    ) -> Result<RunReport, Refusal> {
        if !version.is_free_form() {
            let advice = "a game in the rule language is played by the bots, and takes no run.";
            return Err(Cause::BadOrder.because(advice));
        }
        let run = Run::read(text).map_err(|it| Cause::UnknownFile.because(format!("{it}.")))?;
        let saved = store.write_run(lineage, version, &run.to_json());
        saved.map_err(|it| Cause::Failed.because(it))?;
        if !self.uses_browser {
            return Ok(RunReport::default());
        }
        let playtest = Playtest {
            players: &[Player::Recorded(run)],
            ..Playtest::QUICK
        };
        // Without the page's own player, all that is reached is this run's doing.
        let page = Player::taken_from(&Page::new(&version.source)).0;
        let verdict = PageChecker::start().playtest(&page, &playtest);
        let reach = verdict.browser.as_ref().and_then(|it| it.reach.as_ref());
        let faults = verdict.faults().map(|it| PageFinding {
            is_fault: true,
            line: it.line,
            message: it.message.clone(),
            hint: it.hint.clone(),
        });
        Ok(RunReport {
            played: verdict.browser.is_some(),
            score: reach.and_then(|it| *it.player_scores.first()?),
            code_share: reach.and_then(|it| it.code_share),
            faults: faults.collect(),
        })
    }
}

/// The run that is kept for a version, as a player. A file that is damaged gives none.
pub fn recorded_player(store: &Store, lineage: &str, version: &Version) -> Option<Player> {
    let run = Run::read(&store.run(lineage, version)?);
    run.ok().map(Player::Recorded)
}

/// Notes the kept runs in a commission, for the next version on. A version whose building has begun
/// goes on with those that it had, so that no prompt changes once it has been answered.
pub(crate) fn note_runs(store: &Store, lineage: &Lineage, commission: &mut Commission) {
    let next = lineage.version_count() + 1;
    let mut exchanges = lineage.exchanges.iter();
    let has_begun = exchanges.any(|it| it["version"] == next && it["agent"] != "planner");
    let versions = lineage.state.versions.iter().rev();
    let runs = versions.filter_map(|it| store.run(&lineage.state.id, it));
    let runs: Vec<_> = runs.take(MAX_RUNS_USED).collect();
    let since = next + u32::from(has_begun);
    if commission.recorded_runs(since) != runs {
        commission.runs.insert(since, runs);
    }
}
