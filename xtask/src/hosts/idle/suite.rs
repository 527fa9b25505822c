//! The checks.

use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};

use super::desktops::Kind;
use super::stand_ins::{SCREEN_SAVER, StandIn, connection};
use super::trial::{TIME, Trial};
use crate::hosts::check::{
    Check, PICTURE_COLOUR, SETTINGS, WINDOW, WINDOW_COLOUR, wait_for_screen,
};
use crate::rig::{Process, Rig, pause, wait_for};

/// The seconds after which the desktop would lock.
const LOCK: u32 = 8;

pub(crate) fn checks<K: Kind>() -> [Check; 6] {
    [
        ("the saver comes, covers every monitor, goes at a key and comes again", cycle::<K>),
        ("inhibitors hold it off, for one timeout longer", inhibitors::<K>),
        ("locks, sleep, typing and a dark display hold it off", obstacles::<K>),
        (
            "a saver that crashes is started again, ever more slowly, and delays no lock",
            crashes::<K>,
        ),
        ("the watcher rests, takes up new settings and ends with the desktop", resting::<K>),
        ("install starts one watcher, doctor finds it and uninstall ends it", installing::<K>),
    ]
}

fn cycle<K: Kind>(rig: &mut Rig) -> Result<String> {
    let (desktop, _kind) = K::start(rig)?;
    let name = |step| format!("{}-{step}", K::NAME);
    let _window = rig.start(WINDOW)?;
    wait_for_screen(&name("window"), || desktop.screen(rig), |it| it.share(WINDOW_COLOUR) > 0.01)?;
    let trial = Trial::start(rig, &desktop)?;
    let mut waits = vec![trial.comes_after("the watcher's start", || Ok(()))?];
    for _ in 0..2 {
        trial.sees_bugs(&name("saver"))?;
        trial.sees(&name("saver"), |monitor| monitor.share(WINDOW_COLOUR) == 0.0)?;
        waits.push(trial.comes_after("a key", || trial.goes_at_a_key())?);
    }
    // Typing keeps it away, however long the screenshot takes.
    let after_a_key = || desktop.press_a_key(rig).and_then(|()| desktop.screen(rig));
    wait_for_screen(&name("gone"), after_a_key, |it| {
        it.share(PICTURE_COLOUR) == 0.0 && it.share(WINDOW_COLOUR) > 0.01
    })?;
    Ok(format!("came after {waits:.2?} s of {TIME}"))
}

fn inhibitors<K: Kind>(rig: &mut Rig) -> Result<String> {
    let (desktop, kind) = K::start(rig)?;
    let trial = Trial::start(rig, &desktop)?;
    for (what, play) in [("a film", K::play_a_film as fn(_, _) -> _), ("a game", K::play_a_game)] {
        let saver = trial.comes()?;
        let end = play(&kind, rig)?;
        pause(0.3);
        ensure!(saver.is_alive(), "{what} was taken for someone's return");
        trial.goes_at_a_key()?;
        trial.stays_off(what)?;
        trial.comes_after(&format!("the end of {what}"), end)?;
    }
    ensure!(!rig.log().contains(" owns "), "it warned of inhibitors that it honours");
    let squatter = connection(rig)?.name(SCREEN_SAVER)?.replace_existing_names(true).build();
    // KDE's own locker does not give the name up.
    if squatter.is_ok() {
        let named = format!("xtask (process {}) owns", std::process::id());
        wait_for("a warning that names the new owner", || Ok(rig.log().find(&named)))?;
    }
    Ok(String::new())
}

fn obstacles<K: Kind>(rig: &mut Rig) -> Result<String> {
    let (desktop, kind) = K::start(rig)?;
    let logind = StandIn::logind(rig)?;
    let trial = Trial::start(rig, &desktop)?;
    let unlock = trial.goes_at("logind's lock", || logind.set())?;
    trial.stays_off("logind's lock")?;
    trial.comes_after("unlocking", unlock)?;

    trial.goes_at("waking", || logind.wake())?;
    pause(TIME / 2.0);
    trial.comes_after("waking", || logind.wake())?;

    trial.goes_at_a_key()?;
    let began = Instant::now();
    while began.elapsed().as_secs_f32() < 2.0 * TIME {
        desktop.press_a_key(rig)?;
        pause(0.1);
        ensure!(trial.saver().is_none(), "the saver started in spite of typing");
    }

    for (what, raise) in K::obstacles() {
        // The watcher is stopped meanwhile, since some take longer to come than it waits.
        trial.goes_at_a_key()?;
        trial.watcher.process().signal("STOP")?;
        let remove = raise(&kind, rig);
        pause(0.3);
        trial.watcher.process().signal("CONT")?;
        let remove = remove?;
        trial.stays_off(what)?;
        remove()?;
        trial.comes().with_context(|| format!("after {what}"))?;
    }
    Ok(String::new())
}

