// Builtins in which work-items wait for each other.

#include "Host/Builtins.h"

#include <cmath>

using namespace llvm;

namespace spirv_run {
namespace {

/// A call, whatever its spelling.
struct Collective {
  Scope Within = Scope::SubGroup;
  /// In lower case and without underscores, such as "shuffledown".
  std::string Name;
  bool Signed = false;
  /// Without the scope and the group operation.
  ArrayRef<Leaves> Args;
};

// Numbers from the SPIR-V specification.
constexpr uint64_t WorkgroupScope = 2, SubgroupScope = 3;
constexpr StringLiteral GroupOperations[] = {"reduce", "scaninclusive",
                                             "scanexclusive"};

std::string plain(StringRef Name) {
  std::string Text = Name.lower();
  llvm::erase(Text, '_');
  return Text;
}

std::optional<uint64_t> takeConstant(ArrayRef<Leaves> &Args) {
  auto *Known = Args.empty() ? nullptr : dyn_cast<ConstantInt>(Args[0][0]);
  if (!Known)
    return std::nullopt;
  Args = Args.drop_front();
  return Known->getLimitedValue();
}

/// Name is what follows "__spirv_".
std::optional<Collective> parseSPIRV(StringRef Name, ArrayRef<Leaves> Args) {
  if (Name.consume_front("Subgroup") && Name.consume_back("INTEL"))
    return Collective{Scope::SubGroup, plain(Name), false, Args};
  if (!Name.consume_front("Control") && !Name.consume_front("Group"))
    return std::nullopt;
  Name.consume_front("NonUniform");
  std::optional<uint64_t> Number = takeConstant(Args);
  if (Number != WorkgroupScope && Number != SubgroupScope)
    return std::nullopt;
  Scope Within = Number == SubgroupScope ? Scope::SubGroup : Scope::WorkGroup;
  bool Folds = Name.consume_front("Bitwise") ||
               is_contained({"Add", "Mul", "Min", "Max"}, Name.substr(1));
  if (!Folds)
    return Collective{Within, plain(Name), false, Args};
  std::optional<uint64_t> Kind = takeConstant(Args);
  if (!Kind || *Kind >= std::size(GroupOperations))
    return std::nullopt;
  return Collective{Within,
                    GroupOperations[*Kind].str() + plain(Name.take_back(3)),
                    Name.starts_with("S"), Args};
}

std::optional<Collective> parse(const BuiltinCall &Call) {
  StringRef Name = Call.Name == "wait_group_events" ? "barrier" : Call.Name;
  if (Name.consume_front("__spirv_"))
    return parseSPIRV(Name, Call.Args);
  Name.consume_front("intel_");
  bool SubGroup = Name.consume_front("sub_group_");
  if (!SubGroup && !Name.consume_front("work_group_") && Name != "barrier")
    return std::nullopt;
  Name.consume_front("non_uniform_");
  return Collective{SubGroup ? Scope::SubGroup : Scope::WorkGroup, plain(Name),
                    Call.Signed, Call.Args};
}

APInt identity(StringRef Step, NumberType Type) {
  if (Type.Float)
    return floatBits(Step == "min"   ? INFINITY
                     : Step == "max" ? -INFINITY
                                     : Step == "mul",
                     Type.Float);
  if (Step == "min" && Type.Signed)
    return APInt::getSignedMaxValue(Type.Bits);
  if (Step == "max" && Type.Signed)
    return APInt::getSignedMinValue(Type.Bits);
  if (Step == "min" || Step == "and")
    return APInt::getAllOnes(Type.Bits);
  return APInt(Type.Bits, Step == "mul");
}

class CollectiveEmitter {
public:
  CollectiveEmitter(const BuiltinCall &Call, Collective What)
      : Call(Call), B(Call.B), What(std::move(What)) {}

  MaybeLeaves emit() {
    StringRef Name = What.Name;
    if (Name == "barrier") {
      exchange(B.getInt64(0), {}, 64,
               [](const Offers &, size_t, Operands X) { return X[0]; });
      return Leaves();
    }
    if (Call.ResultBits.empty())
      return std::nullopt;
    if (Name == "elect") {
      Value *Lane = ownLane();
      return Leaves{
          B.resize(B.CreateICmpEQ(first(Lane), Lane), Call.ResultBits[0])};
    }
    if (What.Args.empty())
      return std::nullopt;
    if (Name == "all" || Name == "any") {
      Value *Vote = B.CreateIsNotNull(What.Args[0][0]);
      return Leaves{
          B.resize(fold("reduce", Name == "all" ? "and" : "or", Vote, nullptr),
                   Call.ResultBits[0])};
    }
    if (Name == "ballot")
      return ballot();
    Leaves Results;
    for (size_t Leaf = 0; Leaf < What.Args[0].size(); ++Leaf) {
      Results.push_back(emitLeaf(Leaf));
      if (!Results.back())
        return std::nullopt;
    }
    return Results;
  }

private:
  /// X[0] is the lane's own offer, and the other operands follow it.
  using Combine = std::function<APInt(const Offers &, size_t Lane, Operands X)>;

