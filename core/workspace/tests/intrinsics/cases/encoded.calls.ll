define void @f(i8 %x) {
  call i32 @llvm.t.same.i32(i8 %x)
  call i8 @llvm.t.same.i32(i32 1)
  call i32 @llvm.t.same.i32()
  call i32 (i32, ...) @llvm.t.same.i32(i32 1)
  call void @llvm.t.log(ptr null, i32 1)
  call void @llvm.t.imm(i8 %x, float undef)
  call void @llvm.t.imm(i8 3, float 1.0)
  call void @llvm.t.imm(i8 -3, float bitcast (i32 1 to float))
  ; Without a declaration, each call stands alone.
  call i8 @llvm.t.same(i8 1)
  call i16 @llvm.t.same(i16 1)
  call i16 @llvm.t.same(i8 1)
  call void @llvm.t.hlat()
  ; The declaration is at fault, so its calls are not judged.
  call void @llvm.t.halt(i8 1)
  ret void
}
declare i32 @llvm.t.same.i32(i32)
declare void @llvm.t.log(ptr, ...)
declare void @llvm.t.halt(i1)
