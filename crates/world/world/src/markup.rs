//! Writing SVG and HTML in which a user's text stays text.

use std::fmt::{self, Write};

/// Text for an element or a quoted attribute. Characters that XML forbids are left out.
pub struct Escaped<'a>(pub &'a str);

impl fmt::Display for Escaped<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.chars().try_for_each(|letter| match letter {
            '&' => f.write_str("&amp;"),
            '<' => f.write_str("&lt;"),
            '>' => f.write_str("&gt;"),
            '"' => f.write_str("&quot;"),
            '\n' | '\t' => f.write_char(letter),
            '\0'..' ' | '\u{FFFE}' | '\u{FFFF}' => Ok(()),
            _ => f.write_char(letter),
        })
    }
}

/// A whole number with its digits in groups of three.
pub(crate) fn grouped(number: i64, separator: &str) -> String {
    let mut digits = number.to_string();
    for at in (1..digits.len()).rev().skip(2).step_by(3) {
        digits.insert_str(at, separator);
    }
    digits
}

/// `write!` to a `String`, which cannot fail.
#[macro_export]
macro_rules! put {
    ($text:expr, $($format:tt)*) => {{
        use std::fmt::Write as _;
        let _ = write!($text, $($format)*);
    }};
}
pub use put;
