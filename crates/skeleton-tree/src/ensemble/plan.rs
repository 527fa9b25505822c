//! What a phrase is to be, and what that asks of each dancer at each moment.

use sim_kit::{Rng, StateHasher};

use super::bars::Time;
use super::floor::{Floor, Travel};
use super::key::Key;
use super::performer::Cue;
use super::repertoire::{DANCED, Move, manner};
use super::view::{Passage, Style};

pub(super) const BARS: u8 = 4;
/// A style lasts this many phrases, unless a drop brings the next.
const PHRASES_IN_STYLE: u8 = 3;

/// How the dancers share a phrase.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Sharing {
    Unison,
    /// All at once, but neighbours to opposite sides, as they do in all that follow.
    Mirror,
    /// Each comes in a beat after its neighbour.
    Canon,
    /// Every other one dances a bar, and the rest answer with the same.
    Answer,
    /// Each has moves of its own.
    Free,
    /// The one who has come forward shows off, and the rest keep time.
    Solo,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Plan {
    pub(super) style: Style,
    pub(super) passage: Passage,
    pub(super) travel: Travel,
    sharing: Sharing,
    /// The phrases that this style has already had.
    age: u8,
    /// Where in the style's moves it starts, and which of its showpieces it has.
    first_move: u8,
    showpiece: u8,
    is_mirrored: bool,
    /// Whether its last bar is a held pose.
    freezes: bool,
}

impl Plan {
    pub(super) fn first(rng: &mut Rng) -> Self {
        Self {
            style: DANCED[rng.below(DANCED.len() as u32) as usize],
            passage: Passage::Steady,
            travel: Travel::Stay,
            sharing: Sharing::Answer,
            age: 1,
            first_move: rng.below(60) as u8,
            showpiece: 0,
            is_mirrored: rng.chance(0.5),
            freezes: false,
        }
    }

    pub(super) fn next(&self, passage: Passage, floor: &Floor, rng: &mut Rng) -> Self {
        use Sharing::{Answer, Canon, Free, Mirror, Solo, Unison};
        let is_new_style = self.age + 1 >= PHRASES_IN_STYLE && passage != Passage::Build
            || passage == Passage::Drop && self.age > 0;
        let at = DANCED.iter().position(|&it| it == self.style).unwrap_or(0);
        // Small steps round the list bring every style in turn, in no fixed order.
        let style =
            DANCED[(at + usize::from(is_new_style) * (1 + rng.below(2) as usize)) % DANCED.len()];
        let choices: &[Sharing] = match passage {
            Passage::Quiet => &[Mirror, Solo, Free],
            Passage::Steady => &[Mirror, Canon, Answer, Free, Free, Solo, Solo],
            Passage::Build => &[Canon],
            Passage::Drop => &[Unison, Mirror],
        };
        let mut pick = || choices[rng.below(choices.len() as u32) as usize];
        let sharing = [pick(), pick(), pick()]
            .into_iter()
            .find(|&it| it != self.sharing)
            .unwrap_or(choices[0]);
        let pairs = floor.count() as u32 - 1;
        let is_settled = !matches!(self.travel, Travel::Solo(_) | Travel::Trade(_));
        let travel = match sharing {
            Solo => Travel::Solo(rng.below(floor.front_row() as u32) as u8),
            _ if passage == Passage::Drop || passage == Passage::Build => Travel::Stay,
            _ if is_settled && pairs > 0 && rng.chance(0.75) => Travel::Trade(
                (rng.below(2) * floor.front_row() as u32 % floor.count() as u32
                    + rng.below(pairs.min(2))) as u8,
            ),
            _ if floor.shift == 0 => Travel::Shift(if rng.chance(0.5) { 1 } else { -1 }),
            _ => Travel::Shift(if rng.chance(0.5) { 0 } else { -floor.shift }),
        };
        Self {
            style,
            passage,
            travel,
            sharing,
            age: if is_new_style { 0 } else { self.age.saturating_add(1) },
            first_move: (self.first_move + 2) % 60,
            showpiece: rng.below(60) as u8,
            is_mirrored: rng.chance(0.5),
            freezes: passage == Passage::Steady && rng.chance(0.3),
        }
    }

    pub(super) fn soloist(&self, floor: &Floor) -> Option<usize> {
        let Travel::Solo(slot) = self.travel else { return None };
        floor.dancer_in(slot)
    }

