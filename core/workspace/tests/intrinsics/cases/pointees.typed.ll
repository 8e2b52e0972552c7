declare <vscale x 2 x i64> @llvm.t.fixed(float addrspace(3)*, <1 x i64>, i8*, ...)
declare void @llvm.t.whole.p0(i8*)
declare i8* @llvm.t.next.i32(i32, i32*)
declare <2 x i8> @llvm.t.gather.v2i8.v2p0i32.v4i1(<2 x i32*>, i32*, <4 x i1>, <4 x i1>)
