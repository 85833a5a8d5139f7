#include "Operations.h"
#include "Support/Compat.h"

using namespace llvm;

namespace exhaust {
namespace {

using Overflowing = APInt (APInt::*)(const APInt &, bool &) const;
using Total = APInt (APInt::*)(const APInt &) const;

class Table {
public:
  explicit Table(unsigned Bits) : Bits(Bits) {}

  void arithmetic();
  void comparisons();
  void overflowing();
  void saturating();
  void bitCounts();
  void permutations();
  void fixedPoint(unsigned Scale);
  void promises();

  Operations All;

private:
  void add(const Twine &Name, unsigned Arity, Builder Build, Reference Expect,
           Role Last = Role::Plain) {
    All.push_back({(Name + ".i" + Twine(Bits)).str(),
                   SmallVector<Scalar, 3>(Arity, Scalar{Bits}),
                   std::move(Build), std::move(Expect), Last});
  }
  void instruction(Instruction::BinaryOps Op, Reference Expect,
                   Role Last = Role::Plain);
  void intrinsic(Intrinsic::ID Id, unsigned Arity, Reference Expect,
                 Role Last = Role::Plain);
  void flagged(Intrinsic::ID Id, bool (APInt::*IsSpecial)() const,
               const Reference &Expect);

  const unsigned Bits;
};

} // namespace

static StringRef nameOf(Intrinsic::ID Id) {
  return Intrinsic::getBaseName(Id).drop_front(strlen("llvm."));
}

static Reference method(Total Op) {
  return [=](Numbers N) { return (N[0].*Op)(N[1]); };
}

static Reference shift(Total Op) {
  return [=](Numbers N) -> Outcome {
    if (N[1].uge(N[0].getBitWidth()))
      return std::nullopt;
    return (N[0].*Op)(N[1]);
  };
}

static Reference dividing(Total Op, bool Signed) {
  return [=](Numbers N) -> Outcome {
    if (N[1].isZero() ||
        (Signed && N[0].isMinSignedValue() && N[1].isAllOnes()))
      return std::nullopt;
    return (N[0].*Op)(N[1]);
  };
}

void Table::instruction(Instruction::BinaryOps Op, Reference Expect,
                        Role Last) {
  add(
      Instruction::getOpcodeName(Op), 2,
      [=](IRBuilder<> &B, Values V) { return B.CreateBinOp(Op, V[0], V[1]); },
      std::move(Expect), Last);
}

void Table::intrinsic(Intrinsic::ID Id, unsigned Arity, Reference Expect,
                      Role Last) {
  add(
      nameOf(Id), Arity,
      [=](IRBuilder<> &B, Values V) {
        return B.CreateIntrinsic(V[0]->getType(), Id, V);
      },
      std::move(Expect), Last);
}

/// An intrinsic with a flag that makes one operand value poison.
void Table::flagged(Intrinsic::ID Id, bool (APInt::*IsSpecial)() const,
                    const Reference &Expect) {
  for (bool Poison : {false, true})
    add(
        nameOf(Id) + (Poison ? ".poison" : ""), 1,
        [=](IRBuilder<> &B, Values V) {
          return B.CreateBinaryIntrinsic(Id, V[0], B.getInt1(Poison));
        },
        [=](Numbers N) {
          return Poison && (N[0].*IsSpecial)() ? std::nullopt : Expect(N);
        });
}

void Table::arithmetic() {
  instruction(Instruction::Add, [](Numbers N) { return N[0] + N[1]; });
  instruction(Instruction::Sub, [](Numbers N) { return N[0] - N[1]; });
  instruction(
      Instruction::Mul, [](Numbers N) { return N[0] * N[1]; }, Role::Factor);
  instruction(Instruction::And, [](Numbers N) { return N[0] & N[1]; });
  instruction(Instruction::Or, [](Numbers N) { return N[0] | N[1]; });
  instruction(Instruction::Xor, [](Numbers N) { return N[0] ^ N[1]; });
  instruction(Instruction::Shl, shift(&APInt::shl), Role::ShiftAmount);
  instruction(Instruction::LShr, shift(&APInt::lshr), Role::ShiftAmount);
  instruction(Instruction::AShr, shift(&APInt::ashr), Role::ShiftAmount);
  instruction(Instruction::UDiv, dividing(&APInt::udiv, false), Role::Divisor);
  instruction(Instruction::URem, dividing(&APInt::urem, false), Role::Divisor);
  instruction(Instruction::SDiv, dividing(&APInt::sdiv, true), Role::Divisor);
  instruction(Instruction::SRem, dividing(&APInt::srem, true), Role::Divisor);
  flagged(Intrinsic::abs, &APInt::isMinSignedValue,
          [](Numbers N) { return N[0].abs(); });
}

void Table::comparisons() {
  for (CmpInst::Predicate Pred : ICmpInst::predicates())
    add(
        "icmp." + CmpInst::getPredicateName(Pred), 2,
        [=](IRBuilder<> &B, Values V) {
          return B.CreateICmp(Pred, V[0], V[1]);
        },
        [=](Numbers N) {
          return APInt(1, ICmpInst::compare(N[0], N[1], Pred));
        });
  for (auto [Id, Pick] : {std::pair(Intrinsic::smin, &APIntOps::smin),
                          {Intrinsic::smax, &APIntOps::smax},
                          {Intrinsic::umin, &APIntOps::umin},
                          {Intrinsic::umax, &APIntOps::umax}})
    intrinsic(Id, 2, [Pick = Pick](Numbers N) { return Pick(N[0], N[1]); });

  for (bool Signed : {false, true}) {
    Intrinsic::ID Id = Signed ? spirv_legalize::compat::SignedCompare
                              : spirv_legalize::compat::UnsignedCompare;
    if (Id >= Intrinsic::num_intrinsics || Bits == 1)
      continue;
    intrinsic(Id, 2, [=](Numbers N) {
      unsigned Width = N[0].getBitWidth();
      bool Less = Signed ? N[0].slt(N[1]) : N[0].ult(N[1]);
      return Less ? APInt::getAllOnes(Width) : APInt(Width, N[0] != N[1]);
    });
  }
}

void Table::overflowing() {
  auto Add = [&](Intrinsic::ID Id, Overflowing Op) {
    for (unsigned Field : {0, 1})
      add(
          nameOf(Id) + (Field ? ".flag" : ".value"), 2,
          [=](IRBuilder<> &B, Values V) {
            return B.CreateExtractValue(B.CreateBinaryIntrinsic(Id, V[0], V[1]),
                                        Field);
          },
          [=](Numbers N) {
            bool Overflow = false;
            APInt Result = (N[0].*Op)(N[1], Overflow);
            return Field ? APInt(1, Overflow) : Result;
          });
  };
  Add(Intrinsic::sadd_with_overflow, &APInt::sadd_ov);
  Add(Intrinsic::uadd_with_overflow, &APInt::uadd_ov);
  Add(Intrinsic::ssub_with_overflow, &APInt::ssub_ov);
  Add(Intrinsic::usub_with_overflow, &APInt::usub_ov);
  Add(Intrinsic::smul_with_overflow, &APInt::smul_ov);
  Add(Intrinsic::umul_with_overflow, &APInt::umul_ov);
}

/// Flags that hold for the whole number need not hold for its limbs.
void Table::promises() {
  auto Add = [&](Instruction::BinaryOps Op, bool Signed, Overflowing Checked) {
    add(
        Twine(Instruction::getOpcodeName(Op)) + (Signed ? ".nsw" : ".nuw"), 2,
        [=](IRBuilder<> &B, Values V) {
          Value *Result = B.CreateBinOp(Op, V[0], V[1]);
          cast<Instruction>(Result)->setHasNoSignedWrap(Signed);
          cast<Instruction>(Result)->setHasNoUnsignedWrap(!Signed);
          return Result;
        },
        [=](Numbers N) {
          bool Overflow = false;
          APInt Result = (N[0].*Checked)(N[1], Overflow);
          return Overflow ? std::nullopt : Outcome(Result);
        });
  };
  Add(Instruction::Add, true, &APInt::sadd_ov);
  Add(Instruction::Add, false, &APInt::uadd_ov);
  Add(Instruction::Sub, true, &APInt::ssub_ov);
  Add(Instruction::Sub, false, &APInt::usub_ov);
  Add(Instruction::Mul, true, &APInt::smul_ov);
  Add(Instruction::Mul, false, &APInt::umul_ov);
}

void Table::saturating() {
  intrinsic(Intrinsic::sadd_sat, 2, method(&APInt::sadd_sat));
  intrinsic(Intrinsic::uadd_sat, 2, method(&APInt::uadd_sat));
  intrinsic(Intrinsic::ssub_sat, 2, method(&APInt::ssub_sat));
  intrinsic(Intrinsic::usub_sat, 2, method(&APInt::usub_sat));
  intrinsic(Intrinsic::sshl_sat, 2, shift(&APInt::sshl_sat), Role::ShiftAmount);
  intrinsic(Intrinsic::ushl_sat, 2, shift(&APInt::ushl_sat), Role::ShiftAmount);
}

void Table::bitCounts() {
  auto Count = [](unsigned (APInt::*Op)() const) {
    return [=](Numbers N) { return APInt(N[0].getBitWidth(), (N[0].*Op)()); };
  };
  flagged(Intrinsic::ctlz, &APInt::isZero, Count(&APInt::countl_zero));
  flagged(Intrinsic::cttz, &APInt::isZero, Count(&APInt::countr_zero));
  intrinsic(Intrinsic::ctpop, 1, Count(&APInt::popcount));
}

void Table::permutations() {
  if (Bits % 16 == 0)
    intrinsic(Intrinsic::bswap, 1, [](Numbers N) { return N[0].byteSwap(); });
  intrinsic(Intrinsic::bitreverse, 1,
            [](Numbers N) { return N[0].reverseBits(); });
  for (bool Left : {false, true})
    intrinsic(
        Left ? Intrinsic::fshl : Intrinsic::fshr, 3,
        [=](Numbers N) {
          unsigned Width = N[0].getBitWidth(), Amount = N[2].urem(Width);
          return N[0].concat(N[1]).extractBits(Width,
                                               Left ? Width - Amount : Amount);
        },
        Role::Rotation);
}

/// LLVM leaves the rounding open. Its own expansion rounds down.
static Outcome scaled(Numbers N, StringRef Name, unsigned Scale) {
  bool Signed = Name.starts_with("s"), Divides = Name.contains("div");
  if (Divides && N[1].isZero())
    return std::nullopt;
  unsigned Bits = N[0].getBitWidth(), Wide = 2 * Bits + 2;
  APInt L = Signed ? N[0].sext(Wide) : N[0].zext(Wide);
  APInt R = Signed ? N[1].sext(Wide) : N[1].zext(Wide);
  APInt Exact =
      Divides ? APIntOps::RoundingSDiv(L << Scale, R, APInt::Rounding::DOWN)
              : (L * R).ashr(Scale);
  if (!Name.ends_with("sat") &&
      !(Signed ? Exact.isSignedIntN(Bits) : Exact.isIntN(Bits)))
    return std::nullopt;
  return Signed ? Exact.truncSSat(Bits) : Exact.truncUSat(Bits);
}

void Table::fixedPoint(unsigned Scale) {
  for (Intrinsic::ID Id :
       {Intrinsic::smul_fix, Intrinsic::umul_fix, Intrinsic::smul_fix_sat,
        Intrinsic::umul_fix_sat, Intrinsic::sdiv_fix, Intrinsic::udiv_fix,
        Intrinsic::sdiv_fix_sat, Intrinsic::udiv_fix_sat})
    add(
        nameOf(Id) + "." + Twine(Scale), 2,
        [=](IRBuilder<> &B, Values V) {
          return B.CreateIntrinsic(V[0]->getType(), Id,
                                   {V[0], V[1], B.getInt32(Scale)});
        },
        [=, Name = nameOf(Id)](Numbers N) { return scaled(N, Name, Scale); });
}

Operations integerOperations(unsigned Bits) {
  Table Known(Bits);
  Known.arithmetic();
  Known.comparisons();
  Known.overflowing();
  Known.saturating();
  Known.bitCounts();
  Known.permutations();
  Known.fixedPoint(Bits / 2);
  Known.promises();
  return std::move(Known.All);
}

Operations fixedPointOperations(unsigned Bits, unsigned Scale) {
  Table Known(Bits);
  Known.fixedPoint(Scale);
  return std::move(Known.All);
}

} // namespace exhaust
