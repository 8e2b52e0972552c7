// No slot is on offer here, so the call makes a temporary.
int16x8_t left_channel(const int16_t *stereo) {
  return vld2q(stereo).val[0];
}

// The variable is the slot.
void to_mono(int16_t *mono, const int16_t *stereo) {
  int16x8x2_t frames = vld2q(stereo);
  vst1q(mono, vhaddq(frames.val[0], frames.val[1]));
}

// An assignment offers no slot either.
void quieten_right(int16_t *stereo) {
  int16x8x2_t frames;
  frames = vld2q(stereo);
  frames.val[1] = vshrq(frames.val[1], 2);
  vst2q(stereo, frames);
}
