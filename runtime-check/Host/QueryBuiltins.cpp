// Builtins that tell a work-item where it is.

#include "Host/Builtins.h"

using namespace llvm;

namespace spirv_run {
namespace {

uint64_t globalId(const Grid &G, uint64_t Axis) {
  return G.groupId(Axis) * G.Run.Local[Axis] + G.localId(Axis);
}

uint64_t globalLinearId(const Grid &G) {
  return (globalId(G, 2) * G.Run.Global[1] + globalId(G, 1)) * G.Run.Global[0] +
         globalId(G, 0);
}

uint64_t subGroupId(const Grid &G) {
  return G.lane(Scope::WorkGroup) / G.SubGroupSize;
}

struct QueryRow {
  StringLiteral OpenCL, SPIRV;
  Query Compute;
};

#define QUERY(OpenCL, SPIRV, Formula)                                          \
  {OpenCL, "__spirv_BuiltIn" SPIRV,                                            \
   []([[maybe_unused]] const Grid &G,                                          \
      [[maybe_unused]] uint64_t A) -> uint64_t { return Formula; }}
constexpr QueryRow QueryRows[] = {
    QUERY("get_global_id", "GlobalInvocationId", A < 3 ? globalId(G, A) : 0),
    QUERY("get_local_id", "LocalInvocationId", A < 3 ? G.localId(A) : 0),
    QUERY("get_group_id", "WorkgroupId", A < 3 ? G.groupId(A) : 0),
    QUERY("get_global_size", "GlobalSize", A < 3 ? G.Run.Global[A] : 1),
    QUERY("get_local_size", "WorkgroupSize", A < 3 ? G.Run.Local[A] : 1),
    QUERY("get_enqueued_local_size", "EnqueuedWorkgroupSize",
          A < 3 ? G.Run.Local[A] : 1),
    QUERY("get_num_groups", "NumWorkgroups",
          A < 3 ? G.Run.Global[A] / G.Run.Local[A] : 1),
    QUERY("get_global_offset", "GlobalOffset", 0),
    QUERY("get_work_dim", "WorkDim", G.Run.Dimensions),
    QUERY("get_global_linear_id", "GlobalLinearId", globalLinearId(G)),
    QUERY("get_local_linear_id", "LocalInvocationIndex",
          G.lane(Scope::WorkGroup)),
    QUERY("get_sub_group_id", "SubgroupId", subGroupId(G)),
    QUERY("get_sub_group_local_id", "SubgroupLocalInvocationId",
          G.lane(Scope::SubGroup)),
    QUERY("get_sub_group_size", "SubgroupSize",
          std::min<uint64_t>(G.SubGroupSize,
                             G.GroupSize - subGroupId(G) * G.SubGroupSize)),
    QUERY("get_max_sub_group_size", "SubgroupMaxSize", G.SubGroupSize),
    QUERY("get_num_sub_groups", "NumSubgroups",
          divideCeil(G.GroupSize, G.SubGroupSize)),
    QUERY("get_enqueued_num_sub_groups", "NumEnqueuedSubgroups",
          divideCeil(G.GroupSize, G.SubGroupSize)),
};
#undef QUERY

} // namespace

Query findQuery(StringRef Name) {
  for (const QueryRow &E : QueryRows)
    if (Name == E.OpenCL || Name == E.SPIRV)
      return E.Compute;
  return nullptr;
}

MaybeLeaves emitQuery(const BuiltinCall &Call) {
  Query Compute = findQuery(Call.Name);
  if (!Compute)
    return std::nullopt;
  Operation Ask = [Compute, &Items = Call.Items](Operands X) {
    return APInt(64, Compute(Items, X[0].getLimitedValue()));
  };
  Leaves Results;
  for (auto [Lane, Bits] : enumerate(Call.ResultBits)) {
    Value *Axis = Call.Args.empty() ? Call.B.getInt64(Lane) : Call.Args[0][0];
    Results.push_back(Call.B.compute(Ask, Axis, Bits));
  }
  return Results;
}

} // namespace spirv_run
