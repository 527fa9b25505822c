//! X11: our own windows, and each host's.

mod first_minute;
mod neighbours;
mod screen;

use std::time::Instant;

use anyhow::{Result, ensure};

use self::screen::{sees, sees_bugs, sees_desktop};
use super::check::{Check, PICTURE_COLOUR, SETTINGS, check_idle, is_being_eaten};
use crate::rig::{DESKTOP, Rig, Running, Screenshot, pause, wait_for};

const SCREEN: [u32; 2] = [1280, 720];

pub(super) const CHECKS: &[Check] = &[
    ("the saver eats the desktop, and ends for a person but not for jitter", waking),
    ("the saver covers three monitors, and outlives one", monitors),
    ("the saver lets the display sleep, and rests when blank", sleeping),
    ("the saver shows something whatever its settings say", bad_settings),
    ("the viewer rests when paused or minimised, and saves on SIGTERM", viewer),
    ("a newcomer's first minute, at scale 1", first_minute::at_scale::<1>),
    ("a newcomer's first minute, at scale 2", first_minute::at_scale::<2>),
    ("the launcher and the AppStream data are valid", first_minute::launcher),
    ("the saver and the editor keep their work when the X server goes", lost_server),
    ("XScreenSaver", xscreensaver),
    ("XScreenSaver with no pictures to give", xscreensaver_colour_bars),
    ("XScreenSaver's preview", xscreensaver_preview),
    ("xsecurelock", xsecurelock),
    ("a window lent as MATE lends it", lent_window),
    ("a lent window heals, and a host's bad value is only a warning", neighbours::painted_over),
    ("the saver waits for a menu, runs once, and lets a locker start", neighbours::menu_and_locker),
    ("the waking key never reaches the window beneath", neighbours::held_key),
    ("depths 16 and 30 are drawn in, and 8 is refused", neighbours::depths),
];

/// Puts a speck on the desktop, since one of a single colour is not eaten.
fn speck(rig: &Rig) -> Result<()> {
    let bits = format!("0x01{}", ",0x00".repeat(256 * 256 / 8 - 1));
    let head = "#define s_width 256\n#define s_height 256\nstatic char s_bits[] = {\n";
    rig.write("speck.xbm", format!("{head}{bits}}};\n"))?;
    rig.run(&format!("xsetroot -bitmap speck.xbm -fg white -bg '#{DESKTOP:06x}'")).map(drop)
}

fn waking(rig: &mut Rig) -> Result<String> {
    let _server = rig.x_server(SCREEN)?;
    let flat = rig.start("idlewild --saver --set picture=auto")?;
    sees(rig, "flat-desktop", |shot| shot.share(DESKTOP) == 0.0 && shot.share(0) < 0.5)?;
    drop(flat);
    speck(rig)?;
    let slowly = "mousemove_relative 1 0 sleep 0.02 ".repeat(30);
    let mut waits = Vec::new();
    for touch in ["mousemove_relative 0 30", &slowly, "key shift", "click 3"] {
        rig.run("xdotool mousemove 400 300")?;
        let mut saver = rig.start("idlewild --saver --set picture=auto")?;
        sees(rig, "desktop-eaten", |shot| is_being_eaten(shot, DESKTOP))?;
        pause(0.3);
        rig.run(&format!(
            "xdotool {}",
            "mousemove 402 298 sleep 0.01 mousemove 398 302 ".repeat(20)
        ))?;
        saver.goes_on()?;
        let (began, mut hand) = (Instant::now(), rig.start(&format!("xdotool {touch}"))?);
        saver.ends()?;
        waits.extend((touch != slowly).then(|| began.elapsed().as_millis()));
        hand.ends()?;
        sees_desktop(rig, "desktop-back")?;
    }
    Ok(format!("ended {waits:?} ms after xdotool was started"))
}

fn monitors(rig: &mut Rig) -> Result<String> {
    let _server = rig.x_server([1920, 800])?;
    let areas @ [upright, primary, dense] =
        [[0, 0, 480, 800], [480, 100, 800, 600], [1280, 0, 640, 480]];
    rig.run("xrandr --setmonitor upright 480/120x800/200+0+0 none")?;
    rig.run("xrandr --setmonitor '*main' 800/200x600/150+480+100 screen")?;
    rig.run("xrandr --setmonitor dense 640/80x480/60+1280+0 none")?;
    // A scene that was split at a seam would leave some monitor without bugs.
    let is_eaten = |shot: &Screenshot, area| {
        is_being_eaten(&shot.part(area), PICTURE_COLOUR) && shot.part(area).share(DESKTOP) == 0.0
    };
    let mut saver = rig.start("idlewild --saver --set monitors=primary")?;
    sees(rig, "primary", |shot| {
        is_eaten(shot, primary) && [upright, dense].iter().all(|&it| shot.part(it).share(0) == 1.0)
    })?;
    rig.run("xdotool key a")?;
    saver.ends()?;

    let mut saver = rig.start("idlewild --saver")?;
    sees(rig, "monitors", |shot| areas.iter().all(|&area| is_eaten(shot, area)))?;
    for window in rig.run("xdotool search --name 'idlewild - saver'")?.lines() {
        rig.run(&format!("xdotool windowfocus {window}"))?;
    }
    saver.goes_on()?;
    rig.run("xrandr --delmonitor dense")?;
    sees(rig, "unplugged", |shot| {
        shot.part(dense).share(DESKTOP) == 1.0 && is_eaten(shot, upright) && is_eaten(shot, primary)
    })?;
    rig.run("xdotool key a")?;
    saver.ends().map(|()| String::new())
}

