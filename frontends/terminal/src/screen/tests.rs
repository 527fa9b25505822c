//! What we send, as a terminal sees it.

use base64::Engine;
use proptest::prelude::*;
use raster::colour::Weight;
use raster::{Colour, Frame, Image, Label, Rect, colour};

use super::*;
use crate::medium::{CellStyle, Depth, Protocol};

const PLENTY: usize = 1 << 30;

fn plan(medium: Medium, frame: [u32; 2], cell: [u32; 2]) -> Plan {
    Plan { medium, frame, cell, real_cell: None, tmux_corner: None }
}

/// Something that happens between two frames.
#[derive(Clone, Debug)]
enum Change {
    Tint(Rect, Colour, Weight),
    Noise(Rect, u32),
    Text(Vec<Label>),
    Resize([u32; 2]),
}

fn change(side: i32) -> impl Strategy<Value = Change> {
    let rect = || {
        (-4..side, -4..side, 1..side as u32, 1..side as u32)
            .prop_map(|(left, top, width, height)| Rect::new(left, top, width, height))
    };
    let label = (-5..40, -1..20, any::<u32>().prop_map(colour::hex), "[a-c é漢\u{301}]{0,12}")
        .prop_map(|(column, row, colour, text)| Label { column, row, colour, text });
    prop_oneof![
        (rect(), any::<u32>(), 1..=256_u32).prop_map(|(a, c, w)| Change::Tint(
            a,
            colour::hex(c),
            Weight::new(w)
        )),
        (rect(), any::<u32>()).prop_map(|(area, seed)| Change::Noise(area, seed)),
        prop::collection::vec(label, 0..3).prop_map(Change::Text),
        [1..40_u32, 1..20_u32].prop_map(Change::Resize),
    ]
}

/// Changes, each with the room that the link has for the frame after it.
fn changes(side: i32) -> impl Strategy<Value = Vec<(Change, usize)>> {
    prop::collection::vec((change(side), prop_oneof![1..3000_usize, Just(PLENTY)]), 1..14)
}

fn paint(change: &Change, frame: &mut Frame) {
    match *change {
        Change::Tint(area, colour, weight) => {
            frame.image.tint(area, colour, weight);
            frame.damage.add(area);
        }
        Change::Noise(area, seed) => {
            // Few enough colours for the finest sixel lattice.
            let noise = Image::from_fn(frame.image.width(), frame.image.height(), |x, y| {
                colour::hex(
                    (x * 7 + y * y).wrapping_add(seed).wrapping_mul(0x9e37_79b9) & 0xc0_8080,
                )
            });
            frame.image.copy_from(&noise, area);
            frame.damage.add(area);
        }
        Change::Text(ref labels) => frame.labels.shown.clone_from(labels),
        Change::Resize(_) => {}
    }
}

fn send(screen: &mut dyn Screen, frame: &mut Frame, room: usize) -> Vec<u8> {
    let mut out = Vec::new();
    screen.take(frame);
    frame.damage.clear();
    screen.write(room, &mut out);
    out
}

/// Each cell's character, and the colours of it that can be seen.
fn appearance(
    terminal: &vt100::Parser,
    [columns, rows]: [u32; 2],
) -> Vec<(String, [vt100::Color; 2])> {
    let places = (0..rows as u16).flat_map(|row| (0..columns as u16).map(move |x| (row, x)));
    let cells = places.map(|(row, column)| terminal.screen().cell(row, column).unwrap());
    let seen = |cell: &vt100::Cell| match cell.contents() {
        " " => (" ".into(), [cell.bgcolor(); 2]),
        text => (text.into(), [cell.fgcolor(), cell.bgcolor()]),
    };
    cells.map(seen).collect()
}

fn emulator([columns, rows]: [u32; 2]) -> vt100::Parser {
    let [columns, rows] = [columns, rows].map(|side| (side as u16).try_into().unwrap());
    vt100::Parser::new(rows, columns, 0)
}

