//! Lays out new levels for a puzzle, from the sketches that a twist's pressure holds.

use lineage::{Part, Room, Ruleset, Sketch, template};
use rng::Dice;
use rules::syntax::{Arg, Expr, Level};

use super::{Draft, Joined};

impl Joined<'_> {
    /// The sketches for a level that teaches the twist, or for a `hard` one.
    pub fn sketches(&self, hard: bool) -> Vec<&Sketch> {
        let suits = |it: &Sketch| it.answers.is_empty() || self.answer.is_any_of(&it.answers);
        let all = self.pressure.levels.iter();
        all.filter(|it| it.hard == hard && suits(it)).collect()
    }

    /// A level for `game`, with the sketch's chances decided, and mirrored half of the time. A level
    /// that teaches is named for the answer, and a hard one for the pressure.
    pub fn lay_out(&self, sketch: &Sketch, game: &Ruleset, dice: &mut Dice) -> Option<Level> {
        let named = if sketch.hard {
            self.pressure
        } else {
            self.answer
        };
        let is_free = |title: &&String| game.document.levels.iter().all(|it| it.title != **title);
        let titles = Vec::from_iter(named.titles.keys().filter(is_free));
        let title = dice.pick(&titles)?;
        let map = template::dial(
            &with_rooms(&sketch.map, &self.pressure.rooms, dice)?,
            0.5,
            dice,
        );
        let (placed, rows): (Vec<_>, Vec<_>) = map.lines().partition(|it| it.starts_with("place "));
        let cost = self.cost.or(self.partner.and_then(|it| it.cost));
        let legend = legend_for(&rows, [Some(self.pressure), Some(self.answer), cost]);
        let width = rows.iter().map(|it| it.chars().count()).max()?;
        let is_filled = |socket: char| legend.iter().any(|it| letter_of(it) == Some(socket));
        let rows = rows.iter().map(|row| {
            let row = row.replace(|it: char| it.is_ascii_digit() && !is_filled(it), ".");
            format!("row \"{row:.<width$}\"")
        });
        let lines = legend
            .iter()
            .chain(&placed)
            .map(|&it| it.to_owned())
            .chain(rows);
        let body = Vec::from_iter(lines).join("\n");
        let source = format!("rules 1 for arcade\nlevel \"{title}\"\n{body}\nend");
        let mut level = rules::parse(&source, &arcade::WORDS).ok()?.levels.pop()?;
        if let (true, lineage::Engine::Arcade(design)) = (dice.chance(0.5), &game.engine) {
            mirror(&mut level, design.size.x);
        }
        Some(level)
    }
}

/// Replaces each line `@name` with one of the rooms of that name.
fn with_rooms(map: &str, rooms: &[Room], dice: &mut Dice) -> Option<String> {
    let lines = map.lines().map(|line| match line.strip_prefix('@') {
        Some(name) => {
            let rooms = Vec::from_iter(rooms.iter().filter(|it| it.name == name));
            Some(dice.pick(&rooms)?.map.trim_end())
        }
        None => Some(line),
    });
    Some(lines.collect::<Option<Vec<_>>>()?.join("\n"))
}

fn letter_of(legend_line: &str) -> Option<char> {
    legend_line.split('"').nth(1)?.chars().next()
}

/// The parts' `tile` and `mark` lines for the letters that these rows use.
fn legend_for<'a>(rows: &[&str], parts: [Option<&'a Part>; 3]) -> Vec<&'a str> {
    let is_used = |letter: char| rows.iter().any(|it| it.contains(letter));
    let lines = parts.into_iter().flatten().flat_map(|it| it.legend.lines());
    lines
        .filter(|it| letter_of(it).is_some_and(is_used))
        .collect()
}

fn mirror(level: &mut Level, width: f32) {
    for line in &mut level.settings {
        match (line.name.text.as_str(), line.args.as_mut_slice()) {
            ("row", [Arg::Text(row)]) => *row = row.chars().rev().collect(),
            ("place", [_, Arg::Number(Expr::Number(x)), _]) => *x = width - *x,
            _ => {}
        }
    }
}

/// The draft, with this level after its own.
pub fn with_level(draft: &Draft, level: Level) -> Option<Draft> {
    let mut document = draft.design.document.clone();
    document.levels.push(level);
    Some(Draft {
        design: draft.design.host().check(document).ok()?,
        plan: draft.plan.clone(),
    })
}
