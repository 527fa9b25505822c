//! Icons, drawn as lines so that they are sharp at any scale.

use egui::{Color32, Painter, Pos2, Response, Sense, Shape, Stroke, Ui, Vec2, vec2};

use super::theme::{self, ACCENT, HOVERED, INK, RADIUS};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Icon {
    Pause,
    Play,
    Dice,
    Folder,
    Camera,
    Film,
    Sliders,
    Corners,
    Question,
    Cross,
}

impl Icon {
    /// A square button, which is lit while what it stands for is on.
    pub(crate) fn button(self, ui: &mut Ui, is_lit: bool) -> Response {
        let (area, response) = ui.allocate_exact_size(Vec2::splat(32.0), Sense::click());
        if response.hovered() {
            ui.painter().rect_filled(area, RADIUS, HOVERED);
        }
        theme::focus_ring(ui, &response, area.shrink(1.0));
        self.paint(ui.painter(), area.center(), if is_lit { ACCENT } else { INK });
        response
    }

    /// It reaches nine points from its middle.
    fn paint(self, painter: &Painter, middle: Pos2, colour: Color32) {
        let stroke = Stroke::new(1.5, colour);
        let at = |[x, y]: [f32; 2]| middle + vec2(x, y);
        let points = |all: &[[f32; 2]]| Vec::from_iter(all.iter().copied().map(at));
        let line = |all: &[[f32; 2]]| _ = painter.line(points(all), stroke);
        let ring = |all: &[[f32; 2]]| _ = painter.add(Shape::closed_line(points(all), stroke));
        let dot = |place, radius| _ = painter.circle_filled(at(place), radius, colour);
        let rounded = |from, to| {
            let area = egui::Rect::from_min_max(at(from), at(to));
            painter.rect_stroke(area, 3, stroke, egui::StrokeKind::Middle);
        };
        match self {
            Self::Pause => {
                for x in [-3.5, 3.5] {
                    painter.line(points(&[[x, -7.0], [x, 7.0]]), Stroke::new(3.0, colour));
                }
            }
            Self::Play => {
                let corners = points(&[[-5.0, -7.5], [7.5, 0.0], [-5.0, 7.5]]);
                painter.add(Shape::convex_polygon(corners, colour, Stroke::NONE));
            }
            Self::Dice => {
                rounded([-7.5, -7.5], [7.5, 7.5]);
                [-3.5, 0.0, 3.5].into_iter().for_each(|along| dot([along, -along], 1.4));
            }
            Self::Folder => {
                ring(&[
                    [-8.5, -6.5],
                    [-3.0, -6.5],
                    [-1.0, -4.0],
                    [8.5, -4.0],
                    [8.5, 6.5],
                    [-8.5, 6.5],
                ]);
            }
            Self::Camera => {
                rounded([-8.5, -4.5], [8.5, 7.5]);
                line(&[[-4.0, -4.5], [-2.5, -7.5], [2.5, -7.5], [4.0, -4.5]]);
                painter.circle_stroke(at([0.0, 1.5]), 2.5, stroke);
            }
            Self::Film => {
                rounded([-9.0, -5.5], [3.5, 5.5]);
                line(&[[3.5, -1.5], [9.0, -4.5], [9.0, 4.5], [3.5, 1.5]]);
            }
            Self::Sliders => {
                for [x, y] in [[3.5, -5.5], [-3.5, 0.0], [2.0, 5.5]] {
                    line(&[[-8.0, y], [8.0, y]]);
                    dot([x, y], 2.4);
                }
            }
            Self::Corners => {
                for [x, y] in [[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]] {
                    line(&[[7.5 * x, 2.5 * y], [7.5 * x, 7.0 * y], [3.0 * x, 7.0 * y]]);
                }
            }
            Self::Question => {
                painter.circle_stroke(middle, 8.0, stroke);
                line(&[
                    [-2.6, -2.0],
                    [-1.6, -4.0],
                    [1.2, -4.3],
                    [2.7, -2.4],
                    [2.0, -0.6],
                    [0.0, 0.6],
                    [0.0, 2.0],
                ]);
                dot([0.0, 4.5], 1.0);
            }
            Self::Cross => [-5.0, 5.0].into_iter().for_each(|x| line(&[[x, -5.0], [-x, 5.0]])),
        }
    }
}
