// a comment of another language
declare void @llvm.t.halt(void)
declare int @llvm.t.same.i8(i8)
declare i32 @llvm.t.same.i32(i32
declare void @llvm.t.any.i1(i1,
declare void @llvm.t.any.i8(i8)
declar i16 @llvm.t.same.i16(i16)
declare void @llvm.t.any.v0i8(<0 x i8>)
declare void @llvm.t.any.p0(ptr*)
declare void llvm.t.log(ptr, ...)
@s = constant [2 x i8] c"a
@t = constant [1 x i8] c"b"

define void @f() {
  %a = cal i8 @llvm.t.same.i8(i8 1)
  %b = call i8 @llvm.t.same.i8(i16 1)
  call void @llvm.t.imm(i8 1 float 1.0)
  call void @llvm.t.imm(i8 x, float 1.0)
  call void @llvm.t.imm(i8, float 1.0)
  call void @llvm.t.imm(i8 1, float 1)
  call void (ptr, ...) @llvm.t.log(i8 1)
  %c = getelementptr [2 x i8), ptr @s, i32 0
  call void @other(i8 1
  call void @llvm.t.imm(i8 9, float 1.0)
  call void @llvm.t.imm(i8 0, float 0.0
  store i8 0, ptr @s
  retrun void

define void @llvm.t.under_score() {
  ret void
}
}
call void @llvm.t.imm(i8 0, float 0.0)
