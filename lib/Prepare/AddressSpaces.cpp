// In OpenCL, address space 0 is the stack, and can hold no global. Such globals
// move to constant or global memory, and the pointers to them follow; those
// that may also point to the stack become generic:
//
//   @table = internal constant [4 x i32] ...
//   %at = getelementptr i32, ptr @table, i64 %i
//
// becomes
//
//   @table = internal addrspace(2) constant [4 x i32] ...
//   %at = getelementptr i32, ptr addrspace(2) @table, i64 %i

#include "Check/PointerRefusals.h"
#include "Lower/Constants.h"
#include "Prepare/PointerFlow.h"
#include "Support/Signatures.h"

#include "Lower/Replace.h"
#include "Prepare/Steps.h"
#include "Support/Compat.h"
#include "Support/Functions.h"
#include "Target/Device.h"
#include "llvm/IR/NoFolder.h"

using namespace llvm;

namespace spirv_legalize {

/// What OpenCL promises of constant memory.
constexpr uint64_t MaxConstantBytes = 64 * 1024;

namespace {

class AddressSpaceRewriter {
public:
  AddressSpaceRewriter(Job &J, const PointerFlow &Flow)
      : J(J), Flow(Flow), B(J.M.getContext()),
        GlobalTy(B.getPtrTy(chooseSpace())),
        FlowTy(Flow.Mixes ? B.getPtrTy(GenericSpace) : GlobalTy) {}
  void run();

private:
  unsigned chooseSpace() const;
  void moveGlobal(GlobalVariable &Old);
  void retypeFunction(Function &Old);
  void convert(Use &U, Type *Ty);
  void adaptCall(CallInst &Call);
  void adapt(Instruction &I);

