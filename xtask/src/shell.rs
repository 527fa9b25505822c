//! Running other programs.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};

/// The top of the workspace.
pub(crate) fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).with_file_name("")
}

/// Cargo at the top of the workspace, with arguments that are split at spaces.
pub(crate) fn cargo(arguments: &str) -> Command {
    let mut command = Command::new(std::env::var_os("CARGO").unwrap_or("cargo".into()));
    command.current_dir(root()).args(arguments.split_whitespace());
    command
}

/// Commands whose failure is an error.
pub(crate) trait Checked {
    /// Runs it to its end.
    fn run(&mut self) -> Result<()>;
}

impl Checked for Command {
    fn run(&mut self) -> Result<()> {
        let status =
            self.status().with_context(|| format!("cannot start {:?}", self.get_program()))?;
        ensure!(status.success(), "{self:?} failed: {status}");
        Ok(())
    }
}
