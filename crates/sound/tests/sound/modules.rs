//! The same song in each tracker's format: 64 rows, with a click on every fourth.

use sound::{Decoder, Tune};

use crate::{clicks, decode, file_of, refusal};

const SPEED: u8 = 5;
const TEMPO: u8 = 110;
/// A row lasts `SPEED` ticks of 2.5 / `TEMPO` seconds.
const CLICK_SECONDS: f64 = 4.0 * SPEED as f64 * 2.5 / TEMPO as f64;
const CLICK_BYTES: u8 = 64;

/// Signed samples: a few cycles of a square wave.
fn click() -> Vec<u8> {
    (0..CLICK_BYTES).map(|at| if at / 8 % 2 == 0 { 100 } else { 156 }).collect()
}

/// Zeros, but for the given bytes at the given offsets.
fn layout(fields: &[(usize, &[u8])]) -> Vec<u8> {
    let mut bytes = Vec::new();
    for (at, field) in fields {
        bytes.resize(bytes.len().max(at + field.len()), 0);
        bytes[*at..at + field.len()].copy_from_slice(field);
    }
    bytes
}

fn rows(note: &[u8], rest: &[u8]) -> Vec<u8> {
    [note, rest, rest, rest].concat().repeat(16)
}

fn mod_pattern() -> Vec<u8> {
    let mut pattern = rows(&layout(&[(0, &[0x01, 0xAC, 0x10]), (15, &[0])]), &[0; 16]);
    pattern[6..8].copy_from_slice(&[0xF, SPEED]);
    pattern[10..12].copy_from_slice(&[0xF, TEMPO]);
    pattern
}

const MOD_SAMPLE: &[u8] = &[0, CLICK_BYTES / 2, 0, 64, 0, 0, 0, 1];

fn protracker(pattern: &[u8]) -> Vec<u8> {
    layout(&[(42, MOD_SAMPLE), (950, &[1]), (1080, b"M.K."), (1084, pattern), (2108, &click())])
}

fn xm() -> Vec<u8> {
    let pattern = rows(&[0x83, 49, 1, 0x80], &[0x80, 0x80]);
    let differences = click().into_iter().scan(0, |last: &mut u8, sample| {
        Some(sample.wrapping_sub(std::mem::replace(last, sample)))
    });
    let song = [20, 1, 0, 0, 1, 0, 0, 0, 2, 0, 1, 0, 1, 0, 1, 0, SPEED, 0, TEMPO, 0];
    [
        layout(&[
            (0, b"Extended Module: "),
            (37, &[0x1A]),
            (58, &[4, 1]),
            (60, &song),
            (335, &[0]),
        ]),
        vec![9, 0, 0, 0, 0, 64, 0, pattern.len() as u8, 0],
        pattern,
        layout(&[(0, &[7, 1]), (27, &[1, 0, 40]), (262, &[0])]),
        layout(&[(0, &[CLICK_BYTES]), (12, &[64, 0, 0, 128]), (39, &[0])]),
        differences.collect(),
    ]
    .concat()
}

fn s3m() -> Vec<u8> {
    let pattern = rows(&[0x20, 0x40, 1, 0], &[0]);
    layout(&[
        (28, &[0x1A, 16, 0, 0, 2, 0, 1, 0, 1, 0, 0, 0, 0x20, 0x13, 2, 0]),
        (44, b"SCRM"),
        (48, &[64, SPEED, TEMPO, 0xB0]),
        (65, &[255; 31]),
        (96, &[0, 255, 7, 0, 16, 0]),
        (112, &[1]),
        (126, &[12, 0, CLICK_BYTES]),
        (140, &[64, 0, 0, 0, 0xAB, 0x20]),
        (188, b"SCRS"),
        (192, &click().iter().map(|sample| sample ^ 0x80).collect::<Vec<_>>()),
        (256, &[pattern.len() as u8 + 2]),
        (258, &pattern),
    ])
}

