#include "Kernel/Effects.h"
#include "Kernel/Builtins.h"
#include "Kernel/PointerOrigins.h"
#include "Support/Functions.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/Transforms/Utils/PromoteMemToReg.h"

using namespace llvm;

namespace spirv_legalize {

/// Null unless the address is an alloca that could be a register.
static AllocaInst *asVariable(Value *Address) {
  auto *Variable = dyn_cast<AllocaInst>(Address);
  return Variable && isAllocaPromotable(Variable) ? Variable : nullptr;
}

PointerUses::PointerUses(Value &Pointer) {
  // LLVM keeps no list of the uses of null or poison.
  if ((Escapes = isa<ConstantData>(Pointer)))
    return;
  Derived.insert(&Pointer);
  for (size_t At = 0; At < Derived.size(); ++At)
    for (Use &U : Derived[At]->uses())
      visit(U);
}

void PointerUses::visitCall(CallBase &Call, Use &U) {
  Function *Callee = Call.getCalledFunction();
  unsigned At = U.getOperandNo();
  if (Call.isLifetimeStartOrEnd())
    return;
  if (!Call.isArgOperand(&U)) {
    Escapes = true;
    return;
  }
  bool IsCopied = Call.isByValArgument(At);
  if (Callee && !Callee->isDeclaration() && At < Callee->arg_size() &&
      !IsCopied) {
    Derived.insert(Callee->getArg(At));
    return;
  }
  Accesses.push_back(&Call);
  if (IsCopied)
    return;
  IsWritten |= !Call.onlyReadsMemory(At);
  if (!Callee || !Callee->isDeclaration() || !isProvided(*Callee)) {
    IsMerged = true;
    Escapes |= !Call.doesNotCapture(At);
    return;
  }
  // An intrinsic or a builtin keeps no pointer, unless it is there to store it.
  BuiltinInfo Info = describeCall(Call);
  Escapes |= (Info.Kind == BuiltinKind::Atomic && At > 0) ||
             Info.Id == Builtin::Unknown || Info.Id == Builtin::EnqueueBlock;
  if (Call.getType()->isPointerTy())
    Derived.insert(&Call);
}

void PointerUses::visit(Use &U) {
  User *By = U.getUser();
  if (auto *Call = dyn_cast<CallBase>(By))
    return visitCall(*Call, U);
  if (isa<GEPOperator, AddrSpaceCastOperator, FreezeInst, PHINode, SelectInst>(
          By)) {
    IsMerged |= isa<PHINode, SelectInst>(By);
    Derived.insert(By);
  } else if (isa<ICmpInst>(By)) {
    IsCompared = true;
  } else if (isa<LoadInst, StoreInst, AtomicRMWInst, AtomicCmpXchgInst>(By) &&
             U.getOperandNo() == isa<StoreInst>(By)) {
    Accesses.push_back(cast<Instruction>(By));
    IsWritten |= !isa<LoadInst>(By);
  } else if (isa<StoreInst>(By) && asVariable(By->getOperand(1))) {
    IsKeptInVariable = true;
    for (User *Other : By->getOperand(1)->users()) {
      IsMerged |= isa<StoreInst>(Other) && Other != By;
      if (isa<LoadInst>(Other))
        Derived.insert(Other);
    }
  } else if (auto *Return = dyn_cast<ReturnInst>(By)) {
    Function &F = *Return->getFunction();
    IsMerged = true;
    Escapes |= !F.hasLocalLinkage() || F.hasAddressTaken();
    Derived.set_union(callsTo(F));
  } else {
    Escapes = true;
  }
}

bool LastingEffects::isTransient(Value *Pointer, const Context *Given) const {
  SetVector<const Value *> Objects;
  auto Add = [&](Value *Address) {
    SmallVector<const Value *> Found;
    getUnderlyingObjects(Address, Found, nullptr, 0);
    Objects.set_union(Found);
  };
  Add(Pointer);
  for (size_t At = 0; At < Objects.size(); ++At) {
    auto *Object = const_cast<Value *>(Objects[At]);
    if (isa<AllocaInst, ConstantData>(Object) || Known.IsTransient(*Object))
      continue;
    if (auto *Parameter = dyn_cast<Argument>(Object)) {
      auto IsOnStack = [](const Origin &From) {
        return isa<AllocaInst>(From.Object);
      };
      const DataLayout &DL =
          Parameter->getParent()->getParent()->getDataLayout();
      if (Parameter->hasByValAttr() ||
          (Given ? (*Given)[Parameter->getArgNo()]
                 : all_of(PointerOrigins(Parameter, DL).Found, IsOnStack)))
        continue;
    }
    auto *Load = dyn_cast<LoadInst>(Object);
    if (!Load || !asVariable(Load->getPointerOperand()))
      return false;
    for (User *By : Load->getPointerOperand()->users())
      if (isa<StoreInst>(By))
        Add(By->getOperand(0));
  }
  return true;
}

bool LastingEffects::mayHaveAny(Instruction &I, const Context *Given) {
  auto IsTransient = [&](Value *V) {
    return !V->getType()->isPointerTy() || isTransient(V, Given);
  };
  if (isa<LoadInst, FenceInst>(I) || !I.mayWriteToMemory())
    return false;
  auto *Call = dyn_cast<CallBase>(&I);
  if (!Call)
    return I.isEHPad() || !IsTransient(I.getOperand(isa<StoreInst>(I)));
  if (std::optional<Pointers> Written = Known.WritesOf(*Call))
    return !all_of(*Written, IsTransient);

  Function *Callee = Call->getCalledFunction();
  if (Callee && !Callee->isDeclaration()) {
    Context Inside;
    for (Value *Arg : Call->args())
      Inside.push_back(IsTransient(Arg));
    // While its body is being examined, a recursive call counts as an effect.
    auto [Entry, IsNew] = OfCalls.try_emplace({Callee, Inside}, true);
    if (IsNew)
      Entry->second = any_of(instructions(*Callee), [&](Instruction &Next) {
        return mayHaveAny(Next, &Inside);
      });
    return Entry->second;
  }
  // The state that only an intrinsic can reach is the optimizer's own.
  if (!Call->onlyAccessesArgMemory() &&
      !(isa<IntrinsicInst>(Call) &&
        Call->onlyAccessesInaccessibleMemOrArgMem()))
    return true;
  return any_of(Call->args(), [&](Use &Arg) {
    return !Call->onlyReadsMemory(Arg.getOperandNo()) && !IsTransient(Arg);
  });
}

bool LastingEffects::mayHaveAny(Instruction &I) {
  return mayHaveAny(I, nullptr);
}

} // namespace spirv_legalize
