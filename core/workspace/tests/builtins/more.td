
class Operation<string cpp> : IRBuilderBase<cpp # "(Builder, ">;
def or : IRBuilder<"CreateOr">;
def shl : IRBuilder<"CreateShl">;
def not : IRBuilder<"CreateNot">;
def xval : IRBuilder<"CreateExtractValue">;
def lane : IRBuilder<"CreateExtractElement">;
def greater : IRBuilder<"CreateICmpSGT">;
def fadd : IRBuilder<"CreateFAdd">;
def undef : IRBuilderBase<"UndefValue::get(">;
def largest : Operation<"ARMMVEConstantSplat<0,1>">;
def extend : Operation<"SignOrZeroExtend">;
def reverse : Operation<"ARMMVEVectorElementReverse">;
def unzip : Operation<"VectorUnzip">;
def zip : Operation<"VectorZip">;
def IB_LaneIndex : Bounds;
def IB_UEltValue : Bounds;
def CTO_CopyKind;
class CTO_ScaleSize<int by, int over> { int num = by; int denom = over; }
def Wide : ComplexType<(CTO_Vec (CTO_ScaleSize<2, 1> Scalar))>;
class Checked<Type t, Bounds b, string check, string argument = ""> : Immediate<t, b> {
  string extra = check;
  string extraarg = argument;
}
class NameOverride<string name> { string basename = name; }
class FunctionMacro<list<string> names, string text> { list<string> params = names; string definition = text; }

let params = [s16, u16] in {
  def vcmpgtq : Intrinsic<Predicate, (args Vector:$a, Vector:$b),
                          (u16 (IRInt<"pred_v2i", [Predicate]> (greater $a, $b)))>;
  def vpselq : Intrinsic<Vector, (args Vector:$a, Vector:$b, Predicate:$p), (select $p, $a, $b)>;
  def vgetq_lane : Intrinsic<Scalar, (args Vector:$v, Immediate<s32, IB_LaneIndex>:$i), (lane $v, $i)>;
  def vwiden : Intrinsic<Wide, (args Vector:$v), (extend (unzip $v, 1), Wide, (unsignedflag Scalar))>;
  def vmix : Intrinsic<Vector, (args Vector:$v),
                       (seq (unzip (reverse $v, 32), 0):$half, (zip $half, (unzip (largest Vector), 0)))>;
  def vuninitializedq : Intrinsic<Vector, (args Vector), (undef Vector)> { bit nonEvaluating = true; }
  let pnt = PNT_None in {
    def vdupq_n : Intrinsic<Vector, (args unpromoted<Scalar>:$x), (splat $x)>;
    def vmvnq_n : Intrinsic<Vector, (args Checked<Scalar, IB_UEltValue, "ShiftedByteOrXXFF">:$x),
                            (not (splat (Scalar $x)))>;
  }
}
let params = [f16, f32], pnt = PNT_NType in
def : Intrinsic<Vector, (args Vector:$a, unpromoted<Scalar>:$b), (fadd $a, (splat $b))>, NameOverride<"vaddq_n">;

let params = [u32] in {
  def vidupq : Intrinsic<Vector, (args Ptr<u32>:$at, Checked<s32, IB_ConstRange<1, 8>, "Power2">:$step),
      (seq (IRInt<"vidup", [Vector]> (load $at), $step):$pair, (store (xval $pair, 1), $at), (xval $pair, 0))>;
  def vgather : Intrinsic<Vector, (args Vector:$base, Checked<s32, IB_ConstRange<-508, 508>, "Multiple", "4">:$by),
      (IRInt<"vldr_gather_base", [Vector, Vector]> $base, $by)>;
}
let params = [Void], pnt = PNT_None in
def join : Intrinsic<u64, (args s8:$high, u32:$low), (or (shl (u64 $high), (u64 32)), (u64 $low))> {
  string builtinExtension = "cde";
}
def halve : FunctionMacro<["v", "by"], "vshrq((v), (by) + 1)">;
def forever : FunctionMacro<["v"], "__arm_forever(v)">;
def twice : FunctionMacro<["v"], "vsubq(v, v)">;

// Builtins that cannot be lowered.
def Complex : Type;
def strict : IRBuilder<"CreateConstrainedFPCall">;
def novel;
let params = [s32] in {
  def custom : Intrinsic<Vector, (args), (CustomCodegen<"VLD3">)>;
  def helper : Intrinsic<Vector, (args Vector:$a), (strict $a)>;
  def operator : Intrinsic<Vector, (args Vector:$a), (novel $a)>;
  def complex : Intrinsic<Complex, (args Vector:$a), (not $a)>;
  def mistyped : Intrinsic<Vector, (args Vector:$a), (add $a, 1)>;
  def wrong_result : Intrinsic<Scalar, (args Vector:$a), (not $a)>;
  def not_a_pair : Intrinsic<MultiVector<2>, (args Vector:$a), (not $a)>;
  def unbound : Intrinsic<Vector, (args Vector:$a), (not $b)>;
  def misspelt : Intrinsic<Vector, (args Vector:$a), (IRInt<"vhad", [Vector]> $a)>;
  def too_few : Intrinsic<Vector, (args Vector:$a), (IRInt<"vhadd", [Vector]> $a)>;
  def not_immediate : Intrinsic<Vector, (args Vector:$a), (IRIntBase<"ctlz", [Vector]> $a, (greater (lane $a, 0), 0))>;
}
def Cycle : ComplexType<(seq)> { let spec = (CTO_Pointer<0> Cycle); }
let params = [s32] in def cycle : Intrinsic<Cycle, (args), (seq)>;
