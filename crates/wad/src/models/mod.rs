//! The 3D models and voxels that stand in for sprites, in the pose of a thing's first frame.

mod kvx;
mod md3;
mod modeldef;
mod obj;
mod voxeldef;

use glam::{Affine3A, Vec2, Vec3};
use rustc_hash::FxHashMap;

use self::{modeldef::ModelBlocks, voxeldef::Voxels};
use crate::{ActorDef, Name, Stack, TextureId, Textures, Usage, archive::Lump, error::Cause, limits};

const WHITE: [u8; 4] = [u8::MAX; 4];
/// A skin whose file is missing is looked for in these formats.
const SKIN_EXTENSIONS: [&str; 2] = ["PNG", "JPG"];

#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct MeshVertex {
    /// From the thing's feet: forward, to its left, and up.
    pub position: Vec3,
    pub uv: Vec2,
    /// It multiplies the skin.
    pub colour: [u8; 4],
}

/// The triangles of a model that wear one skin.
#[derive(Debug, Clone, Default, PartialEq)]
#[non_exhaustive]
pub struct Mesh {
    /// `None` is white.
    pub skin: Option<TextureId>,
    pub vertices: Vec<MeshVertex>,
    pub triangles: Vec<[u32; 3]>,
}

#[derive(Debug, Clone, Default, PartialEq)]
#[non_exhaustive]
pub struct ThingModel {
    pub meshes: Vec<Mesh>,
    /// Whether it tilts with its thing's pitch, and with its roll.
    pub takes_pitch: bool,
    pub takes_roll: bool,
}

/// What may still be read for the models of one map.
#[derive(Debug, Clone)]
pub struct ModelBudget {
    bytes: u64,
    /// Vertices and triangles.
    elements: usize,
}

impl Default for ModelBudget {
    fn default() -> Self {
        Self { bytes: limits::MODEL_BYTES, elements: limits::MODEL_ELEMENTS }
    }
}

impl ModelBudget {
    fn read(&mut self, lump: &Lump) -> Result<Vec<u8>, Cause> {
        let too_large = || format!("the map's models pass the limit of {} MiB", limits::MODEL_BYTES / limits::MEGA);
        self.bytes = self.bytes.checked_sub(lump.size).ok_or_else(too_large)?;
        lump.read()
    }

    /// Before they are made.
    fn spend(&mut self, elements: usize) -> Result<(), Cause> {
        let too_many =
            || format!("the map's models pass the limit of {} vertices and triangles", limits::MODEL_ELEMENTS);
        self.elements = self.elements.checked_sub(elements).ok_or_else(too_many)?;
        Ok(())
    }
}

/// A mesh as its file has it, with the name of the skin that the file asks for.
type Part = (Name, Mesh);

/// What a project says about models and voxels. Their own files are read when a map needs them.
#[derive(Default)]
pub(crate) struct Models {
    blocks: ModelBlocks,
    /// By their paths, or in a WAD by their names. It is empty unless there is a MODELDEF.
    files: FxHashMap<Name, Lump>,
    voxels: Voxels,
}

impl Models {
    pub(crate) fn read(stack: &Stack) -> Self {
        let definitions: Vec<_> = stack.definitions("MODELDEF").collect();
        let lumps = stack.lumps().filter(|_| !definitions.is_empty());
        let files = lumps.map(|lump| (Name::new(lump.label()), lump.clone())).collect();
        Self { blocks: ModelBlocks::read(definitions, &files), files, voxels: Voxels::read(stack) }
    }

    /// `None` if the actor has only sprites.
    pub(crate) fn of(
        &self,
        actor: &ActorDef,
        textures: &Textures,
        budget: &mut ModelBudget,
    ) -> Option<Result<ThingModel, Cause>> {
        let frame = actor.animation.frames().iter().find_map(|frame| frame.sprite.as_ref())?;
        let pose = actor.lineage.first().and_then(|class| self.blocks.pose(class, frame));
        let model = pose.map(|pose| pose.and_then(|pose| self.load(&pose, textures, budget)));
        model.or_else(|| self.voxels.load(frame, budget))
    }

    fn load(&self, pose: &modeldef::Pose, textures: &Textures, budget: &mut ModelBudget) -> Result<ThingModel, Cause> {
        let mut meshes = Vec::new();
        for slot in pose.slots.values() {
            let Some(path) = slot.file.as_ref().filter(|_| !slot.is_hidden()) else { continue };
            let place = &pose.place;
            let lump =
                self.files.get(path).ok_or_else(|| format!("{place}: the model {path} is in none of the files"))?;
            let parts = budget.read(lump).and_then(|bytes| match () {
                () if bytes.starts_with(md3::MAGIC) => md3::read(&bytes, &slot.frame, budget),
                () if path.ends_with(".OBJ") => obj::read(&bytes, budget),
                () => Err("only MD3 and OBJ are read".into()),
            });
            let parts =
                parts.map_err(|cause| format!("{place}: the model {} cannot be shown: {cause}", lump.label()))?;
            for (index, (own_skin, mesh)) in parts.into_iter().enumerate() {
                let in_folder = Name::new(&format!("{}{own_skin}", slot.folder));
                let skins = slot.skin.iter().chain(slot.surface_skins.get(&index)).chain([&own_skin, &in_folder]);
                let skin = skins.filter_map(|name| find_skin(textures, name)).next();
                meshes.push(Mesh { skin, ..mesh.transformed(pose.transform()) });
            }
        }
        Ok(ThingModel { meshes, takes_pitch: pose.takes_pitch, takes_roll: pose.takes_roll })
    }
}

fn find_skin(textures: &Textures, path: &Name) -> Option<TextureId> {
    let stem = path.rsplit_once('.').map_or(path.as_str(), |(stem, _)| stem);
    let others = SKIN_EXTENSIONS.map(|extension| Name::new(&format!("{stem}.{extension}")));
    [path].into_iter().chain(&others).find_map(|name| Some(textures.find(Usage::Wall, name)?.id))
}

impl Mesh {
    fn transformed(mut self, transform: Affine3A) -> Self {
        let bound = Vec3::splat(limits::COORDINATE as f32);
        for vertex in &mut self.vertices {
            let position = transform.transform_point3(vertex.position);
            vertex.position = if position.is_finite() { position.clamp(-bound, bound) } else { Vec3::ZERO };
        }
        self
    }

    /// A convex polygon, with vertices of its own.
    fn add_polygon(&mut self, corners: &[MeshVertex]) {
        let first = self.vertices.len() as u32;
        self.vertices.extend(corners);
        self.triangles.extend((2..corners.len() as u32).map(|index| [first, first + index - 1, first + index]));
    }
}
