#include "Legalize/ReducedFactors.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/Instructions.h"

using namespace llvm;

namespace spirv_legalize {

static Value *withoutZExt(Value *V) {
  return isa<ZExtInst>(V) ? cast<ZExtInst>(V)->getOperand(0) : V;
}

/// Whether V is at most Modulus, as in a loop that reduces each result.
static bool isReduced(Value *V, Value *Modulus, const DominatorTree &Dominators,
                      SmallPtrSetImpl<Value *> &Seen) {
  constexpr unsigned MaxVisited = 32;
  auto Holds = [&](Value *Source) {
    return isReduced(Source, Modulus, Dominators, Seen);
  };
  if (auto *Fixed = dyn_cast<ConstantInt>(V))
    return Fixed->getValue().ule(1);
  auto *I = dyn_cast<Instruction>(V);
  if (!I || Seen.size() > MaxVisited)
    return false;
  if (!Seen.insert(I).second)
    return true;
  if (I->getOpcode() == Instruction::URem)
    return withoutZExt(I->getOperand(1)) == Modulus;
  // Such a phi may hold a remainder by an earlier value of the modulus.
  if (auto *Varying = dyn_cast<Instruction>(Modulus);
      Varying && isa<PHINode>(I) &&
      !Dominators.properlyDominates(Varying->getParent(), I->getParent()))
    return false;
  return isa<ZExtInst, TruncInst, PHINode, SelectInst>(I) &&
         all_of(drop_begin(I->operand_values(), isa<SelectInst>(I)), Holds);
}

std::optional<unsigned> findReducedFactor(Instruction &Division,
                                          const DominatorTree &Dominators) {
  auto *Product = dyn_cast<BinaryOperator>(Division.getOperand(0));
  if (Product && Product->getOpcode() == Instruction::Mul)
    for (Use &Factor : Product->operands())
      if (SmallPtrSet<Value *, 8> Seen; isReduced(
              Factor, withoutZExt(Division.getOperand(1)), Dominators, Seen))
        return Factor.getOperandNo();
  return std::nullopt;
}

} // namespace spirv_legalize
