#include "Checker.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace exhaust {

/// Writes the operands, with changing bits above each.
void Checker::place(const Case &C, Numbers Operands) {
  for (auto [Number, From, Words] : zip(Operands, C.Sources, Memory)) {
    std::copy_n(Number.getRawData(), Number.getNumWords(), Words.begin());
    if (unsigned Used = From.Bits % 64) {
      Dirt = Dirt * 6364136223846793005 + 1442695040888963407;
      uint64_t &Top = Words[From.Bits / 64];
      Top ^= byteswap(Dirt) << Used;
    }
  }
}

APInt Checker::run(Compiled *Code, const APInt &Expected) {
  // So that a limb that is never stored shows.
  for (unsigned At = 0; At < Expected.getNumWords(); ++At)
    Result[At] = ~Expected.getRawData()[At];
  Code(Result.data(), Memory[0].data(), Memory[1].data(), Memory[2].data());
  return APInt(Expected.getBitWidth(), Result);
}

static std::string hex(const APInt &Number) {
  return "0x" + toString(Number, 16, false);
}

void Checker::check(const Case &C, Compiled *Code) {
  uint64_t Before = Results;
  std::string Problem;
  Complete += Given.forEach(C, [&](Numbers Operands) {
    Outcome Expected = C.Op.Expect(Operands);
    if (!Expected || !Problem.empty())
      return;
    ++Results;
    place(C, Operands);
    APInt Got = run(Code, *Expected);
    bool WideShift = Watch.sawWideShift();
    if (Got != *Expected || WideShift)
      Problem = "(" + join(map_range(Operands, hex), ", ") + ") " +
                (WideShift ? "shifts out of range"
                           : "is " + hex(Got) + ", not " + hex(*Expected));
    Watch.countDecisiveSteps([&] { return run(Code, *Expected) == Got; });
  });
  if (Results == Before)
    Problem = "had no operands for which it is defined";
  ++Cases;
  if (Problem.empty())
    return;
  ++Failed;
  outs() << "wrong: " << C.name() << ' ' << Problem << '\n';
}

bool Checker::report() const {
  outs() << Cases << " functions, " << Complete << " of them on all operands, "
         << Results << " results, " << Failed << " functions wrong\n";
  return !Failed;
}

} // namespace exhaust
