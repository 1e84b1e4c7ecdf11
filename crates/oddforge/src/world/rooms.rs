//! `world rooms`: prints the key to a plan, and keeps, edits, rerolls or reveals its rooms.

use std::path::PathBuf;

use plans::{KeyedPart, KeyedWay, PartText, PlanChange, PlanOptions, PlanSheet};
use world::Editor;
use world::model::{Barrier, PlanKind, fold};

use super::plan::record;
use super::store::{self, LoreFiles};
use crate::failure::Failure;
use crate::output::{self, say};

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("change of a room").multiple(true).requires("room"))]
pub struct Rooms {
    /// The world. With a flag that changes the plan, it is changed in place and kept as FILE.bak
    file: PathBuf,
    /// A lair or a city, by its name or id. A quest stands for the place where it leads
    record: String,
    /// Print only what players have seen
    #[arg(long, visible_alias = "jogador")]
    player: bool,
    /// Keep the plan in the world as it is. Any change keeps it too
    #[arg(long, visible_alias = "guardar")]
    keep: bool,
    /// Players have seen these rooms
    #[arg(
        long,
        visible_alias = "revelar",
        value_name = "N,N",
        value_delimiter = ','
    )]
    reveal: Vec<u32>,
    /// Make these rooms unknown again
    #[arg(
        long,
        visible_alias = "esquecer",
        value_name = "N,N",
        value_delimiter = ','
    )]
    forget: Vec<u32>,
    /// Players have found the secret door between two rooms, such as 3-7
    #[arg(long, visible_alias = "descoberta", value_name = "N-N", value_parser = two_rooms)]
    found: Vec<[u32; 2]>,
    /// The room to change. Room 0 is the notes on the whole site
    #[arg(
        long,
        visible_alias = "sala",
        value_name = "N",
        requires = "change of a room"
    )]
    room: Option<u32>,
    /// Make the room another
    #[arg(long, visible_alias = "sortear", group = "change of a room")]
    reroll: bool,
    /// The room's new name
    #[arg(
        long,
        visible_alias = "nome",
        value_name = "TEXT",
        group = "change of a room"
    )]
    name: Option<String>,
    /// The room's new line to read aloud
    #[arg(
        long,
        visible_alias = "leitura",
        value_name = "TEXT",
        group = "change of a room"
    )]
    aloud: Option<String>,
    /// Add a part to the room, or with --part rewrite one. An empty text removes it
    #[arg(
        long,
        visible_alias = "texto",
        value_name = "TEXT",
        group = "change of a room"
    )]
    text: Option<String>,
    /// The part that --text rewrites, by the number printed before it
    #[arg(long, visible_alias = "parte", value_name = "N", requires = "text", value_parser = clap::value_parser!(u32).range(1..))]
    part: Option<u32>,
    /// Suit its coins and occupants to a party of this level
    #[arg(long, visible_alias = "nivel", value_name = "N")]
    level: Option<u32>,
    /// Throw the plan away, with your edits and reveals, for a new one
    #[arg(long, visible_alias = "refazer")]
    redraw: bool,
    /// The shape of the new plan: mine, crypt, cave, tower, temple, manor or wreck
    #[arg(long, visible_alias = "tipo", requires = "redraw", value_parser = kind)]
    kind: Option<PlanKind>,
    /// Print the key as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    lore: LoreFiles,
}

fn two_rooms(text: &str) -> Result<[u32; 2], &'static str> {
    let pair = text
        .split_once('-')
        .and_then(|(a, b)| Some([a.parse().ok()?, b.parse().ok()?]));
    pair.ok_or("give two rooms, such as 3-7")
}

fn kind(word: &str) -> Result<PlanKind, &'static str> {
    Ok(match &*fold(word) {
        "mine" | "mina" => PlanKind::Mine,
        "crypt" | "cripta" => PlanKind::Crypt,
        "cave" | "caverna" => PlanKind::Cave,
        "tower" | "torre" => PlanKind::Tower,
        "temple" | "templo" => PlanKind::Temple,
        "manor" | "solar" => PlanKind::Manor,
        "wreck" | "naufragio" => PlanKind::Wreck,
        _ => return Err("the kinds are mine, crypt, cave, tower, temple, manor and wreck"),
    })
}

