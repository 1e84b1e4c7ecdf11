//! Recognises the marks by which other people's files say that something is for the game master
//! only. A doubtful mark counts as one. The words are in `content/ferry/secrecy.toml`.

use std::collections::HashSet;
use std::sync::LazyLock;

use serde::{Deserialize, Deserializer};

use crate::cells::answer;
use crate::columns::bare;
use crate::kinds::words;

static MARKS: LazyLock<Marks> = LazyLock::new(|| {
    toml::from_str(include_str!("../../../../content/ferry/secrecy.toml"))
        .unwrap_or_else(|error| panic!("the built-in marks of secrecy: {error}"))
});

/// A longer run of words is prose, and not a label.
const LABEL_BYTES: usize = 48;
/// How far along its line the end of a spoiler is looked for.
const SPOILER_BYTES: usize = 4000;
/// The most words in a hiding phrase.
const PHRASE_WORDS: usize = 4;
/// The level of a bold line or a label that stands for a heading. Any real heading ends its section.
const BELOW_HEADINGS: usize = 7;

#[derive(Deserialize)]
struct Marks {
    hiding: Words,
    filler: Words,
    prose_keys: Words,
    sorting_keys: Words,
    showing_keys: Words,
    everyone: Words,
    callouts: Words,
}

/// Bare words, which a file lists between commas.
pub struct Words(HashSet<String>);

impl<'de> Deserialize<'de> for Words {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer).map(|all| Self(all.split(',').map(bare).collect()))
    }
}

impl Words {
    pub fn has(&self, word: &str) -> bool {
        self.0.contains(word)
    }
}

/// Whether a hiding word or phrase is anywhere in `text`.
pub fn has_mark(text: &str) -> bool {
    let words = words(text);
    (1..=PHRASE_WORDS).any(|length| {
        words
            .windows(length)
            .any(|it| MARKS.hiding.has(&it.concat()))
    })
}

/// Whether `text` says nothing else, like "GM only" or "Notas do mestre".
pub fn is_mark(text: &str) -> bool {
    let says_no_more = |word: &String| MARKS.hiding.has(word) || MARKS.filler.has(word);
    text.len() <= LABEL_BYTES
        && (MARKS.hiding.has(&bare(text)) || words(text).iter().all(says_no_more) && has_mark(text))
}

/// Whether `text` has "(secret)" or "(GM only: …)" in it.
pub fn has_mark_in_brackets(text: &str) -> bool {
    let mut extra_cells = text.split('(').skip(1);
    extra_cells.any(|aside| aside.split([')', ':']).next().is_some_and(is_mark))
}

/// Whether `text` has a tag such as `#secret` or `#npc/gm-only`.
pub fn has_hiding_tag(text: &str) -> bool {
    text.match_indices('#').any(|(at, _)| {
        let opens_a_word = at == 0 || text[..at].ends_with(char::is_whitespace);
        let tag = || text[at + 1..].split(char::is_whitespace).next();
        opens_a_word && tag().is_some_and(has_mark)
    })
}

/// The outermost folder may be the campaign's name, such as "Secret Isle", so only all of it counts.
pub fn is_hiding_folder(folder: &str) -> bool {
    let (outermost, inner) = folder.split_once('/').unwrap_or((folder, ""));
    is_mark(outermost) || inner.split('/').any(has_mark)
}

/// Whether a property, or a cell under its header, hides its record.
pub fn hides(key: &str, value: &str) -> bool {
    let name = bare(key);
    if MARKS.showing_keys.has(&name) {
        answer(value) != Some(true) && !MARKS.everyone.has(&bare(value))
    } else if MARKS.sorting_keys.has(&name) {
        has_mark(value)
    } else if !is_mark(key) || value.is_empty() {
        false
    } else if MARKS.prose_keys.has(&name) {
        // "Secret" may as well hold the secret itself.
        let first = value.split([' ', ',']).next();
        first.and_then(answer) == Some(true) || is_mark(value)
    } else {
        answer(value) != Some(false)
    }
}

/// Whether a property says that its note is for players, as `publish: true` does.
pub fn publishes(key: &str, value: &str) -> bool {
    let is_about_the_note = !["known", "conhecido", "conhecida"].contains(&bare(key).as_str());
    is_about_the_note && MARKS.showing_keys.has(&bare(key)) && !hides(key, value)
}

/// Whether it is like `secret: true`, which is no text for a field of that name.
pub fn is_only_a_mark(key: &str, value: &str) -> bool {
    answer(value).is_some() && is_mark(key)
}

