// A small GlobalISel target. Edit a pattern, and watch the selection change.
include "machine.td"

// C++ this simple is evaluated. Other C++ is asked about: see `lowMask`.
def simm12 : Operand<i32>, ImmLeaf<i32, [{ return isInt<12>(Imm); }]>;

// Arithmetic. The larger pattern wins, so small constants go into ADDI.
def : Pat<(add GPR:$a, GPR:$b), (ADD GPR:$a, GPR:$b)>;
def : Pat<(add GPR:$a, simm12:$i), (ADDI GPR:$a, imm:$i)>;
def : Pat<(sub GPR:$a, GPR:$b), (SUB GPR:$a, GPR:$b)>;
def : Pat<(and GPR:$a, GPR:$b), (AND GPR:$a, GPR:$b)>;
def : Pat<(mul GPR:$a, GPR:$b), (MUL GPR:$a, GPR:$b)>;
def : Pat<(i32 imm:$i), (LI imm:$i)>;

// A fold, on subtargets that have it. `add` commutes: either order matches.
def HasMulAdd : Predicate<"Subtarget->hasMulAdd()">;
let Predicates = [HasMulAdd] in
def : Pat<(add (mul GPR:$a, GPR:$b), GPR:$c), (MADD GPR:$a, GPR:$b, GPR:$c)>;

// Loads and stores. As an address, GPR takes any pointer of 32 bits.
def : Pat<(i32 (load GPR:$p)), (LW GPR:$p, 0)>;
def : Pat<(i32 (load (ptradd GPR:$p, simm12:$i))), (LW GPR:$p, imm:$i)>;
def : Pat<(i32 (zextloadi8 GPR:$p)), (LBU GPR:$p, 0)>;
def : Pat<(store (i32 GPR:$v), GPR:$p), (SW GPR:$v, GPR:$p, 0)>;

// Elsewhere a pointer is not an i32. Delete these patterns, and ask why not.
def Ptr : PtrValueType<i32, 0>;
def : Pat<(Ptr (load GPR:$p)), (LW GPR:$p, 0)>;
def : Pat<(Ptr (ptradd (Ptr GPR:$p), (i32 GPR:$n))), (ADD GPR:$p, GPR:$n)>;

// C++ that tdlab cannot run. The answers are under Hooks.
def lowMask : ImmLeaf<i32, [{ return has_single_bit<uint64_t>(Imm + 1); }]>;
def maskWidth : SDNodeXForm<imm, [{
  return getImm(N, countr_one(N->getZExtValue()));
}]>;
def : GICustomOperandRenderer<"renderMaskWidth">, GISDNodeXFormEquiv<maskWidth>;
def : Pat<(and GPR:$a, lowMask:$m), (KEEP GPR:$a, (maskWidth imm:$m))>;

// GlobalISel has no equivalent of this node, so the pattern is skipped.
def toy_twice : SDNode<"ToyISD::TWICE", SDTIntUnaryOp>;
def : Pat<(toy_twice GPR:$a), (ADD GPR:$a, GPR:$a)>;
