//! The ODD ARMS page's bindings. Structured values cross as JSON text.

mod import;
