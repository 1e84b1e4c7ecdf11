//! Wrecks: two or three decks of one hull, with bulkheads, masts, hatches and a hole in her side.

use rng::{Dice, Vec2};

use super::building::{Cell, split, whole};
use super::{Layout, prop};
use crate::geometry::*;

/// A hull from its square stern at `stern` to its bow, about the line y = 0.5.
fn hull(stern: f32, bow: f32, half_beam: f32) -> Line {
    let side = [
        (0.0, 0.68),
        (0.1, 0.86),
        (0.25, 0.97),
        (0.42, 1.0),
        (0.58, 0.97),
        (0.72, 0.86),
        (0.83, 0.67),
        (0.92, 0.4),
    ];
    let point = |(along, out): (f32, f32), sign: f32| {
        xy(stern + (bow - stern) * along, 0.5 + out * half_beam * sign)
    };
    let port = side.iter().map(|&it| point(it, -1.0));
    let starboard = side.iter().rev().map(|&it| point(it, 1.0));
    port.chain([xy(bow, 0.5)]).chain(starboard).collect()
}

/// Cuts a deck at each of `walls`, from the stern forward.
fn bulkheads(deck: &[Vec2], walls: &[f32], slots: &[&'static str]) -> Vec<Cell> {
    let (mut rest, mut rooms) = (deck.to_vec(), Vec::new());
    for &wall in walls {
        let [room, forward] = split(&rest, xy(wall, 0.0), Vec2::X);
        rooms.push(room);
        rest = forward;
    }
    slots
        .iter()
        .copied()
        .zip(rooms.into_iter().chain([rest]))
        .collect()
}

impl Layout {
    pub(super) fn wreck(&mut self, dice: &mut Dice) -> Option<()> {
        let (length, beam) = (whole(dice, 23, 26), dice.within(4.0..4.6));
        let (aft, fore) = (whole(dice, 5, 7), length - whole(dice, 7, 8));

        let top = hull(0.0, length, beam);
        let cells = bulkheads(&top, &[aft, fore], &["cabin", "entry", "side"]);
        let deck = self.storey("deck", ("hull", &[top]), cells, dice);

        let mut decks = vec![deck.clone()];
        let (walls, slots): (&[f32], &[&str]) = if dice.chance(0.5) {
            let lower = hull(0.5, length - 0.5, beam);
            let cells = match dice.chance(0.5) {
                true => bulkheads(&lower, &[aft + 1.0, fore - 2.0], &["side"; 3]),
                false => bulkheads(&lower, &[(length * 0.45).round()], &["side"; 2]),
            };
            decks.push(self.storey("lower", ("hull", &[lower]), cells, dice));
            (&[fore - 4.0], &["heart", "hold"])
        } else {
            (
                &[aft, aft + 8.0, aft + 12.0],
                &["side", "heart", "side", "hold"],
            )
        };
        let bilge = hull(1.0, length - 1.0, beam - 0.2);
        let cells = bulkheads(&bilge, walls, slots);
        let hold = self.storey("hold", ("hull", &[bilge]), cells, dice);
        decks.push(hold.clone());

        let waist = deck.start + 1;
        let masts = [aft + 2.5, fore - 3.5].map(|x| prop("mast", xy(x, 0.5), Vec2::Y));
        self.chambers[waist].shapes.extend(masts);
        self.grounds
            .push(("spar", vec![xy(length, 0.5), xy(length + 3.0, 0.5)]));

        // Her mainmast went over the side, with its yard and its sail.
        let (foot, head) = (
            xy(aft + 2.5, 0.5),
            xy(aft + dice.within(8.0..12.0), beam + 4.6),
        );
        let (sling, yard) = (
            foot.lerp(head, 0.86),
            (head - foot).normalize().perp() * 1.6,
        );
        self.grounds
            .extend([vec![foot, head], vec![sling - yard, sling + yard]].map(|it| ("spar", it)));

        let belly = (foot - head).normalize() * 2.4;
        let sail = vec![
            sling - yard,
            sling + yard,
            sling + yard * 1.2 + belly,
            sling + belly * 0.8,
            sling - yard * 1.2 + belly,
        ];
        self.grounds.push(("terrace", sail));

        self.way_in([waist], -Vec2::Y, "front")?;
        let lesser: Vec<usize> = hold
            .clone()
            .filter(|&it| self.slot(it) != "heart")
            .collect();
        self.way_in(lesser, Vec2::Y, "breach")?.word = "stove";
        // With no deck between, the hatch is in the cabin, so that the hold is not next to the ramp.
        let mut above = decks[1].clone();
        if above == hold {
            (decks[0], above) = (deck.start..waist, waist + 1..deck.end);
        }
        for pair in decks.windows(2) {
            self.climb([&pair[0], &pair[1]], ["hatch", "ladder"], "hatch", dice)?;
        }
        self.climb([&above, &hold], ["hole", "rubble"], "hole", dice)
    }
}