fn sleeping(rig: &mut Rig) -> Result<String> {
    let _server = rig.x_server(SCREEN)?;
    let saver = rig.start("idlewild --saver")?;
    sees_bugs(rig, "awake")?;
    // Xvfb has no power to save, but the same idle timer blanks it.
    rig.run("xset s 2 0 s noblank")?;
    sees(rig, "asleep", |shot| shot.share(PICTURE_COLOUR) == 0.0)?;
    let asleep = check_idle(saver.process())?;
    rig.run("xset s off s reset")?;
    sees_bugs(rig, "awake")?;
    drop(saver);

    let mut saver = rig.start("idlewild --saver --set blank_after=0.02")?;
    sees(rig, "blank", |shot| shot.share(0) == 1.0)?;
    let blank = check_idle(saver.process())?;
    rig.run("xdotool key a")?;
    saver.ends()?;
    Ok(format!("CPU asleep {asleep}, blank {blank}"))
}

fn bad_settings(rig: &mut Rig) -> Result<String> {
    let _server = rig.x_server(SCREEN)?;
    // Music with nowhere to go: this home has no sound server.
    let header =
        b"RIFF\x24\0\x01\0WAVEfmt \x10\0\0\0\x01\0\x01\0\x40\x1f\0\0\x80\x3e\0\0\x02\0\x10\0";
    rig.write("hush.wav", [&header[..], b"data\0\0\x01\0", &vec![0; 1 << 16]].concat())?;
    for (settings, complaint) in [
        (&b"(\n  sceen: bugs)"[..], "settings.ron: line 2"),
        (&[0; 300], "NUL bytes"),
        (b"(scene: [])", ""),
        (b"(scene: bugs, bugs: (picture: \"gone.png\"))", "gone.png"),
        (b"(scene: blitzman, blitzman: (music: \"../../hush.wav\"))", ""),
    ] {
        rig.write(SETTINGS, settings)?;
        let mut saver = rig.start("idlewild --saver --set capture_desktop=false")?;
        sees(rig, "bad-settings", |shot| shot.share(DESKTOP) < 0.5 && shot.share(0) < 1.0)?;
        saver.goes_on()?;
        rig.run("xdotool key a")?;
        saver.ends()?;
        sees_desktop(rig, "desktop-back")?;
        ensure!(rig.log().contains(complaint), "nothing was said of {complaint}");
        ensure!(std::fs::read(rig.home.join(SETTINGS))? == settings, "the file was changed");
    }
    Ok(String::new())
}

fn viewer(rig: &mut Rig) -> Result<String> {
    let _server = rig.x_server([1400, 800])?;
    let _manager = rig.openbox()?;
    let mut viewer = rig.start("idlewild --save run.ron")?;
    let window = rig.x_window("idlewild - bugs")?;
    sees(rig, "viewer", |shot| shot.share(PICTURE_COLOUR) > 0.5)?;
    rig.run("xdotool key F11")?;
    sees(rig, "viewer-full", |shot| shot.share(PICTURE_COLOUR) > 0.9)?;
    rig.run("xdotool key p")?;
    let paused = check_idle(viewer.process())?;
    rig.run(&format!("xdotool key p windowminimize --sync {window}"))?;
    let minimised = check_idle(viewer.process())?;
    rig.run(&format!("xdotool windowactivate --sync {window}"))?;
    let back = sees_bugs(rig, "viewer-back")?;
    sees(rig, "viewer-back", |shot| *shot != back)?;
    viewer.process().signal("TERM")?;
    viewer.ends()?;
    ensure!(rig.home.join("run.ron").exists(), "the recording was not written");
    Ok(format!("CPU paused {paused}, minimised {minimised}"))
}

fn lost_server(rig: &mut Rig) -> Result<String> {
    let server = rig.x_server(SCREEN)?;
    let saver = rig.start("idlewild --saver --save saver.ron")?;
    sees_bugs(rig, "before-the-loss")?;
    let editor = rig.start("idlewild edit --save editor.ron")?;
    rig.x_window("idlewild - blitzman")?;
    pause(1.0);
    drop(server);
    for (mut program, recording) in [(saver, "saver.ron"), (editor, "editor.ron")] {
        let status = program.status()?;
        ensure!(rig.home.join(recording).exists(), "{recording} was not written");
        ensure!(!status.success() && status.code().is_some(), "it ended with {status}");
    }
    Ok(String::new())
}

