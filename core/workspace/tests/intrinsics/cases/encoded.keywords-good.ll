target datalayout = "e"
target triple = "x86_64"
module asm "nop"
$group = comdat any
%pair = type { i32, ptr }
%later = type opaque
@text = private unnamed_addr addrspace(1) constant [1 x i8] c"a", section ".s", align 1
@count = linkonce_odr dso_local hidden thread_local(localexec) global %pair zeroinitializer, comdat($group)
@next = internal global ptr getelementptr inbounds (i8, ptr @f, i32 1)
@number = global i64 ptrtoint (ptr @f to i64)
@other = weak alias i64, ptr @number

declare void @llvm.t.halt() unnamed_addr nounwind memory(none) align 4

define internal fastcc i32 @f(i32 %x, float %y, ptr %p) nounwind personality ptr @f {
entry:
%a = add nuw nsw i32 -1, %x
%b = fmul fast float 1.0, %y
%c = fcmp nnan ord float %y, %b
%d = load atomic volatile i32, ptr %p syncscope("agent") acquire, align 4
%e = atomicrmw umax ptr %p, i32 1 seq_cst
%f = cmpxchg weak ptr %p, i32 0, i32 1 acq_rel monotonic
%g = select i1 true, <2 x i8> splat (i8 1), <2 x i8> poison
%h = zext nneg i32 %a to i64
%i = getelementptr inbounds nuw %pair, ptr null, i32 1
fence release
tail call void @llvm.t.halt() nounwind memory(none) "a"="b" #0
call void asm sideeffect inteldialect "nop", ""()
invoke void @llvm.t.halt() cold to label %done unwind label %pad
pad:
%l = landingpad { ptr, i32 } cleanup catch ptr null
unreachable
done:
ret i32 0
}

attributes #0 = { nounwind }
!0 = distinct !{}
