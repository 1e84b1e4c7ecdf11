//! `world reveal`: lets the players know records, towns or single fields.

use std::convert::Infallible;
use std::path::PathBuf;

use serde_json::json;
use world::model::{Collection, fold};
use world::{Edit, Editor, Lore, Put, RecordId, Reveal as What, World, guarded_fields};

use super::{lookup, store};
use crate::failure::Failure;
use crate::output::{self, say};

/// How many of the records that players have learnt are printed.
const MAX_PRINTED_RECORDS: usize = 30;

#[derive(clap::Args)]
pub struct Reveal {
    /// The world, which is changed in place and kept as FILE.bak
    file: PathBuf,
    /// Records, each by its name, title or id
    #[arg(value_name = "RECORD", required_unless_present = "all")]
    records: Vec<String>,
    /// Every record, with its wants and statistics. Secrets and whatever is hidden stay so
    #[arg(long, visible_alias = "tudo", conflicts_with_all = ["records", "town", "field", "forget"])]
    all: bool,
    /// Each RECORD is a city: reveal its people, places, factions and rumours too
    #[arg(long, visible_alias = "cidade-toda", conflicts_with_all = ["field", "forget"])]
    town: bool,
    /// Also reveal this field of each: want, secret, statistics, weakness, occupant, threat,
    /// complication, truth, aim, allies, enemies, villain, goal, motive, base or lieutenants, or
    /// its key in the file. May be repeated
    #[arg(long, visible_alias = "campo", value_name = "FIELD", value_parser = |it: &str| Ok::<_, Infallible>(key_of(it)))]
    field: Vec<String>,
    /// Make them unknown again. With --field, only those fields
    #[arg(long, visible_alias = "esquecer")]
    forget: bool,
    /// Print what changed as JSON
    #[arg(long)]
    json: bool,
}

fn key_of(field: &str) -> String {
    match fold(field).as_str() {
        "factions" => "membro_de",
        "related" => "ligacoes",
        "want" | "wants" => "objetivo_pessoal",
        "secret" => "segredo",
        "statistics" => "estatisticas",
        "weakness" => "fraqueza",
        "occupant" => "monstro_id",
        "threat" => "ameaca",
        "complication" => "complicacao",
        "truth" => "verdade",
        "aim" | "goal" => "objetivo",
        "allies" => "aliado_ids",
        "enemies" => "inimigo_ids",
        "villain" => "vilao_id",
        "motive" => "motivo",
        "base" => "base_id",
        "lieutenants" => "tenente_ids",
        key => key,
    }
    .into()
}

type Row = (Collection, usize);

impl Reveal {
    pub fn run(self) -> Result<(), Failure> {
        let lore = Lore::built_in();
        let (before, locked) = store::open_locked(&self.file, lore)?;
        let (lists, what) = match self.town {
            true => (&[Collection::Cities][..], "city"),
            false => (Collection::ALL, "record"),
        };
        let rows = (self.records.iter()).map(|asked| lookup::record(&before, lists, what, asked));
        let rows: Vec<Row> = rows.collect::<Result<_, _>>()?;
        rows.iter().try_for_each(|&row| self.check(&before, row))?;
        let mut editor = Editor::open(before.clone(), lore)?;
        for edit in self.edits(&before, &rows) {
            editor.apply(lore, edit)?;
        }
        if *editor.world() != before {
            locked.save(editor.world())?;
        }
        self.report(&before, editor.world())
    }

