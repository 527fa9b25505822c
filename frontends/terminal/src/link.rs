//! Sends no faster than the terminal takes, so that frames are dropped and never queued.
//!
//! That a write succeeds says little: ssh and the network buffer many seconds' worth. So each frame
//! ends with a status query, and the answer is a receipt for it. How long receipts take sets the
//! size of later frames. With a terminal that gives none, the time that writing takes has to do.

use std::collections::VecDeque;
use std::ops::Range;
use std::time::{Duration, Instant};

pub(crate) const ASK_RECEIPT: &str = "\x1b[5n";

/// How long a frame may occupy the link, which is what a key may have to wait.
pub(crate) const FRAME_TIME: Duration = Duration::from_millis(140);
/// A receipt that takes longer is given up on.
const LOST_AFTER: Duration = Duration::from_secs(3);
const FIRST_BUDGET: usize = 24_000;
const LEAST_BUDGET: usize = 500;
const MOST_BUDGET: usize = 32_000_000;

/// A frame on its way.
struct SentFrame {
    sent: Instant,
    bytes: usize,
    /// Its bytes, and those that were ahead of it.
    queue: usize,
}

pub(crate) struct Link {
    outbox: Vec<u8>,
    written: usize,
    /// Where the newest frame is in the outbox, with its call for a receipt.
    frame: Range<usize>,
    in_flight: VecDeque<SentFrame>,
    /// When the first receipt was asked for.
    opened: Instant,
    /// The quickest receipt, once there has been one.
    round_trip: Option<Duration>,
    /// The bytes that the link carries in [`FRAME_TIME`].
    budget: usize,
}

impl Link {
    pub(crate) fn new(now: Instant) -> Self {
        Self {
            outbox: Vec::new(),
            written: 0,
            frame: 0..0,
            in_flight: VecDeque::new(),
            opened: now,
            round_trip: None,
            budget: FIRST_BUDGET,
        }
    }

    /// Queues a few bytes that are no part of a frame.
    pub(crate) fn queue_text(&mut self, text: &str) {
        self.outbox.extend(text.as_bytes());
    }

    /// How large a frame may be, if one may be sent now.
    pub(crate) fn room(&mut self, now: Instant) -> Option<usize> {
        if !self.unwritten().is_empty() {
            return None;
        }
        let (Some(oldest), Some(newest)) = (self.in_flight.front(), self.in_flight.back()) else {
            return Some(self.budget);
        };
        let waited = (now - oldest.sent).saturating_sub(self.round_trip.unwrap_or_default());
        if waited > LOST_AFTER {
            self.in_flight.clear();
            self.budget = self.budget.min(FIRST_BUDGET);
            return Some(self.budget);
        }
        // Frames overlap, for a link that is fast but far, while another like the last would fit.
        let fits = self.on_the_way() + newest.bytes <= self.budget;
        (fits && waited < FRAME_TIME / 2).then_some(self.budget)
    }

    /// Queues the frame that `write` appends, if it appends anything.
    pub(crate) fn send(&mut self, now: Instant, write: impl FnOnce(&mut Vec<u8>)) {
        let before = self.outbox.len();
        write(&mut self.outbox);
        let bytes = self.outbox.len() - before;
        if bytes > 0 {
            self.in_flight.push_back(SentFrame {
                sent: now,
                bytes,
                queue: self.on_the_way() + bytes,
            });
            if self.round_trip.is_some() {
                self.queue_text(ASK_RECEIPT);
            }
            self.frame = before..self.outbox.len();
        }
    }

    fn on_the_way(&self) -> usize {
        self.in_flight.iter().map(|frame| frame.bytes).sum()
    }

    pub(crate) fn unwritten(&self) -> &[u8] {
        &self.outbox[self.written..]
    }

    /// Notes that the system has taken some of [`Link::unwritten`].
    pub(crate) fn wrote(&mut self, count: usize, now: Instant) {
        self.written += count;
        if self.unwritten().is_empty() {
            self.outbox.clear();
            (self.written, self.frame) = (0, 0..0);
            while let Some(frame) = self.in_flight.pop_front_if(|_| self.round_trip.is_none()) {
                self.update_budget(frame.queue, now - frame.sent);
            }
        }
    }

    /// Notes the answer to an [`ASK_RECEIPT`].
    pub(crate) fn receipt(&mut self, now: Instant) {
        let Some(quickest) = self.round_trip else {
            self.round_trip = Some(now - self.opened);
            // These asked for no receipts, and have shown nothing of the link.
            self.in_flight.clear();
            self.budget = FIRST_BUDGET;
            return;
        };
        if let Some(frame) = self.in_flight.pop_front() {
            let took = now - frame.sent;
            self.round_trip = Some(quickest.min(took));
            self.update_budget(frame.queue, took.saturating_sub(quickest));
        }
    }

