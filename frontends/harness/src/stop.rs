//! Ending a command early.

use std::io;

use host::Error;

/// Why a command stopped early.
pub(crate) enum Stop {
    Failed(Error),
    /// Whoever was reading the output has gone, which is no failure.
    ClosedPipe,
}

impl From<Error> for Stop {
    fn from(error: Error) -> Self {
        Self::Failed(error)
    }
}

impl From<io::Error> for Stop {
    fn from(error: io::Error) -> Self {
        if error.kind() == io::ErrorKind::BrokenPipe {
            return Self::ClosedPipe;
        }
        Self::Failed(Error::failure(format!(
            "cannot write the output: {}",
            host::atomic::cause(&error)
        )))
    }
}
