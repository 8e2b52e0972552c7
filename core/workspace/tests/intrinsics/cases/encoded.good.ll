; call void @llvm.t.halt(i1 "in a comment
source_filename = "a \22; call void @llvm.t.halt(i8 0)"
target datalayout = "e-A3"
$"in comdat" = comdat any
%pair = type { i32, float }
%"ns::box" = type <{ %pair, [2 x i8] }>
%0 = type { i8 }
%later = type opaque
%word = type i16
@llvm.used = appending global [1 x ptr] [ptr @f], section "llvm.metadata"

define internal { i8, i8 } @f(i32 %x, ptr %p) #0
    personality ptr @f !dbg !1 {
call:
  /* declare i1 @llvm.t.halt() */
  %a = tail call fastcc noundef range(i32 0, 33) i32 @llvm.t.same.i32(i32 noundef signext %x) #0, !dbg !1
    #dbg_value(i32 %a, !1, !DIExpression(DW_OP_constu, 1), !1)
  %b = call <2 x i8> @llvm.t.same.v2i8(<2 x i8> splat (i8 1)) [ "deopt"(i32 1) ]
  %c = call %word @"llvm.t.s\61me.i16"(
    %word ptrtoint (ptr getelementptr inbounds ([1 x ptr], ptr @llvm.used, i32 1) to i16)
  )
  call void asm sideeffect "call void @llvm.t.halt(i8 0)", "~{memory}"()
  call void (ptr, ...) @llvm.t.log(ptr align 4 dereferenceable(8) %p, <2 x i8> <i8 1, i8 2>, [1 x i8] c"a")
  call void @llvm.t.note(metadata ptr %p, metadata !DIArgList(i32 %x))
  call void @llvm.t.note(metadata !"text", metadata !{i32 1})
  call void @llvm.t.imm(i8 -2, float 1.5e+00)
  call void @llvm.t.imm(i8 255, float 0x3FF0000000000000)
  call void @llvm.t.imm(i8 u0x102, float zeroinitializer)
  call void @llvm.t.imm(i8 s0x2, float 0.0)
  switch i32 %x, label %"next one" [
    i32 0, label %call
  ]
"next one":
  invoke void @llvm.t.halt()
          to label %call unwind label %pad
pad:
  %l = landingpad { ptr, i32 }
          cleanup
  call void %p(i8 1)
  ret { i8, i8 } zeroinitializer
}

declare !dbg !1 void @llvm.t.halt() nounwind
declare i32 @llvm.t.same.i32(i32 returned %named) #0
declare void @llvm.t.log(ptr captures(none), ...)
declare <4 x float> @llvm.t.fixed(ptr addrspace("A"), <1 x i64>, <vscale x 2 x i64>, i8 addrspace(10)*)
declare <2 x i8> @llvm.t.widths.v2i8(<2 x i16>, <2 x i4>)
declare <6 x double> @llvm.t.lanes.v6f64(<12 x float>, <24 x half>, <6 x i64>, <2 x double>)
declare { ptr, <vscale x 2 x i1> } @llvm.t.split.nxv2p0(<vscale x 2 x ptr>)
declare <2 x half> @llvm.t.gather.v2f16.v2p7.i8(<2 x ptr addrspace(7)>, i8, i8)
declare target("aarch64.svcount") @llvm.t.while.c16()
declare void @llvm.t.under_score()
declare void @llvm.t.any.sl_a3bf16sl_sppcf128s(<{ [3 x bfloat], {}, ppc_fp128 }>)
declare void @"llvm.t.any.s_ns::boxs"(%"ns::box")
declare void @llvm.t.any.s_s.0(%0)
declare void @llvm.t.any.tspirv.Image_isVoid_1_0t(target("spirv.Image", void, 1, 0))
declare void @llvm.t.any.Metadata(metadata)

attributes #0 = { nounwind memory(argmem: read) "a"="b" }
!1 = distinct !DISubprogram(name: "declare", flags: DIFlagA | DIFlagB)
