//! The files in `tests/files` hold half a second of 440 Hz on the left and 660 Hz on the right:
//! `ffmpeg -f lavfi -i "aevalsrc=0.5*sin(2*PI*440*t)|0.25*sin(2*PI*660*t):s=22050:d=0.5"`.

use sim_kit::Rng;
use sound::{Decoder, Tune};

use crate::{decode, file_of, modules, refusal, wav};

const FLAC: &[u8] = include_bytes!("../files/tones.flac");
const OGG: &[u8] = include_bytes!("../files/tones.ogg");
const MP3: &[u8] = include_bytes!("../files/tones.mp3");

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
    for (name, bytes) in [("FLAC", FLAC), ("Ogg", OGG), ("MP3", MP3)] {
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
        (b"", "this is not a MOD, XM, S3M, IT, MED, WAV, FLAC, Ogg Vorbis or MP3 file"),
        (&[0; 5000], "this is not a MOD"),
        (&b"Shopping list\n".repeat(400), "this is not a MOD"),
        (b"MThd\0\0\0\x06", "MIDI is not supported"),
        (&[b"OggS".as_slice(), &[0; 24], b"OpusHead"].concat(), "Opus is not supported"),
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
    let mut files =
        vec![FLAC.to_vec(), OGG.to_vec(), MP3.to_vec(), wav(1, 2, 16, 8000, &[7; 4000])];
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
        match Decoder::open(file_of(&bytes).path()).map(Tune::silent) {
            Ok(mut tune) => {
                assert!((0.0..=1.0).contains(&tune.pulse(3).loudness));
                played += 1;
            }
            Err(_) => refused += 1,
        }
    }
    assert!(played > 20 && refused > 20, "{played} played, {refused} refused");
}
