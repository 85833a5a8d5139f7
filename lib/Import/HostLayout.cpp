// Julia 1.12 aligns Int128 to 16 bytes. A data layout that does not mention
// i128, such as that of GPUCompiler 2.1, aligns it to 8. The module then has
// the host's alignments and the device's offsets:
//
//   %record = getelementptr { i8, i128 }, ptr addrspace(1) %p, i64 %i ; 24 * i
//   load { i8, i128 }, ptr addrspace(1) %record, align 16
//
// The optimizer has already folded such offsets, so nothing can repair them.
// Any module that contradicts itself in this way is refused. One of Julia's is
// refused as soon as such a struct lies where the host's offsets may meet it.

#include "Import/RuntimeNames.h"
#include "Import/Steps.h"
#include "Kernel/Builtins.h"
#include "Kernel/Storage.h"
#include "llvm/ADT/DepthFirstIterator.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/GetElementPtrTypeIterator.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Operator.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/KnownBits.h"

using namespace llvm;

namespace spirv_legalize {

constexpr Align HostAlignment = Align::Constant<16>();
constexpr StringLiteral JuliaHint =
    "before the first kernel is compiled, run: @eval GPUCompiler "
    "llvm_datalayout(::SPIRVCompilerTarget) = \"e-i64:64-i128:$(8 * "
    "Base.datatype_alignment(Int128))-v16:16-v24:32-v32:32-v48:64-v96:128-"
    "v192:256-v256:256-v512:512-v1024:1024-G1\"";

namespace {

class HostLayoutCheck {
public:
  explicit HostLayoutCheck(Job &J)
      : J(J), Own(J.Types.ModuleLayout),
        Host(Own.getStringRepresentation() + (Own.isDefault() ? "" : "-") +
             "i128:128") {}

  void run();

private:
  StructType *findDifference(Type *Ty);
  StructType *findMisalignment(Value *Address);
  StructType *findOverrun(Value *Address, uint64_t Size);
  void checkAccess(Instruction &I, Value *Address, Align Alignment,
                   uint64_t Size);
  void noteShared(Value &At, Type *Ty);
  void noteAccess(Instruction &I, Value *Address, Type *Ty);
  void visit(Instruction &I);
  std::string describeDifference(StructType *Ty) const;

