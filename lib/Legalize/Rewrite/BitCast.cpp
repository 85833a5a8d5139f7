#include "Legalize/Rewrite/BitCast.h"

using namespace llvm;

namespace spirv_legalize {

namespace {

/// Bits, lowest first, in pieces of any size.
class BitQueue {
public:
  explicit BitQueue(LimbBuilder &B) : B(B) {}

  void push(Value *Holder, unsigned Bits) { Pieces.push_back({Holder, Bits}); }

  Value *pop(Type *Ty, unsigned Bits) {
    Value *Result = Constant::getNullValue(Ty);
    for (unsigned Have = 0; Have < Bits;) {
      auto [Holder, Size] = Pieces[Next];
      unsigned Count = std::min(Size - Used, Bits - Have);
      Value *Part = B.field(Holder, Used, Ty);
      Used += Count;
      if (Have + Count < Bits && Used < bitsOf(Holder))
        Part =
            B.bitAnd(Part, B.getInt(APInt::getLowBitsSet(bitsOf(Part), Count)));
      Result = B.bitOr(Result, B.shl(Part, Have));
      Have += Count;
      if (Used == Size) {
        ++Next;
        Used = 0;
      }
    }
    return Result;
  }

  bool empty() const { return Next == Pieces.size(); }

private:
  LimbBuilder &B;
  SmallVector<std::pair<Value *, unsigned>> Pieces;
  size_t Next = 0;
  unsigned Used = 0;
};

} // namespace

Leaves castBits(LimbBuilder &B, const LeafLayout &Layout, Type *From,
                LeavesRef Source, Type *To) {
  Leaves Lanes = Layout.toLanes(B, From, Source);
  if (From->getScalarType() == To->getScalarType())
    return Layout.fromLanes(B, To, Lanes);

  auto IsFloat = [&](Type *Ty) {
    return Layout.Types.heldAs(Ty->getScalarType())->isFloatingPointTy();
  };
  BitQueue Queue(B);
  Shape In = Layout.shapeOf(B.getIntNTy(From->getScalarSizeInBits()));
  for (LeavesRef Rest = Lanes; !Rest.empty();) {
    Limbs Lane = IsFloat(From) ? Layout.toLimbs(B, takeLeaves(Rest, 1)[0])
                               : Limbs(takeLeaves(Rest, In.Count));
    for (auto [At, Limb] : enumerate(Lane))
      Queue.push(Limb, In.bitsIn(At));
  }

  Leaves Result;
  Shape Out = Layout.shapeOf(B.getIntNTy(To->getScalarSizeInBits()));
  while (!Queue.empty()) {
    Limbs Lane;
    for (unsigned At = 0; At < Out.Count; ++At)
      Lane.push_back(Queue.pop(Out.LimbTy, Out.bitsIn(At)));
    if (IsFloat(To))
      Lane = {Layout.fromLimbs(B, To->getScalarType(), Lane)};
    Result.append(Lane);
  }
  return Layout.fromLanes(B, To, Result);
}

} // namespace spirv_legalize
