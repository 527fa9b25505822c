//! The files in `tests/files` hold half a second of 440 Hz on the left and 660 Hz on the right:
//! `ffmpeg -f lavfi -i "aevalsrc=0.5*sin(2*PI*440*t)|0.25*sin(2*PI*660*t):s=22050:d=0.5"`.
//! `mono.mp3` is the left tone alone, for a second and a half at 44,100 Hz.

use sim_kit::Rng;
use sound::{Decoder, Tune};

use crate::{decode, file_of, modules, refusal, wav};

const FLAC: &[u8] = include_bytes!("../files/tones.flac");
const OGG: &[u8] = include_bytes!("../files/tones.ogg");
const MP3: &[u8] = include_bytes!("../files/tones.mp3");
const MONO_MP3: &[u8] = include_bytes!("../files/mono.mp3");
const AAC: &[u8] = include_bytes!("../files/tones.m4a");
const ALAC: &[u8] = include_bytes!("../files/tones-alac.m4a");
const OPUS: &[u8] = include_bytes!("../files/tones.opus");

/// The tones have whole cycles in half a second, so a gap at the loop would put them out of phase.
fn assert_tones(name: &str, bytes: &[u8]) {
    let (rate, frames) = decode(bytes, 2.0);
    assert_eq!(rate, 22_050, "{name}");
    for (side, (pitch, peak)) in [(440.0, 16384.0), (660.0, 8192.0)].into_iter().enumerate() {
        let step = std::f64::consts::TAU * pitch / f64::from(rate);
        let miss =
            |at: usize| (f64::from(frames[at][side]) - peak * libm::sin(step * at as f64)).abs();
        let mean = (0..frames.len()).map(miss).sum::<f64>() / frames.len() as f64;
        assert!(mean < 0.05 * peak, "{name} is off by {mean} on side {side}");
    }
}

#[test]
fn compressed_files_decode_and_loop_without_a_gap() {
    for (name, bytes) in [("FLAC", FLAC), ("Ogg", OGG), ("MP3", MP3), ("ALAC", ALAC)] {
        assert_tones(name, bytes);
    }
}

#[test]
fn tags_and_padding_before_the_sound_change_nothing() {
    let tag = [b"ID3\x03\0\0\0\0\x40\0".as_slice(), &[0; 8192]].concat();
    let bare = &MP3[MP3.iter().position(|&byte| byte == 0xFF).unwrap()..];
    assert_tones("bare MP3", bare);
    assert_tones("padded MP3", &[&[0; 300], bare].concat());
    assert_tones("tagged MP3", &[&tag, bare].concat());
    assert_tones("tagged FLAC", &[&tag, FLAC].concat());
    assert_tones("chained Ogg", &[OGG, OGG].concat());
}

#[test]
fn every_common_kind_of_wav_gives_the_same_sound() {
    let kinds: [(u16, u16, &[u8]); 5] = [
        (1, 8, &[0xC0]),
        (1, 16, &[0, 0x40]),
        (1, 24, &[0, 0, 0x40]),
        (1, 32, &[0, 0, 0, 0x40]),
        (3, 32, &0.5f32.to_le_bytes()),
    ];
    for (encoding, bits, half) in kinds {
        for channels in [1, 2] {
            let (rate, frames) =
                decode(&wav(encoding, channels, bits, 8000, &half.repeat(2000)), 1.0);
            assert_eq!((rate, frames), (8000, vec![[16384; 2]; 8000]), "{bits} bits");
        }
    }
}

#[test]
fn the_centre_of_surround_sound_is_heard_on_both_sides() {
    let frame = [0, 0, 0, 0, 0, 0x40, 0, 0, 0, 0, 0, 0];
    assert_eq!(decode(&wav(1, 6, 16, 8000, &frame.repeat(1000)), 0.1).1, [[4096; 2]; 800]);
}

