include "pointees-prelude.td"

def int_t_fixed : Intrinsic<[LLVMType<nxv2i64>], [Pointer<LLVMType<v4f32>, 3>, LLVMType<x86mmx>, LLVMType<funcref>, LLVMType<isVoid>]>;
def int_t_whole : Intrinsic<[], [LLVMType<iPTRAny, true>]>;
def int_t_next : Intrinsic<[Pointer<LLVMMatchType<0>>], [any, Pointer<LLVMMatchType<0>>]>;
def int_t_pair : Intrinsic<[anyint, LLVMScalarOrSameVectorWidth<0, i1>]>;
def int_t_gather : Intrinsic<[anyvector], [LLVMVectorOfAnyPointersToElt<0>, LLVMPointerToElt<0>, anyvector, LLVMHalfElementsVectorType<1>]>;
