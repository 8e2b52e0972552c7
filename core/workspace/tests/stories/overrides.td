// explain: A.Cost
// explain: B.Cost
// explain: C.Cost
class Base { int Cost = 1; }
class Cheap : Base { let Cost = 0; }
class Other { int Cost = 9; }
let Cost = 2 in
  def A : Cheap { let Cost = 3; }
// A later parent undoes the `let` of an earlier one.
def B : Cheap, Other;
// A declaration without a value resets the field.
def C : Cheap { int Cost; }
