#include "Host/Grid.h"

#include "llvm/ADT/ArrayRef.h"

#include <utility>

using namespace llvm;

namespace spirv_run {

/// All the stacks of a work-group must fit a 32-bit address space.
constexpr size_t StackBudget = 1 << 30, MaxStackSize = 64 << 20;

Grid::Grid(const Launch &Run, size_t SubGroupSize, Memory &Heap)
    : Run(Run), GroupSize(Run.Local[0] * Run.Local[1] * Run.Local[2]),
      SubGroupSize(SubGroupSize), Heap(Heap),
      StackSize(std::min(StackBudget / GroupSize, MaxStackSize)),
      Items(GroupSize) {}

size_t Grid::localId(size_t Axis) const {
  size_t Rest = Current;
  for (size_t Lower = 0; Lower < Axis; ++Lower)
    Rest /= Run.Local[Lower];
  return Rest % Run.Local[Axis];
}

std::shared_ptr<const Offers> Grid::exchange(Scope Within, unsigned Site,
                                             APInt Value) {
  Item &Self = Items[Current];
  Self.Now = State::Waiting;
  Self.Within = Within;
  Self.Site = Site;
  Self.Offer = std::move(Value);
  swapcontext(&Self.Context, &Scheduler);
  return std::move(Self.Received);
}

std::string Grid::currentId() const {
  std::string Id;
  for (size_t Axis = 0; Axis < Run.Dimensions; ++Axis)
    Id += (Axis ? "," : "") +
          std::to_string(Group[Axis] * Run.Local[Axis] + localId(Axis));
  return "work-item " + Id;
}

void Grid::trap(const char *Place) {
  if (!TrappedItems++)
    FirstTrap = currentId() + " " + Place;
  leave();
}

void Grid::exit(bool IsSuccess, const char *Place) {
  if (IsSuccess)
    leave();
  trap(Place);
}

void Grid::fail(const std::string &Deed, const char *Place) {
  Error =
      runFailed("in the host run, " + currentId() + " " + Deed + ", " + Place);
  leave();
}

void Grid::unwind(const char *Place) {
  if (Items[Current].Handlers)
    giveUp("a handler for the exception that is thrown", Place);
  trap(Place);
}

void Grid::giveUp(const std::string &What, const char *Place) {
  Error = badInput("the host run lacks " + What + " " + Place);
  leave();
}

void Grid::checkAccess(uint64_t Address, uint64_t Size, const char *Place) {
  if (std::string Where = Size ? Heap.describeOverrun(Address, Size) : "";
      !Where.empty())
    fail("accesses " + Where, Place);
}

int Grid::nextError(int Limit) {
  if (!Perturbation)
    return 0;
  bool IsUp = Perturbation <= 2
                  ? Perturbation == 1
                  : std::mt19937(Perturbation + (++Inexact << 8))() & 1;
  return IsUp ? Limit : -Limit;
}

// makecontext passes only ints.
void Grid::enter(unsigned High, unsigned Low) {
  auto *Self = reinterpret_cast<Grid *>(Make_64(High, Low));
  Self->Body();
  Self->leave();
}

void Grid::leave() {
  Item &Self = Items[Current];
  Self.Now = State::Ended;
  Self.Handlers = 0;
  SpareStacks.push_back(std::exchange(Self.Stack, nullptr));
  setcontext(&Scheduler);
  std::abort();
}

void Grid::start(Item &Fresh) {
  if (SpareStacks.empty())
    SpareStacks.push_back(Heap.allocate(StackSize, Align(64), "the stack"));
  Fresh.Stack = SpareStacks.back();
  SpareStacks.pop_back();
  getcontext(&Fresh.Context);
  Fresh.Context.uc_stack.ss_sp = Fresh.Stack;
  Fresh.Context.uc_stack.ss_size = StackSize;
  Fresh.Context.uc_link = nullptr;
  auto Self = reinterpret_cast<uint64_t>(this);
  makecontext(&Fresh.Context, reinterpret_cast<void (*)()>(enter), 2,
              Hi_32(Self), Lo_32(Self));
}

void Grid::resume(size_t Index) {
  Item &Next = Items[Index];
  if (Next.Now != State::Ready || Error)
    return;
  if (!Next.Stack)
    start(Next);
  Current = Index;
  for (const std::function<void()> &Hook : BeforeResume)
    Hook();
  swapcontext(&Scheduler, &Next.Context);
}

bool Grid::release(Scope Within, size_t First, size_t End) {
  auto Members = MutableArrayRef<Item>(Items).slice(First, End - First);
  auto Waits = [&](const Item &I) {
    return I.Now == State::Waiting && I.Within == Within;
  };
  std::optional<unsigned> Site;
  for (const Item &Member : Members)
    if (Waits(Member))
      Site = std::min(Member.Site, Site.value_or(Member.Site));
  if (!Site)
    return false;
  auto Gathered = std::make_shared<Offers>(Members.size());
  for (size_t Lane = 0; Lane < Members.size(); ++Lane) {
    Item &Member = Members[Lane];
    if (!Waits(Member) || Member.Site != *Site)
      continue;
    (*Gathered)[Lane] = Member.Offer;
    Member.Received = Gathered;
    Member.Now = State::Ready;
  }
  return true;
}

void Grid::runGroup() {
  for (const std::function<void()> &Hook : BeforeGroup)
    Hook();
  for (Item &Member : Items)
    Member.Now = State::Ready;
  do {
    for (size_t First = 0; First < GroupSize; First += SubGroupSize) {
      size_t End = std::min(First + SubGroupSize, GroupSize);
      do {
        for (size_t Index = First; Index < End; ++Index)
          resume(Index);
      } while (release(Scope::SubGroup, First, End));
    }
  } while (release(Scope::WorkGroup, 0, GroupSize));
}

MaybeFailure Grid::run(std::function<void()> Constructors,
                       std::function<void()> Kernel) {
  Body = std::move(Constructors);
  Items[0].Now = State::Ready;
  resume(0);
  if (!Error && (TrappedItems || Items[0].Now != State::Ended))
    return runFailed("in the host run, the constructor of a global fails");
  Body = std::move(Kernel);
  auto More = [&](size_t Axis) {
    return !Error && Group[Axis] < Run.Global[Axis] / Run.Local[Axis];
  };
  for (Group[2] = 0; More(2); ++Group[2])
    for (Group[1] = 0; More(1); ++Group[1])
      for (Group[0] = 0; More(0); ++Group[0])
        runGroup();
  return Error;
}

} // namespace spirv_run