pub struct Line<'t> {
    pub whole: &'t str,
    /// What is outside every comment, secret callout and section for the game master.
    pub open: String,
    /// The rest of it.
    pub secret: String,
    /// Whether it is part of a block of code.
    pub is_code: bool,
}

/// Text that runs to a closing mark, on this line or a later one.
struct Span {
    /// The start of a tag that may be nested in itself.
    nested: Option<String>,
    close: String,
    depth: u32,
}

/// The span that `rest` begins with, and the length of its opening. `rest` is in lower case.
fn opening(rest: &str) -> Option<(Span, usize)> {
    let span = |nested, close: &str| Span {
        nested,
        close: close.into(),
        depth: 1,
    };
    for (open, close) in [("%%", "%%"), ("<!--", "-->")] {
        if rest.starts_with(open) {
            return Some((span(None, close), open.len()));
        }
    }
    // Spoilers, as Discord and Reddit write them. Two bars alone are an empty cell of a table.
    for (open, close) in [("||", "||"), (">!", "!<")] {
        let inner = rest.strip_prefix(open);
        let inner = inner.map(|it| &it[..it.floor_char_boundary(SPOILER_BYTES)]);
        if inner.is_some_and(|it| it.starts_with(char::is_alphanumeric) && it.contains(close)) {
            return Some((span(None, close), open.len()));
        }
    }
    let tag = rest.strip_prefix('<')?.split(['<', '>']).next()?;
    let name = tag.split(|it: char| !it.is_ascii_alphabetic()).next()?;
    let is_secret = name == "details" || !name.is_empty() && has_mark(tag);
    is_secret.then(|| {
        let span = span(Some(format!("<{name}")), &format!("</{name}>"));
        (span, 1 + name.len())
    })
}

/// Splits a line into what is outside spans and what is inside them. A span that is never closed
/// runs to the end of the text.
fn around_spans(line: &str, span: &mut Option<Span>) -> (String, String) {
    if span.is_none() && !b"%<|!".iter().any(|it| line.as_bytes().contains(it)) {
        return (line.into(), String::new());
    }
    let (mut open, mut secret) = (String::new(), String::new());
    let (lower, mut at) = (line.to_ascii_lowercase(), 0);
    while let Some(letter) = line[at..].chars().next() {
        let (rest, mut length, mut is_secret) = (&lower[at..], letter.len_utf8(), true);
        match span {
            Some(inside) if rest.starts_with(&inside.close) => {
                length = inside.close.len();
                inside.depth -= 1;
                span.take_if(|it| it.depth == 0);
            }
            Some(inside) => {
                let nests = (inside.nested.as_ref()).is_some_and(|tag| rest.starts_with(tag));
                inside.depth += u32::from(nests);
            }
            None => {
                let may_open =
                    matches!(letter, '%' | '<' | '|' | '>') && !line[..at].ends_with('\\');
                match may_open.then(|| opening(rest)).flatten() {
                    Some((opened, opening)) => (*span, length) = (Some(opened), opening),
                    None => is_secret = false,
                }
            }
        }
        let side = if is_secret { &mut secret } else { &mut open };
        side.push_str(&line[at..at + length]);
        at += length;
    }
    (open, secret)
}

/// Where "GM only: …", "[DM: …]" or "SECRET - …" begins within a line. It runs to the line's end.
/// A label and colon that open the line are left to [`lines`], since they cover a whole paragraph.
fn labelled_aside(line: &str) -> Option<usize> {
    if !line.contains(':') && !line.contains('-') && line.is_ascii() {
        return None;
    }
    let mut start = 0;
    for (at, letter) in line.char_indices() {
        let is_dash = matches!(letter, '-' | '–' | '—') && line[..at].ends_with(' ');
        let (lead, label) = (&line[..start], &line[start..at]);
        let is_within = start > 0 && !lead.ends_with("[[") && !line.trim_start().starts_with('#');
        let ends_a_label = is_dash && (is_within || line.starts_with(char::is_alphabetic))
            || letter == ':' && is_within;
        if ends_a_label && is_mark(label.trim()) && !lead.contains("[!") {
            return Some(lead.trim_end_matches('[').len());
        }
        if matches!(letter, '.' | ',' | ';' | '!' | '?' | '[' | ':') {
            start = at + 1;
        }
    }
    None
}

