//! Music files, beats and devices, from the outside.

mod beats;
#[cfg(all(feature = "devices", target_os = "linux"))]
mod devices;
mod drums;
mod modules;
mod recordings;

use sound::{Decoder, Frame};
use tempfile::NamedTempFile;

/// A file whose name says nothing true about its contents.
fn file_of(bytes: &[u8]) -> NamedTempFile {
    let file = NamedTempFile::with_suffix(".txt").unwrap();
    std::fs::write(&file, bytes).unwrap();
    file
}

/// The rate, and the first `seconds` of sound.
fn decode(bytes: &[u8], seconds: f64) -> (u32, Vec<Frame>) {
    let file = file_of(bytes);
    let mut decoder = Decoder::open(file.path()).unwrap();
    let count = (seconds * f64::from(decoder.rate())) as usize;
    let mut frames = Vec::new();
    while frames.len() < count {
        frames.extend(decoder.next_block());
    }
    frames.truncate(count);
    (decoder.rate(), frames)
}

fn refusal(bytes: &[u8]) -> String {
    Decoder::open(file_of(bytes).path()).err().expect("a refusal").to_string()
}

/// A WAV file: `encoding` is 1 for integers and 3 for floats.
fn wav(encoding: u16, channels: u16, bits: u16, rate: u32, data: &[u8]) -> Vec<u8> {
    let align = channels * bits / 8;
    [
        b"RIFF".as_slice(),
        &(36 + data.len() as u32).to_le_bytes(),
        b"WAVEfmt \x10\0\0\0",
        &encoding.to_le_bytes(),
        &channels.to_le_bytes(),
        &rate.to_le_bytes(),
        &(rate * u32::from(align)).to_le_bytes(),
        &align.to_le_bytes(),
        &bits.to_le_bytes(),
        b"data",
        &(data.len() as u32).to_le_bytes(),
        data,
    ]
    .concat()
}

fn mono_wav(rate: u32, samples: &[f32]) -> Vec<u8> {
    let bytes = samples.iter().flat_map(|sample| ((sample * 32767.0) as i16).to_le_bytes());
    wav(1, 1, 16, rate, &bytes.collect::<Vec<_>>())
}

/// The times at which a sound follows a tenth of a second of near silence.
fn clicks(rate: u32, samples: impl IntoIterator<Item = i16>) -> Vec<f64> {
    let mut last_loud = f64::NEG_INFINITY;
    (samples.into_iter().enumerate())
        .filter(|(_, sample)| sample.unsigned_abs() > 500)
        .map(|(index, _)| index as f64 / f64::from(rate))
        .filter(|&time| time - std::mem::replace(&mut last_loud, time) > 0.1)
        .collect()
}
