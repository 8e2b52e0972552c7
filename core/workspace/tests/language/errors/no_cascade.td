// One slip gives one error, however much depends on it.
class Insn : Missing { int Size = Width; let Encoding = 1; }
def ADD : Insn { let Latency = 2; }
def Alias { Insn To = ADD; int Size = !add(ADD.Size, 1); }
multiclass Pair { def _lo : Insn; def _hi }
defm MUL : Pair;
def Uses { Insn Both = MUL_hi; Insn Late = !cast<Insn>("MUL_lo"); }
def Sound { int Fine = 1; }
