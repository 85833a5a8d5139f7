#include "Memory/ByteWriter.h"
#include "Kernel/Limits.h"
#include "Kernel/Storage.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Analysis/ConstantFolding.h"

using namespace llvm;

namespace spirv_legalize {

/// The number that C stands for, or null.
Constant *ByteWriter::withKnownAddresses(Constant *C) const {
  if (C->getType()->isPointerTy()) {
    APInt Offset(DL.getIndexTypeSizeInBits(C->getType()), 0);
    auto Found =
        Addresses->find(C->stripAndAccumulateConstantOffsets(DL, Offset, true));
    return Found == Addresses->end()
               ? nullptr
               : ConstantInt::get(C->getContext(), Offset + Found->second);
  }
  auto *Expression = dyn_cast<ConstantExpr>(C);
  if (!Expression)
    return dyn_cast<ConstantInt>(C);
  SmallVector<Constant *> Operands;
  for (Value *Operand : C->operands())
    Operands.push_back(withKnownAddresses(cast<Constant>(Operand)));
  if (is_contained(Operands, nullptr) || !C->getType()->isIntegerTy())
    return nullptr;
  if (Expression->isCast())
    return ConstantFoldIntegerCast(Operands[0], C->getType(), false, DL);
  return Operands.size() == 2
             ? ConstantFoldBinaryOpOperands(Expression->getOpcode(),
                                            Operands[0], Operands[1], DL)
             : nullptr;
}

void ByteWriter::write(const APInt &Number, uint64_t FirstBit) {
  for (unsigned Done = 0; Done < Number.getBitWidth();) {
    uint64_t At = FirstBit + Done;
    unsigned Count =
        std::min<unsigned>(8 - At % 8, Number.getBitWidth() - Done);
    Bytes[At / 8] |= Number.extractBitsAsZExtValue(Count, Done) << At % 8;
    Done += Count;
  }
}

bool ByteWriter::write(Constant *C, uint64_t FirstBit) {
  Type *Ty = C->getType();
  if (C->isNullValue() || isa<UndefValue>(C))
    return true;
  if (Addresses && isa<ConstantExpr, GlobalVariable>(C))
    if (Constant *Number = withKnownAddresses(C))
      return write(Number, FirstBit);
  if (auto *Expression = dyn_cast<ConstantExpr>(C)) {
    // clang writes the null of one address space as a cast of another's.
    if (Expression->getOpcode() == Instruction::AddrSpaceCast)
      return write(Expression->getOperand(0), FirstBit);
    if (Expression->getOpcode() == Instruction::IntToPtr)
      if (auto *Number = dyn_cast<ConstantInt>(Expression->getOperand(0))) {
        write(Number->getValue().zextOrTrunc(DL.getTypeSizeInBits(Ty)),
              FirstBit);
        return true;
      }
    Constant *Folded = ConstantFoldConstant(C, DL);
    return Folded != C && write(Folded, FirstBit);
  }
  if (Ty->isAggregateType() || Ty->isVectorTy()) {
    for (unsigned At = 0; Constant *Member = C->getAggregateElement(At); ++At) {
      uint64_t Offset = Ty->isVectorTy()
                            ? At * DL.getTypeSizeInBits(Member->getType())
                            : 8 * memberOffset(DL, Ty, At);
      if (!write(Member, FirstBit + Offset))
        return false;
    }
    return true;
  }
  if (auto *Number = dyn_cast<ConstantInt>(C))
    write(Number->getValue(), FirstBit);
  else if (auto *Float = dyn_cast<ConstantFP>(C))
    write(Float->getValueAPF().bitcastToAPInt(), FirstBit);
  return isa<ConstantInt, ConstantFP>(C);
}

/// A long array becomes rows, and a shorter rest.
Constant *ByteWriter::asArray(IntegerType *Unit, uint64_t First,
                              uint64_t Count) const {
  uint64_t Size = Unit->getBitWidth() / 8;
  if (Count <= MaxCompositeElements)
    return ConstantDataArray::getRaw(
        toStringRef(Bytes).substr(First * Size, Count * Size), Count, Unit);
  uint64_t Row = bit_floor(MaxCompositeElements);
  SmallVector<Constant *> Rows;
  for (; Count >= Row; First += Row, Count -= Row)
    Rows.push_back(asArray(Unit, First, Row));
  Constant *Table =
      ConstantArray::get(ArrayType::get(Rows[0]->getType(), Rows.size()), Rows);
  return Count ? ConstantStruct::getAnon({Table, asArray(Unit, First, Count)})
               : Table;
}

} // namespace spirv_legalize
