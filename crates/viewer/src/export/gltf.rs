//! A map's surfaces as binary glTF: one primitive for each picture, in map units, with y up and north along -z.

use std::{collections::BTreeMap, io::Write};

use anyhow::{Context, Result, ensure};
use glam::{DVec3, Vec3};
use image::{ImageEncoder, codecs::png::PngEncoder};
use serde::Serialize;
use serde_json::{Value, json};
use wadscope_geometry::{Appearance, Finish, Origin, Paint, Part, Rule, Surface};
use wadscope_wad::{Picture, RenderStyle};

use crate::view::{pictures::PictureSource, style::Style};

/// glTF has no depth bias, so each edge stands this much further off its wall than the one before, as in SRB2.
const EDGE_GAP: f64 = 1.0 / 64.0;
/// Sector light is baked into vertex colours as it is seen from this far.
const LIGHT_DISTANCE: f32 = 192.0;
/// Vertex colours are in linear light.
const GAMMA: f32 = 2.2;

// glTF uses OpenGL's numbers.
const UNSIGNED_INT: u32 = 5125;
const FLOAT: u32 = 5126;
const NEAREST: u32 = 9728;
const LINEAR_MIPMAP_LINEAR: u32 = 9987;
const ARRAY_BUFFER: u32 = 34962;
const ELEMENT_ARRAY_BUFFER: u32 = 34963;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "UPPERCASE")]
enum AlphaMode {
    Opaque,
    Mask,
    Blend,
}

/// Surfaces with the same material share a primitive.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Material<'a> {
    picture: PictureSource,
    name: &'a str,
    alpha_mode: AlphaMode,
}

#[derive(Default)]
struct Primitive {
    positions: Vec<[f32; 3]>,
    uvs: Vec<[f32; 2]>,
    colours: Vec<[f32; 4]>,
    indices: Vec<u32>,
}

impl Primitive {
    fn add(&mut self, appearance: Appearance, surface: &Surface, colour: [f32; 4]) {
        let lift = match surface.origin {
            Origin::Wall { part: Part::Edge(slot), .. } => surface.normal * EDGE_GAP * f64::from(1 + slot as u8),
            _ => DVec3::ZERO,
        };
        let first = self.positions.len() as u32;
        let whole_copies = appearance.uv(surface, surface.points()[0]).floor();
        for point in surface.points() {
            let position = (*point + lift).as_vec3();
            self.positions.push([position.x, position.z, -position.y]);
            self.uvs.push((appearance.uv(surface, *point) - whole_copies).as_vec2().into());
            self.colours.push(colour);
        }
        // The seams of a wall make triangles without area, which only a rasteriser needs.
        let has_area = |[a, b, c]: [DVec3; 3]| (b - a).cross(c - a).length() > 1e-9;
        for (triangle, corners) in surface.triangles().zip(surface.corners()) {
            if has_area(corners) {
                self.indices.extend(triangle.map(|index| first + index));
            }
        }
    }
}

/// The binary chunk, and the tables that describe it. Each `add_` returns the index of what it added.
#[derive(Default)]
struct Document {
    bytes: Vec<u8>,
    views: Vec<Value>,
    accessors: Vec<Value>,
    images: Vec<Value>,
}

impl Document {
    fn add_view(&mut self, bytes: &[u8], target: Option<u32>) -> usize {
        let view = json!({ "buffer": 0, "byteOffset": self.bytes.len(), "byteLength": bytes.len(), "target": target });
        self.bytes.extend(bytes);
        self.bytes.resize(self.bytes.len().next_multiple_of(4), 0);
        push(&mut self.views, view)
    }

    fn add_attribute<const N: usize>(&mut self, vectors: &[[f32; N]]) -> usize {
        let view = self.add_view(bytemuck::cast_slice(vectors.as_flattened()), Some(ARRAY_BUFFER));
        let kind = format!("VEC{N}");
        let accessor = json!({ "bufferView": view, "componentType": FLOAT, "count": vectors.len(), "type": kind });
        push(&mut self.accessors, accessor)
    }

    /// Of all attributes, only these must state their bounds.
    fn add_positions(&mut self, positions: &[[f32; 3]]) -> usize {
        let extreme = |pick: fn(Vec3, Vec3) -> Vec3| positions.iter().copied().map(Vec3::from).reduce(pick);
        let index = self.add_attribute(positions);
        self.accessors[index]["min"] = json!(extreme(Vec3::min).unwrap_or_default().to_array());
        self.accessors[index]["max"] = json!(extreme(Vec3::max).unwrap_or_default().to_array());
        index
    }

    fn add_indices(&mut self, indices: &[u32]) -> usize {
        let view = self.add_view(bytemuck::cast_slice(indices), Some(ELEMENT_ARRAY_BUFFER));
        let count = indices.len();
        let accessor = json!({ "bufferView": view, "componentType": UNSIGNED_INT, "count": count, "type": "SCALAR" });
        push(&mut self.accessors, accessor)
    }

    fn add_image(&mut self, name: &str, picture: &Picture) -> Result<usize> {
        let mut png = Vec::new();
        let size = picture.size();
        let pixels = picture.pixels().as_flattened();
        PngEncoder::new(&mut png).write_image(pixels, size.x, size.y, image::ExtendedColorType::Rgba8)?;
        let view = self.add_view(&png, None);
        Ok(push(&mut self.images, json!({ "name": name, "bufferView": view, "mimeType": "image/png" })))
    }

