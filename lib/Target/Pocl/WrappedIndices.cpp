// pocl 7.2 runs the items of a group in a loop, which LLVM 22 vectorizes. For
// `table[id & 3]` the vectorizer assumes that the index does not wrap, and
// means to check that before the loop. It drops the check if it has one for a
// wider index, such as `(uint)id`, and then reads past the table.
//
// So a zero hides how such an index follows from the id. pocl knows the range
// of each query, but not that the product of two successive numbers is even:
//
//   n = get_work_dim();
//   table[(id ^ (n * (n + 1) & 1)) & 3]

#include "Kernel/BuiltinCalls.h"
#include "Kernel/Replace.h"
#include "Kernel/VaryingValues.h"
#include "Support/Functions.h"
#include "Target/Steps.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;

namespace spirv_legalize {

/// The operations through which ScalarEvolution follows a counter.
static bool keepsStride(const Value *V) {
  const auto *I = dyn_cast<Instruction>(V);
  return I && is_contained<unsigned>({Instruction::Add, Instruction::Sub,
                                      Instruction::Or, Instruction::Mul,
                                      Instruction::Shl, Instruction::Trunc,
                                      Instruction::ZExt, Instruction::SExt},
                                     I->getOpcode());
}

/// pocl inlines every call, so a parameter may be the id too.
static bool mayFollowItemId(Value *Index) {
  SetVector<Value *> Terms;
  Terms.insert(Index);
  for (size_t At = 0; At < Terms.size(); ++At) {
    Value *Term = Terms[At];
    if (keepsStride(Term))
      Terms.insert(cast<User>(Term)->op_begin(), cast<User>(Term)->op_end());
    else if (auto *Parameter = dyn_cast<Argument>(Term)) {
      for (CallInst *Call : callsTo(*Parameter->getParent()))
        Terms.insert(Call->getArgOperand(Parameter->getArgNo()));
    } else if (isa<Instruction>(Term) && isItemId(*cast<Instruction>(Term)))
      return true;
  }
  return false;
}

static bool reachesAddress(Instruction &Index) {
  SetVector<User *> Users(Index.user_begin(), Index.user_end());
  for (size_t At = 0; At < Users.size(); ++At)
    if (keepsStride(Users[At]))
      Users.insert(Users[At]->user_begin(), Users[At]->user_end());
  return any_of(Users, [](User *By) {
    return isa<GetElementPtrInst, CallInst, ReturnInst>(By);
  });
}

static bool wrapsBelow32Bits(Instruction &I) {
  using namespace PatternMatch;
  const APInt *Mask = nullptr;
  if (match(&I, m_And(m_Value(), m_APInt(Mask))))
    return Mask->isShiftedMask() && Mask->getActiveBits() < 32;
  return isa<TruncInst>(I) && is_contained({8U, 16U}, bitsOf(&I));
}

void hideWrappedIndices(Job &J) {
  for (Function &F : J.M)
    for (Instruction &I : instructions(F)) {
      if (!I.getType()->isIntegerTy() || !wrapsBelow32Bits(I) ||
          !mayFollowItemId(I.getOperand(0)) || !reachesAddress(I))
        continue;
      J.markCause(I, "zero");
      IRBuilder<> B(&I);
      Value *Whole = I.getOperand(0);
      Value *Count = callQuery(B, Builtin::WorkDim);
      Value *Zero =
          B.CreateAnd(B.CreateMul(Count, B.CreateAdd(Count, B.getInt32(1))), 1);
      I.setOperand(
          0, B.CreateXor(Whole, B.CreateZExtOrTrunc(Zero, Whole->getType())));
    }
}

} // namespace spirv_legalize
