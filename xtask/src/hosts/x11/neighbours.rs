//! The saver among other X11 programs, and on unusual servers.

use anyhow::{Result, ensure};

use super::screen::{sees, sees_bugs};
use crate::hosts::check::PICTURE_COLOUR;
use crate::rig::{DESKTOP, Rig, pause, wait_for};

const SCREEN: [u32; 2] = [800, 600];

pub(super) fn menu_and_locker(rig: &mut Rig) -> Result<String> {
    let (_server, _manager) = (rig.x_server(SCREEN)?, rig.openbox()?);
    rig.paint_desktop()?;
    rig.run("xdotool mousemove 200 100 click 3")?;
    sees(rig, "menu", |shot| shot.part([210, 110, 60, 30]).share(DESKTOP) == 0.0)?;
    let mut saver = rig.start("idlewild --saver")?;
    pause(2.0);
    saver.goes_on()?;
    ensure!(rig.x_screen()?.share(DESKTOP) > 0.5, "it covered the menu");
    rig.run("xdotool key Escape")?;
    sees_bugs(rig, "after-the-menu")?;

    let said = rig.run("idlewild --saver 2>&1")?;
    ensure!(said.contains("already running"), "a second saver said: {said}");
    let _lock = rig.start("env XSECURELOCK_SAVER=saver_blank xsecurelock -- touch $HOME/locked")?;
    wait_for("the lock", || Ok(rig.home.join("locked").exists().then_some(())))?;
    pause(2.0);
    ensure!(rig.x_screen()?.share(PICTURE_COLOUR) == 0.0, "it shows over the lock");
    Ok(String::new())
}

pub(super) fn held_key(rig: &mut Rig) -> Result<String> {
    let _server = rig.x_server(SCREEN)?;
    let presses = |rig: &Rig| rig.log().matches("KeyPress").count();
    for (round, has_manager, is_signalled) in
        [(0, false, false), (1, false, true), (2, true, false)]
    {
        let _manager = has_manager.then(|| rig.openbox()).transpose()?;
        let _beneath = rig.start("xev -name beneath -event keyboard")?;
        rig.run(&format!("xdotool windowfocus --sync {}", rig.x_window("beneath")?))?;
        let mut saver = rig.start("idlewild --saver")?;
        sees_bugs(rig, "before-the-key")?;
        rig.run("xdotool keydown Return")?;
        if is_signalled {
            saver.process().signal("TERM")?;
        }
        rig.run("xdotool sleep 0.9 keyup Return")?;
        saver.ends()?;
        ensure!(presses(rig) == round, "the window beneath got the key");
        pause(0.5);
        rig.run("xdotool key a")?;
        wait_for("the focus to come back", || Ok((presses(rig) > round).then_some(())))?;
    }
    Ok(String::new())
}

pub(super) fn painted_over(rig: &mut Rig) -> Result<String> {
    let _server = rig.x_server(SCREEN)?;
    // As Xfce's dialog may have stored it.
    let _saver = rig.start("idlewild --root --climber.shirt 1")?;
    sees_bugs(rig, "before-the-paint")?;
    ensure!(rig.log().contains("shirt"), "nothing was said of the bad value");
    // This clears the window, and sends no Expose.
    rig.run("xsetroot -solid black")?;
    sees_bugs(rig, "healed").map(|_| String::new())
}

pub(super) fn depths(rig: &mut Rig) -> Result<String> {
    // Only to have a display chosen.
    drop(rig.x_server(SCREEN)?);
    let (picture_at_16, picture_at_30) = (0x2614_u16, 128 << 20 | 771 << 10 | 642_u32);
    for (depth, pixel) in
        [(16, &picture_at_16.to_ne_bytes()[..]), (30, &picture_at_30.to_ne_bytes())]
    {
        let options = "-nolisten tcp -noreset -nocursor -fbdir .";
        rig.run("rm -f Xvfb_screen0")?;
        let _server = rig.start(&format!("Xvfb $DISPLAY -screen 0 801x600x{depth} {options}"))?;
        for line in ["idlewild --saver", "idlewild --root", "idlewild wallpaper"] {
            wait_for("the X server", || Ok(rig.paint_desktop().ok()))?;
            let _program = rig.start(line)?;
            wait_for(&format!("{line} at depth {depth}"), || {
                let screen = std::fs::read(rig.home.join("Xvfb_screen0"))?;
                let count = screen.rchunks(pixel.len()).filter(|&it| it == pixel).count();
                Ok((0.6..0.999).contains(&(count as f64 / (801.0 * 600.0))).then_some(()))
            })?;
        }
    }
    let _server = rig.start("Xvfb $DISPLAY -screen 0 800x600x8 -nolisten tcp -noreset")?;
    wait_for("the X server", || Ok(rig.paint_desktop().ok()))?;
    rig.start("idlewild --saver")?.status()?;
    ensure!(rig.log().contains("depth 8; it needs true colour"), "it did not say what is wrong");
    Ok(String::new())
}
