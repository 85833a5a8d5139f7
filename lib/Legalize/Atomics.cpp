// Devices have a few atomic operations, on 32 and 64 bits. The others become a
// compare-and-swap loop on the word that holds the value.

#include "Kernel/AtomicAccess.h"
#include "Kernel/Device.h"
#include "Kernel/FlatPointers.h"
#include "Kernel/Marks.h"
#include "Kernel/PointerOrigins.h"
#include "Kernel/Replace.h"
#include "Legalize/Steps.h"
#include "Support/Functions.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/LowerAtomic.h"

using namespace llvm;

namespace spirv_legalize {

namespace {

/// One atomic instruction, seen as an access to part of an integer word.
class WordAccess {
public:
  WordAccess(const Legality &Types, LimbBuilder &B, Instruction &I);
  Value *lower();

private:
  Value *read(AtomicOrdering Order);
  Value *extract(Value *Word);
  /// Stores Change(old value) if no other item came between; returns the old
  /// value.
  Value *update(function_ref<Value *(Value *)> Change);

  LimbBuilder &B;
  Instruction &I;
  Type *Ty, *BitsTy, *WordTy;
  Value *Address, *Shift;
  AtomicOrdering Order;
};

} // namespace

WordAccess::WordAccess(const Legality &Types, LimbBuilder &B, Instruction &I)
    : B(B), I(I), Ty(accessedType(I)), Address(accessedAddress(I)),
      Order(orderOf(I)) {
  BitsTy = Ty->isPointerTy() ? Types.indexType()
                             : B.getIntNTy(Ty->getPrimitiveSizeInBits());
  WordTy = B.getIntNTy(std::max(32U, BitsTy->getIntegerBitWidth()));
  Shift = ConstantInt::get(WordTy, 0);
  if (WordTy == BitsTy)
    return;
  Value *Number = B.Insert(new PtrToIntInst(Address, Types.indexType()));
  Value *Byte = B.bitAnd(B.CreateTrunc(Number, WordTy), B.getInt32(3));
  Address = B.CreateGEP(B.getInt8Ty(), Address, B.CreateNeg(Byte));
  Shift = B.shl(Byte, 3);
}

Value *WordAccess::read(AtomicOrdering ReadOrder) {
  LoadInst *Word = B.CreateAlignedLoad(
      WordTy, Address, Align(bitsOf(Shift) / 8), I.isVolatile());
  Word->setAtomic(ReadOrder, *getAtomicSyncScopeID(&I));
  return Word;
}

Value *WordAccess::extract(Value *Word) {
  return B.CreateBitOrPointerCast(
      B.CreateTrunc(B.shift(Instruction::LShr, Word, Shift), BitsTy), Ty);
}

Value *WordAccess::update(function_ref<Value *(Value *)> Change) {
  Value *First = read(AtomicOrdering::Monotonic);
  BasicBlock *Before = I.getParent(), *After = Before->splitBasicBlock(&I);
  auto *Retry = BasicBlock::Create(B.getContext(), "", I.getFunction(), After);
  Before->getTerminator()->setSuccessor(0, Retry);
  B.SetInsertPoint(Retry);
  PHINode *Expected = B.CreatePHI(WordTy, 2);
  Value *Old = extract(Expected);
  Value *New = B.CreateBitOrPointerCast(Change(Old), BitsTy);
  Value *Flipped = B.bitXor(New, B.CreateBitOrPointerCast(Old, BitsTy));
  Flipped = B.shift(Instruction::Shl, B.CreateZExt(Flipped, WordTy), Shift);
  AtomicCmpXchgInst *Swap = B.CreateAtomicCmpXchg(
      Address, Expected, B.bitXor(Expected, Flipped), Align(bitsOf(Shift) / 8),
      Order, AtomicCmpXchgInst::getStrongestFailureOrdering(Order),
      *getAtomicSyncScopeID(&I));
  Swap->setVolatile(I.isVolatile());
  Value *Seen = B.CreateExtractValue(Swap, 0);
  Expected->addIncoming(First, Before);
  Expected->addIncoming(Seen, Retry);
  B.CreateCondBr(B.CreateICmpEQ(Seen, Expected), After, Retry);
  B.SetInsertPoint(&I);
  return Old;
}

Value *WordAccess::lower() {
  if (isa<LoadInst>(I))
    return extract(read(Order));
  if (isa<StoreInst>(I))
    return update([&](Value *) { return I.getOperand(0); });
  if (auto *Update = dyn_cast<AtomicRMWInst>(&I))
    return update([&](Value *Old) {
      return buildAtomicRMWValue(Update->getOperation(), B, Old,
                                 I.getOperand(1));
    });
  Value *Matches = nullptr;
  Value *Found = update([&](Value *Old) {
    Matches = B.CreateICmpEQ(Old, I.getOperand(1));
    return B.select(Matches, I.getOperand(2), Old);
  });
  return makePair(B, I.getType(), Found, Matches);
}

static bool hasOperation(const Profile &Target, AtomicRMWInst::BinOp Op) {
  if (Op == AtomicRMWInst::FAdd || Op == AtomicRMWInst::FSub)
    return Target.supports(Feature::FloatAtomicAdd);
  if (Op == AtomicRMWInst::FMin || Op == AtomicRMWInst::FMax)
    return Target.supports(Feature::FloatAtomicMinMax);
  return Op <= AtomicRMWInst::UMin && Op != AtomicRMWInst::Nand;
}

static bool isLackingAtomic(const Profile &Target, Instruction &I) {
  if (!I.isAtomic() || isa<FenceInst>(I))
    return false;
  Type *Ty = accessedType(I);
  auto *Update = dyn_cast<AtomicRMWInst>(&I);
  if (Ty->isHalfTy() && Update && Update->isFloatingPointOperation())
    return !hasOperation(Target, Update->getOperation()) ||
           (Update->getOperation() <= AtomicRMWInst::FSub &&
            !Target.supports(Feature::HalfAtomicAdd));
  if (Ty->isVectorTy() || Ty->getScalarSizeInBits() < 32)
    return true;
  if (Update && Update->isFloatingPointOperation())
    return !hasOperation(Target, Update->getOperation());
  return !Ty->isIntegerTy() ||
         (Update && !hasOperation(Target, Update->getOperation()));
}

/// OpenCL leaves an atomic on private memory undefined.
static void lowerPrivateAtomics(Job &J) {
  std::optional<bool> IsSpaceZeroPrivate;
  auto IsPrivate = [&](const Origin &From) {
    if (isa<AllocaInst>(From.Object))
      return true;
    if (From.Object->getType()->getPointerAddressSpace() != PrivateSpace)
      return false;
    if (!IsSpaceZeroPrivate)
      IsSpaceZeroPrivate = !isFlat(J.M);
    return *IsSpaceZeroPrivate;
  };
  replaceInstructions(
      J,
      [&](Instruction &I) {
        return I.isAtomic() && !isa<FenceInst>(I) &&
               all_of(PointerOrigins(accessedAddress(I), J.Types.ModuleLayout)
                          .Found,
                      IsPrivate);
      },
      accessPlainly);
}

static bool mayKeepWrongZero(const Profile &Target, Instruction &I) {
  auto *Update = dyn_cast<AtomicRMWInst>(&I);
  return Update &&
         is_contained({AtomicRMWInst::FMin, AtomicRMWInst::FMax},
                      Update->getOperation()) &&
         !isLackingAtomic(Target, I) && !I.getMetadata(EitherZeroMark) &&
         !PatternMatch::match(I.getOperand(1), PatternMatch::m_NonZeroFP());
}

/// The extension's minimum and maximum may keep either of two zeros, so a zero
/// takes the loop.
static Value *loopForZero(const Legality &Types, LimbBuilder &B,
                          Instruction &I) {
  hoistAllocas(I.getFunction()->getEntryBlock());
  Instruction *Then, *Else;
  SplitBlockAndInsertIfThenElse(
      B.CreateFCmpOEQ(I.getOperand(1), ConstantFP::get(I.getType(), 0)), &I,
      &Then, &Else);
  B.SetInsertPoint(Else);
  Instruction *Native = B.Insert(I.clone());
  Native->setMetadata(EitherZeroMark, MDNode::get(B.getContext(), {}));
  B.SetInsertPoint(Then);
  Instruction *Copy = B.Insert(I.clone());
  B.SetInsertPoint(Copy);
  Value *Looped = WordAccess(Types, B, *Copy).lower();
  Copy->eraseFromParent();
  B.SetInsertPoint(&I);
  PHINode *Old = B.CreatePHI(I.getType(), 2);
  Old->addIncoming(Looped, Then->getParent());
  Old->addIncoming(Native, Else->getParent());
  return Old;
}

/// The word around a narrow atomic must lie within its variable.
static void padToWords(Job &J, Instruction &I) {
  const DataLayout &DL = J.Types.ModuleLayout;
  for (const Origin &From : PointerOrigins(accessedAddress(I), DL).Found) {
    auto *Old = dyn_cast<GlobalVariable>(From.Object);
    if (!Old || !Old->hasInitializer())
      continue;
    Old->setAlignment(std::max(Old->getPointerAlignment(DL), Align(4)));
    uint64_t Missing =
        offsetToAlignment(DL.getTypeAllocSize(Old->getValueType()), Align(4));
    if (!Missing)
      continue;
    Type *Padding = ArrayType::get(Type::getInt8Ty(I.getContext()), Missing);
    Constant *Contents = Old->getInitializer();
    Contents = ConstantStruct::getAnon(
        {Contents, isa<UndefValue>(Contents) ? UndefValue::get(Padding)
                                             : Constant::getNullValue(Padding)},
        /*Packed=*/true);
    Old->replaceAllUsesWith(recreateGlobal(*Old, Contents->getType(), Contents,
                                           Old->getAddressSpace()));
    Old->eraseFromParent();
    return padToWords(J, I);
  }
}

void lowerAtomics(Job &J) {
  lowerPrivateAtomics(J);
  replaceInstructions(
      J, [&](Instruction &I) { return mayKeepWrongZero(J.Target, I); },
      [&](LimbBuilder &B, Instruction &I) {
        return loopForZero(J.Types, B, I);
      });
  replaceInstructions(
      J, [&](Instruction &I) { return isLackingAtomic(J.Target, I); },
      [&](LimbBuilder &B, Instruction &I) {
        if (J.Types.ModuleLayout.getTypeStoreSize(accessedType(I)) < 4)
          padToWords(J, I);
        return WordAccess(J.Types, B, I).lower();
      });
}

} // namespace spirv_legalize
