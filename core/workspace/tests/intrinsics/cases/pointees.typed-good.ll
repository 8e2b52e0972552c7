%pair = type { i32, i1 }
declare <vscale x 2 x i64> @llvm.t.fixed(<4 x float> addrspace(3)*, x86_mmx, i8 addrspace(20)*, ...)
declare void @llvm.t.whole.p1f_i32p0i8varargf(i32 (i8*, ...) addrspace(1)*)
declare i8** @llvm.t.next.p0i8(i8*, i8**)
declare %pair @llvm.t.pair.i32()
declare <2 x i8> @llvm.t.gather.v2i8.v2p0i8.v4i1(<2 x i8*>, i8 addrspace(5)*, <4 x i1>, <2 x i1>)
