// Runs compiled cases, and compares each result with the reference.

#ifndef SPIRV_LEGALIZE_TEST_EXHAUSTIVE_CHECKER_H
#define SPIRV_LEGALIZE_TEST_EXHAUSTIVE_CHECKER_H

#include "Inputs.h"
#include "Probes.h"

namespace exhaust {

using Compiled = void(uint64_t *, const uint64_t *, const uint64_t *,
                      const uint64_t *);

class Checker {
public:
  Checker(Inputs &Given, Probes &Watch) : Given(Given), Watch(Watch) {}

  /// Prints the first wrong result of the case.
  void check(const Case &C, Compiled *Code);
  /// Prints the totals. Returns whether all was right.
  bool report() const;

private:
  void place(const Case &C, Numbers Operands);
  llvm::APInt run(Compiled *Code, const llvm::APInt &Expected);

  Inputs &Given;
  Probes &Watch;
  using Buffer = std::array<uint64_t, 4096 / 64>;
  Buffer Result = {};
  std::array<Buffer, 3> Memory = {};
  uint64_t Dirt = 1;
  uint64_t Cases = 0, Complete = 0, Results = 0, Failed = 0;
};

} // namespace exhaust

#endif
