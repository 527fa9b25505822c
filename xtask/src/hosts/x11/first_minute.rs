//! A newcomer's first minute in the window, by pointer and by keys.

use anyhow::{Result, ensure};

use super::screen::sees;
use crate::hosts::check::{SETTINGS, WELCOMED};
use crate::rig::{Rig, Screenshot, wait_for};

const ACCENT: u32 = 0xff_c861;
const PANEL: u32 = 0x15_1a28;
const AUTOSTART: &str = ".config/autostart/idlewild-watch.desktop";

// Places and areas are in points, on a screen of 1280 by 720.
const PICTURES: [usize; 4] = [332, 566, 616, 72];
const SIDE: [usize; 4] = [860, 0, 420, 720];
const MIDDLE: [usize; 4] = [540, 300, 200, 120];
const SMALL_SCENE: [usize; 4] = [16, 100, 828, 410];
const FOOT: [usize; 4] = [860, 670, 420, 50];
const SKY: [usize; 2] = [640, 200];
const CLIMBER: [usize; 2] = [520, 600];
const ESCAPIST: [usize; 2] = [640, 600];
const PAUSE: [usize; 2] = [566, 676];
const SETTINGS_BUTTON: [usize; 2] = [841, 676];
const FULL_SCREEN: [usize; 2] = [880, 676];
const DIFFICULTY_HIGH: [usize; 2] = [1120, 212];
const COPY: [usize; 2] = [1020, 693];
const KEEP: [usize; 2] = [1227, 693];
const SAVER_TAB: [usize; 2] = [1075, 28];
const LISTED_CLIMBER: [usize; 2] = [992, 88];
const WHEN_IDLE: [usize; 2] = [886, 216];
const TRY_NOW: [usize; 2] = [1220, 216];

struct Newcomer<'a> {
    rig: &'a Rig,
    scale: usize,
}

pub(super) fn at_scale<const SCALE: usize>(rig: &mut Rig) -> Result<String> {
    let _server = rig.x_server([1280 * SCALE as u32, 720 * SCALE as u32])?;
    let _manager = rig.openbox()?;
    rig.run(&format!("rm {SETTINGS} {WELCOMED}"))?;
    // With nothing else on its path, it finds no file chooser and no XScreenSaver.
    let program = format!("env WINIT_X11_SCALE_FACTOR={SCALE} PATH=$HOME/usr/bin idlewild");
    let mut program = rig.start(&format!("{program} --seed 7"))?;
    let user = Newcomer { rig, scale: SCALE };
    let window = rig.x_window("idlewild - ")?;
    rig.run(&format!("xdotool windowactivate --sync {window} key F11"))?;
    user.wait_for_full_screen(window, true)?;
    user.choose_scenes()?;
    user.change_settings()?;
    user.set_up_saver()?;
    rig.run(&format!("xdotool windowactivate --sync {window}"))?;
    user.use_keys()?;
    user.click_in_bar(FULL_SCREEN)?;
    user.wait_for_full_screen(window, false)?;
    user.keys("Escape")?;
    program.ends()?;
    ensure!(rig.home.join(WELCOMED).exists(), "the next start would point the bar out again");
    Ok(String::new())
}

