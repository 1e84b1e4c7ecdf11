//! Parses statements into a [`Document`]: the header, the blocks and the lines under each.

mod cursor;
mod expression;
mod rule;

use cursor::Cursor;

use crate::lex::{Statement, statements};
use crate::syntax::{Document, Kind, Level, Mechanic, Meter};
use crate::{Place, RuleError, Vocabulary, limits};

pub(crate) const FORMAT_VERSION: f32 = 1.0;
const BLOCKS: [&str; 5] = ["game", "kind", "meter", "level", "mechanic"];

#[derive(Clone, Copy)]
enum Block {
    None,
    Game,
    Kind,
    Level,
    Mechanic,
}

/// Checks only a file's grammar. Names and types are left to [`check`](crate::check), so that an
/// archive entry can name roles that only a game will declare.
pub fn parse(source: &str, words: &'static Vocabulary) -> Result<Document, RuleError> {
    let start = Place { line: 1, column: 1 };
    if source.len() > limits::SOURCE_BYTES {
        let message = format!("the file is over {} KB", limits::SOURCE_BYTES / 1024);
        return Err(RuleError::new(
            start,
            message,
            "Check that it is a rules file.",
        ));
    }
    let first_line = format!("Start it with the line `rules 1 for {}`.", words.host);
    let mut lines = source.trim_start_matches('\u{FEFF}').lines().map(str::trim);
    let opening = lines.find(|line| !line.is_empty() && !line.starts_with('#'));
    match opening.map(|line| line.get(..5)) {
        None => return Err(RuleError::new(start, "the file is empty", first_line)),
        Some(Some(word)) if word.eq_ignore_ascii_case("rules") => {}
        Some(_) => {
            return Err(RuleError::new(
                start,
                "this is not a rules file",
                first_line,
            ));
        }
    }
    let statements = statements(source)?;
    let body = match statements.as_slice() {
        [first, body @ .., last] if is_end(last) => {
            header(Cursor::new(first, words))?;
            body
        }
        all => return Err(unended(all)),
    };
    let (mut document, mut block) = (Document::default(), Block::None);
    for statement in body {
        let mut cursor = Cursor::new(statement, words);
        block = line(&mut cursor, &mut document, block)?;
        cursor.finish()?;
    }
    Ok(document)
}

/// The host that a file's first line names, however faulty the rest is.
pub fn host_of(source: &str) -> Option<String> {
    let mut lines = source.trim_start_matches('\u{FEFF}').lines().map(str::trim);
    let opening = lines.find(|line| !line.is_empty() && !line.starts_with('#'))?;
    let words: Vec<_> = opening.split('#').next()?.split_whitespace().collect();
    match words[..] {
        [rules, _, _, host] if rules.eq_ignore_ascii_case("rules") => Some(host.to_lowercase()),
        _ => None,
    }
}

fn is_end(statement: &Statement) -> bool {
    matches!(statement.tokens.as_slice(), [(token, _)] if token.is("end"))
}

fn unended(statements: &[Statement]) -> RuleError {
    match statements.iter().find(|statement| is_end(statement)) {
        Some(end) => misplaced_end(end.tokens[0].1),
        None => RuleError::new(
            statements.last().map(|last| last.end).unwrap_or_default(),
            "the file stops before its closing `end`, so it may have been cut short",
            "Restore the rest of it, or add `end` as its last line.",
        ),
    }
}

fn misplaced_end(at: Place) -> RuleError {
    let help = "Keep one `end`, as the last line: blocks do not need their own.";
    RuleError::new(at, "there is more after this `end`", help)
}

fn header(mut cursor: Cursor) -> Result<(), RuleError> {
    let host = cursor.words.host;
    cursor.usage = format!("rules 1 for {host}");
    cursor.expect("rules")?;
    let at = cursor.place();
    let version = cursor.number()?;
    if version != FORMAT_VERSION {
        let message = format!("this file is in version {version} of the language");
        let help = "This release reads version 1: update Oddforge.";
        return Err(RuleError::new(at, message, help));
    }
    cursor.expect("for")?;
    let named = cursor.name("a host")?;
    if named.text != host {
        let message = format!("these rules are for `{}`, not `{host}`", named.text);
        let help = format!("Use a file that starts with `rules 1 for {host}`.");
        return Err(RuleError::new(named.at, message, help));
    }
    cursor.finish()
}

