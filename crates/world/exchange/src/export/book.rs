//! The pages that a vault and a journal both have, and the links between them.

use std::collections::HashMap;

use world::catalogue::Catalogue;
use world::entries::{Entry, EntryWriter, Fact, FactKind, Span, anchor};
use world::model::Collection::{self, *};
use world::model::Marks;
use world::{Lore, View, World};

/// Relations, routes, rumours and schemes have no pages: they are told on those of their people
/// and cities.
const CHAPTERS: [Collection; 12] = [
    Heroes, Kingdoms, Cities, Npcs, Wanderers, Places, Factions, Articles, Monsters, Quests,
    Events, Notes,
];

pub struct Page<'a> {
    pub list: Collection,
    pub row: usize,
    pub entry: Entry,
    pub marks: &'a Marks,
}

pub struct Book<'a> {
    pub world: &'a World,
    lore: &'a Lore,
    catalogue: Catalogue,
    /// Every page, chapter by chapter.
    pub pages: Vec<Page<'a>>,
    by_anchor: HashMap<String, usize>,
}

/// Plain words, or words that lead to a page.
pub struct Piece<'t>(pub &'t str, pub Option<usize>);

/// A whole entry, as the lines of one fact of another.
fn as_lines(entry: Entry) -> Vec<Vec<Span>> {
    let heading = format!(
        "{} ({}). {}",
        entry.title,
        entry.tags.join(", "),
        entry.text
    );
    let mut lines = vec![vec![heading.into()]];
    for mut fact in entry.facts {
        fact.lines[0].insert(0, format!("{}: ", fact.label).into());
        lines.append(&mut fact.lines);
    }
    lines
}

impl<'a> Book<'a> {
    pub fn new(view: &'a View, lore: &'a Lore) -> Self {
        let (world, writer) = (view.world(), EntryWriter::new(view, lore));
        let page = |list, row| Page {
            list,
            row,
            entry: writer.entry(list, row),
            marks: world.record(list, row).marks(),
        };
        let mut pages = Vec::new();
        for list in CHAPTERS {
            pages.extend(
                writer
                    .reading_order(list)
                    .into_iter()
                    .map(|row| page(list, row)),
            );
        }
        let anchors = pages.iter().map(|page| page.entry.anchor.clone());
        let by_anchor: HashMap<String, usize> = anchors.zip(0..).collect();
        for (row, scheme) in world.schemes.iter().enumerate() {
            let villain = (scheme.villain.iter()).map(|it| (Npcs, it.as_ref()));
            let steps = scheme.steps.iter().flat_map(|it| &it.city);
            let cities = (scheme.city.iter().chain(steps)).map(|it| (Cities, it.as_ref()));
            let page_of = |(list, id)| by_anchor.get(&anchor(list, world.row_of(list, id)?));
            if let Some(&page) = villain.chain(cities).find_map(page_of) {
                let label = lore.word(world.language(), Schemes.key());
                let lines = as_lines(writer.entry(Schemes, row));
                let facts = &mut pages[page].entry.facts;
                match facts.last_mut().filter(|fact| fact.label == label) {
                    Some(fact) => fact.lines.extend(lines),
                    None => facts.push(Fact {
                        label: label.into(),
                        kind: FactKind::Secret,
                        lines,
                    }),
                }
            }
        }
        for rumour in world
            .rumours
            .iter()
            .filter(|it| !it.truth.is_empty() && !it.is_old_news())
        {
            let city = world.row_of(Cities, rumour.city.as_ref());
            let Some(&page) = city.and_then(|row| by_anchor.get(&anchor(Cities, row))) else {
                continue;
            };
            let (label, facts) = (
                lore.word(world.language(), "truth"),
                &mut pages[page].entry.facts,
            );
            let line = vec![format!("“{}” {}", rumour.text, rumour.truth).into()];
            match facts.last_mut().filter(|fact| fact.label == label) {
                Some(fact) => fact.lines.push(line),
                None => facts.push(Fact {
                    label: label.into(),
                    kind: FactKind::Secret,
                    lines: vec![line],
                }),
            }
        }
        Self {
            world,
            lore,
            catalogue: Catalogue::new(view.clone(), lore, None),
            pages,
            by_anchor,
        }
    }

    pub fn word<'k>(&'k self, key: &'k str) -> &'k str {
        self.lore.word(self.world.language(), key)
    }

