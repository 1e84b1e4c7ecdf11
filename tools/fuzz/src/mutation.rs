//! Changes to whole words, numbers and lines. Unlike changes to bytes, most leave a text readable,
//! and so reach what lies behind its parser.

use std::collections::BTreeSet;
use std::ops::Range;

use rng::Dice;

const NUMBERS: &str = "0 1 -1 2 0.5 0.00001 -0.0 255 256 65536 999999999 -999999999 2147483648 \
    4294967295 4294967296 18446744073709551615 1e38 -1e38 1e308 1e-40";
const VALUES: [&str; 9] = [
    "\"\"",
    "\" \"",
    "\"İ̇ß😀\"",
    "\"{0}[[<&\"",
    "\"NaN\"",
    "null",
    "true",
    "[]",
    "{}",
];

/// Where each word, number and short quoted text is.
fn tokens(text: &str) -> Vec<Range<usize>> {
    let is_word = |it: char| it.is_alphanumeric() || "_-.".contains(it);
    let (mut found, mut at) = (Vec::new(), 0);
    while let Some(start) = text[at..].find(|it| is_word(it) || it == '"') {
        let (start, rest) = (at + start, &text[at + start..]);
        let length = match rest.strip_prefix('"') {
            Some(inside) => inside.find('"').map_or(1, |end| end + 2),
            None => rest.find(|it| !is_word(it)).unwrap_or(rest.len()),
        };
        // The words of a long text are tokens of their own.
        at = start + if length > 60 { 1 } else { length };
        at = text.ceil_char_boundary(at);
        found.push(start..at);
    }
    found
}

/// `None` leaves the change to the fuzzer.
pub fn mutate(input: &[u8], seed: u32) -> Option<Vec<u8>> {
    let mut dice = Dice::new(seed.into());
    let text = str::from_utf8(input).ok().filter(|_| dice.chance(0.7))?;
    if dice.chance(0.25) {
        let mut lines: Vec<_> = text.split_inclusive('\n').collect();
        let (line, at) = (*dice.pick(&lines)?, dice.below(lines.len() as u32) as usize);
        match dice.below(3) {
            0 => drop(lines.remove(at)),
            1 => lines.insert(at, lines[at]),
            _ => lines.insert(at, line),
        }
        return Some(lines.concat().into());
    }
    let tokens = tokens(text);
    let place = dice.pick(&tokens)?.clone();
    let numbers: Vec<_> = NUMBERS.split_whitespace().collect();
    let other = match text[place.clone()].parse::<f64>() {
        Ok(_) if dice.chance(0.8) => *dice.pick(&numbers)?,
        _ if dice.chance(0.2) => *dice.pick(&VALUES)?,
        _ => &text[dice.pick(&tokens)?.clone()],
    };
    Some(
        [&text[..place.start], other, &text[place.end..]]
            .concat()
            .into(),
    )
}

/// Every word of the seeds, as libFuzzer reads a dictionary.
pub fn dictionary(seeds: &[Vec<u8>]) -> String {
    let texts: Vec<_> = seeds.iter().map(|it| files::decode(it)).collect();
    let words = (texts.iter()).flat_map(|text| tokens(text).into_iter().map(|it| &text[it]));
    let words: BTreeSet<_> = words.filter(|it| (2..40).contains(&it.len())).collect();
    let escaped = |word: &str| String::from_iter(word.bytes().map(|it| format!("\\x{it:02x}")));
    String::from_iter(words.into_iter().map(|it| format!("\"{}\"\n", escaped(it))))
}
