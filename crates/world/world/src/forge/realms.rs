//! Kingdoms and their cities: where they stand, how they live, and the words for both.

use rng::Dice;

use super::{Counts, NameGenerator, setting};
use crate::geography::settling;
use crate::geography::sites::Terrain;
use crate::lore::{Culture, Deck, Facts, Fit, Government, Line, Lore, Narrator, Noun, Tags, Text};
use crate::model::*;
use crate::story::roles::Roles;
use crate::story::state::{StoryState, land_tags};
use crate::story::telling::joined;
use crate::story::theme::Theme;
use crate::text::{GeneratedText, SetGenerated};

pub fn add_kingdoms_and_cities(
    world: &mut World,
    lore: &Lore,
    name_generator: &mut NameGenerator,
    counts: Counts,
    dice: Dice,
) {
    let Some(map) = world.map.clone() else { return };
    let terrain = Terrain::of(&map);
    let (kingdoms, cities) = (counts.kingdoms as usize, counts.cities as usize);
    let sites = settling::sites(&terrain, kingdoms, cities, dice.stream("sites"));
    let theme = Theme::of(world, lore);
    let mut cultures = cultures(lore, &theme, dice.stream("cultures"));
    let mut governments = governments(lore, &theme, dice.stream("governments"));
    let peoples = setting::peoples(world).map(|it| lore.ancestry_in(it.0)?.names.as_ref());
    let peoples = Vec::from_iter(peoples);
    let language = world.language();

    for (index, sites) in (0..).zip(sites.chunks(counts.cities as usize)) {
        let mut dice = dice.nth(index);
        let facts = Facts::default().and(land_tags(&terrain, sites[0]) | theme.tags);
        // An ancestry's first kingdom has its way of life, and every one has its names.
        let own = peoples.get(index as usize).copied().flatten();
        let own = own.filter(|it| theme.bans.spare(&it.people));
        let culture = own.or_else(|| cultures.draw(|culture| culture.needs.met(&facts)));
        let government = governments.draw(|it| can_govern(it, culture, facts));
        let row = world.kingdoms.add(kingdom(culture, government, language));
        let kingdom = &mut world.kingdoms[row];
        if let Some(Some(names)) = peoples.iter().cycle().nth(index as usize) {
            kingdom.tongue = names.key.clone();
        }
        let culture = name_generator.culture(Some(kingdom));
        kingdom.name = name_generator.kingdom(culture, &mut dice);
        for (rank, &cell) in sites.iter().enumerate() {
            let city = world.cities.add(City {
                name: name_generator.town(culture, &mut dice),
                kingdom: kingdom.id.clone(),
                ..setting::leaned(city(&terrain, cell, rank == 0, &mut dice), &theme)
            });
            kingdom.cities.push(world.cities[city].id.clone());
        }
        kingdom.capital = kingdom.cities.first().cloned();
    }
    name_world(world, lore, name_generator, dice.stream("name"));
}

/// The cultures that live by the world's livelihood come first.
pub fn cultures<'a>(lore: &'a Lore, theme: &Theme, dice: Dice) -> Deck<'a, Culture> {
    Deck::themed(&lore.culture, 0, dice, &|it| match theme
        .fit(&it.needs, theme.bans.spare(&it.people))
    {
        Fit::Plain if it.tags.meets(theme.trades()) => Fit::Favoured,
        fit => fit,
    })
}

pub fn governments<'a>(lore: &'a Lore, theme: &Theme, dice: Dice) -> Deck<'a, Government> {
    Deck::themed(&lore.government, 0, dice, &|it| {
        theme.fit(
            &it.needs,
            theme.bans.spare(&it.name) && theme.bans.spare(&it.title),
        )
    })
}

/// Whether a government suits both the land of the capital and its people.
pub fn can_govern(government: &Government, culture: Option<&Culture>, land: Facts) -> bool {
    let people = culture.map(|it| it.tags).unwrap_or_default();
    government.needs.met(&land.and(people))
}

pub fn name_world(
    world: &mut World,
    lore: &Lore,
    name_generator: &mut NameGenerator,
    mut dice: Dice,
) {
    let language = world.language();
    let name = name_generator.kingdom(
        name_generator.culture(world.kingdoms.iter().next()),
        &mut dice,
    );
    let title = dice
        .pick(&lore.world_name)
        .filter(|line| world.premise.bans(lore).spare(&line.text))
        .map(|line| line.text.fill(language, |_| Noun::proper(&name)));
    world.metadata.name = title.unwrap_or(name);
}

/// A kingdom with no name and no cities yet.
pub fn kingdom(
    culture: Option<&Culture>,
    government: Option<&Government>,
    language: Language,
) -> Kingdom {
    let say = |text: &Text| text.fill(language, |_| Noun::default());
    Kingdom {
        tongue: culture.map(|c| c.key.clone()).unwrap_or_default(),
        culture: culture.map(|c| say(&c.people)).unwrap_or_default(),
        regime: government.map(|g| g.key.clone()).unwrap_or_default(),
        government: government.map(|g| say(&g.name)).unwrap_or_default(),
        marks: Marks::generated(),
        ..Kingdom::default()
    }
}

