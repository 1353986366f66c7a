//! From planes to surfaces. Each function builds one chunk and reads nothing but the model.

mod edges;
mod flats;
mod floors_3d;
mod material;
mod middle;
mod polyobjects;
mod portals;
mod side;
mod slope_walls;
mod steps;
mod texture_ref;
mod wall_colours;
mod wall_light;
mod wall_polygon;
mod wall_settings;

use wadscope_wad::{Face, LineId};

use self::side::SideBuilder;
pub use self::wall_settings::MiddleFlags;
pub(crate) use self::{edges::step_of, flats::sector, side::seam_lines, wall_settings::PartKeys};
use crate::model::{Model, Surface};

pub(crate) fn line(model: &Model, line: LineId, surfaces: &mut Vec<Surface>) {
    let [start, end] = model.map.ends(line, Face::Front);
    if start == end {
        return;
    }
    if let Some(object) = model.effects.line(line).polyobject {
        return polyobjects::line(model, &model.effects.polyobjects[object], line, surfaces);
    }
    for (face, facing) in model.map.lines[line].facings() {
        let mut side = SideBuilder::new(model, line, face, facing.sector, surfaces);
        match model.map.lines[line].sector(face.other()) {
            _ if side.is_all_portal() => side.add_whole_portal(),
            Some(far) if !side.settings.is_solid_by_flag() => {
                side.add_steps(far);
                side.add_portal_in_opening(far);
                side.add_floor_3d_sides(far);
                side.add_middle(far);
            }
            _ => side.add_solid_wall(),
        }
    }
}
