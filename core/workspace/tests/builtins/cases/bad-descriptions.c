void f(int32x4_t v) {
  custom_s32();
  helper(v);
  operator(v);
  complex(v);
  mistyped(v);
  wrong_result(v);
  not_a_pair(v);
  unbound(v);
  misspelt(v);
  too_few(v);
  not_immediate(v);
  cycle_s32();
}
