//! The labelled exhibits of MAP02: one for each setting and render style of an edge.

use glam::DVec2;
use wadscope_wad::PlaneKind::Floor;

use super::gallery::{PULSE_TAG, SCROLL_TAG, SIDE, TERRACE};
use crate::{
    art::SIGN_SCALE,
    plan::{
        Fields, Plan, Sector, Slope, Wall, edge, field,
        shapes::{point, rectangle},
        wall,
    },
};

const HALF_WIDTH: i32 = 64;
const SPACING: i32 = 160;
const PLINTH: i32 = 20;
const HEIGHT: i32 = 80;
/// The middle of each row.
const MIDDLE_Y: i32 = -320;

enum Exhibit {
    /// A block that wears this wall, with extra fields on its front line.
    Block(Wall, Fields),
    /// A block whose top climbs to the right.
    Wedge(Wall),
    /// A wall with an opening, and so with all four edges.
    Window,
    /// Two lattices under a low sky. Both have the fields, and the right one has the flag too.
    Lattices(Fields, &'static str),
}

fn block(top: Fields) -> Exhibit {
    Exhibit::Block(wall("PLASTER").top(top), Fields::default())
}

/// Below and above on the west side, then on the east. Each row reads from left to right.
fn rows() -> [Vec<(&'static str, Exhibit)>; 4] {
    let bunting = |key, value: f64| block(edge("BUNTING").with(key, value));
    let styles = ["translucent", "add", "subtract", "reversesubtract", "modulate", "fog"].map(|style| {
        let prism =
            edge("PRISM").with("renderstyle", style).with("alpha", if style == "translucent" { 0.6 } else { 1.0 });
        (style, block(prism))
    });
    let glow = wall("SLATE").bottom(edge("GLOW").with("renderstyle", "add").with("scaley", 0.5));
    [
        vec![
            ("default", block(edge("BUNTING"))),
            ("offsetx 16", bunting("offsetx", 16.0)),
            ("offsety -24", bunting("offsety", -24.0)),
            ("scalex 2", bunting("scalex", 2.0)),
            ("scaley 0.5", bunting("scaley", 0.5)),
            ("alpha 0.4", bunting("alpha", 0.4)),
        ],
        vec![
            ("skewed", Exhibit::Wedge(wall("PLASTER").top(edge("BUNTING")))),
            ("noskew", Exhibit::Wedge(wall("PLASTER").top(edge("BUNTING").with("noskew", true)))),
            ("noclip", block(edge("BUNTING").with("scaley", -1.0).with("offsety", 20.0).with("noclip", true))),
            ("wrap", block(edge("BUNTING").with("wrap", true))),
            ("repeatcnt 2", block(edge("BUNTING").with("repeatcnt", 2))),
            ("scaley -1", bunting("scaley", -1.0)),
        ],
        styles.into(),
        vec![
            ("clipmidtex", Exhibit::Lattices(field("repeatcnt", 2), "clipmidtex")),
            ("wrapmidtex", Exhibit::Lattices(Fields::default(), "wrapmidtex")),
            ("four edges", Exhibit::Window),
            ("moss, ivy", Exhibit::Block(wall("BRICK").top(edge("IVY")).bottom(edge("MOSS")), Fields::default())),
            (
                "lua scroll",
                Exhibit::Block(
                    wall("SLATE").top(edge("CHEVRON").with("scalex", 0.5).with("scaley", 0.5)),
                    field("id", SCROLL_TAG),
                ),
            ),
            ("lua pulse", Exhibit::Block(glow, field("id", PULSE_TAG))),
        ],
    ]
}

fn sign_name(row: usize, place: usize) -> String {
    format!("SIGN{row}{place}")
}

/// The name of each sign's texture, and its words.
pub(crate) fn signs() -> Vec<(String, &'static str)> {
    let of_row = |(row, exhibits): (usize, Vec<(&'static str, Exhibit)>)| {
        exhibits.into_iter().enumerate().map(move |(place, (words, _))| (sign_name(row, place), words))
    };
    rows().into_iter().enumerate().flat_map(of_row).collect()
}

/// Where an exhibit stands. In its own frame, x runs to a visitor's right and y away from them.
struct Stand {
    origin: DVec2,
    right: DVec2,
    ground: i32,
}

impl Stand {
    fn rectangle(&self, x: [i32; 2], y: [i32; 2]) -> [DVec2; 4] {
        rectangle(x, y).map(|corner| self.origin + self.right.rotate(corner))
    }
}

pub(super) fn draw(plan: &mut Plan, lawn: &Sector) {
    for (row, exhibits) in rows().into_iter().enumerate() {
        let mirror = if row < 2 { -1 } else { 1 };
        let (distance, ground) = if row % 2 == 0 { (SIDE - 64, 0) } else { (SIDE, TERRACE) };
        let first = -SPACING * (exhibits.len() as i32 - 1) / 2;
        for (place, (words, exhibit)) in exhibits.into_iter().enumerate() {
            let origin = point(distance * mirror, MIDDLE_Y - mirror * (first + SPACING * place as i32));
            let stand = Stand { origin, right: point(0, -mirror), ground };
            let mut plinth = lawn.clone().floor(ground + PLINTH, "PAVING").riser(wall("SLATE"));
            if words == "fog" {
                // Fog takes its depth and colour from the sector, and only its shape from the picture.
                plinth = plinth.light(176).with("lightalpha", 0).with("fadecolor", 0x58_40_A8);
            }
            let corners = stand.rectangle([-HALF_WIDTH, HALF_WIDTH], [8, 56]);
            plan.draw(plinth.at(corners));
            let sign = field("texturebottom", sign_name(row, place)).with("offsetx", 0);
            let sign = sign.with("scalex_bottom", f64::from(SIGN_SCALE)).with("scaley_bottom", f64::from(SIGN_SCALE));
            plan.mark([corners[0], corners[1]], Fields::default(), sign);
            exhibit.draw(plan, &plinth, &stand);
        }
    }
}

impl Exhibit {
    fn draw(self, plan: &mut Plan, plinth: &Sector, stand: &Stand) {
        let corners = stand.rectangle([-HALF_WIDTH, HALF_WIDTH], [16, 48]);
        let base = stand.ground + PLINTH;
        let body = plinth.at(corners);
        let mut line = Fields::default();
        plan.draw(match self {
            Self::Block(wall, fields) => {
                line = fields;
                body.floor(base + HEIGHT, "PAVING").riser(wall)
            }
            Self::Wedge(wall) => {
                let slope = Slope::of_line([corners[1], corners[2]], 32);
                body.floor(base + HEIGHT - 24, "PAVING").riser(wall).sloped(Floor, slope)
            }
            Self::Window => {
                let sill = wall("BRICK").top(edge("BAND")).bottom(edge("MOSS"));
                let head = wall("BRICK").top(edge("FRIEZE")).bottom(edge("CHEVRON"));
                let opening = plinth.at(stand.rectangle([8 - HALF_WIDTH, HALF_WIDTH - 8], [16, 48]));
                // An upper wall reaches up to the sky, so the sky comes down around this one.
                plan.draw(plinth.at(stand.rectangle([-HALF_WIDTH, HALF_WIDTH], [12, 52])).sky(base + 128));
                for x in [[-HALF_WIDTH, 8 - HALF_WIDTH], [HALF_WIDTH - 8, HALF_WIDTH]] {
                    let post = plinth.at(stand.rectangle(x, [16, 48])).riser(wall("ASHLAR"));
                    plan.draw(post.floor(base + 128, "PAVING").sky(base + 128));
                }
                return plan
                    .draw(opening.floor(base + 40, "PAVING").ceiling(base + 80, "PLANKS").riser(sill).lintel(head));
            }
            Self::Lattices(fields, flag) => {
                let front = fields.with("texturemiddle", "LATTICE").with("offsetx", 0);
                for (x, front) in [([-HALF_WIDTH, 0], front.clone()), ([0, HALF_WIDTH], front.with(flag, true))] {
                    let [start, end, ..] = stand.rectangle(x, [16, 48]);
                    plan.mark([start, end], field("midpeg", true), front);
                }
                return plan.draw(body.sky(base + 64));
            }
        });
        plan.mark([corners[0], corners[1]], line, field("offsetx", 0));
    }
}
