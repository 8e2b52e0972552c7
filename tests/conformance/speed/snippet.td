include "llvm/Target/Target.td"
