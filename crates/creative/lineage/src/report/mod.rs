//! Lineages and versions in the shapes that the studio and the command line show.

mod diff;
mod overview;
mod page_check;
mod run_check;
mod version;

pub use diff::{Diff, DiffLine};
pub use overview::{LineageOverview, LineageSummary};
pub use page_check::{PageFinding, PageReport};
pub use run_check::RunReport;
pub use version::VersionReport;
