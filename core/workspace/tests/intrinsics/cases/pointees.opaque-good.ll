declare <vscale x 2 x i64> @llvm.t.fixed(ptr addrspace(3), x86_mmx, ptr addrspace(20), ...)
declare ptr @llvm.t.next.i8(i8, ptr)
declare <2 x i8> @llvm.t.gather.v2i8.v2p0.v4i1(<2 x ptr>, ptr, <4 x i1>, <2 x i1>)
