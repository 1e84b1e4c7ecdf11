//! Stopping, resuming and refusing runs, with the real store, composer and agents.

use std::cell::Cell;
use std::ops::ControlFlow;
use std::sync::mpsc;
use std::time::Duration;

use agents::{ModelSettings, ServiceSettings};
use lineage::authorship::Format;
use lineage::progress::{Activity, Event};
use lineage::{
    Cause, Commission, Lineage, NewLineage, Order, Pace, Refusal, StartRequest, Status, page,
};
use llm::{Endpoint, Limits};
use mock_llm::{Response, Server};
use runner::{BackgroundRuns, Runner};
use store::Store;

fn runner(service: Option<&Server>) -> Runner {
    let settings = |service: &Server| ServiceSettings {
        endpoint: Endpoint::new("openai:toy".parse().unwrap(), Some(&service.url), |_| None)
            .unwrap(),
        limits: Limits::default(),
        budget: u64::MAX,
        reply_tokens: Default::default(),
    };
    Runner {
        template: |_| Ok(format!("{}</script></html>", page::OPENING)),
        uses_browser: false,
        model: service.map(settings).map(ModelSettings::Service),
        warn: |warning| panic!("{warning}"),
    }
}

fn request(prompt: &str, written_in: Option<Format>) -> StartRequest {
    let lineage = NewLineage {
        prompt: prompt.into(),
        source: None,
        seed: "3".into(),
        generations: 2,
        pace: Pace::Quick,
        choosing: false,
    };
    StartRequest {
        lineage,
        written_in,
        pasted: false,
    }
}

/// Waits for every run to end, and gives the faults.
fn wait_for(runs: &BackgroundRuns) -> Vec<Refusal> {
    loop {
        if let Some(faults) = runs.list().into_iter().map(|it| it.fault).collect() {
            return faults;
        }
        std::thread::sleep(Duration::from_millis(10));
    }
}

#[test]
fn the_composer_stops_at_the_report_that_cancels_it_and_keeps_the_versions_before() {
    let folder = tempfile::tempdir().unwrap();
    let store = Store::create(folder.path()).unwrap();
    let mut lineage = request("flappy", None).lineage.for_composer().unwrap().0;
    store.add(&mut lineage).unwrap();

    let is_cancelled = Cell::new(false);
    let watch = |_, event: Event| {
        assert!(!is_cancelled.get(), "the run went on to {event:?}");
        is_cancelled.set(matches!(event, Event::Began(Activity::Composing { .. })));
        match is_cancelled.get() {
            true => ControlFlow::Break(()),
            false => ControlFlow::Continue(()),
        }
    };
    let refusal = runner(None).run(&store, &mut lineage, &watch).unwrap_err();
    assert_eq!(refusal.cause, Cause::Cancelled);
    let stored = store.lineage(&lineage.state.id).unwrap();
    assert_eq!(
        (stored.version_count(), stored.status()),
        (1, Status::Unfinished)
    );
    assert!(stored.state.lessons.is_empty());
}

#[test]
fn a_model_is_cancelled_before_a_request_in_a_reply_and_after_one_and_only_a_whole_reply_is_kept() {
    type IsLast = fn(&Event) -> bool;
    let cases: [(IsLast, usize, usize); 3] = [
        (
            |it| matches!(it, Event::Began(Activity::Asking { bytes: 0, .. })),
            0,
            0,
        ),
        (
            |it| matches!(it, Event::Began(Activity::Asking { bytes: 1.., .. })),
            1,
            0,
        ),
        (|it| matches!(it, Event::Setback(_)), 1, 1),
    ];
    for (is_last, sent, kept) in cases {
        let (folder, service) = (
            tempfile::tempdir().unwrap(),
            Server::start(|_| Response::Text("No idea.".into())),
        );
        let store = Store::create(folder.path()).unwrap();
        let commission = Commission::new("sparks", 1, Format::Html, None).unwrap();
        let mut lineage = Lineage::for_model("sparks", commission);
        store.add(&mut lineage).unwrap();
        let watch = |_, event: Event| match is_last(&event) {
            true => ControlFlow::Break(()),
            false => ControlFlow::Continue(()),
        };
        let refusal = runner(Some(&service))
            .run(&store, &mut lineage, &watch)
            .unwrap_err();
        assert_eq!(refusal.cause, Cause::Cancelled);
        let stored = store.lineage("sparks-1").unwrap();
        assert_eq!(
            (
                service.requests().len(),
                stored.exchanges.len(),
                stored.status()
            ),
            (sent, kept, Status::Unfinished)
        );
    }
}

#[test]
fn four_runs_go_at_once_each_holds_its_lineage_and_only_a_failure_is_shown_as_a_fault() {
    // No reply comes until `release` is dropped.
    let (release, held) = mpsc::channel::<()>();
    let service = Server::start(move |_| {
        let _ = held.recv();
        Response::Text("No idea.".into())
    });
    let folder = tempfile::tempdir().unwrap();
    let runs = BackgroundRuns::new(folder.path().into(), runner(Some(&service)));
    let start = || runs.start(&request("sparks", Some(Format::Html)));
    let ids = [(); 4].map(|()| start().unwrap());
    assert!(
        start()
            .unwrap_err()
            .message
            .contains("4 runs are under way")
    );
    assert_eq!(
        runs.order(&ids[0], Order::Resume).unwrap_err().cause,
        Cause::Busy
    );
    assert_eq!(runs.delete(&ids[0]).unwrap_err().cause, Cause::Busy);

    ids[1..].iter().for_each(|it| runs.cancel(it));
    let stopping: Vec<_> = runs.list().iter().map(|it| it.stopping).collect();
    assert_eq!(stopping, [false, true, true, true]);
    drop(release);
    let faults = wait_for(&runs);
    assert!(
        faults.len() == 1 && faults[0].message.contains("no good version"),
        "{faults:?}"
    );
    let stored = Store::create(folder.path()).unwrap().lineages().unwrap();
    let statuses: Vec<_> = stored.iter().rev().map(|it| it.state).collect();
    assert_eq!(
        statuses,
        [
            Status::Barren,
            Status::Unfinished,
            Status::Unfinished,
            Status::Unfinished
        ]
    );

    runs.delete(&ids[0]).unwrap();
    assert!(runs.list().is_empty());
}
