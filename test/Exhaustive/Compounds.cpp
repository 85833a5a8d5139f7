// Operations of more than one instruction.

#include "Operations.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace exhaust {

static APInt apply(Instruction::BinaryOps Op, const APInt &L, const APInt &R) {
  switch (Op) {
  case Instruction::And:
    return L & R;
  case Instruction::Or:
    return L | R;
  case Instruction::Shl:
    return L.shl(R);
  case Instruction::LShr:
    return L.lshr(R);
  case Instruction::AShr:
    return L.ashr(R);
  default:
    llvm_unreachable("not a way to make bits known");
  }
}

Operation withKnownBits(Operation Op, unsigned Index,
                        Instruction::BinaryOps How, const APInt &By) {
  Op.Name += "." + utostr(Index) + Instruction::getOpcodeName(How) +
             toString(By, 16, false);
  Op.Build = [=, Build = Op.Build](IRBuilder<> &B, Values Given) {
    SmallVector<Value *, 3> V(Given);
    V[Index] = B.CreateBinOp(How, V[Index], B.getInt(By));
    return Build(B, V);
  };
  Op.Expect = [=, Expect = Op.Expect](Numbers Given) {
    SmallVector<APInt, 3> N(Given);
    N[Index] = apply(How, N[Index], By);
    return Expect(N);
  };
  return Op;
}

Operation withBothResults(const Operation &Quotient, const Operation &Rest) {
  Operation Both = Quotient;
  Both.Name += ".and." + Rest.Name;
  Both.Build = [=](IRBuilder<> &B, Values V) {
    Value *First = Quotient.Build(B, V);
    return B.CreateXor(First, Rest.Build(B, V));
  };
  Both.Expect = [=](Numbers N) -> Outcome {
    Outcome First = Quotient.Expect(N);
    if (!First)
      return std::nullopt;
    return *First ^ *Rest.Expect(N);
  };
  return Both;
}

Operation productModulo(const Operation &Division, unsigned Limb) {
  Operation Op = Division;
  Op.Name += ".of.product";
  Op.Operands = {{2 * Limb}, {2 * Limb}, {2 * Limb}};
  Op.Last = Role::Plain;
  Op.Build = [=](IRBuilder<> &B, Values V) {
    auto *Modulus = V[2];
    return Division.Build(
        B, {B.CreateMul(V[1], B.CreateURem(V[0], Modulus)), Modulus});
  };
  Op.Expect = [=](Numbers N) -> Outcome {
    if (N[2].isZero())
      return std::nullopt;
    return Division.Expect({N[1] * N[0].urem(N[2]), N[2]});
  };
  return Op;
}

Operation montgomery(const APInt &Modulus, unsigned Bits, bool OfProduct,
                     int Mistake) {
  unsigned K = Modulus.getBitWidth();
  APInt Inverse = Modulus;
  while (!(Inverse * Modulus).isOne())
    Inverse *= 2 - Inverse * Modulus;
  Inverse = -Inverse + APInt::getOneBitSet(K, K - 1) * Mistake;
  return {"montgomery.i" + utostr(Bits) + (OfProduct ? ".product." : ".") +
              toString(Inverse, 16, false),
          {{Bits}, {Bits}},
          [=](IRBuilder<> &B, Values V) {
            Value *T =
                OfProduct ? B.CreateMul(V[0], V[1]) : B.CreateXor(V[0], V[1]);
            Value *Q = B.CreateMul(B.CreateTrunc(T, B.getIntNTy(K)),
                                   B.getInt(Inverse));
            return B.CreateAdd(T, B.CreateMul(B.CreateZExt(Q, T->getType()),
                                              B.getInt(Modulus.zext(Bits))));
          },
          [=](Numbers N) {
            APInt T = OfProduct ? N[0] * N[1] : N[0] ^ N[1];
            return T + (T.trunc(K) * Inverse).zext(Bits) * Modulus.zext(Bits);
          }};
}

/// The complement of the first operand if it is one of Labels, else the second.
static Value *buildSwitch(IRBuilder<> &B, Values V, ArrayRef<APInt> Labels) {
  BasicBlock *Start = B.GetInsertBlock();
  auto *End = BasicBlock::Create(B.getContext(), "", Start->getParent());
  SwitchInst *Switch = B.CreateSwitch(V[0], End);
  B.SetInsertPoint(End);
  PHINode *Result = B.CreatePHI(V[0]->getType(), Labels.size() + 1);
  Result->addIncoming(V[1], Start);
  for (const APInt &Label : Labels) {
    auto *Arm = BasicBlock::Create(B.getContext(), "", Start->getParent(), End);
    IRBuilder<>(Arm).CreateBr(End);
    Switch->addCase(B.getInt(Label), Arm);
    Result->addIncoming(B.getInt(~Label), Arm);
  }
  return Result;
}

Operations choices(unsigned Bits) {
  SmallVector<APInt> Labels = {APInt::getAllOnes(Bits)};
  if (Bits > 1)
    Labels.append({APInt(Bits, 1), APInt::getSignMask(Bits)});
  return {
      {"select.i" + utostr(Bits),
       {{Bits}, {Bits}, {1}},
       [](IRBuilder<> &B, Values V) {
         return B.CreateSelect(V[2], V[0], V[1]);
       },
       [](Numbers N) { return N[2].isOne() ? N[0] : N[1]; }},
      {"switch.i" + utostr(Bits),
       {{Bits}, {Bits}},
       [=](IRBuilder<> &B, Values V) { return buildSwitch(B, V, Labels); },
       [=](Numbers N) { return is_contained(Labels, N[0]) ? ~N[0] : N[1]; }},
      {"freeze.i" + utostr(Bits),
       {{Bits}},
       [](IRBuilder<> &B, Values V) { return B.CreateFreeze(V[0]); },
       [](Numbers N) { return N[0]; }}};
}

} // namespace exhaust
