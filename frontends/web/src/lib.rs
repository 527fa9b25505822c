//! Internal to idlewild: the WebAssembly half of its browser frontend. The other half is in `site`.
//!
//! Each element on a page has an instance of its own. The script makes calls in JSON, and the
//! module imports nothing: it answers with what it wants read, played, stored or downloaded.

mod browser;
mod calls;
mod choice;
mod describe;
mod exports;
mod keys;
mod mirror;
mod showing;
