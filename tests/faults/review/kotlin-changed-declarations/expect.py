"""What kotlinc refuses is reported, in Java too. Defaults, extensions and delegation break nothing."""


def check(graph):
    broken = {(hit.file, hit.line, hit.reason, hit.confidence) for hit in graph.review().broken}
    assert broken == {
        (file, line, reason, "exact")
        for file, line, reason in [
            ("Old.java", 4, "missing_member"),
            ("Use.kt", 3, "unimplemented"),
            ("Use.kt", 9, "missing_member"),
            ("Use.kt", 10, "argument_mismatch"),
            ("Use.kt", 11, "argument_mismatch"),
            ("Use.kt", 12, "inaccessible"),
            ("Use.kt", 13, "argument_type"),
            ("Use.kt", 14, "missing_member"),
            ("Use.kt", 15, "undefined_name"),
            ("Use.kt", 16, "undefined_name"),
            ("Use.kt", 17, "missing_member"),
        ]
    }, sorted(broken)
