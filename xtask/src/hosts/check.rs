//! What the checks of all hosts share.

use anyhow::{Result, ensure};

use crate::rig::{self, Rig, Screenshot, wait_for};
use crate::shell::target;

/// The colour of the picture that the bugs are given, by which our windows are known.
pub(super) const PICTURE_COLOUR: u32 = 0x20_c0_a0;
/// The colour of the windows that cover ours, or that ours cover.
pub(super) const WINDOW_COLOUR: u32 = 0xd0_60_20;
/// A window of that colour, which takes little CPU.
pub(super) const WINDOW: &str =
    "idlewild --present cpu --set picture=window.bmp --set max_bugs=1 --set fps=2";
pub(super) const SETTINGS: &str = ".config/idlewild/settings.ron";
/// Without this file, a window points out its bar.
pub(super) const WELCOMED: &str = ".local/state/idlewild/welcomed";

/// A check and its name. It returns any figures worth printing.
pub(super) type Check = (&'static str, fn(&mut Rig) -> Result<String>);

/// Waits for a screen that passes a test. The last one is kept under this name, either way.
pub(super) fn wait_for_screen(
    name: &str,
    take: impl Fn() -> Result<Screenshot>,
    test: impl Fn(&Screenshot) -> bool,
) -> Result<Screenshot> {
    let seen = wait_for(name, || Ok(Some(take()?).filter(&test)));
    let folder = target().join("hosts");
    std::fs::create_dir_all(&folder)?;
    let bmp =
        seen.as_ref().map(Screenshot::to_bmp).or_else(|_| take().map(|shot| shot.to_bmp()))?;
    std::fs::write(folder.join(format!("{name}.bmp")), bmp)?;
    seen
}

/// Whether a picture of one colour fills the shot, and the bugs have begun on it.
pub(super) fn is_being_eaten(shot: &Screenshot, colour: u32) -> bool {
    (0.6..0.9995).contains(&shot.share(colour))
}

/// Checks that a process takes next to no CPU.
pub(super) fn check_idle(process: rig::Process) -> Result<String> {
    rig::pause(1.5);
    let [load] = rig::Process::loads([process], 2.0)?;
    ensure!(load < 0.3, "it takes {load:.2}% of a core when it should rest");
    Ok(format!("{load:.2}%"))
}
