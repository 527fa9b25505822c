//! Counts the beats in threes or fours, and changes the count only on good evidence.

use std::array::from_fn;
use std::collections::VecDeque;

use super::opinion::{Opinion, PLACES};
use super::path::{Beat, Path, highest};
use super::recent::Recent;

/// The place that follows each place, and what each is called.
const NEXT: [usize; PLACES] = [1, 2, 3, 0, 5, 6, 4];
const NAMES: [u8; PLACES] = [1, 2, 3, 4, 1, 2, 3];
/// After this many frames without a beat, the count starts afresh.
const BREAK: i64 = 150;
/// The share of the evidence that is kept from one beat to the next.
const MEMORY: f32 = 0.95;
/// What it takes to break the count.
const HABIT: f32 = 5.0;
/// Added to each probability, so that no one beat can rule a place out.
const DOUBT: f32 = 0.1;

pub(super) struct Bar {
    chances: Recent<[f32; PLACES]>,
    /// The last beat and its place.
    last: Option<(Beat, usize)>,
    /// The beats that were counted before the network had an opinion of them.
    unjudged: VecDeque<Beat>,
    /// What earlier beats said for the first of those, or else the next beat, having each place.
    scores: [f32; PLACES],
}

impl Default for Bar {
    fn default() -> Self {
        Self {
            chances: Recent::new(),
            last: None,
            unjudged: VecDeque::with_capacity(16),
            scores: [0.0; PLACES],
        }
    }
}

impl Bar {
    pub(super) fn hear(&mut self, opinion: &Opinion) {
        self.chances.push(opinion.places);
    }

    /// The place of the next beat, from 1.
    pub(super) fn count(&mut self, beat: Beat, path: &Path) -> u8 {
        let last = self.last.filter(|(last, _)| beat.start - last.start < BREAK);
        if last.is_none() {
            self.unjudged.clear();
            self.scores = [0.0; PLACES];
        }
        while let Some(&old) = self.unjudged.front()
            && old.start + old.period / 2 <= self.chances.newest()
        {
            self.unjudged.pop_front();
            let (before, evidence) = (self.scores, self.evidence(old));
            self.scores = next(from_fn(|place| MEMORY * (before[place] + evidence[place])));
        }
        let mut totals = self.unjudged.iter().fold(self.scores, |scores, _| next(scores));
        self.unjudged.push_back(beat);

        let mut places = from_fn::<_, PLACES, _>(|place| place);
        let mut coming = Some(beat);
        while let Some(beat) = coming.filter(|beat| beat.start <= self.chances.newest()) {
            let evidence = self.evidence(beat);
            for (total, place) in totals.iter_mut().zip(&mut places) {
                *total += evidence[*place];
                *place = NEXT[*place];
            }
            let later = path.beat_before((beat.start + beat.period) as f64);
            coming = later.filter(|later| later.start > beat.start);
        }
        if let Some((_, place)) = last {
            totals[NEXT[place]] += HABIT;
        }
        let (place, _) = highest(totals.into_iter());
        self.last = Some((beat, place));
        NAMES[place]
    }

    /// What the frames in the first half of a beat say for its having each place.
    fn evidence(&self, beat: Beat) -> [f32; PLACES] {
        let frames = beat.period / 2;
        let heard = (beat.start..beat.start + frames).filter_map(|frame| self.chances.at(frame));
        from_fn(|place| {
            let logs = heard.clone().map(|chances| libm::logf(chances[place] + DOUBT));
            logs.sum::<f32>() / frames as f32
        })
    }
}

/// The scores of a beat's places, as those of the beat after it.
fn next(scores: [f32; PLACES]) -> [f32; PLACES] {
    let mut moved = scores;
    NEXT.into_iter().zip(scores).for_each(|(place, score)| moved[place] = score);
    moved
}
