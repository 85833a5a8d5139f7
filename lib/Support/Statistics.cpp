#include "Support/Statistics.h"
#include "Support/Diagnostics.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace spirv_legalize {

Statistics::Statistics(const Module &M)
    : M(M), InstructionsBefore(M.getInstructionCount()) {
  for (const Function &F : M)
    for (const Instruction &I : instructions(F))
      Uncounted[&I] = true;
}

static const Type *widestType(const Instruction &I) {
  auto Rank = [](const Type *Ty) {
    unsigned Bits = Ty->isIntOrIntVectorTy() ? Ty->getScalarSizeInBits() : 0;
    bool IsOdd = Bits && (!isPowerOf2_32(Bits) || (Bits > 1 && Bits < 8));
    return std::tuple(IsOdd || Bits > 64, Ty->isVectorTy(),
                      Ty->getScalarSizeInBits(), Ty->isAggregateType());
  };
  const Type *Widest = I.getType();
  for (const Value *Operand : I.operands())
    if (Rank(Operand->getType()) > Rank(Widest))
      Widest = Operand->getType();
  return Widest;
}

void Statistics::count(const Instruction &I) {
  if (!Uncounted.erase(&I))
    return;
  const auto *Call = dyn_cast<IntrinsicInst>(&I);
  count(Call ? Intrinsic::getBaseName(Call->getIntrinsicID())
             : StringRef(I.getOpcodeName()),
        widestType(I));
}

void Statistics::count(StringRef Kind, const Type *Ty) {
  ++Counts[{Ty->getScalarSizeInBits(), describe(Ty), Kind.str()}];
}

std::string Statistics::table() const {
  std::string Text = Counts.empty() ? "nothing was rewritten\n"
                                    : "  count  type              kind\n";
  for (const auto &[Key, Count] : Counts)
    Text += formatv("{0,7}  {1,-16}  {2}\n", Count, std::get<1>(Key),
                    std::get<2>(Key));
  Text += formatv("instructions: {0} before, {1} after\n", InstructionsBefore,
                  M.getInstructionCount());
  return Text;
}

} // namespace spirv_legalize
