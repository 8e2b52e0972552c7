void barrier(void) { __builtin_arm_dmb(15); }
