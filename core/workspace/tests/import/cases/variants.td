// Operands that differ only in name give no second variant.
def Plain : Pat<(add GPR32:$a, GPR32:$b), (ADD $a, $b)>;
// A constant stays on the right.
def Immediate : Pat<(add GPR32:$a, simm8:$i), (ADDI $a, simm8:$i)>;
def Left : Pat<(and simm8:$i, GPR32:$a), (ADDI $a, simm8:$i)>;
def Commuted : Pat<(add (mul GPR32:$a, GPR32:$b), GPR32:$c), (MADD $a, $b, $c)>, Requires<[HasMul, Always, HasMul]>;
def Reassociated : Pat<(xor (xor GPR32:$a, (ctpop GPR32:$b)), GPR32:$c), (MADD $a, $b, $c)>;
// A repeated name tells variants apart.
def Repeated : Pat<(or (sub GPR32:$a, GPR32:$b), GPR32:$a), (ADD $a, $b)>;
// A variant that is another pattern's source is left out, even if that one is ignored.
def Covered : Pat<(smin (ctlz GPR32:$a), GPR32:$b), (ADD $a, $b)>;
let GISelShouldIgnore = 1 in
def Covering : Pat<(smin GPR32:$b, (ctlz GPR32:$a)), (MADD $a, $b, $b)>;
let AddedComplexity = 20 in
def Preferred : Pat<(sub GPR32:$a, GPR32:$b), (ADD $a, (NOT $b))>;
