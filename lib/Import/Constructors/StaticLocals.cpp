// C++ constructs a static variable of a function when control first reaches it,
// under a lock:
//
//   if (!guard && __cxa_guard_acquire(&guard)) {
//     construct(&variable);
//     __cxa_guard_release(&guard);
//   }
//
// No work-item may wait for another. But if that code reads nothing that can
// change, and writes only the variable, no program can tell when it has run. So
// it runs now.

#include "Import/Constructors/Interpreter.h"
#include "Import/Steps.h"
#include "Kernel/DeadCode.h"
#include "Kernel/Effects.h"
#include "Support/Functions.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;

namespace spirv_legalize {

/// The ABI of C++ derives the names of the guard and of the initializer's
/// temporaries from that of the variable. LLVM may split a variable into parts.
static bool isGuardedBy(const GlobalVariable &Variable, const Value &Guard) {
  StringRef Own = Guard.getName().split('.').first,
            Name = Variable.getName().split('.').first;
  if (!Own.consume_front("_ZGV"))
    return false;
  return Name == ("_Z" + Own).str() || Name == ("_ZGV" + Own).str() ||
         Name.starts_with(("_ZGR" + Own).str());
}

static bool neverChanges(GlobalVariable &Variable) {
  PointerUses Uses(Variable);
  return Variable.hasLocalLinkage() && !Uses.IsWritten && !Uses.Escapes;
}

/// Returns why the variable cannot be constructed now, if it cannot.
static std::string construct(CallInst &Acquire) {
  const Value *Guard = Acquire.getArgOperand(0);
  if (Acquire.getCalledFunction() == nullptr ||
      !Acquire.getType()->isIntegerTy())
    return "has a guard of an unknown form";
  return interpret(Acquire, [&](GlobalVariable &Variable, bool Writes) {
    return isGuardedBy(Variable, *Guard) || (!Writes && neverChanges(Variable));
  });
}

void constructStaticLocals(Job &J) {
  if (Function *Lock = J.M.getFunction("__cxa_guard_acquire");
      !Lock || !Lock->isDeclaration() || Lock->arg_size() != 1)
    return;
  // One variable may be made of another, which must then come first.
  for (bool Progressed = true; Progressed;) {
    Progressed = false;
    SmallVector<std::pair<CallInst *, std::string>> Left;
    SmallPtrSet<Function *, 8> Changed;
    for (CallInst *Acquire : callsTo(J.M, "__cxa_guard_acquire")) {
      auto *Guard = dyn_cast<GlobalVariable>(Acquire->getArgOperand(0));
      bool IsDone = Guard && Guard->hasInitializer() &&
                    !Guard->getInitializer()->isNullValue();
      if (std::string Cause = IsDone ? "" : construct(*Acquire);
          !Cause.empty()) {
        Left.push_back({Acquire, Cause});
        continue;
      }
      J.markRewritten(*Acquire);
      Changed.insert(Acquire->getFunction());
      Acquire->replaceAllUsesWith(Constant::getNullValue(Acquire->getType()));
      Acquire->eraseFromParent();
      Progressed = true;
    }
    if (!Progressed) {
      for (auto &[Acquire, Cause] : Left)
        J.Diags.error(Acquire,
                      "a static variable needs a lock, which no device has, "
                      "since its constructor " +
                          Cause,
                      "make the variable constexpr, or not static");
      // They need no errors of their own.
      for (StringRef Name : {"__cxa_guard_acquire", "__cxa_guard_release"})
        for (CallInst *Call : callsTo(J.M, Name)) {
          if (!Call->use_empty())
            Call->replaceAllUsesWith(Constant::getNullValue(Call->getType()));
          Call->eraseFromParent();
        }
      return;
    }
    for (Function *F : Changed)
      for (BasicBlock &Block : *F) {
        SimplifyInstructionsInBlock(&Block);
        ConstantFoldTerminator(&Block);
      }
    removeDeadCode(J);
  }
}

} // namespace spirv_legalize