fn it() -> Vec<u8> {
    let pattern = rows(&[0x81, 3, 60, 1, 0], &[0]);
    layout(&[
        (0, b"IMPM"),
        (32, &[2, 0, 0, 0, 1, 0, 1, 0, 0x14, 2, 0x14, 2, 9, 0, 0, 0, 128, 48, SPEED, TEMPO, 128]),
        (64, &[32; 64]),
        (128, &[64; 64]),
        (192, &[0, 255, 208, 0, 0, 0, 96, 1, 0, 0]),
        (208, b"IMPS"),
        (225, &[64, 1, 64]),
        (254, &[1, 32, CLICK_BYTES]),
        (268, &[0xAB, 0x20]),
        (280, &[32, 1]),
        (288, &click()),
        (352, &[pattern.len() as u8, 0, 64]),
        (360, &pattern),
    ])
}

fn med() -> Vec<u8> {
    let (bpm_mode, rows_per_beat) = (0x20, 4);
    layout(&[
        (0, b"MMD0\0\0\x06\x9A\0\0\0\x34\0\0\0\0\0\0\x03\x48\0\0\0\0\0\0\x03\x4C"),
        (58, &[64]),
        (556, &[0, 1, 0, 1]),
        (816, &[0, TEMPO, 0, 0, bpm_mode | (rows_per_beat - 1), SPEED]),
        (822, &[64; 17]),
        (839, &[1, 0, 0, 0x03, 0x50, 0, 0, 0x06, 0x54, 4, 63]),
        (850, &rows(&layout(&[(0, &[13, 0x10]), (11, &[0])]), &[0; 12])),
        (1620, &[0, 0, 0, CLICK_BYTES]),
        (1626, &click()),
    ])
}