#[test]
fn a_wav_whose_length_is_wrong_plays_as_far_as_it_goes() {
    let whole = wav(1, 1, 16, 8000, &[0, 0x40].repeat(16_000));
    // Programs that write to a pipe cannot know the length.
    let mut piped = whole.clone();
    piped[4..8].fill(0xFF);
    piped[40..44].fill(0xFF);
    for bytes in [&whole[..10_000], &piped] {
        assert_eq!(decode(bytes, 3.0).1, [[16384; 2]; 24_000]);
    }
}

#[test]
fn a_tiny_file_repeats_at_most_ten_times_a_second() {
    let (_, frames) = decode(&wav(1, 1, 16, 8000, &[0, 0x40]), 1.0);
    assert_eq!(frames.iter().filter(|frame| frame[0] != 0).count(), 10);
}

#[test]
fn refusals_name_their_cause() {
    let cases: [(&[u8], &str); 8] = [
        (b"", "this is not an MP3, M4A, Ogg, Opus, FLAC, WAV, AIFF or tracker file"),
        (&[0; 5000], "this is not an MP3"),
        (&b"Shopping list\n".repeat(400), "this is not an MP3"),
        (b"MThd\0\0\0\x06", "MIDI is not supported"),
        (b"\x30\x26\xb2\x75\x8e\x66", "WMA is not supported"),
        (&wav(1, 1, 16, 8000, &[]), "this WAV file cannot be played: it holds no sound"),
        (&wav(1, 1, 16, 10, &[0; 100]), "sample rate of 10 Hz"),
        (&FLAC[..20], "this FLAC file cannot be played: it is cut short"),
    ];
    for (bytes, expected) in cases {
        let message = refusal(bytes);
        assert!(message.contains(expected), "{message}");
    }
    let folder = tempfile::tempdir().unwrap();
    assert!(Decoder::open(folder.path()).err().unwrap().to_string().contains("not a regular file"));
    assert!(matches!(Decoder::open(&folder.path().join("absent")), Err(sound::Error::Io(_))));
}

#[test]
fn damaged_files_are_played_or_refused() {
    let mut files = vec![
        FLAC.to_vec(),
        OGG.to_vec(),
        MP3.to_vec(),
        AAC.to_vec(),
        OPUS.to_vec(),
        wav(1, 2, 16, 8000, &[7; 4000]),
    ];
    files.extend(modules::all().map(|(_, bytes)| bytes));
    let mut rng = Rng::new(3, 0);
    let (mut played, mut refused) = (0, 0);
    for whole in files.iter().cycle().take(20 * files.len()) {
        let mut bytes = whole.clone();
        for _ in 0..3 {
            let reach = [100, bytes.len()][rng.below(2) as usize];
            bytes[rng.below(reach as u32) as usize] = rng.below(256) as u8;
        }
        if rng.below(3) == 0 {
            bytes.truncate(rng.below(bytes.len() as u32) as usize);
        }
        match Decoder::open(file_of(&bytes).path())
            .map(|it| Tune::silent(it, sound::Tracking::Learned))
        {
            Ok(mut tune) => {
                assert!((0.0..=1.0).contains(&tune.pulse(3).loudness));
                played += 1;
            }
            Err(_) => refused += 1,
        }
    }
    assert!(played > 20 && refused > 20, "{played} played, {refused} refused");
}

/// The amplitude of a pitch on each side, in the tenth of a second from a time on.
fn amplitudes((rate, frames): &(u32, Vec<sound::Frame>), from: f64, pitch: f64) -> [f64; 2] {
    let frames = &frames[(from * f64::from(*rate)) as usize..][..*rate as usize / 10];
    let step = std::f64::consts::TAU * pitch / f64::from(*rate);
    [0, 1].map(|side| {
        let along = |wave: fn(f64) -> f64| -> f64 {
            frames
                .iter()
                .zip(0..)
                .map(|(it, at)| f64::from(it[side]) * wave(step * f64::from(at)))
                .sum()
        };
        libm::hypot(along(libm::sin), along(libm::cos)) / frames.len() as f64 / 16384.0
    })
}

fn is_near(found: [f64; 2], expected: [f64; 2]) -> bool {
    (0..2).all(|side| (found[side] - expected[side]).abs() < 0.05)
}

