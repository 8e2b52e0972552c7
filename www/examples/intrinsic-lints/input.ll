define i32 @run(ptr %p, i32 %x) {
  %y = call i32 @llvm.demo.shift(i32 %x, i32 3)
  call void @llvm.demo.prefetch(ptr %p, i32 1)
  call void @llvm.demo.halt()
  ret i32 %y
}
