// The red-black tree of `std::map` and `std::set`, which libstdc++ declares in
// its headers. The header node is red. Its parent is the root, and its children
// are the first and the last node.

#include <map>
#include <utility>

namespace {

using Node = std::_Rb_tree_node_base;

enum Side : bool { Left, Right };

Side operator!(Side Of) { return Of == Left ? Right : Left; }

Node *&child(Node *Of, Side At) {
  return At == Left ? Of->_M_left : Of->_M_right;
}

bool isRed(const Node *Of) { return Of && Of->_M_color == std::_S_red; }

Node *outermost(Node *From, Side At) {
  while (child(From, At))
    From = child(From, At);
  return From;
}

/// The pointer that leads down to a node.
Node *&linkTo(Node *To, Node &Header) {
  Node *Parent = To->_M_parent;
  return Parent == &Header
             ? Header._M_parent
             : child(Parent, Parent->_M_left == To ? Left : Right);
}

void adopt(Node *Parent, Side At, Node *Child) {
  if ((child(Parent, At) = Child))
    Child->_M_parent = Parent;
}

/// Top moves down to the given side.
[[gnu::noinline]] void rotate(Node *Top, Side Down, Node &Header) {
  Node *Rising = child(Top, !Down);
  linkTo(Top, Header) = Rising;
  Rising->_M_parent = Top->_M_parent;
  adopt(Top, !Down, child(Rising, Down));
  adopt(Rising, Down, Top);
}

/// The header follows the last node.
Node *neighbour(Node *Of, Side At) {
  if (At == Left && isRed(Of) && Of->_M_parent->_M_parent == Of)
    return Of->_M_right;
  if (child(Of, At))
    return outermost(child(Of, At), !At);
  Node *Parent = Of->_M_parent;
  for (; Of == child(Parent, At); Parent = Parent->_M_parent)
    Of = Parent;
  // If the root is the last node, the climb has gone past the header.
  return At == Right && Of->_M_right == Parent ? Of : Parent;
}

/// The paths through Short, which may be null, lack one black node.
void restoreHeight(Node *Short, Node *Parent, Node &Header) {
  while (Parent != &Header && !isRed(Short)) {
    Side At = Parent->_M_left == Short ? Left : Right;
    if (isRed(child(Parent, !At))) {
      std::swap(Parent->_M_color, child(Parent, !At)->_M_color);
      rotate(Parent, At, Header);
    }
    Node *Sibling = child(Parent, !At);
    if (!isRed(Sibling->_M_left) && !isRed(Sibling->_M_right)) {
      Sibling->_M_color = std::_S_red;
      Short = std::exchange(Parent, Parent->_M_parent);
      continue;
    }
    if (!isRed(child(Sibling, !At))) {
      rotate(Sibling, !At, Header);
      Sibling = Sibling->_M_parent;
    }
    Sibling->_M_color = std::exchange(Parent->_M_color, std::_S_black);
    Short = child(Sibling, !At);
    rotate(Parent, At, Header);
    break;
  }
  if (Short)
    Short->_M_color = std::_S_black;
}

} // namespace

namespace std {

Node *_Rb_tree_increment(Node *Of) noexcept { return neighbour(Of, Right); }
Node *_Rb_tree_decrement(Node *Of) noexcept { return neighbour(Of, Left); }
const Node *_Rb_tree_increment(const Node *Of) noexcept {
  return _Rb_tree_increment(const_cast<Node *>(Of));
}
const Node *_Rb_tree_decrement(const Node *Of) noexcept {
  return _Rb_tree_decrement(const_cast<Node *>(Of));
}

void _Rb_tree_insert_and_rebalance(const bool IsLeft, Node *New, Node *Parent,
                                   Node &Header) noexcept {
  Side Place = IsLeft ? Left : Right;
  *New = {_S_red, Parent, nullptr, nullptr};
  if (Parent == &Header)
    Header._M_parent = Header._M_right = New;
  else if (Parent == child(&Header, Place))
    child(&Header, Place) = New;
  child(Parent, Place) = New;

  while (New != Header._M_parent && isRed(Parent = New->_M_parent)) {
    Node *Top = Parent->_M_parent;
    Side At = Top->_M_left == Parent ? Left : Right;
    Top->_M_color = _S_red;
    if (isRed(child(Top, !At))) {
      Top->_M_left->_M_color = Top->_M_right->_M_color = _S_black;
      New = Top;
      continue;
    }
    if (New == child(Parent, !At))
      rotate(Parent, At, Header);
    child(Top, At)->_M_color = _S_black;
    rotate(Top, !At, Header);
    break;
  }
  Header._M_parent->_M_color = _S_black;
}

Node *_Rb_tree_rebalance_for_erase(Node *const Old, Node &Header) noexcept {
  for (Side At : {Left, Right})
    if (child(&Header, At) == Old)
      child(&Header, At) =
          child(Old, !At) ? outermost(child(Old, !At), At) : Old->_M_parent;

  // A node with two children gives its place to its successor, which has at
  // most one.
  Node *Gone =
      Old->_M_left && Old->_M_right ? outermost(Old->_M_right, Left) : Old;
  Node *Rest = Gone->_M_left ? Gone->_M_left : Gone->_M_right,
       *Parent = Gone->_M_parent;
  bool WasRed = isRed(Gone);
  if ((linkTo(Gone, Header) = Rest))
    Rest->_M_parent = Parent;
  if (Gone != Old) {
    linkTo(Old, Header) = Gone;
    Gone->_M_parent = Old->_M_parent;
    Gone->_M_color = Old->_M_color;
    adopt(Gone, Left, Old->_M_left);
    adopt(Gone, Right, Old->_M_right);
  }
  if (!WasRed)
    restoreHeight(Rest, Parent == Old ? Gone : Parent, Header);
  return Old;
}

} // namespace std