    fn describe(&mut self, primitive: &Primitive, material: usize) -> Value {
        json!({
            "attributes": {
                "POSITION": self.add_positions(&primitive.positions),
                "TEXCOORD_0": self.add_attribute(&primitive.uvs),
                "COLOR_0": self.add_attribute(&primitive.colours),
            },
            "indices": self.add_indices(&primitive.indices),
            "material": material,
        })
    }
}

fn push(table: &mut Vec<Value>, row: Value) -> usize {
    table.push(row);
    table.len() - 1
}

impl AlphaMode {
    fn of(finish: Finish) -> Self {
        match finish {
            Finish::Opaque => Self::Opaque,
            Finish::Masked => Self::Mask,
            Finish::Decal(_) | Finish::Blended(_) => Self::Blend,
        }
    }
}

/// glTF can only multiply a texel by this, so it is what light and tint make of white. And glTF can only blend by
/// alpha, so the other styles are approximated by that.
fn vertex_colour(appearance: Appearance, style: &Style, surface: &Surface) -> [f32; 4] {
    let lit_white = if style.full_bright { Vec3::ONE } else { appearance.shade(surface, Vec3::ONE, LIGHT_DISTANCE) };
    let alpha = match surface.finish {
        Finish::Opaque | Finish::Masked => 1.0,
        Finish::Decal(blend) | Finish::Blended(blend) if blend.style == RenderStyle::Translucent => blend.alpha,
        Finish::Decal(blend) | Finish::Blended(blend) => blend.alpha / 2.0,
    };
    lit_white.powf(GAMMA).extend(alpha).into()
}

fn primitives_by_material<'a>(appearance: Appearance<'a>, style: &Style) -> BTreeMap<Material<'a>, Primitive> {
    let world = appearance.world;
    let mut primitives = BTreeMap::<_, Primitive>::new();
    let has_picture =
        |surface: &Surface| !matches!(surface.paint, Paint::Sky(_) | Paint::Fog) && surface.rule != Rule::OverPortal;
    for surface in world.all_surfaces().filter(|surface| has_picture(surface) && style.shows(world, surface)) {
        let material = Material {
            picture: PictureSource::of(world, surface).frame(appearance),
            name: surface.name.as_deref().unwrap_or("hole"),
            alpha_mode: AlphaMode::of(surface.finish),
        };
        primitives.entry(material).or_default().add(appearance, surface, vertex_colour(appearance, style, surface));
    }
    primitives.retain(|_, primitive| !primitive.indices.is_empty());
    primitives
}

pub(crate) fn write_glb(out: &mut dyn Write, appearance: Appearance, style: &Style) -> Result<()> {
    let world = appearance.world;
    let by_material = primitives_by_material(appearance, style);
    ensure!(!by_material.is_empty(), "{} has no surfaces to export", world.map().name);

    let mut document = Document::default();
    let mut image_of = BTreeMap::new();
    let mut materials = Vec::new();
    let mut primitives = Vec::new();
    for (Material { picture, name, alpha_mode }, primitive) in &by_material {
        if !image_of.contains_key(picture) {
            image_of.insert(picture, document.add_image(name, &picture.as_drawn(world))?);
        }
        primitives.push(document.describe(primitive, materials.len()));
        materials.push(json!({
            "name": name,
            "alphaMode": alpha_mode,
            "alphaCutoff": (*alpha_mode == AlphaMode::Mask).then_some(Finish::MASKED_ALPHA_CUT),
            "pbrMetallicRoughness": { "baseColorTexture": { "index": image_of[picture] }, "metallicFactor": 0 },
            "extensions": { "KHR_materials_unlit": {} },
        }));
    }
    let textures: Vec<_> = (0..document.images.len()).map(|image| json!({ "sampler": 0, "source": image })).collect();
    let name = world.map().name.as_str();
    let mut root = json!({
        "asset": { "version": "2.0", "generator": "wadscope" },
        "extensionsUsed": ["KHR_materials_unlit"],
        "scene": 0,
        "scenes": [{ "nodes": [0] }],
        "nodes": [{ "name": name, "mesh": 0 }],
        "meshes": [{ "name": name, "primitives": primitives }],
        "materials": materials,
        "samplers": [{ "magFilter": NEAREST, "minFilter": LINEAR_MIPMAP_LINEAR }],
        "textures": textures,
        "images": document.images,
        "accessors": document.accessors,
        "bufferViews": document.views,
        "buffers": [{ "byteLength": document.bytes.len() }],
    });
    remove_nulls(&mut root);
    write_container(out, serde_json::to_vec(&root)?, &document.bytes)
}

/// glTF has no null: a property is there or it is not.
fn remove_nulls(value: &mut Value) {
    match value {
        Value::Object(properties) => {
            properties.retain(|_, property| !property.is_null());
            properties.values_mut().for_each(remove_nulls);
        }
        Value::Array(items) => items.iter_mut().for_each(remove_nulls),
        _ => {}
    }
}

/// A header and two chunks, each of a multiple of four bytes.
fn write_container(out: &mut dyn Write, mut json: Vec<u8>, binary: &[u8]) -> Result<()> {
    json.resize(json.len().next_multiple_of(4), b' ');
    const HEADER: usize = 12;
    const CHUNK_HEADER: usize = 8;
    let length =
        u32::try_from(HEADER + 2 * CHUNK_HEADER + json.len() + binary.len()).context("glTF holds at most 4 GB")?;
    out.write_all([*b"glTF", 2u32.to_le_bytes(), length.to_le_bytes()].as_flattened())?;
    for (kind, bytes) in [(b"JSON", &json[..]), (b"BIN\0", binary)] {
        out.write_all(&(bytes.len() as u32).to_le_bytes())?;
        out.write_all(kind)?;
        out.write_all(bytes)?;
    }
    Ok(())
}
