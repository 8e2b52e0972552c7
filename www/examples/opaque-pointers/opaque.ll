; With opaque pointers the first can never match, and LLVM 14 blames
; the types of its arguments.
declare ptr @llvm.demo.store.step.i32.i16(i16, ptr, i32)
declare ptr @llvm.demo.store.next.i32(i32, ptr, i32)
