//! The timers of swayidle and hypridle, which lock and blank for a bare compositor.

use std::path::PathBuf;

use super::timer::Timer;
use crate::desktop::processes;
use crate::display::Display;

pub(super) fn timers(display: &Display) -> Vec<Timer> {
    let sway = processes::running(&["swayidle"], display).and_then(|words| {
        let seconds = swayidle(&words, &config(&words, &["-C"], "swayidle/config"))?;
        let change = "raise its timeout to".into();
        Timer::new("swayidle locks or blanks the screen", seconds.into(), 1, change)
    });
    let hypr = processes::running(&["hypridle"], display).and_then(|words| {
        let seconds = hypridle(&config(&words, &["-c", "--config"], "hypr/hypridle.conf"))?;
        let change = "in hypridle.conf, raise that timeout to".into();
        Timer::new("hypridle locks or blanks the screen", seconds.into(), 1, change)
    });
    sway.into_iter().chain(hypr).collect()
}

/// The text of the file that a command line names, or else of the usual one.
fn config(words: &[String], options: &[&str], usual: &str) -> String {
    let named = words.windows(2).find(|pair| options.contains(&pair[0].as_str()));
    let path = named.map(|pair| PathBuf::from(&pair[1]));
    let path = path.or_else(|| Some(dirs::config_dir()?.join(usual)));
    path.and_then(|path| host::files::read_text(&path, formats::text::MIB).ok()).unwrap_or_default()
}

/// The seconds of a timer, if its command seems to hide the screen and not just to dim it.
fn hiding(seconds: &str, command: &str) -> Option<u32> {
    let signs = ["lock", "dpms", "power off", "power-off", "wlopm", "suspend"];
    seconds.trim().parse().ok().filter(|_| signs.iter().any(|sign| command.contains(sign)))
}

fn swayidle(words: &[String], config: &str) -> Option<u32> {
    let typed = words.windows(3).filter(|it| it[0] == "timeout").map(|it| hiding(&it[1], &it[2]));
    let stored = config.lines().map(|line| {
        let (seconds, command) = line.trim().strip_prefix("timeout")?.trim().split_once(' ')?;
        hiding(seconds, command)
    });
    typed.chain(stored).flatten().min()
}

fn hypridle(config: &str) -> Option<u32> {
    let timer = |block: &str| {
        let pairs = block.lines().filter_map(|line| line.split('#').next()?.split_once('='));
        let value = |key| Some(pairs.clone().find(|pair| pair.0.trim() == key)?.1);
        hiding(value("timeout")?, value("on-timeout")?)
    };
    config.split("listener").filter_map(timer).min()
}

#[test]
fn the_first_timer_that_hides_the_screen_counts() {
    let words = ["swayidle", "-w", "timeout", "60", "light -S 5", "timeout", "600", "swaylock -f"];
    let words = words.map(String::from);
    assert_eq!(swayidle(&words, ""), Some(600));
    assert_eq!(swayidle(&words, "# timeout 9 swaylock\ntimeout 240 'wlopm --off *'"), Some(240));
    let config = "listener {\n timeout = 150\n on-timeout = light -S 5 # before the lock\n}\n\
                  listener {\n timeout = 300 # 5 min\n on-timeout = loginctl lock-session\n}";
    assert_eq!([hypridle(config), hypridle("")], [Some(300), None]);
}
