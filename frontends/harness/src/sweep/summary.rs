//! One column's mean and spread over the seeds, gathered as the rows go by.

use host::Error;
use stage::{Json, TICKS_PER_SECOND};

use super::plan::Plan;
use super::plot::{Chart, Line, MOST_LINES, Point};
use super::row::{EVENTS, Row};

/// A line has no more points in time, which is about one for each pixel.
const MOST_POINTS: u64 = 1000;

/// Welford's running mean and variance.
#[derive(Clone, Copy, Default)]
struct Moments {
    count: f64,
    mean: f64,
    squares: f64,
}

impl Moments {
    fn add(&mut self, value: f64) {
        let offset = value - self.mean;
        self.count += 1.0;
        self.mean += offset / self.count;
        self.squares += offset * (value - self.mean);
    }

    fn point(&self, x: f64) -> Option<Point> {
        let spread = (self.squares / (self.count - 1.0).max(1.0)).sqrt();
        (self.count > 0.0).then_some(Point { x, mean: self.mean, spread })
    }
}

pub(super) struct Summary<'a> {
    plan: &'a Plan,
    pub(super) column: String,
    /// With one row a run, the varied setting that goes along the bottom in place of time.
    across: Option<usize>,
    /// Every so many rows of a run are plotted, counted back from its last.
    stride: u64,
    /// For each combination, each plotted row, from the last.
    moments: Vec<Vec<Moments>>,
}

impl<'a> Summary<'a> {
    pub(super) fn new(plan: &'a Plan, column: String) -> Result<Self, Error> {
        let length = |at: usize| plan.varied[at].values.len();
        let longest = (0..plan.varied.len()).rev().max_by_key(|&at| length(at));
        let across = longest.filter(|_| plan.rows_a_run == 1);
        let lines = plan.combinations() / across.map_or(1, length);
        if lines > MOST_LINES {
            let cause = format!("it has room for {MOST_LINES} lines, but this would take {lines}");
            return Err(Error::input(cause).at("--plot"));
        }
        let stride = plan.rows_a_run.div_ceil(MOST_POINTS);
        let points = vec![Moments::default(); plan.rows_a_run.div_ceil(stride) as usize];
        Ok(Self { plan, column, across, stride, moments: vec![points; plan.combinations()] })
    }

    pub(super) fn add(&mut self, combination: usize, row: &Row) {
        let tick = row["tick"].as_u64().unwrap_or_default();
        let rows_left = self.plan.rows_a_run - tick / self.plan.every;
        let value = match row.get(&self.column) {
            Some(&Json::Bool(flag)) => Some(flag.into()),
            Some(value) => value.as_f64(),
            None => self.column.starts_with(EVENTS).then_some(0.0),
        };
        if let Some(value) = value.filter(|_| rows_left.is_multiple_of(self.stride)) {
            self.moments[combination][(rows_left / self.stride) as usize].add(value);
        }
    }

    pub(super) fn chart(&self) -> Chart {
        let Self { plan, column, across, .. } = self;
        let along = across.map(|at| &plan.varied[at]);
        let is_number = |value: &String| value.parse().is_ok_and(f64::is_finite);
        let names = along.map(|it| it.values.clone()).filter(|all| !all.iter().all(is_number));
        let last_tick = plan.rows_a_run * plan.every;
        let mut lines: Vec<Line> = Vec::new();
        for (combination, moments) in self.moments.iter().enumerate() {
            let mut choices: Vec<_> = plan.choices(combination).collect();
            let points: Vec<_> = match (across.map(|at| choices.remove(at).1), &names) {
                (Some(value), Some(names)) => {
                    let place = names.iter().position(|name| name == value).unwrap_or_default();
                    moments[0].point(place as f64).into_iter().collect()
                }
                (Some(value), None) => {
                    moments[0].point(value.parse().unwrap_or_default()).into_iter().collect()
                }
                (None, _) => {
                    let ticks = (0..).map(|back| last_tick - back * self.stride * plan.every);
                    moments
                        .iter()
                        .zip(ticks)
                        .filter_map(|(it, tick)| it.point(tick as f64))
                        .collect()
                }
            };
            let pairs = choices.iter().map(|(setting, value)| format!("{}={value}", setting.key));
            let label = pairs.collect::<Vec<_>>().join(", ");
            match lines.iter_mut().find(|line| line.label == label) {
                Some(line) => line.points.extend(points),
                None => lines.push(Line { label, points }),
            }
        }
        lines.iter_mut().for_each(|line| line.points.sort_by(|a, b| a.x.total_cmp(&b.x)));
        let when = along.map_or(String::new(), |_| format!(" at tick {last_tick}"));
        let time = format!("tick ({TICKS_PER_SECOND} a second)");
        Chart {
            title: format!("{}: {column}{when}", plan.scene.title),
            note: match plan.seeds[..] {
                [seed] => format!("seed {seed} alone, so there is no spread"),
                _ => format!("mean and standard deviation of {} seeds", plan.seeds.len()),
            },
            axes: [along.map_or(time, |it| it.setting.key.into()), column.clone()],
            names: names.unwrap_or_default(),
            is_over_time: plan.rows_a_run > 1,
            lines,
        }
    }
}

