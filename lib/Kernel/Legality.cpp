#include "Kernel/Legality.h"
#include "Kernel/Builtins.h"
#include "Kernel/Device.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;

namespace spirv_legalize {

Legality::Legality(const Module &M, const Profile &Target)
    : LimbBits(Target.LimbBits), ModuleLayout(M.getDataLayout()),
      DeviceLayout(deviceLayoutOf(Triple(M.getTargetTriple()))), Target(Target),
      IndexTy(DeviceLayout.getIntPtrType(M.getContext())) {}

static bool isEmptyAggregate(Type *Ty) {
  return Ty->isArrayTy() ? Ty->getArrayNumElements() == 0
                         : Ty->getNumContainedTypes() == 0;
}

bool Legality::fits(Type *Ty, unsigned MaxBits) const {
  if (auto *Int = dyn_cast<IntegerType>(Ty)) {
    unsigned Bits = Int->getBitWidth();
    return Bits == 1 || (Bits >= 8 && Bits <= MaxBits && isPowerOf2_32(Bits));
  }
  if (auto *Vector = dyn_cast<FixedVectorType>(Ty))
    return is_contained({2U, 3U, 4U, 8U, 16U}, Vector->getNumElements()) &&
           !Ty->isPtrOrPtrVectorTy() && fits(Ty->getScalarType(), MaxBits);
  if (!Ty->isAggregateType())
    return !Target.emulates(Ty);
  if (auto Known = Fitting.find({Ty, MaxBits}); Known != Fitting.end())
    return Known->second;
  // Neither emitter works out the pointee type of a pointer in an aggregate.
  bool Fits = !isEmptyAggregate(Ty) && all_of(Ty->subtypes(), [&](Type *Sub) {
    return !Sub->isPointerTy() && fits(Sub, MaxBits);
  });
  return Fitting[{Ty, MaxBits}] = Fits;
}

bool Legality::isPortable(Type *Ty) const {
  if (auto Known = Portable.find(Ty); Known != Portable.end())
    return Known->second;
  bool Result = computePortable(Ty);
  return Portable[Ty] = Result;
}

bool Legality::computePortable(Type *Ty) const {
  if (!Ty->isSized() || Ty->isTargetExtTy())
    return true;
  if (ModuleLayout.getTypeAllocSize(Ty) != DeviceLayout.getTypeAllocSize(Ty))
    return false;
  // A SPIR-V bool has no size.
  if (!Ty->isAggregateType())
    return isLegal(Ty) && !Ty->isIntOrIntVectorTy(1) && !isLongFloat(Ty);
  if (auto *Struct = dyn_cast<StructType>(Ty))
    if (ModuleLayout.getStructLayout(Struct)->getMemberOffsets() !=
        DeviceLayout.getStructLayout(Struct)->getMemberOffsets())
      return false;
  return !isEmptyAggregate(Ty) &&
         all_of(Ty->subtypes(), [&](Type *Sub) { return isPortable(Sub); });
}

/// It is a literal in SPIR-V, whatever the limb width.
static bool isLaneNumber(const Use &Operand) {
  return isa<ExtractElementInst, InsertElementInst>(Operand.getUser()) &&
         Operand.getOperandNo() + 1 == Operand.getUser()->getNumOperands() &&
         isa<ConstantInt>(Operand) && Operand->getType()->isIntegerTy(32);
}

template <typename Predicate>
static bool allTypes(const Instruction &I, Predicate Holds) {
  return Holds(I.getType()) && all_of(I.operands(), [&](const Use &Operand) {
           return Holds(Operand->getType()) || isLaneNumber(Operand);
         });
}

Type *Legality::heldAs(Type *Ty) const {
  return Target.emulates(Ty)
             ? IntegerType::get(Ty->getContext(), Ty->getScalarSizeInBits())
             : Ty;
}

bool Legality::hasEmulatedFloat(const Instruction &I) const {
  return !allTypes(
      I, [&](Type *Ty) { return !Target.emulates(Ty->getScalarType()); });
}

bool Legality::hasIllegalType(const Instruction &I) const {
  return !allTypes(I, [&](Type *Ty) { return isLegal(Ty); });
}

// Glue joins limbs for a boundary, or splits what one gives. It stays, so that
// a second run changes nothing.
bool Legality::isGlue(const Instruction &I) const {
  Value *Source = I.getOperand(0);
  if (isa<ExtractElementInst, ExtractValueInst>(I) ||
      (isa<BitCastInst>(I) && isLegal(I.getType()))) {
    auto *Producer = dyn_cast<Instruction>(Source);
    return Producer && !isBoolVector(I.getType()) &&
           isa<CallInst, PtrToIntInst, LoadInst, ExtractElementInst,
               ExtractValueInst>(Producer) &&
           !I.getType()->isAggregateType() &&
           (!isa<ExtractElementInst>(I) || isa<Constant>(I.getOperand(1))) &&
           isBoundary(*Producer);
  }
  if (isa<BitCastInst>(I) &&
      (!isLegal(Source->getType()) || isBoolVector(Source->getType())))
    return false;
  return !I.use_empty() && all_of(I.users(), [&](const User *U) {
    return U != &I &&
           !isa<BitCastInst, ExtractElementInst, ExtractValueInst>(U) &&
           isBoundary(*cast<Instruction>(U));
  });
}

bool Legality::isBoundary(const Instruction &I) const {
  if (!allTypes(I, [&](Type *Ty) { return isNative(Ty); }))
    return false;
  switch (I.getOpcode()) {
  case Instruction::GetElementPtr:
  case Instruction::Alloca:
    return true;
  case Instruction::PtrToInt:
    return I.getType() == IndexTy;
  case Instruction::IntToPtr:
    return I.getOperand(0)->getType() == IndexTy;
  case Instruction::Load:
    return isInBuiltinVariable(I.getOperand(0));
  case Instruction::Call:
    return isa<MemIntrinsic>(I) || I.isLifetimeStartOrEnd() ||
           cast<CallInst>(I).isInlineAsm() || callsBuiltin(I) ||
           cast<CallInst>(I).getFunctionType()->isVarArg();
  case Instruction::BitCast:
  case Instruction::InsertElement:
  case Instruction::ExtractElement:
  case Instruction::ExtractValue:
    return isGlue(I);
  default:
    return false;
  }
}

/// The back end misreads the members of such a value when it is stored.
static bool holdsArrayOfStructs(Type *Ty) {
  return (Ty->isArrayTy() && Ty->getArrayElementType()->isStructTy()) ||
         any_of(Ty->subtypes(), holdsArrayOfStructs);
}

bool Legality::needsRewrite(const Instruction &I) const {
  if (hasIllegalType(I))
    return !isBoundary(I);
  Type *Ty = I.getType();
  switch (I.getOpcode()) {
  case Instruction::PHI:
    return Ty->isAggregateType() || isByteTriple(Ty);
  case Instruction::Select:
  case Instruction::Freeze:
  case Instruction::ExtractValue:
    return Ty->isAggregateType();
  case Instruction::InsertValue:
    return I.getOperand(1)->getType()->isAggregateType() &&
           !isa<InsertValueInst>(I.getOperand(1));
  case Instruction::BitCast:
    return isBoolVector(Ty) || isBoolVector(I.getOperand(0)->getType());
  case Instruction::Store:
    Ty = I.getOperand(0)->getType();
    if (Target.suffers(Fault::StructArrayStores) && holdsArrayOfStructs(Ty) &&
        !isa<ConstantData>(I.getOperand(0)))
      return true;
    [[fallthrough]];
  case Instruction::Load:
    return Ty->isIntOrIntVectorTy(1) ||
           (Ty->isAggregateType() && !isPortable(Ty));
  case Instruction::Ret:
    return I.getNumOperands() && isByteTriple(I.getOperand(0)->getType());
  case Instruction::Call:
    return needsCarriers(cast<CallInst>(I).getFunctionType(), false) &&
           !isa<IntrinsicInst>(I) && !isBoundary(I);
  default:
    return false;
  }
}

Type *Legality::addressCarrier() const {
  if (isLegal(IndexTy))
    return IndexTy;
  return FixedVectorType::get(IndexTy->getWithNewBitWidth(LimbBits),
                              IndexTy->getBitWidth() / LimbBits);
}

bool Legality::needsCarrier(Type *Ty, bool InKernel) const {
  // Intel's runtime dies on an aggregate that a kernel takes directly.
  if (InKernel)
    return !isLegal(Ty) || Ty->isAggregateType() || Ty->isIntOrIntVectorTy(1);
  return !isLegal(Ty) || isByteTriple(Ty);
}

bool Legality::needsCarriers(FunctionType *Signature, bool InKernel) const {
  return any_of(Signature->subtypes(),
                [&](Type *Ty) { return needsCarrier(Ty, InKernel); });
}

bool holdsPointer(Type *Ty) {
  return Ty->isPointerTy() || any_of(Ty->subtypes(), holdsPointer);
}

} // namespace spirv_legalize
