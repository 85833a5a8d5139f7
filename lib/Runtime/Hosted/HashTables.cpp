// The growth of `std::unordered_map` and the hash of a string, which libstdc++
// declares in its headers. Both give that library's values, because they decide
// the order of the elements.

#include <algorithm>
#include <cstdint>
#include <unordered_map>

using Policy = std::__detail::_Prime_rehash_policy;

std::size_t Policy::_M_next_bkt(std::size_t Least) const {
  static const uint32_t Primes[] = {
#include "Primes.inc"
  };
  if (!Least)
    return 1;
  // No heap holds the last of them, so its allocation fails.
  std::size_t Count =
      *std::lower_bound(std::begin(Primes), std::end(Primes) - 1, Least);
  _M_next_resize = std::size_t(double(Count) * _M_max_load_factor);
  return Count;
}

std::pair<bool, std::size_t> Policy::_M_need_rehash(std::size_t Buckets,
                                                    std::size_t Elements,
                                                    std::size_t Added) const {
  constexpr std::size_t FirstRoom = 11;
  if (Elements + Added <= _M_next_resize)
    return {false, 0};
  double Needed =
      double(std::max(Elements + Added, _M_next_resize ? 0 : FirstRoom)) /
      _M_max_load_factor;
  if (Needed >= double(Buckets))
    return {true, _M_next_bkt(std::max(std::size_t(Needed) + 1,
                                       Buckets * _S_growth_factor))};
  _M_next_resize = std::size_t(double(Buckets) * _M_max_load_factor);
  return {false, 0};
}

/// This is Austin Appleby's MurmurHash64A.
std::size_t std::_Hash_bytes(const void *Data, std::size_t Size,
                             std::size_t Seed) {
  constexpr uint64_t Factor = 0xc6a4a7935bd1e995;
  auto Fold = [](uint64_t Word) { return Word ^ Word >> 47; };
  uint64_t Hash = Seed ^ Size * Factor;
  for (std::size_t At = 0; At < Size; At += 8) {
    uint64_t Word = 0;
    for (std::size_t End = std::min(At + 8, Size); End > At;)
      Word = Word << 8 | static_cast<const unsigned char *>(Data)[--End];
    Hash ^= At + 8 <= Size ? Fold(Word * Factor) * Factor : Word;
    Hash *= Factor;
  }
  return Fold(Fold(Hash) * Factor);
}
