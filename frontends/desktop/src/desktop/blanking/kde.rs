//! Plasma's timers, from its files.

use std::path::PathBuf;

use super::timer::Timer;
use crate::desktop::ini;

pub(super) const FILES: [&str; 3] = [LOCKER, POWER_6, POWER_5];
const LOCKER: &str = "kscreenlockerrc";
const POWER_6: &str = "powerdevilrc";
const POWER_5: &str = "powermanagementprofilesrc";

pub(super) fn timers() -> Vec<Timer> {
    let shared = std::env::var_os("XDG_CONFIG_DIRS").unwrap_or("/etc/xdg".into());
    let folders = dirs::config_dir().into_iter().chain(std::env::split_paths(&shared)).collect();
    let is_plasma_5 = std::env::var("KDE_SESSION_VERSION").is_ok_and(|version| version == "5");
    Config { folders, is_plasma_5 }.timers(crate::power::on_battery())
}

struct Config {
    /// The user's own comes first, and wins.
    folders: Vec<PathBuf>,
    is_plasma_5: bool,
}

/// A file, the nested groups in it, and a key.
type Entry<'a> = (&'a str, &'a [&'a str], &'a str);

impl Config {
    fn timers(&self, on_battery: bool) -> Vec<Timer> {
        let (profile, usual) = if on_battery { ("Battery", 300.0) } else { ("AC", 600.0) };
        let is_on = |entry| self.get(entry).is_none_or(|value| value != "false");
        let lock = self.timer("KDE locks the screen", (LOCKER, &["Daemon"], "Timeout"), 5.0, 60);
        let (deed, display) = ("KDE turns the display off", [profile, "Display"]);
        let sleep = match self.is_plasma_5 {
            true => self.timer(deed, (POWER_5, &[profile, "DPMSControl"], "idleTime"), 0.0, 1),
            false => self
                .timer(deed, (POWER_6, &display, "TurnOffDisplayIdleTimeoutSec"), usual, 1)
                .filter(|_| is_on((POWER_6, &display, "TurnOffDisplayWhenIdle"))),
        };
        lock.filter(|_| is_on((LOCKER, &["Daemon"], "Autolock"))).into_iter().chain(sleep).collect()
    }

    fn timer(&self, deed: &'static str, entry: Entry, usual: f64, unit: u32) -> Option<Timer> {
        let count = self.get(entry).and_then(|text| text.parse().ok()).unwrap_or(usual);
        let ((file, groups, key), version) = (entry, if self.is_plasma_5 { 5 } else { 6 });
        let groups = groups.join(" --group ");
        let change = format!("kwriteconfig{version} --file {file} --group {groups} --key {key}");
        Timer::new(deed, count, unit, change)
    }

    fn get(&self, (file, groups, key): Entry) -> Option<String> {
        let heading = format!("[{}]", groups.join("]["));
        let within = |folder: &PathBuf| ini::values(&folder.join(file), |it| it == heading, key);
        self.folders.iter().find_map(|folder| within(folder).pop())
    }
}

#[test]
fn plasmas_times_come_from_the_user_then_the_system_then_its_defaults() {
    let [own, shared] = [(); 2].map(|()| tempfile::tempdir().unwrap());
    let seconds = |is_plasma_5, on_battery| {
        let config = Config { folders: vec![own.path().into(), shared.path().into()], is_plasma_5 };
        config.timers(on_battery).iter().map(|timer| timer.after.as_secs()).collect::<Vec<_>>()
    };
    let write = |folder: &tempfile::TempDir, file, text| {
        std::fs::write(folder.path().join(file), text).unwrap();
    };
    assert_eq!([seconds(false, false), seconds(true, false)], [vec![300, 600], vec![300]]);
    write(&shared, LOCKER, "[Daemon][$i]\nTimeout[$i]=2\n");
    assert_eq!(seconds(false, true), [120, 300]);
    write(&own, LOCKER, "[Greeter]\nTimeout=9\n\n[Daemon]\nTimeout=0.5\n");
    write(&own, POWER_5, "[AC][DimDisplay]\nidleTime=9\n[AC][DPMSControl]\nidleTime=90\n");
    assert_eq!(seconds(true, false), [30, 90]);
    write(&own, LOCKER, "[Daemon]\nAutolock=false\n");
    write(&own, POWER_6, "[AC][Display]\nTurnOffDisplayIdleTimeoutSec=-1\n");
    assert_eq!(seconds(false, false), [0; 0]);
}
