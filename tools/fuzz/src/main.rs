//! Joins a [`Campaign`] to libFuzzer.

#![no_main]

use std::sync::LazyLock;

use fuzz::Campaign;
use libfuzzer_sys::{fuzz_mutator, fuzz_target, fuzzer_mutate};

static CAMPAIGN: LazyLock<Campaign> = LazyLock::new(Campaign::begin);

fuzz_target!(init: LazyLock::force(&CAMPAIGN), |input: &[u8]| CAMPAIGN.try_one(input));

fuzz_mutator!(|input: &mut [u8], size: usize, most: usize, seed: u32| {
    // libFuzzer takes an exit from inside the target for a crash.
    CAMPAIGN.end_when_due();
    let mut size = size;
    if let Some(sound) = CAMPAIGN.sound_input(seed).filter(|it| it.len() <= most) {
        size = sound.len();
        input[..size].copy_from_slice(&sound);
    }
    match fuzz::mutate(&input[..size], seed).filter(|it| it.len() <= most) {
        Some(changed) => {
            input[..changed.len()].copy_from_slice(&changed);
            changed.len()
        }
        None => fuzzer_mutate(input, size, most),
    }
});
