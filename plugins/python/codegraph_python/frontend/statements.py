"""Control flow: which assignments reach which uses, and what a function returns."""

from functools import partial

from tree_sitter import Node

from codegraph.plugin import RAISES, Reason, Trait, parts
from codegraph_python.frontend.conditions import instances
from codegraph_python.frontend.lambdas import lambda_
from codegraph_python.frontend.lowering import ATTRIBUTE, CALL, IDENTIFIER, LAMBDA, Lowering, field, handles
from codegraph_python.frontend.special_methods import enter
from codegraph_python.frontend.targets import assign, iterated
from codegraph_python.frontend.variants import bound_so_far, mark_type_imports, prefer_branch, static_outcome

_MAIN_GUARDS = ("__name__=='__main__'", "'__main__'==__name__")


@handles("if_statement")
def _if(b: Lowering, node: Node) -> None:
    clauses = [node, *node.children_by_field_name("alternative")]
    outcome = None
    if b.scope is b.module_scope:
        condition = field(node, "condition")
        if _is_main_guard(b, condition):
            b.module.traits = (Trait.ENTRY,)
            b.mark_imports(field(node, "consequence"), Reason.DEFERRED)
        mark_type_imports(b, clauses)
        outcome = static_outcome(b, condition) if len(clauses) > 1 else None
    if outcome is None:
        _branches(b, clauses)
        return
    before = bound_so_far(b)
    b.decision()
    _, fails = b.condition(condition)
    b.field(node, "consequence")
    between, end = bound_so_far(b), b.switch(fails)
    _branches(b, clauses[1:])
    b.join(end)
    prefer_branch(b, before, between, first=outcome)


def _branches(b: Lowering, clauses: list[Node]) -> None:
    otherwise = clauses[-1] if clauses[-1].type == "else_clause" else None
    guarded = clauses[:-1] if otherwise else clauses
    b.branches([(field(each, "condition"), field(each, "consequence")) for each in guarded], otherwise)


def _is_main_guard(b: Lowering, condition: Node) -> bool:
    text = "".join(b.text(condition).replace('"', "'").split())
    return any(guard in text for guard in _MAIN_GUARDS)


@handles("for_statement")
def _for(b: Lowering, node: Node) -> None:
    b.decision()
    item = iterated(b, node)
    with b.loop():
        assign(b, field(node, "left"), item, node)
        b.lower_children(field(node, "body"))
    _loop_else(b, node)


@handles("while_statement")
def _while(b: Lowering, node: Node) -> None:
    b.decision()
    with b.loop():
        b.condition(field(node, "condition"))
        b.lower_children(field(node, "body"))
    _loop_else(b, node)


def _loop_else(b: Lowering, node: Node) -> None:
    if alternative := node.child_by_field_name("alternative"):
        with b.optionally():
            b.lower_children(alternative)


@handles("try_statement")
def _try(b: Lowering, node: Node) -> None:
    body, *clauses = parts(node)
    catches = [clause for clause in clauses if clause.type == "except_clause"]
    otherwise = [clause for clause in clauses if clause.type == "else_clause"]
    b.attempt(body, catches, partial(_except, b), *otherwise[:1])
    if clauses and clauses[-1].type == "finally_clause":
        b.lower_children(clauses[-1])


def _except(b: Lowering, clause: Node) -> None:
    b.decision()
    for child in clause.named_children:
        if child.type == "as_pattern":
            caught, target = b.lower(child.named_children[0]), field(child, "alias")
            b.declare(b.text(target), instances(b, caught))
        else:
            b.lower(child)


@handles("with_statement")
def _with(b: Lowering, node: Node) -> None:
    for clause in node.named_children:
        if clause.type == "with_clause":
            for item in parts(clause):
                _enter(b, field(item, "value"), node)
        else:
            b.lower(clause)


def _enter(b: Lowering, item: Node, statement: Node) -> None:
    is_async = statement.children[0].type == "async"
    if item.type == "as_pattern":
        manager = b.lower(item.named_children[0])
        assign(b, field(item, "alias"), enter(b, manager, item, is_async=is_async), statement)
    elif item.type in ("parenthesized_expression", "tuple"):
        for inner in parts(item):
            _enter(b, inner, statement)
    else:
        enter(b, b.lower(item), item, is_async=is_async)


@handles("return_statement")
def _return(b: Lowering, node: Node) -> None:
    for child in node.named_children:
        value = lambda_(b, child, b.body.result) if child.kind_id == LAMBDA else b.lower(child)
        if not child.is_extra:
            b.body.returns.append(value)
    b.jump()


@handles("raise_statement")
def _raise(b: Lowering, node: Node) -> None:
    for position, child in enumerate(parts(node)):
        value = b.lower(child)
        if not position:
            at = field(child, "function") if child.kind_id == CALL else child
            at = field(at, "attribute") if at.kind_id == ATTRIBUTE else at
            b.site(RAISES, value, at, b.text(at) if at.kind_id == IDENTIFIER else "")
    b.jump()


@handles("break_statement", "continue_statement")
def _jump(b: Lowering, node: Node) -> None:
    b.jump()


@handles("assert_statement")
def _assert(b: Lowering, node: Node) -> None:
    condition, *message = parts(node)
    b.condition(condition)
    for part in message:
        b.lower(part)
