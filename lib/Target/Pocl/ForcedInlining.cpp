// pocl inlines each function that names a variable in global memory or calls a
// work-item function, and all its callers, whatever their size. A table of
// virtual functions is such a variable, and two workarounds for Mesa add such
// calls. So a program of 15,000 instructions can become one of eight million.
// If it would grow much, only the kernel names those things. It passes each id
// down as an argument, and the addresses of the variables in one array.

#include "Kernel/Builtins.h"
#include "Kernel/Constants.h"
#include "Kernel/Device.h"
#include "Kernel/PassDown.h"
#include "Target/Steps.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/IR/InstIterator.h"

using namespace llvm;

namespace spirv_legalize {

/// pocl builds about this many instructions in a second.
constexpr uint64_t MaxForcedCopies = 5000;

/// How often each function is in the kernels once all calls are inlined.
static DenseMap<Function *, uint64_t> countCopies(Module &M) {
  DenseMap<Function *, uint64_t> Copies;
  std::function<uint64_t(Function &)> Count = [&](Function &F) {
    if (auto [Known, IsNew] = Copies.try_emplace(&F, 0); !IsNew)
      return Known->second;
    uint64_t Sum = isKernel(F);
    for (CallInst *Call : callsTo(F))
      Sum = SaturatingAdd(Sum, Count(*Call->getFunction()));
    return Copies[&F] = Sum;
  };
  for_each(M, Count);
  return Copies;
}

static bool isInGlobalSpace(const Value *V) {
  return isa<GlobalVariable>(V) &&
         V->getType()->getPointerAddressSpace() == GlobalSpace;
}

static bool holdsGlobalAddress(const Value *V) {
  return isa<Constant>(V) &&
         containsConstant(cast<Constant>(V), isInGlobalSpace);
}

/// The functions that pocl would copy because of such instructions. Empty if
/// that adds little.
static FunctionSet findCostlyCopies(Job &J,
                                    function_ref<bool(Instruction &)> Forces) {
  FunctionSet Forced = functionsReaching(J.M, [&](Instruction &I) {
    return !isKernel(*I.getFunction()) && Forces(I);
  });
  auto MayTakeMore = [](Function *F) {
    return isKernel(*F) || (F->hasLocalLinkage() && !F->hasAddressTaken());
  };
  if (Forced.empty() || !J.Types.isLegal(J.Types.indexType()) ||
      !all_of(Forced, MayTakeMore))
    return {};
  DenseMap<Function *, uint64_t> Copies = countCopies(J.M);
  // What reaches a barrier is inlined in any case.
  FunctionSet Waiting = functionsReaching(J.M, isCollective);
  Forced.remove_if(
      [&](Function *F) { return Copies[F] < 2 || Waiting.contains(F); });
  uint64_t Added = 0;
  for (Function *F : Forced)
    Added = SaturatingMultiplyAdd<uint64_t>(Copies[F] - 1,
                                            F->getInstructionCount(), Added);
  return Added > MaxForcedCopies ? Forced : FunctionSet();
}

void passVariablesDown(Job &J) {
  FunctionSet Forced = findCostlyCopies(J, [](Instruction &I) {
    return any_of(I.operand_values(), holdsGlobalAddress);
  });
  if (Forced.empty())
    return;
  IntegerType *Word = J.Types.indexType();
  IRBuilder<> B(J.M.getContext());
  Function *Known = declarePlaceholder(J.M, B.getPtrTy());
  MapVector<Value *, size_t> Slots;
  for (Function *F : Forced) {
    SetVector<Constant *> Expressions;
    for (Instruction &I : instructions(*F))
      for (Value *Operand : I.operand_values())
        if (!isa<GlobalValue>(Operand) && holdsGlobalAddress(Operand))
          Expressions.insert(cast<Constant>(Operand));
    expandConstantsIn(*F, Expressions.getArrayRef());
    DenseMap<Value *, Value *> Own;
    B.SetInsertPointPastAllocas(F);
    for (Instruction &I : instructions(*F))
      for (Use &Variable : make_filter_range(I.operands(), isInGlobalSpace)) {
        J.markRewritten(I);
        Value *&Address = Own[Variable];
        if (!Address) {
          size_t Slot = Slots.insert({Variable, Slots.size()}).first->second;
          Value *Place = B.CreateConstGEP1_32(Word, B.CreateCall(Known), Slot);
          Address =
              B.CreateIntToPtr(B.CreateLoad(Word, Place), Variable->getType());
        }
        Variable = Address;
      }
  }
  passDown(*Known, [&](Function &Kernel) {
    J.markChanged(Kernel);
    B.SetInsertPointPastAllocas(&Kernel);
    Value *All = createAlloca(B, ArrayType::get(Word, Slots.size()), Align(8));
    for (auto [Variable, Slot] : Slots) {
      Value *Number = B.Insert(new PtrToIntInst(Variable, Word));
      B.CreateStore(Number, B.CreateConstGEP1_32(Word, All, Slot));
    }
    return All;
  });
}

static bool asksForId(Instruction &I) {
  Builtin Id = builtinOf(I);
  return Id == Builtin::WorkDim ||
         (Id >= Builtin::GlobalId && Id <= Builtin::NumGroups &&
          isa<ConstantInt>(I.getOperand(0)));
}

void passIdsDown(Job &J) {
  // By the work-item function, and by its axis if it takes one.
  MapVector<std::pair<Function *, Value *>, Function *> Placeholders;
  for (Function *F : findCostlyCopies(J, asksForId))
    for (Instruction &I : make_early_inc_range(instructions(*F))) {
      if (!asksForId(I))
        continue;
      J.markRewritten(I);
      Function *&Known = Placeholders[{
          calleeOf(I), calleeOf(I)->arg_empty() ? nullptr : I.getOperand(0)}];
      if (!Known)
        Known = declarePlaceholder(J.M, I.getType());
      I.replaceAllUsesWith(IRBuilder<>(&I).CreateCall(Known));
      I.eraseFromParent();
    }
  for (auto &Entry : Placeholders)
    passDown(*Entry.second, [&](Function &Kernel) {
      auto [Query, Axis] = Entry.first;
      IRBuilder<> B(J.M.getContext());
      B.SetInsertPointPastAllocas(&Kernel);
      return createCall(B, *Query, Axis ? ArrayRef(Axis) : ArrayRef<Value *>());
    });
}

} // namespace spirv_legalize
