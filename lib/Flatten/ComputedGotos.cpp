// SPIR-V has no address of a block. Each such address becomes a number, and a
// jump to one becomes a switch:
//
//   indirectbr ptr %next, [label %add, label %stop]
//
// becomes
//
//   switch (ptrtoint %next) { case 1: goto add; case 2: goto stop }

#include "Flatten/Steps.h"
#include "llvm/IR/IRBuilder.h"

using namespace llvm;

namespace spirv_legalize {

using BlockNumbers = DenseMap<BasicBlock *, ConstantInt *>;

static void switchOverBlocks(Job &J, IndirectBrInst &Jump,
                             const BlockNumbers &Numbers) {
  J.markRewritten(Jump);
  IRBuilder<> B(&Jump);
  auto *Nowhere = BasicBlock::Create(B.getContext(), "", Jump.getFunction());
  IRBuilder<>(Nowhere).CreateUnreachable();
  SwitchInst *Switch = B.CreateSwitch(
      B.CreatePtrToInt(Jump.getAddress(), B.getInt32Ty()), Nowhere);
  SmallPtrSet<BasicBlock *, 16> Listed;
  for (BasicBlock *Next : successors(&Jump))
    if (Numbers.contains(Next) && Listed.insert(Next).second)
      Switch->addCase(Numbers.lookup(Next), Next);
    else
      Next->removePredecessor(Jump.getParent(), /*KeepOneInputPHIs=*/true);
  Jump.eraseFromParent();
}

void lowerComputedGotos(Job &J) {
  BlockNumbers Numbers;
  for (Function &F : J.M)
    for (BasicBlock &Block : F)
      if (BlockAddress *Address = BlockAddress::lookup(&Block)) {
        J.markChanged(F);
        unsigned Number = Numbers.size() + 1;
        Numbers[&Block] =
            ConstantInt::get(Type::getInt32Ty(F.getContext()), Number);
        Address->replaceAllUsesWith(ConstantExpr::getIntToPtr(
            ConstantInt::get(J.Types.indexType(), Number), Address->getType()));
        Address->destroyConstant();
      }
  for (Function &F : J.M)
    for (BasicBlock &Block : F)
      if (auto *Jump = dyn_cast<IndirectBrInst>(Block.getTerminator()))
        switchOverBlocks(J, *Jump, Numbers);
}

} // namespace spirv_legalize
