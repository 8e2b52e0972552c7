def Narrow : RegClassByHwMode<[DefaultMode, Wide], [GPR32, Low32]>;
def Long : RegClassByHwMode<[DefaultMode, Wide], [GPR64, GPR64]>;
def REV : Op<(outs Narrow:$d), (ins GPR32:$a)>;
def OfResult : Pat<(i64 (zext GPR32:$a)), (SUBREG_TO_REG (i64 0), (REV $a), lo)>;
def ByType : Pat<(i64 (add Long:$b, (anyext GPR32:$a))), (INSERT_SUBREG Long:$b, GPR32:$a, lo)>;
// As a leaf of a result, it names no class.
def Copied : Pat<(i32 (bswap GPR32:$a)), (COPY_TO_REGCLASS $a, Narrow)>;
def Extracted : Pat<(i32 (trunc Long:$a)), (EXTRACT_SUBREG Long:$a, lo)>;
def Widened : Pat<(i64 (sext Narrow:$a)), (SUBREG_TO_REG (i64 0), Narrow:$a, lo)>;
def Bare : Pat<(abs Narrow:$a), (i32 Narrow:$a)>;
