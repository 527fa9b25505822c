//! The speakers and the microphone, against a PulseAudio server with a null sink.
//!
//! Devices are found through the environment, so each test runs itself again in one of its own.

use std::io::Read;
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::thread::{self, sleep};
use std::time::{Duration, Instant};
use std::{env, fs};

use sound::{Input, Listener, Tracking, Tune};

use crate::drums::{self, PATTERNS, f_measure};
use crate::{clicks, file_of, mono_wav};

const FOLDER: &str = "SOUND_TEST_FOLDER";

/// Runs `test` where the only socket and ALSA configuration are those in a fresh folder.
fn isolated(test: fn()) {
    if env::var_os(FOLDER).is_some() {
        return test();
    }
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    fs::write(folder.join("alsa.conf"), "").unwrap();
    let status = Command::new(env::current_exe().unwrap())
        .args(["--exact", thread::current().name().unwrap(), "--include-ignored", "--nocapture"])
        .env_clear()
        .envs(env::vars_os().filter(|(key, _)| key == "PATH" || key == "SOUND_TEST_SECONDS"))
        .envs([FOLDER, "HOME", "XDG_RUNTIME_DIR"].map(|key| (key, folder)))
        .env("PULSE_SERVER", format!("unix:{}/socket", folder.display()))
        .env("DBUS_SESSION_BUS_ADDRESS", "disabled:")
        .env("DBUS_SYSTEM_BUS_ADDRESS", "disabled:")
        .env("ALSA_CONFIG_PATH", folder.join("alsa.conf"))
        .status();
    assert!(status.unwrap().success());
}

fn in_folder(name: &str) -> PathBuf {
    PathBuf::from(env::var_os(FOLDER).unwrap()).join(name)
}

struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        self.0.kill().and_then(|()| self.0.wait()).ok();
    }
}

fn start_server(socket: &str) -> Running {
    let socket = in_folder(socket);
    fs::remove_file(&socket).ok();
    let server = Command::new("pulseaudio")
        .args(["-n", "--daemonize=no", "--exit-idle-time=-1", "--use-pid-file=no"])
        .args(["--realtime=no", "--high-priority=no", "--log-target=null"])
        .args(["-L", "module-null-sink rate=48000 norewinds=1", "-L"])
        .arg(format!("module-native-protocol-unix socket={}", socket.display()))
        .stderr(Stdio::null())
        .spawn();
    let server = Running(server.expect("pulseaudio is installed"));
    wait_for(|| socket.exists());
    server
}

/// A server that can be reached only through ALSA's plug-in.
fn start_server_behind_alsa() -> Running {
    let device = format!("type pulse server \"unix:{}\"", in_folder("hidden").display());
    fs::write(in_folder("alsa.conf"), format!("pcm.default {{ {device} }}")).unwrap();
    start_server("hidden")
}

fn client(program: &str, socket: &str) -> Command {
    let mut command = Command::new(program);
    command.arg(format!("--server=unix:{}", in_folder(socket).display())).stdout(Stdio::piped());
    command
}

fn playing_streams() -> usize {
    let list = client("pactl", "socket").args(["list", "short", "sink-inputs"]).output().unwrap();
    String::from_utf8_lossy(&list.stdout).lines().count()
}

fn control(words: &[&str]) {
    assert!(client("pactl", "socket").args(words).output().unwrap().status.success());
}

/// Ticks until the loudness is above a half, or until it is 0.
fn wait_for_sound(listener: &mut Listener, loud: bool) {
    wait_for(|| {
        let loudness = listener.heard().unwrap_or_default().loudness;
        if loud { loudness > 0.5 } else { loudness == 0.0 }
    });
}

fn wait_for(mut condition: impl FnMut() -> bool) {
    let start = Instant::now();
    while !condition() {
        assert!(start.elapsed() < Duration::from_secs(20), "waited in vain");
        sleep(Duration::from_millis(20));
    }
}

