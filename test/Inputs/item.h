// What check-source.sh puts before a test.

#include <stddef.h>
#include <stdint.h>

typedef uint64_t u64;
typedef unsigned __int128 u128;
#define NOINLINE __attribute__((noinline))

#ifdef __cplusplus
extern "C" {
#endif
size_t get_global_id(unsigned);
void body(u64 *words);
void run(u64 *all) { body(all + 64 * get_global_id(0)); }
#ifdef __cplusplus
}
#endif
