//! The previews of the forge's form, and what the map's tools read.
