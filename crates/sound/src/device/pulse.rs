//! PulseAudio, and PipeWire through its PulseAudio socket.

use std::ffi::CStr;
use std::io::{BufReader, Read};
use std::os::unix::net::UnixStream;
use std::time::{Duration, Instant, SystemTime};

use pulseaudio::protocol::stream::{BufferAttr, StreamFlags};
use pulseaudio::protocol::{self as wire, Command, CommandReply, CommandTag, ProtocolError};

use super::shared::Shared;
use crate::{capture::Capture, playback::Playback};

/// The rate that the server is asked for.
const RATE: u32 = 48_000;
/// Bluetooth speakers can take seconds to wake.
const TIMEOUT: Duration = Duration::from_secs(5);
const MAX_MESSAGE_BYTES: u32 = 4 << 20;
const COMMAND_CHANNEL: u32 = u32::MAX;
const STEREO_FLOATS: wire::SampleSpec =
    wire::SampleSpec { format: wire::SampleFormat::Float32Le, channels: 2, sample_rate: RATE };
const FRAME_BYTES: u32 = 8;
const FRAMES_PER_MILLISECOND: u32 = RATE / 1000;

pub(super) struct Server {
    socket: BufReader<UnixStream>,
    version: u16,
    sequence: u32,
    message: Vec<u8>,
    /// How much sound the server has asked for and not yet been given.
    requested_bytes: u32,
}

#[derive(PartialEq)]
enum Message {
    Reply,
    Sound,
    /// The server has new defaults.
    Change,
    Other,
}

impl Server {
    pub(super) fn connect() -> Result<Self, String> {
        let path = pulseaudio::socket_path_from_env().ok_or("no server is running")?;
        UnixStream::connect(path).map_err(Into::into).and_then(Self::handshake).map_err(describe)
    }

    pub(super) fn play(mut self, shared: &Shared<Playback>) -> Result<(), String> {
        self.stream_out(shared).map_err(describe)
    }

    pub(super) fn record(mut self, shared: &Shared<Capture>) -> Result<(), String> {
        self.stream_in(shared, None).map_err(describe)
    }

    pub(super) fn overhear(mut self, shared: &Shared<Capture>) -> Result<(), String> {
        self.stream_in(shared, Some(c"@DEFAULT_MONITOR@")).map_err(describe)
    }

    fn handshake(socket: UnixStream) -> Result<Self, ProtocolError> {
        socket.set_read_timeout(Some(TIMEOUT))?;
        socket.set_write_timeout(Some(TIMEOUT))?;
        let (socket, version) = (BufReader::new(socket), wire::MAX_VERSION);
        let mut server = Self { socket, version, sequence: 0, message: vec![], requested_bytes: 0 };
        let cookie = pulseaudio::cookie_path_from_env().and_then(|path| std::fs::read(path).ok());
        let reply: wire::AuthReply = server.ask(Command::Auth(wire::AuthParams {
            version,
            supports_shm: false,
            supports_memfd: false,
            // A server that trusts its own user still insists on a cookie of the right length.
            cookie: cookie.unwrap_or_else(|| vec![0; 256]),
        }))?;
        server.version = version.min(reply.version);
        let name = property(wire::Prop::ApplicationName, c"idlewild");
        server.ask::<wire::SetClientNameReply>(Command::SetClientName(name))?;
        Ok(server)
    }

    fn stream_out(&mut self, shared: &Shared<Playback>) -> Result<(), ProtocolError> {
        let stream: wire::CreatePlaybackStreamReply =
            self.ask(Command::CreatePlaybackStream(wire::PlaybackStreamParams {
                sample_spec: STEREO_FLOATS,
                channel_map: wire::ChannelMap::stereo(),
                buffer_attr: BufferAttr {
                    target_length: 160 * FRAMES_PER_MILLISECOND * FRAME_BYTES,
                    minimum_request_length: 40 * FRAMES_PER_MILLISECOND * FRAME_BYTES,
                    ..Default::default()
                },
                props: property(wire::Prop::MediaName, c"Music"),
                flags: StreamFlags { adjust_latency: true, ..Default::default() },
                ..Default::default()
            }))?;
        let channel = stream.channel;
        self.requested_bytes = self.requested_bytes.saturating_add(stream.requested_bytes);
        let (mut frames, mut bytes) = (Vec::new(), Vec::new());
        while shared.is_wanted() {
            if self.requested_bytes < FRAME_BYTES {
                self.receive()?;
                continue;
            }
            let question = wire::LatencyParams { channel, now: SystemTime::now() };
            let timing: wire::PlaybackLatency = self.ask(Command::GetPlaybackLatency(question))?;
            let queued = timing.write_offset.saturating_sub(timing.read_offset).max(0) as f64;
            let delay = Duration::from_micros(timing.sink_usec)
                + Duration::from_secs_f64(queued / f64::from(FRAME_BYTES * RATE));

            let count = (self.requested_bytes / FRAME_BYTES).min(RATE / 4);
            self.requested_bytes -= count * FRAME_BYTES;
            frames.resize(count as usize, [0.0; 2]);
            shared.state().fill(&mut frames, RATE, Instant::now(), delay);
            bytes.clear();
            bytes.extend(frames.as_flattened().iter().flat_map(|sample| sample.to_le_bytes()));
            wire::write_memblock(self.socket.get_mut(), channel, &bytes, 0)?;
        }
        Ok(())
    }

