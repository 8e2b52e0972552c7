// The names that the file might have defined get no errors of their own.
include "llvm/Target/Target.td"
def ADD : Instruction { let Size = 4; }
def Wrong { int n = "text"; }