/// Whether `> [!kind] Title` begins a secret. One that starts folded is.
fn is_secret_callout(words: &str) -> bool {
    let callout = words.strip_prefix("[!").and_then(|it| it.split_once(']'));
    callout.is_some_and(|(kind, title)| {
        title.starts_with('-') || MARKS.callouts.has(&bare(kind)) || has_mark(words)
    })
}

/// Each line of Markdown. A line such as `Secret: …` is left open if `is_secret_field` of its label.
pub fn lines<'t>(text: &'t str, is_secret_field: &dyn Fn(&str) -> bool) -> Vec<Line<'t>> {
    let (mut lines, mut rest) = (Vec::new(), text.lines().peekable());
    let (mut span, mut in_secret_paragraph) = (None, false);
    // The level of the heading of the secret section that a line is in.
    let mut section: Option<usize> = None;
    // The mark that opened a fenced block, and whether the block is secret.
    let mut fence: Option<(String, bool)> = None;
    while let Some(whole) = rest.next() {
        let (mut open, mut secret) = around_spans(whole, &mut span);
        if let Some(start) = labelled_aside(&open) {
            secret.insert_str(0, &open.split_off(start));
        }
        let words = open.trim_start_matches(['>', ' ', '\t']).trim_end();
        let is_quoted = open.trim_start().starts_with('>');
        in_secret_paragraph &= !whole.trim().is_empty();

        let mut in_secret_fence = fence.as_ref().is_some_and(|it| it.1);
        let is_code = |fence: &Option<(String, bool)>| {
            fence.as_ref().is_some_and(|it| !it.0.starts_with(':'))
        };
        let was_code = is_code(&fence);
        let title = words.trim_start_matches(['`', '~', ':']);
        let bar = &words[..words.len() - title.len()];
        if let Some((opened, _)) = &fence {
            if title.is_empty() && bar.starts_with(opened) {
                fence = None;
            }
        } else if bar.len() >= 3 && !title.contains(bar) {
            in_secret_fence = has_mark(title);
            fence = Some((bar.into(), in_secret_fence));
        }

        let title = words.trim_start_matches('#');
        let level = words.len() - title.len();
        let is_heading = level > 0 && title.starts_with(' ');
        if is_heading && !is_quoted && fence.is_none() {
            section.take_if(|section| level <= *section);
        }
        let is_rule = |line: &&str| line.starts_with("==") || line.starts_with("--");
        let (label, value) = words.split_once(':').unwrap_or((words, ""));
        let is_label_alone = value.trim_matches(['*', '_', ':', ' ']).is_empty();
        let looks_like_heading = words.starts_with(['*', '_']) && words.ends_with(['*', '_'])
            || words.ends_with(':')
            || rest.peek().is_some_and(is_rule);
        let opens = if is_heading {
            has_mark(title).then_some(level)
        } else if is_label_alone && label.len() <= LABEL_BYTES {
            (is_mark(label) || looks_like_heading && has_mark(label)).then_some(BELOW_HEADINGS)
        } else {
            let is_flag = !is_quoted && answer(value.trim_matches(['*', ':', ' '])).is_some();
            in_secret_paragraph |= is_mark(label) && !is_flag && !is_secret_field(label);
            None
        };
        in_secret_paragraph |= is_quoted && (opens.is_some() || is_secret_callout(words));
        section = section.or(opens.filter(|_| !is_quoted && !in_secret_fence));

        let is_secret = section.is_some()
            || in_secret_paragraph
            || in_secret_fence
            || has_mark_in_brackets(words)
            || has_hiding_tag(words);
        let (open, secret) = match is_secret {
            true => (String::new(), whole.into()),
            false => (open, secret),
        };
        lines.push(Line {
            whole,
            open,
            secret,
            is_code: was_code || is_code(&fence),
        });
    }
    lines
}

/// Splits Markdown into its open text and its secret text.
pub fn split(text: &str) -> (String, String) {
    // A trade such as "mestre" is the heading of nothing.
    if is_mark(text) && !text.contains(['\n', ':', '%', '(', '<', '|']) {
        return (text.trim().into(), String::new());
    }
    let (mut open, mut secret) = (String::new(), String::new());
    for line in lines(text, &|_| false) {
        let is_all_secret = !line.secret.is_empty() && line.open.trim().is_empty();
        for (text, part) in [(&mut open, &line.open), (&mut secret, &line.secret)] {
            let part = part.trim_end();
            if !(part.is_empty() && (is_all_secret || text.ends_with("\n\n"))) {
                *text += part;
                *text += "\n";
            }
        }
    }
    (open.trim().into(), secret.trim().into())
}
