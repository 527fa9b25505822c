//! Opus packets, from any container.

use ropus::OpusMSDecoder;
use symphonia::core::packet::Packet;

pub(super) const RATE: u32 = 48_000;
/// A packet holds at most 120 ms.
const MOST_FRAMES: usize = 5760;

pub(super) struct Opus {
    decoder: OpusMSDecoder,
    channels: usize,
}

impl Opus {
    /// Takes the identification header of RFC 7845.
    pub(super) fn new(head: &[u8]) -> Option<Self> {
        let channels = *head.get(9)?;
        let (streams, coupled, mut mapping) = match *head.get(18..)? {
            [0, ..] => (1, channels.checked_sub(1)?, vec![0, 1]),
            [_, streams, coupled, ref mapping @ ..] => (streams, coupled, mapping.to_vec()),
            _ => return None,
        };
        if mapping.len() < channels.into() {
            return None;
        }
        // Surround sound has its centre between left and right, which we want first.
        if head[18] == 1 && matches!(channels, 3 | 5..) {
            mapping.swap(1, 2);
        }
        let [count, streams, coupled] = [channels, streams, coupled].map(i32::from);
        let decoder = OpusMSDecoder::new(RATE as i32, count, streams, coupled, &mapping).ok()?;
        Some(Self { decoder, channels: channels.into() })
    }

    /// Replaces `samples` with a packet's, interleaved, and returns the number of channels.
    pub(super) fn decode(&mut self, packet: &Packet, samples: &mut Vec<i16>) -> Option<usize> {
        samples.resize(MOST_FRAMES * self.channels, 0);
        let (data, length) = (Some(&*packet.data), packet.data.len().try_into().ok()?);
        let frames = self.decoder.decode(data, length, samples, MOST_FRAMES as i32, false).ok()?;
        let end = (frames as u64).saturating_sub(packet.trim_end.get());
        samples.truncate(end as usize * self.channels);
        samples.drain(..packet.trim_start.get().min(end) as usize * self.channels);
        Some(self.channels)
    }
}
