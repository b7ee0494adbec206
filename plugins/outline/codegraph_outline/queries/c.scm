; A prototype is not a symbol, so that a function's name means its one definition.
(function_definition
  declarator: [
    (function_declarator declarator: (_) @name)
    (_ (function_declarator declarator: (_) @name))
    (_ (_ (function_declarator declarator: (_) @name)))
  ]
  (#not-match? @name "^[(]")) @definition.function

(struct_specifier name: (type_identifier) @name body: (_)) @definition.struct
(union_specifier name: (type_identifier) @name body: (_)) @definition.struct
(enum_specifier name: (type_identifier) @name body: (_)) @definition.enum
(enumerator name: (_) @name) @definition.constant

; `typedef struct Cart {...} Cart` is one symbol.
(type_definition type: (_ name: (_) @tag) declarator: (type_identifier) @name (#eq? @tag @name)) @ignore
(type_definition type: (_ name: (_) body: (_)) declarator: (type_identifier) @name @definition.type)
(type_definition
  declarator: [
    (type_identifier) @name
    (pointer_declarator declarator: (type_identifier) @name)
    (function_declarator (parenthesized_declarator (_ (type_identifier) @name)))
    (pointer_declarator (function_declarator (parenthesized_declarator (_ (type_identifier) @name))))
  ]) @definition.type

(field_declaration
  declarator: [
    (field_identifier) @name
    (pointer_declarator declarator: (field_identifier) @name)
    (array_declarator declarator: (field_identifier) @name)
    (function_declarator (parenthesized_declarator (_ (field_identifier) @name)))
  ]) @definition.field
(declaration (init_declarator declarator: [(identifier) @name (_ declarator: (identifier) @name)])) @definition.variable

(preproc_function_def name: (_) @name) @definition.macro
(preproc_def name: (_) @name value: (_)) @definition.constant

(call_expression function: [(identifier) @name (field_expression field: (field_identifier) @name)]) @reference.call
