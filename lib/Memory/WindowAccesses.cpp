// An access through a generic pointer becomes a choice among copies of itself,
// one for each window. Accesses that are alike share a function with that
// choice, so that the module grows by only a call for each.

#include "Kernel/BuiltinCalls.h"
#include "Kernel/Replace.h"
#include "Memory/SpaceQueries.h"
#include "Memory/Windows.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

using namespace llvm;

namespace spirv_legalize {

namespace {

/// For each operand of an access, the windows that it can reach. The set is
/// empty if the operand is no generic address.
using OperandWindows = SmallVector<WindowSet, 4>;

class Dispatcher {
public:
  Dispatcher(Job &J, const Arenas &Places);
  void lower(Instruction &Access);

private:
  WindowSet windowsOf(Use &Address) const;
  void choose(Instruction &Access, OperandWindows Reached);
  Function &helperFor(Instruction &Access, const OperandWindows &Reached);

  struct Helper {
    /// A copy of the first access, in no function.
    unique_value Model;
    OperandWindows Reached;
    Function *Body;
  };

  Job &J;
  const Arenas &Places;
  /// Those into which any generic pointer of the module may lead.
  WindowSet Open;
  DenseMap<std::pair<unsigned, Type *>, std::vector<Helper>> Helpers;
};

} // namespace

Dispatcher::Dispatcher(Job &J, const Arenas &Places) : J(J), Places(Places) {
  // A pointer from the host is a global one.
  Open.set(GlobalWindow).set(ConstantWindow, Places.Constants);
  for (Function &F : J.M)
    for (Instruction &I : instructions(F))
      if (isa<AddrSpaceCastInst>(I) && isGeneric(&I) &&
          hasRegion(I.getOperand(0)) && !isa<ConstantData>(I.getOperand(0)))
        Open.set(
            windowOf(I.getOperand(0)->getType()->getPointerAddressSpace()));
}

static bool isGenericAddress(Use &U) {
  auto &I = cast<Instruction>(*U.getUser());
  if (!isGeneric(U))
    return false;
  if (auto *Call = dyn_cast<CallInst>(&I))
    return Call->getCalledFunction()->isDeclaration() && !isSpaceQuery(I);
  return isa<LoadInst, StoreInst, AtomicRMWInst, AtomicCmpXchgInst>(I) &&
         U.getOperandNo() == isa<StoreInst>(I);
}

static bool onlyReads(Use &Address) {
  auto &I = cast<Instruction>(*Address.getUser());
  return isa<LoadInst>(I) ||
         (isa<MemTransferInst>(I) && Address.getOperandNo() == 1) ||
         calls<Builtin::VLoadHalf, Builtin::VLoadAlignedHalf>(I);
}

WindowSet Dispatcher::windowsOf(Use &Address) const {
  WindowSet Reached;
  SetVector<Value *> Sources;
  Sources.insert(Address);
  constexpr size_t MaxSources = 64;
  for (size_t At = 0; At < Sources.size(); ++At) {
    auto *I = dyn_cast<Instruction>(Sources[At]);
    if (isa<ConstantData>(Sources[At]))
      continue;
    if (isa_and_nonnull<AddrSpaceCastInst>(I) && hasRegion(I->getOperand(0)))
      Reached.set(
          windowOf(I->getOperand(0)->getType()->getPointerAddressSpace()));
    else if (isa_and_nonnull<GetElementPtrInst, PHINode, SelectInst>(I) &&
             At < MaxSources)
      for (Value *Operand : make_filter_range(I->operand_values(), isGeneric))
        Sources.insert(Operand);
    else
      Reached |= Open;
  }
  Reached &= Open;
  if (!onlyReads(Address))
    Reached.reset(ConstantWindow);
  // OpenCL has no atomic builtins on private memory.
  if (describeCall(*Address.getUser()).Kind == BuiltinKind::Atomic)
    Reached.reset(PrivateWindow);
  return Reached.any() ? Reached : WindowSet().set(GlobalWindow);
}

/// The global window comes last, because it has two numbers.
void Dispatcher::choose(Instruction &Access, OperandWindows Reached) {
  auto *Own = find_if(Reached, std::mem_fn(&WindowSet::any));
  if (Own == Reached.end()) {
    if (isa<MemIntrinsic>(Access))
      redeclareForOperands(cast<MemIntrinsic>(Access));
    else if (isa<CallInst>(Access))
      redeclareForPointer(cast<CallInst>(Access));
    return;
  }
  unsigned At = Own - Reached.begin();
  Window Kind = ConstantWindow;
  while (!Own->test(Kind))
    Kind = Window(Kind - 1);
  Instruction *Chosen = &Access;
  if (Own->reset(Kind).any()) {
    Instruction *Then, *Else;
    SplitBlockAndInsertIfThenElse(
        WindowBuilder(&Access, Places).isIn(Access.getOperand(At), Kind),
        &Access, &Then, &Else);
    Chosen = IRBuilder<>(Then).Insert(Access.clone());
    if (!Access.use_empty()) {
      PHINode *Result = IRBuilder<>(&Access).CreatePHI(Access.getType(), 2);
      Access.replaceAllUsesWith(Result);
      Result->addIncoming(Chosen, Then->getParent());
      Result->addIncoming(&Access, Else->getParent());
    }
    Access.moveBefore(*Else->getParent(), Else->getIterator());
    choose(Access, Reached);
  }
  Chosen->setOperand(
      At, WindowBuilder(Chosen, Places).leave(Chosen->getOperand(At), Kind));
  Own->reset();
  choose(*Chosen, Reached);
}

/// A call keeps its constants, which may be scopes or lengths.
static bool isParameter(const Use &Operand) {
  return !isa<CallInst>(Operand.getUser()) || !isa<Constant>(Operand) ||
         isGeneric(Operand);
}

Function &Dispatcher::helperFor(Instruction &Access,
                                const OperandWindows &Reached) {
  auto Fits = [&](const Helper &Known) {
    auto &Model = cast<Instruction>(*Known.Model);
    return Known.Reached == Reached && Model.isSameOperationAs(&Access) &&
           all_of(Access.operands(), [&](const Use &Operand) {
             Value *Other = Model.getOperand(Operand.getOperandNo());
             return isParameter(Operand) ? isa<PoisonValue>(Other)
                                         : Other == Operand;
           });
  };
  std::vector<Helper> &Alike = Helpers[{Access.getOpcode(), Access.getType()}];
  if (auto Found = find_if(Alike, Fits); Found != Alike.end())
    return *Found->Body;

  auto Passed = to_vector(
      make_pointer_range(make_filter_range(Access.operands(), isParameter)));
  SmallVector<Type *> Params(
      map_range(Passed, [](Use *U) { return U->get()->getType(); }));
  Function *Body =
      createFunction(J.M, FunctionType::get(Access.getType(), Params, false),
                     "legalize." + Twine(Access.getOpcodeName()));
  // llvmpipe would make a real call of it, which costs more than the choice.
  Body->addFnAttr(Attribute::AlwaysInline);
  J.markChanged(*Body);
  IRBuilder<> B(BasicBlock::Create(J.M.getContext(), "", Body));
  Instruction *Model = Access.clone(), *Copy = B.Insert(Access.clone());
  Copy->dropUnknownNonDebugMetadata();
  Copy->setDebugLoc({});
  for (auto [Operand, Parameter] : zip(Passed, Body->args())) {
    Copy->setOperand(Operand->getOperandNo(), &Parameter);
    Model->setOperand(Operand->getOperandNo(),
                      PoisonValue::get(Parameter.getType()));
  }
  B.CreateRet(Copy->getType()->isVoidTy() ? nullptr : Copy);
  choose(*Copy, Reached);
  Alike.push_back({unique_value(Model), Reached, Body});
  return *Body;
}

void Dispatcher::lower(Instruction &Access) {
  J.markRewritten(Access);
  auto *Call = dyn_cast<CallInst>(&Access);
  if (Call && !isa<MemIntrinsic>(Call) && !takesAnySpace(*Call))
    return J.Diags.error(
        Call,
        "'" + displayName(*Call->getCalledFunction()) +
            "' needs a generic pointer, which Mesa lacks",
        "give the module that defines it to the same command, or "
        "pass a pointer whose memory is known");
  OperandWindows Reached(map_range(Access.operands(), [&](Use &U) {
    return isGenericAddress(U) ? windowsOf(U) : WindowSet();
  }));
  // Some types may be in no signature.
  auto IsPlain = [](Value *V) {
    return isa<Function>(V) || V->getType()->isVoidTy() ||
           V->getType()->isPointerTy() || V->getType()->isIntegerTy() ||
           V->getType()->isFloatingPointTy();
  };
  if (all_of(Reached, [](WindowSet Own) { return Own.count() < 2; }) ||
      !IsPlain(&Access) || !all_of(Access.operand_values(), IsPlain))
    return choose(Access, Reached);
  SmallVector<Value *> Args(make_filter_range(Access.operands(), isParameter));
  IRBuilder<> B(&Access);
  Access.replaceAllUsesWith(createCall(B, helperFor(Access, Reached), Args));
  Access.eraseFromParent();
}

void dispatchAccesses(Job &J, const Arenas &Places) {
  Dispatcher Accesses(J, Places);
  SmallVector<Instruction *> Found;
  for (Function &F : J.M) {
    if (!F.isDeclaration())
      hoistAllocas(F.getEntryBlock());
    for (Instruction &I : instructions(F))
      if (any_of(I.operands(), isGenericAddress))
        Found.push_back(&I);
  }
  for (Instruction *Access : Found)
    Accesses.lower(*Access);
}

} // namespace spirv_legalize