    fn update_budget(&mut self, bytes: usize, took: Duration) {
        // Buffers swallow a small frame at once, so it says little about a much larger one.
        let most_growth = if self.round_trip.is_some() { 8.0 } else { 2.0 };
        let carried = (bytes as f32 * FRAME_TIME.div_duration_f32(took).min(most_growth)) as usize;
        // One slow frame may be only a hiccup of the terminal's.
        let least = if took <= FRAME_TIME { self.budget } else { self.budget / 4 };
        self.budget = carried.max(least).clamp(LEAST_BUDGET, MOST_BUDGET);
    }

    pub(crate) fn awaits_receipt(&self) -> bool {
        self.round_trip.is_some() && !self.in_flight.is_empty()
    }

    /// Drops what can be dropped of an unwritten frame, without leaving a sequence unfinished.
    pub(crate) fn abandon_frame(&mut self) {
        // Every piece of a frame starts with ESC [, which tmux's wrapping writes with two ESCs.
        let starts_piece = |&at: &usize| {
            self.outbox[at..].starts_with(b"\x1b[") && !self.outbox[..at].ends_with(b"\x1b")
        };
        if let Some(cut) = (self.written.max(self.frame.start)..self.frame.end).find(starts_piece) {
            self.outbox.drain(cut..self.frame.end);
            self.frame = 0..0;
            self.in_flight.pop_back();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Offers 30 frames a second to a link with endless buffers, for 10 simulated seconds. Gives
    /// the frames and bytes sent in the last 5, and the longest that a byte ever waited, in ms.
    fn simulate(frame: usize, bytes_per_ms: usize, round_trip: u64) -> (usize, usize, u64) {
        let start = Instant::now();
        let at = |ms| start + Duration::from_millis(ms);
        let mut link = Link::new(start);
        link.receipt(at(round_trip));
        let mut receipts = VecDeque::new();
        let (mut free_at, mut due, mut frames, mut bytes, mut longest) = (0, false, 0, 0, 0);
        for ms in 1000..11_000 {
            while receipts.pop_front_if(|comes| *comes <= ms).is_some() {
                link.receipt(at(ms));
            }
            due |= ms * 30 % 1000 < 30;
            let Some(room) = link.room(at(ms)).filter(|_| due) else { continue };
            due = false;
            link.send(at(ms), |out| out.resize(frame.min(room), b' '));
            let count = link.unwritten().len();
            link.wrote(count, at(ms));
            free_at = free_at.max(ms) + (count / bytes_per_ms) as u64;
            receipts.push_back(free_at + round_trip);
            longest = longest.max(free_at - ms);
            if ms >= 6000 {
                (frames, bytes) = (frames + 1, bytes + frame.min(room));
            }
        }
        (frames, bytes, longest)
    }

    #[test]
    fn a_fast_link_gets_every_frame_whole_however_far_it_is() {
        for round_trip in [0, 200] {
            let (frames, bytes, _) = simulate(100_000, 50_000, round_trip);
            assert_eq!((frames, bytes), (150, 150 * 100_000), "{round_trip} ms");
        }
    }

    #[test]
    fn a_slow_link_is_kept_busy_and_never_far_behind() {
        for frame in [5000, 12_000, 400_000] {
            let (frames, bytes, longest) = simulate(frame, 100, 20);
            assert!(frames >= 25 && bytes > 400_000, "{frames} frames, {bytes} bytes");
            assert!(longest <= 250, "{longest} ms behind");
        }
    }

    #[test]
    fn a_lost_receipt_does_not_stop_the_picture_for_good() {
        let start = Instant::now();
        let mut link = Link::new(start);
        link.receipt(start);
        link.send(start, |out| out.push(b' '));
        link.wrote(link.unwritten().len(), start);
        assert_eq!(link.room(start + LOST_AFTER / 2), None);
        assert!(link.room(start + LOST_AFTER * 2).is_some());
    }

    #[test]
    fn an_abandoned_frame_ends_between_sequences() {
        let now = Instant::now();
        let mut link = Link::new(now);
        link.receipt(now);
        link.send(now, |out| out.extend(b"\x1b[H\x1bPq~~\x1b\\\x1b[2H\x1bPq~~\x1b\\"));
        link.wrote(7, now);
        link.abandon_frame();
        assert_eq!(link.unwritten(), b"~\x1b\\");
        assert!(!link.awaits_receipt());
    }
}