    fn stream_in(
        &mut self,
        shared: &Shared<Capture>,
        source: Option<&CStr>,
    ) -> Result<(), ProtocolError> {
        if source.is_some() {
            self.tell(Command::Subscribe(wire::SubscriptionMask::SERVER))?;
        }
        let fragment_size = 20 * FRAMES_PER_MILLISECOND * FRAME_BYTES;
        self.ask::<wire::CreateRecordStreamReply>(Command::CreateRecordStream(
            wire::RecordStreamParams {
                sample_spec: STEREO_FLOATS,
                channel_map: wire::ChannelMap::stereo(),
                source_name: source.map(CStr::to_owned),
                buffer_attr: BufferAttr { fragment_size, ..Default::default() },
                props: property(wire::Prop::MediaName, c"Listening for the beat"),
                // If its speakers go, the server would move the stream to a microphone.
                flags: StreamFlags {
                    adjust_latency: true,
                    no_move: source.is_some(),
                    ..Default::default()
                },
                ..Default::default()
            },
        ))?;
        while shared.is_wanted() {
            let message = self.receive()?;
            if message == Message::Change {
                // The stream is opened again at once, on what are now the default speakers.
                break;
            } else if message == Message::Sound {
                let frames = self.message.as_chunks().0.as_chunks().0.iter();
                shared.state().deliver(frames.map(|frame| frame.map(f32::from_le_bytes)), RATE);
            }
        }
        Ok(())
    }

    /// Sends a command, and leaves its reply in `self.message`.
    fn tell(&mut self, command: Command) -> Result<(), ProtocolError> {
        self.sequence = (self.sequence + 1) % (1 << 31);
        // Gathered first, so that the server is woken once and not for every field.
        let mut bytes = Vec::new();
        wire::write_command_message(&mut bytes, self.sequence, &command, self.version)?;
        std::io::Write::write_all(self.socket.get_mut(), &bytes)?;
        while self.receive()? != Message::Reply {}
        Ok(())
    }

    fn ask<R: CommandReply>(&mut self, command: Command) -> Result<R, ProtocolError> {
        self.tell(command)?;
        let mut message = self.message.as_slice();
        let mut fields = wire::TagStructReader::new(&mut message, self.version);
        let (_tag, _sequence) = (fields.read_u32()?, fields.read_u32()?);
        fields.read()
    }

    /// Reads one whole message into `self.message`.
    fn receive(&mut self) -> Result<Message, ProtocolError> {
        let header = wire::read_descriptor(&mut self.socket)?;
        if header.length > MAX_MESSAGE_BYTES {
            return Err(ProtocolError::Invalid("a message is too long".into()));
        }
        self.message.resize(header.length as usize, 0);
        self.socket.read_exact(&mut self.message)?;
        if header.channel != COMMAND_CHANNEL {
            return Ok(Message::Sound);
        }
        let mut message = self.message.as_slice();
        let mut fields = wire::TagStructReader::new(&mut message, self.version);
        let (tag, _sequence) = (fields.read_enum().ok(), fields.read_u32()?);
        match tag {
            Some(CommandTag::Reply) => return Ok(Message::Reply),
            Some(CommandTag::SubscribeEvent) => return Ok(Message::Change),
            Some(CommandTag::Error) => return Err(ProtocolError::ServerError(fields.read_enum()?)),
            Some(CommandTag::PlaybackStreamKilled | CommandTag::RecordStreamKilled) => {
                return Err(ProtocolError::ServerError(wire::PulseError::NoEntity));
            }
            Some(CommandTag::Request) => {
                let request: wire::Request = fields.read()?;
                self.requested_bytes = self.requested_bytes.saturating_add(request.length);
            }
            _ => {}
        }
        Ok(Message::Other)
    }
}

fn property(key: wire::Prop, value: &CStr) -> wire::Props {
    let mut properties = wire::Props::new();
    properties.set(key, value);
    properties
}

fn describe(error: ProtocolError) -> String {
    use std::io::ErrorKind::{TimedOut, UnexpectedEof, WouldBlock};
    match error {
        ProtocolError::ServerError(wire::PulseError::NoEntity) => "the server has no device".into(),
        ProtocolError::Io(error) => match error.kind() {
            TimedOut | WouldBlock => "the server does not answer".into(),
            UnexpectedEof => "the server went away".into(),
            _ => error.to_string(),
        },
        other => other.to_string(),
    }
}
