//! Decides what somebody else's note is, by weighing everything that hints at it.

mod folders;
mod prose;
mod vault;

pub use self::folders::{folder_meaning, is_template_folder};
pub use self::vault::{Namesake, decide};
use crate::columns::bare;
use crate::kinds::{KINDS, Meaning, Sense, words};
use crate::note::front_matter::Properties;
use crate::note::outline::Outline;

/// A kind needs this much weight, and more than any other. Otherwise the note is a plain article.
const ENOUGH: u32 = 4;
/// With this much weight of its own, a narrower kind also gets the vague weight of the wider one.
const NARROWING: u32 = 3;
/// A note is in doubt unless its kind has this much weight, and leads by `SURE_LEAD`.
const SURE: u32 = 5;
const SURE_LEAD: u32 = 2;

/// One sign of a kind.
#[derive(Clone)]
struct Sign {
    kind: usize,
    weight: u32,
    /// Whether a narrower kind would show this sign too.
    is_vague: bool,
    /// The key of the words that describe it, and what goes in them.
    why: (&'static str, String),
}

#[derive(Default)]
struct Evidence(Vec<Sign>);

#[derive(Default)]
pub struct Verdict {
    /// `None` if nothing is sure enough.
    pub kind: Option<usize>,
    /// The kind that came next, if the verdict is in doubt.
    pub rival: Option<usize>,
    pub is_doubtful: bool,
    /// The signs of the kind, the weightiest first.
    pub reasons: Vec<(&'static str, String)>,
}

impl Evidence {
    fn add(&mut self, meaning: Meaning, weight: u32, why: &'static str, word: &str) {
        self.0.push(Sign {
            kind: meaning.kind,
            weight,
            is_vague: matches!(meaning.sense, Sense::Vague | Sense::Noun),
            why: (why, word.into()),
        });
    }

    fn properties(&mut self, front: &Properties, outline: &Outline) {
        let all = (front.iter().map(|it| (it, 8))).chain(outline.fields.iter().map(|it| (it, 6)));
        let mut tags = outline.tags.clone();
        for ((key, value), weight) in all {
            let name = bare(key);
            if KINDS.type_keys.has(&name) {
                let first = value
                    .split([',', '(', '/'])
                    .find_map(|it| KINDS.head(&words(it)));
                if let Some(meaning) = first {
                    let weight = if meaning.sense == Sense::Noun {
                        ENOUGH
                    } else {
                        weight
                    };
                    self.add(meaning, weight, "why_type", value);
                }
            } else if ["tags", "tag", "etiquetas"].contains(&name.as_str()) {
                tags.extend(value.split([',', '#']).map(Into::into));
            } else if let Some(&(kind, is_sure)) = KINDS.fields.get(&name) {
                let is_sure = is_sure && !KINDS.is_placeholder(value);
                // A town may say that it is a capital, where a kingdom names its own.
                if crate::cells::answer(value).is_none() || name != "capital" {
                    self.field(kind, if is_sure { ENOUGH } else { 2 }, "why_field", key);
                }
            }
        }
        for heading in &outline.headings {
            if let Some(&(kind, is_sure)) = KINDS.fields.get(&bare(heading)) {
                self.field(kind, if is_sure { 2 } else { 1 }, "why_heading", heading);
            }
        }
        for tag in tags
            .iter()
            .flat_map(|it| it.split_whitespace().chain([it.as_str()]))
        {
            let tag = tag.trim().trim_start_matches('#');
            let meanings = tag.rsplit('/').take(5).map(|it| KINDS.word(&bare(it)));
            // "world/city" is a kind, but so is "faction/harpers" on one of its members. Under "npc",
            // the rest only sorts people.
            let sorts_people = tag.contains('/') && meanings.clone().flatten().any(Meaning::is_npc);
            for (rank, meaning) in meanings.enumerate() {
                let Some(meaning) = meaning else { continue };
                let weight = match meaning.sense {
                    Sense::Noun => 2,
                    _ if sorts_people => 2 + NARROWING * u32::from(meaning.is_npc()),
                    _ if rank == 0 => SURE,
                    _ => NARROWING,
                };
                self.add(meaning, weight, "why_tag", tag);
            }
        }
    }

