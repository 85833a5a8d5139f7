// Changes to the edges between blocks.

#ifndef SPIRV_LEGALIZE_SUPPORT_EDGES_H
#define SPIRV_LEGALIZE_SUPPORT_EDGES_H

#include "llvm/IR/IRBuilder.h"

namespace spirv_legalize {

/// Routes all edges from one block to another through one new block.
inline llvm::BasicBlock *mergeEdges(llvm::BasicBlock *From,
                                    llvm::BasicBlock *To) {
  auto *Between = llvm::BasicBlock::Create(
      To->getContext(), "", To->getParent(), From->getNextNode());
  llvm::IRBuilder<>(Between).CreateBr(To)->setDebugLoc(
      From->getTerminator()->getDebugLoc());
  From->getTerminator()->replaceSuccessorWith(To, Between);
  for (llvm::PHINode &Phi : To->phis()) {
    Phi.setIncomingBlock(Phi.getBasicBlockIndex(From), Between);
    Phi.removeIncomingValueIf(
        [&](unsigned Edge) { return Phi.getIncomingBlock(Edge) == From; });
  }
  return Between;
}

/// Ends B's block with a return, of zero if the function has a result.
inline void createDefaultReturn(llvm::IRBuilderBase &B) {
  llvm::Type *Result = B.getCurrentFunctionReturnType();
  B.CreateRet(Result->isVoidTy() ? nullptr
                                 : llvm::Constant::getNullValue(Result));
}

} // namespace spirv_legalize

#endif
