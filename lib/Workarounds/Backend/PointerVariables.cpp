// The back end guesses again at the type of a variable that holds a pointer or
// is read as one, and may shrink it to a byte. It leaves alone a variable that
// it sees only as numbers.

#include "Lower/Replace.h"
#include "Workarounds/PointerAsNumber.h"
#include "Workarounds/Workarounds.h"

using namespace llvm;

namespace spirv_legalize {

/// Ty is a pointer, or arrays of one; the result has numbers in their place.
static Type *asNumbers(const Legality &Types, Type *Ty) {
  if (auto *Array = dyn_cast<ArrayType>(Ty))
    return ArrayType::get(asNumbers(Types, Array->getElementType()),
                          Array->getNumElements());
  return Ty->isPointerTy() ? Types.addressCarrier() : Ty;
}

/// Whether every access through Address is of a whole pointer, which makes the
/// guess right.
static bool isOnlyUsedAsPointer(Value &Address) {
  return all_of(Address.users(), [&](User *By) {
    if (isa<AddrSpaceCastInst>(By))
      return isOnlyUsedAsPointer(*By);
    if (getLoadStorePointerOperand(By) == &Address)
      return getLoadStoreType(By)->isPointerTy();
    return isa<IntrinsicInst>(By);
  });
}

static bool misleadsBackend(const Job &J, Instruction &I) {
  if (auto *Variable = dyn_cast<AllocaInst>(&I))
    return Variable->getAllocatedType()->isPointerTy() &&
           !isOnlyUsedAsPointer(I);
  if (auto *Address = dyn_cast<GetElementPtrInst>(&I)) {
    Type *Step = Address->getSourceElementType();
    return asNumbers(J.Types, Step) != Step;
  }
  if (!isa<LoadInst, StoreInst>(I) || !getLoadStoreType(&I)->isPointerTy() ||
      I.isAtomic())
    return false;
  Type *Whole = variableTypeAt(getLoadStorePointerOperand(&I));
  return Whole && !Whole->isPointerTy() &&
         (isa<LoadInst>(I) || holdsPointer(Whole));
}

static Value *hidePointer(const Legality &Types, LimbBuilder &B,
                          Instruction &I) {
  if (auto *Variable = dyn_cast<AllocaInst>(&I)) {
    Variable->setAllocatedType(Types.addressCarrier());
    return &I;
  }
  if (auto *Address = dyn_cast<GetElementPtrInst>(&I)) {
    Address->setSourceElementType(
        asNumbers(Types, Address->getSourceElementType()));
    Address->setResultElementType(
        asNumbers(Types, Address->getResultElementType()));
    return &I;
  }
  if (isa<StoreInst>(I)) {
    Value *Number =
        B.Insert(new PtrToIntInst(I.getOperand(0), Types.indexType()));
    I.setOperand(0, B.CreateBitCast(Number, Types.addressCarrier()));
    return &I;
  }
  return loadAsNumber(Types, B, I);
}

void hidePointersInVariables(Job &J) {
  replaceInstructions(
      J, [&](Instruction &I) { return misleadsBackend(J, I); },
      [&](LimbBuilder &B, Instruction &I) {
        return hidePointer(J.Types, B, I);
      });
}

} // namespace spirv_legalize
