; Put the cursor on a line to see how it is matched.
declare <4 x i32> @llvm.demo.widen.mul.v4i32(<4 x i16>, <4 x i8>, i32)
declare i64 @llvm.demo.widen.mul.i64(i32, i32, i32)
declare { float, <8 x i1> } @llvm.demo.find.max(<8 x float>)

define i64 @scale(i32 %a, i32 %b) {
  %fine = call i64 @llvm.demo.widen.mul.i64(i32 %a, i32 %b, i32 15)
  %far = call i64 @llvm.demo.widen.mul.i64(i32 %a, i32 %b, i32 16)
  ret i64 %fine
}