    fn field(&mut self, kind: usize, weight: u32, why: &'static str, key: &str) {
        self.0.push(Sign {
            kind,
            weight,
            is_vague: true,
            why: (why, key.into()),
        });
    }

    /// Adds that another note links to this one under a key or a heading.
    fn linked_under(&mut self, label: &str) {
        let by_key = KINDS.link_keys.get(&bare(label)).map(|&kind| Meaning {
            kind,
            sense: Sense::Vague,
            is_plural: false,
        });
        let meaning = by_key.or_else(|| folder_meaning(label));
        let is_new = |it: &Meaning| {
            let earlier = self
                .0
                .iter()
                .filter(|sign| sign.kind == it.kind && sign.why.0 == "why_link");
            earlier.count() < 2
        };
        if let Some(meaning) = meaning.filter(is_new) {
            self.add(meaning, NARROWING, "why_link", label);
        }
    }

    /// The weight of some signs. Many of one sort, such as fields, weigh little more than two.
    fn weight<'s>(signs: impl Iterator<Item = &'s Sign>) -> u32 {
        let mut by_sort = std::collections::BTreeMap::<&str, (u32, u32)>::new();
        for sign in signs {
            let (most, sum) = by_sort.entry(sign.why.0).or_default();
            (*most, *sum) = ((*most).max(sign.weight), *sum + sign.weight);
        }
        let capped = |(sort, (most, sum)): (&str, (u32, u32))| match sort {
            "why_field" => sum.min(6),
            "why_heading" | "why_link" => sum.min(ENOUGH),
            _ => most,
        };
        by_sort.into_iter().map(capped).sum()
    }

    fn verdict(&self) -> Verdict {
        let own = |kind: usize| self.0.iter().filter(move |it| it.kind == kind);
        let mut kinds: Vec<usize> = self.0.iter().map(|it| it.kind).collect();
        kinds.sort_unstable();
        kinds.dedup();
        let weigh = |&kind: &usize| {
            let (weight, narrows) = (Self::weight(own(kind)), &KINDS.kind[kind].narrows);
            // A class and a background are no sign that somebody plays this person.
            let is_named = own(kind).any(|it| it.weight >= NARROWING);
            let wider = (weight >= NARROWING && is_named && !narrows.is_empty())
                .then(|| KINDS.keyed(narrows));
            let vague = wider.map_or(0, |wider| Self::weight(own(wider).filter(|it| it.is_vague)));
            (
                if is_named || narrows.is_empty() {
                    weight + vague
                } else {
                    weight.min(NARROWING)
                },
                kind,
            )
        };
        let mut weighed: Vec<(u32, usize)> = kinds.iter().map(weigh).collect();
        weighed.sort_by_key(|it| std::cmp::Reverse(it.0));
        let (best, next) = (weighed.first().copied(), weighed.get(1).copied());
        let lead = best.map_or(0, |it| it.0) - next.map_or(0, |it| it.0);
        let Some((weight, kind)) = best.filter(|it| it.0 >= ENOUGH && lead > 0) else {
            return Verdict {
                rival: best.filter(|it| it.0 >= NARROWING).map(|it| it.1),
                is_doubtful: true,
                ..Verdict::default()
            };
        };
        let mut signs: Vec<&Sign> = own(kind).collect();
        signs.sort_by_key(|it| std::cmp::Reverse(it.weight));
        let is_doubtful = weight < SURE || lead < SURE_LEAD;
        Verdict {
            kind: Some(kind),
            rival: next
                .filter(|it| is_doubtful && it.0 >= NARROWING)
                .map(|it| it.1),
            is_doubtful,
            reasons: signs.into_iter().map(|it| it.why.clone()).collect(),
        }
    }
}