  Job &J;
  const DataLayout &Own;
  const DataLayout Host;
  DenseMap<Type *, StructType *> Differences;
  /// Each with the first place that shows it.
  MapVector<StructType *, Value *> Contradicted, Shared;
};

} // namespace

/// The innermost struct in Ty that the host lays out otherwise.
StructType *HostLayoutCheck::findDifference(Type *Ty) {
  if (!Ty->isAggregateType() || !Ty->isSized())
    return nullptr;
  if (auto Known = Differences.find(Ty); Known != Differences.end())
    return Known->second;
  StructType *Found = nullptr;
  for (Type *Member : Ty->subtypes())
    if (!Found)
      Found = findDifference(Member);
  if (auto *Struct = dyn_cast<StructType>(Ty); Struct && !Found)
    if (Own.getTypeAllocSize(Ty) != Host.getTypeAllocSize(Ty) ||
        Own.getStructLayout(Struct)->getMemberOffsets() !=
            Host.getStructLayout(Struct)->getMemberOffsets())
      Found = Struct;
  return Differences[Ty] = Found;
}

/// Whether the GEPs that lead to Address keep the alignment of their base.
static bool keepsAlignment(Value *Address, const DataLayout &DL) {
  uint64_t Offset = 0;
  for (; auto *GEP = dyn_cast<GEPOperator>(Address->stripPointerCasts());
       Address = GEP->getPointerOperand())
    for (auto Step = gep_type_begin(GEP); Step != gep_type_end(GEP); ++Step) {
      KnownBits Index = computeKnownBits(Step.getOperand(), DL).sextOrTrunc(64);
      if (StructType *Struct = Step.getStructTypeOrNull())
        Offset += DL.getStructLayout(Struct)->getElementOffset(
            Index.getConstant().getZExtValue());
      else if (uint64_t Stride = Step.getSequentialElementStride(DL);
               isAligned(HostAlignment,
                         Stride * (~(Index.Zero | Index.One)).getZExtValue()))
        Offset += Stride * Index.One.getZExtValue();
      else
        return false;
    }
  return isAligned(HostAlignment, Offset);
}

/// The struct whose layout alone keeps Address from being aligned.
StructType *HostLayoutCheck::findMisalignment(Value *Address) {
  for (Value *At = Address;
       auto *GEP = dyn_cast<GEPOperator>(At->stripPointerCasts());
       At = GEP->getPointerOperand())
    if (StructType *Found = findDifference(GEP->getSourceElementType()))
      return keepsAlignment(Address, Host) && !keepsAlignment(Address, Own)
                 ? Found
                 : nullptr;
  return nullptr;
}

/// The struct of which only the host's form has room for the access.
StructType *HostLayoutCheck::findOverrun(Value *Address, uint64_t Size) {
  APInt Offset(Own.getIndexTypeSizeInBits(Address->getType()), 0);
  Address = Address->stripAndAccumulateConstantOffsets(Own, Offset, true);
  Type *Ty = nullptr;
  if (auto *Parameter = dyn_cast<Argument>(Address))
    Ty = Parameter->getParamByValType();
  else if (auto *Alloca = dyn_cast<AllocaInst>(Address);
           Alloca && !Alloca->isArrayAllocation())
    Ty = Alloca->getAllocatedType();
  StructType *Found = Ty ? findDifference(Ty) : nullptr;
  uint64_t End = Offset.getZExtValue() + Size;
  return Found && End > Own.getTypeAllocSize(Ty) &&
                 End <= Host.getTypeAllocSize(Ty)
             ? Found
             : nullptr;
}

void HostLayoutCheck::checkAccess(Instruction &I, Value *Address,
                                  Align Alignment, uint64_t Size) {
  if (Alignment < HostAlignment)
    return;
  for (StructType *Found :
       {findMisalignment(Address), findOverrun(Address, Size)})
    if (Found)
      Contradicted.insert({Found, &I});
}

void HostLayoutCheck::noteShared(Value &At, Type *Ty) {
  if (StructType *Found = findDifference(Ty))
    Shared.insert({Found, &At});
}

/// Julia computes a byte offset or a length by the host's layout, even for a
/// variable of the kernel's own.
static bool isOnlyAccessedByType(Value *Address) {
  return all_of(Address->uses(), [](Use &U) {
    if (auto *GEP = dyn_cast<GEPOperator>(U.getUser()))
      return GEP->getSourceElementType()->isAggregateType() &&
             isOnlyAccessedByType(GEP);
    auto *I = dyn_cast<Instruction>(U.getUser());
    return I && (isa<LoadInst>(I) || I->isLifetimeStartOrEnd() ||
                 (isa<StoreInst>(I) && U.getOperandNo() == 1));
  });
}

void HostLayoutCheck::noteAccess(Instruction &I, Value *Address, Type *Ty) {
  if (!findDifference(Ty))
    return;
  Value *Object = getUnderlyingObject(Address);
  if (!isa<AllocaInst, GlobalVariable>(Object) || !isOnlyAccessedByType(Object))
    noteShared(I, Ty);
}

void HostLayoutCheck::visit(Instruction &I) {
  if (Value *Address = getLoadStorePointerOperand(&I)) {
    Type *Ty = getLoadStoreType(&I);
    checkAccess(I, Address, getLoadStoreAlignment(&I),
                Own.getTypeStoreSize(Ty));
    noteAccess(I, Address, Ty);
  } else if (auto *GEP = dyn_cast<GetElementPtrInst>(&I)) {
    noteAccess(I, GEP->getPointerOperand(), GEP->getSourceElementType());
  } else if (auto *Op = dyn_cast<MemIntrinsic>(&I)) {
    auto *Length = dyn_cast<ConstantInt>(Op->getLength());
    uint64_t Size = Length ? Length->getLimitedValue() : 0;
    checkAccess(I, Op->getRawDest(), Op->getDestAlign().valueOrOne(), Size);
    if (auto *Copy = dyn_cast<MemTransferInst>(Op))
      checkAccess(I, Copy->getRawSource(), Copy->getSourceAlign().valueOrOne(),
                  Size);
  }
}

std::string HostLayoutCheck::describeDifference(StructType *Ty) const {
  for (unsigned At = 0; At < Ty->getNumElements(); ++At)
    if (uint64_t Here = memberOffset(Own, Ty, At),
        There = memberOffset(Host, Ty, At);
        Here != There)
      return formatv("the data layout puts field {0} of {1} at byte {2}, and "
                     "i128:128 at byte {3}",
                     At, describe(Ty), Here, There);
  return formatv(
      "the data layout gives {0} {1} bytes, and i128:128 gives it {2}",
      describe(Ty), Own.getTypeAllocSize(Ty).getFixedValue(),
      Host.getTypeAllocSize(Ty).getFixedValue());
}

void HostLayoutCheck::run() {
  for (Function &F : J.M) {
    if (isKernel(F))
      for (Argument &Parameter : F.args())
        noteShared(F, Parameter.hasByValAttr() ? Parameter.getParamByValType()
                                               : Parameter.getType());
    if (!F.isDeclaration())
      for (BasicBlock *Block : depth_first(&F))
        for (Instruction &I : *Block)
          visit(I);
  }
  for (auto [Ty, At] : Contradicted)
    J.Diags.error(
        At,
        "this access is aligned as if i128 were aligned to 16 bytes, but " +
            describeDifference(Ty),
        isFromJulia(J.M)
            ? StringRef(JuliaHint)
            : "have the front end put i128:128 into the data layout");
  if (isFromJulia(J.M))
    for (auto [Ty, At] : Shared)
      if (!Contradicted.count(Ty))
        J.Diags.error(At,
                      "the module's data layout does not say how Julia aligns "
                      "Int128, and the host may lay out this data otherwise: " +
                          describeDifference(Ty),
                      JuliaHint);
}

void checkHostLayout(Job &J) {
  // A layout that mentions i128 is taken at its word.
  if (!StringRef(J.M.getDataLayoutStr()).contains("i128:") &&
      J.Types.ModuleLayout.getABIIntegerTypeAlignment(128) < HostAlignment)
    HostLayoutCheck(J).run();
}

} // namespace spirv_legalize
