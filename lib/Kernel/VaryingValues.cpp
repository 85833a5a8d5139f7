#include "Kernel/VaryingValues.h"
#include "Kernel/Builtins.h"
#include "Kernel/Device.h"
#include "Kernel/Marks.h"
#include "Support/Compat.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/InstIterator.h"

using namespace llvm;

namespace spirv_legalize {

bool isItemId(const Instruction &I) {
  return queries<Builtin::GlobalId, Builtin::GlobalLinearId, Builtin::LocalId,
                 Builtin::LocalLinearId, Builtin::SubGroupId,
                 Builtin::SubGroupLocalId>(I);
}

bool describesGroup(const Instruction &I) {
  return queries<Builtin::EnqueuedLocalSize, Builtin::GlobalOffset,
                 Builtin::GlobalSize, Builtin::GroupId, Builtin::LocalSize,
                 Builtin::NumGroups, Builtin::NumSubGroups,
                 Builtin::MaxSubGroupSize, Builtin::WorkDim>(I);
}

bool isArithmetic(const Instruction &I) {
  if (!isa<CallInst>(I))
    return isa<BinaryOperator, UnaryOperator, CastInst, CmpInst, SelectInst,
               GetElementPtrInst, ExtractElementInst, InsertElementInst,
               ShuffleVectorInst, ExtractValueInst, InsertValueInst, FreezeInst,
               PHINode>(I);
  return calls<Builtin::Ceil, Builtin::Clamp, Builtin::Floor, Builtin::Max,
               Builtin::Min, Builtin::Multiply24, Builtin::UnaryInteger>(I) ||
         (isa<IntrinsicInst>(I) && cast<CallInst>(I).arg_size() &&
          !I.mayReadOrWriteMemory());
}

ValueSet findVarying(Function &F, Judge Driver) {
  ValueSet Varying;
  for (Instruction &I : instructions(F))
    if (isItemId(I) &&
        (Driver == Judge::Mesa || !I.getMetadata(FoldedAwayMark)))
      Varying.insert(&I);
  for (size_t At = 0; At < Varying.size(); ++At)
    for (User *By : Varying[At]->users()) {
      auto &I = *cast<Instruction>(By);
      // The varying member of an aggregate need not be the one that is used.
      if ((isArithmetic(I) && !isa<InsertValueInst, InsertElementInst>(I)) ||
          isa<LoadInst, SwitchInst>(I) || compat::isBranch(I) ||
          (callsBuiltin(I) && !isCollective(I)))
        Varying.insert(By);
    }
  return Varying;
}

BasicBlock *joinOf(const PostDominatorTree &Tree, const BasicBlock *Block) {
  return Tree[Block]->getIDom()->getBlock();
}

BlockList blocksBeforeJoin(const PostDominatorTree &Tree, BasicBlock *Branch) {
  BasicBlock *Join = joinOf(Tree, Branch);
  BlockList Blocks;
  auto AddSuccessors = [&](BasicBlock *Block) {
    for (BasicBlock *Next : successors(Block))
      if (Next != Join)
        Blocks.insert(Next);
  };
  AddSuccessors(Branch);
  for (size_t At = 0; At < Blocks.size(); ++At)
    AddSuccessors(Blocks[At]);
  return Blocks;
}

static bool readsSameForAll(const LoadInst &Load, SharedLoads Loads) {
  const Value *Object = getUnderlyingObject(Load.getPointerOperand());
  if (!Load.isSimple() || isInBuiltinVariable(Object))
    return false;
  // `shared-arguments` has copied each of these that the kernel writes.
  if (const auto *Parameter = dyn_cast<Argument>(Object);
      Parameter && Parameter->hasByValAttr())
    return true;
  unsigned Space = Load.getPointerAddressSpace();
  return Space == ConstantSpace ||
         (Loads == SharedLoads::AreUniform &&
          (Space == GlobalSpace || Space == LocalSpace));
}

/// A variable is the same one for all items, though its contents and the number
/// of its address are each item's own.
static bool mayVaryByItself(const Instruction &I, SharedLoads Loads) {
  if (I.getMetadata(FoldedAwayMark))
    return false;
  if (const auto *Load = dyn_cast<LoadInst>(&I); Load && !describesGroup(I))
    return !readsSameForAll(*Load, Loads);
  if (const auto *Cast = dyn_cast<PtrToIntInst>(&I))
    return is_contained({PrivateSpace, GenericSpace},
                        Cast->getPointerAddressSpace());
  return !I.isTerminator() && !isa<AllocaInst>(I) && !isArithmetic(I) &&
         !describesGroup(I);
}

ValueSet findPossiblyVarying(Function &Kernel, const PostDominatorTree &Tree,
                             SharedLoads Loads,
                             function_ref<bool(BasicBlock *)> IsUniform) {
  ValueSet Varying;
  for (Instruction &I : instructions(Kernel))
    if (mayVaryByItself(I, Loads))
      Varying.insert(&I);
  DenseSet<BasicBlock *> Divergent;
  for (size_t At = 0; At < Varying.size(); ++At) {
    auto &I = *cast<Instruction>(Varying[At]);
    for (User *By : I.users())
      if (auto *Next = cast<Instruction>(By);
          !Next->isTerminator() || !IsUniform(Next->getParent()))
        Varying.insert(By);
    if (!I.isTerminator() || I.getNumSuccessors() < 2 ||
        Divergent.contains(I.getParent()))
      continue;
    // Items may leave these blocks by different ways, and at different times.
    for (BasicBlock *Block : blocksBeforeJoin(Tree, I.getParent()))
      if (Divergent.insert(Block).second)
        for (Instruction &Inside : *Block)
          Varying.insert(&Inside);
    if (BasicBlock *Join = joinOf(Tree, I.getParent()))
      for (PHINode &Phi : Join->phis())
        Varying.insert(&Phi);
  }
  return Varying;
}

} // namespace spirv_legalize
