include "prelude.td"

// Stores a value, and returns the pointer moved on by a stride.
// Overload 0 is what the result points to. `i32*` tells it, and
// `ptr` does not: compare typed.ll with opaque.ll.
def int_demo_store_step : Intrinsic<
  [LLVMPointerType<llvm_any_ty>],
  [llvm_any_ty, LLVMPointerType<LLVMMatchType<0>>, llvm_i32_ty]>;

// The sound form: the value binds the overload, and the pointees
// only repeat it. It matches with either kind of pointer.
def int_demo_store_next : Intrinsic<
  [LLVMPointerType<LLVMMatchType<0>>],
  [llvm_any_ty, LLVMPointerType<LLVMMatchType<0>>, llvm_i32_ty]>;
