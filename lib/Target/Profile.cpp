#include "Target/Profile.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/Twine.h"
#include "llvm/Config/llvm-config.h"

using namespace llvm;

namespace spirv_legalize {
namespace {

struct QuirkEntry {
  Quirk Kind;
  /// The emitter that has the fault; Any stands for both.
  Emitter Faulty;
  /// The extension under which the construct needs no work.
  StringLiteral Extension = "";
};

constexpr QuirkEntry Table[] = {
    {Quirk::AnyAndAll, Emitter::Backend},
    {Quirk::BitReverse, Emitter::Backend, "SPV_KHR_bit_instructions"},
    {Quirk::BoolVectorTrunc, Emitter::Backend},
    {Quirk::CarryCompare, Emitter::Backend},
    {Quirk::ConstantFolding, Emitter::Backend},
    {Quirk::ConstantMemMove, Emitter::Backend},
    {Quirk::ConstantMemSet, Emitter::Translator},
    {Quirk::CopyAlignment, Emitter::Backend},
    {Quirk::ExtendedTrunc, Emitter::Backend},
    {Quirk::FloatAtomicAdd, Emitter::Any, "SPV_EXT_shader_atomic_float_add"},
    {Quirk::FloatAtomicMinMax, Emitter::Any,
     "SPV_EXT_shader_atomic_float_min_max"},
    {Quirk::FloatClass, Emitter::Translator},
    {Quirk::FunctionPointers, Emitter::Any, "SPV_INTEL_function_pointers"},
    {Quirk::InlineAssembly, Emitter::Any, "SPV_INTEL_inline_assembly"},
    {Quirk::IntelShuffle, Emitter::Any, "SPV_INTEL_subgroups"},
    {Quirk::LateAlloca, Emitter::Translator},
    {Quirk::BFloat, Emitter::Any, "SPV_KHR_bfloat16"},
    {Quirk::StrengthReduction, Emitter::Backend},
    {Quirk::PointerLoad, Emitter::Backend},
    {Quirk::PrintfPlacement, Emitter::Backend},
    {Quirk::RelaxedPrintf, Emitter::Any,
     "SPV_EXT_relaxed_printf_string_address_space"},
    {Quirk::PrivateLinkage, Emitter::Translator},
    {Quirk::RepeatedPredecessor, Emitter::Translator},
    {Quirk::ScalarConditionSelect, Emitter::Translator},
    {Quirk::ThreeWayCompare, Emitter::Translator},
    {Quirk::UnmangledBuiltin, Emitter::Translator},
    {Quirk::VariableAlloca, Emitter::Any, "SPV_INTEL_variable_length_array"},
};

/// Faults of the back end that this build's LLVM may have, with the version
/// that mended each.
constexpr std::pair<Quirk, unsigned> OldFaults[] = {
    {Quirk::FloatClass, 22},
    {Quirk::SaturatingConversion, 22},
    {Quirk::SeveralAggregates, 22},
    {Quirk::SwapAddress, 21},
    {Quirk::UndefinedMember, 22}};
constexpr unsigned FirstWithBackend = 20;

} // namespace

Profile::Profile(const Options &Opts)
    : LimbBits(Opts.LimbBits), KeepTraps(Opts.KeepTraps) {
  for (const QuirkEntry &Entry : Table) {
    bool Applies = Entry.Faulty == Emitter::Any ||
                   Opts.TargetEmitter == Emitter::Any ||
                   Entry.Faulty == Opts.TargetEmitter;
    bool Provided =
        !Entry.Extension.empty() &&
        !is_contained(Opts.Extensions, ("-" + Entry.Extension).str()) &&
        any_of(Opts.Extensions,
               [&](StringRef E) { return E == Entry.Extension || E == "all"; });
    if (Entry.Kind == Quirk::StrengthReduction)
      Applies &= Opts.BackendOptimizes;
    if (Applies && !Provided)
      Quirks |= uint64_t(1) << static_cast<unsigned>(Entry.Kind);
  }
  for (auto [Kind, MendedIn] : OldFaults)
    if (Opts.TargetEmitter != Emitter::Translator &&
        LLVM_VERSION_MAJOR >= FirstWithBackend && LLVM_VERSION_MAJOR < MendedIn)
      Quirks |= uint64_t(1) << static_cast<unsigned>(Kind);
}

} // namespace spirv_legalize
