int16x8_t predicated(int16x8_t a, int16x8_t b) { return vpselq(a, b, vcmpgtq(a, b)); }
uint16_t lane(uint16x8_t v) { return vgetq_lane(v, 7); }
int32x4_t widened(int16x8_t v) { return vwiden(v); }
int16x8_t mixed(int16x8_t v) { return __arm_vmix_s16(v); }
int16x8_t splats(char c) { return vsubq(vdupq_n_s16(c), vmvnq_n_s16(0x12ff)); }
uint16x8_t whole_unsigned_lane(uint16x8_t v) { return vshrq(v, 16); }
int16x8_t whole_signed_lane(int16x8_t v) { return vshrq(v, 16); }
uint32x4_t written_back(uint32_t start, uint32_t *end) { uint32x4_t v = vidupq(&start, 4); *end = start; return v; }
uint64_t promoted_without_sign(int8_t high) { return __arm_join(high, -1); }
int32x4_t macros(int32x4_t v) { return __arm_halve(__arm_halve(v, 0), (1 + 1)); }
