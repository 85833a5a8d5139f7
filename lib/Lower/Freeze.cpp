// SPIR-V has no freeze, so the device's optimizer would see the poison behind
// it. This removes the sources of that poison instead.

#include "Lower/Constants.h"
#include "Lower/Replace.h"
#include "Lower/Steps.h"
#include "Support/Functions.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Support/KnownBits.h"

using namespace llvm;

namespace spirv_legalize {

namespace {

class Definer {
public:
  explicit Definer(Job &J) : J(J) {}

  /// Returns whether it had to change anything.
  bool define(Use &Frozen);

private:
  void follow(Use &U);
  void visit(Value *V);
  void visitMemory(Value *Address);
  void boundOperand(Instruction &I, unsigned Operand, uint64_t Limit);
  void clear(AllocaInst &Variable);
  void note(Instruction &I) {
    J.markChanged(*I.getFunction());
    Changed = true;
  }

  Job &J;
  SmallPtrSet<Value *, 16> Seen;
  SmallVector<Value *> Work;
  bool Changed = false;
};

} // namespace

void Definer::follow(Use &U) {
  if (auto *C = dyn_cast<Constant>(U)) {
    if (Constant *Defined = withoutUndef(C); Defined != C) {
      note(*cast<Instruction>(U.getUser()));
      U = Defined;
    }
  } else if (Seen.insert(U).second) {
    Work.push_back(U);
  }
}

/// Makes an operand less than Limit, where it is not already.
void Definer::boundOperand(Instruction &I, unsigned Operand, uint64_t Limit) {
  Value *Number = I.getOperand(Operand);
  if (computeKnownBits(Number, J.Types.ModuleLayout).getMaxValue().ult(Limit))
    return;
  Constant *Largest = constantLike(Number, Limit - 1);
  if (intrinsicOf(*Number) == Intrinsic::umin &&
      cast<User>(Number)->getOperand(1) == Largest)
    return;
  note(I);
  LimbBuilder B(&I);
  I.setOperand(Operand,
               isPowerOf2_64(Limit)
                   ? B.bitAnd(Number, Largest)
                   : B.CreateBinaryIntrinsic(Intrinsic::umin, Number, Largest));
}

void Definer::clear(AllocaInst &Variable) {
  std::optional<TypeSize> Size =
      Variable.getAllocationSize(J.Types.ModuleLayout);
  if (!Size)
    return;
  note(Variable);
  SmallVector<Instruction *> Starts{&Variable};
  for (User *U : Variable.users())
    if (intrinsicOf(*U) == Intrinsic::lifetime_start)
      Starts.push_back(cast<Instruction>(U));
  IRBuilder<> B(Variable.getContext());
  for (Instruction *Start : Starts) {
    insertAfterDefinition(B, Start);
    B.CreateMemSet(&Variable, B.getInt8(0),
                   ConstantInt::get(J.Types.indexType(), *Size),
                   Variable.getAlign());
  }
}

/// Follows what a load from a variable may read. A buffer holds no poison.
void Definer::visitMemory(Value *Address) {
  SmallVector<const Value *> Objects;
  getUnderlyingObjects(Address, Objects, nullptr, 0);
  for (const Value *Object : Objects)
    if (isa<AllocaInst, Argument>(Object) &&
        Object->getType()->getPointerAddressSpace() == 0 &&
        Seen.insert(const_cast<Value *>(Object)).second)
      Work.push_back(const_cast<Value *>(Object));
}

void Definer::visit(Value *V) {
  if (auto *Parameter = dyn_cast<Argument>(V)) {
    for (CallInst *Call : callsTo(*Parameter->getParent()))
      follow(Call->getArgOperandUse(Parameter->getArgNo()));
    return;
  }
  auto *I = dyn_cast<Instruction>(V);
  if (!I)
    return;
  if (auto *Variable = dyn_cast<AllocaInst>(I)) {
    SetVector<Value *> Addresses;
    Addresses.insert(Variable);
    for (size_t At = 0; At < Addresses.size(); ++At)
      for (User *U : Addresses[At]->users()) {
        if (isa<StoreInst>(U))
          follow(U->getOperandUse(0));
        else if (auto *Copy = dyn_cast<MemTransferInst>(U))
          visitMemory(Copy->getSource());
        else if (isa<GetElementPtrInst, PHINode, SelectInst, AddrSpaceCastInst>(
                     U))
          Addresses.insert(U);
      }
    return clear(*Variable);
  }

  std::unique_ptr<Instruction, ValueDeleter> Before(I->clone());
  I->dropPoisonGeneratingFlags();
  if (!I->isIdenticalTo(Before.get()) || I->hasPoisonGeneratingMetadata())
    note(*I);
  I->dropPoisonGeneratingMetadata();
  if (isa<LoadInst>(I))
    return visitMemory(I->getOperand(0));
  for (Use &Operand : I->operands())
    follow(Operand);

  Intrinsic::ID Id = intrinsicOf(*I);
  if (I->isShift() || Id == Intrinsic::sshl_sat || Id == Intrinsic::ushl_sat) {
    boundOperand(*I, 1, bitsOf(I));
  } else if (isa<ExtractElementInst, InsertElementInst>(I)) {
    boundOperand(*I, I->getNumOperands() - 1,
                 laneCount(I->getOperand(0)->getType()));
  } else if (Id == Intrinsic::ctlz || Id == Intrinsic::cttz ||
             Id == Intrinsic::abs) {
    if (!isZero(I->getOperand(1)))
      note(*I);
    I->setOperand(1, ConstantInt::getFalse(I->getContext()));
  } else if (auto *Shuffle = dyn_cast<ShuffleVectorInst>(I)) {
    SmallVector<int> Mask(Shuffle->getShuffleMask());
    if (is_contained(Mask, PoisonMaskElem))
      note(*I);
    std::replace(Mask.begin(), Mask.end(), PoisonMaskElem, 0);
    Shuffle->setShuffleMask(Mask);
  } else if (isa<FPToSIInst, FPToUIInst>(I)) {
    note(*I);
    I->replaceAllUsesWith(IRBuilder<>(I).CreateIntrinsic(
        I->getType(),
        isa<FPToSIInst>(I) ? Intrinsic::fptosi_sat : Intrinsic::fptoui_sat,
        {I->getOperand(0)}));
  } else if (auto *Call = dyn_cast<CallInst>(I);
             Call && Call->getCalledFunction()) {
    for (BasicBlock &Block : *Call->getCalledFunction())
      if (isa<ReturnInst>(Block.back()) && Block.back().getNumOperands())
        follow(Block.back().getOperandUse(0));
  }
}

bool Definer::define(Use &Frozen) {
  follow(Frozen);
  while (!Work.empty())
    visit(Work.pop_back_val());
  return Changed;
}

static bool isUsersFreeze(Instruction &I) {
  return isa<FreezeInst>(I) && !I.getMetadata(CounterMark);
}

void lowerFreeze(Job &J) {
  Definer Sources(J);
  SmallVector<Instruction *> Freezes;
  for (Function &F : J.M)
    for (Instruction &I : instructions(F))
      if (isUsersFreeze(I))
        Freezes.push_back(&I);
  bool Changed = false;
  for (Instruction *Freeze : Freezes)
    Changed = Sources.define(Freeze->getOperandUse(0));
  // Left in place, they would make a second run clear the variables again.
  if (Changed)
    replaceInstructions(J, isUsersFreeze, [](LimbBuilder &, Instruction &I) {
      return I.getOperand(0);
    });
}

} // namespace spirv_legalize
