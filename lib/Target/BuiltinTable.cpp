#include "Target/BuiltinTable.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/Regex.h"

using namespace llvm;

namespace spirv_legalize {

/// A name that ends in `_` stands for its family.
static constexpr std::pair<BuiltinRule, StringLiteral> BuiltinRows[] = {
    // Queries.
    {BuiltinRule::Native,
     "get_enqueued_local_size get_enqueued_num_sub_groups get_global_id "
     "get_global_linear_id get_global_offset get_global_size get_group_id "
     "get_local_id get_local_linear_id get_local_size get_max_sub_group_size "
     "get_num_groups get_num_sub_groups get_sub_group_ get_work_dim "},
    // Math.
    {BuiltinRule::Native,
     "acos acosh acospi asin asinh asinpi atan atan2 atan2pi atanh atanpi "
     "cbrt ceil copysign cos cosh cospi erf erfc exp exp10 exp2 expm1 fabs "
     "fdim floor fma fmax fmin fmod fract frexp half_ hypot ilogb ldexp "
     "lgamma lgamma_r log log10 log1p log2 logb mad maxmag minmag modf nan "
     "native_ nextafter pow pown powr remainder remquo rint rootn round "
     "rsqrt sin sincos sinh sinpi sqrt tan tanh tanpi tgamma trunc "},
    // Integer and common.
    {BuiltinRule::Native,
     "abs abs_diff add_sat bit_reverse bitfield_ clamp clz ctz degrees hadd "
     "mad24 mad_hi mad_sat max min mix mul24 mul_hi popcount radians rhadd "
     "rotate sign smoothstep step sub_sat upsample "},
    // Geometric, relational and shuffles.
    {BuiltinRule::Native,
     "all any bitselect cross distance dot dot_ fast_distance fast_length "
     "fast_normalize isequal isfinite isgreater isgreaterequal isinf isless "
     "islessequal islessgreater isnan isnormal isnotequal isordered "
     "isunordered length normalize select shuffle shuffle2 signbit "},
    // Conversions, groups and the rest of the core.
    {BuiltinRule::Native,
     "barrier convert_ get_fence printf sub_group_ to_global to_local "
     "to_private vload_half vloada_half vstore_half vstorea_half work_group_ "},
    // SPIR-V's own spellings, images, events and extensions.
    {BuiltinRule::Native,
     "__spirv_ amd_ arm_ capture_event_profiling_info clock_read_ "
     "create_user_event enqueue_marker get_default_queue get_image_ intel_ "
     "is_valid_event is_valid_reserve_id ndrange_ read_imagef read_imageh "
     "read_imagei read_imageui release_event retain_event "
     "set_user_event_status write_imagef write_imageh write_imagei "
     "write_imageui "},
    // Memory.
    {BuiltinRule::Lowered,
     "async_work_group_copy async_work_group_strided_copy mem_fence prefetch "
     "read_mem_fence vload vstore wait_group_events write_mem_fence "},
    // Atomics, each also with `_explicit`.
    {BuiltinRule::Lowered,
     "atom_add atom_and atom_cmpxchg atom_dec atom_inc atom_max atom_min "
     "atom_or atom_sub atom_xchg atom_xor atomic_add atomic_and "
     "atomic_cmpxchg atomic_dec atomic_inc atomic_max atomic_min atomic_or "
     "atomic_sub atomic_xchg atomic_xor atomic_compare_exchange_strong "
     "atomic_compare_exchange_weak atomic_exchange atomic_fetch_add "
     "atomic_fetch_and atomic_fetch_max atomic_fetch_min atomic_fetch_or "
     "atomic_fetch_sub atomic_fetch_xor atomic_flag_clear "
     "atomic_flag_test_and_set atomic_init atomic_load atomic_store "
     "atomic_work_item_fence "},
};

std::optional<BuiltinRule> findBuiltinRule(StringRef Name) {
  static const StringMap<BuiltinRule> Rules = [] {
    StringMap<BuiltinRule> ByName;
    for (auto [Rule, Names] : BuiltinRows)
      for (StringRef Entry : split(Names.trim(), ' '))
        ByName[Entry] = Rule;
    return ByName;
  }();
  static const Regex Conversion("^convert_(u?(char|short|int|long)|half|float|"
                                "double)(2|3|4|8|16)?(_sat)?(_rt[eznp])?$");
  if (Name.starts_with("convert_") && !Conversion.match(Name))
    return std::nullopt;
  Name.consume_back("_explicit");
  if (Name.starts_with("vload") || Name.starts_with("vstore"))
    Name = Name.split("_rt").first.rtrim("123468");
  while (!Name.empty() && !Rules.contains(Name))
    Name = Name.take_front(Name.drop_back().rfind('_') + 1);
  return Name.empty() ? std::nullopt : std::optional(Rules.lookup(Name));
}

bool startsLikeBuiltin(StringRef Name) {
  return any_of(ArrayRef<StringLiteral>{"async_work_group", "atom", "convert_",
                                        "get_", "read_image", "vload", "vstore",
                                        "write_image"},
                [&](StringRef Prefix) { return Name.starts_with(Prefix); });
}

} // namespace spirv_legalize
