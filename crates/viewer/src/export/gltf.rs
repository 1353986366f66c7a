//! A map's surfaces as binary glTF: one primitive for each picture, in map units, with y up and north along -z.

use std::{collections::BTreeMap, io::Write};

use anyhow::{Context, Result, ensure};
use glam::{DVec3, Vec3};
use image::{ImageEncoder, codecs::png::PngEncoder};
use serde_json::{Value, json};
use wadscope_geometry::{Finish, Origin, Paint, Part, Surface, World};
use wadscope_wad::RenderStyle;

use crate::{render::Source, view::style::Style};

/// glTF has no depth bias, so each edge stands this much further off its wall than the one before, as in SRB2.
const EDGE_GAP: f64 = 1.0 / 64.0;
/// Sector light is baked into vertex colours as Doom shows it from this far.
const LIGHT_DISTANCE: f32 = 192.0;

// glTF uses OpenGL's numbers.
const UNSIGNED_INT: u32 = 5125;
const FLOAT: u32 = 5126;
const NEAREST: u32 = 9728;
const LINEAR_MIPMAP_LINEAR: u32 = 9987;
const ARRAY_BUFFER: u32 = 34962;
const ELEMENT_ARRAY_BUFFER: u32 = 34963;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Coverage {
    Opaque,
    Mask,
    Blend,
}

#[derive(Default)]
struct Primitive {
    positions: Vec<[f32; 3]>,
    uvs: Vec<[f32; 2]>,
    colours: Vec<[f32; 4]>,
    indices: Vec<u32>,
}

impl Primitive {
    fn add(&mut self, surface: &Surface, colour: [f32; 4]) {
        let lift = match surface.origin {
            Origin::Wall { part: Part::Edge(slot), .. } => surface.normal * EDGE_GAP * f64::from(1 + slot as u8),
            _ => DVec3::ZERO,
        };
        let (first, whole) = (self.positions.len() as u32, surface.uv(surface.points()[0]).floor());
        for point in surface.points() {
            let position = (*point + lift).as_vec3();
            self.positions.push([position.x, position.z, -position.y]);
            self.uvs.push((surface.uv(*point) - whole).as_vec2().into());
            self.colours.push(colour);
        }
        // The seams of a wall make triangles without area, which only a rasteriser needs.
        let real =
            surface.triangles().zip(surface.corners()).filter(|(_, [a, b, c])| (b - a).cross(c - a).length() > 1e-9);
        self.indices.extend(real.flat_map(|(triangle, _)| triangle.map(|index| first + index)));
    }
}

#[derive(Default)]
struct Document {
    bytes: Vec<u8>,
    views: Vec<Value>,
    accessors: Vec<Value>,
}

impl Document {
    fn view(&mut self, bytes: &[u8], target: Option<u32>) -> usize {
        self.views
            .push(json!({ "buffer": 0, "byteOffset": self.bytes.len(), "byteLength": bytes.len(), "target": target }));
        self.bytes.extend(bytes);
        self.bytes.resize(self.bytes.len().next_multiple_of(4), 0);
        self.views.len() - 1
    }

    fn accessor<T: bytemuck::Pod>(&mut self, items: &[T], kind: &str, bounds: Option<[[f32; 3]; 2]>) -> usize {
        let (component, target) = match kind {
            "SCALAR" => (UNSIGNED_INT, ELEMENT_ARRAY_BUFFER),
            _ => (FLOAT, ARRAY_BUFFER),
        };
        let (view, [min, max]) =
            (self.view(bytemuck::cast_slice(items), Some(target)), [0, 1].map(|end| bounds.map(|bounds| bounds[end])));
        self.accessors.push(json!({ "bufferView": view, "componentType": component, "count": items.len(), "type": kind, "min": min, "max": max }));
        self.accessors.len() - 1
    }

    fn primitive(&mut self, primitive: &Primitive, material: usize) -> Value {
        let extreme = |pick: fn(Vec3, Vec3) -> Vec3| {
            primitive.positions.iter().map(|position| Vec3::from(*position)).reduce(pick).unwrap_or_default().into()
        };
        json!({
            "attributes": {
                "POSITION": self.accessor(&primitive.positions, "VEC3", Some([extreme(Vec3::min), extreme(Vec3::max)])),
                "TEXCOORD_0": self.accessor(&primitive.uvs, "VEC2", None),
                "COLOR_0": self.accessor(&primitive.colours, "VEC4", None),
            },
            "indices": self.accessor(&primitive.indices, "SCALAR", None),
            "material": material,
        })
    }
}

