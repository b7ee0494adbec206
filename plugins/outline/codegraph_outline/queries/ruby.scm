(module name: (_) @name) @definition.module
(class name: (_) @name) @definition.class
(method name: (_) @name) @definition.function
(singleton_method name: (_) @name) @definition.method
(assignment left: (constant) @name) @definition.constant

(call method: [(identifier) (constant)] @name) @reference.call
(call receiver: [(constant) @name (scope_resolution name: (_) @name)] method: (_) @new (#eq? @new "new")) @reference.class

; A call needs no brackets, so a bare name that stands alone may be one.
(body_statement (identifier) @name @reference.call)
(program (identifier) @name @reference.call)
(then (identifier) @name @reference.call)
(else (identifier) @name @reference.call)
(block_body (identifier) @name @reference.call)
