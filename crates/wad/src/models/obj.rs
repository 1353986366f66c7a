//! Wavefront's models. ZDoom takes a material's name for that of a picture, and reads no file of materials.

use glam::{Vec2, Vec3};

use super::{Mesh, MeshVertex, ModelBudget, Part, WHITE};
use crate::{Name, error::Cause, limits, text::text_of};

pub(super) fn read(bytes: &[u8], budget: &mut ModelBudget) -> Result<Vec<Part>, Cause> {
    let mut positions = Vec::new();
    let mut uvs = Vec::new();
    let mut parts: Vec<Part> = Vec::new();
    let mut material = Some(Name::default());
    for (number, line) in (1..).zip(text_of(bytes).lines()) {
        let mut words = line.split('#').next().unwrap_or_default().split_whitespace();
        let mistake = || format!("line {number} is malformed");
        match Name::new(words.next().unwrap_or_default()).as_str() {
            "V" => {
                let [x, up, back] = numbers(words).ok_or_else(mistake)?;
                positions.push(Vec3::new(x, -back, up));
            }
            "VT" => {
                let [u, v] = numbers(words.chain(["0"])).ok_or_else(mistake)?;
                uvs.push(Vec2::new(u, 1.0 - v));
            }
            "USEMTL" => material = Some(Name::new(words.next().unwrap_or_default().trim_matches('"'))),
            "F" => {
                // A polygon has fewer triangles than corners.
                budget.spend(2 * words.clone().count())?;
                let corners: Option<Vec<_>> = words.map(|word| corner(word, &positions, &uvs)).collect();
                let corners = corners.ok_or_else(mistake)?;
                parts.extend(material.take().map(|name| (name, Mesh::default())));
                parts.last_mut().into_iter().for_each(|(_, mesh)| mesh.add_polygon(&corners));
            }
            _ => {}
        }
        if parts.len() > limits::MODEL_PARTS {
            return Err(format!("it has more materials than the limit of {}", limits::MODEL_PARTS));
        }
    }
    Ok(parts)
}

fn numbers<'a, const N: usize>(mut words: impl Iterator<Item = &'a str>) -> Option<[f32; N]> {
    let mut numbers = [0.0; N];
    for number in &mut numbers {
        *number = words.next()?.parse().ok().filter(|number: &f32| number.is_finite())?;
    }
    Some(numbers)
}

/// `7`, `7/2`, `7/2/5` or `7//5`.
fn corner(word: &str, positions: &[Vec3], uvs: &[Vec2]) -> Option<MeshVertex> {
    let mut indices = word.split('/');
    let position = element(positions, indices.next()?)?;
    let uv = indices.next().filter(|index| !index.is_empty()).map_or(Some(Vec2::ZERO), |index| element(uvs, index))?;
    Some(MeshVertex { position, uv, colour: WHITE })
}

/// Counted from 1, or backward from -1.
fn element<T: Copy>(list: &[T], index: &str) -> Option<T> {
    let index: isize = index.parse().ok()?;
    list.get(if index < 0 { list.len().checked_add_signed(index)? } else { index.unsigned_abs().checked_sub(1)? })
        .copied()
}
