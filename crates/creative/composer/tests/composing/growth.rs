//! Growing lineages.

use std::cell::Cell;
use std::ops::ControlFlow;
use std::sync::LazyLock;

use arcade::{Arcade, Design, WORDS};
use composer::{Composer, EditError, Method, ProposeError};
use lineage::progress::Event;
use lineage::{
    Archive, LineageState, NewLineage, Outcome, Pace, Proposal, Ruleset, Version, run, transfer,
};
use playtest::{Bot, Game, Planner};

use crate::FLYER;

const AIM: &str = "mechanic aim\non pass goal if goal.offset < 12 do add 3 to score\nend";

static ARCHIVE: LazyLock<Archive> = LazyLock::new(Archive::shipped);

/// Version 1 of the flyer.
static BEGUN: LazyLock<LineageState> = LazyLock::new(|| begin(FLYER));

/// Four generations of the flyer, in one unbroken run.
static GROWN: LazyLock<LineageState> = LazyLock::new(|| {
    let mut state = BEGUN.clone();
    (0..3).for_each(|_| assert!(grow(&mut state).is_some()));
    state
});

/// Version 2 adds `low`, which fills a meter, and version 3 adds `high`, which spends it.
static WIRED_BY_EDITS: LazyLock<LineageState> = LazyLock::new(|| {
    let mut state = BEGUN.clone();
    let nerve =
        "meter nerve up to 2\nmechanic low\non pass goal if goal.above < -24 do add 1 to nerve";
    let second = FLYER.replace("\nend", &format!("\n{nerve}\nend"));
    edit(&mut state, "test-v1", &second).unwrap();
    let spend = "mechanic high\non pass gate if gate.above > 20 and nerve >= 1 do take 1 from nerve, add 9 to score";
    let third = second.replace("\nend", &format!("\n{spend}\nend"));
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
    state
        .versions
        .push(composer().first_version(&state, Ruleset::read(source).unwrap()));
    state
}

/// Adds the best child of the latest version, if any is playable.
pub fn grow(state: &mut LineageState) -> Option<&Version> {
    grow_by(composer(), state)
}

fn grow_by<'a>(composer: Composer, state: &'a mut LineageState) -> Option<&'a Version> {
    let parent = &state.versions.last().unwrap().id;
    let proposal = composer.propose(state, parent, 1, &|_| ControlFlow::Continue(()));
    state.accept(proposal.ok()?, 0)
}

fn propose(state: &LineageState, parent: &str, count: usize) -> Proposal {
    composer()
        .propose(state, parent, count, &|_| ControlFlow::Continue(()))
        .unwrap()
}

fn edit<'a>(
    state: &'a mut LineageState,
    parent: &str,
    source: &str,
) -> Result<&'a Version, EditError> {
    state.versions.push(composer().edit(state, parent, source)?);
    Ok(state.versions.last().unwrap())
}

fn added(version: &Version) -> &str {
    &version.plan.add[0]
}

#[test]
fn versions_two_to_four_each_add_a_mechanic_that_fires_in_play() {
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
        assert!(version.outcome() >= Outcome::ChangesResults);
    }
    let last = &GROWN.versions[3];
    let is_evolved = |name: &String| last.mechanic(name).is_some_and(|it| it.since > 1);
    let mut partners = GROWN.versions.iter().flat_map(|it| &it.plan.recombine);
    assert!(partners.any(is_evolved), "{}", last.source);
    assert!(last.evolved().iter().any(|it| !Archive::shipped().has(it)));
}