fn line(cursor: &mut Cursor, document: &mut Document, block: Block) -> Result<Block, RuleError> {
    let words = cursor.words;
    let head = cursor.name("a word at the start of the line")?;
    match head.text.as_str() {
        "end" => return Err(misplaced_end(head.at)),
        "game" => {
            cursor.usage = "game \"Title\"".into();
            document.title = cursor.text()?;
            return Ok(Block::Game);
        }
        "kind" if !words.kind_settings.is_empty() => {
            document.kinds.push(kind(cursor)?);
            return Ok(Block::Kind);
        }
        "level" if !words.level_settings.is_empty() => {
            cursor.usage = "level \"Title\"".into();
            let (title, settings) = (cursor.text()?, Vec::new());
            document.levels.push(Level { title, settings });
            return Ok(Block::Level);
        }
        "kind" | "level" => {
            let message = format!("rules for `{}` cannot declare a {}", words.host, head.text);
            return Err(RuleError::new(head.at, message, "Remove this block."));
        }
        "meter" => {
            document.meters.push(meter(cursor)?);
            return Ok(Block::None);
        }
        "mechanic" => {
            cursor.usage = "mechanic NAME".into();
            let (name, hint, rules) = (cursor.name("a name")?, None, Vec::new());
            document.mechanics.push(Mechanic { name, hint, rules });
            return Ok(Block::Mechanic);
        }
        _ => {}
    }
    let (kind, level) = (document.kinds.last_mut(), document.levels.last_mut());
    let (known, settings) = match (block, kind, level, document.mechanics.last_mut()) {
        (Block::Mechanic, .., Some(mechanic)) => {
            match head.text.as_str() {
                "on" => mechanic.rules.push(cursor.rule(head.at)?),
                "hint" => {
                    cursor.usage = "hint \"One plain line.\"".into();
                    mechanic.hint = Some(cursor.text()?);
                }
                other => {
                    let known = ["on", "hint"].into_iter().chain(BLOCKS);
                    return Err(RuleError::unknown(head.at, "word", other, known));
                }
            }
            return Ok(block);
        }
        _ if head.text == "on" => {
            let help = "Put a line `mechanic NAME` above it.";
            return Err(RuleError::new(head.at, "this rule is in no mechanic", help));
        }
        (Block::Game, ..) => (words.game_settings, &mut document.settings),
        (Block::Kind, Some(kind), ..) => (words.kind_settings, &mut kind.settings),
        (Block::Level, _, Some(level), _) => (words.level_settings, &mut level.settings),
        _ => return Err(RuleError::unknown(head.at, "word", &head.text, BLOCKS)),
    };
    settings.push(cursor.phrase(head, "setting", known, &BLOCKS)?);
    Ok(block)
}

fn kind(cursor: &mut Cursor) -> Result<Kind, RuleError> {
    cursor.usage = "kind NAME is ROLE".into();
    let name = cursor.name("a name")?;
    cursor.expect("is")?;
    let mut roles = vec![cursor.name("a role")?];
    while cursor.eat(",") || cursor.eat("and") {
        roles.push(cursor.name("a role")?);
    }
    let settings = Vec::new();
    Ok(Kind {
        name,
        roles,
        settings,
    })
}

fn meter(cursor: &mut Cursor) -> Result<Meter, RuleError> {
    cursor.usage = "meter NAME up to 3 [from 1] [drains 0.5] [kept] [hidden]".into();
    let name = cursor.name("a name")?;
    cursor.expect("up")?;
    cursor.expect("to")?;
    let mut meter = Meter {
        name,
        max: cursor.bounded(0.001, limits::NUMBER)?,
        start: 0.0,
        drain: 0.0,
        kept: false,
        hidden: false,
    };
    loop {
        if cursor.eat("from") {
            meter.start = cursor.bounded(0.0, meter.max)?;
        } else if cursor.eat("drains") {
            meter.drain = cursor.number()?;
        } else if cursor.eat("kept") {
            meter.kept = true;
        } else if cursor.eat("hidden") {
            meter.hidden = true;
        } else {
            return Ok(meter);
        }
    }
}
