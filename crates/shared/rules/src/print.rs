//! Prints a document in the standard layout, which [`parse`](crate::parse) reads back unchanged.

use crate::parse::FORMAT_VERSION;
use crate::syntax::{
    Action, Arg, Change, Document, Expr, Mechanic, Meter, NOT_LEVEL, Phrase, Rule, SIGN_LEVEL,
    Slot, Target, Trigger,
};
use crate::vocabulary::{Piece, find_word};
use crate::{Vocabulary, Word};

const LINE_WIDTH: usize = 100;

pub fn print(document: &Document, words: &Vocabulary) -> String {
    let block = |head: String, settings: &[Phrase], known| {
        let lines = settings
            .iter()
            .map(|it| format!("\n  {}", phrase(it, known)));
        head + &lines.collect::<String>()
    };
    let mut blocks = vec![format!("rules {FORMAT_VERSION} for {}", words.host)];
    if !document.title.is_empty() || !document.settings.is_empty() {
        let head = format!("game {}", quoted(&document.title));
        blocks.push(block(head, &document.settings, words.game_settings));
    }
    for kind in &document.kinds {
        let roles: Vec<_> = kind.roles.iter().map(|role| role.text.as_str()).collect();
        let head = format!("kind {} is {}", kind.name.text, roles.join(", "));
        blocks.push(block(head, &kind.settings, words.kind_settings));
    }
    if !document.meters.is_empty() {
        blocks.push(
            document
                .meters
                .iter()
                .map(meter)
                .collect::<Vec<_>>()
                .join("\n"),
        );
    }
    for level in &document.levels {
        let head = format!("level {}", quoted(&level.title));
        blocks.push(block(head, &level.settings, words.level_settings));
    }
    blocks.extend(
        document
            .mechanics
            .iter()
            .map(|it| print_mechanic(it, words)),
    );
    blocks.push("end\n".into());
    blocks.join("\n\n")
}

pub fn print_mechanic(mechanic: &Mechanic, words: &Vocabulary) -> String {
    let mut lines = vec![format!("mechanic {}", mechanic.name.text)];
    lines.extend(
        mechanic
            .hint
            .iter()
            .map(|it| format!("hint {}", quoted(it))),
    );
    lines.extend(mechanic.rules.iter().map(|it| rule(it, words)));
    lines.join("\n  ")
}

fn meter(meter: &Meter) -> String {
    let mut line = format!("meter {} up to {}", meter.name.text, meter.max);
    for (word, value) in [("from", meter.start), ("drains", meter.drain)] {
        if value != 0.0 {
            line += &format!(" {word} {value}");
        }
    }
    for (word, on) in [(" kept", meter.kept), (" hidden", meter.hidden)] {
        if on {
            line += word;
        }
    }
    line
}

fn rule(rule: &Rule, words: &Vocabulary) -> String {
    let mut head = match &rule.trigger {
        Trigger::Start => "on start".into(),
        Trigger::Tick => "on tick".into(),
        Trigger::Every(seconds) => format!("on every {seconds}"),
        Trigger::Full(meter) => format!("on full {}", meter.text),
        Trigger::Empty(meter) => format!("on empty {}", meter.text),
        Trigger::Host(event) => format!("on {}", phrase(event, words.events)),
    };
    if let Some(condition) = &rule.condition {
        head += &format!(" if {}", expression(condition, 0));
    }
    let actions: Vec<_> = rule.actions.iter().map(|it| action(it, words)).collect();
    let line = format!("{head} do {}", actions.join(", "));
    match line.len() + 2 <= LINE_WIDTH {
        true => line,
        false => format!("{head} do\n    {}", actions.join(",\n    ")),
    }
}

fn action(action: &Action, words: &Vocabulary) -> String {
    match action {
        Action::Change {
            how,
            slot: changed,
            value,
        } => {
            let (slot, value) = (slot(changed), expression(value, 0));
            match how {
                Change::Set => format!("set {slot} to {value}"),
                Change::Add => format!("add {value} to {slot}"),
                Change::Take => format!("take {value} from {slot}"),
                Change::Scale => format!("scale {slot} by {value}"),
            }
        }
        Action::Boost {
            global,
            factor,
            seconds,
        } => {
            let (factor, seconds) = (expression(factor, 0), expression(seconds, 0));
            format!("boost {} by {factor} for {seconds}", global.text)
        }
        Action::Block => "block".into(),
        Action::Each {
            noun,
            filter,
            action,
        } => {
            let filter = filter
                .iter()
                .map(|it| format!(" where {}", expression(it, 0)));
            let filter: String = filter.collect();
            format!(
                "each {}{filter}: {}",
                noun.text,
                self::action(action, words)
            )
        }
        Action::Host(verb) => phrase(verb, words.verbs),
    }
}

fn phrase(phrase: &Phrase, known: &'static [Word]) -> String {
    let mut args = phrase.args.iter().map(|arg| match arg {
        Arg::Number(expr) => expression(expr, 0),
        Arg::Thing(thing) => target(thing),
        Arg::Kind(name) | Arg::Choice(name) => name.text.clone(),
        Arg::Text(text) => quoted(text),
    });
    let mut parts = vec![phrase.name.text.clone()];
    let word = find_word(known, &phrase.name.text);
    for piece in word.into_iter().flat_map(|(_, word)| word.pieces()) {
        parts.extend(match piece {
            Piece::Literal(word) => Some(word.into()),
            _ => args.next(),
        });
    }
    parts.join(" ")
}

fn quoted(text: &str) -> String {
    format!("\"{}\"", text.replace('\\', "\\\\").replace('"', "\\\""))
}

fn target(target: &Target) -> String {
    match target {
        Target::Noun(noun) => noun.text.clone(),
        Target::Picked { picker, noun } => format!("{} {}", picker.text, noun.text),
        Target::It(_) => "it".into(),
        Target::New(_) => "new".into(),
    }
}

fn slot(slot: &Slot) -> String {
    match &slot.thing {
        Some(thing) => format!("{}.{}", target(thing), slot.name.text),
        None => slot.name.text.clone(),
    }
}

/// Prints an expression, in brackets if it binds less tightly than `level`.
fn expression(expr: &Expr, level: u8) -> String {
    let (text, own) = match expr {
        Expr::Number(value) => return value.to_string(),
        Expr::Read(read) => return slot(read),
        Expr::Count(noun) => return format!("count({})", noun.text),
        Expr::Distance(from, to) => return format!("distance({}, {})", target(from), target(to)),
        Expr::Call(function, args) => {
            let args: Vec<_> = args.iter().map(|arg| expression(arg, 0)).collect();
            return format!("{}({})", function.spelling(), args.join(", "));
        }
        Expr::Negate(inner) => (format!("-{}", expression(inner, SIGN_LEVEL)), SIGN_LEVEL),
        Expr::Not(inner) => (format!("not {}", expression(inner, NOT_LEVEL)), NOT_LEVEL),
        Expr::Binary(operator, left, right) => {
            let own = operator.level();
            let (left, right) = (expression(left, own), expression(right, own + 1));
            (format!("{left} {} {right}", operator.spelling()), own)
        }
    };
    if own < level {
        format!("({text})")
    } else {
        text
    }
}
