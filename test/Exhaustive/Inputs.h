// The operand values that a case runs on.

#ifndef SPIRV_LEGALIZE_TEST_EXHAUSTIVE_INPUTS_H
#define SPIRV_LEGALIZE_TEST_EXHAUSTIVE_INPUTS_H

#include "Case.h"
#include <random>

namespace exhaust {

class Inputs {
public:
  using Visitor = llvm::function_ref<void(Numbers)>;

  Inputs(unsigned LimbBits, unsigned Samples, uint64_t Seed)
      : LimbBits(LimbBits), Samples(Samples), Random(Seed) {}

  /// Visits every combination if there are few enough, and else seeded samples.
  /// Returns whether it visited every one.
  bool forEach(const Case &C, Visitor Visit);

private:
  void enumerate(const Case &C, llvm::MutableArrayRef<llvm::APInt> Operands,
                 unsigned At, Visitor Visit);
  void sample(const Case &C, llvm::MutableArrayRef<llvm::APInt> Operands);
  uint64_t below(uint64_t End) { return Random() % End; }
  uint64_t edgeLimb();
  llvm::APInt edgeInteger(unsigned Bits);
  llvm::APInt edgeFloat(Scalar Kind);
  llvm::APInt nearMultiple(const llvm::APInt &Divisor);

  const unsigned LimbBits, Samples;
  /// The standard fixes this engine's output, unlike its distributions'.
  std::mt19937_64 Random;
};

} // namespace exhaust

#endif
