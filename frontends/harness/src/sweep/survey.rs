//! A look at the start of every combination, so that none fails hours into a sweep.

use std::collections::{BTreeMap, BTreeSet};

use host::progress::Progress;
use host::{Error, Machine};
use stage::outside::Outside;

use super::plan::Plan;
use super::row::{EVENTS, FIXED, Meter, Row};
use super::workers::{News, Spool, Workers};

pub(super) struct Survey {
    /// Every column that a run has at its start, with a value that it has.
    columns: Row,
}

impl Survey {
    /// Starts each combination with the first seed, and warns of what steers the outcome.
    pub(super) fn take(
        plan: &Plan,
        workers: &Workers,
        machine: &mut Machine,
    ) -> Result<Self, Error> {
        let count = plan.combinations() as u64;
        let (mut columns, mut automatic) = (Row::new(), BTreeMap::<_, BTreeSet<_>>::new());
        let mut progress = Progress::new("checking", count);
        let look = |number, _: &Spool| {
            let run = plan.start(number, &mut Machine::unattended())?;
            Ok((Meter::new(plan.keys()).row(&run), run.scene().steering().to_vec()))
        };
        workers.in_order(count, look, |number, news| {
            if let News::Done((row, steering)) = news {
                columns.extend(row);
                for (key, value) in steering {
                    automatic.entry(key).or_default().insert(value);
                }
            }
            progress.show(number);
            Ok(())
        })?;
        for (key, values) in automatic {
            let how = match (values.first(), values.last()) {
                (Some(None), _) => "is steered as each run goes".into(),
                (Some(Some(least)), Some(Some(most))) if least < most => {
                    format!("differs between the combinations, from {least} to {most}")
                }
                _ => continue,
            };
            let cure = match plan.keys().any(|varied| varied == key) {
                true => "leave auto out of its values".into(),
                false => format!("fix it with --set {key}=NUMBER"),
            };
            machine.warn(Error::input(format!(
                "the automatic {key} {how}, which can hide what you are measuring; {cure}"
            )));
        }
        Ok(Self { columns })
    }

    /// The column that `--y` means. One that may turn up later is known by its prefix.
    pub(super) fn column_to_plot(
        &self,
        typed: &str,
        plan: &Plan,
        machine: &mut Machine,
    ) -> Result<String, Error> {
        let typed = typed.trim().to_lowercase().replace('-', "_");
        let field = typed.strip_prefix("state.");
        let column = field.map_or(typed.clone(), |field| Meter::new(plan.keys()).column(field));
        let numbers = self.columns.iter().filter(|it| !it.1.is_string()).map(|it| &**it.0);
        let numbers: Vec<_> = numbers.filter(|name| !FIXED.contains(name)).collect();
        if numbers.contains(&&*column) || column.starts_with(EVENTS) {
            Ok(column)
        } else if field.is_some() && !self.columns.contains_key(&column) {
            let near = stage::nearest(&column, numbers);
            machine.warn(Error::input(format!(
                "--y: no run starts with {column:?}; did you mean {near:?}?"
            )));
            Ok(column)
        } else {
            let numbers = numbers.join(", ");
            let cause =
                format!("{typed:?} is no measured number; choose from {numbers} or events.KIND");
            Err(Error::input(cause).at("--y"))
        }
    }
}
