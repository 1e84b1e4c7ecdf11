//! Chooses the size of a sheet's type, so that it fills at most two pages of A4 or of Letter.
//!
//! No browser is at hand, so lines are counted from the mean width of a letter of Times, which
//! pack.css asks for. Lengths are in millimetres, and follow that file.

use std::mem::take;
use std::ops::Range;

use crate::outline::{LineKind, Section, SectionKind, Topic};

/// The narrower of the two papers and the shorter, inside their margins.
const PAGE: [f32; 2] = [190.0, 259.0];
const COLUMN: f32 = 92.5;
/// The most that an inset can be across and down.
const INSET: [f32; 2] = [50.0, 44.0];
const TITLE: f32 = 21.0;
/// A map is as tall as the second of these if the type can then be `EASY`, and at least the first.
const MAP_HEIGHTS: [f32; 2] = [90.0, 150.0];
/// The heights of the maps that can stand in one column.
const COLUMN_MAP_HEIGHTS: Range<f32> = 80.0..130.0;
const LEGEND: f32 = 7.0;
const MM_PER_POINT: f32 = 25.4 / 72.0;
/// In ems.
const LETTER: f32 = 0.385;
const LEADING: f32 = 1.15;
/// The share of the columns that can be filled, since headings and short topics are kept whole.
const FILLED: f32 = 0.96;
/// In tenths of a point. Spare lines go before the type is made smaller than `EASY`.
const SIZES: [u32; 2] = [76, 100];
const EASY: u32 = 87;
/// Sheets that are no fuller than this at that size have room for their spare lines and a tall map.
const ROOMY: f32 = 0.8;
const MOVABLE: [SectionKind; 6] = {
    use SectionKind::*;
    [People, Clues, Handout, Numbers, Rulings, Neglect]
};

/// Both sides of one sheet of paper.
pub struct Sheet {
    pub has_title: bool,
    pub map: String,
    pub legend: String,
    max_map_height: f32,
    pub sections: Vec<Section>,
    pub points: f32,
}

impl Sheet {
    pub fn titled(sections: Vec<Section>) -> Self {
        Self {
            has_title: true,
            ..Self::mapped(String::new(), sections)
        }
    }

    pub fn mapped(map: String, sections: Vec<Section>) -> Self {
        Self {
            has_title: false,
            map,
            legend: String::new(),
            max_map_height: MAP_HEIGHTS[0],
            sections,
            points: 0.0,
        }
    }

    pub fn is_blank(&self) -> bool {
        !self.has_title && self.map.is_empty() && self.sections.is_empty()
    }

    pub fn map_size(&self) -> [f32; 2] {
        scaled(&self.map, [PAGE[0] - 2.0, self.max_map_height])
    }

    /// Moves a map that is about square into the first column of a crowded sheet. It is as large
    /// there as it would be across the page, and leaves the other column free.
    fn tuck_in_map(&mut self) {
        let [width, height] = scaled(&self.map, [COLUMN, 2.0 * COLUMN]);
        let is_square = width >= COLUMN - 0.1 && COLUMN_MAP_HEIGHTS.contains(&height);
        if is_square && self.largest() < EASY && !self.sections.is_empty() {
            let mut topic = Topic::default();
            let (map, legend) = (take(&mut self.map), take(&mut self.legend));
            topic.add(LineKind::Map, &legend, &map);
            self.sections[0].topics.insert(0, topic);
        }
    }

    /// The length of all its columns.
    fn room(&self) -> f32 {
        let above = TITLE * f32::from(self.has_title) + self.map_size()[1] + LEGEND;
        2.0 * (2.0 * PAGE[1] - above) * FILLED
    }

    /// The largest size, in tenths of a point, at which it fits.
    fn largest(&self) -> u32 {
        let room = self.room();
        let fits = |&tenths: &u32| {
            let em = tenths as f32 / 10.0 * MM_PER_POINT;
            let ems = self.sections.iter().map(|it| height(it, COLUMN / em));
            ems.sum::<f32>() * em <= room
        };
        (SIZES[0]..=SIZES[1])
            .rev()
            .find(fits)
            .unwrap_or(SIZES[0] - 1)
    }

    /// Leaves out the last spare line. False if there is none.
    fn shorten(&mut self) -> bool {
        let mut topics = self.sections.iter_mut().flat_map(|it| &mut it.topics).rev();
        topics.any(|topic| {
            let spare = topic.lines.iter().rposition(|it| it.is_spare);
            spare.map(|at| topic.lines.remove(at)).is_some()
        })
    }
}

/// The largest size within `most` that an SVG can be given.
fn scaled(svg: &str, most: [f32; 2]) -> [f32; 2] {
    let numbers = svg
        .split("viewBox=\"")
        .nth(1)
        .and_then(|it| it.split('"').next());
    let mut size = numbers
        .unwrap_or("")
        .split(' ')
        .skip(2)
        .flat_map(str::parse::<f32>);
    size.next()
        .zip(size.next())
        .map_or([0.0; 2], |(width, height)| {
            let scale = (most[0] / width).min(most[1] / height);
            [width * scale, height * scale]
        })
}

