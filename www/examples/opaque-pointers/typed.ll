; With typed pointers, both declarations match.
declare i32* @llvm.demo.store.step.i32.i16(i16, i32*, i32)
declare i32* @llvm.demo.store.next.i32(i32, i32*, i32)
