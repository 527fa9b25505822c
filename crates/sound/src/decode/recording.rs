//! WAV, FLAC, Ogg Vorbis and MP3, streamed from disk.

use std::fs::File;
use std::io::{ErrorKind, Seek};
use std::ops::RangeInclusive;

use symphonia::core::codecs::audio::AudioDecoder;
use symphonia::core::errors::Error;
use symphonia::core::formats::{FormatReader, TrackType, probe::Hint};
use symphonia::core::io::MediaSourceStream;
use symphonia::default::{get_codecs, get_probe};

use super::source::{Frame, Source};

const RATES: RangeInclusive<u32> = 4_000..=384_000;
/// So many packets in a row without sound mean that the rest of the file is not worth reading.
const MAX_EMPTY_PACKETS: usize = 1000;

pub(super) struct Recording {
    file: File,
    reader: Box<dyn FormatReader>,
    track: Track,
    rate: u32,
    samples: Vec<i16>,
}

struct Track {
    id: u32,
    rate: u32,
    decoder: Box<dyn AudioDecoder>,
}

impl Track {
    fn of(reader: &dyn FormatReader) -> Result<Self, String> {
        let missing = "it has no sound track in a supported encoding";
        let track = reader.default_track(TrackType::Audio).ok_or(missing)?;
        let codec = track.codec_params.as_ref().and_then(|codec| codec.audio()).ok_or(missing)?;
        let rate = codec.sample_rate.unwrap_or(0);
        if !RATES.contains(&rate) {
            let (low, high) = RATES.into_inner();
            return Err(format!("its sample rate of {rate} Hz is outside {low} to {high}"));
        }
        let decoder = get_codecs().make_audio_decoder(codec, &Default::default());
        Ok(Self { id: track.id, rate, decoder: decoder.map_err(reason)? })
    }
}

impl Recording {
    pub(super) fn open(file: File) -> Result<Self, String> {
        let reader = read_from_start(&file).map_err(reason)?;
        let track = Track::of(&*reader)?;
        Ok(Self { file, reader, rate: track.rate, track, samples: Vec::new() })
    }
}

impl Source for Recording {
    fn rate(&self) -> u32 {
        self.rate
    }

    fn read(&mut self, frames: &mut Vec<Frame>) -> Result<(), String> {
        for _ in 0..MAX_EMPTY_PACKETS {
            let packet = match self.reader.next_packet() {
                Ok(Some(packet)) => packet,
                Ok(None) => break,
                // Ogg files may be chained one after another.
                Err(Error::ResetRequired) => {
                    self.track = Track::of(&*self.reader)?;
                    continue;
                }
                Err(error) => return Err(reason(error)),
            };
            if packet.track_id != self.track.id || self.track.rate != self.rate {
                continue;
            }
            let Ok(sound) = self.track.decoder.decode(&packet) else { continue };
            if !sound.is_empty() && sound.num_planes() > 0 {
                sound.copy_to_vec_interleaved(&mut self.samples);
                frames.extend(self.samples.chunks_exact(sound.num_planes()).map(to_stereo));
                break;
            }
        }
        Ok(())
    }

    fn rewind(&mut self) -> Result<(), String> {
        self.reader = read_from_start(&self.file).map_err(reason)?;
        self.track = Track::of(&*self.reader)?;
        Ok(())
    }
}

fn read_from_start(file: &File) -> Result<Box<dyn FormatReader>, Error> {
    let mut file = file.try_clone()?;
    file.rewind()?;
    let stream = MediaSourceStream::new(Box::new(file), Default::default());
    get_probe().probe(&Hint::new(), stream, Default::default(), Default::default())
}

/// Channels past the first two are shared between left and right.
fn to_stereo(channels: &[i16]) -> Frame {
    match *channels {
        [] => [0; 2],
        [mono] => [mono; 2],
        [left, right] => [left, right],
        [left, right, ref others @ ..] => {
            let shared = others.iter().map(|&sample| i32::from(sample)).sum::<i32>() / 2;
            [left, right].map(|side| ((i32::from(side) + shared) / 2).clamp(-32768, 32767) as i16)
        }
    }
}

fn reason(error: Error) -> String {
    match error {
        Error::IoError(error) if error.kind() == ErrorKind::UnexpectedEof => {
            "it is cut short".into()
        }
        other => other.to_string(),
    }
}