#[test]
fn aac_and_opus_have_their_tones_on_their_sides() {
    for bytes in [AAC, OPUS] {
        let sound = decode(bytes, 0.5);
        let [low, high] = [440.0, 660.0].map(|pitch| amplitudes(&sound, 0.2, pitch));
        assert!(is_near(low, [0.5, 0.0]) && is_near(high, [0.0, 0.25]), "{low:?} {high:?}");
    }
}

/// One second at 8 kHz of one level.
fn steady(level: u8) -> Vec<u8> {
    wav(1, 1, 16, 8000, &[0, level].repeat(8000))
}

#[test]
fn aiff_and_rf64_hold_what_wav_does() {
    let aiff = [
        b"FORM\0\0\x3e\xaeAIFFCOMM\0\0\0\x12\0\x01\0\0\x1f\x40\0\x10\x40\x0b\xfa\0\0\0\0\0\0\0"
            .as_slice(),
        b"SSND\0\0\x3e\x88\0\0\0\0\0\0\0\0",
        &[0x40, 0].repeat(8000),
    ];
    let (plain, size) = (steady(0x40), 16_000_u64.to_le_bytes());
    let rf64 = [
        b"RF64\xff\xff\xff\xffWAVEds64\x1c\0\0\0".as_slice(),
        &[[0; 8], size, [0; 8]].concat(),
        &[0; 4],
        &plain[12..40],
        &[0xff; 4],
        &plain[44..],
        b"LIST\x04\0\0\0INFO",
    ];
    for bytes in [aiff.concat(), rf64.concat()] {
        assert_eq!(decode(&bytes, 2.5), decode(&plain, 2.5));
    }
}

#[test]
fn joined_and_chained_files_play_to_their_end_at_any_rate() {
    let untagged = |mp3: &'static [u8]| &mp3[mp3.iter().position(|&byte| byte == 0xFF).unwrap()..];
    // Only the second file has the low tone on the right.
    for joined in [[MP3, MONO_MP3], [MP3, MONO_MP3].map(untagged)] {
        let sound = decode(&joined.concat(), 3.0);
        for (time, right) in [(0.2, 0.0), (0.8, 0.5), (1.8, 0.5), (2.3, 0.0)] {
            let found = amplitudes(&sound, time, 440.0);
            assert!(is_near(found, [0.5, right]), "{found:?} at {time} s");
        }
    }
    let (_, frames) = decode(&[steady(1), steady(2)].concat(), 3.0);
    assert_eq!([100, 8100, 16_100].map(|at| frames[at][0]), [256, 512, 256]);

    // With a different second file, the first does not simply repeat.
    let alone = decode(OGG, 1.0);
    let chained = decode(&[OGG, OPUS].concat(), 1.0);
    assert!(chained != alone && is_near(amplitudes(&chained, 0.7, 660.0), [0.0, 0.25]));
    assert_tones("joined FLAC", &[FLAC, FLAC].concat());
}

#[test]
fn an_old_recording_hears_a_joined_file_end_where_it_did() {
    let file = file_of(&[steady(1), steady(2)].concat());
    let mut decoder = Decoder::open_as_first_release(file.path()).unwrap();
    assert!((0..100).all(|_| decoder.next_block().iter().all(|frame| *frame == [256; 2])));
}

#[test]
fn an_mp3_that_starts_within_a_frame_plays() {
    let found = amplitudes(&decode(&MONO_MP3[1001..], 1.0), 0.5, 440.0);
    assert!(is_near(found, [0.5; 2]), "{found:?}");
}

#[test]
fn surround_channels_that_would_cancel_are_heard() {
    let frame = [0, 0, 0, 0, 0, 0, 0, 0, 0, 0x40, 0, 0xC0];
    let (_, frames) = decode(&wav(1, 6, 16, 8000, &frame.repeat(1000)), 0.1);
    assert!(frames.iter().all(|frame| frame.map(i16::abs) == [8192; 2]));
}
