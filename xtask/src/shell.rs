//! Running other programs.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};

/// The top of the workspace.
pub(crate) fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).with_file_name("")
}

/// Cargo's folder of things built.
pub(crate) fn target() -> PathBuf {
    root().join(std::env::var_os("CARGO_TARGET_DIR").unwrap_or("target".into()))
}

/// Builds one of our programs, and returns where it is.
pub(crate) fn build(program: &str, release: bool) -> Result<PathBuf> {
    cargo("build --package").arg(program).args(release.then_some("--release")).run()?;
    Ok(target().join(if release { "release" } else { "debug" }).join(program))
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
    /// Runs it to its end, and returns what it printed, without the last line's ending.
    fn printed(&mut self) -> Result<String>;
}

impl Checked for Command {
    fn run(&mut self) -> Result<()> {
        let status =
            self.status().with_context(|| format!("cannot start {:?}", self.get_program()))?;
        ensure!(status.success(), "{self:?} failed: {status}");
        Ok(())
    }

    fn printed(&mut self) -> Result<String> {
        let output = self.stderr(Stdio::inherit()).output();
        let output = output.with_context(|| format!("cannot start {:?}", self.get_program()))?;
        ensure!(output.status.success(), "{self:?} failed: {}", output.status);
        Ok(String::from_utf8(output.stdout)?.trim_end().into())
    }
}

#[test]
#[cfg(unix)]
fn what_a_failing_program_said_is_not_believed() {
    let printed = |script| Command::new("sh").args(["-c", script]).printed().ok();
    assert_eq!([printed("echo well"), printed("echo well; exit 3")], [Some("well".into()), None]);
}
