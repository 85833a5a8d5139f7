// A driver turns a load of a whole builtin variable into calls, and knows no
// other access. InstCombine makes others:
//
//   %halves = load <6 x i32>, ptr addrspace(7) @__spirv_BuiltInWorkgroupId
//
// becomes
//
//   %whole = load <3 x i64>, ptr addrspace(7) @__spirv_BuiltInWorkgroupId
//   %halves = bitcast <3 x i64> %whole to <6 x i32>
//
// Any access but a load at a constant offset reads a private copy.

#include "Kernel/Builtins.h"
#include "Kernel/Constants.h"
#include "Kernel/Device.h"
#include "Kernel/Inliner.h"
#include "Kernel/Replace.h"
#include "Memory/Steps.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/InstIterator.h"

using namespace llvm;

namespace spirv_legalize {

/// The type that a device gives the variable.
static Type *deviceTypeOf(const Job &J, GlobalVariable &Variable) {
  if (describeQuery(Variable).Kind == BuiltinKind::AxisQuery)
    return FixedVectorType::get(J.Types.indexType(), 3);
  if (queries<Builtin::GlobalLinearId, Builtin::LocalLinearId>(Variable))
    return J.Types.indexType();
  return Variable.getValueType();
}

/// The variable as the module sees it, which after a change of target has the
/// other size_t.
static Type *moduleTypeOf(const Job &J, GlobalVariable &Variable) {
  Type *Ty = deviceTypeOf(J, Variable), *Element = Variable.getValueType();
  if (Ty == Element)
    return Ty;
  uint64_t Size = J.Types.ModuleLayout.getTypeSizeInBits(Element);
  unsigned Lanes = Ty->isVectorTy() ? laneCount(Ty) : 1;
  return Ty->getWithNewBitWidth(Size >= 64 * Lanes ? 64 : 32);
}

static bool isPlainLoad(const User *U, const GlobalVariable &Variable) {
  const auto *Load = dyn_cast<LoadInst>(U);
  return Load && Load->isSimple() && Load->getType() == Variable.getValueType();
}

namespace {

/// Redirects the accesses to builtin variables in one function.
class BuiltinAccesses {
public:
  /// Maps each variable to the one that has the device's type.
  using VariableMap = MapVector<GlobalVariable *, GlobalVariable *>;

  BuiltinAccesses(Job &J, const VariableMap &Variables)
      : J(J), DL(J.Types.ModuleLayout), Variables(Variables) {}

  void redirect(Function &F);

private:
  GlobalVariable *variableAt(Value *Address) const {
    auto *Variable = dyn_cast<GlobalVariable>(Address);
    return Variables.count(Variable) ? Variable : nullptr;
  }
  Value *loadWhole(IRBuilderBase &B, GlobalVariable &Variable);
  void replaceLoad(LoadInst &Load);
  void moveToPrivate(SetVector<Use *> &Uses);

