declare i32* @llvm.step.i32.i16(i16, i32*)
declare ptr @llvm.step.i32.i8(i8, ptr)
declare void @llvm.chase.i8(ptr addrspace(3))
declare i8 @llvm.beyond.i8(i8)
