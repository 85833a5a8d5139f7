// Each opcode has a handler, which computes the leaves of the result from those
// of the operands. Earlier steps have removed all other opcodes.

#ifndef SPIRV_LEGALIZE_LEGALIZE_REWRITE_INSTRUCTIONS_H
#define SPIRV_LEGALIZE_LEGALIZE_REWRITE_INSTRUCTIONS_H

#include "Legalize/Limbs/Words.h"
#include "Legalize/Rewrite/Carriers.h"
#include "llvm/IR/InstVisitor.h"

namespace spirv_legalize {

class InstructionRewriter
    : public llvm::InstVisitor<InstructionRewriter, std::optional<Leaves>> {
public:
  /// Empty for an instruction that has no handler.
  using Result = std::optional<Leaves>;

  InstructionRewriter(LimbBuilder &B, const LeafLayout &Layout,
                      ValueTable &Values, llvm::AttributeSet ResultAttributes,
                      WordForm Words)
      : B(B), Layout(Layout), Values(Values), Calls(Layout, false),
        ResultAttributes(ResultAttributes), Words(Words) {}

  Result visitInstruction(llvm::Instruction &) { return std::nullopt; }
  Result visitBinaryOperator(llvm::BinaryOperator &I);
  Result visitICmpInst(llvm::ICmpInst &I);
  Result visitTruncInst(llvm::TruncInst &I) { return resize(I, false); }
  Result visitZExtInst(llvm::ZExtInst &I) { return resize(I, false); }
  Result visitSExtInst(llvm::SExtInst &I) { return resize(I, true); }
  Result visitBitCastInst(llvm::BitCastInst &I);
  Result visitSelectInst(llvm::SelectInst &I);
  Result visitFreezeInst(llvm::FreezeInst &I);
  Result visitLoadInst(llvm::LoadInst &I);
  Result visitStoreInst(llvm::StoreInst &I);
  Result visitExtractValueInst(llvm::ExtractValueInst &I);
  Result visitInsertValueInst(llvm::InsertValueInst &I);
  Result visitExtractElementInst(llvm::ExtractElementInst &I);
  Result visitInsertElementInst(llvm::InsertElementInst &I);
  Result visitShuffleVectorInst(llvm::ShuffleVectorInst &I);
  Result visitCallInst(llvm::CallInst &I);
  Result visitReturnInst(llvm::ReturnInst &I);

private:
  Limbs shift(llvm::BinaryOperator &I);
  Result resize(llvm::CastInst &I, bool Signed);
  Leaves extract(llvm::Instruction &I, llvm::ArrayRef<unsigned> Path);
  Leaves insert(llvm::Instruction &I, llvm::ArrayRef<unsigned> Path);
  Leaves zeroOf(llvm::Type *Ty) {
    return Layout.ofConstant(llvm::Constant::getNullValue(Ty));
  }

  LimbBuilder &B;
  const LeafLayout &Layout;
  ValueTable &Values;
  const Carriers Calls;
  const llvm::AttributeSet ResultAttributes;
  const WordForm Words;
};

} // namespace spirv_legalize

#endif
