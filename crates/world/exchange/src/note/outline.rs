//! What the text of somebody else's note says about its subject. The text itself is left whole.

use super::front_matter::Properties;
use super::links::{links, picture_in, plain, with_wiki_links};
use crate::columns::bare;
use crate::kinds::KINDS;
use crate::secrecy;

/// A longer label is a sentence.
const MAX_KEY_BYTES: usize = 32;
/// What a note is about is looked for in the first bytes of its first few pieces of prose.
const MAX_OPENINGS: usize = 4;
const OPENING_BYTES: usize = 300;
/// A table's cell with fewer words is a header or a value.
const PROSE_WORDS: usize = 5;

#[derive(Default)]
pub struct Outline {
    /// The heading that opens the note.
    pub title: Option<String>,
    /// `Key: value` lines at the top, or under a heading such as "Details".
    pub fields: Properties,
    pub headings: Vec<String>,
    /// The `#tags` on lines of their own, or at the end of one near the top.
    pub tags: Vec<String>,
    /// The first line of prose.
    pub opening: String,
    /// The start of each of its first few lines, cells or descriptions.
    pub openings: Vec<String>,
    /// How often those say "he" or "his", and how often "she" or "her".
    pub pronouns: [u32; 2],
    /// Each link, with the label or heading that it is listed under, if it is listed.
    pub links: Vec<(String, Option<String>)>,
    /// The first picture.
    pub picture: Option<String>,
    /// The sections and callouts that say that they are for players.
    pub players_text: String,
    /// Whether a line such as `secret:: true` hides the whole note.
    pub is_hidden: bool,
}

/// Text without the marks of emphasis, or symbols, around it.
pub fn unadorned(text: &str) -> &str {
    let is_ornament = |it: char| {
        // An accent may follow its letter, as macOS writes it.
        let is_accent = ('\u{300}'..='\u{36F}').contains(&it);
        !it.is_alphanumeric() && !is_accent && !"[]()\"'“”‘’+~?!.%".contains(it)
    };
    text.trim_matches(is_ornament)
}

/// `Age:: 52`, `**Age:** 52` or `**Age**: 52`.
fn pair(text: &str) -> Option<(String, String)> {
    let (key, value) = text.split_once(':')?;
    let key = unadorned(key).trim_start_matches(['[', '(']);
    let is_label = key.len() <= MAX_KEY_BYTES && !key.contains("[[") && !value.starts_with("//");
    let value = value
        .trim_start_matches([':', '*', '_'])
        .trim_matches([' ', '*', '_']);
    is_label.then(|| (key.into(), value.into()))
}

/// The fields of a line: one, several between bars, or a table's row of a label and a value.
pub fn fields_in(line: &str) -> Properties {
    let line = line.trim_start_matches(['>', ' ', '\t']).trim_end();
    let is_row = line.starts_with('|');
    if !is_row && !line.contains(':') {
        return Vec::new();
    }
    let mut cells = vec![String::new()];
    for piece in line.trim_matches('|').split('|') {
        match cells.last_mut() {
            Some(last) if last.matches("[[").count() > last.matches("]]").count() => {
                last.extend(["|", piece]);
            }
            _ => cells.push(piece.into()),
        }
    }
    let pairs: Properties = cells.iter().filter_map(|cell| pair(cell)).collect();
    match &cells[..] {
        [_, key, value] if pairs.iter().all(|it| it.1.is_empty()) => {
            Vec::from_iter(pair(&format!("{}: {value}", key.replace(':', ""))))
        }
        _ => pairs,
    }
}

fn add_line(text: &mut String, line: &str) {
    if !(line.trim().is_empty() && text.ends_with("\n\n")) {
        text.extend([line.trim_end(), "\n"]);
    }
}

fn heading(line: &str) -> Option<(usize, &str)> {
    let title = line.trim_start_matches('#');
    let level = line.len() - title.len();
    (level > 0 && title.starts_with(' ')).then(|| (level, unadorned(title)))
}

/// "village", if `line` says "the village of" just before `link`.
fn introduced_as(line: &str, link: &str) -> Option<String> {
    let before = line[..line.find(link)?].trim_end_matches([' ', '*', '_']);
    let before = (before.strip_suffix(" of")).or(before.strip_suffix(" de"))?;
    let word = before.rsplit(' ').next()?;
    KINDS.polity(&bare(word)).map(|_| word.into())
}

/// Where the text for players ends.
#[derive(PartialEq)]
enum Until {
    Heading(usize),
    Quotation,
    Paragraph,
}

