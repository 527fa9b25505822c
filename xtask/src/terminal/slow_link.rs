//! Frames, and the time to quit, through a slow link.

use std::collections::VecDeque;
use std::io::{Read, Write};
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};

use super::answers::{ANSWERS, Counter, answerer};
use super::trial::{Trial, WARM_UP, arguments, start};

const BYTES_A_SECOND: f64 = 100_000.0;

pub(super) fn measure(trial: &Trial) -> Result<()> {
    println!("\nHalf blocks at 200x50, through 100 kB/s");
    println!("{:<10} {:>25} {:>25}", "", "buffered, as by ssh", "with no receipts");
    println!("{:<10}{}", "", "      frames/s  ms to quit".repeat(2));
    for scene in &trial.scenes {
        print!("{scene:<10}");
        for is_like_ssh in [true, false] {
            let (frames, quitting) = watch(trial, scene, is_like_ssh)?;
            print!("{frames:>14.1}{:>12}", quitting.as_millis());
        }
        println!();
    }
    Ok(())
}

/// The frames that arrive in a second, and the time from Ctrl+C until the program has ended and
/// the screen is back. The link either takes all that is written and queues it, or holds the
/// writer up and never confirms anything.
fn watch(trial: &Trial, scene: &str, is_like_ssh: bool) -> Result<(f64, Duration)> {
    let (mut pty, mut child) = start(&trial.program, &arguments(scene, "blocks"))?;
    rustix::io::ioctl_fionbio(&pty, true)?;
    let mut answer = answerer(&ANSWERS[usize::from(!is_like_ssh)..]);
    let (mut frames, mut restored) = (Counter::new("\x1b[?2026l"), Counter::new("\x1b[?1049l"));
    let (mut queue, mut buffer) = (VecDeque::new(), vec![0; 1 << 16]);
    let (began, mut last, mut quit) = (Instant::now(), Instant::now(), None);
    while restored.count == 0 || child.try_wait()?.is_none() {
        std::thread::sleep(Duration::from_millis(2));
        let elapsed = std::mem::replace(&mut last, Instant::now()).elapsed();
        let carried = (elapsed.as_secs_f64() * BYTES_A_SECOND) as usize;
        let room = if is_like_ssh { usize::MAX } else { carried };
        while let wanted @ 1.. = room.saturating_sub(queue.len()).min(buffer.len())
            && let Ok(count @ 1..) = pty.read(&mut buffer[..wanted])
        {
            queue.extend(&buffer[..count]);
        }
        let arrived: Vec<u8> = queue.drain(..carried.min(queue.len())).collect();
        let _ = pty.write_all(answer(&arrived).as_bytes());
        restored.feed(&arrived);
        if began.elapsed() > WARM_UP && quit.is_none() {
            frames.feed(&arrived);
        }
        if began.elapsed() > WARM_UP + trial.span && quit.is_none() {
            pty.write_all(b"\x03")?;
            quit = Some(Instant::now());
        }
        ensure!(began.elapsed() < trial.span + 10 * WARM_UP, "{scene} never restored the screen");
    }
    let quit = quit.ok_or_else(|| anyhow::anyhow!("{scene} ended early"))?;
    Ok((frames.count as f64 / trial.span.as_secs_f64(), quit.elapsed()))
}
