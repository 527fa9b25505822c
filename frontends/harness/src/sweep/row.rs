//! What is measured in a run.

use std::collections::BTreeMap;

use stage::{Json, Run};

/// Values by the names of their columns.
pub(super) type Row = serde_json::Map<String, Json>;

/// The columns that follow the varied keys in every table.
pub(super) const FIXED: [&str; 3] = ["seed", "tick", "hash"];
/// What the name of a count of events starts with. A row lacks those that are still 0.
pub(super) const EVENTS: &str = "events.";

/// Counts a run's events, and makes its rows.
pub(super) struct Meter {
    varied: Vec<&'static str>,
    events: BTreeMap<String, u64>,
}

impl Meter {
    pub(super) fn new(varied: impl Iterator<Item = &'static str>) -> Self {
        Self { varied: varied.collect(), events: BTreeMap::new() }
    }

    /// Counts those of the last step, or of the start.
    pub(super) fn note_events(&mut self, run: &Run) {
        for event in run.scene().events(true) {
            let kind = event["kind"].as_str().unwrap_or_default();
            *self.events.entry(format!("{EVENTS}{kind}")).or_default() += 1;
        }
    }

    /// All but the varied keys.
    pub(super) fn row(&self, run: &Run) -> Row {
        let hash = format!("{:016x}", run.scene().hash());
        let fixed = [run.start().seed.into(), run.tick().into(), hash.into()];
        let mut row: Row = FIXED.map(String::from).into_iter().zip(fixed).collect();
        self.add_scalars("", run.scene().state(true), &mut row);
        row.extend(self.events.iter().map(|(column, &count)| (column.clone(), count.into())));
        row
    }

    /// The column of a field of the state, such as `energy` or `hero.heading`.
    pub(super) fn column(&self, field: &str) -> String {
        let is_taken =
            FIXED.contains(&field) || self.varied.contains(&field) || field.starts_with(EVENTS);
        if is_taken { format!("state.{field}") } else { field.into() }
    }

    fn add_scalars(&self, field: &str, value: Json, row: &mut Row) {
        match value {
            Json::Array(_) => {}
            Json::Object(parts) => {
                let dot = if field.is_empty() { "" } else { "." };
                for (name, part) in parts {
                    self.add_scalars(&format!("{field}{dot}{name}"), part, row);
                }
            }
            scalar => _ = row.insert(self.column(field), scalar),
        }
    }
}
