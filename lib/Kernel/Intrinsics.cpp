#include "Kernel/Intrinsics.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace spirv_legalize {

namespace {

enum Granularity { Whole, ByLane };

struct Row {
  IntrinsicRule Rule;
  Granularity Works;
  /// Those of LLVM 18 to 23. One that ends in a dot stands for its family.
  StringLiteral Names;
};

} // namespace

static constexpr Row Table[] = {
    {IntrinsicRule::Native, ByLane,
     "ceil copysign cos exp exp2 fabs floor fma fmuladd log log10 log2 "
     "maxnum minnum nearbyint pow rint round roundeven sin sqrt trunc "},
    {IntrinsicRule::Native, Whole,
     "dbg. fpbuiltin. lifetime. noalias.scope.decl ptr.annotation spv. "
     "stackrestore stacksave trap ubsantrap var.annotation "},
    {IntrinsicRule::LoweredIfIllegal, ByLane,
     "abs annotation assume bitreverse bswap ctlz ctpop cttz expect "
     "fptosi.sat fptoui.sat fshl fshr is.fpclass sadd.sat scmp smax smin "
     "ssub.sat uadd.sat ucmp umax umin usub.sat "},
    {IntrinsicRule::LoweredIfIllegal, Whole,
     "memcpy memmove memset vector.reduce. "},
    {IntrinsicRule::Lowered, ByLane,
     "acos asin atan atan2 canonicalize clmul convert.from.fp16 "
     "convert.to.fp16 cosh exp10 expect.with.probability "
     "fptrunc.round frexp ldexp llrint llround lrint lround maximum "
     "maximumnum minimum minimumnum modf powi ptrmask sadd.with.overflow "
     "sdiv.fix sdiv.fix.sat sincos sincospi sinh smul.fix smul.fix.sat "
     "smul.with.overflow sshl.sat ssub.with.overflow tan tanh "
     "uadd.with.overflow udiv.fix udiv.fix.sat umul.fix umul.fix.sat "
     "umul.with.overflow ushl.sat usub.with.overflow "},
    {IntrinsicRule::Lowered, Whole,
     "constrained. load.relative masked.compressstore masked.expandload "
     "masked.gather masked.load masked.scatter masked.store memcpy.inline "
     "memset.inline memset.pattern "},
    // What the vectorizers emit.
    {IntrinsicRule::Lowered, Whole,
     "cttz.elts get.active.lane.mask get.vector.length stepvector "
     "vector.compress vector.deinterleave2 vector.deinterleave3 "
     "vector.deinterleave4 vector.deinterleave5 vector.deinterleave6 "
     "vector.deinterleave7 vector.deinterleave8 vector.interleave2 "
     "vector.interleave3 vector.interleave4 vector.interleave5 "
     "vector.interleave6 vector.interleave7 vector.interleave8 "
     "vector.extract vector.extract.last.active vector.insert vector.match "
     "vector.partial.reduce. vector.reverse vector.splice vector.splice. "},
    {IntrinsicRule::Dropped, Whole,
     "allow. arithmetic.fence clear_cache codeview.annotation convergence. "
     "debugtrap donothing fake.use frameaddress get.dynamic.area.offset "
     "get.rounding instrprof. invariant. is.constant launder.invariant.group "
     "objectsize "
     "pcmarker prefetch preserve.static.offset pseudoprobe readcyclecounter "
     "readsteadycounter reloc.none returnaddress sideeffect ssa.copy "
     "strip.invariant.group widenable.condition "},
    // They need a CPU's stack, registers or runtime.
    {IntrinsicRule::Refused, Whole,
     "addressofreturnaddress adjust.trampoline alloc.token.id asan. "
     "call.preallocated. callbr.landingpad cond.loop looptrap "
     "write_volatile_register coro. deoptimize eh. gc. gcread "
     "gcroot gcwrite guard hwasan. icall. init.trampoline "
     "localaddress localescape localrecover objc. patchpoint patchpoint. "
     "preserve. protected.field.ptr ptrauth. public.type.test read_register "
     "read_volatile_register seh. sponentry stackaddress stackguard stackmap "
     "stackprotector swift. thread.pointer threadlocal.address type. va_copy "
     "va_end va_start write_register xray. "},
    // OpenCL has one floating-point environment.
    {IntrinsicRule::Refused, Whole,
     "get.fpenv get.fpmode reset.fpenv reset.fpmode set.fpenv set.fpmode "
     "set.rounding "},
    // LLVM makes them only for targets that have such hardware, or on request.
    {IntrinsicRule::Refused, Whole,
     "loop. matrix. memcpy.element. memmove.element. memset.element. "
     "set.loop.iterations start.loop.iterations test. vector.histogram. vp. "
     "vscale "},
    // Only LLVM 23 has these, and they have no lowering.
    {IntrinsicRule::Refused, Whole,
     "convert.from.arbitrary.fp convert.to.arbitrary.fp masked.sdiv "
     "masked.srem masked.udiv masked.urem pdep pext structured. "},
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

StringRef shortIntrinsicName(StringRef Name) {
  Name.consume_front("llvm.");
  Name.consume_front("experimental.");
  return Name;
}

StringRef intrinsicNameOf(const Instruction &I) {
  const auto *Call = dyn_cast<CallBase>(&I);
  const Function *Callee = Call ? Call->getCalledFunction() : nullptr;
  if (!Callee || !Callee->isIntrinsic())
    return {};
  Intrinsic::ID Id = Callee->getIntrinsicID();
  StringRef Name =
      shortIntrinsicName(Id ? Intrinsic::getBaseName(Id) : Callee->getName());
  // To an older LLVM it is a plain function, whose name ends in a type.
  return Name.starts_with("modf.f") && I.getType()->isStructTy() ? "modf"
                                                                 : Name;
}

std::optional<IntrinsicRule> ruleOf(const Instruction &I) {
  StringRef Name = intrinsicNameOf(I);
  if (Name.empty())
    return std::nullopt;
  return findIntrinsicRule(Name).value_or(IntrinsicRule::Refused);
}

bool isRefusedIntrinsic(const Profile &Target, const Instruction &I) {
  return ruleOf(I) == IntrinsicRule::Refused &&
         (findRow(intrinsicNameOf(I)) ||
          none_of(Target.ImportedIntrinsics, [&](StringRef Prefix) {
            return cast<CallBase>(I).getCalledFunction()->getName().starts_with(
                Prefix);
          }));
}

bool worksByLane(const Instruction &I) {
  const Row *Found = findRow(intrinsicNameOf(I));
  return Found && Found->Works == ByLane;
}

bool isLoweredMaskedAccess(const Instruction &I) {
  const auto *Call = dyn_cast<IntrinsicInst>(&I);
  if (!Call ||
      !is_contained<Intrinsic::ID>(
          {Intrinsic::masked_load, Intrinsic::masked_store,
           Intrinsic::masked_gather, Intrinsic::masked_scatter,
           Intrinsic::masked_expandload, Intrinsic::masked_compressstore},
          Call->getIntrinsicID()))
    return false;
  // LLVM's expansion steps through the vector as through an array.
  Type *Lane = (I.getType()->isVoidTy() ? I.getOperand(0) : &I)
                   ->getType()
                   ->getScalarType();
  const DataLayout &DL = I.getModule()->getDataLayout();
  return DL.getTypeSizeInBits(Lane) == DL.getTypeAllocSizeInBits(Lane);
}

} // namespace spirv_legalize
