//! One run of one target. It is timed in CPU time, so a busy machine neither shortens it nor makes
//! an input look slow, and it goes on after a panic, keeping the shortest input for each.

use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;
use std::{env, fs, panic, process};

use cpu_time::ProcessTime;

use crate::mutation::dictionary;
use crate::targets::{TARGETS, Target};

/// No input is over 64 KB, so one that takes this long has found a cost that grows too fast.
const SLOW: Duration = Duration::from_secs(4);

/// This many of the first accepted inputs are kept to be changed again, and as many of the latest.
const RECENT: usize = 256;

/// The place and the message of the last panic.
static PANIC: Mutex<(String, String)> = Mutex::new((String::new(), String::new()));

pub struct Campaign {
    target: &'static Target,
    folder: PathBuf,
    length: Duration,
    began: ProcessTime,
    tried: AtomicU64,
    accepted: AtomicU64,
    /// Some inputs that were accepted, the seeds at first.
    sound: Mutex<Vec<Vec<u8>>>,
}

impl Campaign {
    /// Writes the seeds and the dictionary into `FUZZ_FOLDER`, whose name is the target's.
    pub fn begin() -> Self {
        let variable = |name| env::var(name).expect("`cargo xtask fuzz` starts this");
        let folder = PathBuf::from(variable("FUZZ_FOLDER"));
        let target = TARGETS.iter().find(|it| folder.ends_with(it.name));
        let target = target.expect("the folder is named for a target");
        let seeds = (target.seeds)();
        for (number, seed) in seeds.iter().enumerate() {
            write(&folder.join(format!("corpus/seed-{number}")), seed);
        }
        write(&folder.join("words"), dictionary(&seeds).as_bytes());
        panic::set_hook(Box::new(|fault| {
            let place = fault.location().map(|it| (it.file(), it.line()));
            let (file, line) = place.unwrap_or_default();
            let place = format!("{}-{line}", file.replace(['/', '\\'], "-"));
            *PANIC.lock().unwrap() = (place, fault.to_string());
        }));
        Self {
            target,
            folder,
            length: Duration::from_secs(variable("FUZZ_SECONDS").parse().expect("a number")),
            began: ProcessTime::now(),
            tried: AtomicU64::new(0),
            accepted: AtomicU64::new(0),
            sound: Mutex::new(seeds),
        }
    }

    pub fn try_one(&self, input: &[u8]) {
        let began = ProcessTime::now();
        let result = panic::catch_unwind(|| (self.target.run)(input));
        self.tried.fetch_add(1, Relaxed);
        match (result, began.elapsed()) {
            (Err(_), _) => {
                let (place, message) = &*PANIC.lock().unwrap();
                self.keep(place, message, input);
            }
            (_, time) if time > SLOW => self.keep("slow", &format!("took {time:?}"), input),
            (Ok(None), _) => {}
            (Ok(Some(())), _) => {
                let count = self.accepted.fetch_add(1, Relaxed) as usize;
                let mut sound = self.sound.lock().unwrap();
                match sound.len() < 2 * RECENT {
                    true => sound.push(input.into()),
                    false => sound[RECENT + count % RECENT] = input.into(),
                }
            }
        }
    }

    /// An accepted input, half of the time. libFuzzer's own choice is nearly always a refused one,
    /// since most new coverage is of syntax errors.
    pub fn sound_input(&self, seed: u32) -> Option<Vec<u8>> {
        let sound = self.sound.lock().unwrap();
        let pick = seed as usize % (2 * sound.len());
        sound.get(pick).cloned()
    }

    fn keep(&self, name: &str, message: &str, input: &[u8]) {
        let path = self.folder.join("findings").join(name);
        if !fs::metadata(&path).is_ok_and(|old| old.len() <= input.len() as u64) {
            write(&path, input);
            write(&path.with_added_extension("txt"), message.as_bytes());
        }
    }

    pub fn end_when_due(&self) {
        let time = self.began.elapsed();
        if time >= self.length {
            let [tried, accepted] = [&self.tried, &self.accepted].map(|it| it.load(Relaxed));
            println!("{tried} inputs, {accepted} accepted, {time:.0?} of CPU");
            process::exit(0);
        }
    }
}

#[allow(clippy::disallowed_methods, reason = "a corpus is generated")]
fn write(path: &Path, bytes: &[u8]) {
    files::overwrite(path, bytes).unwrap_or_else(|error| {
        eprintln!("{error}");
        process::exit(2)
    });
}
