//! What lies around one day's march.

use rng::Vec2;

use super::Day;
use super::landmarks::{Landmarks, with_article};
use super::march::Stretch;
use super::teller::Scene;
use crate::days::{Phase, Sky};
use crate::geography::Grid;
use crate::lore::capitalised;
use crate::model::*;

/// A lair or a ruin makes itself felt this far away.
const NEAR_KM: f32 = 20.0;
/// A city's troubles are met this far out along its roads.
const OUTSKIRTS_KM: f32 = 40.0;
/// The flag and the word for each biome, in their stored order.
const BIOMES: [&str; 12] = [
    "sea",
    "lake",
    "tundra",
    "taiga",
    "forest",
    "jungle",
    "grassland",
    "savanna",
    "desert",
    "marsh",
    "hills",
    "mountains",
];

/// A lair or a city, and where it lies from the nearest point of the march.
pub struct Near {
    pub row: usize,
    pub km: f32,
    pub offset: Vec2,
}

pub struct Surroundings<'a> {
    pub world: &'a World,
    /// The players' view. Its map has the same cells, rivers and regions.
    pub seen: &'a World,
    pub map: &'a Map,
    pub landmarks: &'a Landmarks,
    pub stretch: &'a Stretch<'a>,
    pub earlier: &'a [Day],
    pub cells: Vec<Cell>,
    pub is_afloat: bool,
    pub is_on_road: bool,
    /// The key of the day's land. That of a picture is "unknown".
    pub land: &'static str,
    /// Both lists have the nearest first.
    pub lairs: Vec<Near>,
    pub cities: Vec<Near>,
    /// What every line of the day can test and mention.
    pub scene: Scene,
}

impl<'a> Surroundings<'a> {
    pub fn new(
        world: &'a World,
        seen: &'a World,
        map: &'a Map,
        landmarks: &'a Landmarks,
        stretch: &'a Stretch<'a>,
        earlier: &'a [Day],
    ) -> Self {
        let (grid, cells) = (Grid::of(map), stretch.cells());
        let is_afloat = stretch.is_mostly(|step| step.is_afloat);
        let biomes = cells.iter().map(|&cell| map.biome(cell));
        let biomes = biomes.filter(|biome| biome.is_land() != is_afloat);
        let commonest =
            (biomes.clone()).max_by_key(|&it| biomes.clone().filter(|&b| b == it).count());
        let land = match commonest {
            _ if map.picture.is_some() => "unknown",
            Some(biome) => BIOMES[biome as usize],
            None if is_afloat => "sea",
            None => BIOMES[map.biome(stretch.to.cell) as usize],
        };
        let passed = stretch.steps[..stretch.finished].iter().map(|step| step.to);
        let points: Vec<Vec2> = passed
            .chain([stretch.from.point, stretch.to.point])
            .collect();
        let near = |spots: &mut dyn Iterator<Item = (usize, Vec2)>, within: f32| {
            let nearest = |(row, spot): (usize, Vec2)| {
                let from = (points.iter()).min_by_key(|it| it.distance_squared(spot).to_bits())?;
                let (km, offset) = (map.km_between(*from, spot), spot - *from);
                (km <= within).then_some(Near { row, km, offset })
            };
            let mut near: Vec<Near> = spots.filter_map(nearest).collect();
            near.sort_by_key(|it| it.km.to_bits());
            near
        };
        let mut lairs = (world.places.iter().enumerate())
            .filter_map(|(row, lair)| Some((row, grid.point(lair.cell?))));
        let mut cities = (world.cities.iter().enumerate())
            .filter_map(|(row, city)| Some((row, grid.city_position(city)?)));
        let mut around = Self {
            world,
            seen,
            map,
            landmarks,
            stretch,
            earlier,
            is_afloat,
            is_on_road: !is_afloat && stretch.is_mostly(|step| step.route.is_some()),
            land,
            lairs: near(&mut lairs, NEAR_KM),
            cities: near(&mut cities, OUTSKIRTS_KM),
            cells,
            scene: Scene::default(),
        };
        around.scene = around.whole_day();
        around
    }

