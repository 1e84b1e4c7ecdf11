//! The study's results, as pictures: rows of marks along one axis.

use lineage::Outcome;

use crate::cell::{ARMS, Cell};
use crate::interval::Interval;
use crate::tables::{archive_sizes, decision_rate, of_arm, of_genre};

const WIDTH: f64 = 640.0;
const LEFT: f64 = 140.0;
const TOP: f64 = 46.0;
const ROW: f64 = 34.0;
const INK: &str = "#24223a";
const GOOD: &str = "#1f7a63";
const POOR: &str = "#c8501e";

pub fn all(cells: &[Cell], genres: &[String]) -> [(&'static str, String); 3] {
    let default = of_arm(cells, &ARMS[0]);
    [
        ("study-rewards", rewards(&default, genres)),
        ("study-methods", methods(cells)),
        ("study-archive", growth(cells)),
    ]
}

struct Plot {
    most: f64,
    rows: usize,
    marks: String,
}

impl Plot {
    fn new(most: f64) -> Self {
        let (rows, marks) = (0, String::new());
        Self { most, rows, marks }
    }

    fn x(&self, value: f64) -> f64 {
        LEFT + (WIDTH - LEFT - 24.0) * (value / self.most).clamp(0.0, 1.0)
    }

    /// Starts a row, and gives its height on the page.
    fn row(&mut self, label: &str) -> f64 {
        let y = TOP + ROW * (self.rows as f64 + 0.5);
        let label = label.replace('&', "&amp;").replace('<', "&lt;");
        self.rows += 1;
        self.marks += &format!(
            r#"<text x="{}" y="{}" text-anchor="end">{label}</text>"#,
            LEFT - 12.0,
            y + 4.0
        );
        y
    }

    fn dot(&mut self, value: f64, y: f64, stroke: &str, fill: &str) {
        self.marks += &format!(
            r#"<circle cx="{:.1}" cy="{y:.1}" r="4" stroke="{stroke}" stroke-width="1.5" fill="{fill}" fill-opacity=".7"/>"#,
            self.x(value)
        );
    }

    fn line(&mut self, from: f64, to: f64, y: f64, width: u32) {
        self.marks += &format!(
            r#"<path d="M{:.1} {y}H{:.1}" stroke="{GOOD}" stroke-width="{width}"/>"#,
            self.x(from),
            self.x(to)
        );
    }

    fn svg(&self, title: &str, step: f64) -> String {
        let (bottom, digits) = (TOP + ROW * self.rows as f64, usize::from(step < 1.0));
        let ticks = (0..=(self.most / step).round() as u32).map(|index| {
            let (value, x) = (f64::from(index) * step, self.x(f64::from(index) * step));
            format!(
                r##"<path d="M{x:.1} {TOP}V{bottom}" stroke="#ddd"/><text x="{x:.1}" y="{}" text-anchor="middle">{value:.digits$}</text>"##,
                bottom + 18.0
            )
        });
        let (height, ticks) = (bottom + 32.0, ticks.collect::<String>());
        format!(
            r##"<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{height}" viewBox="0 0 {WIDTH} {height}" font-family="sans-serif" font-size="13" fill="{INK}"><title>{title}</title><rect width="100%" height="100%" fill="#fff"/><text x="16" y="26" font-weight="bold">{title}</text>{ticks}{}</svg>
"##,
            self.marks
        )
    }
}

fn rewards(cells: &[&Cell], genres: &[String]) -> String {
    let mut plot = Plot::new(0.6);
    for genre in genres {
        let y = plot.row(genre);
        let own = of_genre(cells, genre);
        for (index, version) in (0..).zip(own.iter().flat_map(|it| it.children())) {
            let (stroke, fill) = match version.outcome() {
                Outcome::GivesDecision => (GOOD, GOOD),
                _ => (POOR, "none"),
            };
            let apart = f64::from(index % 5 - 2) * 4.5;
            plot.dot(
                version.judgement.score.reward.into(),
                y + apart,
                stroke,
                fill,
            );
        }
    }
    plot.svg("Each version's reward. A hollow one gave no decision", 0.1)
}

fn methods(cells: &[Cell]) -> String {
    let mut plot = Plot::new(1.0);
    for arm in &ARMS {
        let rates: Vec<_> = of_arm(cells, arm).into_iter().map(decision_rate).collect();
        let (y, rate) = (plot.row(arm.title), Interval::of_mean(&rates));
        plot.line(rate.low, rate.high, y, 2);
        plot.dot(rate.value, y, GOOD, GOOD);
    }
    plot.svg(
        "The share of generations that gave a decision, with 95% intervals",
        0.2,
    )
}

fn growth(cells: &[Cell]) -> String {
    let gains = ARMS.each_ref().map(|arm| {
        let sizes = archive_sizes(&of_arm(cells, arm));
        (sizes[sizes.len() - 1] - sizes[0]) as f64
    });
    let most = gains.iter().copied().fold(1.0, f64::max);
    let mut plot = Plot::new((most / 10.0).ceil() * 10.0);
    for (arm, gain) in ARMS.iter().zip(gains) {
        let y = plot.row(arm.title);
        plot.line(0.0, gain, y, 16);
    }
    plot.svg(
        "Proven mechanics of distinct structure that joined the archive",
        10.0,
    )
}
