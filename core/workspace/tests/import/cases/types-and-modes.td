def Split : Pat<(add Address:$a, Address:$b), (ADDA $a, $b)>;
// Only the wide mode is left.
def Narrowed : Pat<(i64 (sub Address:$a, Address:$b)), (ADDA $a, $b)>;
def AnyPointer : Pat<(store GPR32:$value, GPR64:$base), (STORE $value, $base)>;
def OnePointer : Pat<(p1 (and p1:$a, (i64 GPR64:$b))), (ADD64 $a, $b)>;
def Truncated : Pat<(i32 (trunc GPR64:$a)), (EXTRACT_SUBREG GPR64:$a, lo)>;
def Widened : Pat<(i64 (zext GPR32:$a)), (SUBREG_TO_REG (i64 0), GPR32:$a, lo)>;
def Paired : Pat<(v2i64 (build_vector GPR64:$a, GPR64:$b)), (REG_SEQUENCE Pairs, $a, even, $b, odd)>;
def Deep : Pat<(i32 (vecreduce_add Pairs:$a)), (EXTRACT_SUBREG Pairs:$a, odd_lo)>;
def Reinterpreted : Pat<(v4i32 (bitconvert (v4f32 VR:$a))), (v4i32 VR:$a)>;
def Physical : Pat<(sub W0, GPR32:$a), (NOT $a)>;
def int_toy_mix : Intrinsic<[llvm_i32_ty], [llvm_i32_ty, llvm_i32_ty], [IntrNoMem, ImmArg<ArgIndex<1>>]>;
def Mixed : Pat<(int_toy_mix GPR32:$a, 3), (NOT $a)>;
def Trap : Op<(outs), (ins), [(trap)]>;
def ByMode : RegClassByHwMode<[DefaultMode, Wide], [GPR32, GPR64]>;
def MUL : Binary<ByMode>;
def Chosen : Pat<(mul ByMode:$a, ByMode:$b), (MUL $a, $b)>;
