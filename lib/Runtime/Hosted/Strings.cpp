// libstdc++'s headers declare these instantiations, and expect its library to
// have them.

#include <new>
#include <string>

template class std::allocator<char>;
template class std::basic_string<char>;

namespace std {

template string operator+(const char *, const string &);
template string operator+(char, const string &);
template string operator+(const string &, const string &);
template void string::_M_construct(const char *, const char *,
                                   forward_iterator_tag);
template void string::_M_construct(char *, char *, forward_iterator_tag);

const nothrow_t nothrow{};

} // namespace std

/// `std::shared_ptr` counts without atomics if this is set.
extern "C" const char SingleThreaded asm("__libc_single_threaded") = 0;