/// A sixel image's red, green and blue bytes, and its width.
fn decode_sixel(image: &str) -> (Vec<u8>, usize) {
    let mut rest = image.strip_prefix("\x1bP0;1q").unwrap().strip_suffix("\x1b\\").unwrap();
    let (mut bytes, mut palette) = (Vec::new(), std::collections::BTreeMap::new());
    let (mut width, mut x, mut top, mut pen, mut repeats) = (0, 0, 0, 0, 1);
    while let Some(&command) = rest.as_bytes().first() {
        let after = rest[1..].trim_start_matches(|c: char| c.is_ascii_digit() || c == ';');
        let numbers = rest[1..rest.len() - after.len()].split_terminator(';');
        let numbers: Vec<usize> = numbers.map(|number| number.parse().unwrap()).collect();
        rest = after;
        match (command, &numbers[..]) {
            (b'"', &[1, 1, wide, high]) => (width, bytes) = (wide, vec![0x55; wide * high * 3]),
            (b'#', &[number, 2, red, green, blue]) => {
                palette.insert(number, [red, green, blue].map(|part| (part * 255 / 100) as u8));
            }
            (b'#', &[number]) => pen = number,
            (b'!', &[count]) => repeats = count,
            (b'$', []) => x = 0,
            (b'-', []) => (x, top) = (0, top + 6),
            (b'?'..=b'~', []) => {
                for _ in 0..std::mem::replace(&mut repeats, 1) {
                    for bit in (0..6).filter(|bit| (command - b'?') >> bit & 1 == 1) {
                        bytes[((top + bit) * width + x) * 3..][..3].copy_from_slice(&palette[&pen]);
                    }
                    x += 1;
                }
            }
            unknown => panic!("{unknown:?} is not sixel"),
        }
    }
    (bytes, width)
}

/// Puts the images in some output on a canvas.
fn decode_images(output: &[u8], cell: [u32; 2], canvas: &mut Image) {
    for piece in str::from_utf8(output).unwrap().split("\x1b[").skip(1) {
        let Some((place, image)) = piece.split_once('H') else { continue };
        let (row, column) = place.split_once(';').unwrap();
        let [left, top] = [(column, cell[0]), (row, cell[1])]
            .map(|(number, side)| (number.parse::<usize>().unwrap() - 1) * side as usize);
        let (bytes, width) = if image.starts_with("\x1bP") {
            decode_sixel(image)
        } else {
            let chunks = image.split_terminator("\x1b\\").map(|c| c.split_once(';').unwrap().1);
            let text: String = chunks.inspect(|chunk| assert!(chunk.len() <= 4096)).collect();
            let mut file = vec![0; text.len()];
            base64::engine::general_purpose::STANDARD.decode_slice(text, &mut file).unwrap();
            let mut reader = png::Decoder::new(std::io::Cursor::new(file)).read_info().unwrap();
            let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
            let width = reader.next_frame(&mut bytes).unwrap().width;
            if !image.contains("x=1,y=1,") {
                (bytes, width as usize)
            } else {
                // A draft, without its margin and at twice the size.
                let rows: Vec<_> = bytes.chunks(width as usize * 3).collect();
                let doubled = |row: &&[u8]| {
                    let pixels = row[3..row.len() - 3].chunks(3).flat_map(|pixel| pixel.repeat(2));
                    pixels.collect::<Vec<_>>().repeat(2)
                };
                (
                    rows[1..rows.len() - 1].iter().flat_map(doubled).collect(),
                    (width as usize - 2) * 2,
                )
            }
        };
        for (index, pixel) in bytes.chunks(3).enumerate() {
            canvas.row_mut(top + index / width)[left + index % width] =
                colour::rgb([pixel[0], pixel[1], pixel[2]]);
        }
    }
}

fn largest_difference(a: &Image, b: &Image) -> u8 {
    let channels =
        |image: &Image| image.words().iter().flat_map(|p| p.to_be_bytes()).collect::<Vec<_>>();
    channels(a).into_iter().zip(channels(b)).map(|(a, b)| a.abs_diff(b)).max().unwrap()
}