/// Moves sections that can stand anywhere to the other sheet, as few as leave both with room to be
/// read, or else those that leave the fuller one the most.
fn balance(sheets: &mut [Sheet; 2]) {
    let em = EASY as f32 / 10.0 * MM_PER_POINT;
    let needed = |section: &Section| {
        let mut section = section.clone();
        (section.topics.iter_mut()).for_each(|it| it.lines.retain(|it| !it.is_spare));
        height(&section, COLUMN / em) * em
    };
    let (mut heights, mut movable) = ([0.0; 2], Vec::new());
    for (side, sheet) in sheets.iter().enumerate() {
        for section in &sheet.sections {
            let own = needed(section);
            heights[side] += own;
            movable.extend(
                MOVABLE
                    .contains(&section.kind)
                    .then_some((section.kind, side, own)),
            );
        }
    }
    let rooms = sheets.each_ref().map(Sheet::room);
    let chosen = |set: u32| (0..).zip(&movable).filter(move |it| set >> it.0 & 1 == 1);
    let fullness = |set: u32| {
        let mut heights = heights;
        for (_, &(_, side, own)) in chosen(set) {
            heights[side] -= own;
            heights[1 - side] += own;
        }
        (heights[0] / rooms[0])
            .max(heights[1] / rooms[1])
            .max(ROOMY)
    };
    let cost = |&set: &u32| (fullness(set) + 0.004 * set.count_ones() as f32).to_bits();
    let best = (0..1 << movable.len()).min_by_key(cost).unwrap_or(0);
    for (_, &(kind, side, _)) in chosen(best) {
        let moved = Vec::from_iter(sheets[side].sections.extract_if(.., |it| it.kind == kind));
        sheets[1 - side].sections.extend(moved);
        // The site's key stays under its map, and is followed by what comes of it.
        let order = |it: SectionKind| {
            use SectionKind::*;
            let is_site = matches!(it, Site | Endings | Treasure);
            (!is_site, it == Handout, it as u8)
        };
        sheets[1 - side].sections.sort_by_key(|it| order(it.kind));
    }
}

/// Shares the sections between the sheets, and sizes the type of both.
pub fn fitted(mut sheets: [Sheet; 2]) -> [Sheet; 2] {
    let least = |sheets: &[Sheet; 2]| sheets[0].largest().min(sheets[1].largest());
    if !sheets[1].is_blank() {
        sheets[1].tuck_in_map();
        balance(&mut sheets);
    }
    for sheet in &mut sheets {
        sheet.max_map_height = MAP_HEIGHTS[1];
        while sheet.largest() < EASY && sheet.max_map_height > MAP_HEIGHTS[0] {
            sheet.max_map_height -= 5.0;
        }
        while sheet.largest() < EASY && sheet.shorten() {}
    }
    // Sheets whose type differs by much do not look like one pack.
    let most = least(&sheets) + 6;
    for sheet in &mut sheets {
        sheet.points = sheet.largest().min(most) as f32 / 10.0;
    }
    sheets
}

/// In ems, in a column that is `width` ems wide.
fn height(section: &Section, width: f32) -> f32 {
    let lines = |letters: usize, width: f32| {
        (letters as f32 * LETTER / (width - 1.2)).ceil().max(1.0) * LEADING
    };
    let letters =
        |texts: [&String; 2]| texts.iter().map(|it| it.chars().count() + 1).sum::<usize>();
    let topic = |topic: &Topic| {
        let heading = match &*topic.title {
            "" => 0.0,
            title => lines(letters([&topic.title, &topic.tag]) + title.len() / 5, width) + 0.15,
        };
        let line = |line: &crate::Line| letters([&line.label, &line.text]) + line.label.len() / 8;
        let text = match section.kind {
            SectionKind::People | SectionKind::Numbers if !topic.title.is_empty() => {
                lines(topic.lines.iter().map(line).sum(), width)
            }
            SectionKind::Handout => {
                3.0 + topic
                    .lines
                    .iter()
                    .map(|it| lines(line(it), width - 4.0) + 0.5)
                    .sum::<f32>()
            }
            _ => (topic.lines.iter())
                .map(|it| match it.kind {
                    LineKind::Plain => lines(line(it), width) + 0.12,
                    LineKind::Scene => lines(line(it), width) + 0.35,
                    LineKind::Map | LineKind::Inset => {
                        let most = if it.kind == LineKind::Map {
                            [COLUMN, 2.0 * COLUMN]
                        } else {
                            INSET
                        };
                        let [across, down] = scaled(&it.text, most);
                        (down + 5.0) * (across + 3.0).min(COLUMN) / COLUMN * width / COLUMN
                    }
                    LineKind::Aloud => {
                        let paragraphs = it.text.lines().map(|it| it.chars().count());
                        paragraphs.map(|it| lines(it, width - 1.0)).sum::<f32>() + 0.6
                    }
                    _ => lines(line(it), width - 1.2) + 0.12,
                })
                .sum(),
        };
        heading + text + 0.5
    };
    2.5 + section.topics.iter().map(topic).sum::<f32>()
}
