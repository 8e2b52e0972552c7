void immediates(int16x8_t v, uint32x4_t w, uint32_t *p, int n) {
  const int count = 4;
  vshrq(v, 0);
  vshrq(v, 17);
  vshrq(v, count);
  vshrq(v, (int)n);
  vgetq_lane(v, 8);
  vidupq(p, 3);
  vgather(w, 6);
  vgather(w, -512);
  vmvnq_n_u16(0x1234);
  vmvnq_n_u16(-2);
}
uint16x8_t converted_first(void) { vmvnq_n_u16(65536); return vmvnq_n_u16(-1); }
void names(int16x8_t v, int32x4_t w, int32x4x2_t pair) {
  vsubqq(v, v);
  join(1, 2);
  vsubq(v);
  vsubq(v, w);
  vsubq_s16(v, pair);
  vsubq(v, vv);
  vsubq(v, vsubq);
  vld2q(pair);
  __arm_halve(v,
              99);
}
void macro_count(int16x8_t v) { __arm_halve(v); }
void macro_loop(int16x8_t v) { __arm_forever(v); }
