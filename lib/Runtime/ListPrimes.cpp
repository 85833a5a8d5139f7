// Prints each number of buckets that libstdc++ gives a hash table, as far as a
// heap could hold the table. The build runs this on the host.

#include <cstdio>
#include <unordered_map>

int main() {
  constexpr size_t MostBuckets = size_t(1) << 30;
  for (size_t Count = 1; Count < MostBuckets;) {
    Count = std::__detail::_Prime_rehash_policy()._M_next_bkt(Count + 1);
    std::printf("%zu,\n", Count);
  }
}
