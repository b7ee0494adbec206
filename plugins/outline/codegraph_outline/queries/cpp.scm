; What C++ adds to c.scm. A namespace is no part of a symbol's name.
(class_specifier name: [(type_identifier) (qualified_identifier)] @name body: (_)) @definition.class
(class_specifier name: (template_type name: (_) @name) body: (_)) @definition.class
(struct_specifier name: [(qualified_identifier) @name (template_type name: (_) @name)] body: (_)) @definition.struct
(alias_declaration name: (_) @name) @definition.type
(concept_definition name: (_) @name) @definition.type

; `TEST(Suite, Name) {...}` defines `Name`.
(function_definition
  !type
  declarator: (function_declarator declarator: (identifier) @ignore)
  (#match? @ignore "^(TYPED_)?TEST(_[FP])?$"))
(function_definition
  !type
  declarator: (function_declarator
    declarator: (identifier) @macro
    parameters: (parameter_list (parameter_declaration type: (type_identifier) @name) .))
  (#match? @macro "^(TYPED_)?TEST(_[FP])?$")) @definition.function

; A pure virtual method has no other definition.
(field_declaration
  declarator: [
    (function_declarator declarator: (field_identifier) @name)
    (_ (function_declarator declarator: (field_identifier) @name))
  ]
  default_value: (_)) @definition.method

(call_expression
  function: [
    (template_function name: (_) @name)
    (qualified_identifier name: [(identifier) (qualified_identifier)] @name)
    (qualified_identifier name: (template_function name: (_) @name))
    (field_expression field: (template_method name: (_) @name))
  ]) @reference.call
(new_expression type: [(type_identifier) @name (_ name: (type_identifier) @name)]) @reference.class
