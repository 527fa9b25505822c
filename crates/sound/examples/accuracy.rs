//! Scores both trackers on a folder of clips: `cargo run -p sound --example accuracy -- FOLDER`.
//!
//! Each `genre_name.beats` lies beside a sound file of the same name, and has a line for each
//! beat: its time in seconds, then its place in the bar.

use std::collections::BTreeMap;
use std::error::Error;
use std::path::{Path, PathBuf};
use std::{env, fs};

use sound::{BeatTracker, Decoder, Pulse, Tracking, Tune};

/// A beat counts when it is this near a true one, and this far into the clip.
const TOLERANCE: f64 = 0.07;
const SETTLING: f64 = 5.0;
/// A song is followed once this many beats in a row are right.
const RUN: usize = 4;

/// A time in seconds, and a place in the bar.
type Beat = (f64, u8);

struct Clip {
    genre: String,
    file: PathBuf,
    truth: Vec<Beat>,
    rate: u32,
    sound: Vec<[f32; 2]>,
}

impl Clip {
    fn open(notes: &Path, files: &[PathBuf]) -> Result<Self, Box<dyn Error>> {
        let beside = |file: &&PathBuf| *file != notes && file.file_stem() == notes.file_stem();
        let file = files.iter().find(beside).ok_or("no sound file has this name")?.clone();
        let mut truth: Vec<Beat> = Vec::new();
        for line in fs::read_to_string(notes)?.lines() {
            let mut words = line.split_whitespace();
            let Some(time) = words.next() else { continue };
            truth.push((time.parse()?, words.next().map_or(Ok(0), str::parse)?));
        }
        let end = truth.last().map(|beat| beat.0).filter(|end| (SETTLING..3600.0).contains(end));
        let seconds = end.ok_or("the last beat must come between 5 s and an hour")? + TOLERANCE;
        let (mut decoder, mut sound) = (Decoder::open(&file)?, Vec::new());
        let (rate, length) = (decoder.rate(), (seconds * f64::from(decoder.rate())) as usize);
        while sound.len() < length {
            let frames = decoder.next_block().iter();
            sound.extend(frames.map(|frame| frame.map(|sample| f32::from(sample) / 32768.0)));
        }
        sound.truncate(length);
        let name = notes.file_stem().unwrap_or_default().to_string_lossy();
        let genre = name.split(['_', '.']).next().unwrap_or_default().to_owned();
        Ok(Self { genre, file, truth, rate, sound })
    }

    fn ticks(&self) -> usize {
        self.sound.len() * 60 / self.rate as usize
    }

    fn played(&self, tracking: Tracking) -> Result<Vec<Beat>, sound::Error> {
        let mut tune = Tune::silent(Decoder::open(&self.file)?, tracking);
        Ok(beats((0..self.ticks()).map(|tick| tune.pulse(tick as u64))))
    }

    /// With nothing heard before its time, by a tracker that has been going for `ticks_before`.
    fn overheard(&self, tracker: &mut BeatTracker, ticks_before: usize) -> Vec<Beat> {
        let at = |tick: usize| tick * self.rate as usize / 60;
        beats((0..self.ticks()).map(|tick| {
            let pulse = tracker.pulse((ticks_before + tick) as f64 / 60.0);
            tracker.hear(self.sound[at(tick)..at(tick + 1)].iter().copied());
            pulse
        }))
    }

    /// The F-measure of the beats, and that of the downbeats.
    fn scores(&self, found: &[Beat]) -> [f64; 2] {
        [false, true].map(|downbeats| {
            let counts = |beat: &&Beat| beat.0 >= SETTLING && (beat.1 == 1 || !downbeats);
            let [found, truth] = [found, &self.truth].map(|beats| beats.iter().filter(counts));
            let hits = truth.clone().filter(|beat| found.clone().any(|it| agree((beat, it))));
            2.0 * hits.count() as f64 / (found.count() + truth.count()).max(1) as f64
        })
    }

