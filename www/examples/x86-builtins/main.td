include "llvm/IR/Intrinsics.td"

// ClangBuiltin ties a C name to an intrinsic: a call of the one is a call of
// the other. ImmArg makes the third argument one that must be constant.
let TargetPrefix = "x86" in
def int_x86_demo_blend
    : ClangBuiltin<"__builtin_ia32_demo_blend">,
      DefaultAttrsIntrinsic<[llvm_v4f32_ty],
                            [llvm_v4f32_ty, llvm_v4f32_ty, llvm_i8_ty],
                            [IntrNoMem, ImmArg<ArgIndex<2>>]>;
