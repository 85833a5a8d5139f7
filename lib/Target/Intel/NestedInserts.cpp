// Intel's GPU compiler splits the store of an aggregate by looking up each
// member in the chain of inserts. It gives up at an insert that has more
// indices than the member, and then drops that member's store. So each insert
// gets one index:
//
//   %all = insertvalue { i8, [2 x i64] } %some, i64 %x, 1, 0
//
// becomes
//
//   %inner = insertvalue [2 x i64] %inner.of.some, i64 %x, 0
//   %all = insertvalue { i8, [2 x i64] } %some, [2 x i64] %inner, 1

#include "Kernel/Leaves.h"
#include "Target/Steps.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/NoFolder.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;

namespace spirv_legalize {

/// A copy of the member at Path. It is built from its scalars, because the back
/// end cannot extract an aggregate.
static Value *copyMember(IRBuilderBase &B, Value *Whole,
                         SmallVectorImpl<unsigned> &Path) {
  Type *Ty = ExtractValueInst::getIndexedType(Whole->getType(), Path);
  if (!Ty->isAggregateType())
    return B.CreateExtractValue(Whole, Path);
  Value *Copy = Constant::getNullValue(Ty);
  for (unsigned At = 0; At < memberCount(Ty); ++At) {
    Path.push_back(At);
    Copy = B.CreateInsertValue(Copy, copyMember(B, Whole, Path), At);
    Path.pop_back();
  }
  return Copy;
}

static Value *insertByLevels(IRBuilderBase &B, Value *Whole, Value *Member,
                             ArrayRef<unsigned> Path) {
  if (Path.size() > 1) {
    SmallVector<unsigned> Outer{Path[0]};
    Value *Inner = FindInsertedValue(Whole, Outer);
    Member = insertByLevels(B, Inner ? Inner : copyMember(B, Whole, Outer),
                            Member, Path.drop_front());
  }
  if (auto *Previous = dyn_cast<InsertValueInst>(Whole);
      Previous && Previous->getIndices() == Path.take_front())
    Whole = Previous->getAggregateOperand();
  return B.CreateInsertValue(Whole, Member, Path[0]);
}

void flattenNestedInserts(Job &J) {
  for (Function &F : J.M) {
    if (F.isDeclaration())
      continue;
    SmallVector<WeakTrackingVH> Flat;
    // In this order, the chain before an insert is flat already.
    for (BasicBlock *Block : ReversePostOrderTraversal<Function *>(&F))
      for (Instruction &I : make_early_inc_range(*Block)) {
        auto *Insert = dyn_cast<InsertValueInst>(&I);
        if (!Insert || Insert->getNumIndices() == 1)
          continue;
        J.markRewritten(I);
        IRBuilder<NoFolder> B(&I);
        Flat.push_back(I.getOperand(0));
        Flat.push_back(insertByLevels(B, I.getOperand(0), I.getOperand(1),
                                      Insert->getIndices()));
        I.replaceAllUsesWith(Flat.back());
        I.eraseFromParent();
      }
    RecursivelyDeleteTriviallyDeadInstructionsPermissive(Flat);
  }
}

} // namespace spirv_legalize
