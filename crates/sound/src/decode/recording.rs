//! Recorded sound, streamed from disk.

use std::fs::File;
use std::io::ErrorKind;
use std::ops::RangeInclusive;
use std::sync::Arc;

use symphonia::core::codecs::audio::well_known::CODEC_ID_OPUS;
use symphonia::core::codecs::audio::{AudioCodecParameters, AudioDecoder};
use symphonia::core::errors::Error;
use symphonia::core::formats::{FormatReader, TrackType, probe::Hint};
use symphonia::core::io::MediaSourceStream;
use symphonia::core::packet::Packet;
use symphonia::core::units::Duration;
use symphonia::default::{get_codecs, get_probe};

use super::format::RecordingKind;
use super::opus::{self, Opus};
use super::part::Part;
use super::source::{Manner, Source};
use crate::frame::{self, Frame};

const RATES: RangeInclusive<u32> = 4_000..=384_000;
/// The first release took so many packets in a row without sound for the end.
const MAX_EMPTY_PACKETS: usize = 1000;

pub(super) struct Recording {
    part: Part,
    reader: Box<dyn FormatReader>,
    track: Track,
    rate: u32,
    is_as_first_release: bool,
    samples: Vec<i16>,
}

struct Track {
    id: u32,
    parameters: AudioCodecParameters,
    /// The frames of silence that its encoder put at the end.
    padding: u64,
    codec: Codec,
    /// Whether its last packet made no sense.
    has_failed: bool,
}

enum Codec {
    Opus(Box<Opus>),
    Other(Box<dyn AudioDecoder>),
}

impl Codec {
    fn new(parameters: &AudioCodecParameters) -> Result<Self, String> {
        if parameters.codec == CODEC_ID_OPUS {
            let opus = parameters.extra_data.as_deref().and_then(Opus::new);
            return opus.map(Box::new).map(Self::Opus).ok_or("its Opus header is damaged".into());
        }
        get_codecs()
            .make_audio_decoder(parameters, &Default::default())
            .map(Self::Other)
            .map_err(reason)
    }

    /// Replaces `samples` with a packet's, and returns their rate and number of channels.
    fn decode(&mut self, packet: &Packet, samples: &mut Vec<i16>) -> Option<(u32, usize)> {
        match self {
            Self::Opus(opus) => Some((opus::RATE, opus.decode(packet, samples)?)),
            Self::Other(decoder) => {
                let sound = decoder.decode(packet).ok().filter(|sound| sound.num_planes() > 0)?;
                sound.copy_to_vec_interleaved(samples);
                Some((sound.spec().rate(), sound.num_planes()))
            }
        }
    }
}

impl Track {
    fn of(reader: &dyn FormatReader) -> Result<Self, String> {
        let missing = "it has no sound track in a supported encoding";
        let track = reader.default_track(TrackType::Audio).ok_or(missing)?;
        let codec = track.codec_params.as_ref().and_then(|codec| codec.audio()).ok_or(missing)?;
        if let Some(rate) = codec.sample_rate.filter(|rate| !RATES.contains(rate)) {
            let (low, high) = RATES.into_inner();
            return Err(format!("its sample rate of {rate} Hz is outside {low} to {high}"));
        }
        Ok(Self {
            id: track.id,
            parameters: codec.clone(),
            padding: track.padding.unwrap_or(0).into(),
            codec: Codec::new(codec)?,
            has_failed: false,
        })
    }

    /// Like [`Codec::decode`], for a stream that may go on past its stated end or change its kind.
    fn decode_all(&mut self, mut packet: Packet, samples: &mut Vec<i16>) -> Option<(u32, usize)> {
        // The length of an MP3 is that of the first of several, or only a guess.
        if self.parameters.extra_data.is_none() && packet.trim_end.get() > self.padding {
            packet.trim_end = Duration::ZERO;
        }
        let mut sound = self.codec.decode(&packet, samples);
        if sound.is_none() && self.has_failed {
            self.codec = Codec::new(&self.parameters).ok()?;
            sound = self.codec.decode(&packet, samples);
        }
        self.has_failed = sound.is_none();
        sound
    }
}

impl Recording {
    pub(super) fn open(file: File, kind: RecordingKind, manner: Manner) -> Result<Self, String> {
        let is_as_first_release = manner == Manner::AsFirstRelease;
        let starts = kind.starts.filter(|_| !is_as_first_release);
        let part = Part::new(Arc::new(file), 0, starts).map_err(|error| error.to_string())?;
        let (part, reader, track) = open_from(part)?;
        let rate = track.parameters.sample_rate.unwrap_or(opus::RATE);
        Ok(Self { part, reader, track, rate, is_as_first_release, samples: Vec::new() })
    }

    /// The next packet of sound, from this part or a later one.
    fn next_packet(&mut self) -> Result<Option<Packet>, String> {
        loop {
            let ended = match self.reader.next_packet() {
                Ok(Some(packet)) if packet.track_id == self.track.id => return Ok(Some(packet)),
                Ok(Some(_)) => continue,
                // Ogg files may be chained one after another.
                Err(Error::ResetRequired) => {
                    self.track = Track::of(&*self.reader)?;
                    continue;
                }
                Ok(None) => Ok(None),
                Err(error) => Err(reason(error)),
            };
            let Ok(Some(next)) = self.part.next() else { return ended };
            (self.part, self.reader, self.track) = open_from(next)?;
        }
    }
}

impl Source for Recording {
    fn rate(&self) -> u32 {
        self.rate
    }

    fn read(&mut self, frames: &mut Vec<Frame>) -> Result<(), String> {
        for _ in 0..if self.is_as_first_release { MAX_EMPTY_PACKETS } else { usize::MAX } {
            let Some(packet) = self.next_packet()? else { break };
            let sound = match self.is_as_first_release {
                true => self
                    .track
                    .codec
                    .decode(&packet, &mut self.samples)
                    .filter(|it| it.0 == self.rate),
                false => self.track.decode_all(packet, &mut self.samples),
            };
            if let Some((rate, channels)) = sound.filter(|it| RATES.contains(&it.0))
                && !self.samples.is_empty()
            {
                self.rate = rate;
                frame::to_stereo(&self.samples, channels, frames);
                if channels > 2 && !self.is_as_first_release {
                    frame::restore_cancelled(&self.samples, channels, frames);
                }
                break;
            }
        }
        Ok(())
    }

    fn rewind(&mut self) -> Result<(), String> {
        let first = self.part.first().map_err(|error| error.to_string())?;
        (self.part, self.reader, self.track) = open_from(first)?;
        Ok(())
    }
}

/// Opens this part, or else the first after it that has sound. A tag may be all that one holds.
fn open_from(mut part: Part) -> Result<(Part, Box<dyn FormatReader>, Track), String> {
    loop {
        let stream = MediaSourceStream::new(Box::new(part.clone()), Default::default());
        let reader =
            get_probe().probe(&Hint::new(), stream, Default::default(), Default::default());
        match reader.map_err(reason).and_then(|reader| Ok((Track::of(&*reader)?, reader))) {
            Ok((track, reader)) => return Ok((part, reader, track)),
            Err(reason) => part = part.next().ok().flatten().ok_or(reason)?,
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
