def custom : SDNode<"ToyISD::CUSTOM", SDTIntUnaryOp>;
def checked : PatFrag<(ops node:$a), (ctpop node:$a), [{ return check(N); }]>;
def sometimes : PatFrags<(ops node:$a), [(custom node:$a), (cttz node:$a)]>;
def scaled : ComplexPattern<i32, 1, "selectScaled">;
def halve : SDNodeXForm<imm, [{ return halve(N); }]>;
def NoEquivalent : Pat<(custom GPR32:$a), (NOT $a)>;
def PlainCpp : Pat<(checked GPR32:$a), (NOT $a)>;
def Partly : Pat<(sometimes GPR32:$a), (NOT $a)>;
def NoMatcher : Pat<(ctlz scaled:$a), (NOT scaled:$a)>;
def NoRenderer : Pat<(sub GPR32:$a, imm:$i), (ADDI $a, (halve imm:$i))>;
def AnyCondition : Pat<(i32 (setcc GPR32:$a, GPR32:$b, SETOLT)), (ADD $a, $b)>;
def NoClass : Pat<(i32 (trunc i64:$a)), (EXTRACT_SUBREG $a, lo)>;
def OperandLeaf : Pat<(sub GPR32:$a, i32imm:$i), (ADDI $a, $i)>;
def CMP : Op<(outs), (ins GPR32:$a), [(set FLAGS, (bswap GPR32:$a))]> { let Defs = [FLAGS]; }
