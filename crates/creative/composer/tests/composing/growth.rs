//! Growing lineages.

use std::cell::Cell;
use std::ops::ControlFlow;
use std::sync::LazyLock;

use arcade::{Arcade, Design, WORDS};
use composer::{Composer, ComposerError, Job, Played, Playtests};
use lineage::progress::{Event, Stage};
use lineage::{
    Archive, Lineage, LineageState, NewLineage, Outcome, Pace, Proposal, Ruleset, Version, run,
    transfer,
};
use playtest::{Bot, Game, Planner};

use crate::{ARCHIVE, FLYER, with};

const AIM: &str = "mechanic aim\non pass goal if goal.offset < 12 do add 3 to score";
const PHASE: &str = include_str!("../twists/good/flyer-phase.rules");
const GO_ON: &dyn Fn(Stage) -> ControlFlow<()> = &|_| ControlFlow::Continue(());

/// Version 1 of the flyer.
static BEGUN: LazyLock<LineageState> = LazyLock::new(|| begin(FLYER));

/// Four generations of the flyer, in one unbroken run.
static GROWN: LazyLock<LineageState> = LazyLock::new(|| {
    let mut state = BEGUN.clone();
    (0..3).for_each(|_| assert!(grow(&mut state).is_some()));
    state
});

/// Version 2 adds `low`, which fills a meter, and version 3 adds `phase`, which spends it.
static WIRED_BY_EDITS: LazyLock<LineageState> = LazyLock::new(|| {
    let mut state = BEGUN.clone();
    let (meter, earning) = (
        "meter shade up to 3 from 1",
        "on pass goal if goal.offset < 30 do add 1 to shade",
    );
    let second = with(FLYER, &format!("{meter}\nmechanic low\n{earning}"));
    edit(&mut state, "test-v1", &second).unwrap();
    let third = with(&second, &PHASE.replace(meter, "").replace(earning, ""));
    assert_eq!(
        edit(&mut state, "test-v2", &third).unwrap().plan.recombine,
        ["low"]
    );
    state
});

fn composer() -> Composer<'static> {
    Composer::new(&ARCHIVE)
}

pub fn begin(source: &str) -> LineageState {
    let mut state = LineageState::new("test", 1, Pace::Quick);
    state.versions.push(
        composer()
            .first_version(&state, Ruleset::read(source).unwrap(), GO_ON)
            .unwrap(),
    );
    state
}

/// Adds the best child of the latest version, if any is playable.
pub fn grow(state: &mut LineageState) -> Option<&Version> {
    grow_by(composer(), state)
}

fn grow_by<'a>(composer: Composer, state: &'a mut LineageState) -> Option<&'a Version> {
    let parent = &state.versions.last().unwrap().id;
    let proposal = composer.propose(state, parent, 1, GO_ON);
    state.accept(proposal.ok()?, 0)
}

fn propose(state: &LineageState, parent: &str, count: usize) -> Proposal {
    composer().propose(state, parent, count, GO_ON).unwrap()
}

fn edit<'a>(
    state: &'a mut LineageState,
    parent: &str,
    source: &str,
) -> Result<&'a Version, ComposerError> {
    state
        .versions
        .push(composer().edit(state, parent, source, GO_ON)?);
    Ok(state.versions.last().unwrap())
}

fn added(version: &Version) -> &str {
    &version.plan.add[0]
}

#[test]
fn versions_two_to_four_each_add_a_proven_twist_of_another_family() {
    for pair in GROWN.versions.windows(2) {
        let [parent, child] = [0, 1].map(|index| Design::read(&pair[index].source).unwrap());
        let (version, added) = (&pair[1], child.document.mechanics.len() - 1);
        let mechanic = &child.document.mechanics[added];
        assert_eq!(version.plan.add, [mechanic.name.text.as_str()]);
        assert!((parent.document.mechanics.iter()).all(|it| it.rules != mechanic.rules));
        // Played here from the stored text, not taken from the lineage's own evidence.
        let run = Bot::Planner(Planner::HUMAN).play(Arcade::new(&child, 99), 3600, 99);
        assert!(run.game.fired(added) > 0, "{}", version.source);
        assert_eq!(version.judgement.score.gates.playability, 1.0);
        assert_eq!(
            version.outcome(),
            Outcome::GivesDecision,
            "{:?}",
            version.judgement
        );
        assert!(version.evolved().len() <= 2);
    }
    assert_eq!(families(&GROWN.versions[1..]), 3);
    assert!(
        GROWN.versions[3]
            .evolved()
            .iter()
            .all(|it| !ARCHIVE.has(it))
    );
}

/// How many different families these versions' twists are of.
fn families(versions: &[Version]) -> usize {
    let proofs = versions
        .iter()
        .map(|it| it.judgement.evidence[0].proof.as_ref().unwrap());
    std::collections::BTreeSet::from_iter(proofs.map(|it| it.family)).len()
}

