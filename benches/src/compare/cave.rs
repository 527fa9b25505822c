//! 3D drawing, against Mesa's llvmpipe.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use benches::cave::Film;
use benches::on_threads;
use benches::tunnel::Tunnel;
use render::{Image, colour};

use crate::measure::{Yardstick, best, print_row, seconds};

/// Milliseconds for the tunnel, and its picture. The yardstick too takes its best of 20 frames.
fn tunnel(threads: usize) -> (f64, Image) {
    on_threads(threads, || {
        let mut tunnel = Tunnel::default();
        let frames = (0..20).map(|_| seconds(|| tunnel.draw()) * 1e3);
        (frames.fold(f64::INFINITY, f64::min), tunnel.image)
    })
}

/// The mean and the most milliseconds for a frame of the game.
fn game(threads: usize, [width, height]: [u32; 2]) -> (f64, f64) {
    on_threads(threads, || {
        let mut film = Film::new(width, height);
        let cost = |moment| best(|| seconds(|| film.show(moment)) * 1e3);
        let costs: Vec<_> = (0..Film::MOMENTS).map(cost).collect();
        (costs.iter().sum::<f64>() / costs.len() as f64, costs.into_iter().fold(0.0, f64::max))
    })
}

/// The mean difference of a channel, out of 255. OpenGL's rows run from the bottom up.
fn difference(ours: &Image, rgba: &[u8]) -> f64 {
    let rows = ours.pixels().rchunks(ours.width() as usize);
    let channels = rows.flatten().flat_map(|&pixel| colour::channels(pixel));
    let theirs = rgba.chunks(4).flat_map(|pixel| &pixel[..3]);
    let total: f64 = channels.zip(theirs).map(|(a, &b)| f64::from(a.abs_diff(b))).sum();
    total / (3 * ours.pixels().len()) as f64
}

pub(crate) fn compare(yardsticks: &Path) -> Result<()> {
    let llvmpipe = Yardstick::build(&yardsticks.join("tunnel_llvmpipe.c"), &["-lOSMesa", "-lm"])?;
    let picture = tempfile::NamedTempFile::new()?;
    let report = llvmpipe.run(|command| command.env("LP_NUM_THREADS", "1").arg(picture.path()))?;
    let peer = report["frame_seconds"].as_f64().context("no frame_seconds")? * 1e3;

    let (alone, image) = tunnel(1);
    let difference = difference(&image, &std::fs::read(picture.path())?);
    ensure!(difference < 1.0, "the two tunnels differ by {difference:.2} of 255");
    print_row("the tunnel, against llvmpipe", peer, alone, "ms", 3.0);
    println!("    (the pictures differ by {difference:.2} of 255, on average)");
    print_row("the tunnel on two threads, against one", alone, tunnel(2).0, "ms", 1.5);

    let (alone, _) = game(1, [1920, 1080]);
    print_row("the cave, against llvmpipe's tunnel", peer, alone, "ms", 3.0);
    print_row("the cave on two threads, against one", alone, game(2, [1920, 1080]).0, "ms", 1.5);
    let (_, slowest) = game(2, [1280, 720]);
    print_row(
        "its slowest at 1280x720 on two, against 60 a second",
        1e3 / 60.0,
        slowest,
        "ms",
        1.0,
    );
    Ok(())
}