  Job &J;
  const PointerFlow &Flow;
  IRBuilder<NoFolder> B;
  PointerType *GlobalTy, *FlowTy;
  /// The values whose address space was 0.
  SmallPtrSet<Value *, 16> Moved;
};

} // namespace

unsigned AddressSpaceRewriter::chooseSpace() const {
  uint64_t Size = 0;
  bool Fits = !Flow.Mixes;
  for (Value *V : Flow.Reached) {
    if (auto *Variable = dyn_cast<GlobalVariable>(V)) {
      // Modules must agree on where a shared variable is.
      Fits &= Variable->isConstant() && Variable->hasLocalLinkage();
      Size += J.Types.ModuleLayout.getTypeAllocSize(Variable->getValueType());
    }
    Fits &= none_of(V->users(), [](User *By) {
      return isa<AddrSpaceCastInst>(By) &&
             By->getType()->getPointerAddressSpace() != ConstantSpace;
    });
  }
  return Fits && Size <= MaxConstantBytes ? ConstantSpace : GlobalSpace;
}

static void setUses(Value &Old, Value *New) {
  for (Use &U : make_early_inc_range(Old.uses()))
    if (isa<Instruction>(U.getUser()))
      U = New;
}

void AddressSpaceRewriter::moveGlobal(GlobalVariable &Old) {
  J.markRewritten("global in address space 0", Old.getValueType());
  GlobalVariable *New =
      recreateGlobal(Old, Old.getValueType(),
                     Old.hasInitializer() ? Old.getInitializer() : nullptr,
                     GlobalTy->getAddressSpace());
  Moved.insert(New);
  setUses(Old, New);
  // The step for pointer tables looks through this cast.
  Old.replaceAllUsesWith(ConstantExpr::getAddrSpaceCast(New, Old.getType()));
  Old.eraseFromParent();
}

void AddressSpaceRewriter::retypeFunction(Function &Old) {
  SmallVector<Type *> Params;
  for (Argument &Parameter : Old.args())
    Params.push_back(Flow.Reached.contains(&Parameter) ? FlowTy
                                                       : Parameter.getType());
  Type *Result = Flow.Reached.contains(&Old) ? FlowTy : Old.getReturnType();
  SignatureChange Change(Old,
                         FunctionType::get(Result, Params, Old.isVarArg()));
  for (auto [From, To] : Change.Retyped) {
    setUses(*From, To);
    Moved.insert(To);
  }
  for (CallInst *Call : Change.Calls) {
    Call->mutateFunctionType(Change.New.getFunctionType());
    for (unsigned At = 0; At < Call->arg_size(); ++At)
      Call->removeParamAttr(At, Attribute::Returned);
  }
}

void AddressSpaceRewriter::convert(Use &U, Type *Ty) {
  if (U->getType() == Ty || !U->getType()->isPointerTy())
    return;
  auto *I = cast<Instruction>(U.getUser());
  J.markChanged(*I->getFunction());
  auto *Phi = dyn_cast<PHINode>(I);
  B.SetInsertPoint(Phi ? Phi->getIncomingBlock(U)->getTerminator() : I);
  Value *New = isa<ConstantData>(U) ? Constant::getNullValue(Ty)
                                    : B.CreateAddrSpaceCast(U, Ty);
  if (Phi)
    Phi->setIncomingValueForBlock(Phi->getIncomingBlock(U), New);
  else
    U = New;
}

void AddressSpaceRewriter::adaptCall(CallInst &Call) {
  bool TakesMoved =
      any_of(Call.args(), [&](Value *Arg) { return Moved.contains(Arg); });
  if (isa<MemIntrinsic>(Call) && TakesMoved)
    return redeclareForOperands(cast<MemIntrinsic>(Call));
  if (Call.isLifetimeStartOrEnd() && TakesMoved) {
    Call.eraseFromParent();
    return;
  }
  for (auto [Arg, Ty] : zip(Call.args(), Call.getFunctionType()->params())) {
    if (adaptableCallee(Arg)) {
      convert(Arg, Ty);
    } else if (!Moved.contains(Arg)) {
      continue;
    } else if (Type *Pointee = Call.getParamByValType(Arg.getOperandNo())) {
      B.SetInsertPoint(&Call);
      Align Alignment = Call.getParamAlign(Arg.getOperandNo()).valueOrOne();
      Value *Copy = createAlloca(
          B, Pointee,
          std::max(Alignment, J.Types.DeviceLayout.getABITypeAlign(Pointee)));
      B.CreateMemCpy(
          Copy, Alignment, Arg, Align(1),
          B.getInt32(J.Types.ModuleLayout.getTypeAllocSize(Pointee)));
      Arg = Copy;
    } else {
      J.Diags.error(&Call, globalPassedAsPrivate());
      Arg = PoisonValue::get(Ty);
    }
  }
}

void AddressSpaceRewriter::adapt(Instruction &I) {
  auto WasPrivate = [&](Value *V) {
    return Moved.contains(V) || V->getType() == B.getPtrTy();
  };
  if (auto *Call = dyn_cast<CallInst>(&I)) {
    adaptCall(*Call);
  } else if (isa<StoreInst, PtrToIntInst>(I)) {
    if (Flow.Escapes && WasPrivate(I.getOperand(0)))
      convert(I.getOperandUse(0), FlowTy);
  } else if (isa<ReturnInst>(I) && I.getNumOperands()) {
    convert(I.getOperandUse(0), I.getFunction()->getReturnType());
  } else if (isa<ICmpInst>(I)
                 ? I.getOperand(0)->getType() != I.getOperand(1)->getType()
                 : Moved.contains(&I) && !isa<LoadInst, AddrSpaceCastInst>(I)) {
    for (Use &Operand : I.operands())
      convert(Operand, FlowTy);
  }
}

void AddressSpaceRewriter::run() {
  SetVector<GlobalValue *> Replaced;
  for (Value *V : Flow.Reached) {
    if (auto *Parameter = dyn_cast<Argument>(V)) {
      Replaced.insert(Parameter->getParent());
    } else if (auto *Global = dyn_cast<GlobalValue>(V)) {
      Replaced.insert(Global);
    } else {
      J.markChanged(*cast<Instruction>(V)->getFunction());
      V->mutateType(FlowTy);
      Moved.insert(V);
    }
  }
  for (GlobalValue *Old : Replaced) {
    if (auto *F = dyn_cast<Function>(Old))
      retypeFunction(*F);
    else
      moveGlobal(*cast<GlobalVariable>(Old));
  }
  for (Function &F : J.M)
    for (Instruction *I : to_vector(make_pointer_range(instructions(F))))
      adapt(*I);
}

/// SPIR-V casts only to and from generic pointers, and never a constant one.
static void lowerCasts(Job &J, bool OfNullOnly) {
  replaceInstructions(
      J,
      [&](Instruction &I) {
        auto *Cast = dyn_cast<AddrSpaceCastInst>(&I);
        if (!Cast)
          return false;
        unsigned From = Cast->getSrcAddressSpace(),
                 To = Cast->getDestAddressSpace();
        if (std::max(From, To) > GenericSpace ||
            (OfNullOnly && !isa<ConstantData>(I.getOperand(0))))
          return false;
        return (From == GenericSpace) == (To == GenericSpace) ||
               From == ConstantSpace || To == ConstantSpace;
      },
      [&](LimbBuilder &B, Instruction &I) -> Value * {
        Value *Source = I.getOperand(0);
        if (Source->getType() == I.getType())
          return Source;
        if (isa<ConstantData>(Source))
          return Constant::getNullValue(I.getType());
        if (is_contained({Source->getType(), I.getType()},
                         B.getPtrTy(ConstantSpace))) {
          J.Diags.error(&I, constantSpaceCast());
          return PoisonValue::get(I.getType());
        }
        I.setOperand(0, B.Insert(new AddrSpaceCastInst(
                            Source, B.getPtrTy(GenericSpace))));
        return &I;
      });
}

void lowerAddressSpaces(Job &J) {
  lowerCasts(J, true);
  if (any_of(J.M.globals(),
             [](GlobalVariable &Global) { return isMisplaced(&Global); }))
    expandConstantsUnless(J, [](ConstantExpr &Expression, Instruction &) {
      return none_of(Expression.operands(), isMisplaced);
    });
  // Other modules go on passing private pointers.
  FunctionSet Exported;
  for (Value *V : PointerFlow(J.M).Reached)
    if (auto *Parameter = dyn_cast<Argument>(V))
      if (Function *F = Parameter->getParent();
          !F->hasLocalLinkage() && !F->isDeclaration())
        Exported.insert(F);
  for (Function *F : Exported)
    moveBehindWrapper(*F, ".generic");
  PointerFlow Flow(J.M);
  if (!Flow.Reached.empty())
    AddressSpaceRewriter(J, Flow).run();
  lowerCasts(J, false);
}

} // namespace spirv_legalize
