//! The wallpaper on Wayland.

use anyhow::{Result, ensure};

use super::common::{Trial, WALLPAPER, check_rest};
use crate::hosts::check::{PICTURE_COLOUR, WINDOW, WINDOW_COLOUR, is_being_eaten, wait_for_screen};
use crate::rig::{Rig, Screenshot, pause, wait_for};

pub(super) fn sway(rig: &mut Rig) -> Result<String> {
    let desktop = rig.sway("")?;
    let trial = Trial { name: "sway", rig, desktop: &desktop };
    let (wallpaper, figures) = trial.run(WALLPAPER)?;
    rig.run("swaymsg default_border normal")?;
    let mut tiles = Vec::new();
    for place in ["focus output HEADLESS-1", "splitv", "focus output HEADLESS-2"] {
        rig.run(&format!("swaymsg {place}"))?;
        tiles.push(rig.start(WINDOW)?);
        let count = || Ok(rig.run("swaymsg -t get_tree")?.matches("\"app_id\"").count());
        wait_for("a tile", || count().map(|count| (count == tiles.len()).then_some(())))?;
    }
    trial.sees("tiled", |shot| shot.share(PICTURE_COLOUR) == 0.0)?;
    let tiled = check_rest(&wallpaper)?;
    rig.run("swaymsg workspace 8, focus output HEADLESS-1, workspace 9")?;
    trial.sees_it_move("empty-workspaces")?;
    trial.end(wallpaper).map(|()| format!("{figures}, under tiles {tiled}"))
}

pub(super) fn sway_outputs(rig: &mut Rig) -> Result<String> {
    let desktop = rig.sway("")?;
    let trial = Trial { name: "sway", rig, desktop: &desktop };
    let wallpaper = rig.start(&format!("env WAYLAND_DEBUG=client {WALLPAPER} 2> requests"))?;
    trial.sees_it_move("unscaled")?;
    let sees_on = |output: &str, what: &str| {
        let take = || rig.output_screen(output);
        wait_for_screen(&format!("wallpaper-sway-{what}"), take, |it| {
            is_being_eaten(it, PICTURE_COLOUR)
        })
    };
    // sway makes 1000x700 into 769x538, which is 999.7 by 699.4 pixels.
    rig.run("swaymsg output HEADLESS-2 mode 1000x700 scale 1.3")?;
    wait_for("a buffer of that size", || Ok(rig.run("grep ', 1000, 699, 4000,' requests").ok()))?;
    sees_on("HEADLESS-2", "scaled")?;
    rig.run("swaymsg create_output")?;
    // By then swaybg has put its own picture there.
    pause(2.0);
    sees_on("HEADLESS-3", "plugged-in")?;
    rig.run("swaymsg reload")?;
    pause(2.0);
    sees_on("HEADLESS-1", "reloaded")?;
    trial.end(wallpaper).map(|()| String::new())
}

pub(super) fn sway_bar(rig: &mut Rig) -> Result<String> {
    let desktop = rig.sway(&format!(
        "bar {{\nposition top\nheight 48\ncolors {{\nbackground #{WINDOW_COLOUR:06x}\n}}\n}}"
    ))?;
    let trial = Trial { name: "sway", rig, desktop: &desktop };
    let has_bar = |shot: &Screenshot| shot.share(WINDOW_COLOUR) > 0.08;
    trial.sees("bar", has_bar)?;
    let wallpaper = rig.start(WALLPAPER)?;
    trial.sees("beside-the-bar", |shot| has_bar(shot) && shot.share(PICTURE_COLOUR) > 0.8)?;
    trial.end(wallpaper).map(|()| String::new())
}

pub(super) fn kwin(rig: &mut Rig) -> Result<String> {
    let desktop = rig.kwin("--no-lockscreen")?;
    let trial = Trial { name: "kwin", rig, desktop: &desktop };
    let (wallpaper, figures) = trial.run(WALLPAPER)?;
    // It stands in for Plasma's desktop, which comes to the top of the same layer at a click.
    let _background = rig.start(&format!("swaybg -c '#{WINDOW_COLOUR:06x}'"))?;
    rig.run("xdotool mousemove 200 200 sleep 2 click 1")?;
    trial.sees_it_move("clicked")?;
    trial.end(wallpaper)?;
    trial.sees("background", |shot| shot.share(WINDOW_COLOUR) > 0.9)?;
    let ask = "dbus-send --print-reply --dest=org.kde.KWin /Scripting org.kde.kwin.Scripting";
    let answer = rig.run(&format!("{ask}.isScriptLoaded string:idlewild-wallpaper"))?;
    ensure!(answer.ends_with("false"), "its script was left in KWin");
    Ok(figures)
}

pub(super) fn mutter(rig: &mut Rig) -> Result<String> {
    let desktop = rig.mutter("")?;
    let display = wait_for("Xwayland", || {
        let log = rig.log();
        let named = log.split_once("public X11 display ").and_then(|it| it.1.split(',').next());
        Ok(named.map(String::from))
    })?;
    let line =
        format!("env DISPLAY={display} XAUTHORITY=$(echo .mutter-Xwaylandauth.*) {WALLPAPER}");
    let trial = Trial { name: "mutter", rig, desktop: &desktop };
    let (wallpaper, figures) = trial.run(&line)?;
    trial.end(wallpaper).map(|()| figures)
}

pub(super) fn refusal(rig: &mut Rig) -> Result<String> {
    let _desktop = rig.mutter("--no-x11")?;
    let status = rig.start(&format!("env -u DISPLAY {WALLPAPER}"))?.status()?;
    ensure!(status.code() == Some(1), "it ended with {status}");
    ensure!(rig.log().contains("no layer shell, and no Xwayland"), "it did not say why");
    Ok(String::new())
}
