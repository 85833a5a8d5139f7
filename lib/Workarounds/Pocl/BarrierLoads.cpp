// pocl does not keep a loaded value across a barrier: it loads again after it,
// when other items may have stored there. It leaves a volatile load in place.

#include "Prepare/PointerOrigins.h"
#include "Support/Functions.h"
#include "Support/Sources.h"
#include "Target/Builtins.h"
#include "Target/Device.h"
#include "Workarounds/Workarounds.h"
#include "llvm/IR/InstIterator.h"

using namespace llvm;

namespace spirv_legalize {

namespace {

class BarrierLoads {
public:
  BarrierLoads(Job &J, const FunctionSet &Waiting);
  void run();

private:
  bool livesAcrossWait(Value &V) const;
  void addSources(Value *V);
  bool mayBeOverwritten(LoadInst &Load) const;

  Job &J;
  const FunctionSet &Waiting;
  DenseMap<BasicBlock *, SmallVector<Instruction *, 2>> Waits;
  /// What lives across a wait, and what that is computed from.
  SetVector<Value *> Kept;
};

} // namespace

BarrierLoads::BarrierLoads(Job &J, const FunctionSet &Waiting)
    : J(J), Waiting(Waiting) {
  for (Function &F : J.M)
    for (Instruction &I : instructions(F)) {
      auto *Call = dyn_cast<CallInst>(&I);
      if (Call &&
          (isCollective(I) || Waiting.contains(Call->getCalledFunction())))
        Waits[I.getParent()].push_back(&I);
    }
}

bool BarrierLoads::livesAcrossWait(Value &V) const {
  auto *Definition = dyn_cast<Instruction>(&V);
  // The instructions before which V is alive.
  SmallSetVector<Instruction *, 8> Ends;
  for (Use &U : V.uses()) {
    auto *Phi = dyn_cast<PHINode>(U.getUser());
    Ends.insert(Phi ? Phi->getIncomingBlock(U)->getTerminator()
                    : cast<Instruction>(U.getUser()));
  }
  for (size_t At = 0; At < Ends.size(); ++At) {
    BasicBlock *Block = Ends[At]->getParent();
    bool StartsHere = Definition && Definition->getParent() == Block;
    if (auto Found = Waits.find(Block); Found != Waits.end())
      for (Instruction *Wait : Found->second)
        if (Wait->comesBefore(Ends[At]) &&
            (!StartsHere || Definition->comesBefore(Wait)))
          return true;
    if (!StartsHere)
      for (BasicBlock *Before : predecessors(Block))
        Ends.insert(Before->getTerminator());
  }
  return false;
}

/// The device inlines calls, and puts variables into registers.
void BarrierLoads::addSources(Value *V) {
  for (Use *Source : sourcesOf(*V))
    Kept.insert(*Source);
  if (isa<AllocaInst>(V)) {
    for (Instruction *Writer : writersOf(*V))
      Kept.insert(Writer->getOperand(!isa<StoreInst>(Writer)));
  } else if (auto *I = dyn_cast<Instruction>(V); I && !isCollective(*I)) {
    Kept.insert(I->op_begin(), I->op_end());
  }
}

bool BarrierLoads::mayBeOverwritten(LoadInst &Load) const {
  if (is_contained({PrivateSpace, ConstantSpace, InputSpace},
                   Load.getPointerAddressSpace()) ||
      isInBuiltinVariable(Load.getPointerOperand()))
    return false;
  return any_of(
      PointerOrigins(Load.getPointerOperand(), J.Types.ModuleLayout).Found,
      [&](const Origin &From) {
        auto *Variable = dyn_cast<GlobalVariable>(From.Object);
        return Variable ? !Variable->isConstant()
                        : !isa<AllocaInst>(From.Object);
      });
}

void BarrierLoads::run() {
  for (Function *F : Waiting) {
    for (Argument &Parameter : F->args())
      if (livesAcrossWait(Parameter))
        Kept.insert(&Parameter);
    for (Instruction &I : instructions(*F))
      if (livesAcrossWait(I))
        Kept.insert(&I);
  }
  for (size_t At = 0; At < Kept.size(); ++At)
    addSources(Kept[At]);
  SmallVector<LoadInst *> Loads;
  for (Value *V : Kept)
    if (auto *Load = dyn_cast<LoadInst>(V);
        Load && !Load->isVolatile() && mayBeOverwritten(*Load))
      Loads.push_back(Load);
  for (LoadInst *Load : Loads) {
    J.markRewritten("volatile load", Load->getType());
    Load->setVolatile(true);
  }
}

void pinBarrierLoads(Job &J) {
  if (FunctionSet Waiting = functionsReaching(J.M, isCollective);
      !Waiting.empty())
    BarrierLoads(J, Waiting).run();
}

} // namespace spirv_legalize
