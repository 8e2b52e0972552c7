#define TEST_INTRINSICS_SUPPRESS_DEFS
include "llvm/IR/Intrinsics.td"

def unprefixed : Intrinsic<[]>;
def int_foreign : Intrinsic<[], [], [], "other.name">;
let TargetPrefix = "t" in def int_ts_halt : Intrinsic<[]>;
def int_a_b : Intrinsic<[]>;
def int_again : Intrinsic<[], [], [], "llvm.a.b">;
def int_abs : Intrinsic<[llvm_anyint_ty]>;
def int_abs_diff : Intrinsic<[]>;
def int_abs_v4 : Intrinsic<[]>;
def int_beyond : Intrinsic<[llvm_i32_ty], [llvm_anyint_ty, LLVMMatchType<1>]>;
def int_inner : Intrinsic<[llvm_anyint_ty], [LLVMScalarOrSameVectorWidth<0, LLVMMatchType<1>>]>;
def int_voids : Intrinsic<[llvm_void_ty], [llvm_vararg_ty, llvm_i32_ty]>;
def int_astray : Intrinsic<[], [llvm_i32_ty], [NoUndef<RetIndex>, NoCapture<ArgIndex<1>>]>;
def int_never : Intrinsic<[], [llvm_anyvector_ty, llvm_i8_ty], [ImmArg<ArgIndex<0>>, Range<ArgIndex<1>, 4, 4>]>;
def int_lane : Intrinsic<[LLVMVectorElementType<0>, LLVMExtendedType<1>], [llvm_anyptr_ty, llvm_anyfloat_ty]>;
def int_vanishes : Intrinsic<[llvm_exnref_ty], [llvm_i32_ty]>;
multiclass Pair { def _one : Intrinsic<[llvm_void_ty]>; }
defm int_made : Pair;
