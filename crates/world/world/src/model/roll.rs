//! Dice as they are written, such as `2d6+1d4-1`.

use std::str::FromStr;

use rng::Dice;

const MAX_DICE: u32 = 100;
const MAX_NUMBER: u32 = 10_000;
const MAX_TERMS: usize = 8;

/// A sum of terms, each a sign, a count and a number of sides. A plain number is stored as that
/// many dice of one side.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Roll(Vec<(i32, u32, u32)>);

impl FromStr for Roll {
    type Err = ();

    /// Empty text parses as a roll of no dice.
    fn from_str(text: &str) -> Result<Self, ()> {
        let text: String = text.split_whitespace().collect();
        let text = text.to_lowercase().replace('−', "-").replace('-', "+-");
        let number = |digits: &str| digits.parse().ok().filter(|&number| number <= MAX_NUMBER);
        let term = |term: &str| {
            let (sign, term) = term.strip_prefix('-').map_or((1, term), |rest| (-1, rest));
            let Some((count, sides)) = term.split_once('d') else {
                return Some((sign, number(term)?, 1));
            };
            let count = if count.is_empty() { 1 } else { number(count)? };
            let sides = number(sides).filter(|&sides| sides > 0 && count <= MAX_DICE)?;
            Some((sign, count, sides))
        };
        let terms = text.split('+').filter(|term| !term.is_empty());
        let terms: Option<Vec<_>> = terms.map(term).collect();
        terms
            .filter(|terms| terms.len() <= MAX_TERMS)
            .map(Self)
            .ok_or(())
    }
}

impl Roll {
    pub fn throw(&self, dice: &mut Dice) -> i32 {
        let term = |&(sign, count, sides): &(i32, u32, u32)| {
            let sum: u32 = match sides {
                1 => count,
                _ => (0..count).map(|_| dice.between(1..=sides)).sum(),
            };
            sign * sum as i32
        };
        self.0.iter().map(term).sum()
    }

    /// The mean result, rounded down.
    pub fn mean(&self) -> i32 {
        let doubled = |&(sign, count, sides): &(i32, u32, u32)| sign * (count * (sides + 1)) as i32;
        self.0.iter().map(doubled).sum::<i32>() / 2
    }
}
