//! The `export` command. Frames are encoded as they come, so memory does not grow with length.

mod encoder;
mod y4m;

use std::io::{self, BufWriter, Seek, Write};
use std::path::Path;

use host::progress::Progress;
use host::{Error, FileKind, Gif, atomic, paths};
use stage::TICKS_PER_SECOND;

use crate::cli::ExportOptions;
use crate::drive::Driver;
use crate::stop::Stop;
use encoder::Encoder;

#[derive(Clone, Copy)]
enum Format {
    Gif,
    Y4m,
}

pub(crate) fn export(options: &ExportOptions) -> Result<(), Stop> {
    let path = paths::argument(&options.out);
    let piped = [Path::new("-"), Path::new("/dev/stdout")].contains(&path.as_path());
    let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
    let (format, fps) = match (extension.to_str(), options.fps) {
        (Some("gif"), Some(51..)) => {
            return Err(Error::input("--fps: a GIF has from 1 to 50").into());
        }
        (Some("gif"), fps) => (Format::Gif, fps.unwrap_or(30)),
        (extension, fps) if piped || extension == Some("y4m") => (Format::Y4m, fps.unwrap_or(60)),
        _ => {
            let cause = "expected a name ending in .gif or .y4m, or - to pipe Y4M to ffmpeg";
            return Err(Error::input(cause).at(path.display()).into());
        }
    };
    let mut driver = Driver::start(&options.run, true)?;
    let mut stdout = BufWriter::new(io::stdout().lock());
    if piped {
        if io::IsTerminal::is_terminal(stdout.get_ref()) {
            return Err(Error::input("--out -: pipe the film to a program such as ffmpeg").into());
        }
        film(&mut driver, format, fps, &mut stdout, &mut io::sink())?;
        return driver.finish(&mut io::sink());
    }

    let kind = match format {
        Format::Gif => FileKind::Gif,
        Format::Y4m => FileKind::Y4m,
    };
    driver.outputs.claim(&path, kind)?;
    let failed = |error: io::Error| match error.kind() {
        io::ErrorKind::BrokenPipe => Stop::ClosedPipe,
        _ => Error::failure(format!("cannot write {}: {}", path.display(), atomic::cause(&error)))
            .into(),
    };
    // A file with no name leaves nothing behind if a long export is interrupted.
    let mut draft =
        tempfile::tempfile_in(Path::new(".").join(paths::folder_of(&path))).map_err(failed)?;
    film(&mut driver, format, fps, &mut BufWriter::new(&draft), &mut stdout).map_err(failed)?;
    draft.rewind().map_err(failed)?;
    atomic::write_with(&path, |file| io::copy(&mut draft, file).map(drop))?;
    driver.finish(&mut stdout)
}

fn film(
    driver: &mut Driver<'_>,
    format: Format,
    fps: u32,
    out: &mut dyn Write,
    reports: &mut dyn Write,
) -> io::Result<()> {
    let (width, height) = (driver.view().width, driver.view().height);
    let mut encoder: Box<dyn Encoder + '_> = match format {
        Format::Gif => Box::new(Gif::new(&mut *out, width, height, fps)?),
        Format::Y4m => Box::new(y4m::Y4m::new(&mut *out, width, height, fps)?),
    };
    let mut shoot = |driver: &mut Driver<'_>| match &driver.draw().image {
        image if [image.width(), image.height()] == [width, height] => encoder.frame(image),
        // A film cannot follow a resize.
        image => encoder.frame(&image.cover(width, height)),
    };
    let ticks = driver.ticks_left();
    let mut progress = Progress::new("exporting", ticks);
    let mut owed = 0;
    if ticks == 0 {
        shoot(driver)?;
    }
    for done in 1..=ticks {
        driver.step(reports)?;
        owed += fps;
        if owed >= TICKS_PER_SECOND || done == ticks {
            owed %= TICKS_PER_SECOND;
            shoot(driver)?;
            progress.show(done);
        }
    }
    encoder.finish()?;
    out.flush()
}