impl Outline {
    /// `name` is that of the note's file. A line such as `Secret: …` fills a field if
    /// `is_secret_field` of its label.
    pub fn of(body: &str, name: &str, is_secret_field: &dyn Fn(&str) -> bool) -> Self {
        let body = with_wiki_links(body.trim());
        let (mut outline, mut for_players) = (Self::default(), None);
        // Whether fields here are about the note's subject, and the level of the heading over them.
        let (mut is_summary, mut level) = (true, 0);
        let (mut in_statblock, mut has_text, mut titles) = (false, false, 0);
        for line in secrecy::lines(&body, is_secret_field) {
            let text = line.open.trim_start_matches('\u{FEFF}').trim();
            if line.is_code {
                if text.starts_with(['`', '~']) {
                    in_statblock = text.ends_with("statblock");
                } else if in_statblock && !line.open.starts_with([' ', '-']) {
                    outline
                        .fields
                        .extend(pair(text).filter(|it| bare(&it.0) != "name"));
                }
                continue;
            }
            // "GM only: …" makes a secret of its own paragraph, and not of the whole note.
            outline.is_hidden |= fields_in(line.whole).iter().any(|(key, value)| {
                let is_label = secrecy::is_mark(key) && !secrecy::is_only_a_mark(key, value);
                is_summary && !is_label && !value.is_empty() && secrecy::hides(key, value)
            });
            outline.note_players_text(text, &mut for_players);
            outline.picture = outline.picture.take().or_else(|| picture_in(text));
            if let Some((own, title)) = heading(text) {
                titles += usize::from(own == 1);
                let names_a_summary = title.split('/').any(|it| KINDS.summaries.has(&bare(it)))
                    || !has_text && name.len() > 3 && bare(title).contains(&bare(name));
                if !has_text && outline.title.is_none() && outline.headings.is_empty() && own == 1 {
                    outline.title = Some(plain(title));
                } else {
                    // "Stats" under "Her rivals" are a rival's.
                    is_summary = names_a_summary && (is_summary || own <= level);
                    level = if level == 0 { own } else { level.min(own) };
                    outline.headings.push(title.into());
                }
                continue;
            }
            let fields = fields_in(text);
            let item = text.trim_start_matches(['-', '*', '+', '>', '|', ' ']);
            for link in links(text) {
                let label = fields
                    .iter()
                    .find(|it| it.1.starts_with(link))
                    .map(|it| &it.0);
                let under = outline.headings.last().filter(|_| item.starts_with(link));
                let label = label.or(under).cloned();
                (outline.links).push((link.into(), label.or_else(|| introduced_as(text, link))));
            }
            let mut words = text.split_whitespace();
            if text.starts_with('#') && words.all(|it| it.starts_with('#')) {
                outline.tags.extend(text.split_whitespace().map(Into::into));
            } else if !text.is_empty() && !text.starts_with(['!', '<']) && text != "---" {
                has_text = true;
                let last = text.split_whitespace().rev().filter(|_| is_summary);
                (outline.tags).extend(last.take_while(|it| it.starts_with('#')).map(Into::into));
                let is_prose =
                    fields.is_empty() && !text.starts_with('|') && !item.starts_with("[!");
                if is_prose && outline.opening.is_empty() && outline.headings.len() <= 2 {
                    outline.opening = item.into();
                }
                if is_prose && outline.headings.len() <= 2 {
                    outline.add_opening(item);
                } else if is_summary || outline.headings.len() <= 1 {
                    outline.add_described(text, &fields);
                }
                outline
                    .fields
                    .extend(fields.into_iter().filter(|_| is_summary));
            }
        }
        // Where every section has the highest level, the first is no title.
        let is_section = |title: &mut String| {
            let key = bare(title);
            KINDS.summaries.has(&key) || KINDS.fields.contains_key(&key) || titles > 2
        };
        outline.headings.extend(outline.title.take_if(is_section));
        outline.players_text = outline.players_text.trim().into();
        outline
    }

    pub fn add_opening(&mut self, prose: &str) {
        if self.openings.len() == MAX_OPENINGS {
            return;
        }
        for word in prose.split(|it: char| !it.is_alphabetic()) {
            match word {
                "he" | "He" | "his" | "His" | "him" | "ele" | "Ele" | "dele" => {
                    self.pronouns[0] += 1
                }
                "she" | "She" | "her" | "Her" | "ela" | "Ela" | "dela" => self.pronouns[1] += 1,
                _ => {}
            }
        }
        let start = &prose[..prose.floor_char_boundary(OPENING_BYTES)];
        self.openings.push(start.into());
    }

    /// Adds the prose of a line such as `Description: …`, or of a table's row.
    fn add_described(&mut self, line: &str, fields: &Properties) {
        let described = fields.iter().find(|it| KINDS.summaries.has(&bare(&it.0)));
        let cell = line.strip_prefix("| ").filter(|_| fields.is_empty());
        let cell = cell.and_then(|it| it.split(" | ").next());
        let prose = described.map(|it| it.1.as_str()).or(cell);
        if let Some(prose) = prose.filter(|it| it.split_whitespace().count() >= PROSE_WORDS) {
            self.add_opening(prose);
        }
    }

    fn note_players_text(&mut self, text: &str, until: &mut Option<Until>) {
        let own = heading(text);
        until.take_if(|until| match until {
            Until::Heading(level) => own.is_some_and(|it| it.0 <= *level),
            Until::Quotation => !text.starts_with('>'),
            Until::Paragraph => text.is_empty() || own.is_some(),
        });
        let unquoted = text.trim_start_matches(['>', ' ']);
        let is_mark = |label: &str| label.len() < 64 && KINDS.for_players.has(&bare(label));
        let callout = unquoted
            .strip_prefix("[!")
            .and_then(|it| it.split_once(']'));
        match until {
            Some(Until::Quotation) => add_line(&mut self.players_text, unquoted),
            Some(_) => add_line(&mut self.players_text, text),
            None if callout.is_some_and(|it| is_mark(it.0) || is_mark(it.1)) => {
                *until = Some(Until::Quotation);
            }
            None if is_mark(text) => {
                *until = Some(own.map_or(Until::Paragraph, |it| Until::Heading(it.0)));
            }
            None => {}
        }
        if until.is_none() && !self.players_text.is_empty() {
            add_line(&mut self.players_text, "");
        }
    }
}
