//! Obsidian's `[[links]]` and embedded pictures.

use crate::paths::is_picture;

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
        path if text.contains("[[") => path.rsplit('/').next().unwrap_or(path),
        name => name,
    }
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

/// `text` with each `[words](Other%20Note.md)` as `[[Other Note|words]]`.
pub fn with_wiki_links(text: &str) -> String {
    let (mut linked, mut rest) = (String::new(), text);
    while let Some((before, after)) = rest.split_once("](") {
        let link = (before.rsplit_once('[').zip(after.split_once(')'))).filter(|(_, (path, _))| {
            path.split('#').next().is_some_and(|it| it.ends_with(".md")) && !path.contains("://")
        });
        match link {
            Some(((before, words), (path, after))) => {
                let path = percent_encoding::percent_decode_str(path).decode_utf8_lossy();
                linked += &format!("{before}[[{path}|{words}]]");
                rest = after;
            }
            None => {
                linked.extend([before, "]("]);
                rest = after;
            }
        }
    }
    linked + rest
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

/// The file that a line shows, as `![[name|size]]` or `![words](name)`, if it does nothing else.
pub fn shown(line: &str) -> Option<String> {
    let line = line.trim().strip_prefix('!')?;
    let wiki = line
        .strip_prefix("[[")
        .and_then(|it| it.strip_suffix("]]")?.split('|').next());
    let name = wiki.or_else(|| line.strip_suffix(')')?.split_once("](").map(|it| it.1))?;
    (is_picture(name) && !name.contains("://")).then(|| name.replace("%20", " "))
}
