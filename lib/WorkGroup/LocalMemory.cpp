// pocl gives each work-group its own copy of a local array only if the array is
// named KERNEL.something and the kernel itself uses it. No device initializes
// one.

#include "Limbs/LimbBuilder.h"
#include "Lower/Constants.h"
#include "Lower/Steps.h"
#include "Support/Functions.h"
#include "Target/Builtins.h"
#include "Target/Device.h"
#include "Target/Storage.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/ValueMapper.h"

using namespace llvm;

namespace spirv_legalize {

constexpr unsigned LocalMemoryFence = 1;

static GlobalVariable *asLocalArray(const Constant *C) {
  const auto *Variable = dyn_cast<GlobalVariable>(C);
  return Variable && Variable->getAddressSpace() == LocalSpace &&
                 Variable->hasInitializer()
             ? const_cast<GlobalVariable *>(Variable)
             : nullptr;
}

static void addLocalArrays(Instruction &I, SetVector<GlobalVariable *> &Found) {
  for (Value *Operand : I.operands())
    if (isa<Constant>(Operand) && !isa<ConstantData>(Operand))
      containsConstant(cast<Constant>(Operand), [&](const Constant *Part) {
        if (GlobalVariable *Array = asLocalArray(Part))
          Found.insert(Array);
        return false;
      });
}

static SetVector<GlobalVariable *> localArraysOf(Function &F) {
  SetVector<GlobalVariable *> Found;
  for (Instruction &I : instructions(F))
    addLocalArrays(I, Found);
  return Found;
}

/// Array[First], Array[First + Step] and so on get the words of Source, or
/// zero. B inserts before the loop and then after it.
static void fillWords(IRBuilderBase &B, GlobalVariable &Array,
                      GlobalVariable *Source, Value *First, Value *Step) {
  auto *Words = cast<ArrayType>(Array.getValueType());
  Type *WordTy = Words->getElementType();
  Value *Count = ConstantInt::get(First->getType(), Words->getNumElements());
  Instruction *Rest = &*B.GetInsertPoint();
  Instruction *Latch =
      SplitBlockAndInsertIfThen(B.CreateICmpULT(First, Count), Rest, false);
  BasicBlock *Loop = Latch->getParent();
  B.SetInsertPoint(Latch);
  PHINode *At = B.CreatePHI(First->getType(), 2);
  At->addIncoming(First, Loop->getSinglePredecessor());
  Value *Word = Constant::getNullValue(WordTy);
  if (Source)
    Word = B.CreateLoad(WordTy, B.CreateInBoundsGEP(WordTy, Source, At));
  B.CreateStore(Word, B.CreateInBoundsGEP(WordTy, &Array, At));
  Value *Next = B.CreateAdd(At, Step);
  At->addIncoming(Next, Loop);
  B.CreateCondBr(B.CreateICmpULT(Next, Count), Loop, Rest->getParent());
  Latch->eraseFromParent();
  B.SetInsertPoint(Rest);
}

/// The items of the group fill the arrays together, and then wait.
static void
initialize(Job &J, Function &Kernel,
           ArrayRef<std::pair<GlobalVariable *, Constant *>> Arrays) {
  LimbBuilder B(&*Kernel.getEntryBlock().getFirstNonPHIOrDbgOrAlloca());
  Value *Position = B.getInt32(0), *Items = B.getInt32(1);
  for (unsigned Axis = 0; Axis < 3; ++Axis) {
    auto Ask = [&](StringRef Name) {
      return B.CreateTrunc(
          callBuiltin(B, Name, J.Types.indexType(), B.getInt32(Axis)),
          B.getInt32Ty());
    };
    Position = B.add(Position, B.mul(Ask("get_local_id"), Items));
    Items = B.mul(Items, Ask("get_local_size"));
  }
  B.SetInsertPoint(callBuiltin(B, "barrier", B.getVoidTy(),
                               B.getInt32(LocalMemoryFence), "u",
                               Effects::Collective));
  for (auto [Array, Contents] : Arrays) {
    GlobalVariable *Source = nullptr;
    if (!Contents->isNullValue()) {
      // The last word may reach past the contents.
      const DataLayout &DL = J.Types.ModuleLayout;
      if (uint64_t Padding = DL.getTypeAllocSize(Array->getValueType()) -
                             DL.getTypeAllocSize(Contents->getType()))
        Contents = ConstantStruct::getAnon(
            {Contents,
             Constant::getNullValue(ArrayType::get(B.getInt8Ty(), Padding))},
            true);
      Source = new GlobalVariable(J.M, Contents->getType(), true,
                                  GlobalValue::InternalLinkage, Contents,
                                  "legalize.initial", nullptr,
                                  GlobalValue::NotThreadLocal, ConstantSpace);
      Source->setAlignment(Array->getAlign());
    }
    fillWords(B, *Array, Source, Position, Items);
  }
}

static void giveOwnArrays(Job &J, Function &Kernel,
                          const DenseMap<GlobalVariable *, unsigned> &Kernels) {
  std::string Prefix = (Kernel.getName() + ".").str();
  ValueToValueMapTy Copies;
  SmallVector<std::pair<GlobalVariable *, Constant *>> ToFill;
  for (GlobalVariable *Array : localArraysOf(Kernel)) {
    Constant *Contents = Array->getInitializer();
    bool IsFilled = !isa<UndefValue>(Contents);
    if (!IsFilled && Kernels.lookup(Array) == 1 &&
        Array->getName().starts_with(Prefix))
      continue;
    Type *Ty = Array->getValueType();
    J.markRewritten("local array", Ty);
    Align Alignment = Array->getPointerAlignment(J.Types.ModuleLayout);
    if (IsFilled) {
      Alignment = std::max(Alignment, Align(J.Types.LimbBits / 8));
      Ty =
          storageType(J.Types,
                      alignTo(std::max<uint64_t>(
                                  J.Types.ModuleLayout.getTypeAllocSize(Ty), 1),
                              J.Types.LimbBits / 8),
                      Alignment);
    }
    auto *Copy =
        new GlobalVariable(J.M, Ty, false, GlobalValue::InternalLinkage,
                           UndefValue::get(Ty), Prefix + Array->getName(),
                           Array, GlobalValue::NotThreadLocal, LocalSpace);
    Copy->setAlignment(Alignment);
    Copy->copyMetadata(Array, 0);
    Copies[Array] = Copy;
    if (IsFilled)
      ToFill.push_back({Copy, Contents});
  }
  if (Copies.empty())
    return;
  J.markChanged(Kernel);
  for (Instruction &I : instructions(Kernel))
    for (Use &Operand : I.operands())
      if (auto *C = dyn_cast<Constant>(Operand))
        Operand = MapValue(C, Copies);
  if (!ToFill.empty())
    initialize(J, Kernel, ToFill);
}

void lowerLocalMemory(Job &J) {
  if (none_of(J.M.globals(),
              [](GlobalVariable &Variable) { return asLocalArray(&Variable); }))
    return;
  FunctionSet Users = functionsReaching(J.M, [](Instruction &I) {
    SetVector<GlobalVariable *> Found;
    addLocalArrays(I, Found);
    return !Found.empty();
  });
  SmallVector<Function *> Kernels(
      make_filter_range(Users, [](Function *F) { return isKernel(*F); }));
  Users.remove_if([](Function *F) { return isKernel(*F); });
  bool Inlined = false;
  DenseMap<GlobalVariable *, unsigned> KernelsUsing;
  for (Function *Kernel : Kernels) {
    if (inlineCalls(*Kernel, Users)) {
      J.markChanged(*Kernel);
      Inlined = true;
    }
    for (Instruction &I : instructions(*Kernel))
      if (isa<CallInst>(I) &&
          Users.contains(cast<CallInst>(I).getCalledFunction()))
        J.Diags.error(&I, "a recursive function uses a local array",
                      "pass it a pointer to the array");
    for (GlobalVariable *Array : localArraysOf(*Kernel))
      ++KernelsUsing[Array];
  }
  if (Inlined)
    eraseUnused(Users);
  for (Function *Kernel : Kernels)
    giveOwnArrays(J, *Kernel, KernelsUsing);
  for (GlobalVariable *Array : make_first_range(KernelsUsing)) {
    Array->removeDeadConstantUsers();
    if (Array->use_empty())
      Array->eraseFromParent();
  }
}

} // namespace spirv_legalize
