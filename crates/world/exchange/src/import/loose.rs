//! Values as people write them, such as `5 (Ranger)`, `1/4` or `2d6+4 piercing`.

use world::model::Roll;

use crate::cells::number;
use crate::columns::{Column, Kind, bare};
use crate::kinds::words;

const SPEED: &str = "estatisticas.deslocamento";

/// The part of `cell` that its column can hold, if the whole will not do and a part clearly does.
pub fn value_in(column: &Column, cell: &str) -> Option<String> {
    match column.is {
        Kind::Number if column.key == SPEED => {
            number_in(column, cell).filter(|it| number(column, cell) != it.parse().ok())
        }
        Kind::Number if number(column, cell).is_none() => number_in(column, cell),
        _ if column.key == "estatisticas.dano" && cell.parse::<Roll>().is_err() => dice_in(cell),
        _ => None,
    }
}

fn number_in(column: &Column, cell: &str) -> Option<String> {
    let start = cell.find(|it: char| it.is_ascii_digit() || "½¼⅛".contains(it))?;
    let hedges = [
        "",
        "c",
        "ca",
        "about",
        "approx",
        "approximately",
        "around",
        "roughly",
        "cercade",
        "aprox",
        "aproximadamente",
        "uns",
    ];
    if !hedges.contains(&bare(&cell[..start]).as_str()) || cell[..start].ends_with(['-', '−']) {
        return None;
    }
    let cell = &cell[start..];
    // Excel saves a large number as "1.2E+06".
    if cell.contains("E+") {
        let value = cell.replace(',', ".").parse::<f64>().ok()?;
        return number(column, &value.to_string()).map(|it| it.to_string());
    }
    let is_fraction = ["1/2", "1/4", "1/8", "½", "¼", "⅛", "0.", "0,"];
    if column.key == "nivel"
        && is_fraction
            .iter()
            .any(|it| cell.starts_with(it) && !cell.starts_with("1/20"))
    {
        return Some("1".into());
    }
    let end = cell.find(|it: char| !it.is_ascii_digit() && !".,".contains(it));
    let (digits, rest) = cell.split_at(end.unwrap_or(cell.len()));
    let (digits, unit) = (digits.trim_end_matches(['.', ',']), words(rest));
    let scaled =
        |by: f64| Some((digits.replace(',', ".").parse::<f64>().ok()? * by).round() as u32);
    let value = match (unit.first().map_or("", String::as_str), column.key.as_str()) {
        ("k" | "mil" | "thousand", "populacao") => scaled(1e3)?,
        ("m" | "million" | "milhao" | "milhoes", "populacao") => scaled(1e6)?,
        ("ft" | "feet" | "pes", SPEED) => scaled(0.3)?,
        // Nobody walks 30 metres in a round, and sheets leave out the feet.
        (unit, SPEED)
            if !["m", "metros", "metres", "meters"].contains(&unit)
                && digits
                    .parse()
                    .is_ok_and(|it: u32| it >= 20 && it.is_multiple_of(5)) =>
        {
            scaled(0.3)?
        }
        // These are dice, or groups of digits that the column does not take.
        _ if rest.starts_with(['d', 'D']) => return None,
        (unit, _)
            if rest.starts_with(' ')
                && unit.len() == 3
                && unit.parse::<u32>().is_ok()
                && rest[1..].starts_with(unit) =>
        {
            return None;
        }
        _ => number(column, digits)?,
    };
    Some(value.to_string())
}

fn dice_in(cell: &str) -> Option<String> {
    let cell = cell.replace(" + ", "+").replace(" - ", "-");
    let mut words = cell.split(|it: char| !it.is_alphanumeric() && !"+-".contains(it));
    let is_dice = |word: &&str| word.contains(['d', 'D']) && word.parse::<Roll>().is_ok();
    words.find(is_dice).map(Into::into)
}

#[test]
fn the_number_or_the_dice_in_a_phrase_is_taken_only_where_it_is_clear() {
    use world::model::Collection::{Cities, Monsters, Npcs};
    for (list, header, cell, value) in [
        (Monsters, "cr", "1/4", Some("1")),
        (Monsters, "cr", "5 (1,800 XP)", Some("5")),
        (Monsters, "hp", "38/40", Some("38")),
        (Monsters, "speed", "30 ft.", Some("9")),
        (Monsters, "speeds", "20, 50 fly", Some("6")),
        (Monsters, "speed", "30", Some("9")),
        (Monsters, "speed", "30 m", Some("30")),
        (Monsters, "speed", "12", None),
        (Monsters, "attack", "1d6", None),
        (Monsters, "damage", "11 (2d6 + 4) piercing", Some("2d6+4")),
        (Monsters, "damage", "Fire", None),
        (Cities, "population", "~3,000 (mostly human)", Some("3000")),
        (Cities, "population", "1,5 milhão", Some("1500000")),
        (Cities, "population", "12 000 souls", None),
        (Cities, "population", "5E+03", Some("5000")),
        (Npcs, "age", "1.200", None),
        (Npcs, "age", "-5", None),
        (Npcs, "age", "born in 412", None),
    ] {
        let list = crate::columns::COLUMNS.of(list).unwrap();
        let column = list.column(header).unwrap().0;
        assert_eq!(value_in(column, cell).as_deref(), value, "{cell}");
    }
}
