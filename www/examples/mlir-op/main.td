// An MLIR operation is a record, from which mlir-tblgen writes C++.
include "mlir/IR/OpBase.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def Geometry_Dialect : Dialect {
  let name = "geometry";
  let cppNamespace = "::geometry";
}

class Geometry_Op<string mnemonic, list<Trait> traits = []>
    : Op<Geometry_Dialect, mnemonic, traits>;

def Geometry_HypotOp
    : Geometry_Op<"hypot", [Pure, Commutative, SameOperandsAndResultType]> {
  let summary = "length of the hypotenuse";
  let arguments = (ins AnyFloat:$x, AnyFloat:$y);
  let results = (outs AnyFloat:$length);
  let assemblyFormat = "$x `,` $y attr-dict `:` type($length)";
}
