//! Carries the new name of a sea, a range or a river into the texts that mention it.
