//! Invents names in the sound of a culture, and gives none twice.

use foldhash::{HashMap, HashMapExt, HashSet, HashSetExt};
use rng::Dice;

use crate::lore::{Culture, Keywords, Lore, Syllables};
use crate::model::{Kingdom, World, fold};

/// No invented name contains these, since they would be rude to read aloud.
const RUDE_SYLLABLES: [&str; 22] = [
    "puta", "puto", "merd", "bost", "caga", "cago", "foda", "fode", "porra", "bund", "peid",
    "anus", "shit", "fuck", "cunt", "piss", "dick", "nig", "fag", "nazi", "rape", "tarad",
];

/// After this many tries a rude-sounding name is accepted, so that even a culture of one syllable
/// gets its names.
const MAX_POLITE_TRIES: u32 = 24;
/// With more names than this, every syllable is in use, so there is no point in avoiding repeats.
const SMALL_WORLD_NAMES: usize = 1_000;

pub struct NameGenerator<'a> {
    lore: &'a Lore,
    /// The names in use. They are folded, so that two names never differ only in an accent.
    taken: HashSet<String>,
    given: HashSet<String>,
    uses: HashMap<&'a str, u32>,
    bans: Keywords,
}

impl<'a> NameGenerator<'a> {
    pub fn new(lore: &'a Lore, world: &World) -> Self {
        let kingdoms = world.kingdoms.iter().map(|kingdom| &kingdom.name);
        let cities = world.cities.iter().map(|city| &city.name);
        let names = kingdoms
            .chain(cities)
            .chain(world.npcs.iter().map(|npc| &npc.name));
        Self {
            taken: names.map(|name| fold(name)).collect(),
            ..Self::apart(lore, world)
        }
    }

    /// One that does not know which names the world has, and so is quick to make.
    pub fn apart(lore: &'a Lore, world: &World) -> Self {
        Self {
            lore,
            bans: world.premise.bans(lore),
            taken: HashSet::new(),
            given: HashSet::new(),
            uses: HashMap::new(),
        }
    }

