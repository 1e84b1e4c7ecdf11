//! One game's use of the libraries, which is bounded, since each package may be a download.

use std::collections::BTreeSet;
use std::sync::{Arc, Mutex, PoisonError};

use super::{Libraries, LibraryFile, Request, Unavailable};

const MAX_PACKAGES: usize = 50;

#[derive(Clone, Debug)]
pub struct Allowance {
    libraries: Option<Arc<Libraries>>,
    /// The name and the version of each package that the game has asked for.
    asked: Arc<Mutex<BTreeSet<(String, String)>>>,
}

impl Allowance {
    pub fn of(libraries: Option<Arc<Libraries>>) -> Self {
        let asked = Arc::default();
        Self { libraries, asked }
    }

    pub fn file(&self, request: &Request) -> Result<LibraryFile, Unavailable> {
        let package = (request.name.clone(), request.version.clone());
        let mut asked = self.asked.lock().unwrap_or_else(PoisonError::into_inner);
        if asked.len() == MAX_PACKAGES && !asked.contains(&package) {
            let cause = format!("the game asks for over {MAX_PACKAGES} packages");
            return Err(Unavailable::Failed(cause));
        }
        asked.insert(package);
        let libraries = self.libraries.as_ref().ok_or(Unavailable::Offline)?;
        libraries.file(request)
    }
}

/// Two pages are the same game wherever their libraries come from.
impl PartialEq for Allowance {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}
