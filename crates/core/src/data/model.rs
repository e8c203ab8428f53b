//! Reads the named nodes and the shape of a glTF scene, with no renderer.

use std::collections::BTreeMap;

use bevy::prelude::*;

use super::{digest::digest_of_parts, error::DataError, files::Files};
use crate::math::Pose;

/// Nodes in one scene. It also ends the walk through a file whose nodes form a loop.
const MOST_NODES: usize = 4096;

pub struct Model {
    path: String,
    nodes: BTreeMap<String, Pose>,
    /// Every vertex, in the scene's frame.
    pub points: Vec<Vec3>,
}

impl Model {
    pub fn load(files: &Files, path: &str, scene: usize) -> Result<Self, DataError> {
        let file = gltf::Gltf::from_slice(files.bytes(path)?)
            .map_err(|error| DataError::new(path, error))?;
        let roots = file.scenes().nth(scene);
        let roots = roots.ok_or_else(|| DataError::new(path, format!("has no scene {scene}")))?;
        let mut model = Self { path: path.into(), nodes: BTreeMap::new(), points: Vec::new() };
        let mut waiting: Vec<_> = roots.nodes().map(|node| (node, Mat4::IDENTITY)).collect();
        for _ in 0..MOST_NODES {
            let Some((node, parent)) = waiting.pop() else {
                return Ok(model);
            };
            let matrix = parent * Mat4::from_cols_array_2d(&node.transform().matrix());
            let (_, rot, pos) = matrix.to_scale_rotation_translation();
            if let Some(name) = node.name() {
                let pose = Pose::new(pos, rot.normalize());
                model.nodes.insert(name.into(), pose);
            }
            for primitive in node.mesh().iter().flat_map(gltf::Mesh::primitives) {
                let reader = primitive.reader(|_| file.blob.as_deref());
                let positions = reader.read_positions().into_iter().flatten();
                let placed = positions.map(|point| matrix.transform_point3(point.into()));
                model.points.extend(placed);
            }
            waiting.extend(node.children().map(|child| (child, matrix)));
        }
        Err(DataError::new(path, format!("has over {MOST_NODES} nodes")))
    }

    pub(crate) fn digest(&self) -> u64 {
        let bytes = |numbers: &[f32]| numbers.iter().flat_map(|it| it.to_le_bytes()).collect();
        let nodes = self.nodes.iter().flat_map(|(name, pose)| {
            [name.clone().into_bytes(), bytes(&pose.pos.to_array()), bytes(&pose.rot.to_array())]
        });
        let points: Vec<_> = self.points.iter().flat_map(Vec3::to_array).collect();
        digest_of_parts(nodes.chain([bytes(&points)]))
    }

    pub fn optional_node(&self, name: &str) -> Option<Pose> {
        self.nodes.get(name).copied().filter(|pose| pose.is_valid())
    }

    pub fn node(&self, name: &str) -> Result<Pose, DataError> {
        self.optional_node(name)
            .ok_or_else(|| DataError::new(&self.path, format!("has no node named `{name}`")))
    }
}
