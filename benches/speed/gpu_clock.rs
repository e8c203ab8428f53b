//! Times all of a frame's passes by the GPU's own clock.

use std::sync::{Arc, OnceLock};

use bevy::{
    prelude::*,
    render::{
        RenderApp,
        renderer::{
            PendingCommandBuffers, RenderDevice, RenderGraph, RenderGraphSystems, RenderQueue,
        },
    },
};
use wgpu::{BufferUsages, Features, MapMode, PollType, QueryType};

/// Of two timestamps.
const BYTES: u64 = 16;

/// The game's world and the renderer's share one.
#[derive(Resource, Clone, Default)]
pub struct GpuClock(Arc<OnceLock<Stamps>>);

struct Stamps {
    queries: wgpu::QuerySet,
    resolved: wgpu::Buffer,
    readable: wgpu::Buffer,
}

pub fn plugin(app: &mut App) {
    let clock = GpuClock::default();
    let (start, stop) = (
        stamp::<0>.in_set(RenderGraphSystems::Begin),
        stamp::<1>.after(RenderGraphSystems::Render).before(RenderGraphSystems::Submit),
    );
    let has_clock =
        |device: Res<RenderDevice>| device.features().contains(Features::TIMESTAMP_QUERY);
    app.insert_resource(clock.clone())
        .sub_app_mut(RenderApp)
        .insert_resource(clock)
        .add_systems(RenderGraph, (start, stop).distributive_run_if(has_clock));
}

impl Stamps {
    fn new(device: &wgpu::Device) -> Self {
        let buffer = |usage| {
            let (label, size, mapped_at_creation) = (None, BYTES, false);
            device.create_buffer(&wgpu::BufferDescriptor { label, size, usage, mapped_at_creation })
        };
        let queries = wgpu::QuerySetDescriptor { label: None, ty: QueryType::Timestamp, count: 2 };
        Self {
            queries: device.create_query_set(&queries),
            resolved: buffer(BufferUsages::QUERY_RESOLVE | BufferUsages::COPY_SRC),
            readable: buffer(BufferUsages::COPY_DST | BufferUsages::MAP_READ),
        }
    }
}

fn stamp<const NTH: u32>(
    (clock, device): (Res<GpuClock>, Res<RenderDevice>),
    mut pending: ResMut<PendingCommandBuffers>,
) {
    let stamps = clock.0.get_or_init(|| Stamps::new(device.wgpu_device()));
    let mut encoder = device.create_command_encoder(&default());
    let timestamp_writes = Some(wgpu::ComputePassTimestampWrites {
        query_set: &stamps.queries,
        beginning_of_pass_write_index: None,
        end_of_pass_write_index: Some(NTH),
    });
    encoder.begin_compute_pass(&wgpu::ComputePassDescriptor { label: None, timestamp_writes });
    if NTH == 1 {
        encoder.resolve_query_set(&stamps.queries, 0..2, &stamps.resolved, 0);
        encoder.copy_buffer_to_buffer(&stamps.resolved, 0, &stamps.readable, 0, BYTES);
    }
    pending.push_encoder(encoder);
}

/// Waits for the frame to be drawn, and gives the microseconds that it took, if the GPU has a clock.
pub fn wait_for_frame(world: &World) -> Result<Option<f64>> {
    let readable = world.resource::<GpuClock>().0.get().map(|stamps| &stamps.readable);
    readable.inspect(|buffer| buffer.map_async(MapMode::Read, .., |_| {}));
    world.resource::<RenderDevice>().poll(PollType::wait_indefinitely())?;
    let Some(buffer) = readable else {
        return Ok(None);
    };
    let bytes = buffer.get_mapped_range(..).to_vec();
    buffer.unmap();
    let [start, stop] = [0, 1].map(|nth| u64::from_le_bytes(bytes.as_chunks().0[nth]));
    let tick = f64::from(world.resource::<RenderQueue>().get_timestamp_period());
    Ok(Some(stop.saturating_sub(start) as f64 * tick / 1000.0))
}
