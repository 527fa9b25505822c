use std::time::Duration;

/// One of the desktop's own idle timers.
#[derive(Debug)]
pub(crate) struct Timer {
    /// What happens, as the start of a sentence.
    pub deed: &'static str,
    pub after: Duration,
    /// The seconds in the unit that it is set in.
    unit: u32,
    /// How to change it, up to the number.
    change: String,
}

impl Timer {
    /// A timer that runs for `count` units, unless that means never.
    pub(crate) fn new(deed: &'static str, count: f64, unit: u32, change: String) -> Option<Self> {
        let after = Duration::try_from_secs_f64(count * f64::from(unit)).ok()?;
        (!after.is_zero()).then_some(Self { deed, after, unit, change })
    }

    /// How to have it run for at least this long.
    pub(crate) fn change_to(&self, time: Duration) -> String {
        format!("{} {}", self.change, time.as_secs().div_ceil(self.unit.into()))
    }
}
