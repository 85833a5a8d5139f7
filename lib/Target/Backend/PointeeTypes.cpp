// SPIR-V's pointers have pointee types, and LLVM's have none. The back end
// knows the type of a variable and of a getelementptr. For every other pointer
// it makes a provisional guess, which it revises when it meets a use that
// suggests another. It also revises the type of any address from which a
// pointer is loaded. A revision does not reach all that was derived from the
// old guess, so the module is invalid, or a variable shrinks.
//
// This leaves it a single answer. A getelementptr of no bytes is a *pin*: it
// states that its operand and its result point to i8. Each pointer of unknown
// type is used only through a pin, and only pins flow into such pointers:
//
//   %next = load ptr, ptr %link
//   %value = load i64, ptr %next
//   ret ptr %variable
//
// becomes
//
//   %link.pin = getelementptr i8, ptr %link, i32 0
//   %next = load ptr, ptr %link.pin
//   %next.pin = getelementptr i8, ptr %next, i32 0
//   %value = load i64, ptr %next.pin
//   %variable.pin = getelementptr i8, ptr %variable, i32 0
//   ret ptr %variable.pin
//
// From a pin, the back end casts to the type of each access, and every driver
// folds both away. Parameters are not revised, so they keep their types.

#include "Kernel/Builtins.h"
#include "Kernel/Device.h"
#include "Kernel/Marks.h"
#include "Support/Functions.h"
#include "Target/Steps.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/NoFolder.h"

using namespace llvm;

namespace spirv_legalize {

namespace {

class Pinner {
public:
  Pinner(Job &J, Function &F) : J(J), F(F), B(F.getContext()) {}
  void run();

private:
  void hidePointersInTypes(Instruction &I);
  Value *createPin(Value *Pointer);
  void pinResult(Instruction &I);
  void pinOperand(Use &U);

