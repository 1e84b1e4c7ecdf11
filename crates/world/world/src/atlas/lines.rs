//! Outlines of groups of cells, and the smoothing that makes them look drawn.

use rng::Vec2;

use super::{CELL, Page};
use crate::markup::put;
use crate::model::Cell;

/// A side of a cell: the cell, and the neighbour beyond it, if the map goes on.
pub type Side = (Cell, Option<Cell>);

/// Every closed outline of each group of cells that share a `label`.
pub fn outlines(page: &Page, label: impl Fn(Cell) -> Option<u32>) -> Vec<(u32, Vec<Side>)> {
    let grid = page.grid;
    let labels: Vec<_> = (grid
        .cells()
        .map(|cell| label(cell).filter(|_| page.shows(cell))))
    .collect();
    let mut walked = vec![0_u8; grid.len()];
    let mut outlines = Vec::new();
    for (start, label) in (0..)
        .zip(&labels)
        .filter_map(|(cell, label)| Some((cell, (*label)?)))
    {
        let inside = |cell: Option<Cell>| cell.filter(|&cell| labels[cell as usize] == Some(label));
        for (first, _) in grid
            .around(start)
            .into_iter()
            .enumerate()
            .filter(|side| inside(side.1).is_none())
        {
            let (mut cell, mut side, mut sides) = (start, first, Vec::new());
            while walked[cell as usize] & 1 << side == 0 {
                walked[cell as usize] |= 1 << side;
                let around = grid.around(cell);
                sides.push((cell, around[side]));
                (cell, side) = match inside(around[(side + 1) % 6]) {
                    Some(next) => (next, (side + 5) % 6),
                    None => (cell, (side + 1) % 6),
                };
            }
            if !sides.is_empty() {
                outlines.push((label, sides));
            }
        }
    }
    outlines
}

/// The point `share` of the way from a cell to the neighbour across `side`.
pub fn across(page: &Page, (cell, beyond): Side, share: f32) -> Vec2 {
    let point = page.point(cell);
    match beyond {
        Some(beyond) => point.lerp(page.point(beyond), share),
        None => point + (point - page.size() / 2.0).normalize_or_zero() * 3.0 * CELL,
    }
}

/// Pulls each point towards its neighbours. An open line keeps its ends.
pub fn relaxed(points: &[Vec2], closed: bool) -> Vec<Vec2> {
    let count = points.len();
    let relax = |index: usize| match index {
        _ if !closed && (index == 0 || index + 1 == count) => points[index],
        _ => {
            (points[(index + count - 1) % count]
                + points[index] * 2.0
                + points[(index + 1) % count])
                / 4.0
        }
    };
    (0..count).map(relax).collect()
}

/// Adds a point between each two, on a curve through them all, pushed aside by up to `wobble` of
/// their distance. The push depends only on where they are, so a redrawn map looks the same.
pub fn refined(points: &[Vec2], closed: bool, wobble: f32) -> Vec<Vec2> {
    let count = points.len();
    let at = |index: usize| match closed {
        true => points[(index + count - 1) % count],
        false => points[index.saturating_sub(1).min(count - 1)],
    };
    let mut finer = Vec::with_capacity(2 * count);
    for index in 0..count {
        let [before, from, to, after] = [0, 1, 2, 3].map(|step| at(index + step));
        finer.push(from);
        if closed || index + 1 < count {
            let middle = ((from + to) * 9.0 - before - after) / 16.0;
            finer.push(middle + (to - from).perp() * wobble * (2.0 * scatter(middle, 0) - 1.0));
        }
    }
    finer
}

/// A number in `0..1` that depends on a point and on `salt`.
pub fn scatter(point: Vec2, salt: u32) -> f32 {
    let key = ((point.x * 8.0) as u32).wrapping_mul(0x9E37_79B1)
        ^ ((point.y * 8.0) as u32 ^ salt << 20).wrapping_mul(0x85EB_CA6B);
    let key = (key ^ key >> 15).wrapping_mul(0x2C1B_3C6D);
    ((key ^ key >> 13).wrapping_mul(0x297A_2D39) >> 16) as f32 / 65536.0
}

/// Path data for a curve that rounds off each of `points`.
pub fn curve(points: &[Vec2], closed: bool) -> String {
    let (Some(&first), Some(&last)) = (points.first(), points.last()) else {
        return String::new();
    };
    let start = if closed { first.midpoint(last) } else { first };
    let mut data = format!("M{:.1} {:.1}Q", start.x, start.y);
    for (index, &point) in points.iter().enumerate() {
        let end = point.midpoint(points.get(index + 1).copied().unwrap_or(if closed {
            first
        } else {
            last
        }));
        put!(
            data,
            "{:.1} {:.1} {:.1} {:.1} ",
            point.x,
            point.y,
            end.x,
            end.y
        );
    }
    data + if closed { "Z" } else { "" }
}

/// Path data for a closed shape with straight sides.
pub fn polygon(points: &[Vec2]) -> String {
    let mut data = String::from("M");
    for point in points {
        put!(data, "{:.1} {:.1} ", point.x, point.y);
    }
    data + "Z"
}