fn crashes<K: Kind>(rig: &mut Rig) -> Result<String> {
    let (desktop, _kind) = K::start(rig)?;
    let trial = Trial::start(rig, &desktop)?;
    let (has_run_out, quiet_since) = (K::lock_timer(rig, LOCK)?, Instant::now());
    let (mut waits, mut restarted) = (Vec::new(), quiet_since);
    for least in [1.0, 2.0] {
        let (saver, began) = (trial.comes()?, Instant::now());
        trial.goes_at("a crash", || saver.signal("KILL"))?;
        trial.comes()?;
        let waited = began.elapsed().as_secs_f32();
        ensure!(waited >= least, "it was started again after only {waited:.2} s");
        waits.push(waited);
        restarted = began + Duration::from_secs_f32(least);
    }
    trial.sees_bugs(&format!("{}-restarted", K::NAME))?;
    wait_for("the desktop's own timer", || Ok(has_run_out()?.then_some(())))?;
    let late = quiet_since.elapsed().saturating_sub(Duration::from_secs(LOCK.into()));
    // Had the last saver restarted the count, the timer would have run out a whole span after it.
    ensure!(restarted.elapsed().as_secs() < LOCK.into(), "the desktop's timer was {late:.1?} late");
    // One that has hung cannot hear the key, so only the watcher can end it.
    trial.comes()?.signal("STOP")?;
    trial.goes_at_a_key()?;
    Ok(format!("after {waits:.2?} s"))
}

fn resting<K: Kind>(rig: &mut Rig) -> Result<String> {
    let (desktop, _kind) = K::start(rig)?;
    let mut trial = Trial::with(rig, &desktop, "")?;
    let watcher = trial.watcher.process();
    wait_for("the watcher", || Ok(rig.run("idlewild doctor")?.find("Running")))?;
    pause(1.0);
    let [load] = Process::loads([watcher], 3.0)?;
    ensure!(load < 0.1, "it takes {load:.3}% of a core while it waits");

    rig.write(SETTINGS, "(idle_aftr: 1)")?;
    wait_for("a word on the broken file", || Ok(rig.log().find("idle_aftr")))?;
    rig.write(SETTINGS, format!("(scene: bugs, idle_after: {})", TIME / 60.0))?;
    let saver = trial.comes()?;
    let (memory, own) = (watcher.peak_memory()?, watcher.own_memory()?);

    // What is mapped from files is mostly code, of which a dev build has several times too much.
    ensure!(own < 12.0, "it holds {own:.1} MiB of its own");

    desktop.process().signal("TERM")?;
    trial.watcher.ends()?;
    ensure!(!saver.is_alive(), "the saver outlived the watcher");
    Ok(format!("CPU {load:.3}%, {memory:.1} MiB, of which {own:.1} is not mapped from files"))
}

fn installing<K: Kind>(rig: &mut Rig) -> Result<String> {
    let (_desktop, _kind) = K::start(rig)?;
    let says = |line: &str, words: &[&str]| {
        let said = rig.run(&format!("idlewild {line}"))?;
        ensure!(words.iter().all(|it| said.contains(it)), "{line} said: {said}");
        Ok(said)
    };
    says("doctor", &[K::CLOCK, "Not running", "No autostart entry"])?;
    let said = says("install", &["Wrote", "Started the watcher", "The saver starts after"])?;
    says("install", &["already running"])?;
    let report = says("doctor", &["An autostart entry starts"])?;
    let number = report.split_once("Running, as process ").and_then(|it| it.1.split('.').next());
    let watcher = Process(number.context("doctor found no watcher")?.parse()?);
    let second = rig.run("idlewild watch").err().context("a second watcher ran")?.to_string();
    ensure!(second.contains("already running"), "{second}");

    says("uninstall", &["Removed", "Ended the watcher"])?;
    wait_for("the watcher to end", || Ok((!watcher.is_alive()).then_some(())))?;
    let left = [".xscreensaver", ".config/autostart"].map(|name| rig.home.join(name).exists());
    ensure!(left == [false; 2], "something was left behind");
    Ok(said.lines().find(|line| line.starts_with("The saver")).unwrap_or_default().into())
}
