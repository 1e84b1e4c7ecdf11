//! Reads the line in italics, such as `*brewer · aged 48 · melancholy*`, that opens a note of the
//! first release's vaults. Those vaults have its values nowhere else.

use world::Lore;
use world::model::{Collection, Language};

use super::links::plain;
use crate::secrecy;

/// The parts of a tag line that have not been read yet.
struct Tags(Vec<String>);

/// The text that stands for each `{}` of `phrase`, if `tag` is that phrase.
fn values_in(phrase: &str, tag: &str) -> Option<Vec<String>> {
    let mut words = phrase.split("{}");
    let mut rest = tag.strip_prefix(words.next()?)?;
    let mut values = Vec::new();
    for following in words {
        let (value, after) = match following {
            "" => (rest, ""),
            _ => rest.split_once(following)?,
        };
        values.push(value.trim().to_owned());
        rest = after;
    }
    rest.is_empty().then_some(values)
}

impl Tags {
    /// Removes the first tag that is the lore's phrase `key`, in either language. Returns the
    /// position that it had, and its values.
    fn take_phrase(&mut self, key: &str) -> Option<(usize, Vec<String>)> {
        let phrases =
            [Language::Portuguese, Language::English].map(|it| Lore::built_in().word(it, key));
        let (position, values) = self.0.iter().enumerate().find_map(|(position, tag)| {
            let values = phrases.iter().find_map(|phrase| values_in(phrase, tag))?;
            // A trade such as "aged scholar" is no age. Only a danger is given in words.
            let is_number = |value: &String| value.starts_with(|it: char| it.is_ascii_digit());
            (key == "danger" || values.iter().all(is_number)).then_some((position, values))
        })?;
        self.0.remove(position);
        // A turn's date follows it in brackets.
        let undated = |value: String| match value.split_once(" (") {
            Some((number, _)) if key != "danger" => number.to_owned(),
            _ => value,
        };
        Some((position, values.into_iter().map(undated).collect()))
    }

    fn take(&mut self, key: &str) -> Option<String> {
        self.take_phrase(key)?.1.pop()
    }

    fn first(&self) -> Option<String> {
        self.0.first().cloned()
    }

    /// Two tags of free text. One alone could be either of them, so it is not read.
    fn pair(&self) -> [Option<String>; 2] {
        match &self.0[..] {
            [first, second] => [Some(first.clone()), Some(second.clone())],
            _ => [None, None],
        }
    }
}

/// The key of each column that `line` gives a value for, and that value.
pub fn cells(list: Collection, line: &str) -> Vec<(&'static str, String)> {
    let line = plain(line.trim().trim_matches('*'));
    let mut tags = Tags(line.split('·').map(|tag| tag.trim().into()).collect());
    tags.0.pop_if(|last| secrecy::is_mark(last));
    let cells = match list {
        Collection::Npcs => character(tags),
        Collection::Cities => {
            let population = ("populacao", tags.take("inhabitants"));
            match tags.take_phrase("ruined") {
                Some(_) => vec![population, ("arruinada", Some(true.to_string()))],
                None => vec![population, ("tipo", tags.first())],
            }
        }
        Collection::Kingdoms => ["governo", "bioma"].into_iter().zip(tags.pair()).collect(),
        Collection::Monsters => vec![
            ("nivel", tags.take("level")),
            ("perigo", tags.take("danger")),
            ("natureza", tags.first()),
        ],
        Collection::Quests => vec![
            ("nivel_recomendado", tags.take("level")),
            ("turno_limite", tags.take("deadline")),
            ("estado", tags.first()),
        ],
        Collection::Events => event(tags),
        Collection::Heroes => {
            tags.take_phrase("absent");
            vec![("nivel", tags.take("level")), ("vocacao", tags.first())]
        }
        Collection::Notes => vec![("turno", tags.take("turn"))],
        _ => Vec::new(),
    };
    let cells = cells.into_iter();
    cells.filter_map(|(key, cell)| Some((key, cell?))).collect()
}

/// The trade comes before the age, and the temper after it.
fn character(mut tags: Tags) -> Vec<(&'static str, Option<String>)> {
    let died = tags.take("died");
    let (age, [trade, temper]) = match tags.take_phrase("age") {
        Some((position, mut age)) => {
            let joined = |tags: &[String]| (!tags.is_empty()).then(|| tags.join(" · "));
            let (before, after) = tags.0.split_at(position);
            (age.pop(), [joined(before), joined(after)])
        }
        None => (None, tags.pair()),
    };
    vec![
        ("papel", trade),
        ("idade", age),
        ("traco", temper),
        ("morte_turno", died),
    ]
}

/// The tags are the event's kind, its turns, and a state that follows from those turns.
fn event(mut tags: Tags) -> Vec<(&'static str, Option<String>)> {
    let Some((position, turns)) = tags.take_phrase("turns") else {
        return Vec::new();
    };
    let [start, end] = [0, 1].map(|index| turns[index].parse::<u32>().ok());
    let duration = end
        .zip(start)
        .and_then(|(end, start)| end.checked_sub(start));
    vec![
        ("tipo", tags.first().filter(|_| position > 0)),
        ("turno_inicio", start.map(|turn| turn.to_string())),
        ("duracao_turnos", duration.map(|turns| turns.to_string())),
    ]
}

#[cfg(test)]
mod tests {
    use super::Collection::*;

    #[test]
    fn each_list_gives_the_values_that_its_tags_hold() {
        for (list, line, expected) in [
            (
                Npcs,
                "*brewer · aged 48 · sad*",
                "papel=brewer idade=48 traco=sad",
            ),
            (
                Npcs,
                "*29 anos · fria · só para o mestre*",
                "idade=29 traco=fria",
            ),
            (
                Npcs,
                "*aged cook · shy · died on turn 4*",
                "papel=aged cook traco=shy morte_turno=4",
            ),
            (Npcs, "*cook*", ""),
            (Cities, "*port · 7,930 people*", "populacao=7,930 tipo=port"),
            (
                Cities,
                "*em ruínas · 40 habitantes*",
                "populacao=40 arruinada=true",
            ),
            (
                Kingdoms,
                "*teocracia · campinas*",
                "governo=teocracia bioma=campinas",
            ),
            (
                Monsters,
                "*level 6 · cunning · high danger*",
                "nivel=6 perigo=high natureza=cunning",
            ),
            (
                Quests,
                "*done · missao-008 · level 2 · until turn 15*",
                "nivel_recomendado=2 turno_limite=15 estado=done",
            ),
            (
                Events,
                "*criminal · turns 2 to 5 · active*",
                "tipo=criminal turno_inicio=2 duracao_turnos=3",
            ),
            (
                Heroes,
                "*Combatente · nível 4 · ausente*",
                "nivel=4 vocacao=Combatente",
            ),
            (Notes, "*Turn 3*", "turno=3"),
            (Notes, "*Turn 3 (14 Skarmun 412)*", "turno=3"),
            (Places, "*lair*", ""),
        ] {
            let cells = super::cells(list, line).into_iter();
            let cells: Vec<_> = cells.map(|(key, cell)| format!("{key}={cell}")).collect();
            assert_eq!(cells.join(" "), expected, "{line}");
        }
    }
}
