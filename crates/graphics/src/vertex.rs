//! The vertex attributes that the level's meshes have besides Bevy's.

use bevy::mesh::{MeshVertexAttribute, VertexFormat};

pub const PLACE: MeshVertexAttribute =
    MeshVertexAttribute::new("Place", 0x7061_7261, VertexFormat::Float32x4);
pub const CHART: MeshVertexAttribute =
    MeshVertexAttribute::new("Chart", 0x7061_7262, VertexFormat::Uint32x4);