proptest! {
    #![proptest_config(crate::seeded(96))]

    #[test]
    fn updates_and_resizes_end_as_a_full_redraw_does(
        changes in changes(40),
        style in prop::sample::select(&[
            CellStyle::HalfBlocks(Depth::True), CellStyle::HalfBlocks(Depth::Indexed),
            CellStyle::HalfBlocks(Depth::Sixteen), CellStyle::Spaces(Depth::True),
            CellStyle::Shades, CellStyle::Ascii,
        ][..]),
    ) {
        let plan_for = |grid: [u32; 2]| plan(Medium::Cells(style), [grid[0], grid[1] * 2], [1, 2]);
        let mut grid = [30, 15];
        let mut terminal = emulator(grid);
        let mut screen = new(&plan_for(grid), 30);
        let mut frame = Frame::new(plan_for(grid).view());
        for (change, room) in changes {
            if let Change::Resize(size) = change {
                grid = size;
                let (rows, columns) = emulator(grid).screen().size();
                terminal.set_size(rows, columns);
                screen = new(&plan_for(grid), 30);
                frame = Frame::new(plan_for(grid).view());
            }
            paint(&change, &mut frame);
            let output = send(screen.as_mut(), &mut frame, room);
            prop_assert!(output.len() < room + 50, "one cell at most goes over the room");
            terminal.process(&output);
        }
        terminal.process(&send(screen.as_mut(), &mut frame, PLENTY));
        prop_assert!(screen.is_settled());
        prop_assert_eq!(send(screen.as_mut(), &mut frame, PLENTY), b"", "a still picture is free");

        let mut redrawn = emulator(grid);
        // With few colours or none, the exposure depends on the pictures that came before.
        match style {
            CellStyle::HalfBlocks(Depth::Sixteen) | CellStyle::Shades | CellStyle::Ascii => {
                screen.forget();
            }
            _ => screen = new(&plan_for(grid), 30),
        }
        frame.damage.add_all();
        redrawn.process(&send(screen.as_mut(), &mut frame, PLENTY));
        prop_assert_eq!(appearance(&terminal, grid), appearance(&redrawn, grid));
    }

    #[test]
    fn tiles_add_up_to_the_picture(changes in changes(150), is_sixel: bool) {
        let sixel = Protocol::Sixel { colours: 256, widest: 100 };
        let protocol = if is_sixel { sixel } else { Protocol::Kitty };
        let plan = plan(Medium::Pixels(protocol), [168, 156], [7, 13]);
        let (mut screen, mut frame) = (new(&plan, 30), Frame::new(plan.view()));
        let mut canvas = Image::from_fn(168, 156, |_, _| colour::WHITE);
        for (change, room) in changes {
            paint(&change, &mut frame);
            decode_images(&send(screen.as_mut(), &mut frame, room), plan.cell, &mut canvas);
        }
        decode_images(&send(screen.as_mut(), &mut frame, PLENTY), plan.cell, &mut canvas);
        // Half a step of 2% is 2.55 levels, and the decoder rounds too.
        let tolerance = if is_sixel { 4 } else { 0 };
        prop_assert!(largest_difference(&canvas, &frame.image) <= tolerance);
        frame.damage.add_all();
        prop_assert_eq!(send(screen.as_mut(), &mut frame, PLENTY), b"", "a still picture is free");
    }
}