/// The times after `start` of the clicks that reach the sink while `work` runs.
fn clicks_heard(socket: &str, start: Instant, work: impl FnOnce()) -> Vec<f64> {
    let mut recorder = client("parec", socket);
    recorder.args(["--format=s16le", "--rate=48000", "--channels=1", "--latency-msec=10"]);
    let mut recorder = Running(recorder.spawn().unwrap());
    let mut pipe = recorder.0.stdout.take().unwrap();
    let reader = thread::spawn(move || {
        let (mut samples, mut delays, mut block) = (Vec::new(), Vec::new(), [0; 960]);
        while pipe.read_exact(&mut block).is_ok() {
            delays.push(start.elapsed().as_secs_f64() - samples.len() as f64 / 48_000.0);
            samples.extend(block.as_chunks().0.iter().copied().map(i16::from_le_bytes));
        }
        // Blocks come late on a busy machine, so a click goes by the promptest one nearby.
        let by_the_clock = |time: f64| {
            let near = delays.iter().skip((time * 100.0) as usize).take(50);
            time + near.copied().fold(f64::INFINITY, f64::min)
        };
        clicks(48_000, samples).into_iter().map(by_the_clock).collect()
    });
    work();
    drop(recorder);
    reader.join().unwrap()
}

/// Calls `each` for every tick of `seconds`, two to a frame, as a frontend does.
fn tick_for(seconds: u32, mut each: impl FnMut()) {
    let start = Instant::now();
    for frame in 0..seconds * 30 {
        sleep((Duration::from_secs(frame.into()) / 30).saturating_sub(start.elapsed()));
        each();
        each();
    }
}

fn click_track() -> Vec<u8> {
    let click = |at: usize| if (11_025..11_100).contains(&(at % 22_050)) { 0.8 } else { 0.0 };
    mono_wav(44_100, &(0..88_200).map(click).collect::<Vec<_>>())
}

fn assert_heard_on_the_beat(socket: &str) {
    let seconds = env::var("SOUND_TEST_SECONDS").map_or(12, |text| text.parse().unwrap());
    let file = file_of(&click_track());
    let (start, mut beats) = (Instant::now(), Vec::new());
    let heard = clicks_heard(socket, start, || {
        let mut tune =
            Tune::heard(sound::Decoder::open(file.path()).unwrap(), Tracking::Learned, 1.0);
        let mut ticks = 0..;
        tick_for(seconds, || {
            if tune.pulse(ticks.next().unwrap()).beat {
                beats.push(start.elapsed().as_secs_f64());
            }
        });
        assert_eq!(tune.take_warning(), None);
    });
    let lag = |beat: &f64| {
        heard.iter().map(|click| (click - beat) * 1000.0).min_by(|a, b| a.abs().total_cmp(&b.abs()))
    };
    let mean = |beats: &[f64]| beats.iter().flat_map(lag).sum::<f64>() / beats.len() as f64;
    let (first, last) = (mean(&beats[4..14]), mean(&beats[beats.len() - 11..beats.len() - 1]));
    let score = f_measure(&beats, &heard, 2.0);
    println!(
        "sound follows the dance by {first:.0} ms at first, {last:.0} ms at last; F {score:.3}"
    );
    assert!(score > 0.9 && (last - first).abs() < 30.0, "{beats:?} {heard:?}");
}

fn assert_listens(socket: &str, input: Input, tracking: Tracking) {
    let file = file_of(&mono_wav(44_100, &drums::play(PATTERNS[0], 104, 18, 44_100).samples));
    let (start, mut beats) = (Instant::now(), Vec::new());
    let heard = clicks_heard(socket, start, || {
        let mut microphone = Listener::start(input, tracking);
        let _player = Running(client("paplay", socket).arg(file.path()).spawn().unwrap());
        tick_for(17, || {
            if microphone.heard().unwrap_or_default().beat {
                beats.push(start.elapsed().as_secs_f64());
            }
        });
        assert_eq!(microphone.take_warning(), None);
    });
    let score = f_measure(&beats, &heard, 5.0);
    println!("live F-measure {score:.3}");
    assert!(score >= 0.9, "{beats:?} {heard:?}");
}

#[test]
fn with_no_device_the_dance_is_the_same_and_there_is_one_warning() {
    isolated(|| {
        let file = file_of(&click_track());
        let mut heard =
            Tune::heard(sound::Decoder::open(file.path()).unwrap(), Tracking::Learned, 1.0);
        let (mut silent, mut microphone) = (
            Tune::silent(sound::Decoder::open(file.path()).unwrap(), Tracking::Learned),
            Listener::start(Input::Microphone, Tracking::Learned),
        );
        let (mut ticks, mut warnings) = (0.., Vec::new());
        let mut step = |warnings: &mut Vec<String>| {
            let tick = ticks.next().unwrap();
            assert_eq!(heard.pulse(tick), silent.pulse(tick));
            assert_eq!(microphone.heard().unwrap_or_default(), Default::default());
            let new = [heard.take_warning(), microphone.take_warning(), silent.take_warning()];
            warnings.extend(new.into_iter().flatten());
            warnings.len() >= 2
        };
        wait_for(|| step(&mut warnings));
        tick_for(2, || assert!(step(&mut warnings)));
        assert_eq!(warnings.len(), 2, "{warnings:?}");
        assert!(
            warnings[0].starts_with("PulseAudio: no server is running; ALSA: "),
            "{warnings:?}"
        );
    });
}

