//! Prints rules over the text that a designer typed, so that their comments and layout survive.

use rules::{Document, Vocabulary};

/// Each word that opens a block, and a line that can stand in for that opening.
const OPENINGS: [(&str, &str); 7] = [
    ("rules", ""),
    ("game", "game \"\""),
    ("kind", "kind any is wall"),
    ("meter", ""),
    ("level", "level \"\""),
    ("mechanic", "mechanic any"),
    ("end", ""),
];

/// One statement of a file as it was written.
#[derive(Default)]
struct Statement {
    /// The blank lines and comments above it.
    above: String,
    lines: String,
}

/// A line that opens a block, such as `kind gate is goal`, and the statements under it.
struct Block {
    /// Its index in `OPENINGS`.
    sort: usize,
    /// Empty unless it is a kind, a meter or a mechanic.
    name: String,
    statements: Vec<Statement>,
}

/// `document` as text. Whatever `typed` already says is kept as it is written there.
pub fn print_over(document: &Document, typed: &str, words: &'static Vocabulary) -> String {
    let printed = rules::print(document, words);
    let text = merge(blocks_of(typed), blocks_of(&printed), words);
    // Blocks are found without the parser, which has the last word on what the result means.
    match rules::parse(&text, words).is_ok_and(|it| it == *document) {
        true => text,
        false => printed,
    }
}

fn blocks_of(source: &str) -> Vec<Block> {
    let (mut blocks, mut above) = (Vec::<Block>::new(), String::new());
    for line in source.split_inclusive('\n') {
        let code = line.split('#').next().unwrap_or_default().to_lowercase();
        let words = code.split(|it: char| !it.is_alphanumeric() && it != '_');
        let mut words = words.filter(|it| !it.is_empty());
        let (first, second) = (words.next().unwrap_or_default(), words.next());
        if code.trim_start_matches('\u{FEFF}').trim().is_empty() {
            above += line;
            continue;
        }
        if let Some(sort) = OPENINGS.iter().position(|it| it.0 == first) {
            let name = second.filter(|_| ["kind", "meter", "mechanic"].contains(&first));
            blocks.push(Block {
                sort,
                name: name.unwrap_or_default().into(),
                statements: Vec::new(),
            });
        }
        let Some(block) = blocks.last_mut() else {
            continue;
        };
        let above = std::mem::take(&mut above);
        let continues = OPENINGS[block.sort].0 == "mechanic" && !["on", "hint"].contains(&first);
        match block.statements.last_mut().filter(|_| continues) {
            Some(rule) => rule.lines.extend([above.as_str(), line]),
            None => block.statements.push(Statement {
                above,
                lines: line.into(),
            }),
        }
    }
    if let Some(last) = blocks.last_mut().and_then(|it| it.statements.last_mut()) {
        last.lines += &above;
    }
    blocks
}

/// Keeps the typed blocks in their order. A new block goes after the last of its sort, or else
/// before the first of a later sort.
fn merge(typed: Vec<Block>, mut printed: Vec<Block>, words: &'static Vocabulary) -> String {
    let mut merged: Vec<(usize, String)> = Vec::new();
    for old in typed {
        let is_same = |it: &Block| (it.sort, &it.name) == (old.sort, &old.name);
        if let Some(index) = printed.iter().position(is_same) {
            merged.push((old.sort, updated(old, printed.remove(index), words)));
        }
    }
    for new in printed {
        let after_its_sort = merged.iter().rposition(|it| it.0 == new.sort);
        let place = (after_its_sort.map(|it| it + 1))
            .or(merged.iter().position(|it| it.0 > new.sort))
            .unwrap_or(merged.len());
        merged.insert(place, (new.sort, text_of(&new.statements)));
    }
    merged.into_iter().map(|it| it.1).collect()
}

fn text_of(statements: &[Statement]) -> String {
    let parts = statements.iter().flat_map(|it| [&it.above, &it.lines]);
    parts.map(String::as_str).collect()
}

/// The statements of `new`, each written as `old` has it if it has it.
fn updated(old: Block, new: Block, words: &'static Vocabulary) -> String {
    let (opening, stand_in) = OPENINGS[old.sort];
    let meaning = |opening: &str, text: &str| {
        let file = format!("rules 1 for {}\n{opening}\n{text}\nend", words.host);
        rules::parse(&file, words).ok()
    };
    let whole = text_of(&old.statements);
    if ["rules", "end"].contains(&opening)
        || meaning("", &whole) == meaning("", &text_of(&new.statements))
    {
        return whole;
    }
    let with_meaning = |(index, it): (usize, Statement)| {
        (
            meaning(if index > 0 { stand_in } else { "" }, &it.lines),
            it,
        )
    };
    let mut unused: Vec<_> = (old.statements.into_iter().enumerate().map(with_meaning)).collect();
    let mut slots = Vec::new();
    for (meant, statement) in new.statements.into_iter().enumerate().map(with_meaning) {
        let typed = unused.iter().position(|it| it.0 == meant);
        slots.push(typed.map(|it| unused.remove(it).1).ok_or(statement));
    }
    // A statement that has changed takes over the comments of the one that it replaces.
    let mut replaced = unused.into_iter().map(|it| it.1);
    let mut text = String::new();
    for slot in slots {
        let statement = slot.unwrap_or_else(|new| match replaced.next() {
            Some(old) => Statement {
                above: old.comments(),
                ..new
            },
            None => new,
        });
        text += &text_of(&[statement]);
    }
    text.extend(replaced.map(|it| it.comments()));
    text
}

impl Statement {
    /// All that is above it, and then each comment from its own lines on a line of its own.
    fn comments(&self) -> String {
        let own = self.lines.lines().filter_map(|line| {
            let outside_quotes = |&at: &usize| line[..at].matches('"').count() % 2 == 0;
            let start = line
                .match_indices('#')
                .map(|it| it.0)
                .find(outside_quotes)?;
            let indent = line.len() - line.trim_start().len();
            Some(format!("{}{}\n", &line[..indent], &line[start..]))
        });
        self.above.clone() + &own.collect::<String>()
    }
}
