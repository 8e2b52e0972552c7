// Leaves out LLVM's own intrinsics, and keeps only its classes.
#define TEST_INTRINSICS_SUPPRESS_DEFS
include "llvm/IR/Intrinsics.td"

// llvm-tblgen accepts all three. Mend them, and the IR passes.

def int_demo_shift : Intrinsic<
  [llvm_i32_ty], [llvm_i32_ty, llvm_i32_ty], [ImmArg<ArgIndex<2>>]>;

def int_demo_prefetch : Intrinsic<
  [], [llvm_ptr_ty, llvm_i32_ty], [ImmArg<ArgIndex<0>>]>;

def int_demo_halt : Intrinsic<[llvm_void_ty], []>;
