//! Takes in a user's own free-form game.

use html_check::{Check, Page, examine};
use lineage::{Cause, Refusal};

/// Makes a user's game into the one HTML file that a model can evolve. `name` is for the refusal,
/// which is given if the game needs a file that cannot be put inside it.
pub fn bundle(page: &Page, name: &str) -> Result<String, Refusal> {
    let html = page.bundled();
    let verdict = examine(&Page::new(&html), None);
    if let Some(finding) = verdict.faults().find(|it| it.is_missing_library()) {
        let (message, hint) = (&finding.message, &finding.hint);
        return Err(Cause::UnknownFile.because(format!("{name}: {message} {hint}")));
    }
    let Some(lost) = verdict.faults().find(|it| it.check == Check::File) else {
        return Ok(html);
    };
    // A fault in the game as it is, such as a module that does not parse, is the likelier cause.
    let cause = match examine(page, None).faults().next() {
        Some(fault) => fault.to_string(),
        None => format!(
            "{} Put that file's contents in the page, by hand or with a bundler.",
            lost.message
                .replace("is missing", "cannot be put inside it")
        ),
    };
    Err(Cause::UnknownFile.because(format!(
        "{name} cannot be made into the one file that is evolved. {cause}"
    )))
}
