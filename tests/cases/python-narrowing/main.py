from typing import TypeGuard


class Leaf:
    def size(self): ...


class Branch:
    left: Leaf

    def size(self): ...


def is_leaf(node) -> TypeGuard[Leaf]: ...


def measure(node: Leaf | Branch, holder, anything):
    if isinstance(holder.node, Branch) and holder.node.size():  # calls: main.py::Branch.size
        return
    if is_leaf(anything):
        anything.size()  # calls: main.py::Leaf.size; never: main.py::Branch.size
    anything.size()  # unresolved: size; never: main.py::Leaf.size
    if not isinstance(node, Leaf):
        return node.size()  # calls: main.py::Branch.size; never: main.py::Leaf.size
    return node.size()  # calls: main.py::Leaf.size; never: main.py::Branch.size


def match(node):
    match node:
        case Branch(left=inner):  # references: main.py::Branch.left
            node.size()  # calls: main.py::Branch.size; never: main.py::Leaf.size
            inner.size()  # calls: main.py::Leaf.size; never: main.py::Branch.size
        case [Leaf() as leaf, *_]:
            leaf.size()  # calls: main.py::Leaf.size


def named():
    assert issubclass(Branch, Leaf)
    Branch()  # calls: main.py::Branch; never: main.py::Leaf
