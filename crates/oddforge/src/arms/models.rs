//! `oddforge arms models`: writes out both sets of models.

use std::path::PathBuf;

use crate::failure::Failure;
use crate::output::say;
use crate::site::Site;

#[derive(clap::Args)]
pub struct Args {
    /// The folder in which to write sculpt/ and simple/. Other files in it are left alone
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
}

pub fn run(args: Args) -> Result<(), Failure> {
    let count = Site::embedded().write("arms/models/", &args.out)?;
    say(format!(
        "Wrote {count} files to {} and {}.",
        args.out.join("sculpt").display(),
        args.out.join("simple").display()
    ))
}
