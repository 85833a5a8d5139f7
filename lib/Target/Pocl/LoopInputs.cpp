// Where a value is used in a later region than its own, pocl computes it again
// there, loads included (WorkitemLoops::tryToRematerialize). That is wrong if
// the address has been written in between:
//
//   %old = load i32, ptr addrspace(1) %p
//   store i32 0, ptr addrspace(1) %p
//   ... a barrier, or a loop that pocl splits ...
//   store i32 %old, ptr addrspace(1) %q      ; pocl stores 0
//
// It leaves a volatile load in place, so such a load becomes one. It does not
// look through a phi, unless all but one of the phi's values are undefined.
// Then it even repeats a load whose guard has failed, so those values become
// zero. A kernel that goes to pocl's other compiler needs none of this.

#include "Kernel/Device.h"
#include "Kernel/VaryingValues.h"
#include "Support/Edges.h"
#include "Target/Pocl/RegionShapes.h"
#include "Target/Pocl/WorkGroupCompiler.h"
#include "Target/Steps.h"
#include "llvm/Analysis/AliasAnalysis.h"
#include "llvm/Analysis/AssumptionCache.h"
#include "llvm/Analysis/BasicAliasAnalysis.h"
#include "llvm/Analysis/TargetLibraryInfo.h"
#include "llvm/Analysis/TypeBasedAliasAnalysis.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/InstIterator.h"

using namespace llvm;

namespace spirv_legalize {

/// The instructions to look at for one load. Past that, it becomes volatile.
constexpr size_t MaxStepsForLoad = 4000;

namespace {

class RepeatedLoads {
public:
  RepeatedLoads(Function &F, FunctionAnalysisManager &Analyses,
                const InlinedShapes &Callees);

  bool mayBeSpoiled(LoadInst &Load);

private:
  /// What lies between a load and the uses of what is computed from it.
  struct Passage {
    bool MayLeaveRegion = false, Waits = false, IsOverwritten = false;
  };

  bool findUses(LoadInst &Load, SmallVectorImpl<Instruction *> &Uses);
  bool follow(LoadInst &Load, ArrayRef<Instruction *> Uses, Passage &Found);
  bool mayOverwrite(Instruction &I, const MemoryLocation &Place);
  bool mayEndRegion(Instruction &I) const;
  bool mayBeMoved(LoadInst &Load) const;