impl Newcomer<'_> {
    fn choose_scenes(&self) -> Result<()> {
        self.sees("welcome", |shot| self.has(shot, PICTURES, ACCENT))?;
        self.click_in_bar(CLIMBER)?;
        self.rig.x_window("idlewild - climber")?;
        self.click_in_bar(PAUSE)?;
        self.point(SKY)?;
        // The bar has wholly faded once two looks in a row are alike.
        let mut last = self.sees("faded", |shot| !self.has(shot, PICTURES, ACCENT))?;
        let paused = wait_for("the pause", || {
            crate::rig::pause(0.7);
            let before = std::mem::replace(&mut last, self.rig.x_screen()?);
            Ok((before == last).then_some(before))
        })?;
        self.click_in_bar(ESCAPIST)?;
        self.rig.x_window("idlewild - escapist")?;
        self.sees("bar", |shot| self.has(shot, [584, 566, 112, 72], ACCENT))?;
        self.click_in_bar(CLIMBER)?;
        self.point(SKY)?;
        self.sees("resumed", |shot| *shot == paused).map(drop)
    }

    fn change_settings(&self) -> Result<()> {
        self.click_in_bar(SETTINGS_BUTTON)?;
        let before = self.sees("settings", |shot| self.part(shot, SIDE).share(PANEL) > 0.5)?;
        self.click(DIFFICULTY_HIGH)?;
        self.sees("changed", |shot| {
            self.has(shot, FOOT, ACCENT)
                && self.part(shot, SMALL_SCENE) != self.part(&before, SMALL_SCENE)
        })?;
        self.click(COPY)?;
        let line =
            wait_for("the command", || Ok(self.rig.run("xclip -o -selection clipboard").ok()))?;
        let is_right =
            line.starts_with("idlewild climber --seed ") && line.contains("difficulty=0.");
        ensure!(is_right, "it copied {line}");
        self.click(KEEP)?;
        self.sees("kept", |shot| !self.has(shot, FOOT, ACCENT))?;
        let kept = self.rig.run(&format!("cat {SETTINGS}"))?;
        ensure!(kept.contains("difficulty: 0."), "it kept {kept}");
        Ok(())
    }

    fn set_up_saver(&self) -> Result<()> {
        self.click(SAVER_TAB)?;
        self.sees("playlist", |shot| self.has(shot, [878, 60, 384, 30], ACCENT))?;
        self.click(LISTED_CLIMBER)?;
        for is_on in [true, false] {
            self.click(WHEN_IDLE)?;
            wait_for("the switch", || {
                Ok((self.rig.home.join(AUTOSTART).exists() == is_on).then_some(()))
            })?;
        }
        self.sees("saver-settings", |shot| self.has(shot, FOOT, ACCENT))?;
        self.click(TRY_NOW)?;
        self.sees("saver-tried", |shot| self.part(shot, SIDE).share(PANEL) < 0.1)?;
        wait_for("the saver to end", || {
            self.keys("shift")?;
            Ok(self.rig.run("xdotool search --name 'idlewild - saver'").err())
        })
        .map(drop)
    }

    fn use_keys(&self) -> Result<()> {
        self.point([400, 200])?;
        self.keys("F2 F10")?;
        self.sees("bar-by-keys", |shot| self.has(shot, [464, 566, 112, 72], ACCENT))?;
        self.keys("Left Return")?;
        self.rig.x_window("idlewild - bugs")?;
        let has_sheet = |shot: &Screenshot| self.part(shot, MIDDLE).share(PANEL) > 0.3;
        self.keys("Escape F1")?;
        self.sees("help", has_sheet)?;
        self.keys("Escape")?;
        self.sees("no-help", |shot| !has_sheet(shot))?;
        self.keys("F3")?;
        self.sees("no-chooser", |shot| has_sheet(shot) && self.has(shot, MIDDLE, ACCENT))?;
        self.rig.run("xdotool type gone.png")?;
        self.keys("Return")?;
        self.sees("not-opened", |shot| {
            !has_sheet(shot) && self.rig.log().contains("gone.png: there is no")
        })?;
        self.keys("F12 F9 F9")?;
        wait_for("a picture and a clip", || {
            Ok(self.rig.run("ls idlewild-bugs-*.png idlewild-bugs-*.gif").ok())
        })
        .map(drop)
    }

    fn wait_for_full_screen(&self, window: u64, is_wanted: bool) -> Result<()> {
        wait_for("full screen to change", || {
            let state = self.rig.run(&format!("xprop -id {window} _NET_WM_STATE"))?;
            Ok((state.contains("FULLSCREEN") == is_wanted).then_some(()))
        })
    }

    fn sees(&self, name: &str, test: impl Fn(&Screenshot) -> bool) -> Result<Screenshot> {
        sees(self.rig, &format!("first-minute-{}x-{name}", self.scale), test)
    }

    fn part(&self, shot: &Screenshot, area: [usize; 4]) -> Screenshot {
        shot.part(area.map(|points| points * self.scale))
    }

    fn has(&self, shot: &Screenshot, area: [usize; 4], colour: u32) -> bool {
        self.part(shot, area).share(colour) > 0.002
    }

    fn point(&self, place: [usize; 2]) -> Result<()> {
        let [x, y] = place.map(|points| points * self.scale);
        self.rig
            .run(&format!("xdotool mousemove {} {y} sleep 0.1 mousemove {x} {y}", x + 4))
            .map(drop)
    }

    fn click(&self, place: [usize; 2]) -> Result<()> {
        self.point(place)?;
        self.rig.run("xdotool click 1").map(drop)
    }

    /// The bar has to come up first.
    fn click_in_bar(&self, place: [usize; 2]) -> Result<()> {
        self.point(place)?;
        wait_for("the bar", || {
            Ok(self.has(&self.rig.x_screen()?, PICTURES, ACCENT).then_some(()))
        })?;
        self.rig.run("xdotool click 1").map(drop)
    }

    fn keys(&self, keys: &str) -> Result<()> {
        self.rig.run(&format!("xdotool key --delay 100 {keys}")).map(drop)
    }
}

/// Both the packages' launcher and that of `install`.
pub(super) fn launcher(rig: &mut Rig) -> Result<String> {
    rig.run("idlewild install")?;
    for share in ["usr/share", ".local/share"] {
        let complaint =
            rig.run(&format!("desktop-file-validate {share}/applications/idlewild.desktop"))?;
        ensure!(complaint.is_empty(), "{complaint}");
        rig.run(&format!("test -s {share}/icons/hicolor/scalable/apps/idlewild.svg"))?;
        rig.run(&format!("appstreamcli validate --no-net {share}/metainfo/*.xml >&2"))?;
    }
    Ok(String::new())
}
