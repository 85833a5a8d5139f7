// Watches the pass's output as it runs: for shifts that are out of range, which
// the host forgives, and for the correction steps of division.

#ifndef SPIRV_LEGALIZE_TEST_EXHAUSTIVE_PROBES_H
#define SPIRV_LEGALIZE_TEST_EXHAUSTIVE_PROBES_H

#include "llvm/IR/IRBuilder.h"
#include <array>

namespace exhaust {

class Probes {
public:
  void watchShifts(llvm::Module &M);
  /// Finds the steps by their form in the emitted code.
  void watchCorrections(llvm::Module &M);

  /// Whether any shift since the last question was by its width or more.
  bool sawWideShift() { return std::exchange(WideShift, 0); }

  /// Call after a right run. Repeats it without each step that it took, and
  /// counts those without which the result is wrong.
  void countDecisiveSteps(llvm::function_ref<bool()> RunIsRight);
  /// Prints the counts. Returns whether each step was decisive in each place.
  bool reportCorrections(llvm::raw_ostream &Out) const;

private:
  enum Step {
    ReciprocalOnce,
    ReciprocalTwice,
    DigitTooLarge,
    DigitTooSmall,
    DigitClamped,
    AddBackOnce,
    AddBackTwice,
    StepCount
  };
  enum Place { Inline, Helper, Loop, PlaceCount };
  static constexpr unsigned SiteCount = StepCount * PlaceCount;

  static unsigned pass(Probes *Self, unsigned Site, unsigned Condition);
  llvm::Value *gate(llvm::IRBuilder<> &B, llvm::Value *Which,
                    llvm::Value *Condition);
  void gateCondition(llvm::Value *Test, Step Which);
  void gateMask(llvm::Instruction &Mask, llvm::Value *Which);
  void watchSelect(llvm::SelectInst &Select);
  void watchAddBack(llvm::SelectInst &Estimate);

  uint8_t WideShift = 0;
  uint32_t Taken = 0;
  unsigned Disabled = SiteCount;
  std::array<uint64_t, SiteCount> Decisive = {};
};

} // namespace exhaust

#endif