    /// A dancer's move in a bar, and whether it goes to the other side.
    fn step_in(&self, bar: u8, floor: &Floor, place: usize) -> (Move, bool) {
        let (manner, is_odd) = (manner(self.style), floor.column(place) % 2 == 1);
        let plain = |offset: usize| {
            manner.moves[(usize::from(self.first_move) + offset) % manner.moves.len()]
        };
        let showy = |offset: u8| {
            manner.showpieces[usize::from(self.showpiece + offset) % manner.showpieces.len()]
        };
        let (half, is_last) = (usize::from(bar / 2), bar + 1 == BARS);
        let has_floor = self.travel == Travel::Solo(floor.slot(place));
        let keys = match (self.sharing, self.passage) {
            (Sharing::Solo, Passage::Quiet) if has_floor => plain(half),
            (Sharing::Solo, _) if has_floor => {
                if bar == 0 {
                    plain(0)
                } else {
                    showy(bar)
                }
            }
            (Sharing::Solo, _) | (_, Passage::Quiet) => manner.groove,
            _ if is_last && self.freezes => core::slice::from_ref(&manner.freeze),
            (_, Passage::Drop) => {
                if bar.is_multiple_of(2) {
                    showy(bar / 2)
                } else {
                    plain(half)
                }
            }
            (_, Passage::Build) => [manner.groove, plain(0), plain(1), showy(0)][usize::from(bar)],
            (Sharing::Answer, _) if is_odd != (bar % 2 == 1) => manner.groove,
            (Sharing::Answer, _) if half == 1 => showy(0),
            (Sharing::Free, _) => plain(half + 2 * place),
            _ if is_last => showy(0),
            _ => plain(half),
        };
        (keys, self.is_mirrored ^ (bar % 2 == 1) ^ (is_odd && self.sharing != Sharing::Unison))
    }

    pub(super) fn hash_into(&self, hasher: &mut StateHasher) {
        let travel = match self.travel {
            Travel::Stay => [0, 0],
            Travel::Trade(slot) => [1, slot],
            Travel::Shift(side) => [2, side.cast_unsigned()],
            Travel::Solo(slot) => [3, slot],
        };
        hasher.bytes(&travel);
        hasher.bytes(&[self.style as u8, self.passage as u8, self.sharing as u8, self.age]);
        hasher.bytes(&[
            self.first_move,
            self.showpiece,
            self.is_mirrored.into(),
            self.freezes.into(),
        ]);
    }
}

/// The key that a dancer is on its way to.
pub(super) fn cue(plans: &[Plan; 2], floor: &Floor, time: Time, place: usize) -> Cue {
    let Time { beats_in_bar, phase, count, .. } = time;
    let delay = if plans[0].sharing == Sharing::Canon { floor.column(place) % 4 } else { 0 };
    let beat = (time.bar.min(BARS - 1) * beats_in_bar + time.beat).checked_sub(delay as u8);
    // Its key at the start of a beat or half way through, and whether its move has keys there.
    let key_at = |plan: &Plan, beat: u8, half: usize| {
        let (keys, is_mirrored) = plan.step_in(beat / beats_in_bar, floor, place);
        let (beat, is_quick) = (usize::from(beat % beats_in_bar), keys.len() == 8);
        let key: Key = keys[if is_quick { 2 * beat + half } else { beat % keys.len() }];
        (if is_mirrored { key.mirrored() } else { key }, is_quick)
    };
    let walk = manner(plans[0].style).walk[(count % 2) as usize];
    let walks = floor.journey(place) > 0.7;
    let is_quick = !walks && beat.is_some_and(|beat| key_at(&plans[0], beat, 0).1);
    let is_early = is_quick && phase < 0.5;
    let is_last_beat = time.bar + 1 >= BARS && time.beat + 1 == beats_in_bar;
    let key = match beat {
        _ if walks => walk,
        Some(beat) if is_early => key_at(&plans[0], beat, 1).0,
        _ if is_last_beat => key_at(&plans[1], 0, 0).0,
        Some(beat) => key_at(&plans[0], beat + 1, 0).0,
        None => manner(plans[0].style).groove[(count % 4) as usize],
    };
    let beats = if is_quick { 0.5 } else { 1.0 };
    Cue {
        key,
        number: 2 * count + u64::from(is_quick && !is_early),
        progress: if is_quick && !is_early { 2.0 * phase - 1.0 } else { phase / beats },
        beats,
        beat_phase: Some(phase),
        walks,
        style: plans[0].style,
    }
}
