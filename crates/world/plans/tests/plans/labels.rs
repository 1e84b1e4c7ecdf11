//! No two labels of a drawing touch.

use rng::maths::heading;

use crate::sweep::ensure;
use crate::*;

/// The corners of each text's box, from the measures that the drawing holds it to.
fn boxes(svg: &str) -> Vec<(&str, Vec<Vec2>)> {
    let text = |element| {
        let (tag, words) = str::split_once(element, '>').unwrap();
        let after = |start: &str| {
            Some(
                tag.split_once(start)?
                    .1
                    .split(['"', ' '])
                    .next()?
                    .parse::<f32>()
                    .unwrap(),
            )
        };
        let [x, y, size, width] =
            [" x=\"", " y=\"", "font-size=\"", "textLength=\""].map(|it| after(it).unwrap());
        let (middle, slope) = (
            Vec2::new(x + width / 2.0, y - size * 0.3),
            heading(after("rotate(").unwrap_or(0.0).to_radians()),
        );
        let corner =
            |(x, y): (f32, f32)| middle + slope.rotate(Vec2::new(x * width, y * size) / 2.0);
        (
            words.split('<').next().unwrap(),
            [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)]
                .map(corner)
                .to_vec(),
        )
    };
    svg.split("<text").skip(1).map(text).collect()
}

/// Two convex shapes are apart if a side of one has all of the other beyond it.
fn are_apart(a: &[Vec2], b: &[Vec2]) -> bool {
    let parts = |a: &[Vec2], b: &[Vec2]| {
        (0..4).any(|it| {
            b.iter()
                .all(|&at| (a[(it + 1) % 4] - a[it]).perp_dot(at - a[it]) < 0.0)
        })
    };
    parts(a, b) || parts(b, a)
}

pub fn check(world: &World, record: &RecordId) -> Result<(), String> {
    let options = PlanOptions {
        without_frame: true,
        ..PlanOptions::default()
    };
    let sheet = plans::sheet(world, lore(), record, options).unwrap();
    let mut boxes = boxes(&sheet.svg);
    for room in &sheet.rooms {
        let count = boxes
            .iter()
            .filter(|it| it.0 == room.number.to_string())
            .count();
        ensure!(
            count == 1,
            "the number {} is drawn {count} times",
            room.number
        );
    }
    for kind in ["trap", "secret", "lock"] {
        for mark in sheet
            .svg
            .split(&format!("{kind}\" transform=\"matrix("))
            .skip(1)
        {
            let numbers: Vec<f32> = mark
                .split(')')
                .next()
                .unwrap()
                .split(' ')
                .map(|it| it.parse().unwrap())
                .collect();
            let corner = |(x, y): (f32, f32)| Vec2::new(numbers[4] + x * 6.0, numbers[5] + y * 6.0);
            boxes.push((
                kind,
                [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)]
                    .map(corner)
                    .to_vec(),
            ));
        }
    }
    for (index, (text, own)) in boxes.iter().enumerate() {
        for (other, theirs) in &boxes[..index] {
            ensure!(are_apart(own, theirs), "{text:?} touches {other:?}");
        }
    }
    Ok(())
}

#[test]
fn the_check_sees_two_labels_that_touch() {
    let label = |x| format!(r#"<text x="{x}" y="20" font-size="10" textLength="30">a</text>"#);
    for (x, is_apart) in [(29, false), (31, true)] {
        let svg = label(0) + &label(x);
        let boxes = boxes(&svg);
        assert_eq!(are_apart(&boxes[0].1, &boxes[1].1), is_apart);
    }
}

#[test]
fn a_name_stays_text() {
    let world = forged(2);
    let name = r##"</text><script>&" id="a" fill="#ff0000"##;
    for record in [city(&world, 0), lairs(&world).remove(0)] {
        let world = updated(
            &world,
            record.list,
            &record.id,
            serde_json::json!({ "nome": name }),
        );
        let svg = sheet(&world, &record).svg;
        assert!(svg.contains("<title>&lt;/text&gt;&lt;script&gt;&amp;&quot; id=&quot;a&quot;"));
        assert!(!svg.to_lowercase().contains("<script"));
    }
}

#[test]
fn black_and_white_has_only_greys_and_shares_no_id_with_colour() {
    let world = forged(2);
    for record in [city(&world, 0), lairs(&world).remove(0)] {
        let options = PlanOptions {
            black_and_white: true,
            ..PlanOptions::default()
        };
        let (plain, coloured) = (
            plans::sheet(&world, lore(), &record, options).unwrap().svg,
            sheet(&world, &record).svg,
        );
        let values = |start| {
            plain
                .split(start)
                .skip(1)
                .map(|it: &str| it.split('"').next().unwrap())
        };
        let mut colours = values("fill=\"#").chain(values("stroke=\"#"));
        assert_eq!(
            colours.find(|it| !["ffffff", "dddddd", "999999", "000000"].contains(it)),
            None
        );
        assert!(values(" id=\"").count() > 3 && values(" id=\"").all(|id| !coloured.contains(id)));
    }
}
