// Prints each target-independent intrinsic of this LLVM, with its rule.

#include "Kernel/Intrinsics.h"
#include "llvm/IR/Intrinsics.h"
#include "llvm/Support/raw_ostream.h"

using namespace llvm;
using namespace spirv_legalize;

int main() {
  static constexpr StringLiteral Rules[] = {"native", "lowered-if-illegal",
                                            "lowered", "dropped", "refused"};
  // AArch64's follow them, and in LLVM 18 a few also come before.
  for (Intrinsic::ID Id = Intrinsic::abs;
       !Intrinsic::getBaseName(Id).starts_with("llvm.aarch64."); ++Id) {
    StringRef Name = Intrinsic::getBaseName(Id);
    std::optional<IntrinsicRule> Rule =
        findIntrinsicRule(shortIntrinsicName(Name));
    outs() << Name << ' ' << (Rule ? Rules[size_t(*Rule)] : "unlisted") << '\n';
  }
}
