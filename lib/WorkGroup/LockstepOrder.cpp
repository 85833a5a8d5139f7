#include "WorkGroup/LockstepOrder.h"
#include "WorkGroup/Waits.h"

using namespace llvm;

namespace spirv_legalize {

namespace {

/// The visited set of a search that stays among some blocks.
struct SeenAmong : df_iterator_default_set<BasicBlock *> {
  explicit SeenAmong(const BlockList &Allowed) : Allowed(Allowed) {}
  std::pair<iterator, bool> insert(BasicBlock *Block) {
    return Allowed.contains(Block) ? df_iterator_default_set::insert(Block)
                                   : std::pair(end(), false);
  }
  void completed(BasicBlock *Block) { PostOrder.push_back(Block); }

  const BlockList &Allowed;
  SmallVector<BasicBlock *> PostOrder;
};

} // namespace

/// The strongly connected components in topological order, by Kosaraju's
/// algorithm. LLVM's own iterator cannot be kept within some blocks.
static SmallVector<BlockList, 0> componentsOf(const BlockList &Blocks) {
  SeenAmong Forward(Blocks), Backward(Blocks);
  for (BasicBlock *Root : Blocks)
    for (BasicBlock *Later : depth_first_ext(Root, Forward))
      (void)Later;
  SmallVector<BlockList, 0> Components;
  for (BasicBlock *Root : reverse(Forward.PostOrder)) {
    if (Backward.count(Root))
      continue;
    BlockList &Component = Components.emplace_back();
    for (BasicBlock *Earlier : inverse_depth_first_ext(Root, Backward))
      Component.insert(Earlier);
  }
  return Components;
}

static void addInOrder(const BlockList &Blocks, SmallVectorImpl<Visit> &Visits);

static void addRun(const BlockList &Blocks, SmallVectorImpl<Visit> &Visits) {
  if (Visits.empty() || Visits.back().Kind != Visit::Run)
    Visits.push_back({Visit::Run});
  Visits.back().Blocks.set_union(Blocks);
}

/// Null unless the cycle is entered at one block, and has one edge back to it.
static BasicBlock *headerOfSimpleLoop(const BlockList &Cycle) {
  auto IsInside = [&](BasicBlock *Block) { return Cycle.contains(Block); };
  auto Entries = to_vector(make_filter_range(Cycle, [&](BasicBlock *Block) {
    return !all_of(predecessors(Block), IsInside);
  }));
  return Entries.size() == 1 &&
                 count_if(predecessors(Entries[0]), IsInside) == 1
             ? Entries[0]
             : nullptr;
}

static void addLoopBody(const BlockList &Cycle,
                        SmallVectorImpl<Visit> &Visits) {
  auto WaitsForGroup = [](BasicBlock *Block) {
    return isWorkGroupWait(Block->front());
  };
  bool IsForGroup = any_of(Cycle, WaitsForGroup);
  // Some lanes may leave out a shuffle. The others meet in it if they are in
  // the same iteration, as on a GPU.
  if (BasicBlock *Header = headerOfSimpleLoop(Cycle); Header && !IsForGroup) {
    BlockList Rest = Cycle;
    Rest.remove(Header);
    Visits.push_back({Visit::Run});
    Visits.back().Blocks.insert(Header);
    return addInOrder(Rest, Visits);
  }
  // All items leave a wait together, and next reach the same one, but not
  // always after the same number of iterations. So all the blocks between the
  // waits that touch each other are visited at once.
  auto IsCut = [&](BasicBlock *Block) {
    return IsForGroup ? WaitsForGroup(Block) : waitIn(Block) != nullptr;
  };
  SeenAmong Seen(Cycle);
  DenseSet<BasicBlock *> Added;
  for (BasicBlock *Later : depth_first_ext(Cycle[0], Seen))
    (void)Later;
  for (BasicBlock *First : reverse(Seen.PostOrder)) {
    if (Added.contains(First))
      continue;
    BlockList Stretch;
    Stretch.insert(First);
    auto Add = [&](BasicBlock *Block) {
      if (Cycle.contains(Block) && !IsCut(Block))
        Stretch.insert(Block);
    };
    for (size_t At = 0; At < Stretch.size() && !IsCut(First); ++At) {
      for_each(successors(Stretch[At]), Add);
      for_each(predecessors(Stretch[At]), Add);
    }
    Added.insert(Stretch.begin(), Stretch.end());
    addInOrder(Stretch, Visits);
  }
}

static void addInOrder(const BlockList &Blocks,
                       SmallVectorImpl<Visit> &Visits) {
  for (const BlockList &Component : componentsOf(Blocks)) {
    if (none_of(Component, waitIn)) {
      addRun(Component, Visits);
    } else if (Component.size() == 1) {
      Visits.push_back({Visit::Wait, Component});
    } else {
      Visits.push_back({Visit::LoopStart});
      addLoopBody(Component, Visits);
      Visits.push_back({Visit::LoopEnd});
    }
  }
}

SmallVector<Visit, 0> orderForLockstep(const BlockList &Blocks) {
  SmallVector<Visit, 0> Visits;
  addInOrder(Blocks, Visits);
  return Visits;
}

} // namespace spirv_legalize
