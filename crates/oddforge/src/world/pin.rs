//! `world pin`: puts a city, a lair or any other record at a point of the map.

use std::path::PathBuf;

use serde_json::json;
use world::map::MapChange;
use world::model::{City, Collection, fold};
use world::{Edit, Editor, Lore, RecordId};

use super::{lookup, store};
use crate::failure::Failure;
use crate::output::{self, say};

#[derive(clap::Args)]
pub struct Pin {
    /// The world, which is changed in place and kept as FILE.bak
    file: PathBuf,
    /// A record's name or id. A city or a lair is moved, and anything else gets a pin
    record: String,
    /// Percent of the map's width, from the left
    #[arg(value_parser = percent, requires = "y", required_unless_present_any = ["remove", "reveal", "hide"])]
    x: Option<f32>,
    /// Percent of its height, from the top
    #[arg(value_parser = percent)]
    y: Option<f32>,
    /// Add a city of that name, to this kingdom. A kingdom that the world lacks is added too
    #[arg(long, visible_alias = "reino", conflicts_with_all = ["remove", "reveal", "hide"])]
    kingdom: Option<String>,
    /// Let the players see the pin, once they know the record
    #[arg(long, visible_alias = "revelar")]
    reveal: bool,
    /// Keep the pin from the players again
    #[arg(long, visible_alias = "ocultar", conflicts_with = "reveal")]
    hide: bool,
    /// Take the pin off
    #[arg(long, visible_alias = "remover", conflicts_with_all = ["x", "reveal", "hide"])]
    remove: bool,
    /// Print the record and its pin as JSON
    #[arg(long)]
    json: bool,
}

pub fn percent(text: &str) -> Result<f32, &'static str> {
    let number = text.trim_end_matches('%').replace(',', ".").parse().ok();
    let number = number.filter(|number: &f32| (0.0..=100.0).contains(number));
    number.ok_or("give a number from 0 to 100")
}

impl Pin {
    pub fn run(self) -> Result<(), Failure> {
        let lore = Lore::built_in();
        let (world, locked) = store::open_locked(&self.file, lore)?;
        let mut editor = Editor::open(world, lore)?;
        let record = match &self.kingdom {
            Some(kingdom) => self.city_in(&mut editor, kingdom)?,
            None => self.existing(&editor)?,
        };
        let at = self.x.zip(self.y).map(|(x, y)| [x / 100.0, y / 100.0]);
        let mut change = |change| editor.apply(lore, Edit::Map { change });
        if at.is_some() || self.remove {
            let record = record.clone();
            change(MapChange::Pin { record, at })?;
        }
        if self.reveal || self.hide {
            let (record, revealed) = (record.clone(), self.reveal);
            change(MapChange::RevealPin { record, revealed })?;
        }
        let world = editor.world();
        locked.save(world)?;

        let row = world.row_of(record.list, &record.id).unwrap_or_default();
        let (name, pin) = (&self.record, world.record(record.list, row).marks().pin);
        if self.json {
            return output::json(&json!({ "record": record, "pin": pin }));
        }
        say(match pin {
            None if self.remove => format!("{name} has no pin now."),
            None => format!("Pinned {name}."),
            Some(pin) if !pin.revealed => format!("Pinned {name}. Players do not see the pin."),
            Some(_) if world.is_known(record.list, row) => {
                format!("Pinned {name}. Players see the pin.")
            }
            Some(_) => {
                format!("Pinned {name}. Players will see the pin once they know the record.")
            }
        })
    }

    /// A name that a city shares with another record means the city.
    fn existing(&self, editor: &Editor) -> Result<RecordId, Failure> {
        let world = editor.world();
        let lists = match lookup::has(world, Collection::Cities, &self.record) {
            true => &[Collection::Cities],
            false => Collection::ALL,
        };
        let (list, row) = lookup::record(world, lists, "record", &self.record)
            .inspect_err(|_| eprintln!("To add a city, give its --kingdom."))?;
        let id = world.record(list, row).id().into();
        Ok(RecordId { list, id })
    }

    /// Finds the city in this kingdom, and adds whichever of the two the world lacks.
    fn city_in(&self, editor: &mut Editor, kingdom: &str) -> Result<RecordId, Failure> {
        let world = editor.world().clone();
        let mut add = |list, fields: serde_json::Value| {
            let fields = fields.as_object().cloned().unwrap_or_default();
            let applied = editor.apply(Lore::built_in(), Edit::Add { list, fields });
            applied.map(|it| it.id.unwrap_or_default())
        };
        let kingdom = match lookup::has(&world, Collection::Kingdoms, kingdom) {
            true => {
                let row = lookup::row(&world, Collection::Kingdoms, "kingdom", kingdom)?;
                world.kingdoms[row].id.to_string()
            }
            false => add(Collection::Kingdoms, json!({ "nome": kingdom }))?,
        };
        let is_it =
            |it: &&City| it.kingdom.as_ref() == kingdom && fold(&it.name) == fold(&self.record);
        let list = Collection::Cities;
        let id = match world.cities.iter().find(is_it) {
            Some(city) => city.id.to_string(),
            None => add(
                list,
                json!({ "nome": self.record, "reino_id": kingdom, "tipo": "vila" }),
            )?,
        };
        Ok(RecordId { list, id })
    }
}
