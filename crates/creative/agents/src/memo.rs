//! Keeps what was measured of an unfinished version.
//!
//! A run that stops, as it does for each pasted reply, takes its version again from the start on the
//! stored replies. With these results it plays no game twice, and asks the very same questions.

use rng::Digest;
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::format::Requirements;

/// The name of the job that checks a page. Its latest results outlast their version, since the next
/// version is compared with one of them.
pub const PLAYTEST_JOB: &str = "playtest";

/// Where results are kept between runs. Losing one loses only time.
pub trait Measurements {
    fn get(&self, key: &str) -> Option<String>;

    fn put(&self, key: &str, result: &str);
}

#[derive(Clone, Copy, Default)]
pub struct Memo<'a>(pub Option<&'a dyn Measurements>);

impl Memo<'_> {
    /// The result of the job `name` on a game's text, which `work` gives unless it is known.
    pub fn recall<T: Serialize + DeserializeOwned>(
        self,
        (name, text, required): (&str, &str, Requirements),
        work: impl FnOnce() -> T,
    ) -> T {
        let context = (
            required.contract,
            required.parent.map(|it| &it.id),
            required.number,
        );
        self.recall_by(name, [&format!("{context:?}"), text], work)
    }

    /// The same, for a job that depends on two texts and no contract.
    pub fn recall_by<T: Serialize + DeserializeOwned>(
        self,
        name: &str,
        texts: [&str; 2],
        work: impl FnOnce() -> T,
    ) -> T {
        let Some(kept) = self.0 else {
            return work();
        };
        let mut digest = Digest::default();
        digest.bytes(texts[0].as_bytes());
        let key = format!("{name} {}", digest.bytes(texts[1].as_bytes()).hex());
        let known = kept.get(&key).and_then(|it| serde_json::from_str(&it).ok());
        known.unwrap_or_else(|| {
            let result = work();
            kept.put(&key, &serde_json::to_string(&result).unwrap_or_default());
            result
        })
    }
}

#[cfg(test)]
mod tests {
    use std::cell::RefCell;
    use std::collections::BTreeMap;

    use super::*;
    use crate::contract::Contract;

    impl Measurements for RefCell<BTreeMap<String, String>> {
        fn get(&self, key: &str) -> Option<String> {
            self.borrow().get(key).cloned()
        }

        fn put(&self, key: &str, result: &str) {
            self.borrow_mut().insert(key.into(), result.into());
        }
    }

    #[test]
    fn a_result_is_used_again_only_for_the_same_job_game_and_contract() {
        let (kept, plain, mut noted) =
            (RefCell::default(), Contract::default(), Contract::default());
        noted.note = "Slower.".into();
        let jobs = [
            ("check", "a", &plain),
            ("measure", "a", &plain),
            ("check", "b", &plain),
            ("check", "a", &noted),
            ("check", "a", &plain),
        ];
        let results = (1..).zip(jobs).map(|(count, (name, text, contract))| {
            let required = Requirements {
                contract,
                parent: None,
                number: 1,
            };
            Memo(Some(&kept)).recall((name, text, required), || count)
        });
        assert_eq!(results.collect::<Vec<u32>>(), [1, 2, 3, 4, 1]);
    }
}