pub fn city(terrain: &Terrain, cell: Cell, capital: bool, dice: &mut Dice) -> City {
    let appeal = terrain.appeal(cell);
    let highland =
        terrain.touches(cell, Biome::Mountains) || terrain.map.biome(cell) == Biome::Hills;
    let size = appeal + dice.within(-3.0..3.0);
    let (kind, people) = match size {
        _ if capital => (CityKind::Capital, 14_000..=48_000),
        5.5.. if terrain.touches(cell, Biome::Sea) => (CityKind::Port, 5_000..=13_000),
        _ if highland && dice.chance(0.6) => (CityKind::Fortress, 1_000..=3_500),
        7.0.. => (CityKind::City, 5_000..=12_000),
        4.2.. => (CityKind::Town, 1_100..=4_500),
        _ => (CityKind::Village, 180..=900),
    };
    let population = dice.between(people) / 10 * 10;
    let mut around = |middle: f32| (middle + dice.within(-8.0..8.0)) as i32;
    let big = f32::from(population >= 5_000);
    let normal = Gauges {
        prosperity: around(32.0 + 2.5 * appeal + 10.0 * big),
        safety: around(if kind == CityKind::Fortress {
            70.0
        } else {
            54.0
        }),
        unrest: around(18.0 + 9.0 * big),
        food: around(46.0 + 2.5 * appeal),
        prices: around(96.0 + 12.0 * big),
        ..Gauges::default()
    };
    City {
        kind,
        population,
        normal_population: population,
        cell: Some(cell),
        now: normal.clone(),
        normal,
        marks: Marks::generated(),
        ..City::default()
    }
}

/// Writes what each kingdom and city is like, from the land that it turned out to hold.
pub fn describe(story: &mut StoryState, dice: Dice) {
    let lore = story.lore;
    let deck = |lines, name| {
        story
            .theme
            .lines(lines, u32::from(name == "details"), dice.stream(name))
    };
    let [
        mut resources,
        mut conflicts,
        mut customs,
        mut settings,
        mut details,
        mut callings,
        mut portents,
    ] = [
        deck(&lore.resource, "resources"),
        deck(&lore.conflict, "conflicts"),
        deck(&lore.custom, "customs"),
        deck(&lore.setting, "settings"),
        deck(&lore.detail, "details"),
        deck(&lore.calling, "callings"),
        deck(&lore.portent, "portents"),
    ];
    let narrator = &mut Narrator::new(lore.parts(), dice.stream("parts"));
    let biomes = main_biomes(story.world).into_iter().enumerate();
    for (row, biome) in biomes.skip(story.kept.kingdoms) {
        let capital = story.world.kingdoms[row].capital.as_ref();
        let Some(capital) = capital.and_then(|id| story.world.cities.position(id)) else {
            continue;
        };
        let resource = line(story, capital, &mut resources, narrator, false);
        story.world.kingdoms[row].set_generated("recurso", resource);
        let conflict = line(story, capital, &mut conflicts, narrator, false);
        let custom = line(story, capital, &mut customs, narrator, false);
        let kingdom = &mut story.world.kingdoms[row];
        kingdom.set_generated("conflito", conflict);
        kingdom.set_generated("costume", custom);
        kingdom.biome = biome_name(lore, story.world.metadata.language, biome);
    }
    for row in story.kept.cities..story.city_indexes.len() {
        let setting = line(story, row, &mut settings, narrator, true);
        let detail = line(story, row, &mut details, narrator, true);
        let [calling, portent] =
            [&mut callings, &mut portents].map(|it| capital_line(story, row, it, narrator));
        let description = [calling, detail, portent].into_iter().fold(setting, joined);
        story.world.cities[row].set_generated("descricao", description);
    }
}

pub fn biome_name(lore: &Lore, language: Option<Language>, biome: Biome) -> String {
    let words = lore.biome.iter().rfind(|words| words.key == biome);
    words
        .zip(language)
        .map(|(words, language)| words.name[language as usize].clone())
        .unwrap_or_default()
}

/// A sentence that only a capital's description has: what it lives by, or how its god's fate shows.
pub fn capital_line(
    story: &StoryState,
    city: usize,
    deck: &mut Deck<Line>,
    narrator: &mut Narrator,
) -> GeneratedText {
    match story.city_indexes[city].tags.meets(Tags::named("capital")) {
        true => line(story, city, deck, narrator, true),
        false => GeneratedText::default(),
    }
}

/// Draws a line that fits `city`, and writes it as a phrase or as a sentence.
pub fn line(
    story: &StoryState,
    city: usize,
    deck: &mut Deck<Line>,
    narrator: &mut Narrator,
    is_sentence: bool,
) -> GeneratedText {
    let roles = Roles {
        near: story.foreign_neighbours(city).next(),
        lair: story.city_indexes[city].lairs.last().copied(),
        ..Roles::at(city)
    };
    story.passage(narrator, &roles).line(deck, is_sentence)
}

/// The biome that covers most of each kingdom.
pub fn main_biomes(world: &World) -> Vec<Biome> {
    let mut areas = vec![[0_u32; Biome::ALL.len()]; world.kingdoms.len()];
    if let Some(map) = &world.map {
        let owners: Vec<_> = world
            .cities
            .iter()
            .map(|city| world.kingdoms.position(&city.kingdom))
            .collect();
        for (&province, &biome) in map.provinces.0.iter().zip(&map.biomes.0) {
            if let Some(kingdom) = (province as usize)
                .checked_sub(1)
                .and_then(|city| owners[city])
            {
                areas[kingdom][biome as usize] += 1;
            }
        }
    }
    let widest = |area: &[u32; 12]| {
        Biome::ALL
            .into_iter()
            .filter(|b| b.is_land())
            .max_by_key(|&b| area[b as usize])
    };
    areas
        .iter()
        .map(|area| widest(area).unwrap_or(Biome::Grassland))
        .collect()
}
