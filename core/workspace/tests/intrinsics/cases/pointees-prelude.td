// The schema of typed pointers, as in LLVM 14.
class ValueType;
def i1 : ValueType; def i8 : ValueType; def i32 : ValueType; def v4f32 : ValueType; def nxv2i64 : ValueType;
def Any : ValueType; def iAny : ValueType; def vAny : ValueType; def iPTRAny : ValueType; def iPTR : ValueType;
def OtherVT : ValueType; def isVoid : ValueType; def x86mmx : ValueType; def funcref : ValueType;

class LLVMType<ValueType vt, bit any = false> { ValueType VT = vt; bit isAny = any; }
class Pointer<LLVMType pointee, int space = 0> : LLVMType<iPTR> { LLVMType ElTy = pointee; int AddrSpace = space; }
class LLVMMatchType<int n> : LLVMType<OtherVT> { int Number = n; }
class LLVMHalfElementsVectorType<int n> : LLVMMatchType<n>;
class LLVMPointerToElt<int n> : LLVMMatchType<n>;
class LLVMVectorOfAnyPointersToElt<int n> : LLVMMatchType<n>;
class LLVMScalarOrSameVectorWidth<int n, ValueType element> : LLVMMatchType<n> { ValueType ElTy = element; }
def any : LLVMType<Any, true>;
def anyint : LLVMType<iAny, true>;
def anyvector : LLVMType<vAny, true>;

class Intrinsic<list<LLVMType> results, list<LLVMType> parameters = []> {
  string LLVMName = "";
  string TargetPrefix = "";
  list<LLVMType> RetTypes = results;
  list<LLVMType> ParamTypes = parameters;
  list<ValueType> IntrProperties = [];
}
