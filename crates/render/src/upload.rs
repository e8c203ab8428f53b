//! Sends a large picture to the GPU a few rows at a time, for one that arrives during play.

use std::{
    collections::VecDeque,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
};

use bevy::{
    prelude::*,
    render::{
        Render, RenderApp, RenderSystems, render_asset::RenderAssets, renderer::RenderQueue,
        texture::GpuImage,
    },
};

const BYTES_IN_FRAME: usize = 1 << 19;

pub fn plugin(app: &mut App) {
    let uploads = GradualUploads::default();
    app.insert_resource(uploads.clone());
    if let Some(renderer) = app.get_sub_app_mut(RenderApp) {
        renderer
            .insert_resource(uploads)
            .add_systems(Render, send_rows.in_set(RenderSystems::PrepareResources));
    }
}

#[derive(Resource, Clone, Default)]
pub struct GradualUploads(Arc<Mutex<VecDeque<Upload>>>);

struct Upload {
    image: Handle<Image>,
    data: Vec<u8>,
    rows_sent: u32,
}

impl GradualUploads {
    /// It must have one layer and one level. It can be bound at once, and is black until it is sent.
    pub fn add(&self, mut image: Image, images: &mut Assets<Image>) -> Handle<Image> {
        let (data, image) = (image.data.take(), images.add(image));
        self.overwrite(image.clone(), data.unwrap_or_default());
        image
    }

    pub fn overwrite(&self, image: Handle<Image>, data: Vec<u8>) {
        self.queue().extend((!data.is_empty()).then_some(Upload { image, data, rows_sent: 0 }));
    }

    pub fn are_done(&self) -> bool {
        self.queue().is_empty()
    }

    fn queue(&self) -> MutexGuard<'_, VecDeque<Upload>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

fn send_rows(
    uploads: Res<GradualUploads>,
    images: Res<RenderAssets<GpuImage>>,
    queue: Res<RenderQueue>,
) {
    uploads.queue().pop_front_if(|upload| {
        let Some(GpuImage { texture, .. }) = images.get(&upload.image) else {
            return false;
        };
        let (row, from) = (upload.data.len() / texture.height() as usize, upload.rows_sent);
        let rows = (BYTES_IN_FRAME.div_ceil(row) as u32).min(texture.height() - from);
        queue.write_texture(
            wgpu::TexelCopyTextureInfo {
                origin: wgpu::Origin3d { x: 0, y: from, z: 0 },
                ..texture.as_image_copy()
            },
            &upload.data[from as usize * row..][..rows as usize * row],
            wgpu::TexelCopyBufferLayout { bytes_per_row: Some(row as u32), ..default() },
            wgpu::Extent3d { height: rows, ..texture.size() },
        );
        upload.rows_sent += rows;
        upload.rows_sent == texture.height()
    });
}
