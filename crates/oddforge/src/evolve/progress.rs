//! Shows a run's progress on the terminal.

use std::ops::ControlFlow;
use std::time::Duration;

use indicatif::ProgressBar;
use lineage::progress::{Activity, Event, Stage, Watch};

use super::table;

/// Shows a spinner while `run` works. It never cancels the run: Ctrl-C ends the whole process.
pub fn show<T>(run: impl FnOnce(Watch) -> T) -> T {
    let bar = ProgressBar::new_spinner();
    bar.enable_steady_tick(Duration::from_millis(100));
    let print = |line: String| bar.suspend(|| eprintln!("{line}"));
    let result = run(&|number, event| {
        match event {
            Event::Began(activity) => {
                bar.set_message(format!("v{number}: {}", describe(&activity)))
            }
            Event::Setback(setback) => print(format!("v{number}: {setback}")),
            Event::Retrying { cause, wait } => {
                let seconds = wait.as_secs_f32();
                print(format!(
                    "v{number}: {cause}; trying again in {seconds:.1} s"
                ));
            }
            Event::Made { version, wanted } => {
                print(format!("v{number} of {wanted}: {}", table::change(version)))
            }
        }
        ControlFlow::Continue(())
    });
    bar.finish_and_clear();
    result
}

fn describe(activity: &Activity) -> String {
    match activity {
        Activity::Planning => "planning".into(),
        Activity::Playing => "playing it".into(),
        Activity::Composing { stage } => match stage {
            Stage::Screening { drafts } => format!("screening {drafts} drafts"),
            Stage::Playtesting { finalists } => format!("playtesting {finalists} finalists"),
            Stage::Tuning => "tuning the best".into(),
            Stage::Scoring => "scoring on unseen seeds".into(),
        },
        Activity::Asking { agent, bytes: 0 } => format!("asking the {agent} agent"),
        Activity::Asking { agent, bytes } => format!("the {agent} agent has written {bytes} bytes"),
        Activity::Validating => "validating".into(),
        Activity::Measuring => "measuring its mechanics in play".into(),
        Activity::Checking => "checking the page in a browser".into(),
    }
}
