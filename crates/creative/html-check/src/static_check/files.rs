//! Whether the files that a game asks for are in its folder.

use crate::address::Address;
use crate::code::{Code, Link, LinkKind, line_at};
use crate::{Check, Finding, Page};

/// The most findings. Each costs a count of lines, and no more would be shown.
const MAX_FINDINGS: usize = 40;

pub fn check(page: &Page, code: &Code) -> Vec<Finding> {
    let found = code.markup.links.iter().filter_map(|link| {
        let finding = judge(page, link)?;
        Some(finding.at(&link.file, line_at(&page.text(&link.file)?, link.offset)))
    });
    found.take(MAX_FINDINGS).collect()
}

fn judge(page: &Page, link: &Link) -> Option<Finding> {
    let hint = match link.kind {
        LinkKind::Script(_) | LinkKind::Package => {
            "Write that code into the page, or keep the file in the game's folder."
        }
        LinkKind::Picture => "Draw the picture in code, or keep the file in the game's folder.",
        LinkKind::StyleOrMedia => "Do without it, or keep the file in the game's folder.",
    };
    let (problem, certain) = match &link.address {
        _ if link.kind == LinkKind::Package => {
            ("is a package name, which a browser cannot import", true)
        }
        Address::Inline => return None,
        Address::Local(path) if page.has(path) => return None,
        Address::Local(_) => ("is missing", true),
        Address::Outside => ("is outside the game's folder", true),
        Address::Remote => (
            "is remote, and the game gets no network",
            link.kind != LinkKind::StyleOrMedia,
        ),
    };
    let message = format!("{} {problem}.", link.written);
    Some(Finding::fault(Check::File, message, hint).fault_if(certain))
}
