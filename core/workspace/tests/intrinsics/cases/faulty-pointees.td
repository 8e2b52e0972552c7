include "pointees-prelude.td"

def int_step : Intrinsic<[Pointer<any>], [any, Pointer<LLVMMatchType<0>>]>;
def int_chase : Intrinsic<[], [Pointer<Pointer<anyint>, 3>]>;
def int_beyond : Intrinsic<[anyint], [LLVMMatchType<1>]>;
def int_negative : Intrinsic<[anyint], [LLVMMatchType<-1>]>;
def int_untyped : Intrinsic<[LLVMType<iAny>]>;
def int_unset : Intrinsic<?>;
def int_nameless : Intrinsic<[]> { let LLVMName = ?; }
def circle : Pointer<any> { let ElTy = !cast<LLVMType>("circle"); }
def int_circle : Intrinsic<[circle]>;
