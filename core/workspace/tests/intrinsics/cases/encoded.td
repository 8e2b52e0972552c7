#define TEST_INTRINSICS_SUPPRESS_DEFS
include "llvm/IR/Intrinsics.td"

def int_t_halt : Intrinsic<[]>;
def int_t_same : Intrinsic<[llvm_anyint_ty], [LLVMMatchType<0>]>;
def int_t_any : Intrinsic<[], [llvm_any_ty]>;
def int_t_fixed : Intrinsic<[llvm_v4f32_ty], [LLVMQualPointerType<3>, llvm_x86mmx_ty, LLVMType<nxv2i64>, llvm_externref_ty]>;
def int_t_widths : Intrinsic<[llvm_anyint_ty], [LLVMExtendedType<0>, LLVMTruncatedType<0>]>;
def int_t_lanes : Intrinsic<[llvm_anyvector_ty], [LLVMSubdivide2VectorType<0>, LLVMSubdivide4VectorType<0>, LLVMVectorOfBitcastsToInt<0>, LLVMOneNthElementsVectorType<0, 3>]>;
def int_t_split : Intrinsic<[LLVMVectorElementType<0>, LLVMScalarOrSameVectorWidth<0, llvm_i1_ty>], [llvm_anyvector_ty]>;
def int_t_gather : Intrinsic<[llvm_anyvector_ty], [LLVMVectorOfAnyPointersToElt<0>, llvm_anyint_ty, LLVMMatchType<1>]>;
def int_t_log : Intrinsic<[], [llvm_ptr_ty, llvm_vararg_ty]>;
def int_t_note : Intrinsic<[], [llvm_metadata_ty, llvm_metadata_ty]>;
def int_t_imm : Intrinsic<[], [llvm_i8_ty, llvm_float_ty], [ImmArg<ArgIndex<0>>, Range<ArgIndex<0>, -2, 3>, ImmArg<ArgIndex<1>>]>;
def int_t_while : Intrinsic<[llvm_anyint_ty]>;
def int_t_while_c16 : Intrinsic<[llvm_aarch64_svcount_ty]>;
def int_t_renamed : Intrinsic<[], [], [], "llvm.t.under_score">;
