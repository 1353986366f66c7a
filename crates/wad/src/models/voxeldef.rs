//! Which voxel stands for a frame: the one under `voxels/` that has its name, or the one that VOXELDEF gives it.

use glam::{Affine3A, Quat, Vec3};
use rustc_hash::FxHashMap;

use super::{ModelBudget, ThingModel, kvx};
use crate::{
    Name, Stack,
    archive::{Lump, Namespace},
    error::Cause,
    limits,
    text::Tokens,
    units::SPRITE_NAME_LENGTH,
};

/// A voxel's front looks along Build's y.
const USUAL_TURN: f32 = 90.0;

#[derive(Clone)]
struct VoxelDef {
    file: Name,
    scale: f32,
    offset: Vec3,
    turn_degrees: f32,
    takes_pitch: bool,
    takes_roll: bool,
}

impl VoxelDef {
    fn new(file: Name) -> Self {
        Self { file, scale: 1.0, offset: Vec3::ZERO, turn_degrees: USUAL_TURN, takes_pitch: false, takes_roll: false }
    }

    /// Reads from after the opening brace.
    fn read_options(&mut self, tokens: &mut Tokens) {
        while let Some(key) = tokens.next().filter(|token| !token.is("}")) {
            match (key.keyword().as_str(), tokens.number().map(|number| number as f32)) {
                ("SCALE", Ok(scale)) => self.scale = scale,
                ("ANGLEOFFSET", Ok(degrees)) => self.turn_degrees = USUAL_TURN + degrees,
                ("XOFFSET", Ok(units)) => self.offset.x = units,
                ("YOFFSET", Ok(units)) => self.offset.y = units,
                ("ZOFFSET", Ok(units)) => self.offset.z = units,
                ("USEACTORPITCH", _) => self.takes_pitch = true,
                ("USEACTORROLL", _) => self.takes_roll = true,
                _ => {}
            }
        }
    }
}

#[derive(Default)]
pub(super) struct Voxels {
    files: FxHashMap<Name, Lump>,
    /// By a frame such as `TREEA`, or by a whole sprite such as `TREE`.
    by_frame: FxHashMap<Name, VoxelDef>,
}

impl Voxels {
    pub(super) fn read(stack: &Stack) -> Self {
        let mut voxels = Self::default();
        for lump in stack.in_namespace(Namespace::Voxels) {
            let name = lump.name.short();
            // After the frame may come how fast it spins.
            let frame: String = name.chars().take(SPRITE_NAME_LENGTH + 1).collect();
            if name[frame.len()..].chars().all(|c| c == '-' || c.is_ascii_digit()) {
                voxels.by_frame.insert(Name::new(&frame), VoxelDef::new(name.clone()));
            }
            voxels.files.insert(name, lump.clone());
        }
        for lump in stack.definitions("VOXELDEF") {
            voxels.add(&lump.text().unwrap_or_default());
        }
        voxels
    }

    /// Each entry is `FRAME... = "file"`, with options in braces after that.
    fn add(&mut self, text: &str) {
        let mut tokens = Tokens::new(text);
        let mut frames = Vec::new();
        while let Some(token) = tokens.next().filter(|_| self.by_frame.len() < limits::DEFINITIONS) {
            if !token.quoted {
                frames.push(Name::new(token.text));
                continue;
            }
            let mut definition = VoxelDef::new(Name::new(token.text).short());
            if tokens.eat("{") {
                definition.read_options(&mut tokens);
            }
            self.by_frame.extend(frames.drain(..).map(|frame| (frame, definition.clone())));
        }
    }

    pub(super) fn load(&self, frame: &Name, budget: &mut ModelBudget) -> Option<Result<ThingModel, Cause>> {
        let sprite = || Name::new(frame.get(..SPRITE_NAME_LENGTH).unwrap_or_default());
        let definition = self.by_frame.get(frame).or_else(|| self.by_frame.get(&sprite()))?;
        let VoxelDef { file, scale, offset, turn_degrees, takes_pitch, takes_roll } = definition.clone();
        let Some(lump) = self.files.get(&file) else {
            return Some(Err(format!("VOXELDEF names the voxel {file}, which is in none of the files")));
        };
        let turn = Quat::from_rotation_z(turn_degrees.to_radians());
        let transform = Affine3A::from_scale_rotation_translation(Vec3::splat(scale), turn, offset);
        Some(match budget.read(lump).and_then(|bytes| kvx::read(&bytes, budget)) {
            Ok(mesh) => Ok(ThingModel { meshes: vec![mesh.transformed(transform)], takes_pitch, takes_roll }),
            Err(cause) => Err(format!("the voxel {} cannot be shown: {cause}", lump.label())),
        })
    }
}
