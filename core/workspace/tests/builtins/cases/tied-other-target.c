void barrier(void) { __builtin_arm_dmb(15); __builtin_arm_prefetch(0, 0, 0, 0, 1); }
int32_t stated_width(int32_t *p) { return *p; }
long unknown_width(void) { return 0; }