pub(crate) fn all() -> [(&'static str, Vec<u8>); 4] {
    [("MOD", protracker(&mod_pattern())), ("XM", xm()), ("S3M", s3m()), ("IT", it())]
}

/// Twenty seconds go round the song more than twice.
fn assert_speed(name: &str, bytes: &[u8], click_seconds: f64) {
    let (rate, frames) = decode(bytes, 20.2);
    let times = clicks(rate, frames.iter().map(|frame| frame[0] / 2 + frame[1] / 2));
    assert_eq!(times.len(), (20.2 / click_seconds).ceil() as usize, "{name}: {times:?}");
    for (index, time) in times.iter().enumerate() {
        let expected = index as f64 * click_seconds;
        assert!((time - expected).abs() < 0.02, "{name}: a click at {time} s, not {expected} s");
    }
}

#[test]
fn modules_play_at_their_speed_and_loop() {
    for (name, bytes) in all() {
        assert_speed(name, &bytes, CLICK_SECONDS);
    }
}

#[test]
#[ignore = "needs libxmp or libopenmpt"]
fn med_plays_at_its_speed_and_loops() {
    assert_speed("MED", &med(), CLICK_SECONDS);
}

#[test]
fn a_mod_with_no_signature_is_recognized() {
    let pattern = rows(&layout(&[(0, &[0x01, 0xAC, 0x10]), (15, &[0])]), &[0; 16]);
    let bytes = layout(&[(42, MOD_SAMPLE), (470, &[1, 120]), (600, &pattern), (1624, &click())]);
    assert_speed("Soundtracker", &bytes, 4.0 * 6.0 / 50.0);
}

#[test]
fn a_mod_with_a_rare_tag_plays() {
    let mut four = protracker(&mod_pattern());
    four[1080..1084].copy_from_slice(b"FEST");
    let wider: Vec<u8> = mod_pattern().chunks(16).flat_map(|row| [row, &[0; 8]].concat()).collect();
    let six = [&four[..1080], b"CD61", &wider, &click()].concat();
    assert_speed("FEST", &four, CLICK_SECONDS);
    assert_speed("CD61", &six, CLICK_SECONDS);
}

#[test]
#[ignore = "needs libxmp or libopenmpt"]
fn an_xm_of_version_1_02_plays() {
    // It has its instruments first, then its patterns with a shorter header, and then its samples.
    let (new, pattern) = (xm(), rows(&[0x83, 49, 1, 0x80], &[0x80, 0x80]));
    let (instrument, samples) = new[336 + 9 + pattern.len()..].split_at(263 + 40);
    let header = [8, 0, 0, 0, 0, 63, pattern.len() as u8, 0];
    let mut old = [&new[..336], instrument, &header, &pattern, samples].concat();
    old[58] = 2;
    assert_speed("XM 1.02", &old, CLICK_SECONDS);
}

#[test]
fn among_other_files_a_module_plays_once() {
    struct Once(Option<std::path::PathBuf>);
    impl sound::Programme for Once {
        fn files(&mut self) -> Box<dyn Iterator<Item = std::path::PathBuf> + Send> {
            Box::new(self.0.take().into_iter())
        }

        fn skipped(&mut self, _: &std::path::Path, _: sound::Error) {}
    }
    for (name, bytes) in all() {
        let file = file_of(&bytes);
        let mut decoder = Decoder::in_turn(Once(Some(file.path().into()))).unwrap();
        let frames: Vec<_> = (0..1200).flat_map(|_| decoder.next_block().to_vec()).collect();
        assert_eq!(
            clicks(48_000, frames.iter().map(|it| it[0] / 2 + it[1] / 2)).len(),
            16,
            "{name}"
        );
    }
}

#[test]
fn a_title_is_not_taken_for_a_signature() {
    for title in [b"ID3 ", b"MMD0", b"fLaC"] {
        let mut bytes = protracker(&mod_pattern());
        bytes[..4].copy_from_slice(title);
        assert_eq!(decode(&bytes, 0.1), decode(&protracker(&mod_pattern()), 0.1));
    }
}

#[test]
fn a_pattern_loop_that_never_ends_keeps_playing() {
    // Two loop commands in one channel reset each other's count for ever.
    let mut pattern = mod_pattern();
    for row in [3, 7] {
        pattern[row * 16 + 14..][..2].copy_from_slice(&[0xE, 0x61]);
    }
    let file = file_of(&protracker(&pattern));
    let mut tune = Tune::silent(Decoder::open(file.path()).unwrap(), sound::Tracking::Comb);
    let beats = (0..30 * 60).filter(|&tick| tune.pulse(tick).beat && tick >= 10 * 60).count();
    assert!(beats.abs_diff((20.0 / CLICK_SECONDS) as usize) <= 1, "{beats} beats");
}

#[test]
fn a_delayed_break_skips_a_row_as_in_protracker() {
    // Row 10 lasts two rows and breaks to row 9, so the next pattern starts at row 10. There it
    // goes straight on to the click in row 12.
    let mut first = mod_pattern();
    first[10 * 16 + 10..][..6].copy_from_slice(&[0xE, 0xE1, 0, 0, 0xD, 0x09]);
    let patterns = [first, mod_pattern(), click()].concat();
    let bytes =
        layout(&[(42, MOD_SAMPLE), (950, &[2, 0, 0, 1]), (1080, b"M.K."), (1084, &patterns)]);
    let (rate, frames) = decode(&bytes, 2.0);
    let row = clicks(rate, frames.iter().map(|frame| frame[0]))[3] / (CLICK_SECONDS / 4.0);
    assert!((row - 14.0).abs() < 0.1, "the fourth click comes after {row} rows");
}

#[test]
fn broken_and_huge_modules_are_refused_by_format() {
    assert!(refusal(&med()[..40]).starts_with("this MED file cannot be played: "));
    assert!(refusal(&xm()[..40]).starts_with("this XM file cannot be played: it is damaged"));
    let file = file_of(&xm());
    file.as_file().set_len(33 << 20).unwrap();
    assert!(Decoder::open(file.path()).err().unwrap().to_string().contains("limit of 32 MiB"));
}