    fn whole_day(&self) -> Scene {
        let (weather, seen) = (self.stretch.weather, self.seen);
        let is_dim = matches!(
            weather.sky,
            Sky::Fog | Sky::Storm | Sky::Blizzard | Sky::Dust
        );
        let is_wet = matches!(
            weather.sky,
            Sky::Rain | Sky::Storm | Sky::Snow | Sky::Blizzard
        );
        let is_again = (self.earlier.last()).is_some_and(|day| day.weather.sky == weather.sky);
        let season = ["spring", "summer", "autumn", "winter"][self.world.season() as usize];
        let mut scene = (Scene::default().flag(self.land).flag(weather.sky.key()))
            .flag(season)
            .flag_if("afloat", self.is_afloat)
            .flag_if("road", self.is_on_road)
            .flag_if("again", is_again)
            .flag_if("dim", is_dim)
            .flag_if("wet", is_wet)
            .flag_if("cold", weather.celsius <= 5)
            .flag_if("hot", weather.celsius >= 26);
        let nearest = self.world.city_near(&self.stretch.to);
        scene.city = nearest.and_then(|city| self.world.cities.position(&city.id));
        let name = seen.city_near(&self.stretch.to).map_or("", |it| &it.name);
        let mut onward = self.stretch.steps.iter().chain(self.stretch.ahead);
        let next = onward.find_map(|step| seen.cities.get(step.city.as_ref()?));
        let scene = (scene.words("city", name)).words("next", next.map_or("", |it| &it.name));
        let heading = self.stretch.to.point - self.stretch.from.point;
        let scene = scene.words("heading", &seen.direction(heading));
        match self.realm(self.stretch.to.cell) {
            Some(realm) => in_realm(scene, seen, realm),
            None => scene,
        }
    }

    /// "Forest · Rain, 12 °C · 24 km".
    pub fn conditions(&self, km: u32) -> String {
        let world = self.world;
        let land = world.say(self.land, &[]);
        let weather = world.describe_weather(self.stretch.weather);
        format!("{land} · {weather} · {}", world.distance(km))
    }

    /// Whether the weather is so bad that nobody else is abroad.
    pub fn is_hemmed_in(&self) -> bool {
        matches!(
            self.stretch.weather.sky,
            Sky::Storm | Sky::Blizzard | Sky::Dust
        )
    }