#[cfg(test)]
mod tests {
    use clap::Parser;
    use serde_json::json;

    use super::*;
    use crate::cli::{Cli, Command};

    /// Each line's label and points, where a row's value is `value(combination, seed, tick)`.
    fn lines(options: &str, value: fn(u64, u64, u64) -> u64) -> Vec<(String, Vec<[f64; 3]>)> {
        let cli = Cli::parse_from(format!("harness sweep bugs --out x {options}").split(' '));
        let Command::Sweep(options) = cli.command else { unreachable!() };
        let plan = Plan::new(&options, &mut host::Machine::unattended()).unwrap();
        let mut summary = Summary::new(&plan, "y".into()).unwrap();
        for (combination, seed) in (0..plan.runs()).map(|run| plan.place(run)) {
            for tick in (1..=plan.rows_a_run).map(|row| row * plan.every) {
                let row = json!({"tick": tick, "y": value(combination as u64, seed, tick)});
                summary.add(combination, row.as_object().unwrap());
            }
        }
        let numbers =
            |points: Vec<Point>| points.iter().map(|it| [it.x, it.mean, it.spread]).collect();
        summary.chart().lines.into_iter().map(|line| (line.label, numbers(line.points))).collect()
    }

    #[test]
    fn each_combination_has_the_mean_and_deviation_of_its_seeds() {
        let options = "--vary red=1,2 --seeds 1..3 --ticks 20 --every 10";
        let expected = [
            ("red=1".into(), vec![[10.0, 20.0, 10.0], [20.0, 40.0, 20.0]]),
            ("red=2".into(), vec![[10.0, 21.0, 10.0], [20.0, 41.0, 20.0]]),
        ];
        assert_eq!(lines(options, |combination, seed, tick| combination + seed * tick), expected);
    }

    #[test]
    fn with_one_row_a_run_the_longest_list_goes_along_the_bottom() {
        let expected = [
            ("red=1".into(), vec![[0.0, 1.0, 0.0], [5.0, 2.0, 0.0], [50.0, 0.0, 0.0]]),
            ("red=2".into(), vec![[0.0, 4.0, 0.0], [5.0, 5.0, 0.0], [50.0, 3.0, 0.0]]),
        ];
        assert_eq!(lines("--vary red=1,2 --vary scouts=50,0,5", |it, _, _| it), expected);
        let by_name = lines("--vary speed=9,auto", |it, _, _| it);
        assert_eq!(by_name, [(String::new(), vec![[0.0, 0.0, 0.0], [1.0, 1.0, 0.0]])]);
    }

    #[test]
    fn a_long_run_is_thinned_but_keeps_its_end() {
        let points = lines("--ticks 2500 --every 1", |_, _, tick| tick).remove(0).1;
        assert_eq!((points.len(), points[833]), (834, [2500.0, 2500.0, 0.0]));
        assert!(points.iter().all(|[x, mean, _]| x == mean));
    }
}