  Job &J;
  const DataLayout &DL;
  const VariableMap &Variables;
};

} // namespace

Value *BuiltinAccesses::loadWhole(IRBuilderBase &B, GlobalVariable &Variable) {
  GlobalVariable *Source = Variables.lookup(&Variable);
  return B.CreateZExtOrTrunc(B.CreateLoad(Source->getValueType(), Source),
                             moduleTypeOf(J, Variable));
}

void BuiltinAccesses::replaceLoad(LoadInst &Load) {
  APInt Offset(DL.getIndexTypeSizeInBits(Load.getPointerOperandType()), 0);
  GlobalVariable *Variable =
      variableAt(Load.getPointerOperand()->stripAndAccumulateConstantOffsets(
          DL, Offset, true));
  Type *Ty = Load.getType();
  if (!Variable || (!Ty->isIntOrIntVectorTy() && !Ty->isFPOrFPVectorTy()))
    return;
  LimbBuilder B(&Load);
  Value *Bits = loadWhole(B, *Variable);
  unsigned Size = Bits->getType()->getPrimitiveSizeInBits(),
           Wanted = Ty->getPrimitiveSizeInBits();
  if (Wanted != Size || !Offset.isZero()) {
    Bits = B.CreateBitCast(Bits, B.getIntNTy(Size));
    Bits = Offset.ult(Size / 8) ? B.lshr(Bits, 8 * Offset.getZExtValue())
                                : constantLike(Bits, 0);
    Bits = B.CreateZExtOrTrunc(Bits, B.getIntNTy(Wanted));
  }
  J.markRewritten(Load);
  Load.replaceAllUsesWith(B.CreateBitCast(Bits, Ty));
  Load.eraseFromParent();
}

/// Each use now holds a private pointer; what is derived from it follows.
void BuiltinAccesses::moveToPrivate(SetVector<Use *> &Uses) {
  SetVector<Instruction *> Users;
  for (size_t At = 0; At < Uses.size(); ++At) {
    auto *I = cast<Instruction>(Uses[At]->getUser());
    if (Users.insert(I) && I->getType()->isPointerTy() &&
        isa<GetElementPtrInst, PHINode, SelectInst, FreezeInst, BitCastInst>(
            I)) {
      I->mutateType(Uses[At]->get()->getType());
      for (Use &U : I->uses())
        Uses.insert(&U);
    }
  }
  for (Instruction *I : Users) {
    auto IsPrivate = [](Value *V) {
      return !V->getType()->isPointerTy() ||
             V->getType()->getPointerAddressSpace() == PrivateSpace;
    };
    if (auto *Copy = dyn_cast<MemTransferInst>(I)) {
      redeclareForOperands(*Copy);
    } else if (isa<AddrSpaceCastInst>(I) && IsPrivate(I)) {
      I->replaceAllUsesWith(I->getOperand(0));
      I->eraseFromParent();
    } else if (isa<CallBase, StoreInst, ReturnInst, InsertValueInst>(I) ||
               !all_of(I->operands(), IsPrivate)) {
      J.Diags.error(I,
                    "the address of a builtin variable is stored, or mixed "
                    "with other pointers",
                    "load the variable, and keep its value");
    }
  }
}

void BuiltinAccesses::redirect(Function &F) {
  for (Instruction &I : make_early_inc_range(instructions(F)))
    if (auto *Load = dyn_cast<LoadInst>(&I))
      replaceLoad(*Load);
  for (BasicBlock &Block : reverse(F))
    for (Instruction &I : make_early_inc_range(reverse(Block)))
      if (I.use_empty() && isa<GetElementPtrInst, AddrSpaceCastInst>(I) &&
          variableAt(getUnderlyingObject(&I)))
        I.eraseFromParent();

  MapVector<GlobalVariable *, Value *> Copies;
  SetVector<Use *> Uses;
  for (Instruction &I : instructions(F))
    for (Use &U : I.operands())
      if (variableAt(U))
        Uses.insert(&U);
  for (Use *U : Uses) {
    GlobalVariable *Variable = variableAt(*U);
    Value *&Copy = Copies[Variable];
    if (!Copy) {
      J.markChanged(F);
      IRBuilder<> B(&*F.getEntryBlock().getFirstNonPHIOrDbgOrAlloca());
      Value *Whole = loadWhole(B, *Variable);
      Copy = createAlloca(B, Whole->getType(),
                          std::max(Variable->getAlign().valueOrOne(),
                                   DL.getABITypeAlign(Whole->getType())));
      B.CreateStore(Whole, Copy);
    }
    *U = Copy;
  }
  moveToPrivate(Uses);
}

/// Brings each address to its loads: through calls, and through the allocas of
/// unoptimized code.
static void exposeLoads(Job &J) {
  auto IsInput = [](Type *Ty) {
    return Ty->isPointerTy() && Ty->getPointerAddressSpace() == InputSpace;
  };
  FunctionSet Passing;
  for (Function &F : J.M)
    if (!F.isDeclaration() && any_of(F.getFunctionType()->subtypes(), IsInput))
      Passing.insert(&F);
  if (!Passing.empty())
    Inliner(J, "they pass the address of a builtin variable")
        .flatten(to_vector(make_pointer_range(J.M)), Passing);
  for (Function &F : J.M)
    promoteAllocas(
        F, [&](AllocaInst &Slot) { return IsInput(Slot.getAllocatedType()); });
}

void lowerBuiltinVariables(Job &J) {
  BuiltinAccesses::VariableMap Variables;
  for (GlobalVariable &Old : J.M.globals()) {
    if (!isInBuiltinVariable(&Old))
      continue;
    Old.removeDeadConstantUsers();
    Type *Ty = deviceTypeOf(J, Old);
    if (Ty == Old.getValueType() && Old.getAddressSpace() == InputSpace &&
        all_of(Old.users(), [&](User *U) { return isPlainLoad(U, Old); }))
      continue;
    J.markRewritten("builtin variable", Old.getValueType());
    Variables[&Old] = new GlobalVariable(
        J.M, Ty, Old.isConstant(), GlobalValue::ExternalLinkage, nullptr, "",
        &Old, GlobalValue::NotThreadLocal, InputSpace);
  }
  if (Variables.empty())
    return;

  expandConstantsUnless(J, [](ConstantExpr &Expression, Instruction &) {
    return none_of(Expression.operand_values(), [](Value *V) {
      return isa<GlobalVariable>(V) && isInBuiltinVariable(V);
    });
  });
  exposeLoads(J);
  for (Function &F : J.M)
    BuiltinAccesses(J, Variables).redirect(F);
  for (auto [Old, New] : Variables) {
    Old->removeDeadConstantUsers();
    if (!Old->use_empty()) {
      J.Diags.error(Old,
                    "an initializer holds the address of this builtin variable",
                    "load the variable, and keep its value");
      continue;
    }
    New->takeName(Old);
    New->copyMetadata(Old, 0);
    Old->eraseFromParent();
  }
}

} // namespace spirv_legalize