  const InlinedShapes &Callees;
  DominatorTree &Dominators;
  LoopInfo &Loops;
  BasicAAResult Basic;
  TypeBasedAAResult &ByType;
  AAResults Aliases;
  ValueSet Varying;
  SmallVector<Instruction *> Writers;
  size_t Steps = 0;
};

} // namespace

RepeatedLoads::RepeatedLoads(Function &F, FunctionAnalysisManager &Analyses,
                             const InlinedShapes &Callees)
    : Callees(Callees),
      Dominators(Analyses.getResult<DominatorTreeAnalysis>(F)),
      Loops(Analyses.getResult<LoopAnalysis>(F)),
      Basic(F.getParent()->getDataLayout(), F,
            Analyses.getResult<TargetLibraryAnalysis>(F),
            Analyses.getResult<AssumptionAnalysis>(F), &Dominators),
      ByType(Analyses.getResult<TypeBasedAA>(F)),
      Aliases(Analyses.getResult<TargetLibraryAnalysis>(F)),
      Varying(findVarying(F)) {
  Aliases.addAAResult(Basic);
  Aliases.addAAResult(ByType);
  for (Instruction &I : instructions(F))
    if (I.mayWriteToMemory() && !isa<LoadInst, FenceInst>(I) &&
        !I.isLifetimeStartOrEnd())
      Writers.push_back(&I);
}

static bool mayShareSpace(const Value *Left, const Value *Right) {
  unsigned One = Left->getType()->getPointerAddressSpace(),
           Other = Right->getType()->getPointerAddressSpace();
  return One == Other || One == GenericSpace || Other == GenericSpace;
}

/// The writer may be another item or another iteration, so only distinct
/// objects and types count, and no offsets.
bool RepeatedLoads::mayOverwrite(Instruction &I, const MemoryLocation &Place) {
  if (!I.mayWriteToMemory() || isa<LoadInst, FenceInst>(I) ||
      I.isLifetimeStartOrEnd() || asPrintfCall(I))
    return false;
  if (isa<CallInst>(I) && !isa<IntrinsicInst>(I) && !callsBuiltin(I))
    return true;
  auto Reaches = [&](const Value *Pointer) {
    BatchAAResults Batch(Aliases);
    Batch.enableCrossIterationMode();
    return Pointer->getType()->isPointerTy() &&
           mayShareSpace(Pointer, Place.Ptr) &&
           Batch.alias(
               MemoryLocation::getBeforeOrAfter(Pointer, I.getAAMetadata()),
               Place) != AliasResult::NoAlias;
  };
  auto *Store = dyn_cast<StoreInst>(&I);
  return Store ? Reaches(Store->getPointerOperand())
               : any_of(I.operand_values(), [&](const Value *Operand) {
                   return !isa<Function>(Operand) && Reaches(Operand);
                 });
}

/// The phis of which pocl's optimizer may make selects by the branch's
/// condition.
static void addChosenValues(Instruction &Branch,
                            SetVector<Instruction *> &Derived) {
  for (BasicBlock *Side : successors(&Branch))
    if (BasicBlock *Join = Side->getSingleSuccessor();
        Join && all_of(drop_end(*Side), [](Instruction &I) {
          return isSafeToSpeculativelyExecute(&I);
        }))
      for (PHINode &Phi : Join->phis())
        Derived.insert(&Phi);
}

/// The places where pocl may repeat the load. False if they cannot be told.
bool RepeatedLoads::findUses(LoadInst &Load,
                             SmallVectorImpl<Instruction *> &Uses) {
  SetVector<Instruction *> Derived;
  Derived.insert(&Load);
  for (size_t At = 0; At < Derived.size(); ++At)
    for (Use &U : Derived[At]->uses()) {
      auto *By = cast<Instruction>(U.getUser());
      auto *Phi = dyn_cast<PHINode>(By);
      if (By->isTerminator())
        addChosenValues(*By, Derived);
      // Its optimizer may replace a phi by a value that is available there.
      if (Phi &&
          (Dominators.properlyDominates(Load.getParent(), Phi->getParent()) ||
           (!Loops.isLoopHeader(Phi->getParent()) &&
            isSafeToSpeculativelyExecute(&Load))))
        Derived.insert(Phi);
      // pocl stores the value of a phi, and repeats none that a loop stores.
      if (Phi && Phi->getIncomingBlock(U) == Derived[At]->getParent() &&
          Loops.getLoopFor(Derived[At]->getParent()))
        continue;
      // Inlining or promotion turns these into uses that are not in sight.
      auto *Store = dyn_cast<StoreInst>(By);
      bool IsKept =
          Store && U.getOperandNo() == 0 &&
          Store->getPointerAddressSpace() == PrivateSpace &&
          isa<AllocaInst, Argument>(
              Store->getPointerOperand()->stripInBoundsConstantOffsets());
      if (++Steps > MaxStepsForLoad || isa<ReturnInst>(By) || IsKept)
        return false;
      if (Phi && Phi->getNumIncomingValues() > 1) {
        Uses.push_back(Phi->getIncomingBlock(U)->getTerminator());
        continue;
      }
      // An inlined callee may write before it uses its argument.
      bool IsInlined =
          isa<CallInst>(By) && !isa<IntrinsicInst>(By) && !callsBuiltin(*By);
      Uses.push_back(IsInlined ? By->getNextNode() : By);
      if (!By->mayWriteToMemory() || IsInlined)
        Derived.insert(By);
    }
  return true;
}

/// pocl adds barriers only at the edges of loops, and before uniform branches.
bool RepeatedLoads::mayEndRegion(Instruction &I) const {
  if (!I.isTerminator())
    return isCollective(I);
  return (I.getNumSuccessors() > 1 && !Varying.contains(&I)) ||
         any_of(successors(&I),
                [&](BasicBlock *Next) { return Loops.isLoopHeader(Next); });
}

/// Walks back from each use to the load. False if the way is too long.
bool RepeatedLoads::follow(LoadInst &Load, ArrayRef<Instruction *> Uses,
                           Passage &Found) {
  MemoryLocation Place = MemoryLocation::getBeforeOrAfter(
      Load.getPointerOperand(), Load.getAAMetadata());
  DenseSet<Instruction *> Passed;
  SmallVector<Instruction *> Work(Uses);
  auto Pass = [&](Instruction *I) {
    if (I == &Load || !Passed.insert(I).second)
      return;
    auto *Call = dyn_cast<CallInst>(I);
    Function *Callee = Call ? Call->getCalledFunction() : nullptr;
    Found.Waits |= mayBeBarrier(*I) && !I->getMetadata(DecoyMark);
    Found.MayLeaveRegion |=
        mayEndRegion(*I) || Callees.Looping.contains(Callee);
    Found.IsOverwritten = Found.IsOverwritten || mayOverwrite(*I, Place);
    Work.push_back(I);
  };
  while (!Work.empty()) {
    if (++Steps > MaxStepsForLoad)
      return false;
    Instruction *I = Work.pop_back_val();
    if (Instruction *Before = I->getPrevNode())
      Pass(Before);
    else
      for (BasicBlock *Block : predecessors(I->getParent()))
        Pass(Block->getTerminator());
  }
  // After a barrier, the items before this one have run their whole region.
  Found.IsOverwritten |=
      Found.Waits && any_of(Writers, [&](Instruction *Writer) {
        return ++Steps > MaxStepsForLoad ||
               (mayOverwrite(*Writer, Place) &&
                isPotentiallyReachable(&Load, Writer, nullptr, &Dominators,
                                       &Loops));
      });
  return true;
}

/// Whether pocl's optimizer may hoist the load out of its loop, or replace it
/// by an earlier one. Either would move it to another region.
bool RepeatedLoads::mayBeMoved(LoadInst &Load) const {
  Value *Address = Load.getPointerOperand();
  const Loop *Around = Loops.getLoopFor(Load.getParent());
  return (Around && Around->isLoopInvariant(Address)) ||
         any_of(Address->users(), [&](User *By) {
           auto *Other = dyn_cast<LoadInst>(By);
           return Other && Other->getFunction() == Load.getFunction() &&
                  Other->getParent() != Load.getParent() &&
                  Dominators.dominates(Other, &Load);
         });
}

bool RepeatedLoads::mayBeSpoiled(LoadInst &Load) {
  Steps = 0;
  SmallVector<Instruction *> Uses;
  Passage Found;
  if (!findUses(Load, Uses) || !follow(Load, Uses, Found))
    return true;
  return Found.IsOverwritten &&
         (Found.MayLeaveRegion || !isKernel(*Load.getFunction()) ||
          mayBeMoved(Load));
}

static void defineValues(Job &J, PHINode &Phi) {
  auto IsUndefined = [](const Value *V) { return isa<UndefValue>(V); };
  // Merged blocks may leave one defined value of several that are alike.
  if (none_of(Phi.incoming_values(), IsUndefined) ||
      !Phi.hasConstantOrUndefValue() || Phi.getType()->isTargetExtTy())
    return;
  J.markCause(Phi, "zero");
  for (Use &Incoming : Phi.incoming_values())
    if (IsUndefined(Incoming))
      Incoming = Constant::getNullValue(Phi.getType());
}

void pinLoopInputs(Job &J) {
  InlinedShapes Callees(J.M);
  // An exported function may be linked into any kernel, unless the module has
  // its own.
  FunctionSet AtRisk = Callees.Looping;
  if (any_of(J.M, isKernel)) {
    AtRisk.set_union(Callees.Waiting);
    AtRisk.remove_if([&](Function *F) {
      return !isKernel(*F) || hasDecoyLoop(*F) || isSingleRegion(*F, Callees);
    });
  }
  addCallees(AtRisk);
  for (Function *F : AtRisk) {
    if (F->isDeclaration() || keepsOwnLoops(*F))
      continue;
    for (BasicBlock &Block : *F)
      for (PHINode &Phi : Block.phis())
        defineValues(J, Phi);
    RepeatedLoads Repeated(*F, J.freshAnalyses(), Callees);
    for (Instruction &I : instructions(*F))
      if (auto *Load = dyn_cast<LoadInst>(&I);
          Load && !Load->isVolatile() &&
          mayBeWritten(Load->getPointerOperand()) &&
          Repeated.mayBeSpoiled(*Load)) {
        J.markCause(*Load, "volatile load");
        Load->setVolatile(true);
        Load->setMetadata(DecoyMark, MDNode::get(F->getContext(), {}));
      }
  }
}

} // namespace spirv_legalize
