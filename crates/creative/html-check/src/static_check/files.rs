//! Whether the files that a game asks for can be had: from its folder, or as a CDN's library.

use crate::address::Address;
use crate::code::{Code, Link, LinkKind, line_at};
use crate::libraries::{Request, matches_integrity};
use crate::{Check, Finding, Page};

/// The most findings. Each costs a count of lines, and no more would be shown.
const MAX_FINDINGS: usize = 40;

pub fn check(page: &Page, code: &Code) -> Vec<Finding> {
    let found = code.markup.links.iter().filter_map(|link| {
        let finding = judge(page, link)?;
        Some(finding.at(&link.file, line_at(&page.text(&link.file)?, link.offset)))
    });
    let mut findings = Vec::new();
    for finding in found.take(MAX_FINDINGS) {
        // A registry that is silent would be waited for again for each library.
        if finding.is_missing_library() {
            return vec![finding];
        }
        findings.push(finding);
    }
    findings
}

fn judge(page: &Page, link: &Link) -> Option<Finding> {
    let hint = match link.kind {
        LinkKind::Script(_) => {
            "Write that code into the page, or keep the file in the game's folder."
        }
        LinkKind::Package => "Give it an address in an import map, or build the game first.",
        LinkKind::Picture => "Draw the picture in code, or keep the file in the game's folder.",
        LinkKind::StyleOrMedia => "Do without it, or keep the file in the game's folder.",
    };
    let problem = match &link.address {
        _ if link.kind == LinkKind::Package => "is a package name, which a browser cannot import",
        Address::Inline => return None,
        Address::Local(path) if page.has(path) => return None,
        Address::Local(_) => "is missing",
        Address::Outside => "is outside the game's folder",
        Address::Remote => return judge_remote(page, link, hint),
    };
    let message = format!("{} {problem}.", link.written);
    // A browser goes on without a style sheet or a sound, and play shows whether the game can.
    let is_spare = link.kind == LinkKind::StyleOrMedia && matches!(link.address, Address::Local(_));
    Some(Finding::fault(Check::File, message, hint).fault_if(!is_spare))
}

fn judge_remote(page: &Page, link: &Link, hint: &str) -> Option<Finding> {
    let (address, is_script) = (&link.written, matches!(link.kind, LinkKind::Script(_)));
    let Some(request) = Request::parse(address) else {
        if is_script && !link.is_async {
            let message = format!(
                "The game cannot be judged without {address}, which is not an npm package's address."
            );
            let hint = "Load it from npm by jsDelivr, unpkg or cdnjs, or keep a copy in the game's \
                        folder. If the game can do without it, mark it async.";
            return Some(Finding::fault(Check::Library, message, hint));
        }
        let message = format!("{address} is remote, and the game gets no network.");
        return Some(
            Finding::fault(Check::File, message, hint).fault_if(link.kind == LinkKind::Picture),
        );
    };
    let file = match page.library(&request) {
        Ok(file) => file,
        Err(failure) => return Some(failure.finding(&request, is_script)),
    };
    let integrity = link.integrity.as_ref().filter(|_| file.is_exact)?;
    let message = format!("{address} does not match its integrity hash, so a browser refuses it.");
    let hint = "Copy the tag again from the CDN, or remove its integrity attribute.";
    (!matches_integrity(integrity, &file.bytes)?)
        .then(|| Finding::fault(Check::File, message, hint).fault_if(is_script))
}
