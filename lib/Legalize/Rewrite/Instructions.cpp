#include "Legalize/Rewrite/Instructions.h"
#include "Legalize/Limbs/Arithmetic.h"
#include "Legalize/Rewrite/BitCast.h"
#include "Legalize/Rewrite/Memory.h"
#include "llvm/Analysis/ValueTracking.h"

using namespace llvm;

namespace spirv_legalize {

using Result = InstructionRewriter::Result;

// Padding may stay dirty: the low bits of these results do not depend on it.
Result InstructionRewriter::visitBinaryOperator(BinaryOperator &I) {
  if (!I.getType()->isIntegerTy())
    return std::nullopt;
  LimbsRef L = Values.raw(I.getOperand(0)), R = Values.raw(I.getOperand(1));
  auto EachLimb = [&](Value *(LimbBuilder::*Op)(Value *, Value *)) {
    Limbs Number;
    for (auto [Left, Right] : zip_equal(L, R))
      Number.push_back((B.*Op)(Left, Right));
    return Number;
  };
  switch (I.getOpcode()) {
  case Instruction::Add:
    // The clean-up removes the product that was made alone.
    for (auto [Term, Other] :
         {std::pair(I.getOperand(0), R), std::pair(I.getOperand(1), L)})
      if (auto *Product = dyn_cast<BinaryOperator>(Term);
          Product && Product->getOpcode() == Instruction::Mul && L.size() > 1 &&
          Product->hasOneUse() && Product->getParent() == I.getParent() &&
          signedLength(Values.raw(Product)) == L.size() &&
          unsignedLength(Values.raw(Product)) == L.size())
        return multiplyAdd(B, Values.raw(Product->getOperand(0)),
                           Values.raw(Product->getOperand(1)), Other, Words);
    return add(B, L, R);
  case Instruction::Sub:
    return subtract(B, L, R);
  case Instruction::Mul:
    return multiplyAdd(B, L, R, Limbs(L.size(), constantLike(L[0], 0)), Words);
  case Instruction::And:
    return EachLimb(&LimbBuilder::bitAnd);
  case Instruction::Or:
    return EachLimb(&LimbBuilder::bitOr);
  case Instruction::Xor:
    return EachLimb(&LimbBuilder::bitXor);
  default:
    return I.isShift() ? Result(shift(I)) : std::nullopt;
  }
}

Limbs InstructionRewriter::shift(BinaryOperator &I) {
  Instruction::BinaryOps Op = I.getOpcode();
  Value *Source = I.getOperand(0), *Amount = I.getOperand(1);
  Limbs Number = Op == Instruction::Shl
                     ? Limbs(Values.raw(Source))
                     : Values.extended(Source, Op == Instruction::AShr);
  // An amount with a higher bit set gives poison, so any result will do.
  KnownBits Known = computeKnownBits(Amount, Layout.Types.ModuleLayout)
                        .trunc(Log2_32_Ceil(bitsOf(&I)));
  if (!Known.hasConflict() && Known.isConstant())
    return shiftByConstant(B, Op, Number, Known.getConstant().getZExtValue());
  return shiftByValue(B, Op, Number, Values.raw(Amount), Known);
}

Result InstructionRewriter::visitICmpInst(ICmpInst &I) {
  Value *L = I.getOperand(0), *R = I.getOperand(1);
  if (!L->getType()->isIntegerTy())
    return std::nullopt;
  // Either extension keeps equality, and the unsigned order of equal signs.
  auto IsShort = [&](Value *V) {
    LimbsRef Number = Values.raw(V);
    return signedLength(Number) < Number.size();
  };
  bool Signed = I.isSigned() || (IsShort(L) && IsShort(R));
  Limbs Left = Values.extended(L, Signed), Right = Values.extended(R, Signed);
  return Leaves{compare(B, I.getPredicate(), Left, Right)};
}

Result InstructionRewriter::resize(CastInst &I, bool Signed) {
  if (!I.getType()->isIntegerTy())
    return std::nullopt;
  Value *Source = I.getOperand(0);
  Shape Form = Layout.shapeOf(I.getType());
  Limbs Number = isa<TruncInst>(I) ? Limbs(Values.raw(Source))
                                   : Values.extended(Source, Signed);
  Number[0] = B.CreateIntCast(Number[0], Form.LimbTy, Signed);
  bool FillsWithSign = Signed && Number.size() < Form.Count;
  Number.resize(Form.Count, FillsWithSign ? B.signOf(Number.back())
                                          : constantLike(Number[0], 0));
  return Number;
}

Result InstructionRewriter::visitBitCastInst(BitCastInst &I) {
  return castBits(B, Layout, I.getSrcTy(), Values.raw(I.getOperand(0)),
                  I.getType());
}

Result InstructionRewriter::visitSelectInst(SelectInst &I) {
  if (I.getCondition()->getType()->isVectorTy())
    return std::nullopt;
  Value *Condition = Values.raw(I.getCondition())[0];
  Leaves Chosen(Values.raw(I.getTrueValue()));
  for (auto [Leaf, Other] : zip_equal(Chosen, Values.raw(I.getFalseValue())))
    Leaf = B.select(Condition, Leaf, Other);
  return Chosen;
}

// The freeze step has made the operand defined.
Result InstructionRewriter::visitFreezeInst(FreezeInst &I) {
  return Values.take(I.getOperand(0));
}

Result InstructionRewriter::visitLoadInst(LoadInst &I) {
  if (I.isAtomic())
    return std::nullopt;
  return MemoryAccess(B, Layout, Values.whole(I.getPointerOperand()),
                      I.getAlign(), &I)
      .load(I.getType());
}

Result InstructionRewriter::visitStoreInst(StoreInst &I) {
  if (I.isAtomic())
    return std::nullopt;
  Value *Stored = I.getValueOperand();
  MemoryAccess(B, Layout, Values.whole(I.getPointerOperand()), I.getAlign(), &I)
      .store(Values, Stored->getType(), Values.raw(Stored));
  return Leaves();
}

Leaves InstructionRewriter::extract(Instruction &I, ArrayRef<unsigned> Path) {
  Value *Whole = I.getOperand(0);
  return Leaves(Values.raw(Whole).slice(Layout.offsetOf(Whole->getType(), Path),
                                        Layout.count(I.getType())));
}

Leaves InstructionRewriter::insert(Instruction &I, ArrayRef<unsigned> Path) {
  Leaves Whole = Values.take(I.getOperand(0));
  copy(Values.raw(I.getOperand(1)),
       Whole.begin() + Layout.offsetOf(I.getType(), Path));
  return Whole;
}

Result InstructionRewriter::visitExtractValueInst(ExtractValueInst &I) {
  return extract(I, I.getIndices());
}

Result InstructionRewriter::visitInsertValueInst(InsertValueInst &I) {
  return insert(I, I.getIndices());
}

/// The vector step has left only constant indices into illegal vectors. One
/// that is out of range gives poison, so any lane will do.
static std::optional<unsigned> laneOf(const LeafLayout &Layout,
                                      Instruction &I) {
  Type *Ty = I.getOperand(0)->getType();
  auto *Index = dyn_cast<ConstantInt>(I.getOperand(I.getNumOperands() - 1));
  if (!Index || !Layout.hasMembers(Ty))
    return std::nullopt;
  return Index->getLimitedValue(laneCount(Ty) - 1);
}

Result InstructionRewriter::visitExtractElementInst(ExtractElementInst &I) {
  std::optional<unsigned> Lane = laneOf(Layout, I);
  return Lane ? Result(extract(I, *Lane)) : std::nullopt;
}

Result InstructionRewriter::visitInsertElementInst(InsertElementInst &I) {
  std::optional<unsigned> Lane = laneOf(Layout, I);
  return Lane ? Result(insert(I, *Lane)) : std::nullopt;
}

Result InstructionRewriter::visitShuffleVectorInst(ShuffleVectorInst &I) {
  Leaves Sources, Lanes;
  for (Value *Source : I.operands())
    Sources.append(Layout.toLanes(B, Source->getType(), Values.raw(Source)));
  Leaves Zero = zeroOf(I.getType()->getScalarType());
  for (int From : I.getShuffleMask())
    append_range(Lanes, From < 0 ? LeavesRef(Zero)
                                 : LeavesRef(Sources).slice(From * Zero.size(),
                                                            Zero.size()));
  return Layout.fromLanes(B, I.getType(), Lanes);
}

Result InstructionRewriter::visitCallInst(CallInst &I) {
  if (isa<IntrinsicInst>(I) || I.getFunctionType()->isVarArg())
    return std::nullopt;
  // The callee may ask for an extension that the call does not repeat.
  auto *Callee = dyn_cast<Function>(I.getCalledOperand());
  AttributeList Wanted = Callee ? Callee->getAttributes() : I.getAttributes();
  SmallVector<Value *> Args;
  for (auto [At, Arg] : enumerate(I.args()))
    Args.push_back(Calls.packArgument(
        B, Values, Arg,
        Wanted.getParamAttrs(At).addAttributes(
            I.getContext(), I.getAttributes().getParamAttrs(At))));
  CallInst *Call = B.CreateCall(Calls.signatureOf(I.getFunctionType()),
                                I.getCalledOperand(), Args);
  Call->setCallingConv(I.getCallingConv());
  Call->setAttributes(
      Calls.attributesOf(I.getFunctionType(), I.getAttributes()));
  return I.getType()->isVoidTy() ? Leaves()
                                 : Calls.unpack(B, Call, I.getType());
}

Result InstructionRewriter::visitReturnInst(ReturnInst &I) {
  B.CreateRet(
      Calls.packResult(B, Values, I.getReturnValue(), ResultAttributes));
  return Leaves();
}

} // namespace spirv_legalize
