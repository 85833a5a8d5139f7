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

#include "Kernel/Builtins.h"
#include "Kernel/Constants.h"
#include "Kernel/Device.h"
#include "Kernel/Effects.h"
#include "Kernel/Marks.h"
#include "Kernel/PointerOrigins.h"
#include "Kernel/Replace.h"
#include "Legalize/Steps.h"
#include "Support/Functions.h"
#include "Support/Sources.h"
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
  /// A value, or the contents of the object that it points to.
  using Source = PointerIntPair<Value *, 1, bool>;

  void enqueue(Value *V, bool AsMemory = false);
  void follow(Use &U);
  void visit(Value *V);
  void findWriters();
  void visitMemory(Value *Address);
  void visitContents(Value *Object);
  void boundOperand(Instruction &I, unsigned Operand, uint64_t Limit);
  void clear(AllocaInst &Variable);
  void note(Instruction &I) {
    J.markChanged(*I.getFunction());
    Changed.back() = true;
  }

  Job &J;
  /// Each value is visited once, by the first walk that comes to it.
  DenseMap<Source, size_t> FirstWalk;
  SmallVector<Source> Work;
  bool KnowsWriters = false;
  DenseMap<Value *, SmallSetVector<Instruction *, 4>> Writers;
  SetVector<Value *> Revealed;
  /// For each walk, whether a source of its value changed.
  SmallVector<bool> Changed;
};

} // namespace

void PoisonRemover::enqueue(Value *V, bool AsMemory) {
  if (auto [Entry, IsNew] =
          FirstWalk.try_emplace(Source(V, AsMemory), Changed.size() - 1);
      IsNew)
    Work.push_back(Entry->first);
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

static bool isNamedMemory(const Value *Object) {
  return isa<AllocaInst, Argument, GlobalVariable>(Object);
}

/// The address to which I writes, if it does.
static Value *destinationOf(Instruction &I) {
  if (isa<StoreInst>(I))
    return I.getOperand(1);
  return isa<AtomicRMWInst, AtomicCmpXchgInst, MemIntrinsic>(I)
             ? I.getOperand(0)
             : nullptr;
}

void PoisonRemover::findWriters() {
  for (GlobalVariable &Variable : J.M.globals())
    if (PointerUses(Variable).mayComeBack())
      Revealed.insert(&Variable);
  for (Function &F : J.M) {
    for (Argument &Parameter : F.args())
      if (Parameter.getType()->isPointerTy() &&
          PointerUses(Parameter).mayComeBack())
        Revealed.insert(&Parameter);
    for (Instruction &I : instructions(F)) {
      if (isa<AllocaInst>(I) && PointerUses(I).mayComeBack())
        Revealed.insert(&I);
      if (Value *Address = destinationOf(I))
        for (const Origin &From :
             PointerOrigins(Address, J.Types.ModuleLayout).Found)
          Writers[isNamedMemory(From.Object) ? From.Object : nullptr].insert(
              &I);
    }
  }
  KnowsWriters = true;
}

/// Follows what a load may read. The host puts no poison into a buffer, but a
/// store may.
void PoisonRemover::visitMemory(Value *Address) {
  if (!KnowsWriters)
    findWriters();
  for (const Origin &From : PointerOrigins(Address, J.Types.ModuleLayout).Found)
    enqueue(isNamedMemory(From.Object) ? From.Object : nullptr,
            /*AsMemory=*/true);
}

/// Null stands for the memory behind every pointer that came from memory or
/// from a number. It may be any object whose address is revealed.
void PoisonRemover::visitContents(Value *Object) {
  if (!Object)
    for (Value *Next : Revealed)
      enqueue(Next, /*AsMemory=*/true);
  else if (Revealed.contains(Object))
    enqueue(nullptr, /*AsMemory=*/true);
  for (Instruction *Writer : Writers.lookup(Object)) {
    if (auto *Copy = dyn_cast<MemTransferInst>(Writer))
      visitMemory(Copy->getSource());
    else
      follow(Writer->getOperandUse(isa<StoreInst>(Writer)           ? 0
                                   : isa<AtomicCmpXchgInst>(Writer) ? 2
                                                                    : 1));
  }
  if (auto *Alloca = dyn_cast_or_null<AllocaInst>(Object))
    clear(*Alloca);
  auto *Variable = dyn_cast_or_null<GlobalVariable>(Object);
  // Local memory has no initializer by now, and is defined by its stores.
  if (!Variable || !Variable->hasInitializer() ||
      Variable->getAddressSpace() == LocalSpace)
    return;
  if (Constant *Defined = withoutUndef(Variable->getInitializer());
      Defined != Variable->getInitializer()) {
    J.markRewritten("undefined global", Variable->getValueType());
    Variable->setInitializer(Defined);
    Changed.back() = true;
  }
}

void PoisonRemover::visit(Value *V) {
  for (Use *Copied : sourcesOf(*V))
    follow(*Copied);
  auto *I = dyn_cast<Instruction>(V);
  if (!I || isa<AllocaInst>(I))
    return;

  std::unique_ptr<Instruction, ValueDeleter> Before(I->clone());
  I->dropPoisonGeneratingFlags();
  if (!I->isIdenticalTo(Before.get()) || I->hasPoisonGeneratingMetadata())
    note(*I);
  I->dropPoisonGeneratingMetadata();
  if (isa<LoadInst, AtomicRMWInst, AtomicCmpXchgInst>(I))
    return visitMemory(I->getOperand(0));
  for (Use &Operand : I->operands()) {
    follow(Operand);
    // A builtin such as vload_half reads through its pointer.
    if (Operand->getType()->isPointerTy() && !isa<Function>(Operand) &&
        callsBuiltin(*I))
      visitMemory(Operand);
  }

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
  while (!Work.empty()) {
    Source Next = Work.pop_back_val();
    Next.getInt() ? visitContents(Next.getPointer()) : visit(Next.getPointer());
  }
  return Changed.back();
}

static bool isUsersFreeze(Instruction &I) {
  return isa<FreezeInst>(I) && !I.getMetadata(OpaqueMark);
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
