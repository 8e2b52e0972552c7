// A small part of the schema that Clang's arm_mve_defs.td defines.

// Types.
class Type;
def Void : Type;
class PrimitiveType<string k, int bitWidth> : Type {
  string kind = k;
  int size = bitWidth;
}
foreach width = [8, 16, 32, 64] in {
  def s#width : PrimitiveType<"s", width>;
  def u#width : PrimitiveType<"u", width>;
}
def f16 : PrimitiveType<"f", 16>;
def f32 : PrimitiveType<"f", 32>;

// Types that are computed from the entry of `params`.
class ComplexType<dag recipe> : Type { dag spec = recipe; }
def CTO_Parameter;
def CTO_Vec;
def CTO_Pred;
class CTO_Tuple<int count> { int n = count; }
class CTO_Pointer<bit isConst> { bit const = isConst; }

def Scalar : ComplexType<(CTO_Parameter)>;
def Vector : ComplexType<(CTO_Vec Scalar)>;
def Predicate : ComplexType<(CTO_Pred Scalar)>;
class MultiVector<int count> : ComplexType<(CTO_Tuple<count> Vector)>;
class Ptr<Type to> : ComplexType<(CTO_Pointer<false> to)>;
class CPtr<Type to> : ComplexType<(CTO_Pointer<true> to)>;

// A narrow integer argument is widened to 32 bits, unless it is marked so.
class unpromoted<Type inner> : Type { Type underlying_type = inner; }

// Arguments that must be constants.
class Bounds;
class IB_ConstRange<int first, int last> : Bounds {
  int lo = first;
  int hi = last;
}
class IB_EltBit<int first> : Bounds {
  int base = first;
  Type type = Scalar;
}
class Immediate<Type inC, Bounds allowed> : Type {
  Type type = inC;
  Bounds bounds = allowed;
}
def imm_1toN : Immediate<s32, IB_EltBit<1>>;

// The operators of a builtin's code.
def args;
def seq;
def address;
def unsignedflag;

class IRBuilderBase<string cpp> { string prefix = cpp; }
class IRBuilder<string method> : IRBuilderBase<"Builder." # method # "(">;
def add : IRBuilder<"CreateAdd">;
def sub : IRBuilder<"CreateSub">;
def mul : IRBuilder<"CreateMul">;
def select : IRBuilder<"CreateSelect">;
def load : IRBuilder<"CreateLoad">;
def store : IRBuilder<"CreateStore">;
def splat : IRBuilderBase<"ARMMVEVectorSplat(Builder, ">;
def immshr : IRBuilderBase<"MVEImmediateShr(Builder, ">;

// A call of the record int_<name>, overloaded on some types.
class IRIntBase<string name, list<Type> overloads = []> {
  string intname = name;
  list<Type> params = overloads;
}
class IRInt<string name, list<Type> overloads = []>
    : IRIntBase<"arm_mve_" # name, overloads>;

// Code that is written by hand in Clang.
class CustomCodegen<string which> { string type = which; }

// What a full name loses to become the polymorphic one.
class PolymorphicNameType<int suffixes, string word = ""> {
  int NumTypeSuffixesToDiscard = suffixes;
  string ExtraSuffixToDiscard = word;
}
def PNT_None : PolymorphicNameType<0>;
def PNT_Type : PolymorphicNameType<1>;
def PNT_NType : PolymorphicNameType<1, "n">;

class Intrinsic<Type result, dag arguments, dag body> {
  list<Type> params;
  Type ret = result;
  dag args = arguments;
  dag codegen = body;
  PolymorphicNameType pnt = PNT_Type;
}
