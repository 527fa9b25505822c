//! Draws means and their spread.

use std::ops::Range;

use plotters::coord::Shift;
use plotters::coord::types::RangedCoordf64;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};
use raster::{Image, colour};

/// As many as the legend has room for.
pub(super) const MOST_LINES: usize = 36;

const SIZE: [u32; 2] = [1000, 600];
/// Plotters does not smooth thick lines, so it draws this much larger. Lengths below are in those
/// pixels.
const FINENESS: u32 = 3;
const FONT: &str = "sans-serif";
const INK: RGBColor = RGBColor(10, 10, 14);
const GRID: RGBColor = RGBColor(228, 228, 232);
/// Okabe and Ito's, which colour-blind readers can tell apart, without the pale yellow.
const COLOURS: [RGBColor; 7] = [
    RGBColor(0, 114, 178),
    RGBColor(213, 94, 0),
    RGBColor(0, 158, 115),
    RGBColor(204, 121, 167),
    RGBColor(230, 159, 0),
    RGBColor(86, 180, 233),
    RGBColor(40, 40, 40),
];

type Area<'a> = DrawingArea<BitMapBackend<'a>, Shift>;
type Axes<'a, 'b> =
    ChartContext<'a, BitMapBackend<'b>, Cartesian2d<RangedCoordf64, RangedCoordf64>>;
type Drawn = Result<(), Box<dyn std::error::Error>>;

pub(super) struct Point {
    pub(super) x: f64,
    pub(super) mean: f64,
    pub(super) spread: f64,
}

pub(super) struct Line {
    /// Empty if it is the only one.
    pub(super) label: String,
    pub(super) points: Vec<Point>,
}

pub(super) struct Chart {
    pub(super) title: String,
    pub(super) note: String,
    pub(super) axes: [String; 2],
    /// What stands at 0, 1, 2 and so on along the bottom, where that is not a scale.
    pub(super) names: Vec<String>,
    /// Whether the spread is a band, and not bars.
    pub(super) is_over_time: bool,
    pub(super) lines: Vec<Line>,
}

impl Chart {
    pub(super) fn picture(&self) -> Result<Image, Box<dyn std::error::Error>> {
        plotters::style::register_font(FONT, FontStyle::Normal, epaint_default_fonts::UBUNTU_LIGHT)
            .map_err(|_| "the built-in font is invalid")?;
        let [width, height] = SIZE.map(|side| side * FINENESS);
        let mut bytes = vec![255; (width * height * 3) as usize];
        self.draw(&BitMapBackend::with_buffer(&mut bytes, (width, height)).into_drawing_area())?;
        let pixels = bytes.as_chunks().0;
        let large =
            Image::from_fn(width, height, |x, y| colour::rgb(pixels[(y * width + x) as usize]));
        Ok(large.cover(SIZE[0], SIZE[1]))
    }

    pub(super) fn points(&self) -> impl Iterator<Item = &Point> {
        self.lines.iter().flat_map(|line| &line.points)
    }

    fn draw(&self, page: &Area<'_>) -> Drawn {
        page.draw_text(&self.title, &text(78), (60, 50))?;
        page.draw_text(&self.note, &text(52), (60, 135))?;
        let body = page.margin(230, 30, 30, 40);
        let legend_width = self.legend_width(&body)?;
        let (left, right) = body.split_horizontally(body.dim_in_pixel().0 - legend_width);
        self.draw_legend(&right)?;

        let (across, up) = self.ranges();
        let widest = [up.start, up.end].map(|end| number(end.round()).len()).into_iter().max();
        let mut axes = ChartBuilder::on(&left)
            .margin_right(70)
            .x_label_area_size(170)
            .y_label_area_size(130 + 27 * widest.unwrap_or(0).max(5) as u32)
            .build_cartesian_2d(across, up)?;
        let room = 70 / self.names.len().clamp(1, 12);
        let name_or_number = |&x: &f64| match self.names.get(x.round() as usize) {
            _ if self.names.is_empty() => number(x),
            Some(name) if (x - x.round()).abs() < 1e-6 => shortened(name, room + 4),
            _ => String::new(),
        };
        axes.configure_mesh()
            .x_labels(if self.names.is_empty() { 11 } else { self.names.len().clamp(2, 24) })
            .x_label_formatter(&name_or_number)
            .y_label_formatter(&|&y| number(y))
            .x_desc(&self.axes[0])
            .y_desc(&self.axes[1])
            .label_style(text(50))
            .axis_desc_style(text(56))
            .max_light_lines(0)
            .bold_line_style(GRID.stroke_width(3))
            .axis_style(INK.stroke_width(3))
            .set_all_tick_mark_size(14)
            .draw()?;
        self.draw_spreads(&mut axes)?;
        self.draw_means(&mut axes)
    }

    fn ranges(&self) -> (Range<f64>, Range<f64>) {
        let across = match span(self.points().map(|point| point.x)) {
            _ if !self.names.is_empty() => -0.49..self.names.len() as f64 - 0.51,
            span if self.is_over_time => 0.0..span.end,
            span => padded(span),
        };
        let ends = self.points().flat_map(|it| [it.mean - it.spread, it.mean + it.spread]);
        (across, padded(span(ends)))
    }

    /// Where a line's point goes. Bars that share a name stand side by side.
    fn place(&self, line: usize, point: &Point) -> f64 {
        let shift = (line as f64 + 0.5) / self.lines.len() as f64 - 0.5;
        point.x + if self.names.is_empty() { 0.0 } else { shift * 0.5 }
    }

