// Prints each target-independent intrinsic of this LLVM, with its rule.

#include "Target/Intrinsics.h"
#include "llvm/IR/Intrinsics.h"
#include "llvm/Support/raw_ostream.h"

using namespace llvm;
using namespace spirv_legalize;

int main() {
  static constexpr StringLiteral Rules[] = {"native", "lowered-if-illegal",
                                            "lowered", "dropped", "refused"};
  // They come first, and the next are AArch64's.
  for (Intrinsic::ID Id = 1;
       !Intrinsic::getBaseName(Id).starts_with("llvm.aarch64."); ++Id) {
    StringRef Name = Intrinsic::getBaseName(Id);
    std::optional<IntrinsicRule> Rule =
        findIntrinsicRule(shortIntrinsicName(Name));
    outs() << Name << ' ' << (Rule ? Rules[size_t(*Rule)] : "unlisted") << '\n';
  }
}
