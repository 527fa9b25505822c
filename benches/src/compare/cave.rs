//! 3D drawing, against Mesa's llvmpipe.

use anyhow::{Result, ensure};
use benches::cave::Film;
use benches::on_threads;
use benches::tunnel::Tunnel;
use raster::{Image, colour};

use crate::measure::{Yardstick, best_of, print_row, seconds};

/// Milliseconds for the tunnel. The yardstick too takes its best of 20 frames.
fn tunnel_cost(tunnel: &mut Tunnel, threads: usize) -> f64 {
    let frames = || (0..20).map(|_| seconds(|| tunnel.draw()) * 1e3).fold(f64::INFINITY, f64::min);
    on_threads(threads, frames)
}

/// A game, and the least milliseconds that each of its frames has taken.
struct Game {
    film: Film,
    threads: usize,
    costs: [f64; Film::MOMENTS],
}

impl Game {
    fn new([width, height]: [u32; 2], threads: usize) -> Self {
        Self { film: Film::new(width, height), threads, costs: [f64::INFINITY; Film::MOMENTS] }
    }

    /// Plays it once more, and returns the mean cost.
    fn play(&mut self) -> f64 {
        on_threads(self.threads, || {
            for (moment, cost) in self.costs.iter_mut().enumerate() {
                *cost = cost.min(seconds(|| self.film.show(moment)) * 1e3);
            }
        });
        self.costs.iter().sum::<f64>() / Film::MOMENTS as f64
    }
}

/// The mean difference of a channel, out of 255. OpenGL's rows run from the bottom up.
fn difference(ours: &Image, rgba: &[u8]) -> f64 {
    let rows = ours.pixels().rchunks(ours.width() as usize);
    let channels = rows.flatten().flat_map(|&pixel| colour::channels(pixel));
    let theirs = rgba.chunks(4).flat_map(|pixel| &pixel[..3]);
    let total: f64 = channels.zip(theirs).map(|(a, &b)| f64::from(a.abs_diff(b))).sum();
    total / (3 * ours.pixels().len()) as f64
}

pub(crate) fn compare() -> Result<()> {
    let llvmpipe = Yardstick::build("tunnel_llvmpipe.c", &["-lOSMesa", "-lm"])?;
    let picture = tempfile::NamedTempFile::new()?;
    let peer =
        || llvmpipe.run("frame_seconds", |it| it.env("LP_NUM_THREADS", "1").arg(picture.path()));
    let (first, mut tunnel) = (peer()?, Tunnel::default());
    let (mut one, mut two) = (Game::new([1920, 1080], 1), Game::new([1920, 1080], 2));
    let mut small = Game::new([1280, 720], 2);
    let [peer, tunnel_alone, alone, shared, _] = best_of(
        30.0,
        [
            &mut || peer().unwrap_or(first) * 1e3,
            &mut || tunnel_cost(&mut tunnel, 1),
            &mut || one.play(),
            &mut || two.play(),
            &mut || small.play(),
        ],
    );

    let difference = difference(&tunnel.image, &std::fs::read(picture.path())?);
    ensure!(difference < 1.0, "the two tunnels differ by {difference:.2} of 255");
    print_row("the tunnel, against llvmpipe", peer, tunnel_alone, "ms", 4.0);
    println!("    (the pictures differ by {difference:.2} of 255, on average)");
    print_row("the cave, against llvmpipe's tunnel", peer, alone, "ms", 3.0);
    print_row("the cave on two threads, against one", alone, shared, "ms", 1.8);
    let slowest = small.costs.into_iter().fold(0.0, f64::max);
    print_row("its slowest at 1280x720 on two, against 1/60 s", 1e3 / 60.0, slowest, "ms", 1.0);
    Ok(())
}
