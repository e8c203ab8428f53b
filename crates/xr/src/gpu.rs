//! The Vulkan device, which lasts as long as the game and is lent to each session in turn.

#![expect(unsafe_code, reason = "OpenXR takes Vulkan's raw handles")]

use std::{ffi::CStr, sync::Arc};

use ash::vk::Handle;
use bevy::{
    prelude::*,
    render::{
        RenderPlugin,
        renderer::{RenderAdapter, RenderAdapterInfo, RenderInstance, RenderQueue, WgpuWrapper},
        settings::RenderCreation,
    },
    tasks::block_on,
};
use bevy_mod_openxr::{
    graphics::{GraphicsBackend, GraphicsExt, GraphicsWrap, OxrManualGraphicsConfig},
    resources::SessionGraphicsCreateInfo,
    types::WgpuGraphics,
};
use openxr::Vulkan;
use wgpu::{Backends, DeviceType, InstanceDescriptor, hal::api::Vulkan as Hal};

use crate::runtime::{Headset, NoHeadset, app_info};

/// What runtimes ask for in order to share images with the game. Each is enabled where it exists.
const FOR_INSTANCE: [&CStr; 4] = [
    c"VK_KHR_external_fence_capabilities",
    c"VK_KHR_external_memory_capabilities",
    c"VK_KHR_external_semaphore_capabilities",
    c"VK_NV_external_memory_capabilities",
];
const FOR_DEVICE: [&CStr; 19] = [
    c"VK_EXT_external_memory_dma_buf",
    c"VK_KHR_bind_memory2",
    c"VK_KHR_dedicated_allocation",
    c"VK_KHR_external_fence",
    c"VK_KHR_external_fence_fd",
    c"VK_KHR_external_fence_win32",
    c"VK_KHR_external_memory",
    c"VK_KHR_external_memory_fd",
    c"VK_KHR_external_memory_win32",
    c"VK_KHR_external_semaphore",
    c"VK_KHR_external_semaphore_fd",
    c"VK_KHR_external_semaphore_win32",
    c"VK_KHR_get_memory_requirements2",
    c"VK_KHR_maintenance2",
    c"VK_KHR_win32_keyed_mutex",
    c"VK_NV_dedicated_allocation",
    c"VK_NV_external_memory",
    c"VK_NV_external_memory_win32",
    c"VK_NV_win32_keyed_mutex",
];

/// Draws on the headset's GPU, or with no headset, on the one that it will most likely have.
pub fn render_plugin(headset: Option<&Headset>) -> RenderPlugin {
    let sharing = sharing_config();
    let by_runtime = headset.and_then(|headset| {
        let instance = &headset.runtime.instance;
        instance.exts().khr_vulkan_enable2?;
        let made = instance.init_graphics(headset.system, sharing.as_ref());
        // Its GPU may be another, with other extensions.
        let made = made.or_else(|_| instance.init_graphics(headset.system, None));
        Some(made.inspect_err(|why| warn!("The runtime made no Vulkan device: {why}")).ok()?.0)
    });
    let graphics =
        by_runtime.or_else(|| Vulkan::init_fallback_graphics(&app_info(), &sharing?).ok());
    let Some(WgpuGraphics(device, queue, about, adapter, instance)) = graphics else {
        return default();
    };
    let render_creation = RenderCreation::manual(
        device.into(),
        RenderQueue(Arc::new(WgpuWrapper::new(queue))),
        RenderAdapterInfo(WgpuWrapper::new(about)),
        RenderAdapter(Arc::new(WgpuWrapper::new(adapter))),
        RenderInstance(Arc::new(WgpuWrapper::new(instance))),
    );
    RenderPlugin { render_creation, ..default() }
}

fn sharing_config() -> Option<OxrManualGraphicsConfig> {
    let backends = Backends::VULKAN;
    let vulkan =
        InstanceDescriptor { backends, ..InstanceDescriptor::new_without_display_handle() };
    let adapters = block_on(wgpu::Instance::new(vulkan).enumerate_adapters(backends));
    // In the order in which bevy_mod_openxr chooses.
    let kinds = [DeviceType::DiscreteGpu, DeviceType::IntegratedGpu, DeviceType::Other];
    let rank = |kind| kinds.iter().position(|it| *it == kind).unwrap_or(kinds.len());
    let best = adapters.iter().min_by_key(|adapter| rank(adapter.get_info().device_type))?;
    // SAFETY: the adapter is only asked what it supports.
    let (gpu, offered) = unsafe {
        let gpu = best.as_hal::<Hal>()?;
        let offered = gpu.shared_instance().entry().enumerate_instance_extension_properties(None);
        (gpu, offered.ok()?)
    };
    let is_offered =
        |name: &&CStr| offered.iter().any(|it| it.extension_name_as_c_str() == Ok(name));
    let is_supported = |name: &&CStr| gpu.physical_device_capabilities().supports_extension(name);
    Some(OxrManualGraphicsConfig {
        fallback_backend: GraphicsBackend::Vulkan(()),
        vk_instance_exts: FOR_INSTANCE.into_iter().filter(is_offered).collect(),
        vk_device_exts: FOR_DEVICE.into_iter().filter(is_supported).collect(),
    })
}

/// What a session needs in order to use the game's device, if the runtime can use it.
pub fn lend_device(
    headset: &Headset,
    device: &wgpu::Device,
    adapter: &wgpu::Adapter,
) -> Result<SessionGraphicsCreateInfo, NoHeadset> {
    let (instance, system) = (&headset.runtime.instance, headset.system);
    // SAFETY: neither handle is destroyed, and the device outlives every session.
    let handles = unsafe { device.as_hal::<Hal>().zip(adapter.as_hal::<Hal>()) };
    let (device, gpu) = handles.ok_or(NoHeadset::Gpu("a GPU with Vulkan 1.2".into()))?;
    let vulkan = device.shared_instance().raw_instance().handle().as_raw() as _;
    // OpenXR refuses a session until these two have been asked.
    instance
        .graphics_requirements::<Vulkan>(system)
        .map_err(NoHeadset::of("xrGetVulkanGraphicsRequirements"))?;
    // SAFETY: the handle is of a live instance.
    let physical_device = unsafe { instance.vulkan_graphics_device(system, vulkan) }
        .map_err(NoHeadset::of("xrGetVulkanGraphicsDevice"))?;
    if physical_device as u64 != device.raw_physical_device().as_raw() {
        return Err(NoHeadset::Gpu("another GPU than the one in use".into()));
    }
    if instance.exts().khr_vulkan_enable.is_some() {
        let needed = instance
            .vulkan_legacy_device_extensions(system)
            .map_err(NoHeadset::of("xrGetVulkanDeviceExtensions"))?;
        // Runtimes also list extensions that the GPU lacks, and do without those.
        let names = needed.split_whitespace().filter_map(|name| std::ffi::CString::new(name).ok());
        let left_out = names
            .filter(|name| gpu.physical_device_capabilities().supports_extension(name))
            .find(|name| !device.enabled_device_extensions().contains(&name.as_c_str()));
        if let Some(name) = left_out {
            return Err(NoHeadset::Gpu(format!("the Vulkan extension {}", name.to_string_lossy())));
        }
    }
    Ok(SessionGraphicsCreateInfo(GraphicsWrap::Vulkan(openxr::vulkan::SessionCreateInfo {
        instance: vulkan,
        physical_device,
        device: device.raw_device().handle().as_raw() as _,
        queue_family_index: device.queue_family_index(),
        queue_index: device.queue_index(),
    })))
}