/// How a surface covers what is behind it, and its colour in linear light. glTF can only blend by alpha, so the
/// other styles are approximated by that.
fn finish(world: &World, style: &Style, surface: &Surface) -> (Coverage, [f32; 4]) {
    let level = surface.lighting.level;
    let light = level
        .source
        .map_or(0, |sector| world.map().sectors[sector].light)
        .saturating_add(level.offset.into())
        .clamp(0, 255) as f32;
    let darkness = (60.0 - light / 4.0 - 1280.0 / LIGHT_DISTANCE).clamp(0.0, 31.0) / 32.0;
    let tint = world.tint(&surface.lighting);
    let colour = if style.full_bright {
        Vec3::ONE
    } else {
        ((tint.keep + tint.wash).min(Vec3::ONE) * (1.0 - darkness)).powf(2.2)
    };
    let (coverage, alpha) = match surface.finish {
        Finish::Opaque => (Coverage::Opaque, 1.0),
        Finish::Masked => (Coverage::Mask, 1.0),
        Finish::Decal(blend) | Finish::Blended(blend) => {
            (Coverage::Blend, blend.alpha * if blend.style == RenderStyle::Translucent { 1.0 } else { 0.5 })
        }
    };
    (coverage, colour.extend(alpha).into())
}

pub(crate) fn write_glb(out: &mut dyn Write, world: &World, style: &Style) -> Result<()> {
    let mut groups = BTreeMap::<_, Primitive>::new();
    for surface in world
        .all_surfaces()
        .filter(|surface| style.shows(world, surface) && !matches!(surface.paint, Paint::Sky(_) | Paint::Fog))
    {
        let (coverage, colour) = finish(world, style, surface);
        groups
            .entry((Source::of(world, surface), surface.name.as_deref().unwrap_or("hole"), coverage))
            .or_default()
            .add(surface, colour);
    }
    groups.retain(|_, primitive| !primitive.indices.is_empty());
    ensure!(!groups.is_empty(), "{} has no surfaces to export", world.map().name);

    let (mut document, mut textures) = (Document::default(), BTreeMap::new());
    let (mut images, mut materials, mut primitives) = (Vec::new(), Vec::new(), Vec::new());
    for ((source, name, coverage), primitive) in &groups {
        let texture = *textures.entry(*source).or_insert(images.len());
        if texture == images.len() {
            let (picture, mut png) = (source.picture(world.textures()), Vec::new());
            PngEncoder::new(&mut png).write_image(
                picture.pixels().as_flattened(),
                picture.size().x,
                picture.size().y,
                image::ExtendedColorType::Rgba8,
            )?;
            images.push(json!({ "name": name, "bufferView": document.view(&png, None), "mimeType": "image/png" }));
        }
        primitives.push(document.primitive(primitive, materials.len()));
        let alpha_mode = ["OPAQUE", "MASK", "BLEND"][*coverage as usize];
        materials.push(json!({
            "name": name,
            "alphaMode": alpha_mode,
            "pbrMetallicRoughness": { "baseColorTexture": { "index": texture }, "metallicFactor": 0 },
            "extensions": { "KHR_materials_unlit": {} },
        }));
    }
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
        "textures": (0..images.len()).map(|image| json!({ "sampler": 0, "source": image })).collect::<Vec<_>>(),
        "images": images,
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
    let length = u32::try_from(12 + 8 + json.len() + 8 + binary.len()).context("glTF holds at most 4 GB")?;
    out.write_all([*b"glTF", 2u32.to_le_bytes(), length.to_le_bytes()].as_flattened())?;
    for (kind, bytes) in [(b"JSON", &json[..]), (b"BIN\0", binary)] {
        out.write_all(&(bytes.len() as u32).to_le_bytes())?;
        out.write_all(kind)?;
        out.write_all(bytes)?;
    }
    Ok(())
}
