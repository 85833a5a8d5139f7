// The links of `std::list`, which libstdc++ declares in its headers. A list is
// a ring through its header node.

#include <list>

using Link = std::__detail::_List_node_base;

static void join(Link *First, Link *Second) {
  First->_M_next = Second;
  Second->_M_prev = First;
}

void Link::_M_hook(Link *const Before) noexcept {
  join(Before->_M_prev, this);
  join(this, Before);
}

void Link::_M_unhook() noexcept { join(_M_prev, _M_next); }

/// Moves the range to the place before this node.
void Link::_M_transfer(Link *const First, Link *const End) noexcept {
  if (this == End || First == End)
    return;
  Link *Last = End->_M_prev;
  join(First->_M_prev, End);
  join(_M_prev, First);
  join(Last, this);
}

void Link::_M_reverse() noexcept {
  for (Link *At = this;
       std::swap(At->_M_next, At->_M_prev), (At = At->_M_prev) != this;)
    continue;
}

void Link::swap(Link &A, Link &B) noexcept {
  Link *FirstOfB = B._M_next, *Boundary = A._M_next == &A ? &B : A._M_next;
  B._M_transfer(A._M_next, &A);
  if (FirstOfB != &B)
    A._M_transfer(FirstOfB, Boundary);
}
