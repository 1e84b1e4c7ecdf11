//! Azgaar's values, whose types vary between its versions.

use pulldown_cmark::{Event, Parser};
use rng::Vec2;
use serde_json::Value;
use world::model::fold;

/// Azgaar writes some numbers in quotes.
pub fn number(value: &Value) -> Option<f32> {
    let number = value
        .as_f64()
        .or_else(|| value.as_str()?.trim().parse().ok());
    number.map(|it| it as f32).filter(|it| it.abs() < 1e9)
}

pub fn index(value: &Value) -> usize {
    number(value).unwrap_or(0.0) as usize
}

pub fn is_set(value: &Value) -> bool {
    *value == true || index(value) > 0 || value.as_str().is_some_and(|it| fold(it) == "true")
}

pub fn text(value: &Value) -> String {
    match value {
        Value::Number(number) => number.to_string(),
        other => other.as_str().unwrap_or("").trim().into(),
    }
}

pub fn items(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

/// Deleted items stay in Azgaar's lists, marked as removed.
pub fn live(list: &Value) -> impl Iterator<Item = &Value> {
    let all = items(list).iter();
    all.filter(|item| item.is_object() && !is_set(&item["removed"]))
}

pub fn point(x: &Value, y: &Value) -> Option<Vec2> {
    Some(Vec2::new(number(x)?, number(y)?))
}

/// A legend is HTML, of which only the words are kept.
pub fn plain(html: &str) -> String {
    let mut pieces = html.split('<');
    let start = pieces.next().unwrap_or("").to_owned();
    let words = pieces.fold(start, |words, piece| {
        let (tag, rest) = piece.split_once('>').unwrap_or(("", piece));
        let ends_line = ["/p", "/div", "br", "/li"]
            .iter()
            .any(|it| tag.starts_with(it));
        words + if ends_line { "\n" } else { "" } + rest
    });
    let mut pieces = words.split('&');
    let start = pieces.next().unwrap_or("").to_owned();
    let words = pieces.fold(start, |words, piece| {
        match piece.split_once(';').and_then(entity) {
            Some((letters, rest)) => words + &letters + rest,
            None => words + "&" + piece,
        }
    });
    words.replace('\u{A0}', " ").trim().into()
}

/// The letters that `&name;` stands for, by the Markdown library's table of HTML's entities.
fn entity<'t>((name, rest): (&str, &'t str)) -> Option<(String, &'t str)> {
    let is_name = name.len() < 40
        && name
            .chars()
            .all(|it| it.is_ascii_alphanumeric() || it == '#');
    let entity = is_name.then(|| format!("&{name};"))?;
    let letters = Parser::new(&entity).filter_map(|event| match event {
        Event::Text(text) => Some(text.into_string()),
        _ => None,
    });
    Some((letters.collect(), rest))
}

/// The web addresses that a legend links to or frames, each once, as lines of Markdown.
pub fn links(html: &str) -> String {
    let mut found = Vec::new();
    for (at, attribute) in html
        .match_indices("href=\"")
        .chain(html.match_indices("src=\""))
    {
        let address = plain(html[at + attribute.len()..].split('"').next().unwrap_or(""));
        let line = format!(
            "<{}>",
            address.replace(' ', "%20").replace(['<', '>', '\n'], "")
        );
        if ["https://", "http://"]
            .iter()
            .any(|it| address.starts_with(it))
        {
            found.push(line);
        }
    }
    found.sort();
    found.dedup();
    found.join("\n\n")
}

/// Repairs lone surrogates. Azgaar cuts some names in the middle of a letter, and JavaScript writes
/// the remaining half as an escape that other JSON readers refuse.
pub fn repair_surrogates(json: &str) -> String {
    let half = |at: usize| {
        let code = json.get(at..at + 6)?.strip_prefix("\\u")?;
        u16::from_str_radix(code, 16)
            .ok()
            .filter(|it| (0xD800..0xE000).contains(it))
    };
    let (mut whole, mut at) = (json.to_owned(), 0);
    while let Some(found) = json.as_bytes().iter().skip(at).position(|&it| it == b'\\') {
        at += found;
        at += match (half(at), half(at + 6)) {
            (Some(..0xDC00), Some(0xDC00..)) => 12,
            (Some(_), _) => {
                whole.replace_range(at + 2..at + 6, "fffd");
                6
            }
            (None, _) => 2,
        };
    }
    whole
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_legends_web_links_are_kept_once_and_no_others() {
        let legend = r#"<a href="https://a.example/?s=1&amp;t=2">See</a> <a href="javascript:x">x</a>
            <iframe src="https://a.example/?s=1&t=2"></iframe>"#;
        assert_eq!(super::links(legend), "<https://a.example/?s=1&t=2>");
    }
}