#[test]
fn a_lineage_is_the_same_on_one_thread_and_when_resumed_after_each_version() {
    let alone = rayon::ThreadPoolBuilder::new().num_threads(1).build();
    let versions = alone.unwrap().install(|| {
        let request = NewLineage {
            prompt: "flappy".into(),
            source: None,
            seed: "1".into(),
            generations: 3,
            pace: Pace::Quick,
            choosing: false,
        };
        let mut lineage = request.for_composer().unwrap().0;
        lineage.rename("test");
        let watch = |_, _: Event| ControlFlow::Continue(());
        while run::advance(&mut lineage, &ARCHIVE, &mut composer(), &watch)
            .unwrap()
            .is_some()
        {
            lineage = transfer::read_lineage(&transfer::write_lineage(&lineage)).unwrap();
        }
        lineage.state.versions
    });
    assert_eq!(versions, GROWN.versions[..3]);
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
    assert_eq!((entry.name(), entry.fragment.rules().count()), ("high", 2));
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
    assert_eq!(names.len(), 3);
    // The lineage grows while the designer is choosing.
    edit(
        &mut lineage,
        "test-v1",
        &FLYER.replace("\nend", &format!("\n{AIM}")),
    )
    .unwrap();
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
fn a_ban_removes_a_mechanic_and_what_is_wired_into_it_unless_one_is_pinned() {
    let mut lineage = WIRED_BY_EDITS.clone();
    lineage.ban("Low", &ARCHIVE).unwrap();
    let child = &propose(&lineage, "test-v3", 1).finalists[0];
    assert_eq!(child.plan.remove, ["low", "high"]);
    assert!(!child.source.contains("mechanic low\n"));

    lineage.pin("high", &ARCHIVE).unwrap();
    let kept = &propose(&lineage, "test-v3", 1).finalists[0];
    assert!(kept.mechanic("low").is_some() && kept.mechanic("high").is_some());
    let refusal = lineage.pin("jetpack", &ARCHIVE).unwrap_err().to_string();
    assert!(
        refusal.contains("\"jetpack\"") && refusal.contains("flap"),
        "{refusal}"
    );
}

#[test]
fn a_banned_mechanics_feat_is_not_drawn_on_again() {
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
fn a_pinned_entry_is_drawn_on() {
    let mut lineage = BEGUN.clone();
    lineage.pin("limbo", &ARCHIVE).unwrap();
    let child = grow(&mut lineage).unwrap();
    assert_eq!(child.mechanics.last().unwrap().drawn_from[1], "limbo");
}

#[test]
fn an_edit_is_scored_and_a_faulty_or_empty_one_changes_nothing() {
    let mut lineage = BEGUN.clone();
    let typo = edit(&mut lineage, "test-v1", &FLYER.replace("on pass", "on pas"));
    assert!(matches!(typo, Err(EditError::Rules(fault)) if fault.help.contains("`pass`")));
    assert!(matches!(
        edit(&mut lineage, "test-v1", FLYER),
        Err(EditError::Unchanged)
    ));
    let child = edit(
        &mut lineage,
        "test-v1",
        &FLYER.replace("\nend", &format!("\n{AIM}")),
    )
    .unwrap();
    assert_eq!((child.number, added(child)), (2, "aim"));
    assert_eq!(child.judgement.score.signals.realization, Some(1.0));

    let richer = child
        .source
        .replace("add 3 to score", "add 3 to score, boost pace by 0.9 for 1");
    let child = edit(&mut lineage, "test-v2", &richer).unwrap();
    assert_eq!(child.outcome(), Outcome::GivesDecision);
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
    assert_eq!((cancelled, stages.get()), (Err(ProposeError::Cancelled), 2));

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
fn without_memory_earlier_lessons_steer_nothing_and_with_it_they_do() {
    let taught = LineageState {
        lessons: GROWN.lessons.clone(),
        ..BEGUN.clone()
    };
    let first_drafts = |method| {
        let mut state = taught.clone();
        grow_by(composer().with_method(method), &mut state).unwrap();
        state.lessons[taught.lessons.len()..][..4].to_vec()
    };
    assert_eq!(first_drafts(Method::NoMemory), GROWN.lessons[..4]);
    assert_ne!(first_drafts(Method::Full), GROWN.lessons[..4]);
}
