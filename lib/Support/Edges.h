// These helpers examine and change the edges between basic blocks.

#ifndef SPIRV_LEGALIZE_SUPPORT_EDGES_H
#define SPIRV_LEGALIZE_SUPPORT_EDGES_H

#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/Analysis/CFG.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/PostDominators.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/IRBuilder.h"

namespace spirv_legalize {

/// Far cheaper than the dominators that LoopInfo needs.
inline bool hasCycle(const llvm::Function &F) {
  using Block = const llvm::BasicBlock *;
  llvm::SmallVector<std::pair<Block, Block>> Backedges;
  if (F.size() > 1)
    llvm::FindFunctionBackedges(F, Backedges);
  return !Backedges.empty();
}

/// Whether a loop of F can be entered at more than one block.
inline bool isIrreducible(llvm::Function &F) {
  if (!hasCycle(F))
    return false;
  llvm::ReversePostOrderTraversal<const llvm::Function *> Order(&F);
  llvm::LoopInfo Loops{llvm::DominatorTree(F)};
  return llvm::containsIrreducibleCFG<const llvm::BasicBlock *>(Order, Loops);
}

using BlockMap = llvm::DenseMap<llvm::BasicBlock *,
                                llvm::SmallVector<llvm::BasicBlock *, 2>>;

/// For each block, those whose branches decide whether it runs.
inline BlockMap findDeciders(llvm::Function &F,
                             const llvm::PostDominatorTree &Tree) {
  BlockMap Deciders;
  for (llvm::BasicBlock &Block : F)
    for (llvm::BasicBlock *Next : llvm::successors(&Block))
      for (llvm::DomTreeNode *Node = Tree[Next];
           Node && Node != Tree[&Block]->getIDom(); Node = Node->getIDom())
        Deciders[Node->getBlock()].push_back(&Block);
  return Deciders;
}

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
