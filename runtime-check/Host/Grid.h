// Runs the work-items of a launch on one thread, each as a fiber.

#ifndef SPIRV_LEGALIZE_RUNTIME_CHECK_HOST_GRID_H
#define SPIRV_LEGALIZE_RUNTIME_CHECK_HOST_GRID_H

#include "Host/Memory.h"
#include "Launch/Launch.h"
#include "llvm/ADT/APInt.h"

#include <functional>
#include <memory>
#include <ucontext.h>

namespace spirv_run {

constexpr size_t MaxHostGroupSize = 8192;

enum class Scope { WorkGroup, SubGroup };

/// The value of each lane of a scope; unset for a lane that takes no part.
using Offers = std::vector<std::optional<llvm::APInt>>;

class Grid {
public:
  Grid(const Launch &Run, size_t SubGroupSize, Memory &Heap);

  /// `Constructors` runs first, once.
  MaybeFailure run(std::function<void()> Constructors,
                   std::function<void()> Kernel);

  // For the running work-item.

  size_t groupId(size_t Axis) const { return Group[Axis]; }
  size_t localId(size_t Axis) const;
  size_t lane(Scope Within) const {
    return Within == Scope::SubGroup ? Current % SubGroupSize : Current;
  }
  /// Waits until no other item of the scope can go on. The items that wait at
  /// the lowest site then get each other's values, which joins the arms of a
  /// branch as a device would.
  std::shared_ptr<const Offers> exchange(Scope Within, unsigned Site,
                                         llvm::APInt Value);
  /// Ends the work-item.
  [[noreturn]] void trap(const char *Place);
  [[noreturn]] void exit(bool IsSuccess, const char *Place);
  /// Ends the work-item, unless a handler would catch its exception.
  [[noreturn]] void unwind(const char *Place);
  /// Counts the calls in progress whose exceptions have a handler.
  void countHandlers(int Change) { Items[Current].Handlers += Change; }
  /// Ends the launch, which has reached something that the host run lacks.
  [[noreturn]] void giveUp(const std::string &What, const char *Place);
  /// Ends the launch. Deed continues "work-item 3 ...".
  [[noreturn]] void fail(const std::string &Deed, const char *Place);
  void checkAccess(uint64_t Address, uint64_t Size, const char *Place);

  void noteAtomicUpdate(uint64_t Address) {
    HasSharedUpdate |= Address - uint64_t(Items[Current].Stack) >= StackSize;
  }

  /// The error of the next inexact operation that is built, within Limit.
  int nextError(int Limit);

  const Launch &Run;
  const size_t GroupSize, SubGroupSize;
  size_t TrappedItems = 0;
  std::string FirstTrap;
  /// As in HostRequest.
  unsigned Perturbation = 0;
  bool HasInexact = false, HasSharedUpdate = false;
  std::vector<std::function<void()>> BeforeGroup, BeforeResume;

private:
  enum class State { Ready, Waiting, Ended };
  struct Item {
    State Now = State::Ended;
    uint8_t *Stack = nullptr;
    ucontext_t Context;
    Scope Within = Scope::WorkGroup;
    unsigned Site = 0, Handlers = 0;
    llvm::APInt Offer;
    std::shared_ptr<const Offers> Received;
  };

  static void enter(unsigned High, unsigned Low);
  [[noreturn]] void leave();
  std::string currentId() const;
  void start(Item &Fresh);
  void resume(size_t Index);
  bool release(Scope Within, size_t First, size_t End);
  void runGroup();

  Memory &Heap;
  const size_t StackSize;
  std::vector<uint8_t *> SpareStacks;
  std::vector<Item> Items;
  std::function<void()> Body;
  ucontext_t Scheduler;
  Extent Group = {0, 0, 0};
  size_t Current = 0, Inexact = 0;
  MaybeFailure Error;
};

} // namespace spirv_run

#endif
