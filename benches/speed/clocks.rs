//! Times a drawn frame: the CPU's side by the wall clock, and all its passes by the GPU's own.

use std::{
    sync::{Arc, Mutex, OnceLock},
    time::Instant,
};

use bevy::{
    prelude::*,
    render::{
        RenderApp,
        renderer::{
            PendingCommandBuffers, RenderAdapterInfo, RenderDevice, RenderGraph,
            RenderGraphSystems, RenderQueue,
        },
    },
};
use parapet::Game;
use parapet_core::Frame;
use wgpu::{BufferUsages, DeviceType, Features, MapMode, PollType, QueryType};

/// Of two timestamps.
const BYTES: u64 = 16;

/// The game's world and the renderer's share one.
#[derive(Resource, Clone, Default)]
struct Clocks {
    stamps: Arc<OnceLock<Stamps>>,
    encoded_at: Arc<Mutex<Option<Instant>>>,
}

/// Microseconds. Some GPUs have no clock.
pub struct Drawn {
    pub cpu: f64,
    pub gpu: Option<f64>,
}

struct Stamps {
    queries: wgpu::QuerySet,
    resolved: wgpu::Buffer,
    readable: wgpu::Buffer,
}

pub fn plugin(app: &mut App) {
    let clock = Clocks::default();
    let has_clock =
        |device: Res<RenderDevice>| device.features().contains(Features::TIMESTAMP_QUERY);
    let start = stamp::<0>.run_if(has_clock).in_set(RenderGraphSystems::Begin);
    let stop = (stamp::<1>.run_if(has_clock), note_encoded).chain();
    app.insert_resource(clock.clone()).sub_app_mut(RenderApp).insert_resource(clock).add_systems(
        RenderGraph,
        (start, stop.after(RenderGraphSystems::Render).before(RenderGraphSystems::Submit)),
    );
}

pub fn has_gpu(world: &World) -> bool {
    world.resource::<RenderAdapterInfo>().device_type != DeviceType::Cpu
}

/// It waits for the frame to be drawn, so neither side waits for the other while it is timed.
pub fn draw(game: &mut Game, frame: Frame) -> Result<Drawn> {
    let start = Instant::now();
    game.run(frame);
    let (end, world) = (Instant::now(), &*game.world_mut());
    let encoded_at =
        *world.resource::<Clocks>().encoded_at.lock().or(Err("the renderer failed"))?;
    // A software renderer does its drawing while the frame is submitted.
    let end = encoded_at.filter(|_| !has_gpu(world)).unwrap_or(end);
    Ok(Drawn { cpu: (end - start).as_secs_f64() * 1e6, gpu: wait_for_gpu(world)? })
}

fn note_encoded(clock: Res<Clocks>) -> Result {
    *clock.encoded_at.lock().or(Err("the game failed"))? = Some(Instant::now());
    Ok(())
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
    (clock, device): (Res<Clocks>, Res<RenderDevice>),
    mut pending: ResMut<PendingCommandBuffers>,
) {
    let stamps = clock.stamps.get_or_init(|| Stamps::new(device.wgpu_device()));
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
    pending.push([encoder.finish()]);
}

fn wait_for_gpu(world: &World) -> Result<Option<f64>> {
    let readable = world.resource::<Clocks>().stamps.get().map(|stamps| &stamps.readable);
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
