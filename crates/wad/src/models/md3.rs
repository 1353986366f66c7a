//! Quake III's models: surfaces of triangles, with every vertex stored for every frame.

use glam::{Vec2, Vec3};

use super::{Mesh, MeshVertex, ModelBudget, Part, WHITE, modeldef::FrameChoice};
use crate::{
    Name,
    bytes::{CUT_SHORT, Reader},
    error::Cause,
    limits,
};

pub(super) const MAGIC: &[u8] = b"IDP3";
const PATH_LENGTH: usize = 64;
/// The magic, the version, a name and flags.
const FILE_COUNTS_AT: usize = 76;
/// The magic, a name and flags.
const SURFACE_COUNTS_AT: usize = 72;
/// A frame's record ends with its name.
const FRAME_BYTES: usize = 56;
const FRAME_NAME_AT: usize = 40;
const UNITS_PER_STEP: f32 = 1.0 / 64.0;

pub(super) fn read(bytes: &[u8], frame: &FrameChoice, budget: &mut ModelBudget) -> Result<Vec<Part>, Cause> {
    let [frames, _tags, surfaces, _skins, frames_at, _tags_at, mut at] =
        numbers(bytes, FILE_COUNTS_AT).ok_or(CUT_SHORT)?;
    let frame = match frame {
        FrameChoice::Index(index) => usize::try_from(*index).ok().filter(|index| *index < frames),
        FrameChoice::Named(name) => {
            let records = records::<FRAME_BYTES>(bytes, frames_at, frames).ok_or(CUT_SHORT)?;
            records.iter().position(|record| Name::from_padded(&record[FRAME_NAME_AT..]) == *name)
        }
    };
    let frame = frame.ok_or("it has no such frame")?;
    if surfaces > limits::MODEL_PARTS {
        return Err(format!("it has more surfaces than the limit of {}", limits::MODEL_PARTS));
    }
    let mut parts = Vec::new();
    for _ in 0..surfaces {
        let rest = bytes.get(at..).ok_or(CUT_SHORT)?;
        let (part, length) = surface(rest, frame, budget)?;
        parts.push(part);
        at = at.saturating_add(length);
    }
    Ok(parts)
}

/// Also returns its length in bytes.
fn surface(bytes: &[u8], frame: usize, budget: &mut ModelBudget) -> Result<(Part, usize), Cause> {
    let [_frames, shaders, vertices, triangles, triangles_at, shaders_at, uvs_at, positions_at, length] =
        numbers(bytes, SURFACE_COUNTS_AT).ok_or(CUT_SHORT)?;
    // Each is three coordinates and a normal.
    let positions_at = positions_at.saturating_add(frame.saturating_mul(vertices).saturating_mul(8));
    let positions = records::<8>(bytes, positions_at, vertices).ok_or(CUT_SHORT)?;
    let uvs = records::<8>(bytes, uvs_at, vertices).ok_or(CUT_SHORT)?;
    let corners = records::<12>(bytes, triangles_at, triangles).ok_or(CUT_SHORT)?;
    budget.spend(vertices + triangles)?;

    let vertex = |(position, uv): (&[u8; 8], &[u8; 8])| {
        let coordinate = |axis: usize| f32::from(i16::from_le_bytes(position.as_chunks().0[axis])) * UNITS_PER_STEP;
        let uv = Vec2::from([0, 1].map(|axis| f32::from_le_bytes(uv.as_chunks().0[axis])));
        let uv = if uv.is_finite() { uv } else { Vec2::ZERO };
        MeshVertex { position: Vec3::from([0, 1, 2].map(coordinate)), uv, colour: WHITE }
    };
    let triangle = |record: &[u8; 12]| [0, 1, 2].map(|corner| u32::from_le_bytes(record.as_chunks().0[corner]));
    let triangles: Vec<_> = corners.iter().map(triangle).collect();
    if triangles.iter().flatten().any(|index| *index as usize >= vertices) {
        return Err("a triangle names a vertex that it does not have".into());
    }
    let skin = records::<PATH_LENGTH>(bytes, shaders_at, shaders.min(1)).and_then(<[_]>::first);
    let skin = skin.map(|path| Name::new(&Name::from_padded(path).replace('\\', "/"))).unwrap_or_default();
    Ok(((skin, Mesh { skin: None, vertices: positions.iter().zip(uvs).map(vertex).collect(), triangles }), length))
}

fn numbers<const N: usize>(bytes: &[u8], at: usize) -> Option<[usize; N]> {
    let words = records::<4>(bytes, at, N)?;
    Some(std::array::from_fn(|index| u32::from_le_bytes(words[index]) as usize))
}

fn records<const SIZE: usize>(bytes: &[u8], at: usize, count: usize) -> Option<&[[u8; SIZE]]> {
    Some(Reader::at(bytes, at)?.take(count.checked_mul(SIZE)?)?.as_chunks().0)
}
