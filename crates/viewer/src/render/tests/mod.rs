//! Pictures of sketched maps, whose textures are of one colour each, and of real ones.

/// Makes tests of functions that take a GPU: one for the system's main backend, and on Linux one for OpenGL.
macro_rules! on_each_backend {
    ($($test:ident),* $(,)?) => {
        on_each_backend!(main_backend, PRIMARY: $($test),*);
        #[cfg(target_os = "linux")]
        on_each_backend!(opengl, GL: $($test),*);
    };
    ($module:ident, $backends:ident: $($test:ident),*) => {
        mod $module {
            $(#[test]
            fn $test() {
                super::$test(&crate::render::tests::fixture::gpu(wgpu::Backends::$backends));
            })*
        }
    };
}

mod bleeds;
mod changes;
mod colours;
mod fixture;
mod frames;
mod light;
mod live_pictures;
mod order;
mod portals;
mod shaders;
mod sky;
mod things;
