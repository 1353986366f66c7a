//! The voxels of the Build engine: for each column, slabs of coloured cubes, with the faces of each that are open.

use glam::{Vec2, Vec3};

use super::{Mesh, MeshVertex, ModelBudget};
use crate::{
    bytes::{CUT_SHORT, Reader},
    error::Cause,
    limits,
};

const PALETTE_BYTES: usize = 768;
/// The length of the largest level, its size and its pivot. Offsets count from after these.
const HEADER_BYTES: usize = 28;
const PIVOT_STEPS: f32 = 256.0;
/// By their bits: west, east, north, south, top, bottom. Each is an axis, and the end of a box along it.
const FACES: [(usize, bool); 6] = [(0, false), (0, true), (1, false), (1, true), (2, false), (2, true)];
const TOP: u8 = 1 << 4;
const BOTTOM: u8 = 1 << 5;

struct Builder<'a> {
    palette: &'a [[u8; 3]],
    pivot: Vec3,
    mesh: Mesh,
    budget: &'a mut ModelBudget,
}

pub(super) fn read(bytes: &[u8], budget: &mut ModelBudget) -> Result<Mesh, Cause> {
    let (body, palette) = bytes.split_last_chunk::<PALETTE_BYTES>().ok_or(CUT_SHORT)?;
    let (header, body) = body.split_first_chunk::<HEADER_BYTES>().ok_or(CUT_SHORT)?;
    let [_length, width, depth, _height, pivot @ ..]: [i32; 7] =
        std::array::from_fn(|index| i32::from_le_bytes(header.as_chunks().0[index]));
    if [width, depth].iter().any(|side| !(0..=limits::VOXEL_SIDE).contains(side)) {
        return Err(format!("its size is not within the limit of {}", limits::VOXEL_SIDE));
    }
    let [width, depth] = [width, depth].map(|side| side as usize);
    let pivot = Vec3::from(pivot.map(|steps| steps as f32 / PIVOT_STEPS));
    let mut builder = Builder { palette: palette.as_chunks().0, pivot, mesh: Mesh::default(), budget };
    // Each slice has an offset, and after all of those each column has one within its slice.
    let start_of = |x: usize, y: usize| {
        let slice = Reader::at(body, 4 * x)?.u32()?;
        let column = Reader::at(body, 4 * (width + 1) + 2 * (x * (depth + 1) + y))?.u16()?;
        (slice as usize).checked_add(column.into())
    };
    let mut read_up_to = 0;
    for (x, y) in (0..width).flat_map(|x| (0..depth).map(move |y| (x, y))) {
        let range = start_of(x, y).zip(start_of(x, y + 1)).map(|(start, end)| start..end).ok_or(CUT_SHORT)?;
        if range.start < read_up_to {
            return Err("its columns overlap".into());
        }
        read_up_to = range.end;
        builder.add_column(Vec2::new(x as f32, y as f32), body.get(range).ok_or(CUT_SHORT)?)?;
    }
    Ok(builder.mesh)
}

impl Builder<'_> {
    fn add_column(&mut self, at: Vec2, slabs: &[u8]) -> Result<(), Cause> {
        let mut reader = Reader::new(slabs);
        while let Some([top, length, open_faces]) = reader.array() {
            let colours = reader.take(length.into()).ok_or(CUT_SHORT)?;
            // Cubes of one colour that follow each other make one box.
            let mut above = 0;
            for run in colours.chunk_by(|a, b| a == b) {
                let covered =
                    if above > 0 { TOP } else { 0 } | if above + run.len() < colours.len() { BOTTOM } else { 0 };
                let low = at.extend(f32::from(top) + above as f32);
                self.add_box([low, low + Vec3::new(1.0, 1.0, run.len() as f32)], open_faces & !covered, run[0])?;
                above += run.len();
            }
        }
        Ok(())
    }

    fn add_box(&mut self, ends: [Vec3; 2], open_faces: u8, colour: u8) -> Result<(), Cause> {
        // The palette has six bits to a channel.
        let [red, green, blue] = self.palette[usize::from(colour)].map(|channel| channel << 2 | channel >> 4);
        for (_, (axis, is_far)) in FACES.into_iter().enumerate().filter(|(bit, _)| open_faces >> bit & 1 != 0) {
            self.budget.spend(4 + 2)?;
            let corner = |along: [bool; 2]| {
                let mut is_far_along = [is_far, along[0], along[1]];
                is_far_along.rotate_right(axis);
                let position = Vec3::select(is_far_along.into(), ends[1], ends[0]) - self.pivot;
                // Build's y runs south, and its z down.
                MeshVertex {
                    position: position * Vec3::new(1.0, -1.0, -1.0),
                    uv: Vec2::ZERO,
                    colour: [red, green, blue, u8::MAX],
                }
            };
            let corners = [[false, false], [true, false], [true, true], [false, true]].map(corner);
            self.mesh.add_polygon(&corners);
        }
        Ok(())
    }
}
