//! The `sweep` command: every combination of some settings, with every seed, as a table and a plot.

mod lists;
mod plan;
mod plot;
mod row;
mod summary;
mod survey;
mod table;
mod workers;

use std::path::Path;
use std::sync::atomic::{AtomicU64, Ordering};

use host::progress::Progress;
use host::{Error, FileKind, Machine, Outputs, paths, pictures};
use stage::outside::Outside;
use stage::{Kind, Setting};

use crate::cli::SweepOptions;
use crate::drive::pass_on_warnings;
use plan::Plan;
use row::{EVENTS, Meter};
use summary::Summary;
use survey::Survey;
use table::Table;
use workers::{News, Spool, Workers};

/// The rows that a spreadsheet holds under a header.
const SPREADSHEET_ROWS: u64 = (1 << 20) - 1;
/// Threads add to the count of ticks done only this often, so as not to fight over it.
const TICKS_A_COUNT: u64 = 16;

pub(crate) fn sweep(options: &SweepOptions) -> Result<(), Error> {
    // Each run has a machine of its own. This one gathers their warnings, and gives each once.
    let mut machine = Machine::unattended();
    let plan = Plan::new(options, &mut machine)?;
    let (out, plot) = (paths::argument(&options.out), options.plot.as_deref().map(paths::argument));
    claim_outputs(options, &plan, &out, plot.as_deref())?;
    let workers = Workers::new(options.threads, paths::folder_of(&out))?;
    let survey = Survey::take(&plan, &workers, &mut machine)?;
    let column = options.y.as_ref().map(|y| survey.column_to_plot(y, &plan, &mut machine));
    let mut summary = column.map(|column| Summary::new(&plan, column?)).transpose()?;
    let rows = plan.runs().saturating_mul(plan.rows_a_run);
    if rows > SPREADSHEET_ROWS {
        let warning = format!("{rows} rows are more than a spreadsheet holds; --every thins them");
        machine.warn(Error::input(warning));
    }
    pass_on_warnings(&mut machine);

    let mut table = Table::create(&out, &plan.keys().collect::<Vec<_>>())?;
    run_all(&plan, &workers, &mut table, summary.as_mut(), &mut machine)?;
    summary.zip(plot).map_or(Ok(()), |(summary, path)| draw(&summary, &table, &path, &mut machine))
}

fn claim_outputs(
    options: &SweepOptions,
    plan: &Plan,
    out: &Path,
    plot: Option<&Path>,
) -> Result<(), Error> {
    let mut outputs = Outputs::new(&plan::scene_options(options));
    outputs.protect_values(plan.scene, &plan.values(0)?);
    for plan::Varied { setting, values } in &plan.varied {
        outputs.protect(values.iter().filter(|value| formats::settings::is_path(setting, value)));
    }
    let is_stream = out == Path::new("-") || out.exists() && !out.is_file() && !out.is_dir();
    if is_stream {
        let cause = "expected a file, since the table is written anew when a column turns up late";
        return Err(Error::input(cause).at("--out"));
    }
    let ends_in =
        |path: &Path, end| path.extension().is_some_and(|it| it.eq_ignore_ascii_case(end));
    if ["xlsx", "xls", "ods"].into_iter().any(|end| ends_in(out, end)) {
        return Err(Error::input(
            "the table is CSV, which a spreadsheet opens; end its name in .csv",
        )
        .at("--out"));
    }
    outputs.claim(out, FileKind::OtherText)?;
    match plot {
        Some(path) if ends_in(path, "png") => outputs.claim(path, FileKind::Png),
        Some(_) => Err(Error::input("expected a name ending in .png").at("--plot")),
        None => Ok(()),
    }
}

fn run_all(
    plan: &Plan,
    workers: &Workers,
    table: &mut Table,
    mut summary: Option<&mut Summary<'_>>,
    machine: &mut Machine,
) -> Result<(), Error> {
    let ticks = plan.runs().saturating_mul(plan.rows_a_run * plan.every);
    let (mut progress, ticks_done) = (Progress::new("sweeping", ticks), AtomicU64::new(0));
    let job = |run, spool: &Spool| measure(plan, run, spool, &ticks_done);
    workers.in_order(plan.runs(), job, |run, news| {
        match news {
            News::Row(row) => {
                let combination = plan.place(run).0;
                table.add(plan.choices(combination).map(varied_cell).collect(), &row)?;
                summary.iter_mut().for_each(|summary| summary.add(combination, &row));
            }
            News::Done(warnings) => {
                warnings.into_iter().for_each(|warning| machine.warn(warning));
                pass_on_warnings(machine);
            }
            News::StillWorking => {}
        }
        progress.show(ticks_done.load(Ordering::Relaxed));
        Ok(())
    })
}

/// Takes one run to its end, and returns its warnings.
fn measure(
    plan: &Plan,
    run: u64,
    spool: &Spool,
    ticks_done: &AtomicU64,
) -> Result<Vec<Error>, Error> {
    let (mut machine, mut meter) = (Machine::unattended(), Meter::new(plan.keys()));
    let mut run = plan.start(run, &mut machine)?;
    meter.note_events(&run);
    while run.tick() < plan.rows_a_run * plan.every && !spool.is_abandoned() {
        run.step(&mut machine);
        meter.note_events(&run);
        if run.tick().is_multiple_of(plan.every) {
            spool.add(meter.row(&run))?;
        }
        if run.tick().is_multiple_of(TICKS_A_COUNT) {
            ticks_done.fetch_add(TICKS_A_COUNT, Ordering::Relaxed);
        }
    }
    ticks_done.fetch_add(run.tick() % TICKS_A_COUNT, Ordering::Relaxed);
    Ok(machine.take_warnings())
}

/// Only a file's name is the user's own text.
fn varied_cell((setting, value): (&Setting, &str)) -> String {
    if matches!(setting.kind, Kind::Source(_)) { table::text(value) } else { value.into() }
}

fn draw(
    summary: &Summary<'_>,
    table: &Table,
    path: &Path,
    machine: &mut Machine,
) -> Result<(), Error> {
    let (chart, column) = (summary.chart(), &summary.column);
    if chart.points().next().is_none() {
        let cause = format!("no row has a number in {column:?}, so there is a table but no plot");
        return Err(Error::input(cause).at("--y"));
    } else if !table.columns().contains(column) {
        let seen = table.columns().iter().filter(|name| name.starts_with(EVENTS));
        let seen = seen.cloned().reduce(|all, name| all + ", " + &name);
        let seen = seen.unwrap_or("no events".into());
        machine.warn(Error::input(format!("--y: {column} is 0 throughout; the runs had {seen}")));
        pass_on_warnings(machine);
    }
    let failed = |error| Error::failure(format!("cannot draw the plot: {error}"));
    pictures::write_png(path, &chart.picture().map_err(failed)?)
}