  Job &J;
  Function &F;
  IRBuilder<NoFolder> B;
};

} // namespace

static bool pointsToBytes(const Value *V) {
  const auto *Address = dyn_cast<GetElementPtrInst>(V);
  return Address && Address->getSourceElementType()->isIntegerTy(8);
}

static bool isAddressOfPointer(const Use &U) {
  const User *By = U.getUser();
  return isa<LoadInst, StoreInst>(By) &&
         U.getOperandNo() == isa<StoreInst>(By) &&
         getLoadStoreType(const_cast<User *>(By))->isPointerTy();
}

/// Only pins are stored there, so each guess about it is the same.
static bool isPointerVariable(const Value *V) {
  const auto *Variable = dyn_cast<AllocaInst>(V);
  return Variable && Variable->getAllocatedType()->isPointerTy() &&
         all_of(V->uses(), [](const Use &U) {
           return isAddressOfPointer(U) ||
                  cast<Instruction>(U.getUser())->isLifetimeStartOrEnd();
         });
}

/// Ty is a pointer, or arrays of one; the result has numbers in their place.
static Type *asNumbers(const Legality &Types, Type *Ty) {
  if (auto *Array = dyn_cast<ArrayType>(Ty))
    return ArrayType::get(asNumbers(Types, Array->getElementType()),
                          Array->getNumElements());
  return Ty->isPointerTy() ? Types.addressCarrier() : Ty;
}

/// The type of a variable of pointers is provisional, and so is that of any
/// address from which a getelementptr steps over pointers.
void Pinner::hidePointersInTypes(Instruction &I) {
  if (auto *Variable = dyn_cast<AllocaInst>(&I);
      Variable && Variable->getAllocatedType()->isPointerTy() &&
      !isPointerVariable(Variable)) {
    J.markRewritten(I);
    Variable->setAllocatedType(J.Types.addressCarrier());
  } else if (auto *Address = dyn_cast<GetElementPtrInst>(&I)) {
    Type *Step = asNumbers(J.Types, Address->getSourceElementType());
    if (Step == Address->getSourceElementType())
      return;
    J.markRewritten(I);
    Address->setSourceElementType(Step);
    Address->setResultElementType(
        asNumbers(J.Types, Address->getResultElementType()));
  }
}

static bool hasUnknownPointee(Instruction &I) {
  if (auto *Address = dyn_cast<GetElementPtrInst>(&I))
    return Address->getResultElementType()->isPointerTy();
  // Before LLVM 17 a handle was a pointer, which a pin would turn into a real
  // one.
  return !isa<AllocaInst, IntrinsicInst>(I) &&
         !calls<Builtin::OpSampledImage, Builtin::OtherFunction>(I);
}

static bool needsPin(Use &U) {
  auto &I = cast<Instruction>(*U.getUser());
  if (isAddressOfPointer(U))
    return !isPointerVariable(U) &&
           !(pointsToBytes(U) && all_of(U->uses(), isAddressOfPointer));
  // The back end casts no constant to the type that a builtin takes.
  if (isa<CallInst>(I))
    return isa<Constant>(U) && callsBuiltin(I) && !asPrintfCall(I);
  bool Flows =
      isa<PHINode, SelectInst, FreezeInst, AddrSpaceCastInst, ReturnInst>(I) ||
      (isa<StoreInst>(I) && U.getOperandNo() == 0);
  return Flows && !pointsToBytes(U);
}

Value *Pinner::createPin(Value *Pointer) {
  J.markChanged(F);
  Value *Zero = B.getInt32(0);
  // CodeGenPrepare would remove a pin whose index it knows.
  if (J.Target.BackendOptimizes) {
    Zero = B.CreateFreeze(Zero);
    cast<Instruction>(Zero)->setMetadata(OpaqueMark,
                                         MDNode::get(B.getContext(), {}));
  }
  return B.CreateGEP(B.getInt8Ty(), Pointer, Zero);
}

void Pinner::pinResult(Instruction &I) {
  auto IsUnpinned = [](Use &U) { return !pointsToBytes(U.getUser()); };
  if (none_of(I.uses(), IsUnpinned))
    return;
  insertAfterDefinition(B, &I);
  I.replaceUsesWithIf(createPin(&I), IsUnpinned);
}

void Pinner::pinOperand(Use &U) {
  auto *Phi = dyn_cast<PHINode>(U.getUser());
  B.SetInsertPoint(Phi ? Phi->getIncomingBlock(U)->getTerminator()
                       : cast<Instruction>(U.getUser()));
  if (Phi)
    Phi->setIncomingValueForBlock(Phi->getIncomingBlock(U), createPin(U));
  else
    U = createPin(U);
}

void Pinner::run() {
  SmallVector<Instruction *> Original(make_pointer_range(instructions(F)));
  for (Instruction *I : Original) {
    hidePointersInTypes(*I);
    if (hasRegion(I) && hasUnknownPointee(*I))
      pinResult(*I);
  }
  for (Instruction *I : Original)
    for (Use &U : I->operands())
      if (hasRegion(U) && !isa<ConstantData, Function>(U) && needsPin(U))
        pinOperand(U);
}

/// No pin can go inside a constant expression. Null is 0 in memory.
static void hidePointersInGlobals(Job &J) {
  for (GlobalVariable &Old : make_early_inc_range(J.M.globals())) {
    Old.removeDeadConstantUsers();
    if (!Old.getValueType()->isPointerTy() || !Old.hasInitializer() ||
        !Old.getInitializer()->isNullValue() ||
        none_of(Old.users(), [](User *By) { return isa<ConstantExpr>(By); }))
      continue;
    J.markRewritten("pointer variable", Old.getValueType());
    Type *Ty = J.Types.addressCarrier();
    Old.replaceAllUsesWith(recreateGlobal(Old, Ty, Constant::getNullValue(Ty),
                                          Old.getAddressSpace()));
    Old.eraseFromParent();
  }
}

void pinPointeeTypes(Job &J) {
  // The type of a function's address can only be guessed, and cannot be pinned.
  bool CallsThroughPointers = any_of(J.M, [](Function &F) {
    return any_of(instructions(F), [](Instruction &I) {
      return isa<CallInst>(I) && cast<CallInst>(I).isIndirectCall();
    });
  });
  if (CallsThroughPointers)
    return;
  hidePointersInGlobals(J);
  for (Function &F : J.M)
    Pinner(J, F).run();
}

} // namespace spirv_legalize