    fn draw_spreads(&self, axes: &mut Axes<'_, '_>) -> Drawn {
        for (index, Line { points, .. }) in self.lines.iter().enumerate() {
            let colour = self.colour(index);
            let end = |point: &Point, side: f64| {
                (self.place(index, point), point.mean + side * point.spread)
            };
            if self.is_over_time {
                let top = points.iter().map(|point| end(point, 1.0));
                let outline: Vec<_> =
                    top.chain(points.iter().rev().map(|it| end(it, -1.0))).collect();
                let opacity = (1.0 / self.lines.len() as f64).min(0.18);
                axes.draw_series([Polygon::new(outline, colour.mix(opacity))])?;
                continue;
            }
            let pen = colour.stroke_width(5);
            for point in points.iter().filter(|point| point.spread > 0.0) {
                let ends = [end(point, -1.0), end(point, 1.0)];
                let cap = |at| EmptyElement::at(at) + PathElement::new([(-16, 0), (16, 0)], pen);
                axes.draw_series([PathElement::new(ends, pen)])?;
                axes.draw_series(ends.map(cap))?;
            }
        }
        Ok(())
    }

    fn draw_means(&self, axes: &mut Axes<'_, '_>) -> Drawn {
        for (index, Line { points, .. }) in self.lines.iter().enumerate() {
            let colour = self.colour(index);
            let means: Vec<_> = points.iter().map(|it| (self.place(index, it), it.mean)).collect();
            if self.names.is_empty() {
                let pen = colour.stroke_width(8 + 8 * self.lines_over(index, axes).min(4) as u32);
                // Piece by piece, as plotters draws spikes at sharp corners.
                let piece = |ends: &[_]| PathElement::new(ends, pen);
                axes.draw_series(means.windows(2).map(piece))?;
            }
            let radius = if means.len() > 25 && self.names.is_empty() { 3 } else { 13 };
            axes.draw_series(means.iter().map(|&at| Circle::new(at, radius, colour.filled())))?;
        }
        Ok(())
    }

    /// How many later lines would hide this one from end to end. It is made wider, to show.
    fn lines_over(&self, index: usize, axes: &Axes<'_, '_>) -> usize {
        let height = |point: &Point| axes.backend_coord(&(point.x, point.mean)).1;
        let own = &self.lines[index].points;
        let hides = |later: &&Line| {
            let mut pairs = own.iter().zip(&later.points);
            own.len() == later.points.len() && pairs.all(|(a, b)| height(a).abs_diff(height(b)) < 8)
        };
        self.lines[index + 1..].iter().filter(hides).count()
    }

    fn colour(&self, line: usize) -> RGBAColor {
        if self.lines.len() <= COLOURS.len() {
            return COLOURS[line].to_rgba();
        }
        // From violet to red in the legend's order, with neighbours darker and lighter by turns.
        let share = line as f64 / (self.lines.len() - 1) as f64;
        HSLColor(0.78 * (1.0 - share), 0.8, [0.28, 0.43][line % 2]).to_rgba()
    }

    /// The legend's labels, and their style.
    fn labels(&self) -> (Vec<String>, TextStyle<'static>) {
        let labels = self.lines.iter().map(|line| shortened(&line.label, 56));
        let size = if self.lines.len() > 18 { 38 } else { 50 };
        (labels.filter(|label| !label.is_empty()).collect(), text(size))
    }

    fn legend_width(&self, area: &Area<'_>) -> Result<u32, Box<dyn std::error::Error>> {
        let (labels, style) = self.labels();
        labels.iter().try_fold(0, |widest, label| {
            Ok(widest.max(100 + area.estimate_text_size(label, &style)?.0).min(1500))
        })
    }

    fn draw_legend(&self, area: &Area<'_>) -> Drawn {
        let (labels, style) = self.labels();
        let style = style.pos(Pos::new(HPos::Left, VPos::Center));
        let spacing = (area.dim_in_pixel().1 as i32 / self.lines.len() as i32).min(76);
        for (index, label) in labels.iter().enumerate() {
            let y = 20 + index as i32 * spacing;
            area.draw(&Rectangle::new([(0, y - 7), (70, y + 7)], self.colour(index).filled()))?;
            area.draw_text(label, &style, (94, y + 6))?;
        }
        Ok(())
    }
}

fn text(size: u32) -> TextStyle<'static> {
    (FONT, size).into_font().color(&INK)
}

/// A number without the noise of binary fractions.
fn number(value: f64) -> String {
    let rounded: f64 = format!("{value:.9}").parse().unwrap_or(value);
    (rounded + 0.0).to_string()
}

/// A long path is best known by its end.
fn shortened(label: &str, room: usize) -> String {
    let letters: Vec<_> = label.chars().collect();
    if letters.len() <= room {
        return label.into();
    }
    let (head, tail) = (&letters[..room / 3], &letters[letters.len() - room * 2 / 3..]);
    head.iter().chain(&['…']).chain(tail).collect()
}

fn span(values: impl Iterator<Item = f64>) -> Range<f64> {
    values.fold(f64::MAX..f64::MIN, |span, value| span.start.min(value)..span.end.max(value))
}

/// With some room at each end, even if the ends are the same.
fn padded(Range { start, end }: Range<f64>) -> Range<f64> {
    let size = start.abs().max(1.0);
    let room = if end - start > size * 1e-8 { (end - start) * 0.04 } else { size * 0.5 };
    start - room..end + room
}