#[test]
fn a_lineage_is_the_same_when_its_jobs_are_handed_out_as_text_and_it_is_resumed_after_each_version()
{
    let request = NewLineage {
        prompt: "flappy".into(),
        source: None,
        seed: "1".into(),
        generations: 2,
        pace: Pace::Quick,
        choosing: false,
    };
    let mut lineage: Lineage = request.for_composer().unwrap().0;
    lineage.rename("test");
    let (playtests, watch) = (Playtests::deferred(), |_, _: Event| {
        ControlFlow::Continue(())
    });
    loop {
        match run::advance(
            &mut lineage,
            &ARCHIVE,
            &mut composer().with_playtests(&playtests),
            &watch,
        ) {
            Ok(None) => break,
            Ok(Some(_)) => {
                lineage = transfer::read_lineage(&transfer::write_lineage(&lineage)).unwrap()
            }
            Err(refusal) => {
                let jobs = playtests.take_wanted();
                assert!(!jobs.is_empty(), "{refusal}");
                // One at a time, on one thread, and the last first.
                for job in jobs.iter().rev() {
                    let sent: Job =
                        serde_json::from_str(&serde_json::to_string(job).unwrap()).unwrap();
                    let played: Played =
                        serde_json::from_str(&serde_json::to_string(&sent.play()).unwrap())
                            .unwrap();
                    playtests.insert(job, played);
                }
            }
        }
    }
    assert_eq!(lineage.state.versions, GROWN.versions[..2]);
}

#[test]
fn a_store_that_holds_a_twist_leads_the_same_seed_to_another() {
    let mut state = GROWN.clone();
    state.versions.truncate(2);
    let mut archive = Archive::shipped();
    (0..3).for_each(|copy| {
        let mut entry = state.invention(&ARCHIVE).unwrap().fragment;
        // Three lineages' variants of it, each with a structure of its own.
        let extra = ["pace", "scroll", "gravity"][copy];
        let source = rules::print(&entry, &WORDS)
            .replace("\nend", &format!("on fail do scale {extra} by 1\nend"));
        entry = rules::parse(&source, &WORDS).unwrap();
        archive.add(lineage::Entry::new(entry).unwrap());
    });
    let mut other = BEGUN.clone();
    assert_ne!(
        added(grow_by(Composer::new(&archive), &mut other).unwrap()),
        added(&state.versions[1])
    );
}

#[test]
fn each_replay_shows_its_mechanic_within_eight_seconds() {
    for version in &GROWN.versions[1..] {
        let design = Design::read(&version.source).unwrap();
        let mechanic = design.document.mechanics.len() - 1;
        let replay = version.judgement.evidence[0].replay.as_ref().unwrap();
        let seed = replay.seed.parse().unwrap();
        let mut game = Arcade::at_level(&design, seed, replay.level as usize);
        let inputs: Vec<_> = arcade::inputs_of(&replay.inputs).collect();
        let (skipped, shown) = inputs.split_at(replay.from as usize);
        skipped.iter().for_each(|&it| game.step(it));
        let before = game.fired(mechanic);
        shown.iter().for_each(|&it| game.step(it));
        assert!(game.fired(mechanic) > before && shown.len() <= 480);
    }
}

#[test]
fn a_proven_mechanic_that_is_wired_into_another_is_archived_with_it_and_acts_elsewhere() {
    let entry = WIRED_BY_EDITS.invention(&ARCHIVE).unwrap();
    assert_eq!((entry.name(), entry.fragment.rules().count()), ("phase", 4));
    let mut elsewhere = Design::read(&FLYER.replace("gate", "hoop"))
        .unwrap()
        .document
        .clone();
    elsewhere.adopt(entry.fragment, &WORDS);
    let game = Arcade::new(&Design::new(elsewhere).unwrap(), 1);
    let run = Bot::Planner(Planner::HUMAN).play(game, 1800, 1);
    assert!(!run.game.machine().firings().ends_with(&[0]));
}

#[test]
fn a_branch_has_its_own_parent_and_a_choice_among_finalists_is_remembered() {
    let mut lineage = GROWN.clone();
    let proposal = propose(&lineage, "test-v1", 3);
    let names: Vec<_> = proposal
        .finalists
        .iter()
        .map(|it| added(it).to_owned())
        .collect();
    assert_eq!((names.len(), families(&proposal.finalists)), (3, 3));
    // The lineage grows while the designer is choosing.
    edit(&mut lineage, "test-v1", &with(FLYER, AIM)).unwrap();
    let chosen = lineage.accept(proposal, 1).unwrap();
    assert_eq!(
        (&*chosen.id, chosen.parent.as_deref()),
        ("test-v6", Some("test-v1"))
    );
    assert_eq!(chosen.mechanic(&names[1]).unwrap().since, 6);
    let choices = lineage.lessons.iter().filter_map(|it| it.chosen);
    assert_eq!(choices.collect::<Vec<_>>(), [false, true, false]);
    lineage.check().unwrap();
}

