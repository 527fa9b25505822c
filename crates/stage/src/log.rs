use ron::ser::PrettyConfig;
use ron::value::RawValue;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use sim_kit::TICKS_PER_SECOND;

use crate::Error;

/// Past this many hashes, every other one goes, so that a long run's log stays small.
const MOST_HASHES: usize = 4096;

/// A browser neither records nor reports. Saying so keeps the code for both out of its download.
#[inline(always)]
pub(crate) fn not_in_a_browser() {
    if cfg!(target_arch = "wasm32") {
        panic!("recordings and reports are not built for wasm32");
    }
}

/// A value whose type only its scene knows, as one line of RON.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Stored(Box<RawValue>);

impl Stored {
    pub(crate) fn of(value: &impl Serialize) -> Self {
        not_in_a_browser();
        let text = ron::ser::to_string_pretty(value, PrettyConfig::new().depth_limit(0));
        let raw = text.ok().and_then(|text| RawValue::from_boxed_ron(text.into()).ok());
        Self(raw.expect("RON can hold any input"))
    }

    pub(crate) fn read<T: DeserializeOwned>(&self) -> Result<T, Error> {
        not_in_a_browser();
        self.0.into_rust().map_err(|error| Error::input(error.code))
    }
}

/// What has reached a core, and where that took it. Each list is in order of tick.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Log {
    /// The core's input, from each tick at which it changed.
    pub inputs: Vec<(u64, Stored)>,
    /// The frame's size, from each tick at which it was set.
    pub sizes: Vec<(u64, [u32; 2])>,
    /// The state hash at the start, and then each second, or less often in a run of hours.
    pub hashes: Vec<(u64, u64)>,
}

impl Log {
    /// Notes the hash if one is due at this tick.
    pub(crate) fn note_hash(&mut self, tick: u64, hash: impl FnOnce() -> u64) {
        let interval = self.hashes.get(1).map_or(TICKS_PER_SECOND.into(), |second| second.0);
        if tick.is_multiple_of(interval) {
            self.hashes.push((tick, hash()));
        }
        if self.hashes.len() > MOST_HASHES {
            self.hashes.retain(|(tick, _)| tick.is_multiple_of(2 * interval));
        }
    }
}

#[test]
fn hashes_come_each_second_and_thin_out_evenly() {
    let mut log = Log::default();
    for (ticks, interval) in [(0..60 * 4096, 60), (60 * 4096..60 * 10_000, 240)] {
        let expected = (0..ticks.end).step_by(interval).map(|tick| (tick, tick + 1));
        ticks.for_each(|tick| log.note_hash(tick, || tick + 1));
        assert!(log.hashes.iter().copied().eq(expected));
    }
}
