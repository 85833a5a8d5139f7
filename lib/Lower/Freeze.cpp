// SPIR-V has no freeze, so the device's optimizer would see the poison behind
// it. This removes the sources of that poison instead:
//
//   %shifted = shl nuw i32 %x, %n
//   %frozen = freeze i32 %shifted
//
// becomes
//
//   %amount = and i32 %n, 31
//   %frozen = shl i32 %x, %amount

#include "Lower/Constants.h"
#include "Lower/Replace.h"
#include "Lower/Steps.h"
#include "Pointers/PointerOrigins.h"
#include "Support/Functions.h"
#include "Support/Sources.h"
#include "Target/Marks.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Support/KnownBits.h"

using namespace llvm;

namespace spirv_legalize {

namespace {

class PoisonRemover {
public:
  explicit PoisonRemover(Job &J) : J(J) {}

  /// Returns whether it had to change anything.
  bool removeBehind(Use &Frozen);

private:
  void enqueue(Value *V);
  void follow(Use &U);
  void visit(Value *V);
  void visitMemory(Value *Address);
  void boundOperand(Instruction &I, unsigned Operand, uint64_t Limit);
  void clear(AllocaInst &Variable);
  void note(Instruction &I) {
    J.markChanged(*I.getFunction());
    Changed.back() = true;
  }

  Job &J;
  /// Each value is visited once, by the first walk that comes to it.
  DenseMap<Value *, size_t> FirstWalk;
  SmallVector<Value *> Work;
  /// For each walk, whether a source of its value changed.
  SmallVector<bool> Changed;
};

} // namespace

void PoisonRemover::enqueue(Value *V) {
  if (auto [Entry, IsNew] = FirstWalk.try_emplace(V, Changed.size() - 1); IsNew)
    Work.push_back(V);
  else if (Changed[Entry->second])
    Changed.back() = true;
}

void PoisonRemover::follow(Use &U) {
  if (auto *C = dyn_cast<Constant>(U)) {
    if (Constant *Defined = withoutUndef(C); Defined != C) {
      note(*cast<Instruction>(U.getUser()));
      U = Defined;
    }
  } else {
    enqueue(U);
  }
}

/// Makes an operand less than Limit, where it is not already.
void PoisonRemover::boundOperand(Instruction &I, unsigned Operand,
                                 uint64_t Limit) {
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

void PoisonRemover::clear(AllocaInst &Variable) {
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

/// Follows what a load may read. The host puts no poison into a buffer, but a
/// store may.
void PoisonRemover::visitMemory(Value *Address) {
  for (const Origin &From : PointerOrigins(Address, J.Types.ModuleLayout).Found)
    if (isa<AllocaInst, Argument, GlobalVariable>(From.Object))
      enqueue(From.Object);
}

void PoisonRemover::visit(Value *V) {
  for (Use *Source : sourcesOf(*V))
    follow(*Source);
  if (V->getType()->isPointerTy() &&
      isa<AllocaInst, Argument, GlobalVariable>(V))
    for (Instruction *Writer : writersOf(*V)) {
      if (auto *Copy = dyn_cast<MemTransferInst>(Writer))
        visitMemory(Copy->getSource());
      else
        follow(Writer->getOperandUse(0));
    }
  auto *I = dyn_cast<Instruction>(V);
  if (!I)
    return;
  if (auto *Alloca = dyn_cast<AllocaInst>(I))
    return clear(*Alloca);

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
  }
}

bool PoisonRemover::removeBehind(Use &Frozen) {
  Changed.push_back(false);
  follow(Frozen);
  while (!Work.empty())
    visit(Work.pop_back_val());
  return Changed.back();
}

static bool isUsersFreeze(Instruction &I) {
  return isa<FreezeInst>(I) && !I.getMetadata(CounterMark);
}

void lowerFreeze(Job &J) {
  PoisonRemover Sources(J);
  SmallVector<Instruction *> Freezes;
  for (Function &F : J.M)
    for (Instruction &I : instructions(F))
      if (isUsersFreeze(I))
        Freezes.push_back(&I);
  erase_if(Freezes, [&](Instruction *Freeze) {
    return !Sources.removeBehind(Freeze->getOperandUse(0));
  });
  // Left in place, they would make a second run clear the allocas again.
  for (Instruction *Freeze : Freezes) {
    J.markRewritten(*Freeze);
    Freeze->replaceAllUsesWith(Freeze->getOperand(0));
    Freeze->eraseFromParent();
  }
}

} // namespace spirv_legalize
