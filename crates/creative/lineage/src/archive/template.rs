//! Fills in the text of a twist's part: its ports, such as `$threat`, and its ranges of numbers.

use rng::Dice;

/// Replaces each `$name` with its text. An empty `$pay` takes its comma with it, and a test that
/// follows `$use` with `and` begins one if the event has none.
pub fn connect(template: &str, ports: &[(&str, &str)]) -> String {
    ports
        .iter()
        .fold(template.into(), |text: String, &(name, value)| {
            let text = match name {
                "pay" if value.is_empty() => text.replace("$pay,", ""),
                "use" if !value.contains(" if ") => text.replace("$use and", "$use if"),
                _ => text,
            };
            text.replace(&format!("${name}"), value)
        })
}

/// Replaces each `[A..B]` with the number that is `dial` of the way from A to B, and each `[~A..B]`
/// with one at random. A range between whole numbers gives a whole number. Each `[A|B|C]` becomes
/// one of its choices, and all that have as many choices take the same one.
pub fn dial(template: &str, dial: f32, dice: &mut Dice) -> String {
    let choices = dice.stream("choices").nth(dice.next_u64());
    let mut pieces = template.split('[');
    let mut text = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let (inside, after) = piece.split_once(']').unwrap_or((piece, ""));
        let range = inside.trim_start_matches('~').split_once("..");
        match range.and_then(|(from, to)| from.parse::<f32>().ok().zip(to.parse::<f32>().ok())) {
            Some((from, to)) => {
                let share = if inside.starts_with('~') {
                    dice.unit()
                } else {
                    dial
                };
                let is_whole = inside.matches('.').count() == 2;
                let step = if is_whole { 1.0 } else { 100.0 };
                text += &(((from + (to - from) * share) * step).round() / step).to_string();
            }
            None => {
                let options: Vec<_> = inside.split('|').collect();
                text += choices
                    .nth(options.len() as u64)
                    .pick(&options)
                    .copied()
                    .unwrap_or_default();
            }
        }
        text += after;
    }
    text
}

/// A part's declarations, and then its rules.
pub fn split(text: &str) -> (&str, &str) {
    match text.starts_with("on ") {
        true => ("", text),
        false => text.split_at(text.find("\non ").unwrap_or(text.len())),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_cost_with_no_test_and_no_price_leaves_a_whole_rule() {
        let answer = "on $use and x = 0 do $pay, remove $threat";
        let free = [("use", "press"), ("pay", ""), ("threat", "wasp")];
        assert_eq!(connect(answer, &free), "on press if x = 0 do  remove wasp");
        let paid = [
            ("use", "press if oil > 1"),
            ("pay", "take 1 from oil"),
            ("threat", "wasp"),
        ];
        assert_eq!(
            connect(answer, &paid),
            "on press if oil > 1 and x = 0 do take 1 from oil, remove wasp"
        );
    }

    #[test]
    fn the_dial_moves_each_range_and_choices_agree() {
        let dice = &mut Dice::new(1);
        assert_eq!(dial("[10..15] [0.2..1] [-4..-8]", 0.25, dice), "11 0.4 -5");
        let picked: Vec<_> = (0..20).map(|_| dial("[a|b][a|b]", 0.0, dice)).collect();
        assert!(picked.iter().all(|it| it == "aa" || it == "bb"));
        assert!(picked.contains(&"aa".into()) && picked.contains(&"bb".into()));
    }
}
