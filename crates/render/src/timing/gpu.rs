//! The GPU's time for a frame, by its own timestamps. They are read when they come, a frame or
//! two later, so nothing waits for them.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use bevy::{
    prelude::*,
    render::{
        RenderApp, RenderStartup,
        renderer::{RenderContext, RenderDevice, RenderGraph, RenderGraphSystems, RenderQueue},
    },
};
use wgpu::{Buffer, BufferUsages, CommandEncoder, Features, MapMode, QuerySet, QueryType};

/// Of two timestamps.
const BYTES: u64 = 16;
/// Any more go untimed.
const FRAMES_IN_FLIGHT: usize = 4;

pub fn plugin(app: &mut App) {
    let clock = GpuClock::default();
    app.insert_resource(clock.clone());
    if let Some(renderer) = app.get_sub_app_mut(RenderApp) {
        let stop = stop.after(RenderGraphSystems::Render).before(RenderGraphSystems::Submit);
        renderer
            .insert_resource(clock)
            .add_systems(RenderStartup, make_queries)
            .add_systems(RenderGraph, (start.in_set(RenderGraphSystems::Begin), stop));
    }
}

#[derive(Resource, Clone, Default)]
pub struct GpuClock(Arc<Mutex<Readback>>);

#[derive(Default)]
struct Readback {
    free_buffers: Vec<Buffer>,
    latest: Option<f32>,
}

impl GpuClock {
    /// Seconds that the last finished frame took. Some GPUs have no clock.
    pub fn latest(&self) -> Option<f32> {
        self.readback().latest
    }

    fn readback(&self) -> MutexGuard<'_, Readback> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

#[derive(Resource)]
struct Timestamps {
    queries: QuerySet,
    resolved: Buffer,
}

impl Timestamps {
    /// An empty pass can write one on any GPU that has a clock.
    fn write(&self, encoder: &mut CommandEncoder, nth: u32) {
        let timestamp_writes = Some(wgpu::ComputePassTimestampWrites {
            query_set: &self.queries,
            beginning_of_pass_write_index: None,
            end_of_pass_write_index: Some(nth),
        });
        encoder.begin_compute_pass(&wgpu::ComputePassDescriptor { label: None, timestamp_writes });
    }
}

fn make_queries(mut commands: Commands, device: Res<RenderDevice>, clock: Res<GpuClock>) {
    let (device, label) = (device.wgpu_device(), Some("frame timestamps"));
    if !device.features().contains(Features::TIMESTAMP_QUERY) {
        return;
    }
    let buffer = |usage| {
        device.create_buffer(&wgpu::BufferDescriptor {
            label,
            size: BYTES,
            usage,
            mapped_at_creation: false,
        })
    };
    let readable = || buffer(BufferUsages::COPY_DST | BufferUsages::MAP_READ);
    clock.readback().free_buffers.resize_with(FRAMES_IN_FLIGHT, readable);
    commands.insert_resource(Timestamps {
        queries: device.create_query_set(&wgpu::QuerySetDescriptor {
            label,
            ty: QueryType::Timestamp,
            count: 2,
        }),
        resolved: buffer(BufferUsages::QUERY_RESOLVE | BufferUsages::COPY_SRC),
    });
}

fn start(stamps: If<Res<Timestamps>>, mut context: RenderContext) {
    stamps.write(context.command_encoder(), 0);
}

fn stop(
    stamps: If<Res<Timestamps>>,
    (clock, queue): (Res<GpuClock>, Res<RenderQueue>),
    mut context: RenderContext,
) {
    let Some(buffer) = clock.readback().free_buffers.pop() else {
        return;
    };
    let encoder = context.command_encoder();
    stamps.write(encoder, 1);
    encoder.resolve_query_set(&stamps.queries, 0..2, &stamps.resolved, 0);
    encoder.copy_buffer_to_buffer(&stamps.resolved, 0, &buffer, 0, BYTES);
    let (clock, tick) = (clock.clone(), queue.get_timestamp_period() * 1e-9);
    encoder.map_buffer_on_submit(&buffer.clone(), MapMode::Read, .., move |mapped| {
        let mut readback = clock.readback();
        readback.latest = mapped.ok().and_then(|()| {
            let bytes = buffer.get_mapped_range(..).to_vec();
            buffer.unmap();
            let [start, stop] = [0, 1].map(|nth| u64::from_le_bytes(bytes.as_chunks().0[nth]));
            (stop > start).then(|| (stop - start) as f32 * tick)
        });
        readback.free_buffers.push(buffer);
    });
}
