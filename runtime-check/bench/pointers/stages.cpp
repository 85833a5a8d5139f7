// Passes samples through a chain of objects with a virtual function.

#include <cstddef>

size_t globalId(unsigned) asm("get_global_id");

namespace {

struct Stage {
  virtual float apply(float Sample) = 0;
};

struct Gain : Stage {
  float Factor = 1;
  float apply(float Sample) override { return Factor * Sample; }
};

struct Average : Stage {
  float Mean = 0;
  float apply(float Sample) override { return Mean += (Sample - Mean) / 8; }
};

struct Tap : Stage {
  float *Next = nullptr;
  float apply(float Sample) override { return *Next++ = Sample; }
};

} // namespace

extern "C" void run(float *All, const unsigned *Order, unsigned Count) {
  float *Samples = All + 128 * globalId(0);
  Gain Louder;
  Average Smoother;
  Tap Recorder;
  Louder.Factor = Samples[0];
  Recorder.Next = Samples + 64;
  Stage *Stages[] = {&Louder, &Smoother, &Recorder};
  for (unsigned At = 1; At < 16; ++At)
    for (unsigned Step = 0; Step < Count; ++Step)
      Samples[At] = Stages[Order[Step]]->apply(Samples[At]);
}