    /// The kingdom that players know a cell to be in.
    pub fn realm(&self, cell: Cell) -> Option<&'a Kingdom> {
        let seat = self
            .seen
            .cities
            .get(self.seen.map.as_deref()?.seat(cell)?)?;
        self.seen.kingdoms.get(&seat.kingdom)
    }

    /// The scene of a border, if the day ends in another kingdom than it began in.
    pub fn border(&self) -> Option<Scene> {
        let former = self.realm(self.stretch.from.cell)?;
        let realm = self.realm(self.stretch.to.cell)?;
        let is_crossed = former.id != realm.id && !self.is_afloat;
        is_crossed.then(|| self.scene.clone().words("former", &former.name))
    }

    /// A named river that the party comes to today, by its row, and the scene there.
    pub fn river(&self) -> Option<(usize, Scene)> {
        let rows = self
            .cells
            .iter()
            .filter_map(|&cell| self.landmarks.river(cell));
        let row = rows.clone().next_back().filter(|_| !self.is_afloat)?;
        let name = &self.seen.map.as_deref()?.rivers.get(row)?.name;
        let is_followed = rows.filter(|&it| it == row).count() > 2;
        let scene = self.scene.clone().flag_if("along", is_followed);
        let name = with_article(name, self.seen.language(), true);
        Some((row, scene.words("river", &name)))
    }

    pub fn in_region(&self, row: usize) -> Option<Scene> {
        let region = self.seen.map.as_deref()?.regions.get(row)?;
        let kind = match region.kind {
            RegionKind::Sea | RegionKind::Lake => "waters",
            RegionKind::Range => "range",
            RegionKind::Forest => "woods",
            RegionKind::Island => "island",
            _ => "flats",
        };
        let name = with_article(&region.name, self.seen.language(), false);
        (!region.name.is_empty()).then(|| self.scene.clone().flag(kind).words("region", &name))
    }

    /// The scene of a feast that is kept here today.
    pub fn feast(&self) -> Option<Scene> {
        let realm = self.realm(self.stretch.to.cell)?;
        let feasts = self.seen.coming_feasts(Some(&realm.id));
        let &(_, feast) = feasts.first().filter(|it| it.0 == 0)?;
        let scene = self.scene.clone().words("feast", &quoted(&feast.name));
        Some(scene.words("rite", &capitalised(&feast.custom)))
    }

    /// The scene of a moon that is full tonight.
    pub fn full_moon(&self) -> Option<Scene> {
        let is_full = |moon: &&Moon| moon.phase(self.world.day().into()) == Phase::Full;
        let moon = self.seen.calendar()?.moons.iter().find(is_full)?;
        let name = match moon.name.split_once(' ') {
            Some((article @ ("The" | "A" | "O"), rest)) if self.is_article(article) => {
                format!("{} {rest}", article.to_lowercase())
            }
            _ => moon.name.clone(),
        };
        Some(self.scene.clone().words("moon", &name))
    }

    fn is_article(&self, word: &str) -> bool {
        (word == "The") == (self.world.language() == Language::English)
    }

    /// A ruined city close by that players know of, by its id, and the scene there.
    pub fn ruin(&self) -> Option<(&'a str, Scene)> {
        let near = self.cities.iter().filter(|it| it.km <= NEAR_KM);
        let mut known = near.filter_map(|it| self.seen.cities.get(&self.world.cities[it.row].id));
        let ruin = known.find(|it| it.ruined && it.cell.is_some() && !self.is_afloat)?;
        let scene = self.scene.clone().words("ruin", &ruin.name);
        Some((ruin.id.as_ref(), scene))
    }

    /// The lairs close by that the party could notice: those that are not marked hidden.
    pub fn noticed_lairs(&self) -> impl Iterator<Item = &Near> {
        let is_ashore = self.map.biome(self.stretch.to.cell).is_land();
        (self.lairs.iter())
            .filter(move |it| is_ashore && !self.world.is_hidden(Collection::Places, it.row))
    }

    /// The living monster of a lair.
    pub fn tenant(&self, lair: &Near) -> Option<usize> {
        let monster = self.world.places[lair.row].monster.as_ref()?;
        self.world.monsters.position(monster)
    }

    pub fn by_lair(&self, lair: &Near) -> Scene {
        let scene = (self.scene.clone()).record("lair", Collection::Places, lair.row);
        let scene = scene.words("side", &self.world.direction(lair.offset));
        let Some(row) = self.tenant(lair) else {
            return scene.flag("empty");
        };
        let nature = match self.world.monsters[row].nature {
            Nature::Uncanny => "uncanny",
            Nature::Cunning | Nature::Human => "cunning",
            _ => "beast",
        };
        (scene.flag(nature)).record("monster", Collection::Monsters, row)
    }

    /// The events under way in the city of this row, the latest first.
    pub fn events_in(&self, row: usize) -> impl Iterator<Item = &'a Event> + use<'a> {
        let world = self.world;
        world.events.iter().rev().filter(move |event| {
            event.state == EventState::Active
                && event.start <= world.turn()
                && event.city.as_ref() == Some(&world.cities[row].id)
        })
    }
}

fn in_realm(scene: Scene, seen: &World, realm: &Kingdom) -> Scene {
    let ruler = realm.ruler.as_ref().and_then(|id| seen.npcs.get(id));
    let ruler = ruler.filter(|it| it.died.is_none());
    (scene.words("realm", &realm.name))
        .words("good", &realm.resource)
        .words("ruler", ruler.map_or("", |it| &it.name))
        .words("custom", &quoted(&capitalised(&realm.custom)))
}

/// Nothing, if `text` is empty.
pub fn quoted(text: &str) -> String {
    match text.is_empty() {
        true => String::new(),
        false => format!("“{text}”"),
    }
}
