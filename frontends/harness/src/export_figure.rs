//! The `export-figure` command.

use export::{Export, Options};
use host::progress::Progress;
use host::{Error, Machine};
use stage::outside::{Figures, find_figure};

use crate::cli::FigureOptions;

pub(crate) fn run(options: &FigureOptions) -> Result<(), Error> {
    let &FigureOptions { ref figure, ref out, size, fps, background } = options;
    let mut machine = Machine::unattended();
    let animation = find_figure(figure, &mut machine)?;
    let export = Export::new(&animation, out, &Options { size, fps, background });
    let mut export = export.map_err(|cause| Error::input(cause).at(out))?;
    let mut progress = Progress::new("exporting", export.pictures().into());
    while export.step().map_err(Error::failure)? {
        progress.show(export.done().into());
    }
    machine.export(&export.finish().map_err(Error::failure)?).map(drop)
}
