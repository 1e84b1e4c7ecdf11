//! A battle's inputs, run-length encoded at four bytes to a run.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;

use crate::Input;

const DASH: u8 = 1;
const NOVA: u8 = 2;
/// The picked card's number is in the two bits above the buttons.
const PICK_SHIFT: u8 = 2;

/// Each run is its length in ticks (1 to 255), the stick's x and y, and the buttons.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct InputLog(Vec<[u8; 4]>);

impl InputLog {
    pub fn push(&mut self, input: Input) {
        let pick = if input.pick <= 3 { input.pick } else { 0 };
        let buttons =
            (u8::from(input.dash) * DASH) | (u8::from(input.nova) * NOVA) | (pick << PICK_SHIFT);
        let run = [1, input.x.cast_unsigned(), input.y.cast_unsigned(), buttons];
        match self.0.last_mut() {
            Some(last) if last[1..] == run[1..] && last[0] < u8::MAX => last[0] += 1,
            _ => self.0.push(run),
        }
    }

    pub fn inputs(&self) -> impl Iterator<Item = Input> {
        self.0.iter().flat_map(|&[length, x, y, buttons]| {
            let input = Input {
                x: x.cast_signed(),
                y: y.cast_signed(),
                dash: buttons & DASH != 0,
                nova: buttons & NOVA != 0,
                pick: buttons >> PICK_SHIFT,
            };
            std::iter::repeat_n(input, length.into())
        })
    }

    pub fn to_base64(&self) -> String {
        STANDARD.encode(self.0.as_flattened())
    }

    pub fn from_base64(text: &str) -> Option<Self> {
        let bytes = STANDARD.decode(text.trim()).ok()?;
        let (runs, rest) = bytes.as_chunks();
        let sound = |&[length, _, _, buttons]: &[u8; 4]| length > 0 && buttons >> PICK_SHIFT <= 3;
        (rest.is_empty() && runs.iter().all(sound)).then(|| Self(runs.to_vec()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_input_comes_back_and_a_long_hold_takes_few_runs() {
        let mut inputs = vec![Input::default(); 600];
        for bits in 0..=u8::MAX {
            inputs.push(Input {
                x: bits.cast_signed(),
                y: (!bits).cast_signed(),
                dash: bits & 1 == 1,
                nova: bits & 2 == 2,
                pick: bits / 4 % 4,
            });
        }
        let mut input_log = InputLog::default();
        inputs.iter().for_each(|&input| input_log.push(input));
        assert_eq!(input_log.0.len(), 3 + 256);
        let read = InputLog::from_base64(&input_log.to_base64()).unwrap();
        assert_eq!(read.inputs().collect::<Vec<_>>(), inputs);
    }

    #[test]
    fn a_pick_of_no_card_is_stored_as_none() {
        let mut input_log = InputLog::default();
        input_log.push(Input {
            pick: 65,
            ..Input::default()
        });
        assert_eq!(input_log.inputs().next(), Some(Input::default()));
    }
}
