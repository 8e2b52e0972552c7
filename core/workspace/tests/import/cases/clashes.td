def Operands : Pat<(add GPR32:$a, GPR64:$b), (ADD $a, $b)>;
def Cast : Pat<(ctpop (i64 GPR32:$a)), (NOT $a)>;
def Kind : Pat<(fneg GPR32:$a), (NOT $a)>;
def Size : Pat<(i32 (zext GPR64:$a)), (NOT $a)>;
def Operand_ : Pat<(sub GPR64:$a, GPR64:$b), (ADD $a, $b)>;
def Roots : Pat<(f32 (sint_to_fp GPR32:$a)), (NOT $a)>;
def Modes : Pat<(f32 (bitconvert (f32 Address:$a))), (FADD $a, $a)>;
def Ambiguous : Pat<(store (add VR:$a, VR:$a), GPR64:$base), (STORE (COPY_TO_REGCLASS $a, GPR32), $base)>;
def Sound : Pat<(not GPR32:$a), (NOT $a)>;
