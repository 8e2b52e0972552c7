// Just enough classes to define intrinsics as LLVM 14 did, when a
// pointer's type said what it pointed to.

class ValueType;
def i8      : ValueType;
def i16     : ValueType;
def i32     : ValueType;
def i64     : ValueType;
def f32     : ValueType;
def f64     : ValueType;
def iPTR    : ValueType;
def OtherVT : ValueType;
def Any     : ValueType;
def iAny    : ValueType;

class LLVMType<ValueType vt, bit is_any = false> {
  ValueType VT = vt;
  bit isAny = is_any;
}

class LLVMPointerType<LLVMType pointee> : LLVMType<iPTR> {
  LLVMType ElTy = pointee;
  int AddrSpace = 0;
}

// The same type as the overload of this number.
class LLVMMatchType<int number> : LLVMType<OtherVT> {
  int Number = number;
}

def llvm_any_ty    : LLVMType<Any, true>;
def llvm_anyint_ty : LLVMType<iAny, true>;
def llvm_i8_ty     : LLVMType<i8>;
def llvm_i16_ty    : LLVMType<i16>;
def llvm_i32_ty    : LLVMType<i32>;
def llvm_i64_ty    : LLVMType<i64>;
def llvm_float_ty  : LLVMType<f32>;
def llvm_double_ty : LLVMType<f64>;

class IntrinsicProperty;

class Intrinsic<list<LLVMType> results, list<LLVMType> parameters> {
  string LLVMName = "";
  string TargetPrefix = "";
  list<LLVMType> RetTypes = results;
  list<LLVMType> ParamTypes = parameters;
  list<IntrinsicProperty> IntrProperties = [];
}