    fn check(&self, world: &World, (list, row): Row) -> Result<(), Failure> {
        let record = world.record(list, row);
        let name = format!("{} ({})", record.label(), record.id());
        let guarded: Vec<_> = guarded_fields(list).iter().map(|it| it.0).collect();
        let hidden = self.field.iter().find(|key| record.marks().hides(key));
        let problem = match self
            .field
            .iter()
            .find(|key| !guarded.contains(&key.as_str()))
        {
            Some(_) if guarded.is_empty() => {
                format!("no field of {name} needs a reveal of its own. Leave out --field.")
            }
            Some(key) => format!(
                "{name} has no field {key:?} to reveal. Give one of: {}.",
                guarded.join(", ")
            ),
            None if self.forget => return Ok(()),
            None if world.is_hidden(list, row) => format!(
                "{name} is marked hidden, or involves a record that is. Take off `mestre.oculto` first."
            ),
            None => match hidden {
                Some(key) => format!(
                    "{key} of {name} is marked hidden. Take it out of `mestre.campos_ocultos` first."
                ),
                None => return Ok(()),
            },
        };
        Err(Failure::Unusable(problem))
    }

    fn edits(&self, world: &World, rows: &[Row]) -> Vec<Edit> {
        let id = |&(list, row): &Row| RecordId {
            list,
            id: world.record(list, row).id().into(),
        };
        if self.forget {
            let records = rows.iter().map(|&row| self.forgotten(world, row)).collect();
            return vec![Edit::Put {
                records,
                party: None,
            }];
        }
        let records = match (self.all, self.town) {
            (true, _) => What::All,
            (_, true) => What::Towns(rows.iter().map(|row| id(row).id.into()).collect()),
            _ => What::Records(rows.iter().map(id).collect()),
        };
        let fields = self.field.iter().flat_map(|field| {
            rows.iter().map(|row| What::Field {
                record: id(row),
                field: field.clone(),
            })
        });
        let all = [records].into_iter().chain(fields);
        all.map(|what| Edit::Reveal { what }).collect()
    }

    fn forgotten(&self, world: &World, (list, row): Row) -> Put {
        let record = world.record(list, row);
        let learnt = record.marks().revealed_fields.iter();
        let kept: Vec<_> = learnt.filter(|key| !self.field.contains(key)).collect();
        let marks = match self.field.is_empty() {
            true => json!({ "revelado": false, "campos_revelados": [] }),
            false => json!({ "campos_revelados": kept }),
        };
        Put {
            list,
            id: record.id().into(),
            fields: [("mestre".to_owned(), marks)].into_iter().collect(),
        }
    }

    fn report(&self, before: &World, after: &World) -> Result<(), Failure> {
        let shown = |world: &World, (list, row): Row| {
            let fields = guarded_fields(list).iter().map(|it| it.0);
            let fields = fields.filter(|key| world.record(list, row).marks().shows(list, key));
            (world.is_known(list, row)).then(|| fields.collect::<Vec<_>>())
        };
        let rows = |&list: &Collection| (0..after.count(list)).map(move |row| (list, row));
        let rows = Collection::ALL.iter().flat_map(rows);
        let changed = rows.filter(|&row| shown(before, row) != shown(after, row));
        let changed: Vec<_> =
            (changed.map(|it| (it.0, after.record(it.0, it.1), shown(after, it)))).collect();
        if self.json {
            let records = changed.iter().map(|(list, record, fields)| {
                json!({ "list": list, "id": record.id(), "known": fields.is_some(), "fields": fields.as_deref().unwrap_or_default() })
            });
            return output::json(&json!({ "changed": records.collect::<Vec<_>>() }));
        }
        for (_, record, fields) in changed.iter().take(MAX_PRINTED_RECORDS) {
            let standing = match fields.as_deref() {
                None => "unknown".into(),
                Some([]) => "known".into(),
                Some(fields) => format!("known, with {}", fields.join(" and ")),
            };
            say(format_args!(
                "{} ({}): {standing}",
                record.label(),
                record.id()
            ))?;
        }
        match changed.len() {
            0 => say("What the players know is unchanged."),
            count if count > MAX_PRINTED_RECORDS => {
                say(format_args!("and {} more", count - MAX_PRINTED_RECORDS))
            }
            _ => Ok(()),
        }
    }
}
