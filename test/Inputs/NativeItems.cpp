// Runs the 16 work-items of a test of check-native.sh. It writes their words to
// the first file before the run, and to the second after it.

#include <cstdint>
#include <cstdio>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

constexpr size_t Items = 16, Words = 64 * Items;
static size_t Item;

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" size_t get_global_id(unsigned) { return Item; }
extern "C" void run(uint64_t *All);

static bool save(const char *Path, const uint64_t *All) {
  FILE *File = std::fopen(Path, "wb");
  bool IsWhole = File && std::fwrite(All, 8, Words, File) == Words;
  return File && !std::fclose(File) && IsWhole;
}

int main(int Count, char **Paths) {
  auto *All =
      static_cast<uint64_t *>(mmap(nullptr, 8 * Words, PROT_READ | PROT_WRITE,
                                   MAP_SHARED | MAP_ANONYMOUS, -1, 0));
  for (uint64_t At = 0, State = 1; At < Words; ++At) {
    State = State * 6364136223846793005 + 1442695040888963407;
    All[At] = State ^ State >> 29;
  }
  if (Count != 3 || !save(Paths[1], All))
    return 1;
  for (int Status = 0; Item < Items; ++Item) {
    if (!fork())
      run(All), _exit(0);
    if (wait(&Status) < 0 || Status)
      return 1;
  }
  return !save(Paths[2], All);
}