#[test]
#[ignore = "needs pulseaudio, and runs in real time"]
fn music_is_heard_on_the_beat() {
    isolated(|| {
        let _server = start_server("socket");
        assert_heard_on_the_beat("socket");
    });
}

#[test]
#[ignore = "needs pulseaudio, and runs in real time"]
fn the_microphone_finds_the_beat() {
    isolated(|| {
        let _server = start_server("socket");
        assert_listens("socket", Input::Microphone, Tracking::Comb);
    });
}

#[test]
#[ignore = "needs pulseaudio, and runs in real time"]
fn the_beat_of_what_the_computer_plays_is_found() {
    isolated(|| {
        let _server = start_server("socket");
        assert_listens("socket", Input::Computer, Tracking::Learned);
    });
}

#[test]
#[ignore = "needs pulseaudio, and runs in real time"]
fn the_default_speakers_are_heard_and_never_the_microphone() {
    isolated(|| {
        let _server = start_server("socket");
        control(&["load-module", "module-sine-source", "source_name=microphone"]);
        control(&["set-default-source", "microphone"]);
        control(&["load-module", "module-null-sink", "sink_name=headphones", "norewinds=1"]);
        control(&["load-module", "module-sine", "sink=headphones"]);
        control(&["set-default-sink", "null"]);
        wait_for_sound(&mut Listener::start(Input::Microphone, Tracking::Learned), true);

        let mut computer = Listener::start(Input::Computer, Tracking::Learned);
        tick_for(1, || assert_eq!(computer.heard().unwrap_or_default().loudness, 0.0));
        control(&["set-default-sink", "headphones"]);
        wait_for_sound(&mut computer, true);
        assert_eq!(computer.take_warning(), None);

        control(&["unload-module", "module-null-sink"]);
        wait_for_sound(&mut computer, false);
        tick_for(4, || assert_eq!(computer.heard().unwrap_or_default().loudness, 0.0));
        assert_eq!(computer.take_warning().unwrap(), "PulseAudio: the server has no device");
    });
}

#[test]
fn with_no_server_the_computer_is_not_heard_through_alsa() {
    isolated(|| {
        fs::write(in_folder("alsa.conf"), "pcm.default { type null }").unwrap();
        let mut computer = Listener::start(Input::Computer, Tracking::Learned);
        let mut warning = None;
        wait_for(|| {
            assert_eq!(computer.heard().unwrap_or_default(), Default::default());
            warning = computer.take_warning();
            warning.is_some()
        });
        assert_eq!(warning.unwrap(), "it takes PulseAudio or PipeWire: no server is running");
        assert_eq!(computer.heard(), None);
    });
}

#[test]
#[ignore = "needs pulseaudio and ALSA's plug-in for it, and runs in real time"]
fn alsa_plays_and_listens() {
    isolated(|| {
        let _server = start_server_behind_alsa();
        assert_heard_on_the_beat("hidden");
        assert_listens("hidden", Input::Microphone, Tracking::Learned);
    });
}

#[test]
#[ignore = "needs pulseaudio, and runs in real time"]
fn the_device_is_held_only_while_ticks_come_and_is_found_again() {
    isolated(|| {
        let server = start_server("socket");
        let file = file_of(&click_track());
        let mut tune =
            Tune::heard(sound::Decoder::open(file.path()).unwrap(), Tracking::Learned, 1.0);
        tune.pulse_unheard(600);
        sleep(Duration::from_millis(500));
        assert_eq!(playing_streams(), 0);

        let mut ticks = 601..;
        let mut tick_until_playing = |tune: &mut Tune| {
            wait_for(|| {
                tune.pulse(ticks.next().unwrap());
                playing_streams() == 1
            });
        };
        tick_until_playing(&mut tune);
        wait_for(|| playing_streams() == 0);
        tick_until_playing(&mut tune);
        assert_eq!(tune.take_warning(), None);

        drop(server);
        let _server = start_server("socket");
        tick_until_playing(&mut tune);
        assert!(tune.take_warning().is_some());

        drop(tune);
        sleep(Duration::from_millis(700));
        assert_eq!(playing_streams(), 0);
    });
}
