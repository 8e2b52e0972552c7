//! Grows the module's memory in few, large steps.
//!
//! The standard allocator grows it by 64 KiB at a time, and once it is large, V8 answers each growth with a full
//! garbage collection. Memory that is never touched costs only address space.

#![cfg(target_arch = "wasm32")]
#![expect(unsafe_code, reason = "an allocator cannot be written without it")]

use std::alloc::{GlobalAlloc, Layout, System};
use std::arch::wasm32::memory_size;
use std::sync::atomic::{AtomicUsize, Ordering};

const PAGE: usize = 64 << 10;
/// A small example stays below this, and takes no spare room.
const SMALL: usize = 24 << 20;
const SPARE: usize = 192 << 20;

#[global_allocator]
static ALLOCATOR: Roomy = Roomy { pages: AtomicUsize::new(SMALL / PAGE) };

struct Roomy {
    /// The size after room was last made.
    pages: AtomicUsize,
}

impl Roomy {
    #[inline]
    fn after(&self, block: *mut u8) -> *mut u8 {
        if memory_size::<0>() > self.pages.load(Ordering::Relaxed) {
            self.make_room();
        }
        block
    }

    /// The standard allocator keeps what is freed.
    #[cold]
    fn make_room(&self) {
        let spare = Layout::new::<[u8; SPARE]>();
        // SAFETY: the layout is not empty, and the block is freed with it, only if it was allocated.
        unsafe {
            let block = std::hint::black_box(System.alloc(spare));
            if !block.is_null() {
                System.dealloc(block, spare);
            }
        }
        self.pages.store(memory_size::<0>(), Ordering::Relaxed);
    }
}

// SAFETY: every request goes to `System` unchanged.
unsafe impl GlobalAlloc for Roomy {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        self.after(unsafe { System.alloc(layout) })
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        self.after(unsafe { System.realloc(block, layout, size) })
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        unsafe { System.dealloc(block, layout) }
    }
}
