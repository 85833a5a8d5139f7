// The back end emits an invalid module for OpenCL's asynchronous copies. The
// items copy together at once, and the wait is a barrier.

#include "Kernel/Builtins.h"
#include "Kernel/Device.h"
#include "Kernel/GroupShare.h"
#include "Kernel/Replace.h"
#include "Support/Functions.h"
#include "Support/Loops.h"
#include "WorkGroup/Steps.h"

using namespace llvm;

namespace spirv_legalize {

static Value *copy(const Job &J, LimbBuilder &B, CallInst &Call,
                   bool Together) {
  Value *To = Call.getArgOperand(0), *From = Call.getArgOperand(1),
        *Count = Call.getArgOperand(2);
  uint64_t Size = describeCall(Call).PointeeBytes;
  Align Unit(std::min<uint64_t>(Size, J.Types.LimbBits / 8));
  Type *ElementTy =
      ArrayType::get(B.getIntNTy(8 * Unit.value()), Size / Unit.value());
  auto CopyOne = [&](Value *At) {
    auto Element = [&](Value *Base) {
      bool IsStrided = Call.arg_size() == 5 &&
                       Base->getType()->getPointerAddressSpace() != LocalSpace;
      return B.CreateGEP(ElementTy, Base,
                         IsStrided ? B.mul(At, Call.getArgOperand(3)) : At);
    };
    Value *Data = B.CreateAlignedLoad(ElementTy, Element(From), Unit);
    B.CreateAlignedStore(Data, Element(To), Unit);
  };
  if (Together)
    GroupShare(J, B).forEach(B, Count, CopyOne);
  else
    insertLoop(B, constantLike(Count, 0), Count, constantLike(Count, 1),
               CopyOne);
  return Call.getArgOperand(Call.arg_size() - 1);
}

void lowerAsyncCopies(Job &J) {
  // A trapped item would leave out its share, so there each item copies all.
  FunctionSet NearTraps = functionsReaching(J.M, isTrap);
  addCallees(NearTraps);
  FunctionSet Copying;
  replaceInstructions(J, calls<Builtin::AsyncCopy, Builtin::WaitForCopies>,
                      [&](LimbBuilder &B, Instruction &I) {
                        Copying.insert(I.getFunction());
                        return I.getType()->isVoidTy()
                                   ? createBarrier(B, /*WithGlobal=*/true)
                                   : copy(J, B, cast<CallInst>(I),
                                          !NearTraps.contains(I.getFunction()));
                      });
  // No one reads the events now, and a stored one crashes back end 20.
  for (Function *F : Copying)
    promoteAllocas(*F, [](AllocaInst &Slot) {
      auto *Ty = dyn_cast<TargetExtType>(Slot.getAllocatedType());
      return Ty && Ty->getName() == "spirv.Event";
    });
}

} // namespace spirv_legalize
