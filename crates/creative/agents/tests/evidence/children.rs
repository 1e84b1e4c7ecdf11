//! The parent game, and the edits that make its children.

use agents::evidence::{Claim, Intent};
use html_check::Page;

pub const PARENT: &str = include_str!("../../../html-check/tests/games/catcher.html");

pub type Edits<'a> = &'a [(&'a str, &'a str)];

pub const RENAMED: Edits = &[
    ("basket", "tray"),
    ("fruits", "gems"),
    ("dropFruit", "rain"),
    ("catchFruit", "gather"),
    ("clock", "beats"),
    (".y", ".top"),
    ("y: 0", "top: 0"),
];
pub const RECOLOURED: Edits = &[
    ("#123", "#402"),
    ("#fc6", "#6ff"),
    ("20px sans-serif", "24px serif"),
];
pub const RETUNED: Edits = &[
    ("SPEED = 5", "SPEED = 7, RULES = { fall: 4 }"),
    ("% 40", "% 25"),
    ("fruit.y += 5", "fruit.y += RULES.fall * 1.5"),
    ("score++", "score += 10"),
    ("lives <= 0", "lives < 1"),
];

/// Sparks, screen shake, floating labels and a sound: much new code, and no new rule.
pub const DECORATED: Edits = &[
    ("      score++;", "      score++; burst(fruit.x, 370); shake = 6; beep();"),
    ("  draw();\n", "  draw(); decorate();\n"),
    (
        "function draw() {",
        "let sparks = [], labels = [], shake = 0;
        function burst(x, y) {
          for (let i = 0; i < 8; i++) sparks.push({ x, y, vx: Math.cos(i), life: 20 });
          labels.push({ text: '+1', x, y });
        }
        function beep() { const tone = new AudioContext().createOscillator(); tone.type = 'square'; tone.start(); }
        function decorate() {
          if (shake > 0.1) shake *= 0.9;
          canvas.style.marginLeft = `${shake}px`;
          for (let i = sparks.length - 1; i >= 0; i--) {
            const spark = sparks[i];
            spark.x += spark.vx;
            if (--spark.life <= 0 || spark.y > canvas.height) sparks.splice(i, 1);
            pen.globalAlpha = spark.life / 20;
            pen.fillRect(spark.x, spark.y, 2, 2);
          }
          labels.forEach((label) => { label.y--; pen.fillText(label.text, label.x, label.y); });
          labels = labels.filter((label) => label.y > 300);
          pen.globalAlpha = 1;
        }
        function draw() {",
    ),
];

/// Holding E spends a charge to pull the fruit toward the basket.
pub const MAGNET: (&str, &str) = (
    "function update() {",
    "let charge = 0;
    function magnet() {
      if (!held.KeyE) { charge = Math.min(100, charge + 1); return; }
      if (charge <= 0) return;
      charge -= 2;
      for (const fruit of fruits) fruit.x += Math.sign(basket.x + 60 - fruit.x) * 3;
    }
    function update() {",
);
pub const WORKING: Edits = &[MAGNET, ("  steer();", "  steer(); magnet();")];
pub const NEVER_CALLED: Edits = &[MAGNET];

#[track_caller]
pub fn child(edits: Edits) -> Page {
    let edit = |html: String, (from, to): &(&str, &str)| {
        assert!(html.contains(from), "{from}");
        html.replace(from, to)
    };
    Page::new(&edits.iter().fold(PARENT.into(), edit))
}

pub fn claim(intent: Intent, function: &str) -> Claim {
    Claim {
        name: function.into(),
        functions: vec![function.into()],
        intent,
        is_twist: true,
    }
}
