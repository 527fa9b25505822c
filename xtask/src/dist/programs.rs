//! What is packed.

pub(super) const VERSION: &str = env!("CARGO_PKG_VERSION");
pub(super) const PROGRAMS: [&str; 3] = ["idlewild", "idlewild-term", "idlewild-harness"];

/// Cargo's options for the three programs.
pub(super) fn packages() -> String {
    PROGRAMS.map(|name| format!("--package {name}")).join(" ")
}
