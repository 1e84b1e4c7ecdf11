//! Obsidian's `[[links]]` and embedded pictures.

use crate::paths::{is_note, is_picture};

const MAX_ADDRESS_BYTES: usize = 2000;

/// What `[[Folder/Note#Heading|Label]]` leads to, and its label if it has one. Plain text leads to itself.
pub fn target(text: &str) -> (&str, Option<&str>) {
    let Some(inner) = text
        .trim()
        .strip_prefix("[[")
        .and_then(|it| it.split("]]").next())
    else {
        return (text.trim(), None);
    };
    let (path, label) = inner
        .split_once('|')
        .map_or((inner, None), |it| (it.0, Some(it.1.trim())));
    let path = path.split('#').next().unwrap_or("").trim_end_matches('\\');
    (path.trim().trim_end_matches(".md"), label)
}

/// A link's last part, which is the name of its note.
pub fn name_in(text: &str) -> &str {
    match target(text).0 {
        path if text.trim_start().starts_with("[[") => path.rsplit('/').next().unwrap_or(path),
        name => name,
    }
}

/// Each link of `text`, brackets and all.
pub fn links(text: &str) -> impl Iterator<Item = &str> {
    text.split_inclusive("]]").filter_map(|piece| {
        let link = &piece[piece.rfind("[[")?..];
        (link.ends_with("]]") && !link.contains('\n')).then_some(link)
    })
}

/// `text` with each link, brackets and all, as `link` gives it, and the rest as `words` gives it.
pub fn rewritten(
    text: &str,
    words: fn(&str) -> String,
    link: &mut dyn FnMut(&str) -> String,
) -> String {
    let mut pieces = text.split("[[");
    let mut written = words(pieces.next().unwrap_or(""));
    for piece in pieces {
        written += &match piece.split_once("]]").filter(|it| !it.0.contains('\n')) {
            Some((inner, rest)) => link(&format!("[[{inner}]]")) + &words(rest),
            None => format!("[[{}", words(piece)),
        };
    }
    written
}

/// The address of a Markdown link, decoded, and the text after it. `after` follows the link's `](`.
fn address(after: &str) -> Option<(String, &str)> {
    let mut depth = 1;
    let closes = |letter: char| {
        depth += i32::from(letter == '(') - i32::from(letter == ')');
        depth == 0 || letter == '\n'
    };
    let end = after[..after.floor_char_boundary(MAX_ADDRESS_BYTES)].find(closes)?;
    let rest = after[end..].strip_prefix(')')?;
    let path = after[..end]
        .split(" \"")
        .next()?
        .trim_matches(['<', '>', ' ']);
    let path = percent_encoding::percent_decode_str(path).decode_utf8_lossy();
    (!path.contains("://")).then(|| (path.into(), rest))
}

/// `text` with each `[words](Other%20Note.md)` as `[[Other Note.md|words]]`.
pub fn with_wiki_links(text: &str) -> String {
    let mut linked = String::with_capacity(text.len());
    for line in text.split_inclusive('\n') {
        let mut rest = line;
        let is_row = line.trim_start_matches(['>', ' ']).starts_with('|');
        let bar = if is_row { "\\|" } else { "|" };
        while let Some((before, after)) = rest.split_once("](") {
            let link = (before.rsplit_once('[').zip(address(after)))
                .filter(|(_, (path, _))| path.split('#').next().is_some_and(is_note));
            match link {
                Some(((before, words), (path, after))) => {
                    linked += &format!("{before}[[{path}{bar}{words}]]");
                    rest = after;
                }
                None => {
                    linked.extend([before, "]("]);
                    rest = after;
                }
            }
        }
        linked += rest;
    }
    linked
}

/// The words that a reader sees: without escapes, and with each labelled link as its label.
pub fn plain(markdown: &str) -> String {
    let unescaped = |text: &str| {
        if text.is_ascii() && !text.as_bytes().contains(&b'\\') {
            return text.to_owned();
        }
        let (mut letters, mut words) = (text.chars().peekable(), String::new());
        while let Some(letter) = letters.next() {
            let escaped = letters.next_if(|next| letter == '\\' && next.is_ascii_punctuation());
            words.extend(escaped.or(Some(letter)).filter(|&it| it != '\u{200B}'));
        }
        words
    };
    rewritten(markdown, unescaped, &mut |link| {
        target(link).1.unwrap_or(link).into()
    })
}

/// The first picture that a line shows, as `![[name#place|size]]`, `![words](name)` or `<img src>`.
pub fn picture_in(line: &str) -> Option<String> {
    let embedded = line.match_indices("![").filter_map(|(at, _)| {
        let rest = &line[at + 1..];
        let rest = &rest[..rest.floor_char_boundary(MAX_ADDRESS_BYTES)];
        match rest.starts_with("[[") {
            true => Some(target(rest).0.to_owned()),
            false => Some(
                address(rest.split_once("](")?.1)?
                    .0
                    .split('#')
                    .next()?
                    .into(),
            ),
        }
    });
    let tagged = line.split("<img ").skip(1).filter_map(|tag| {
        let source = tag.split_once("src=\"")?.1.split('"').next()?;
        Some(address(&format!("{source})"))?.0)
    });
    embedded.chain(tagged).find(|path| is_picture(path))
}

/// The picture that a line shows, if it does nothing else.
pub fn shown(line: &str) -> Option<String> {
    let line = line.trim();
    let is_alone = line.starts_with("![") && (line.ends_with("]]") || line.ends_with(')'));
    picture_in(line).filter(|_| is_alone && !line.contains('\n'))
}
