include "llvm/IR/Intrinsics.td"

let TargetPrefix = "demo" in {
  // Multiplies to twice the width, then shifts right by a constant.
  def int_demo_widen_mul : DefaultAttrsIntrinsic<
    [llvm_anyint_ty],
    [LLVMTruncatedType<0>, LLVMTruncatedType<0>, llvm_i32_ty],
    [IntrNoMem, ImmArg<ArgIndex<2>>, Range<ArgIndex<2>, 0, 16>]>;

  // The results refer forward to the parameter.
  def int_demo_find_max : DefaultAttrsIntrinsic<
    [LLVMVectorElementType<0>,
     LLVMScalarOrSameVectorWidth<0, llvm_i1_ty>],
    [llvm_anyvector_ty],
    [IntrNoMem]>;
}