impl Rooms {
    pub fn run(self) -> Result<(), Failure> {
        let (lore, changes) = (self.lore.load()?, self.changes());
        let will_change = !changes.is_empty() || !self.found.is_empty();
        let (world, locked) = store::open_locked_if(will_change, &self.file, &lore)?;
        let record = record(&world, &self.record)?;
        let mut editor = Editor::open(world, &lore)?;
        for change in &changes {
            editor.apply(
                &lore,
                plans::change(editor.world(), &lore, &record, change)?,
            )?;
        }
        for &[a, b] in &self.found {
            let ways = plans::plan(editor.world(), &lore, &record)?.ways;
            let way = ways.iter().position(|it| {
                it.barrier == Barrier::Secret && [[a, b], [b, a]].contains(&[it.from, it.to])
            });
            let missing = || {
                Failure::Unusable(format!(
                    "no secret door joins rooms {a} and {b}. Check the key."
                ))
            };
            let change = PlanChange::Find {
                way: way.ok_or_else(missing)? as u32 + 1,
                found: true,
            };
            editor.apply(
                &lore,
                plans::change(editor.world(), &lore, &record, &change)?,
            )?;
        }
        let options = PlanOptions {
            for_players: self.player,
            ..PlanOptions::default()
        };
        let mut sheet = plans::sheet(editor.world(), &lore, &record, options)?;
        if let Some(locked) = locked {
            locked.save(editor.world())?;
        }
        sheet.svg.clear();
        match self.json {
            true => output::json(&sheet),
            false => say(key(&sheet, self.player)),
        }
    }

    fn changes(&self) -> Vec<PlanChange> {
        let mut changes = Vec::new();
        changes.extend(self.keep.then_some(PlanChange::Keep));
        changes.extend(
            self.redraw
                .then_some(PlanChange::Redraw { kind: self.kind }),
        );
        changes.extend(self.level.map(|level| PlanChange::Level { level }));
        if let Some(room) = self.room {
            changes.extend(self.reroll.then_some(PlanChange::Reroll { room }));
            let part = |text: &String| PartText {
                index: self.part.map(|it| it - 1),
                text: text.clone(),
            };
            changes.push(PlanChange::Write {
                room,
                name: self.name.clone(),
                aloud: self.aloud.clone(),
                parts: self.text.iter().map(part).collect(),
            });
        }
        for (rooms, revealed) in [(&self.reveal, true), (&self.forget, false)] {
            changes.extend((!rooms.is_empty()).then(|| PlanChange::Reveal {
                rooms: rooms.clone(),
                revealed,
            }));
        }
        changes
    }
}

fn key(sheet: &PlanSheet, is_for_players: bool) -> String {
    let details = |parts: &[KeyedPart], ways: &[KeyedWay]| {
        let part = |part: &KeyedPart| match part.index {
            Some(index) => format!("  {}) {}", index + 1, part.line()),
            None => format!("   - {}", part.line()),
        };
        let way = |way: &KeyedWay| {
            format!(
                "   > {}{}",
                way.line(),
                if way.found { " [found]" } else { "" }
            )
        };
        parts
            .iter()
            .map(part)
            .chain(ways.iter().map(way))
            .collect::<Vec<_>>()
    };
    let mut lines = vec![
        sheet.title.clone(),
        sheet.subtitle.clone(),
        sheet.description.clone(),
    ];
    lines.retain(|it| !it.is_empty());
    lines.extend(details(&sheet.notes, &sheet.entrances));
    for room in &sheet.rooms {
        let floor = if room.floor.is_empty() {
            String::new()
        } else {
            format!(" ({})", room.floor)
        };
        let seen = if room.revealed && !is_for_players {
            " [revealed]"
        } else {
            ""
        };
        lines.push(format!(
            "\n{}. {}{floor}{seen}\n  {}",
            room.number, room.name, room.aloud
        ));
        lines.extend(details(&room.parts, &room.ways));
    }
    lines.join("\n")
}
