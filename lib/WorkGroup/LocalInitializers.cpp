// No driver initializes a local array, so each kernel that can reach one fills
// it:
//
//   @tile = addrspace(3) global [8 x i32] zeroinitializer
//
// becomes
//
//   @tile = addrspace(3) global [4 x i64] undef
//   ...
//   for (i = the item's place in its group; i < 4; i += the group's size)
//     tile[i] = 0;
//   barrier(CLK_LOCAL_MEM_FENCE);

#include "Kernel/Builtins.h"
#include "Kernel/Device.h"
#include "Kernel/GroupShare.h"
#include "Kernel/LimbBuilder.h"
#include "Kernel/Storage.h"
#include "Support/Functions.h"
#include "WorkGroup/Steps.h"
#include "llvm/ADT/MapVector.h"

using namespace llvm;

namespace spirv_legalize {

using ArrayAndSource = std::pair<GlobalVariable *, GlobalVariable *>;

/// The items of the group fill the arrays together, and then wait.
static void initialize(Job &J, Function &Kernel,
                       ArrayRef<ArrayAndSource> Arrays) {
  J.markChanged(Kernel);
  hoistAllocas(Kernel.getEntryBlock());
  LimbBuilder B(&*Kernel.getEntryBlock().getFirstNonPHIOrDbgOrAlloca());
  GroupShare Share(J, B);
  B.SetInsertPoint(createBarrier(B));
  for (auto [Array, Source] : Arrays) {
    auto *Words = cast<ArrayType>(Array->getValueType());
    Type *WordTy = Words->getElementType();
    Share.forEach(B, B.getInt32(Words->getNumElements()),
                  [&, Array = Array, Source = Source](Value *At) {
                    Value *Word = Constant::getNullValue(WordTy);
                    if (Source)
                      Word = B.CreateLoad(
                          WordTy, B.CreateInBoundsGEP(WordTy, Source, At));
                    B.CreateStore(Word, B.CreateInBoundsGEP(WordTy, Array, At));
                  });
  }
}

/// Replaces Old by whole words without an initializer. The source, in constant
/// memory, is null for zeros.
static ArrayAndSource separateContents(Job &J, GlobalVariable &Old) {
  const DataLayout &DL = J.Types.ModuleLayout;
  Constant *Contents = Old.getInitializer();
  J.markRewritten("local initializer", Contents->getType());
  Align Word(J.Types.LimbBits / 8);
  uint64_t Size = DL.getTypeAllocSize(Contents->getType()),
           Padded = alignTo(std::max<uint64_t>(Size, 1), Word);
  Type *Words = storageType(J.Types, Padded, Word);
  GlobalVariable *Array = recreateGlobal(Old, Words, UndefValue::get(Words),
                                         LocalSpace),
                 *Source = nullptr;
  Array->setAlignment(std::max(*Array->getAlign(), Word));
  Array->setConstant(false);
  Old.replaceAllUsesWith(Array);
  Old.eraseFromParent();
  if (Contents->isNullValue())
    return {Array, Source};
  if (Padded != Size)
    Contents = ConstantStruct::getAnon(
        {Contents,
         Constant::getNullValue(storageType(J.Types, Padded - Size, Align(1)))},
        true);
  Source = new GlobalVariable(
      J.M, Contents->getType(), true, GlobalValue::InternalLinkage, Contents,
      "legalize.initial", nullptr, GlobalValue::NotThreadLocal, ConstantSpace);
  Source->setAlignment(Word);
  return {Array, Source};
}

void lowerLocalInitializers(Job &J) {
  DenseMap<Function *, SmallVector<ArrayAndSource>> ToFill;
  for (GlobalVariable &Old : make_early_inc_range(J.M.globals())) {
    if (Old.getAddressSpace() != LocalSpace || !Old.hasInitializer() ||
        isa<UndefValue>(Old.getInitializer()))
      continue;
    FunctionSet Kernels = functionsReaching(Old);
    Kernels.remove_if([](Function *F) { return !isKernel(*F); });
    if (Kernels.empty())
      continue;
    ArrayAndSource Separated = separateContents(J, Old);
    for (Function *Kernel : Kernels)
      ToFill[Kernel].push_back(Separated);
  }
  for (Function &Kernel : J.M)
    if (ToFill.contains(&Kernel))
      initialize(J, Kernel, ToFill[&Kernel]);
}

} // namespace spirv_legalize
