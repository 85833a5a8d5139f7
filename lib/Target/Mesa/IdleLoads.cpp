// When the last item has left a loop, llvmpipe still runs the rest of its body.
// It masks each access but a load from an address that all items share, which
// may by then lie outside the buffer. So such an address is moved by a zero
// that seems to differ between items. Compilers built on LLVM fold it away.

#include "Kernel/BuiltinCalls.h"
#include "Kernel/Device.h"
#include "Kernel/Marks.h"
#include "Kernel/VaryingValues.h"
#include "Support/Functions.h"
#include "Target/Steps.h"
#include "llvm/ADT/DepthFirstIterator.h"
#include "llvm/IR/CycleInfo.h"

using namespace llvm;

namespace spirv_legalize {

using Blocks = SetVector<BasicBlock *>;

/// The blocks of a loop that follow a `break` or a `continue`.
static void addBlocksAfterJumps(const Cycle &Loop, Blocks &Idle) {
  auto Jumps = [&](BasicBlock *To) {
    return !Loop.contains(To) || To == Loop.getHeader();
  };
  Blocks After;
  auto AddSuccessors = [&](BasicBlock *Block) {
    for (BasicBlock *Next : successors(Block))
      if (!Jumps(Next))
        After.insert(Next);
  };
  for (BasicBlock *Block : Loop.blocks())
    if (any_of(successors(Block), Jumps))
      AddSuccessors(Block);
  for (size_t At = 0; At < After.size(); ++At)
    AddSuccessors(After[At]);
  Idle.set_union(After);
}

/// Those that may run with no item left, also by a call from one.
static Blocks findIdleBlocks(Module &M) {
  Blocks Idle;
  for (Function &F : M) {
    if (F.size() < 3)
      continue;
    CycleInfo Cycles;
    Cycles.compute(F);
    for (const Cycle *Outermost : Cycles.toplevel_cycles())
      for (const Cycle *Loop : depth_first(Outermost))
        addBlocksAfterJumps(*Loop, Idle);
  }
  for (size_t At = 0; At < Idle.size(); ++At)
    for (Instruction &I : *Idle[At])
      if (auto *Call = dyn_cast<CallInst>(&I))
        if (Function *Callee = Call->getCalledFunction();
            Callee && !Callee->empty() && Idle.insert(&Callee->front()))
          for (BasicBlock &Block : *Callee)
            Idle.insert(&Block);
  return Idle;
}

static Use *addressReadBy(Instruction &I) {
  if (isa<LoadInst>(I))
    return &I.getOperandUse(0);
  if (isa<MemTransferInst>(I) ||
      calls<Builtin::VLoadHalf, Builtin::VLoadAlignedHalf>(I))
    return &I.getOperandUse(1);
  return nullptr;
}

static bool mayBeUnmapped(Value *Address) {
  return is_contained({GlobalSpace, ConstantSpace},
                      Address->getType()->getPointerAddressSpace()) &&
         !isa<GlobalVariable>(Address->stripInBoundsConstantOffsets()) &&
         !isInBuiltinVariable(Address);
}

static Value *createVaryingZero(const Legality &Types, Function &F) {
  IRBuilder<> B(F.getContext());
  B.SetInsertPointPastAllocas(&F);
  CallInst *Query =
      callBuiltin(B, Builtin::LocalId, Types.indexType(), B.getInt32(0));
  Query->setMetadata(FoldedAwayMark, MDNode::get(B.getContext(), {}));
  Value *Id = B.CreateBitCast(Query, Types.addressCarrier());
  if (Id->getType()->isVectorTy())
    Id = B.CreateExtractElement(Id, B.getInt32(0));
  Value *One = ConstantInt::get(Id->getType(), 1);
  return B.CreateAnd(B.CreateAdd(B.CreateOr(Id, One), One), One);
}

void varyIdleLoads(Job &J) {
  MapVector<Function *, SmallVector<Use *>> Addresses;
  for (BasicBlock *Block : findIdleBlocks(J.M))
    for (Instruction &I : *Block)
      if (Use *Address = addressReadBy(I); Address && mayBeUnmapped(*Address))
        Addresses[Block->getParent()].push_back(Address);
  for (auto &[F, Uses] : Addresses) {
    SetVector<Value *> Varying = findVarying(*F, Judge::Mesa);
    Value *Zero = nullptr;
    for (Use *Address : Uses) {
      if (Varying.contains(*Address))
        continue;
      if (!Zero)
        Zero = createVaryingZero(J.Types, *F);
      IRBuilder<> B(cast<Instruction>(Address->getUser()));
      J.markRewritten(*B.GetInsertPoint());
      *Address = B.CreateGEP(B.getInt8Ty(), *Address, Zero);
    }
  }
}

} // namespace spirv_legalize
