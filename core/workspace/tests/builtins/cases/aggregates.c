int32x4x2_t returned(const int32_t *p) { return vld2q(p); }
int32x4_t initialised(const int32_t *p) { int32x4x2_t v = vld2q(p); return v.val[1]; }
void assigned(const int32_t *p, int32x4x2_t *out) { int32x4x2_t v; *out = v = vld2q(p); }
int32_t lane_of_member(const int32_t *p) { return vld2q(p).val[0][3]; }
int32x4_t two_temporaries(const int32_t *p) { return vsubq(vld2q(p).val[0], vld2q(p + 8).val[1]); }
void passed_on(int32_t *q, const int32_t *p) { vst2q(q, vld2q(p)); }
void discarded(const int32_t *p) { (void)vld2q(p); }
int32x4x2_t braces(int32x4_t x) { int32x4x2_t v = {{x}}, zero = {0}; return v; }
int16x8_t unevaluated(int16x8_t a, int16x8_t b, int16_t *p) { vuninitializedq(a = vld2q(p).val[0]); return a; }