#[test]
fn a_ban_removes_a_mechanic_and_what_is_wired_into_it() {
    let mut lineage = WIRED_BY_EDITS.clone();
    lineage.ban("Low", &ARCHIVE).unwrap();
    let child = &propose(&lineage, "test-v3", 1).finalists[0];
    assert_eq!(child.plan.remove, ["low", "phase"]);
    assert!(!child.source.contains("mechanic low\n"));

    let refusal = lineage.pin("jetpack", &ARCHIVE).unwrap_err().to_string();
    assert!(
        refusal.contains("\"jetpack\"") && refusal.contains("flap"),
        "{refusal}"
    );
}

#[test]
fn a_banned_twists_pressure_is_not_drawn_on_again() {
    let (mut lineage, banned) = (GROWN.clone(), GROWN.versions[1].mechanics.last().unwrap());
    lineage.ban(&banned.title, &ARCHIVE).unwrap();
    let proposal = propose(&lineage, "test-v2", 1);
    assert_eq!(
        lineage.accept(proposal, 0).unwrap().plan.remove,
        [&*banned.name]
    );
    let mut lessons = lineage.lessons[GROWN.lessons.len()..].iter();
    assert!(lessons.all(|it| !it.ingredients.contains(&banned.drawn_from[1])));
}

#[test]
fn a_pinned_prize_earns_the_twists_charges() {
    let mut lineage = BEGUN.clone();
    lineage.pin("limbo", &ARCHIVE).unwrap();
    let child = grow(&mut lineage).unwrap();
    assert_eq!(child.mechanics.last().unwrap().drawn_from[4], "limbo");
}

#[test]
fn an_edit_is_scored_and_a_faulty_or_empty_one_changes_nothing() {
    let mut lineage = BEGUN.clone();
    let typo = edit(&mut lineage, "test-v1", &FLYER.replace("on pass", "on pas"));
    assert!(matches!(typo, Err(ComposerError::Rules(fault)) if fault.help.contains("`pass`")));
    assert!(matches!(
        edit(&mut lineage, "test-v1", &BEGUN.versions[0].source),
        Err(ComposerError::Unchanged)
    ));
    let child = edit(&mut lineage, "test-v1", &with(FLYER, AIM)).unwrap();
    assert_eq!((child.number, added(child)), (2, "aim"));
    assert_eq!(child.source, with(FLYER, AIM));
    assert_eq!(child.outcome(), Outcome::NoEffect);
    assert_eq!(child.judgement.score.signals.realization, Some(0.0));

    let richer = child
        .source
        .replace("add 3 to score", "add 3 to score, boost pace by 0.9 for 1");
    let child = edit(&mut lineage, "test-v2", &richer).unwrap();
    assert!(child.judgement.notes[0].contains("adds no mechanic"));
    assert!(lineage.invention(&ARCHIVE).is_none());
}

#[test]
fn a_search_stops_when_cancelled_and_a_game_that_cannot_be_played_has_no_child() {
    let stages = Cell::new(0);
    let second_stage_cancels = |_| match stages.replace(stages.get() + 1) {
        0 => ControlFlow::Continue(()),
        _ => ControlFlow::Break(()),
    };
    let cancelled = composer().propose(&BEGUN, "test-v1", 1, &second_stage_cancels);
    assert!(matches!(cancelled, Err(ComposerError::Interrupted)) && stages.get() == 2);

    let mut doomed = begin(&FLYER.replace("\nend", "\nmechanic doom\non every 0.2 do lose\nend"));
    assert!(grow(&mut doomed).is_none());
    assert_eq!(doomed.versions.len(), 1);
}

#[test]
fn a_damaged_lineage_is_refused_with_the_version_at_fault() {
    let damages: [fn(&mut Version); 4] = [
        |it| it.parent = Some("test-v4".into()),
        |it| it.number = 9,
        |it| it.mechanics[0].since = 0,
        |it| it.source.truncate(100),
    ];
    for damage in damages {
        let mut state = GROWN.clone();
        damage(&mut state.versions[2]);
        let refusal = state.check().unwrap_err();
        assert!(refusal.to_string().contains("version 3"), "{refusal}");
    }
}

#[test]
fn with_memory_a_draft_that_failed_is_not_tried_first_again_and_without_it_it_is() {
    let failed = lineage::Lesson {
        gain: Some(0.0),
        ..GROWN.lessons[0].clone()
    };
    let taught = LineageState {
        lessons: vec![failed.clone(); 6],
        ..BEGUN.clone()
    };
    let first_draft = |composer| {
        let mut state = taught.clone();
        grow_by(composer, &mut state).unwrap();
        state.lessons[6].ingredients.clone()
    };
    assert_eq!(first_draft(composer().without_memory()), failed.ingredients);
    assert_ne!(first_draft(composer())[..3], failed.ingredients[..3]);
}
