//! Deals and writes the entries of one lair, so that a world's lairs do not repeat each other.

use rng::Dice;
use world::model::{Language, Part, PartKind};
use world::{Lore, Narrator, Parts, Passage, World};

use super::site::{self, Site};
use crate::content::{Deck, Entry, say};

/// The lairs of a world are dealt to in turn, from decks that are shuffled again after this many.
const LAIRS_PER_DEAL: usize = 16;
/// About how many rooms of each slot a lair draws, if it has that slot.
const ROOMS_DRAWN: [(&str, usize); 11] = [
    ("entry", 1),
    ("hall", 1),
    ("side", 5),
    ("upper", 3),
    ("chapel", 2),
    ("yard", 1),
    ("cellar", 1),
    ("vault", 1),
    ("cavern", 1),
    ("hold", 2),
    ("cabin", 1),
];

pub struct Writer<'w, 'p, 'a> {
    pub world: &'w World,
    pub site: &'w Site,
    pub language: Language,
    pub dice: Dice,
    pub passage: Passage<'p, 'a>,
    names: &'w mut dyn FnMut(bool, &mut Dice) -> String,
    /// The sites of the lairs that are dealt to before this one.
    earlier: Vec<Site>,
    shuffle: Dice,
    decks: Vec<(String, Deck)>,
}

pub fn with_writer(
    world: &World,
    lore: &Lore,
    row: usize,
    site: &Site,
    rerolls: u32,
    work: &mut dyn FnMut(&mut Writer),
) {
    let (place, mut dice) = (&world.places[row], site::dice(world, row, rerolls));
    let lairs: Vec<usize> = (0..row).filter(|&it| world.places[it].is_lair()).collect();
    let deal = lairs.len() / LAIRS_PER_DEAL;
    let (earlier, shuffle) = match rerolls {
        0 => (
            &lairs[deal * LAIRS_PER_DEAL..],
            world.dice().stream("decks").nth(deal as u64),
        ),
        _ => (&[][..], dice.stream("decks")),
    };
    let parts = Parts::default();
    let mut narrator = Narrator::new(&parts, dice.stream("narrator"));
    let mut passage = Passage::new(world, lore, &mut narrator);
    if let Some(city) = world.row_of(world::model::Collection::Cities, place.city.as_ref()) {
        passage.in_city(city);
        let residents = world.cities[city].npcs.iter();
        let rows =
            residents.filter_map(|id| world.row_of(world::model::Collection::Npcs, id.as_ref()));
        let rows: Vec<usize> = rows.filter(|&it| world.npcs[it].is_at_large()).collect();
        if let Some(&npc) = dice.pick(&rows) {
            passage.with_npc(npc);
        }
    }
    work(&mut Writer {
        world,
        site,
        language: world.language(),
        dice,
        passage,
        names: &mut world.local_names(lore, &place.city),
        earlier: earlier
            .iter()
            .map(|&row| Site::of(world, row, None))
            .collect(),
        shuffle,
        decks: Vec::new(),
    });
}

impl Writer<'_, '_, '_> {
    fn deck(&mut self, table: &str) -> &mut Deck {
        let known = self.decks.iter().position(|it| it.0 == table);
        let index = known.unwrap_or_else(|| {
            let mut deck = Deck::new(table, &self.shuffle);
            for site in &self.earlier {
                deal_to(site, table, &mut deck);
            }
            self.decks.push((table.into(), deck));
            self.decks.len() - 1
        });
        &mut self.decks[index].1
    }

    /// The next entry of `table` that is `wanted`.
    pub fn draw_if(
        &mut self,
        table: &str,
        wanted: &dyn Fn(&Entry) -> bool,
    ) -> Option<&'static Entry> {
        self.deck(table).draw(wanted)
    }

    /// The next entry of `table` that suits this lair or `tag`, with its texts. One that mentions
    /// what the world lacks is passed over.
    pub fn deal(&mut self, table: &str, tag: &str) -> Option<(&'static Entry, Vec<String>)> {
        let [set, fabric] = self.site.tags();
        (0..8).find_map(|_| {
            let entry = self.draw_if(table, &|it| it.fits(&[set, fabric, tag]))?;
            Some((entry, self.write(entry)?))
        })
    }

    /// The templates of an entry's texts.
    pub fn write(&mut self, entry: &Entry) -> Option<Vec<String>> {
        if entry.en.iter().any(|it| it.contains("{$name}")) {
            let name = (self.names)(self.dice.chance(0.5), &mut self.dice);
            self.passage.words("name", &name);
        }
        let write = |index| {
            let written = self.passage.phrase(&entry.text(index).ok()?)?;
            Some(if written.template.is_empty() {
                written.text
            } else {
                written.template
            })
        };
        (0..entry.en.len()).map(write).collect()
    }

    /// Gives `{$name}` a number.
    pub fn give(&mut self, name: &'static str, number: u32) {
        self.passage.words(name, &number.to_string());
    }

    /// The phrase `key` of words.toml, filled with `values`.
    pub fn say(&self, key: &str, values: &[String]) -> String {
        say(
            self.language,
            key,
            &values.iter().map(String::as_str).collect::<Vec<_>>(),
        )
    }
}

/// Draws from `deck` about as much as the lair at `site` does.
fn deal_to(site: &Site, table: &str, deck: &mut Deck) {
    if table == "room" {
        for (slot, count) in ROOMS_DRAWN {
            let tag = format!("{}.{slot}", site.set);
            for _ in 0..count + 2 * usize::from(slot == "side" && site.tags()[1] == "rock") {
                deck.draw(&|it| it.fits(&[&tag]));
            }
        }
        return;
    }
    let twice = matches!(table, "trap" | "occupants" | "valuable" | "curio");
    for _ in 0..1 + usize::from(twice) {
        deck.draw(&|it| it.fits(&site.tags()) || it.fits(&["low", "high"]));
    }
}

/// A part with the difficulty and the harm of the entry that it was written from.
pub fn part(kind: PartKind, text: String, entry: &Entry) -> Part {
    Part {
        kind,
        text,
        difficulty: entry.difficulty(),
        harm: entry.harm(),
        ..Part::default()
    }
}