    /// Each chapter's list, and the numbers of its pages.
    pub fn chapters(&self) -> impl Iterator<Item = (Collection, std::ops::Range<usize>)> {
        let mut end = 0;
        self.pages
            .chunk_by(|a, b| a.list == b.list)
            .map(move |pages| {
                end += pages.len();
                (pages[0].list, end - pages.len()..end)
            })
    }

    pub fn page_at(&self, anchor: &str) -> Option<usize> {
        self.by_anchor.get(anchor).copied()
    }

    pub fn page_of(&self, list: Collection, row: usize) -> Option<usize> {
        self.page_at(&anchor(list, row))
    }

    /// The page of the city or the kingdom that a page's record is in.
    pub fn home(&self, page: usize, homes: Collection) -> Option<usize> {
        let (page, mut home) = (&self.pages[page], None);
        self.world
            .record(page.list, page.row)
            .links("", &mut |field, list, id| {
                if list == homes && ["cidade_id", "cidade_origem_id", "reino_id"].contains(&field) {
                    home = home.or(self.world.row_of(list, id));
                }
            });
        self.page_of(homes, home?)
    }

    /// The page that a name on page `from` links to. Of several records with that name, one that
    /// `from` refers to is preferred. A page's own name is not linked.
    fn meant(&self, from: usize, (list, row): (Collection, usize)) -> Option<usize> {
        let (page, name) = (&self.pages[from], self.world.record(list, row).label());
        let (own, mut meant) = (self.world.record(page.list, page.row), None);
        own.links("", &mut |_, list, id| {
            let other = self.world.row_of(list, id).map(|row| (list, row));
            meant = meant.or(other.filter(|it| self.world.record(it.0, it.1).label() == name));
        });
        let (list, row) = meant.unwrap_or((list, row));
        self.page_of(list, row).filter(|_| own.label() != name)
    }

    /// A sentence of page `from`, with each name in it as a link.
    pub fn prose<'t>(&self, from: usize, text: &'t str) -> Vec<Piece<'t>> {
        let mut names = Vec::new();
        self.catalogue.names_in(text, &mut |name, record| {
            let start = name.as_ptr().addr() - text.as_ptr().addr();
            names.push((start..start + name.len(), self.meant(from, record)));
        });
        names.sort_by_key(|name| name.0.start);
        let (mut pieces, mut done) = (Vec::new(), 0);
        for (name, page) in names {
            if name.start >= done {
                let (before, after) = (&text[done..name.start], &text[name.end..]);
                let bare = before
                    .strip_suffix("[[")
                    .filter(|_| after.starts_with("]]"));
                pieces.extend([
                    Piece(bare.unwrap_or(before), None),
                    Piece(&text[name.clone()], page),
                ]);
                done = name.end + if bare.is_some() { 2 } else { 0 };
            }
        }
        pieces.push(Piece(&text[done..], None));
        pieces
    }

    /// Markdown of page `from`, in which only `[[double brackets]]` are links. One that leads
    /// nowhere loses its brackets.
    pub fn note<'t>(&self, from: usize, text: &'t str) -> Vec<Piece<'t>> {
        let (mut pieces, mut rest) = (Vec::new(), text);
        while let Some((before, after)) = rest.split_once("]]") {
            match before.rsplit_once("[[") {
                Some((before, link)) => {
                    let (name, label) = link.split_once('|').unwrap_or((link, link));
                    // After the name of an embedded file comes its size.
                    let label = if before.ends_with('!') { name } else { label };
                    let named = |name| self.catalogue.named(name);
                    let record = named(name).or_else(|| named(name.split('#').next()?));
                    let page = record.and_then(|it| self.meant(from, it));
                    pieces.extend([
                        Piece(before.trim_end_matches('!'), None),
                        Piece(label, page),
                    ]);
                }
                None => pieces.push(Piece(&rest[..before.len() + 2], None)),
            }
            rest = after;
        }
        pieces.push(Piece(rest, None));
        pieces
    }

    pub fn line<'t>(&self, from: usize, spans: &'t [Span]) -> Vec<Piece<'t>> {
        let pieces =
            |span: &'t Span| match span.anchor.as_ref().and_then(|it| self.by_anchor.get(it)) {
                Some(&page) => vec![Piece(&span.text, Some(page))],
                None => self.prose(from, &span.text),
            };
        spans.iter().flat_map(pieces).collect()
    }
}

/// Whether a fact is only names, which read best on one line.
pub fn is_names(fact: &Fact) -> bool {
    let is_name =
        |line: &Vec<Span>| line.len() == 1 && line[0].anchor.is_some() && line[0].text.len() < 48;
    fact.lines.len() == 1 || fact.lines.iter().all(is_name)
}
