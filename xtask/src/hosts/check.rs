//! What the checks of all hosts share.

use anyhow::{Result, ensure};

use crate::rig::{self, Rig, Shot, wait_for};
use crate::shell::target;

/// The colour of the picture that the bugs are given, by which our windows are known.
pub(super) const FOOD: u32 = 0x20_c0_a0;
pub(super) const SETTINGS: &str = ".config/idlewild/settings.ron";

/// A check and its name. It returns any figures worth printing.
pub(super) type Check = (&'static str, fn(&mut Rig) -> Result<String>);

/// Waits for a screen that passes a test. The last one is kept under this name, either way.
pub(super) fn see(
    name: &str,
    take: impl Fn() -> Result<Shot>,
    test: impl Fn(&Shot) -> bool,
) -> Result<Shot> {
    let seen = wait_for(name, || Ok(Some(take()?).filter(&test)));
    let folder = target().join("hosts");
    std::fs::create_dir_all(&folder)?;
    let bmp = seen.as_ref().map(Shot::to_bmp).or_else(|_| take().map(|shot| shot.to_bmp()))?;
    std::fs::write(folder.join(format!("{name}.bmp")), bmp)?;
    seen
}

/// Whether a picture of one colour fills the shot, and the bugs have begun on it.
pub(super) fn is_being_eaten(shot: &Shot, colour: u32) -> bool {
    (0.6..0.9995).contains(&shot.share(colour))
}

/// Checks that a process takes next to no CPU.
pub(super) fn rests(process: rig::Process) -> Result<String> {
    rig::pause(1.5);
    let [load] = rig::Process::loads([process], 2.0)?;
    ensure!(load < 0.3, "it takes {load:.2}% of a core when it should rest");
    Ok(format!("{load:.2}%"))
}
