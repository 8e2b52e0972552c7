// What the gallery's target lacks: classes that differ, a mode, implicit operands and more kinds of checks.
let Namespace = "Toy" in {
  def FLAGS : Register<"flags">;
  def F0 : Register<"f0">;
}
def Low : RegisterClass<"Toy", [i32], 32, (trunc GPR, 4)>;
def High : RegisterClass<"Toy", [i32], 32, (shl GPR, 12)>;
def FPR : RegisterClass<"Toy", [f32, i64], 64, (add F0)>;
def FPRBank : RegisterBank<"FPRB", [FPR]>;
def FarPtr : PtrValueType<i64, 7>;

class Unary<DAGOperand result, DAGOperand operand> : ToyInstruction<(outs result:$d), (ins operand:$a)>;
class Binary<DAGOperand right = GPR> : ToyInstruction<(outs GPR:$d), (ins GPR:$a, right:$b)>;

def ABS : Unary<High, Low>;
def : Pat<(abs Low:$a), (ABS Low:$a)>;

let Defs = [FLAGS] in def NOT : Unary<GPR, GPR>;
def : Pat<(xor GPR:$a, -1), (NOT GPR:$a)>;
def : Pat<(or GPR:$a, GPR:$b), (NOT (AND (NOT GPR:$a), (NOT GPR:$b)))>;
def : Pat<(xor GPR:$a, GPR:$a), (LI 0)>;

def SLT : Binary;
def : Pat<(i32 (setlt GPR:$a, GPR:$b)), (SLT GPR:$a, GPR:$b)>;

let mayLoad = true in def SUBM : Binary;
def : Pat<(sub GPR:$a, (i32 (load GPR:$p))), (SUBM GPR:$a, GPR:$p)>;

let mayRaiseFPException = true in def FSQRT : Unary<FPR, FPR>;
def : Pat<(f32 (fsqrt FPR:$a)), (FSQRT FPR:$a)>;

def REV : Unary<GPR, GPR>;
def int_toy_reverse : Intrinsic<[llvm_i32_ty], [llvm_i32_ty], [IntrNoMem]>;
def : Pat<(int_toy_reverse GPR:$a), (REV GPR:$a)>;

def Wide : HwMode<[]>;
def Word : ValueTypeByHwMode<[DefaultMode, Wide], [i32, i64]>;
def Always32 : ValueTypeByHwMode<[DefaultMode, Wide], [i32, i32]>;
def POP : Unary<GPR, GPR>;
def : Pat<(i32 (ctpop (Word GPR:$a))), (POP GPR:$a)>;
def : Pat<(bswap (Always32 GPR:$a)), (REV GPR:$a)>;

def Address : ComplexPattern<i32, 2, "selectAddress">;
def GIAddress : GIComplexOperandMatcher<s32, "selectAddress">, GIComplexPatternEquiv<Address>;
def LH : ToyInstruction<(outs GPR:$d), (ins GPR:$p, i32imm:$offset)>;
def : Pat<(i32 (sextloadi16 (Address GPR:$p, i32imm:$offset))), (LH GPR:$p, i32imm:$offset)>;

let isTerminator = true, isBarrier = true, isBranch = true in
def JUMP : ToyInstruction<(outs), (ins unknown:$to)>;
def : Pat<(br bb:$to), (JUMP bb:$to)>;

def G_TOY : GenericInstruction {
  let Namespace = "Toy";
  let OutOperandList = (outs);
  let InOperandList = (ins type0:$a);
}

def Half : RegClassByHwMode<[DefaultMode, Wide], [Low, High]>;
def CLZ : Unary<GPR, Half>;
def : Pat<(i32 (ctlz GPR:$a)), (CLZ (i32 GPR:$a))>;
