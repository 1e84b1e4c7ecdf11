//! A grid that finds the items near a point without looking at all of them.

use rng::Vec2;

/// Cells to a side. The outermost cells also hold everything beyond them.
const SIDE: usize = 32;
const CELL: f32 = 2.0;
const NONE: u16 = u16::MAX;

/// Each cell is a chain of item numbers, newest first.
#[derive(Clone)]
pub struct Grid {
    heads: [u16; SIDE * SIDE],
    next: Vec<u16>,
}

impl Default for Grid {
    fn default() -> Self {
        Self {
            heads: [NONE; SIDE * SIDE],
            next: Vec::new(),
        }
    }
}

fn line(coordinate: f32) -> usize {
    floor(coordinate / CELL + SIDE as f32 / 2.0).clamp(0, SIDE as i32 - 1) as usize
}

/// Exact below 2^22. As WebAssembly, `as i32` checks its range, which was much of a step's cost.
fn floor(value: f32) -> i32 {
    /// Floats of this size are whole numbers, so adding it rounds, and leaves the result in the
    /// lowest bits.
    const WHOLE: f32 = (3 << 22) as f32;
    let shifted = value + WHOLE;
    let nearest = shifted.to_bits().wrapping_sub(WHOLE.to_bits());
    nearest.cast_signed() - i32::from(shifted - WHOLE > value)
}

impl Grid {
    pub fn clear(&mut self) {
        self.heads.fill(NONE);
        self.next.clear();
    }

    /// Adds an item. Items are numbered from 0 in the order they are added.
    pub fn push(&mut self, position: Vec2) {
        let head = &mut self.heads[line(position.y) * SIDE + line(position.x)];
        let number = self.next.len() as u16;
        self.next.push(std::mem::replace(head, number));
    }

    /// Visits every item within `reach` of `centre`, and some that are a little farther.
    pub fn near(&self, centre: Vec2, reach: f32, mut visit: impl FnMut(usize)) {
        let (left, right) = (line(centre.x - reach), line(centre.x + reach));
        for row in line(centre.y - reach)..line(centre.y + reach) + 1 {
            for &head in &self.heads[row * SIDE + left..row * SIDE + right + 1] {
                let mut item = head;
                while let Some(&next) = self.next.get(usize::from(item)) {
                    visit(item.into());
                    item = next;
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use rng::Dice;

    use super::*;

    #[test]
    fn floor_rounds_down_on_both_sides_of_zero() {
        let values = [-2.5, -2.0, -0.01, 0.0, 0.5, 0.99, 1.0, 1.5, 31.999];
        assert_eq!(values.map(floor), [-3, -2, -1, 0, 0, 0, 1, 1, 31]);
    }

    #[test]
    fn nothing_within_reach_is_missed_or_seen_twice_even_off_the_grid() {
        let mut dice = Dice::new(1);
        let mut point = || Vec2::new(dice.within(-45.0..45.0), dice.within(-45.0..45.0));
        let items: Vec<_> = (0..1000).map(|_| point()).collect();
        let mut grid = Grid::default();
        items.iter().for_each(|&item| grid.push(item));
        for reach in (0..200).map(|step| step as f32 * 0.06) {
            let centre = point();
            let close = |&item: &usize| items[item].distance(centre) <= reach;
            let mut found = Vec::new();
            grid.near(centre, reach, |item| found.push(item));
            found.retain(close);
            found.sort_unstable();
            assert_eq!(found, (0..items.len()).filter(close).collect::<Vec<_>>());
        }
    }
}