/// Starts the daemon, with the first scene chosen among what `idlewild install` adds.
fn xscreensaver_daemon(rig: &Rig, choices: &str) -> Result<Running> {
    rig.write(
        ".xscreensaver",
        format!("mode: one\nselected: 1\nfade: False\nunfade: False\n{choices}"),
    )?;
    rig.run("idlewild install")?;
    let daemon = rig.start("xscreensaver --no-splash")?;
    wait_for("XScreenSaver", || Ok(rig.run("xscreensaver-command --version").ok()))?;
    Ok(daemon)
}

fn xscreensaver(rig: &mut Rig) -> Result<String> {
    let _server = rig.x_server(SCREEN)?;
    speck(rig)?;
    for (name, choices, colour) in [
        ("xscreensaver", "", PICTURE_COLOUR),
        ("xscreensaver-desktop", "grabDesktopImages: True\nchooseRandomImages: False\n", DESKTOP),
    ] {
        if colour == DESKTOP {
            rig.write(SETTINGS, "()")?;
        }
        let daemon = xscreensaver_daemon(rig, choices)?;
        rig.run("xscreensaver-command --activate")?;
        sees(rig, name, |shot| is_being_eaten(shot, colour))?;
        let saver = wait_for("the saver", || Ok(daemon.process().descendant("idlewild")))?;
        rig.run("xscreensaver-command --deactivate")?;
        wait_for("the saver to end", || Ok((!saver.is_alive()).then_some(())))?;
        sees_desktop(rig, "xscreensaver-gone")?;
    }
    rig.run("idlewild uninstall")?;
    ensure!(!rig.run("cat .xscreensaver")?.contains("idlewild"), "uninstall left an entry");
    Ok(String::new())
}

fn xscreensaver_colour_bars(rig: &mut Rig) -> Result<String> {
    let _server = rig.x_server(SCREEN)?;
    let has_bars =
        |shot: &Screenshot| [0xff_ff00, 0xff_00ff].iter().all(|&it| shot.share(it) > 0.02);
    rig.write(SETTINGS, "()")?;
    let _daemon = xscreensaver_daemon(rig, "grabDesktopImages: False\nchooseRandomImages: True\n")?;
    rig.run("xscreensaver-getimage --root")?;
    sees(rig, "colour-bars", has_bars)?;
    rig.paint_desktop()?;
    rig.run("xscreensaver-command --activate")?;
    sees(rig, "no-colour-bars", |shot| shot.share(DESKTOP) == 0.0 && shot.share(0) < 0.5)?;
    // By then it has faded in.
    pause(2.0);
    ensure!(!has_bars(&rig.x_screen()?), "the bugs eat colour bars");
    Ok(String::new())
}

fn xscreensaver_preview(rig: &mut Rig) -> Result<String> {
    let _server = rig.x_server(SCREEN)?;
    let _daemon = xscreensaver_daemon(rig, "")?;
    let dialog = rig.start("xscreensaver-settings")?;
    sees(rig, "xscreensaver-preview", |shot| (0.02..0.5).contains(&shot.share(PICTURE_COLOUR)))?;
    let saver = wait_for("the saver", || Ok(dialog.process().descendant("idlewild")))?;
    drop(dialog);
    wait_for("the saver to end", || Ok((!saver.is_alive()).then(String::new)))
}

fn xsecurelock(rig: &mut Rig) -> Result<String> {
    let _server = rig.x_server(SCREEN)?;
    let lock = rig.start("env XSECURELOCK_SAVER=$HOME/usr/bin/idlewild xsecurelock")?;
    sees_bugs(rig, "xsecurelock")?;
    let saver = wait_for("the saver", || Ok(lock.process().descendant("idlewild")))?;
    drop(lock);
    wait_for("the saver to end", || Ok((!saver.is_alive()).then_some(())))?;
    sees_desktop(rig, "xsecurelock-gone").map(|_| String::new())
}

fn lent_window(rig: &mut Rig) -> Result<String> {
    let _server = rig.x_server(SCREEN)?;
    let owner = rig.start("xev -name lent -geometry 640x400+0+0 -bw 0 > /dev/null")?;
    let window = rig.x_window("lent")?;
    let mut saver = rig.start(&format!("env XSCREENSAVER_WINDOW={window:#X} idlewild-bugs"))?;
    sees(rig, "lent", |shot| is_being_eaten(&shot.part([0, 0, 640, 400]), PICTURE_COLOUR))?;
    ensure!(rig.run("xdotool search --name idlewild").is_err(), "it opened a window of its own");

    rig.run(&format!("xdotool windowsize {window} 1 1 sleep 0.5 windowsize {window} 1279 719"))?;
    sees_bugs(rig, "lent-resized")?;
    saver.process().signal("STOP")?;
    pause(0.5);
    let stopped = rig.x_screen()?;
    saver.process().signal("CONT")?;
    sees(rig, "lent-continued", |shot| *shot != stopped)?;
    rig.run(&format!("xdotool windowunmap {window}"))?;
    let hidden = check_idle(saver.process())?;
    rig.run(&format!("xdotool windowmap {window}"))?;
    sees_bugs(rig, "lent-again")?;
    drop(owner);
    saver.ends()?;
    Ok(format!("CPU hidden {hidden}"))
}