    /// The kingdom's culture or, for one that the game master made, one chosen by its name.
    pub fn culture(&self, kingdom: Option<&Kingdom>) -> &'a Culture {
        let cultures = &self.lore.culture;
        let own =
            (self.lore.cultures()).find(|culture| kingdom.is_some_and(|k| k.tongue == culture.key));
        own.unwrap_or(&cultures[kingdom.map_or(0, |kingdom| kingdom.name.len()) % cultures.len()])
    }

    /// The culture that names somebody of `ancestry` in `kingdom`.
    pub fn culture_of(&self, kingdom: Option<&Kingdom>, ancestry: &str) -> &'a Culture {
        let (cultures, local) = (&self.lore.culture, self.culture(kingdom));
        match self.lore.ancestry_in(ancestry).map(|it| it.names.as_ref()) {
            Some(Some(own)) => own,
            // A human among dwarves has no dwarf's name.
            Some(None) if cultures.iter().all(|it| it.key != local.key) => {
                &cultures[local.key.len() % cultures.len()]
            }
            _ => local,
        }
    }

    /// A name that is longer than a mortal's, so that nobody shares it.
    pub fn god(&mut self, culture: &'a Culture, feminine: bool, dice: &mut Dice) -> String {
        let endings = [&culture.male, &culture.female][usize::from(feminine)];
        self.unique(dice, |name_generator, links, dice| {
            name_generator.word(&culture.stems, culture, endings, links + 1, dice)
        })
    }

    pub fn kingdom(&mut self, culture: &'a Culture, dice: &mut Dice) -> String {
        self.unique(dice, |name_generator, links, dice| {
            name_generator.word(&culture.stems, culture, &culture.realm, links, dice)
        })
    }

    pub fn town(&mut self, culture: &'a Culture, dice: &mut Dice) -> String {
        self.unique(dice, |name_generator, links, dice| {
            name_generator.word(&culture.stems, culture, &culture.town, links, dice)
        })
    }

    pub fn month(
        &mut self,
        culture: &'a Culture,
        endings: &'a Syllables,
        dice: &mut Dice,
    ) -> String {
        self.unique(dice, |name_generator, links, dice| {
            name_generator.word(&culture.stems, culture, endings, links, dice)
        })
    }

    /// A single given name, for a saint, a founder or a river.
    pub fn legend(&mut self, culture: &'a Culture, dice: &mut Dice) -> String {
        let endings = if dice.chance(0.5) {
            &culture.male
        } else {
            &culture.female
        };
        let mut attempt = 0;
        loop {
            attempt += 1;
            let name = self.word(&culture.given, culture, endings, 0, dice);
            // A large world may name many places after one saint, but a small world does not.
            let fresh = !self.is_small() || self.given.insert(name.clone());
            if attempt > MAX_POLITE_TRIES || fresh && self.is_polite(&fold(&name)) {
                return name;
            }
        }
    }

    /// A given name and a family name: `family`, or a new one.
    pub fn person(
        &mut self,
        culture: &'a Culture,
        feminine: bool,
        family: Option<&str>,
        dice: &mut Dice,
    ) -> String {
        let endings = if feminine {
            &culture.female
        } else {
            &culture.male
        };
        self.unique(dice, |name_generator, links, dice| {
            let mut given = String::new();
            // A few tries are enough for a small world to repeat no given name.
            for _ in 0..3 {
                given = name_generator.word(
                    &culture.given,
                    culture,
                    endings,
                    family.map_or(0, |_| links),
                    dice,
                );
                if !name_generator.is_small() || name_generator.given.insert(given.clone()) {
                    break;
                }
            }
            match family {
                Some(family) => format!("{given} {family}"),
                None => format!(
                    "{given} {}",
                    name_generator.word(&culture.stems, culture, &culture.family, links, dice)
                ),
            }
        })
    }

    fn is_small(&self) -> bool {
        self.taken.len() < SMALL_WORLD_NAMES
    }

    /// Invents an unused name. Names grow longer as the short ones run out.
    fn unique(
        &mut self,
        dice: &mut Dice,
        invent: impl Fn(&mut Self, u32, &mut Dice) -> String,
    ) -> String {
        let mut attempt = 0;
        loop {
            let name = invent(self, attempt / 4, dice);
            let folded = fold(&name);
            if (attempt > MAX_POLITE_TRIES || self.is_polite(&folded)) && self.taken.insert(folded)
            {
                return name;
            }
            attempt += 1;
        }
    }

    fn word(
        &mut self,
        stems: &'a Syllables,
        culture: &'a Culture,
        endings: &'a Syllables,
        links: u32,
        dice: &mut Dice,
    ) -> String {
        let mut word = self.syllable(stems, dice).to_owned();
        let links = (0..links).map(|_| dice.pick(&culture.links.0).map_or("", String::as_str));
        for piece in links
            .collect::<Vec<_>>()
            .into_iter()
            .chain([self.syllable(endings, dice)])
        {
            if word.ends_with(|last| piece.starts_with(last)) {
                word.pop();
            }
            // "Otr" and "stan" cannot be said together without a vowel.
            let is_consonant = |letter: char| "bcdfgjklmnpqrstvwxz".contains(letter);
            let clustered = ["tr", "br", "dr", "sn", "fn", "dv", "rg", "nd", "st"]
                .iter()
                .any(|end| word.ends_with(end));
            if clustered && piece.starts_with(is_consonant) {
                word.push('a');
            }
            word.push_str(piece);
        }
        word
    }

    /// Draws a few syllables and takes the least used, so that the names of a small world do not
    /// sound alike.
    fn syllable(&mut self, list: &'a Syllables, dice: &mut Dice) -> &'a str {
        let mut draw = || dice.pick(&list.0).map_or("", String::as_str);
        if !self.is_small() {
            return draw();
        }
        let draws = [(); 4].map(|()| draw());
        let rarest = draws
            .into_iter()
            .min_by_key(|piece| self.uses.get(piece))
            .unwrap_or("");
        *self.uses.entry(rarest).or_default() += 1;
        rarest
    }

    /// Whether a name is neither rude nor an echo of a word that the premise excludes.
    fn is_polite(&self, folded: &str) -> bool {
        !RUDE_SYLLABLES.iter().any(|word| folded.contains(word)) && !self.bans.sound_in(folded)
    }
}