#[test]
fn half_blocks_show_every_pixel_and_text_is_text() {
    let plan = plan(Medium::Cells(CellStyle::HalfBlocks(Depth::True)), [4, 4], [1, 2]);
    let mut frame = Frame::new(plan.view());
    frame.image = Image::from_fn(4, 4, |x, y| colour::rgb([x as u8, y as u8 * 10, 200]));
    frame.canvas().text([-1.0, 2.0], 2.0, colour::hex(0xff_0000), "xé漢");
    let mut terminal = emulator([4, 2]);
    terminal.process(&send(new(&plan, 30).as_mut(), &mut frame, PLENTY));
    let (cells, rgb) = (appearance(&terminal, [4, 2]), vt100::Color::Rgb);
    assert_eq!(terminal.screen().contents(), "▄▄▄▄\né?▄▄");
    assert_eq!(cells[7].1, [rgb(3, 30, 200), rgb(3, 20, 200)]);
    assert_eq!(cells[4].1, [rgb(255, 0, 0), rgb(0, 25, 200)]);
}

#[test]
fn with_little_room_a_bright_change_goes_first_and_faint_ones_follow() {
    let plan = plan(Medium::Cells(CellStyle::HalfBlocks(Depth::True)), [60, 40], [1, 2]);
    let (mut screen, mut frame) = (new(&plan, 30), Frame::new(plan.view()));
    let mut terminal = emulator([60, 20]);
    terminal.process(&send(screen.as_mut(), &mut frame, PLENTY));
    frame.image = Image::from_fn(60, 40, |x, y| {
        if [x, y] == [59, 39] { colour::WHITE } else { colour::hex(1 + x % 3) }
    });
    frame.damage.add_all();
    // It takes a frame to learn what a cell costs. In order, this one would wait for over 20.
    (0..2).for_each(|_| terminal.process(&send(screen.as_mut(), &mut frame, 500)));
    assert_eq!(appearance(&terminal, [60, 20])[1199].1[0], vt100::Color::Rgb(255, 255, 255));
    assert!(!screen.is_settled());
    (0..100).for_each(|_| drop(send(screen.as_mut(), &mut frame, 500)));
    assert!(screen.is_settled());
}

#[test]
fn a_terminal_that_cannot_keep_up_gets_drafts_until_the_picture_rests() {
    for protocol in [Protocol::Kitty, Protocol::Sixel { colours: 256, widest: 1000 }] {
        let plan = plan(Medium::Pixels(protocol), [168, 156], [7, 13]);
        let (mut screen, mut frame) = (new(&plan, 30), Frame::new(plan.view()));
        let mut canvas = Image::new(168, 156);
        let mut sizes = Vec::new();
        for (seed, room) in [(1, PLENTY), (2, PLENTY), (3, PLENTY), (4, 40_000)] {
            paint(&Change::Noise(frame.image.bounds(), seed), &mut frame);
            let output = send(screen.as_mut(), &mut frame, room);
            decode_images(&output, plan.cell, &mut canvas);
            sizes.push(output.len());
        }
        assert!(sizes[3] < sizes[2] && !screen.is_settled(), "{protocol:?}: {sizes:?}");
        let halved = |x, y| draft::draft_pixel(&frame.image, x as i32 & !1, y as i32 & !1);
        assert!(largest_difference(&canvas, &Image::from_fn(168, 156, halved)) <= 6);
        decode_images(&send(screen.as_mut(), &mut frame, PLENTY), plan.cell, &mut canvas);
        assert!(largest_difference(&canvas, &frame.image) <= 4 && screen.is_settled());
    }
}

#[test]
fn sixel_keeps_to_the_colours_that_the_terminal_has() {
    for (colours, tolerance) in [(1024, 4), (256, 7), (16, 66)] {
        let plan =
            plan(Medium::Pixels(Protocol::Sixel { colours, widest: 1000 }), [250, 120], [10, 20]);
        let mut frame = Frame::new(plan.view());
        frame.image = Image::from_fn(250, 120, |x, y| colour::rgb([x as u8, y as u8 * 2, 90]));
        let output = send(new(&plan, 30).as_mut(), &mut frame, PLENTY);
        assert!(!String::from_utf8_lossy(&output).contains(&format!("#{colours};")));
        let mut canvas = Image::new(250, 120);
        decode_images(&output, plan.cell, &mut canvas);
        assert!(largest_difference(&canvas, &frame.image) <= tolerance, "{colours} colours");
    }
}
