//! The saver, as a child process.

use std::ffi::OsString;
use std::path::PathBuf;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::time::{Duration, Instant};

use host::{Error, SceneOptions};
use rustix::process::{Pid, Signal, kill_process};

/// A saver ends within half a second. One that does not has hung, and may be over a lock.
pub(super) const AT_ONCE: Duration = Duration::from_secs(1);
/// It stays for up to five seconds while the waking key is down, to keep that from other windows.
pub(super) const AFTER_THE_KEY: Duration = Duration::from_secs(6);

pub(super) struct Saver {
    /// Found at the start, since after an upgrade the system names only a deleted file.
    program: PathBuf,
    options: SceneOptions,
    child: Option<Child>,
}

impl Saver {
    pub(super) fn new(options: &SceneOptions) -> Result<Self, Error> {
        let program = std::env::current_exe()
            .map_err(|error| Error::failure(format!("cannot find this program: {error}")))?;
        Ok(Self { program, options: options.clone(), child: None })
    }

    pub(super) fn is_running(&self) -> bool {
        self.child.is_some()
    }

    pub(super) fn start(&mut self, may_capture: bool) -> Result<(), Error> {
        let mut command = Command::new(&self.program);
        let child =
            command.args(arguments(&self.options, may_capture)).stdin(Stdio::null()).spawn();
        self.child = Some(child.map_err(|error| {
            let cause = host::atomic::cause(&error);
            Error::failure(format!("cannot start {}: {cause}", self.program.display()))
        })?);
        Ok(())
    }

    /// How it ended, if it has done so by itself.
    pub(super) fn ended(&mut self) -> Option<ExitStatus> {
        let status = self.child.as_mut()?.try_wait().ok()??;
        self.child = None;
        Some(status)
    }

    /// Asks it to end, and kills it if it takes longer than this.
    pub(super) fn end(&mut self, patience: Duration) {
        let Some(mut child) = self.child.take() else { return };
        // Until we have waited for it, its number cannot pass to another process.
        let _ = kill_process(Pid::from_child(&child), Signal::TERM);
        let began = Instant::now();
        while matches!(child.try_wait(), Ok(None)) && began.elapsed() < patience {
            std::thread::sleep(Duration::from_millis(10));
        }
        let _ = child.kill().and_then(|()| child.wait());
    }
}

impl Drop for Saver {
    fn drop(&mut self) {
        self.end(AT_ONCE);
    }
}

fn arguments(options: &SceneOptions, may_capture: bool) -> Vec<OsString> {
    // With `=`, a value that starts with a dash stays a value.
    let config = options.config.iter().map(|file| ["--config=".as_ref(), file.as_os_str()]);
    let config = config.map(OsString::from_iter);
    let last = (!may_capture).then_some("capture_desktop=false");
    let pairs = options.set.iter().map(String::as_str).chain(last);
    let pairs = pairs.map(|pair| format!("--set={pair}").into());
    ["--saver".into()].into_iter().chain(config).chain(pairs).collect()
}

#[test]
fn in_doubt_capture_is_off_whatever_was_asked_for() {
    let set = vec!["capture_desktop=true".into(), "bugs.picture=-a b.png".into()];
    let options = SceneOptions { set, config: Some("-my file.ron".into()), ..Default::default() };
    for may_capture in [true, false] {
        let words = arguments(&options, may_capture);
        let cli: crate::cli::Cli = host::command_line::try_parse(words).unwrap();
        assert!(cli.saver && cli.show.scene.config == options.config);
        let mut preferences = stage::Preferences::default();
        cli.show.scene.apply(&mut preferences).unwrap();
        assert_eq!(preferences.general().capture_desktop, may_capture);
    }
}
