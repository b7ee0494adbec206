class Required:
    def explain(self): ...


class Optional:
    def explain(self): ...


def show(rule: Required):
    rule.explain()  # calls: rules.py::Required.explain


def spread(rule: Required):
    return rule, *[Optional()], *(each for each in ())  # calls: rules.py::Optional


