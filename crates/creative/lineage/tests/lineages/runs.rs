//! The rules of a run, with a scripted author in place of the composer or a model.

use std::cell::RefCell;
use std::ops::ControlFlow;

use lineage::authorship::Format;
use lineage::progress::{Activity, Event, Progress, Reporter};
use lineage::run::{self, Author, Output, Step, Task};
use lineage::{
    Archive, Cause, Commission, Lineage, ModelAccess, NewLineage, Order, Outcome, Pace, Proposal,
    Refusal, ResumeOptions, Status, Version, transfer,
};
use serde_json::json;

use crate::{FLYER, LINEAGE_FILE};

/// Copies the frozen lineage's versions, and notes each task that it is given.
#[derive(Default)]
struct Scripted {
    tasks: Vec<String>,
    fails: bool,
}

impl Author for Scripted {
    fn work(
        &mut self,
        lineage: &Lineage,
        task: Task,
        reporter: Reporter,
    ) -> Result<Output, Refusal> {
        reporter.begin(Activity::Planning)?;
        let frozen = waiting();
        let (id, number) = lineage.state.next_id();
        let copy = |version: &Version, parent: Option<&str>| Version {
            id: id.clone(),
            number,
            parent: parent.map(String::from),
            ..version.clone()
        };
        let first = &frozen.state.versions[0];
        let (note, output) = match task {
            _ if self.fails => ("failure".into(), Output::Barren(Some("no idea".into()))),
            Task::First => ("first".into(), copy(first, None).into()),
            Task::Edit { parent, source } => {
                let edited = Version {
                    source: source.into(),
                    ..copy(first, Some(parent))
                };
                (format!("edit {parent}"), edited.into())
            }
            Task::Children { parent, count } => {
                let finalists = vec![copy(first, Some(parent)); count];
                let proposal = Proposal {
                    finalists,
                    ticks: 0,
                    lessons: Vec::new(),
                };
                (format!("{count} of {parent}"), Output::Finalists(proposal))
            }
        };
        self.tasks.push(note);
        reporter.begin(Activity::Measuring)?;
        Ok(output)
    }
}

/// Two of four versions, with three finalists waiting.
fn waiting() -> Lineage {
    transfer::read_own_lineage(LINEAGE_FILE).unwrap()
}

fn composed(generations: u32, choosing: bool) -> Lineage {
    let request = NewLineage {
        prompt: "flappy".into(),
        source: None,
        seed: "1".into(),
        generations,
        pace: Pace::Quick,
        choosing,
    };
    let mut lineage = request.for_composer().unwrap().0;
    lineage.rename("a");
    lineage
}

fn by_model(generations: u32) -> Lineage {
    let commission = Commission::new("moths", 1, Format::Rules, None).unwrap();
    let mut lineage = Lineage::for_model(
        "Moths",
        Commission {
            generations,
            ..commission
        },
    );
    lineage.rename("a");
    lineage
}

fn shipped() -> Result<Archive, Refusal> {
    Ok(Archive::shipped())
}

fn step(lineage: &mut Lineage, author: &mut Scripted) -> Option<Step> {
    run::advance(lineage, &Archive::shipped(), author, &|_, _| {
        ControlFlow::Continue(())
    })
    .unwrap()
}

/// Runs until no step is left, and gives the tasks that the author was set.
fn finish(lineage: &mut Lineage) -> Vec<String> {
    let mut author = Scripted::default();
    while step(lineage, &mut author).is_some() {}
    author.tasks
}

fn order(
    lineage: &mut Lineage,
    order: serde_json::Value,
    model: ModelAccess,
) -> Result<bool, Cause> {
    let order = serde_json::from_value(order).unwrap();
    lineage
        .take_order(order, model, &shipped)
        .map_err(|it| it.cause)
}

fn grow(parent: &str, generations: u32) -> serde_json::Value {
    json!({"do": "grow", "parent": parent, "generations": generations, "choosing": false})
}

#[test]
fn a_run_grows_from_the_latest_version_and_a_branch_changes_only_the_next_parent() {
    for mut lineage in [composed(3, false), by_model(3)] {
        assert_eq!(finish(&mut lineage), ["first", "1 of a-v1", "1 of a-v2"]);
        assert_eq!(lineage.status(), Status::Settled);
        assert_eq!(
            order(&mut lineage, grow("v1", 2), ModelAccess::Ready),
            Ok(true)
        );
        assert_eq!(finish(&mut lineage), ["1 of a-v1", "1 of a-v4"]);
        lineage.state.check().unwrap();
    }
}

