let Namespace = "Toy" in def C0 : Register<"c0">;
def Wrapped : ValueTypeByHwMode<[DefaultMode, Wide], [i64, c128]>;
def Capability : RegisterClass<"Toy", [Wrapped], 128, (add C0)> { let Size = 128; }
def FETCH : Op<(outs GPR32:$d), (ins unknown:$p)>;
def int_toy_fetch : Intrinsic<[llvm_i32_ty], [llvm_anyptr_ty], [IntrReadMem]>;
// Only the wide mode has capabilities, so it gets a rule of its own wherever a node wants a pointer.
def Wildcard : Pat<(i32 (load cPTR:$p)), (FETCH $p)>;
def Integer : Pat<(i32 (zextloadi8 GPR64:$p)), (FETCH $p)>;
def Concrete : Pat<(i32 (zextloadi16 Capability:$p)), (FETCH $p)>;
def Overloaded : Pat<(int_toy_fetch cPTR:$p), (FETCH $p)>;
def Nested : Pat<(i32 (sextloadi8 (ptradd cPTR:$p, (i64 4)))), (FETCH $p)>;
def NoInteger : Pat<(i32 (sextloadi16 (add cPTR:$p, 1))), (FETCH $p)>;
