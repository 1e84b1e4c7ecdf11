//! A note's front matter, read as YAML. A property that is not valid YAML is taken as text, so that
//! one slip costs the note nothing else.

use std::collections::HashMap;

use yaml_rust2::parser::{Event, Parser};
use yaml_rust2::scanner::TScalarStyle;

/// Deeper values are taken as text.
const MAX_DEPTH: usize = 16;
/// An alias repeats only a value this short, so that a small note cannot grow large.
const MAX_ALIAS_BYTES: usize = 200;

pub type Properties = Vec<(String, String)>;

/// A note in its parts.
#[derive(Default)]
pub struct Parts<'t> {
    /// The items of a list are joined by commas, and keys within a key are lines of text.
    pub properties: Properties,
    /// The items of each property that is a list.
    pub lists: Vec<(String, Vec<String>)>,
    /// The `# comments` of its front matter.
    pub comments: Vec<String>,
    pub body: &'t str,
}

#[derive(Clone)]
enum Node {
    /// A scalar as it was written, so that `007` and `1.10` keep their digits.
    Text(String),
    List(Vec<Node>),
    Map(Vec<(String, Node)>),
}

impl Node {
    fn text(&self) -> String {
        let joined = |items: &[Node]| items.iter().map(Self::text).collect::<Vec<_>>().join(", ");
        match self {
            Self::Text(text) => text.clone(),
            // To YAML, a link without quotes is a list within a list.
            Self::List(items) => match &items[..] {
                [Self::List(inner)] if matches!(inner[..], [Self::Text(_), ..]) => {
                    format!("[[{}]]", joined(inner))
                }
                _ => joined(items),
            },
            Self::Map(pairs) => {
                let lines = pairs
                    .iter()
                    .map(|(key, value)| format!("{key}: {}", value.text()));
                lines.collect::<Vec<_>>().join("\n")
            }
        }
    }
}

struct Reader<'t> {
    parser: Parser<std::str::Chars<'t>>,
    anchors: HashMap<usize, String>,
}

impl Reader<'_> {
    fn next(&mut self) -> Option<Event> {
        Some(self.parser.next_token().ok()?.0)
    }

    fn node(&mut self, event: Event, depth: usize) -> Option<Node> {
        match event {
            Event::Scalar(text, style, anchor, _) => {
                let is_null = style == TScalarStyle::Plain && ["~", "null"].contains(&&*text);
                let text = if is_null { "" } else { text.trim() };
                if anchor > 0 && text.len() <= MAX_ALIAS_BYTES {
                    self.anchors.insert(anchor, text.into());
                }
                Some(Node::Text(text.into()))
            }
            Event::Alias(anchor) => self.anchors.get(&anchor).cloned().map(Node::Text),
            Event::SequenceStart(..) | Event::MappingStart(..) if depth < MAX_DEPTH => {
                let mut items = Vec::new();
                loop {
                    match self.next()? {
                        Event::SequenceEnd => return Some(Node::List(items)),
                        Event::MappingEnd => break,
                        event => items.push(self.node(event, depth + 1)?),
                    }
                }
                let mut items = items.into_iter();
                let pairs = std::iter::from_fn(|| Some((items.next()?.text(), items.next()?)));
                Some(Node::Map(pairs.collect()))
            }
            _ => None,
        }
    }
}

/// The keys and values of `yaml`, if it is one valid mapping.
fn mapping(yaml: &str) -> Option<Vec<(String, Node)>> {
    let mut reader = Reader {
        parser: Parser::new_from_str(yaml),
        anchors: HashMap::new(),
    };
    let first = [reader.next()?, reader.next()?, reader.next()?];
    let [Event::StreamStart, Event::DocumentStart, root] = first else {
        return None;
    };
    match (reader.node(root, 0)?, reader.next()?, reader.next()?) {
        (Node::Map(pairs), Event::DocumentEnd, Event::StreamEnd) => Some(pairs),
        _ => None,
    }
}

/// Reads each property by itself. `None` if the text is no properties at all.
fn one_by_one(head: &str) -> Option<Vec<(String, Node)>> {
    let mut blocks = Vec::<String>::new();
    for line in head.lines().filter(|line| !line.starts_with('#')) {
        match blocks.last_mut() {
            _ if line.contains(':') && !line.starts_with([' ', '\t', '-']) => {
                blocks.push(line.into())
            }
            Some(block) => block.extend(["\n", line]),
            None if line.trim().is_empty() => {}
            None => return None,
        }
    }
    let pairs = |block: &String| {
        let (key, value) = block.split_once(':').unwrap_or_default();
        let value = value.trim_start_matches(':').trim();
        let as_text = || vec![(key.trim().into(), Node::Text(value.into()))];
        let is_dataview = block[key.len()..].starts_with("::");
        mapping(block)
            .filter(|_| !is_dataview)
            .unwrap_or_else(as_text)
    };
    Some(blocks.iter().flat_map(pairs).collect())
}