#[test]
fn a_choosing_run_stops_at_three_finalists_and_remembers_the_choice() {
    let mut lineage = composed(3, true);
    assert_eq!(finish(&mut lineage), ["first", "3 of a-v1"]);
    assert_eq!(
        (lineage.status(), lineage.version_count()),
        (Status::Choosing, 1)
    );
    let mut choose = |finalist: usize| {
        order(
            &mut lineage,
            json!({"do": "choose", "finalist": finalist}),
            ModelAccess::BrowserOnly,
        )
    };
    assert_eq!([choose(3), choose(1)], [Err(Cause::BadOrder), Ok(true)]);
    assert_eq!(finish(&mut lineage), ["3 of a-v2"]);
    let choices = lineage.state.lessons.iter().filter_map(|it| it.chosen);
    assert_eq!(choices.collect::<Vec<_>>(), [false, true, false]);
}

#[test]
fn a_chosen_finalist_that_gave_a_decision_joins_the_archive_with_no_author_at_work() {
    let (mut lineage, mut author) = (waiting(), Scripted::default());
    let finalists = lineage.pending.proposal.clone().unwrap().finalists;
    let finalist = finalists
        .iter()
        .position(|it| it.outcome() == Outcome::GivesDecision)
        .unwrap();
    lineage.apply(Order::Choose { finalist }, &shipped).unwrap();
    let Some(Step::Added(attachments)) = step(&mut lineage, &mut author) else {
        panic!("no version was added");
    };
    let invention = &attachments.inventions[0];
    assert_eq!(
        invention.entry().unwrap().name(),
        finalists[finalist].plan.add[0]
    );
    assert_eq!(invention.origin.as_ref().unwrap().version, "mothlight-1-v3");
    assert!(author.tasks.is_empty());
}

#[test]
fn an_edit_replaces_the_waiting_finalists_and_makes_one_version() {
    let mut lineage = waiting();
    let mut edit = |source: &str| {
        order(
            &mut lineage,
            json!({"do": "edit", "parent": "1", "source": source}),
            ModelAccess::BrowserOnly,
        )
    };
    assert_eq!(
        edit(&waiting().state.versions[0].source),
        Err(Cause::Unchanged)
    );
    assert_eq!(
        edit(&FLYER.replace("on press", "on pres")),
        Err(Cause::Rules)
    );
    assert_eq!(edit(&FLYER.replace("-430", "-400")), Ok(true));
    assert_eq!(finish(&mut lineage), ["edit mothlight-1-v1"]);
    assert_eq!(lineage.status(), Status::Settled);
    assert!(lineage.state.versions[2].source.contains("-400"));
}

#[test]
fn a_cancelled_step_changes_nothing_at_whichever_report_it_is_cancelled() {
    let (mut unbroken, mut lineage) = (composed(3, false), composed(3, false));
    finish(&mut unbroken);
    for number in 1..=3 {
        for last in [Activity::Planning, Activity::Measuring] {
            let (before, numbers) = (transfer::write_lineage(&lineage), RefCell::new(Vec::new()));
            let watch = |number, event: Event| {
                numbers.borrow_mut().push(number);
                match event {
                    Event::Began(activity) if activity == last => ControlFlow::Break(()),
                    _ => ControlFlow::Continue(()),
                }
            };
            let result = run::advance(
                &mut lineage,
                &Archive::shipped(),
                &mut Scripted::default(),
                &watch,
            );
            assert_eq!(result.unwrap_err().cause, Cause::Cancelled);
            assert_eq!(numbers.borrow().last(), Some(&number));
            assert!(transfer::write_lineage(&lineage) == before);
        }
        step(&mut lineage, &mut Scripted::default()).unwrap();
    }
    assert!(transfer::write_lineage(&lineage) == transfer::write_lineage(&unbroken));
}

