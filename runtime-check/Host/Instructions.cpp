// The instructions that are neither calls nor terminators.

#include "Host/Translator.h"

#include "llvm/IR/GetElementPtrTypeIterator.h"

using namespace llvm;

namespace spirv_run {

/// A scalar operand serves every lane.
static Value *laneOf(const Leaves &Operand, size_t Lane) {
  return Operand[Lane % Operand.size()];
}

Value *Translator::binary(const Instruction &I, Value *L, Value *R) {
  unsigned Bits = widthOf(L);
  if (const auto *Compare = dyn_cast<CmpInst>(&I))
    return Compare->isIntPredicate()
               ? B.CreateICmp(Compare->getPredicate(), L, R)
               : B.compute(
                     floatComparison(Compare->getPredicate(),
                                     formatOf(I.getOperand(0)->getType())),
                     {L, R}, 1);
  BuiltinName Name = operationName(I.getOpcodeName());
  if (I.getType()->isFPOrFPVectorTy())
    return B.compute(
        deviceOperation(Items, Name.Text, 2, formatOf(I.getType())), {L, R},
        Bits);

  Operation Compute = integerOperation(Name.Text, Name.Signed, 2);
  if (I.isIntDivRem())
    return B.compute(
        [Compute, &Items = Items, Place = B.Place](Operands X) {
          if (X[1].isZero())
            Items.fail("divides by zero", Place);
          return Compute(X);
        },
        {L, R}, Bits);
  auto *KnownL = dyn_cast<ConstantInt>(L), *KnownR = dyn_cast<ConstantInt>(R);
  if (KnownL && KnownR)
    return B.getInt(Compute({KnownL->getValue(), KnownR->getValue()}));
  bool Simple = I.isShift() ? KnownR && KnownR->getValue().ult(Bits)
                            : I.getOpcode() != Instruction::Mul || Bits <= 64;
  if (Simple)
    return B.CreateBinOp(static_cast<Instruction::BinaryOps>(I.getOpcode()), L,
                         R);
  return B.compute(Compute, {L, R}, Bits);
}

Leaves Translator::translateCast(const CastInst &I) {
  Leaves Lanes = leavesOf(I.getOperand(0));
  Widths Bits = widthsOf(DL, I.getType());
  unsigned Opcode = I.getOpcode();
  if (Opcode == Instruction::BitCast)
    return Bits.size() == Lanes.size()
               ? Lanes
               : B.split(B.join(Lanes), Bits[0], Bits.size());
  bool Signed = is_contained(
      {Instruction::SExt, Instruction::SIToFP, Instruction::FPToSI}, Opcode);
  NumberType From = {widthOf(Lanes[0]), formatOf(I.getSrcTy()), Signed};
  NumberType To = {Bits[0], formatOf(I.getDestTy()), Signed};
  RoundingMode Rounding =
      To.Float ? RoundingMode::NearestTiesToEven : RoundingMode::TowardZero;
  for (Value *&Lane : Lanes)
    Lane = From.Float || To.Float
               ? B.compute(conversion(From, To, Rounding), Lane, To.Bits)
               : B.resize(Lane, To.Bits, Signed);
  return Lanes;
}

Leaves Translator::translateAddress(const GetElementPtrInst &I) {
  Leaves Addresses;
  for (auto [Lane, Bits] : enumerate(widthsOf(DL, I.getType()))) {
    Value *Address = laneOf(leavesOf(I.getPointerOperand()), Lane);
    for (auto Step = gep_type_begin(I); Step != gep_type_end(I); ++Step) {
      Value *Index = laneOf(leavesOf(Step.getOperand()), Lane);
      StructType *Struct = Step.getStructTypeOrNull();
      Value *Offset =
          Struct
              ? B.number(memberOffset(DL, Struct,
                                      cast<ConstantInt>(Index)->getZExtValue()),
                         Bits)
              : B.CreateMul(
                    B.resize(Index, Bits, /*Signed=*/true),
                    B.number(Step.getSequentialElementStride(DL), Bits));
      Address = B.CreateAdd(Address, Offset);
    }
    Addresses.push_back(Address);
  }
  return Addresses;
}

Leaves Translator::translateLanes(const Instruction &I) {
  Leaves Lanes = leavesOf(I.getOperand(0));
  if (const auto *Shuffle = dyn_cast<ShuffleVectorInst>(&I)) {
    Lanes.append(leavesOf(I.getOperand(1)));
    return Leaves(map_range(Shuffle->getShuffleMask(), [&](int Source) {
      return Source < 0 ? B.number(0, widthOf(Lanes[0])) : Lanes[Source];
    }));
  }
  Value *Index =
      B.resize(leavesOf(I.getOperand(I.getNumOperands() - 1))[0], 64);
  auto Choose = [&](size_t Lane, Value *IfIndexed, Value *Otherwise) {
    if (auto *Known = dyn_cast<ConstantInt>(Index))
      return Known->equalsInt(Lane) ? IfIndexed : Otherwise;
    return B.CreateSelect(B.CreateICmpEQ(Index, B.getInt64(Lane)), IfIndexed,
                          Otherwise);
  };
  if (isa<InsertElementInst>(I)) {
    for (size_t Lane = 0; Lane < Lanes.size(); ++Lane)
      Lanes[Lane] = Choose(Lane, leavesOf(I.getOperand(1))[0], Lanes[Lane]);
    return Lanes;
  }
  Value *Chosen = Lanes[0];
  for (size_t Lane = 1; Lane < Lanes.size(); ++Lane)
    Chosen = Choose(Lane, Lanes[Lane], Chosen);
  return {Chosen};
}

MaybeLeaves Translator::translateMemory(const Instruction &I) {
  auto Scalar = [&](unsigned Operand) {
    return leavesOf(I.getOperand(Operand))[0];
  };
  switch (I.getOpcode()) {
  case Instruction::Alloca: {
    const auto &Alloca = cast<AllocaInst>(I);
    Value *Size =
        B.CreateMul(B.resize(Scalar(0), 64),
                    B.getInt64(DL.getTypeAllocSize(Alloca.getAllocatedType())));
    Value *Address = B.allocate(Size, Alloca.getAlign());
    // So that a run never depends on what was on the stack.
    B.fill(Address, B.getInt8(0), Size);
    return Leaves{B.resize(Address, DL.getPointerTypeSizeInBits(I.getType()))};
  }
  case Instruction::Load:
    return B.load(Scalar(0), fieldsOf(DL, I.getType()));
  case Instruction::Store:
    B.store(Scalar(1), fieldsOf(DL, I.getOperand(0)->getType()),
            leavesOf(I.getOperand(0)));
    return Leaves();
  case Instruction::Fence:
    return Leaves();
  case Instruction::AtomicCmpXchg: {
    Value *Old = emitCompareExchange(B, Scalar(0), Scalar(1), Scalar(2));
    return Leaves{Old, B.CreateICmpEQ(Old, Scalar(1))};
  }
  case Instruction::AtomicRMW: {
    BuiltinName Name = operationName(
        AtomicRMWInst::getOperationName(cast<AtomicRMWInst>(I).getOperation()));
    if (I.getType()->isVectorTy())
      return std::nullopt;
    Value *Old =
        emitUpdate(B, Name, formatOf(I.getType()), Scalar(0), Scalar(1));
    return Old ? MaybeLeaves(Leaves{Old}) : std::nullopt;
  }
  default:
    return std::nullopt;
  }
}

size_t Translator::firstLeaf(Type *Ty, ArrayRef<unsigned> Indices) const {
  size_t First = 0;
  for (unsigned Index : Indices) {
    for (unsigned Earlier = 0; Earlier < Index; ++Earlier)
      First += widthsOf(DL, memberType(Ty, Earlier)).size();
    Ty = memberType(Ty, Index);
  }
  return First;
}

MaybeLeaves Translator::translateOperation(const Instruction &I) {
  auto Operand = [&](unsigned Index) { return leavesOf(I.getOperand(Index)); };
  Leaves Results;
  if (isa<BinaryOperator, CmpInst>(I)) {
    for (auto [L, R] : zip(Operand(0), Operand(1)))
      Results.push_back(binary(I, L, R));
    return Results;
  }
  if (const auto *Cast = dyn_cast<CastInst>(&I))
    return translateCast(*Cast);
  switch (I.getOpcode()) {
  case Instruction::PHI:
    for (unsigned Bits : widthsOf(DL, I.getType()))
      Results.push_back(B.CreatePHI(B.getIntNTy(Bits), I.getNumOperands()));
    return Results;
  case Instruction::FNeg:
    for (Value *Lane : Operand(0))
      Results.push_back(B.CreateXor(Lane, APInt::getSignMask(widthOf(Lane))));
    return Results;
  case Instruction::Select: {
    Leaves Conditions = Operand(0);
    for (auto [Lane, IfTrue, IfFalse] : enumerate(Operand(1), Operand(2)))
      Results.push_back(
          B.CreateSelect(laneOf(Conditions, Lane), IfTrue, IfFalse));
    return Results;
  }
  case Instruction::Freeze:
    return Operand(0);
  case Instruction::GetElementPtr:
    return translateAddress(cast<GetElementPtrInst>(I));
  case Instruction::ExtractElement:
  case Instruction::InsertElement:
  case Instruction::ShuffleVector:
    return translateLanes(I);
  case Instruction::ExtractValue: {
    size_t First = firstLeaf(I.getOperand(0)->getType(),
                             cast<ExtractValueInst>(I).getIndices());
    return Leaves(ArrayRef<Value *>(Operand(0))
                      .slice(First, widthsOf(DL, I.getType()).size()));
  }
  case Instruction::InsertValue:
    Results = Operand(0);
    copy(Operand(1),
         Results.begin() +
             firstLeaf(I.getType(), cast<InsertValueInst>(I).getIndices()));
    return Results;
  default:
    return translateMemory(I);
  }
}

} // namespace spirv_run