pub fn parts(text: &str) -> Parts<'_> {
    with_front_matter(text).unwrap_or(Parts {
        body: text,
        ..Parts::default()
    })
}

fn with_front_matter(text: &str) -> Option<Parts<'_>> {
    let rest = text.trim_start().strip_prefix("---")?;
    if !rest.trim_start_matches([' ', '\t']).starts_with('\n') {
        return None;
    }
    let (head, body) = rest.split_once("\n---")?;
    let mut parts = Parts {
        body: body.trim_start_matches('-'),
        ..Parts::default()
    };
    for (key, node) in mapping(head).or_else(|| one_by_one(head))? {
        let text = node.text();
        if let Node::List(items) = &node {
            parts
                .lists
                .push((key.clone(), items.iter().map(Node::text).collect()));
        }
        parts
            .properties
            .push((key.trim_end_matches(':').into(), text));
    }
    if head.contains('#') {
        parts.keep_comments(head);
    }
    Some(parts)
}

impl Parts<'_> {
    /// YAML drops comments. They are the game master's words too, and `tags: #npc` is meant as a value.
    fn keep_comments(&mut self, head: &str) {
        let letters = |text: &str| -> String { text.matches(char::is_alphanumeric).collect() };
        let values: Vec<String> = self.properties.iter().map(|it| letters(&it.1)).collect();
        let mut key = "";
        for line in head.lines() {
            if !line.starts_with([' ', '\t', '-', '#']) {
                key = line.split(':').next().unwrap_or("").trim();
            }
            let own = self.properties.iter().position(|it| it.0 == key);
            let is_quoted = |at: usize| {
                let is_odd = |quote| line[..at].matches(quote).count() % 2 == 1;
                is_odd('"') || line.trim_end().ends_with('\'') && line[..at].contains(" '")
            };
            let is_comment = |&at: &usize| {
                let is_value = own.is_some_and(|own| values[own].contains(&letters(&line[at..])));
                at == 0 || line[..at].ends_with([' ', '\t']) && !is_quoted(at) && !is_value
            };
            let mut marks = line.match_indices('#').map(|it| it.0).take(MAX_DEPTH);
            let Some(at) = marks.find(is_comment) else {
                continue;
            };
            let is_tag = line[at + 1..].starts_with(char::is_alphabetic)
                && line[..at].trim_end().ends_with([':', '-']);
            match own
                .filter(|_| is_tag)
                .map(|own| &mut self.properties[own].1)
            {
                Some(value) => {
                    *value = format!("{value}, {}", line[at..].trim());
                    *value = value.trim_start_matches([',', ' ']).into();
                }
                None => self
                    .comments
                    .push(line[at..].trim_matches(['#', ' ']).into()),
            }
        }
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn front_matter_is_yaml_and_what_is_not_valid_yaml_is_text() {
        for (head, properties, comments) in [
            ("age: 52 # guessed\nid: 007", "age=52|id=007", "guessed"),
            (r#"{"type": "npc", "age": 3}"#, "type=npc|age=3", ""),
            (
                "home: [[Towns/Ford|the ford]]",
                "home=[[Towns/Ford|the ford]]",
                "",
            ),
            ("a: x: y\nb: [1, 2]\nc:: 3", "a=x: y|b=1, 2|c=3", ""),
            (
                "tags: #npc #gm-only\nb: \"# c\"",
                "tags=#npc #gm-only|b=# c",
                "",
            ),
            ("a: >\n  one\n  two\nb:\n  hp: 3", "a=one two|b=hp: 3", ""),
            ("a: &x [1]\nb: [*x, *x]", "a=1|b=[*x, *x]", ""),
        ] {
            let note = format!("---\n{head}\n---\nText");
            let parts = super::parts(&note);
            let pairs = parts
                .properties
                .iter()
                .map(|it| format!("{}={}", it.0, it.1));
            assert_eq!(pairs.collect::<Vec<_>>().join("|"), properties);
            assert_eq!(
                (&*parts.comments.concat(), parts.body),
                (comments, "\nText")
            );
        }
    }
}
