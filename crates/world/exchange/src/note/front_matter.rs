//! Flat YAML as people type it and as Obsidian writes it again. `[[links]]` and colons without
//! quotes are taken as text, where a strict reader would refuse the note.

pub type Properties = Vec<(String, String)>;

/// A note in its parts.
pub struct Parts<'t> {
    /// The items of a list are joined by commas.
    pub properties: Properties,
    /// The `# comments` of its front matter.
    pub comments: Vec<String>,
    pub body: &'t str,
}

pub fn parts(text: &str) -> Parts<'_> {
    with_front_matter(text).unwrap_or(Parts {
        properties: Vec::new(),
        comments: Vec::new(),
        body: text,
    })
}

fn with_front_matter(text: &str) -> Option<Parts<'_>> {
    let rest = text.trim_start().strip_prefix("---")?;
    if !rest.trim_start_matches([' ', '\t']).starts_with('\n') {
        return None;
    }
    let (head, body) = rest.split_once("\n---")?;
    let (mut keys, mut comments) = (Vec::<(&str, Vec<&str>)>::new(), Vec::new());
    for line in head.lines() {
        let pair = line
            .split_once(':')
            .filter(|_| !line.starts_with([' ', '\t', '-']));
        match (pair, keys.last_mut()) {
            _ if line.starts_with('#') => comments.push(line.trim_matches(['#', ' ']).into()),
            (Some((key, first)), _) => keys.push((key, vec![first])),
            (None, Some((_, lines))) => lines.push(line),
            (None, None) if line.trim().is_empty() => {}
            // It was only a rule above some text.
            (None, None) => return None,
        }
    }
    let property = |(key, lines): (&str, Vec<&str>)| (unquoted(key), value(&lines, &mut comments));
    Some(Parts {
        properties: keys.into_iter().map(property).collect(),
        comments,
        body: body.trim_start_matches('-'),
    })
}

/// Reads a property's value from the rest of its key's line and the lines below it.
fn value(lines: &[&str], comments: &mut Vec<String>) -> String {
    let (first, below) = (lines[0].trim(), &lines[1..]);
    let mut filled = below.iter().filter(|line| !line.trim().is_empty());
    let indent = |line: &&str| line.len() - line.trim_start_matches(' ').len();
    let next = filled.clone().next().map_or("", |line| line.trim());
    match first.trim_end_matches(|it: char| "+-".contains(it) || it.is_ascii_digit()) {
        "|" => {
            let margin = filled.map(indent).min().unwrap_or(0);
            let lines = below.iter().map(|line| line.get(margin..).unwrap_or(""));
            lines.collect::<Vec<_>>().join("\n").trim().into()
        }
        ">" => folded(below),
        _ if first.is_empty() && next.starts_with("- ") => {
            let items = filled.map(|line| line.trim().trim_start_matches("- "));
            let items: Vec<String> = items.map(|item| scalar(item, comments)).collect();
            items.join(", ")
        }
        // Keys within a key are kept as lines of text.
        _ if first.is_empty()
            && !next.starts_with(['"', '\''])
            && filled.any(|line| line.contains(':')) =>
        {
            let lines: Vec<&str> = below.iter().map(|line| line.trim()).collect();
            lines.join("\n").trim().into()
        }
        _ => scalar(&folded(lines), comments),
    }
}

/// A long value is wrapped at spaces, and an empty line in it is a line break.
fn folded(lines: &[&str]) -> String {
    let mut text = String::new();
    for line in lines.iter().map(|line| line.trim()) {
        if line.is_empty() {
            text.push('\n');
        } else if !text.is_empty() && !text.ends_with('\n') {
            text.push(' ');
        }
        text += line;
    }
    text.trim().into()
}

fn scalar(text: &str, comments: &mut Vec<String>) -> String {
    let quote_ends = match text.chars().next() {
        Some(quote @ ('"' | '\'')) => text.rfind(quote).unwrap_or(0),
        _ => 0,
    };
    // Without a space after it, `#` more likely begins a tag.
    let text = match text[quote_ends..].split_once(" # ") {
        Some((before, comment)) => {
            comments.push(comment.trim().into());
            text[..quote_ends + before.len()].trim()
        }
        None => text,
    };
    let listed = text.strip_prefix('[').and_then(|it| it.strip_suffix(']'));
    match listed.filter(|it| !it.starts_with('[')) {
        Some(items) => {
            let items = serde_json::from_str::<Vec<String>>(text)
                .unwrap_or_else(|_| items.split(',').map(unquoted).collect());
            items.join(", ")
        }
        None if ["null", "~"].contains(&text) => String::new(),
        None => unquoted(text),
    }
}

fn unquoted(value: &str) -> String {
    let value = value.trim();
    let single = value
        .strip_prefix('\'')
        .and_then(|it| it.strip_suffix('\''));
    let double = || serde_json::from_str::<String>(&value.replace('\n', "\\n")).ok();
    single
        .map(|it| it.replace("''", "'"))
        .or_else(double)
        .unwrap_or_else(|| value.into())
}
