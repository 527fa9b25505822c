//! What every program's `main` does.

use std::hash::{BuildHasher, RandomState};
use std::io::Write;
use std::process::ExitCode;

use crate::Error;

/// Writes a line on standard error, if there is one to write on.
pub fn tell(program: &str, message: impl std::fmt::Display) {
    let _ = writeln!(std::io::stderr(), "{program}: {message}");
}

/// The status to end with, after telling of any error.
pub fn conclude(program: &str, outcome: Result<(), Error>) -> ExitCode {
    outcome.map_or_else(
        |error| {
            tell(program, &error);
            ExitCode::from(error.status())
        },
        |()| ExitCode::SUCCESS,
    )
}

/// Sets how many threads share large jobs, this one included; `None` is one for each core.
pub fn use_threads(count: Option<usize>) -> Result<(), Error> {
    // As a member of the pool, this thread hands out work without allocating or sleeping.
    let pool = rayon::ThreadPoolBuilder::new().num_threads(count.unwrap_or(0)).use_current_thread();
    pool.build_global().map_err(|error| Error::failure(format!("cannot start threads: {error}")))
}

/// A seed that differs every time.
pub fn fresh_seed() -> u64 {
    RandomState::new().hash_one(()) % stage::Player::SEEDS
}
