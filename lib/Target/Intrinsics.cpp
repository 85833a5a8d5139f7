#include "Target/Intrinsics.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/IR/Instructions.h"

using namespace llvm;

namespace spirv_legalize {

namespace {

enum Shape { Whole, ByLane };

struct Row {
  IntrinsicRule Rule;
  Shape Works;
  /// Those of LLVM 18 to 23. One that ends in a dot stands for its family.
  StringLiteral Names;
};

} // namespace

static constexpr Row Table[] = {
    {IntrinsicRule::Native, ByLane,
     "acos asin atan atan2 ceil copysign cos cosh exp exp2 fabs floor fma "
     "fmuladd log log10 log2 maxnum minnum nearbyint pow rint round "
     "roundeven sin sinh sqrt tan tanh trunc "},
    {IntrinsicRule::Native, Whole,
     "dbg. experimental.noalias.scope.decl fpbuiltin. lifetime. spv. "
     "stackrestore stacksave trap ubsantrap "},
    {IntrinsicRule::LoweredIfIllegal, ByLane,
     "abs annotation assume bitreverse bswap ctlz ctpop cttz expect "
     "fptosi.sat fshl fshr is.fpclass powi sadd.sat scmp smax smin ssub.sat "
     "uadd.sat ucmp umax umin usub.sat "},
    {IntrinsicRule::LoweredIfIllegal, Whole,
     "memcpy memmove memset vector.reduce. "},
    {IntrinsicRule::Lowered, ByLane,
     "canonicalize exp10 expect.with.probability fake.use fptoui.sat "
     "is.constant ldexp llrint llround lrint lround maximum maximumnum "
     "minimum minimumnum ptrmask sadd.with.overflow sdiv.fix sdiv.fix.sat "
     "smul.fix smul.fix.sat smul.with.overflow sshl.sat ssub.with.overflow "
     "uadd.with.overflow udiv.fix udiv.fix.sat umul.fix umul.fix.sat "
     "umul.with.overflow ushl.sat usub.with.overflow "},
    {IntrinsicRule::Lowered, Whole,
     "load.relative masked.compressstore masked.expandload masked.gather "
     "masked.load masked.scatter masked.store memcpy.inline memset.inline "
     "sincos "},
    {IntrinsicRule::Dropped, Whole,
     "allow.runtime.check allow.ubsan.check debugtrap donothing invariant. "
     "launder.invariant.group objectsize prefetch ptr.annotation sideeffect "
     "strip.invariant.group var.annotation "},
};

static const Row *findRow(StringRef Name) {
  static const StringMap<const Row *> Rows = [] {
    StringMap<const Row *> ByName;
    for (const Row &Next : Table)
      for (StringRef Entry : split(Next.Names.trim(), ' '))
        ByName[Entry] = &Next;
    return ByName;
  }();
  while (!Name.empty() && !Rows.contains(Name))
    Name = Name.take_front(Name.drop_back().rfind('.') + 1);
  return Rows.lookup(Name);
}

std::optional<IntrinsicRule> findIntrinsicRule(StringRef Name) {
  const Row *Found = findRow(Name);
  return Found ? std::optional(Found->Rule) : std::nullopt;
}

StringRef intrinsicNameOf(const Instruction &I) {
  const auto *Call = dyn_cast<CallBase>(&I);
  const Function *Callee = Call ? Call->getCalledFunction() : nullptr;
  if (!Callee || !Callee->isIntrinsic())
    return {};
  Intrinsic::ID Id = Callee->getIntrinsicID();
  return (Id ? Intrinsic::getBaseName(Id) : Callee->getName())
      .drop_front(strlen("llvm."));
}

std::optional<IntrinsicRule> ruleOf(const Instruction &I) {
  StringRef Name = intrinsicNameOf(I);
  if (Name.empty())
    return std::nullopt;
  return findIntrinsicRule(Name).value_or(IntrinsicRule::Refused);
}

bool worksByLane(const Instruction &I) {
  const Row *Found = findRow(intrinsicNameOf(I));
  return Found && Found->Works == ByLane;
}

} // namespace spirv_legalize