    /// When the first run of right beats begins.
    fn followed_after(&self, found: &[Beat]) -> f64 {
        let is_right =
            |run: &&[Beat]| self.truth.windows(RUN).any(|truth| truth.iter().zip(*run).all(agree));
        found.windows(RUN).find(is_right).map_or(f64::INFINITY, |run| run[0].0)
    }
}

fn agree((a, b): (&Beat, &Beat)) -> bool {
    (a.0 - b.0).abs() <= TOLERANCE
}

fn beats(pulses: impl Iterator<Item = Pulse>) -> Vec<Beat> {
    let beats = pulses.enumerate().filter(|(_, pulse)| pulse.beat);
    beats.map(|(tick, pulse)| (tick as f64 / 60.0, pulse.in_bar)).collect()
}

fn print_accuracy(clips: &[Clip]) -> Result<(), sound::Error> {
    let mut rows = BTreeMap::<_, Vec<[f64; 6]>>::new();
    for (index, clip) in clips.iter().enumerate() {
        let live = |tracking| clip.overheard(&mut BeatTracker::live(clip.rate, tracking), 0);
        let file = clip.scores(&clip.played(Tracking::Learned)?);
        let heard = clip.scores(&live(Tracking::Learned));
        let comb = [clip.played(Tracking::Comb)?, live(Tracking::Comb)].map(|it| clip.scores(&it));
        let scores = [file[0], heard[0], file[1], heard[1], comb[0][0], comb[1][0]];
        let part = if index % 3 == 1 { "held out" } else { "tuned on" };
        for row in [(0, clip.genre.as_str()), (1, part), (2, "all")] {
            rows.entry(row).or_default().push(scores);
        }
    }
    println!("| clips | count | file | live | downbeats, file | live | comb, file | live |");
    println!("{}|", "| --- ".repeat(8));
    for ((_, name), scores) in rows {
        let mean = |at: usize| scores.iter().map(|row| row[at]).sum::<f64>() / scores.len() as f64;
        let means: Vec<_> = (0..6).map(|column| format!("{:.3}", mean(column))).collect();
        println!("| {name} | {} | {} |", scores.len(), means.join(" | "));
    }
    Ok(())
}

/// Plays the clips live with no gap between them, and times those that end up being followed.
fn print_changes(clips: &[Clip]) {
    let rate = clips[0].rate;
    let (mut tracker, mut ticks) = (BeatTracker::live(rate, Tracking::Learned), 0);
    let mut waits = Vec::new();
    for clip in clips.iter().filter(|clip| clip.rate == rate) {
        let found = clip.overheard(&mut tracker, ticks);
        if ticks > 0 && clip.scores(&found)[0] >= 0.8 {
            waits.push(clip.followed_after(&found));
        }
        ticks += clip.ticks();
    }
    waits.sort_by(f64::total_cmp);
    if let Some(worst) = waits.last() {
        let (quick, count) = (waits.partition_point(|&wait| wait <= 4.0), waits.len());
        let median = waits[count / 2];
        println!("\nNew songs followed live within 4 s: {quick} of the {count} that reach F 0.8.");
        println!("The median wait is {median:.1} s, and the longest {worst:.1} s.");
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let folder = env::args_os().nth(1).ok_or("name a folder of clips with .beats files")?;
    let files = fs::read_dir(folder)?.map(|entry| entry.map(|entry| entry.path()));
    let mut files = files.collect::<Result<Vec<_>, _>>()?;
    files.sort();
    let clips = (files.iter().filter(|file| file.extension().is_some_and(|it| it == "beats")))
        .map(|notes| Clip::open(notes, &files).map_err(|why| format!("{}: {why}", notes.display())))
        .collect::<Result<Vec<_>, _>>()?;
    if clips.is_empty() {
        return Err("the folder has no .beats files".into());
    }
    print_accuracy(&clips)?;
    print_changes(&clips);
    Ok(())
}