  Value *exchange(Value *Offer, ArrayRef<Value *> Others, unsigned Bits,
                  const Combine &Finish) {
    Leaves Args = {Offer};
    append_range(Args, Others);
    return B.compute(
        [&Items = Call.Items, Within = What.Within, Site = B.position(),
         Finish](Operands X) {
          std::shared_ptr<const Offers> All =
              Items.exchange(Within, Site, X[0]);
          return Finish(*All, Items.lane(Within), X);
        },
        Args, Bits);
  }

  Value *ownLane() {
    return B.compute([&Items = Call.Items, Within = What.Within](
                         Operands) { return APInt(64, Items.lane(Within)); },
                     {}, 64);
  }

  /// The value of lane Source, or Otherwise if there is no such lane.
  Value *read(Value *Offer, Value *Source, Value *Otherwise) {
    return exchange(Offer, {Source, Otherwise}, widthOf(Offer),
                    [](const Offers &All, size_t, Operands X) {
                      return X[1].ult(All.size())
                                 ? All[X[1].getZExtValue()].value_or(X[2])
                                 : X[2];
                    });
  }

  Value *first(Value *Offer) {
    return exchange(Offer, {}, widthOf(Offer),
                    [](const Offers &All, size_t, Operands) {
                      return **find_if(All, [](const std::optional<APInt> &V) {
                        return V.has_value();
                      });
                    });
  }

  Leaves ballot() {
    unsigned LaneBits = Call.ResultBits[0],
             Bits = LaneBits * Call.ResultBits.size();
    Value *Mask = exchange(
        What.Args[0][0], {}, Bits, [Bits](const Offers &All, size_t, Operands) {
          APInt Votes(Bits, 0);
          for (size_t Lane = 0; Lane < std::min<size_t>(All.size(), Bits);
               ++Lane)
            Votes.setBitVal(Lane, All[Lane] && !All[Lane]->isZero());
          return Votes;
        });
    return B.split(Mask, LaneBits, Call.ResultBits.size());
  }

  Value *fold(StringRef Kind, StringRef StepName, Value *Offer, Format Float) {
    Operation Step = Float ? floatOperation(StepName, 2, Float)
                           : integerOperation(StepName, What.Signed, 2);
    if (!Step)
      return nullptr;
    APInt Start = identity(StepName, {widthOf(Offer), Float, What.Signed});
    bool Whole = Kind == "reduce", Inclusive = Kind == "scaninclusive";
    return exchange(Offer, {}, widthOf(Offer),
                    [=](const Offers &All, size_t Own, Operands) {
                      APInt Total = Start;
                      for (size_t Lane = 0;
                           Lane < (Whole ? All.size() : Own + Inclusive);
                           ++Lane)
                        if (All[Lane])
                          Total = Step({Total, *All[Lane]});
                      return Total;
                    });
  }

  /// A work-group broadcast has one id for each axis.
  Value *linearId(ArrayRef<Leaves> Args) {
    Leaves Ids;
    for (const Leaves &Arg : Args)
      Ids.append(Arg);
    Value *Linear = B.getInt64(0);
    uint64_t Stride = 1;
    for (auto [Size, Id] : zip(Call.Items.Run.Local, Ids)) {
      Linear = B.CreateAdd(Linear,
                           B.CreateMul(B.resize(Id, 64), B.getInt64(Stride)));
      Stride *= Size;
    }
    return Linear;
  }

  /// Intel's forms read past the end of the sub-group from a second value.
  Value *relativeShuffle(size_t Leaf, bool Down) {
    Value *Delta = B.resize(What.Args.back()[0], 64);
    Value *Source =
        Down ? B.CreateAdd(ownLane(), Delta) : B.CreateSub(ownLane(), Delta);
    if (What.Args.size() == 2)
      return read(What.Args[0][Leaf], Source, What.Args[0][Leaf]);
    Value *Own = What.Args[!Down][Leaf], *Beyond = What.Args[Down][Leaf];
    Value *Size = B.getInt64(Call.Items.SubGroupSize);
    Value *Wrapped =
        Down ? B.CreateSub(Source, Size) : B.CreateAdd(Source, Size);
    return read(Own, Source, read(Beyond, Wrapped, Own));
  }

  Value *emitLeaf(size_t Leaf) {
    StringRef Name = What.Name;
    Value *Own = What.Args[0][Leaf];
    for (StringRef Kind : GroupOperations)
      if (Name.consume_front(Kind))
        return fold(Kind, Name, Own, formatOf(Call.Source.getType()));
    if (Name == "broadcastfirst")
      return first(Own);
    if (What.Args.size() < 2)
      return nullptr;
    if (Name == "shuffle" || Name == "broadcast")
      return read(Own, linearId(What.Args.drop_front()), Own);
    if (Name == "shufflexor")
      return read(Own, B.CreateXor(ownLane(), B.resize(What.Args[1][0], 64)),
                  Own);
    if (Name == "shuffledown" || Name == "shuffleup")
      return relativeShuffle(Leaf, Name == "shuffledown");
    return nullptr;
  }

  const BuiltinCall &Call;
  CodeBuilder &B;
  Collective What;
};

} // namespace

MaybeLeaves emitCollective(const BuiltinCall &Call) {
  std::optional<Collective> What = parse(Call);
  return What ? CollectiveEmitter(Call, std::move(*What)).emit() : std::nullopt;
}

} // namespace spirv_run