#[test]
fn a_barren_generation_ends_the_run_and_a_plain_resume_retries_only_a_models() {
    for (mut lineage, is_retried) in [(composed(2, false), false), (by_model(2), true)] {
        step(&mut lineage, &mut Scripted::default());
        let mut author = Scripted {
            fails: true,
            ..Scripted::default()
        };
        assert!(matches!(
            step(&mut lineage, &mut author),
            Some(Step::Barren(Some(_)))
        ));
        assert!(step(&mut lineage, &mut author).is_none());
        assert_eq!(lineage.status(), Status::Barren);
        assert!(lineage.commission.iter().all(|it| it.failed));

        assert_eq!(
            lineage.resume(ResumeOptions::default(), &shipped).unwrap(),
            is_retried
        );
        assert_eq!(finish(&mut lineage).len(), usize::from(is_retried));
        assert!(lineage.commission.iter().all(|it| !it.failed));
    }
}

#[test]
fn a_resume_lengthens_a_lineage_and_a_branch_makes_at_least_one_version() {
    for mut lineage in [composed(1, false), by_model(1)] {
        assert!(!lineage.resume(ResumeOptions::default(), &shipped).unwrap());
        let longer = ResumeOptions {
            generations: Some(2),
            ..ResumeOptions::default()
        };
        assert!(lineage.resume(longer, &shipped).unwrap());
        assert_eq!(finish(&mut lineage), ["first", "1 of a-v1"]);
        let branch = ResumeOptions {
            parent: Some("1".into()),
            ..ResumeOptions::default()
        };
        assert!(lineage.resume(branch, &shipped).unwrap());
        assert_eq!(finish(&mut lineage), ["1 of a-v1"]);
    }
}

#[test]
fn only_an_order_that_leaves_work_to_do_starts_a_run() {
    let mut lineage = composed(1, false);
    let mut give = |json| order(&mut lineage, json, ModelAccess::BrowserOnly);
    assert_eq!(give(json!({"do": "pin", "name": "Flap"})), Ok(false));
    assert_eq!(
        give(json!({"do": "ban", "name": "jetpack"})),
        Err(Cause::NoSuchMechanic)
    );
    assert_eq!(give(json!({"do": "settle"})), Err(Cause::BadOrder));
    assert_eq!(give(json!({"do": "resume"})), Ok(true));
    finish(&mut lineage);
    assert_eq!(lineage.state.taste.pinned, ["flap"]);

    let mut give = |json| order(&mut lineage, json, ModelAccess::BrowserOnly);
    assert_eq!(give(json!({"do": "resume"})), Ok(false));
    assert_eq!(give(grow("1", 51)), Err(Cause::BadOrder));
    assert_eq!(give(grow("2", 1)), Err(Cause::Missing));
    assert_eq!(give(grow("1", 50)), Ok(true));
    assert_eq!(give(json!({"do": "settle"})), Ok(false));
    assert_eq!(lineage.status(), Status::Settled);
}

#[test]
fn a_models_lineage_needs_a_model_to_grow_and_records_when_each_pin_and_branch_began() {
    let mut lineage = by_model(2);
    finish(&mut lineage);
    for model in [ModelAccess::NotConfigured, ModelAccess::BrowserOnly] {
        assert_eq!(
            order(&mut lineage, grow("1", 1), model),
            Err(Cause::NeedsModel)
        );
        assert_eq!(
            order(&mut lineage, json!({"do": "pin", "name": "flap"}), model),
            Ok(false)
        );
    }
    let choose = json!({"do": "choose", "finalist": 0});
    assert_eq!(
        order(&mut lineage, choose, ModelAccess::Ready),
        Err(Cause::ComposerOnly)
    );
    assert_eq!(
        order(&mut lineage, grow("1", 1), ModelAccess::Ready),
        Ok(true)
    );

    let commission = lineage.commission.unwrap();
    assert_eq!(
        (commission.generations, &commission.branches),
        (3, &[(3, 1)].into())
    );
    assert_eq!([2, 3].map(|it| commission.taste(it).pinned.len()), [0, 1]);
}

#[test]
fn progress_keeps_the_news_of_one_version_and_breaks_once_it_is_told_to_stop() {
    let mut progress = Progress::new("a", 1);
    assert!(progress.update(1, Event::Setback("cut off")).is_continue());
    assert!(
        progress
            .update(1, Event::Began(Activity::Validating))
            .is_continue()
    );
    assert_eq!(
        (&progress.doing, &progress.news),
        (&Activity::Validating, &vec!["cut off".into()])
    );
    progress.stopping = true;
    assert!(
        progress
            .update(2, Event::Began(Activity::Planning))
            .is_break()
    );
    assert!(progress.number == 2 && progress.news.is_empty());
}
