// A small target with two modes, sub-registers, tuples and hooks.
include "llvm/Target/Target.td"

def ToyInstructions : InstrInfo;
def Toy : Target { let InstructionSet = ToyInstructions; }

def IsWide : Predicate<"Subtarget->isWide()">;
def HasMul : Predicate<"Subtarget->hasMul()">;
def Always : Predicate<"">;
def Wide : HwMode<[IsWide]>;
def Word : ValueTypeByHwMode<[DefaultMode, Wide], [i32, i64]>;
def p1 : PtrValueType<i64, 1>;

let Namespace = "Toy" in {
  def lo : SubRegIndex<32>;
  def even : SubRegIndex<64>;
  def odd : SubRegIndex<64, 64>;
  def odd_lo : ComposedSubRegIndex<odd, lo>;
  foreach n = 0...3 in {
    def W#n : Register<"w"#n>;
    def X#n : Register<"x"#n> { let SubRegs = [!cast<Register>("W"#n)]; let SubRegIndices = [lo]; }
    def A#n : Register<"a"#n>;
    def F#n : Register<"f"#n>;
    def V#n : Register<"v"#n>;
  }
  def FLAGS : Register<"flags">;
}
def GPR32 : RegisterClass<"Toy", [i32], 32, (sequence "W%u", 0, 3)>;
def Low32 : RegisterClass<"Toy", [i32], 32, (trunc GPR32, 3)>;
def High32 : RegisterClass<"Toy", [i32], 32, (shl GPR32, 1)>;
def GPR64 : RegisterClass<"Toy", [i64], 64, (sequence "X%u", 0, 3)>;
def Tuples : RegisterTuples<[even, odd], [(decimate GPR64, 2), (decimate (shl GPR64, 1), 2)]>;
def Pairs : RegisterClass<"Toy", [v2i64], 128, (add Tuples)>;
def Address : RegisterClass<"Toy", [Word], 32, (sequence "A%u", 0, 3)> { let Size = 64; }
def FPR : RegisterClass<"Toy", [f32], 32, (sequence "F%u", 0, 3)>;
def VR : RegisterClass<"Toy", [v4i32, v8i16, v4f32], 128, (sequence "V%u", 0, 3)>;
def Flags : RegisterClass<"Toy", [i32], 32, (add FLAGS)> { let isAllocatable = false; }
def IntegerBank : RegisterBank<"GPRB", [Pairs, Address]>;
def FloatBank : RegisterBank<"FPRB", [FPR, VR]>;

def simm8 : Operand<i32>, ImmLeaf<i32, [{ return isInt<8>(Imm); }]>;
def negate : SDNodeXForm<imm, [{ return negate(N); }]>;
def : GICustomOperandRenderer<"renderNegated">, GISDNodeXFormEquiv<negate>;
def negated : ImmLeaf<i32, [{ return isInt<8>(-Imm); }], negate>;
def indexed : ComplexPattern<i64, 2, "selectIndexed">;
def gi_indexed : GIComplexOperandMatcher<s64, "selectIndexed">, GIComplexPatternEquiv<indexed>;
def shift : OperandWithDefaultOps<i32, (ops (i32 0))>;

class Op<dag outs, dag ins, list<dag> pattern = []> : Instruction {
  let Namespace = "Toy";
  let OutOperandList = outs;
  let InOperandList = ins;
  let Pattern = pattern;
}
class Binary<DAGOperand class_> : Op<(outs class_:$d), (ins class_:$a, class_:$b)>;
def ADD : Binary<GPR32>;
def ADD64 : Binary<GPR64>;
def ADDA : Binary<Address>;
def FADD : Binary<FPR>;
def VADD : Binary<VR>;
def ADDI : Op<(outs GPR32:$d), (ins GPR32:$a, simm8:$i, shift:$s)>;
def MADD : Op<(outs GPR32:$d), (ins GPR32:$a, GPR32:$b, GPR32:$c)>;
def NOT : Op<(outs GPR32:$d), (ins GPR32:$a)>;
def LOAD : Op<(outs GPR32:$d), (ins GPR64:$base, i32imm:$offset)>;
def STORE : Op<(outs), (ins GPR32:$value, GPR64:$base)>;
