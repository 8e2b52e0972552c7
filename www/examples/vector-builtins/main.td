// Builtins, described as Clang describes Arm's MVE. Edit one and watch the IR.
include "schema.td"

// A record gives one builtin for each type in `params`: vsubq_s16 and so on,
// and the polymorphic vsubq that chooses among them.
let params = [s16, u16, s32, u32] in {
  def vsubq : Intrinsic<Vector, (args Vector:$a, Vector:$b), (sub $a, $b)>;

  // An immediate's range can depend on the type.
  let pnt = PNT_NType in
  def vshrq_n : Intrinsic<Vector, (args Vector:$v, imm_1toN:$by),
                          (immshr $v, $by, (unsignedflag Scalar))>;

  def vst1q : Intrinsic<Void, (args Ptr<Scalar>:$p, Vector:$v),
                        (store $v, (address (Ptr<Vector> $p), 2))>;

  // These two give and take a struct of vectors. It is an aggregate, so the
  // load needs a slot to write to.
  def vld2q : Intrinsic<MultiVector<2>, (args CPtr<Scalar>:$p),
      (CustomCodegen<"VLD24"> 2:$NumVectors,
                              "Intrinsic::arm_mve_vld2q":$IRIntr)>;
  def vst2q : Intrinsic<Void, (args Ptr<Scalar>:$p, MultiVector<2>:$pair),
      (CustomCodegen<"VST24"> 2:$NumVectors,
                              "Intrinsic::arm_mve_vst2q":$IRIntr)>;

  // Any intrinsic of llvm/IR/Intrinsics.td can be called.
  def vhaddq : Intrinsic<Vector, (args Vector:$a, Vector:$b),
      (IRInt<"vhadd", [Vector]> $a, $b, (unsignedflag Scalar))>;
}
